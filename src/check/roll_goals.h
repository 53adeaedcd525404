/* The proof of a room's rolls (rolls.c) looks for one goal at a time: a problem that some roll may
 * have. With some choices fixed, a goal is ruled out, or waits on one more choice, or is left to
 * the check of a real roll. */
#pragma once

#include "check/problem.h"
#include "roll/possible.h"

typedef struct RsGoalType RsGoalType;

typedef struct {
    const RsGoalType *type;
    RsPoint cell;
    guint64 key; /* of its RsPossibleItem, if it is about one */
} RsGoal;

/* With neither `try_roll` nor a `choice`, the goal is ruled out. With both, the choice matters only
 * if that roll does not have the problem. */
typedef struct {
    gboolean try_roll;
    int choice;     /* its place among the open ones, or -1 */
    gboolean exact; /* markers that behave alike must be told apart */
} RsGoalStep;

/* Sets of markers, a bit each. */
typedef struct {
    guint64 behaving[RS_DOOR + 1], walkable;
    guint64 with_required_fields;
} RsMarkerSets;

/* How walking can go. `cost` is the fewest doubtful cells on a way from home to a cell, without
 * that cell, or -1 for no way; `via` is the last of them. */
typedef struct {
    int *cost, *via;
} RsWays;

/* What can be walked to for sure before any choice is fixed, and so after it too. */
typedef struct {
    int *cost;    /* 0 for those cells, and -1 for the others; NULL while home is in doubt */
    GArray *edge; /* int: those of them beside one of the rest */
    GArray *rest; /* int: the other cells that may be walked */
} RsHome;

void rs_home_clear(RsHome *home);

/* One state of the search. Zero the rest. */
typedef struct {
    const RsRoom *room;
    const RsMarkerSets *sets;
    RsHome *home; /* rs_goals_of_walking() fills it in */
    const RsPossible *possible;

    /* Worked out when first needed, in roll_ways.c. */
    RsWays from_home, from_exits; /* the second begins at every sure door and end too */
    gboolean home_is_sure;
    RsGoalStep home_step; /* what to do when it is not */
    GHashTable *items;    /* a key -> its RsPossibleItem */
    gint64 work;
} RsRollState;

struct RsGoalType {
    RsProblemCode code; /* RS_PROBLEM_CODES for a goal that no one problem meets */
    gboolean anywhere;  /* that code on any cell meets it */
    /* It may append further goals (RsGoal). */
    RsGoalStep (*step)(RsRollState *state, const RsGoal *goal, GArray *goals);
};

RsMarkerSets rs_marker_sets(const RsMarkers *markers);
void rs_roll_state_clear(RsRollState *state);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsRollState, rs_roll_state_clear)

#define RS_GOAL_CLEAR ((RsGoalStep){FALSE, -1})
#define RS_GOAL_TRY ((RsGoalStep){TRUE, -1})

/* Whether the cell can have a marker of the set, and one that is not. */
static inline gboolean rs_roll_state_doubts(const RsRollState *state, RsPoint cell, guint64 set)
{
    guint64 markers = rs_possible_at(state->possible, cell);
    return markers & set && markers & ~set;
}

/* Waits on the choice that a cell of the grid rests on. */
static inline RsGoalStep rs_roll_state_ask(const RsRollState *state, RsPoint cell, gboolean exact)
{
    return (RsGoalStep){FALSE, state->possible->open[cell.y * state->possible->width + cell.x],
                        exact};
}

/* A bit for each behaviour that the cell can have. */
guint rs_roll_state_behaviours(const RsRollState *state, RsPoint cell);

/* Each adds its goals to `goals` (RsGoal), where no choice is fixed yet. */
void rs_goals_of_cells(RsRollState *state, GArray *goals);
void rs_goals_of_walking(RsRollState *state, GArray *goals);
/* Those of the objects, properties and slots in the slot `owner`, or with 0 of the room's own. */
void rs_goals_of_items(RsRollState *state, guint64 owner, GArray *goals);

/* Whether a cell that is to have one of `wanted` can be cut off from home. */
RsGoalStep rs_goal_reach(RsRollState *state, RsPoint cell, guint64 wanted, gboolean exits_count);
/* A doubtful cell that can join two places which are otherwise apart, or a place and a door. */
RsGoalStep rs_goal_regions(RsRollState *state);

/* Reports roll-on-outline. */
void rs_check_rolled_outline(RsRollState *state, const RsPossible *without_parts, GArray *problems);
