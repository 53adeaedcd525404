/* The goals that a few cells decide, and roll-on-outline. */
#include "check/inspection.h"
#include "check/roll_goals.h"

#define BIT(behaviour) (1U << (behaviour))
#define GROUND (BIT(RS_FLOOR) | BIT(RS_PIT))
#define START ((guint64)1 << RS_START)

RsMarkerSets rs_marker_sets(const RsMarkers *markers)
{
    RsMarkerSets sets = {0};
    for (int i = 0; i < markers->count; i++) {
        const RsMarker *marker = &markers->markers[i];
        const RsKind *kind =
            marker->entity ? rs_kinds_find_declared(markers->kinds, marker->entity) : NULL;
        sets.behaving[marker->behaves_as] |= (guint64)1 << i;
        for (guint f = 0; kind && f < kind->fields->len; f++)
            if (((const RsField *)kind->fields->pdata[f])->required)
                sets.with_required_fields |= (guint64)1 << i;
    }
    sets.walkable = sets.behaving[RS_FLOOR] | sets.behaving[RS_DOOR];
    return sets;
}

static guint behaviours_of(const RsMarkerSets *sets, guint64 markers)
{
    guint behaviours = 0;
    for (int i = 0; i <= RS_DOOR; i++)
        behaviours |= markers & sets->behaving[i] ? BIT(i) : 0;
    return behaviours;
}

guint rs_roll_state_behaviours(const RsRollState *state, RsPoint cell)
{
    return behaviours_of(state->sets, rs_possible_at(state->possible, cell));
}

static gboolean is_several(guint64 bits)
{
    return (bits & (bits - 1)) != 0;
}

/* Floor and pit are alike to a door. */
static gboolean is_doubtful_to_doors(guint behaviours)
{
    return is_several(behaviours) && behaviours != GROUND;
}

static RsGoalStep step_outline(RsRollState *state, const RsGoal *goal, GArray *goals)
{
    const guint64 *behaving = state->sets->behaving;
    for (RsDirection side = RS_NORTH; side <= RS_WEST; side++) {
        RsPoint beside = rs_point_step(goal->cell, side);
        if (!(rs_possible_at(state->possible, goal->cell) & behaving[RS_FLOOR]) ||
            !(rs_possible_at(state->possible, beside) & behaving[RS_OUTSIDE]))
            continue;
        if (rs_roll_state_doubts(state, goal->cell, behaving[RS_FLOOR]))
            return rs_roll_state_ask(state, goal->cell, FALSE);
        return rs_roll_state_doubts(state, beside, behaving[RS_OUTSIDE])
                   ? rs_roll_state_ask(state, beside, FALSE)
                   : RS_GOAL_TRY;
    }
    return RS_GOAL_CLEAR;
}

static RsGoalStep step_corner(RsRollState *state, const RsGoal *goal, GArray *goals)
{
    guint8 around[3][3];
    RsGoalStep step = RS_GOAL_TRY;
    RS_RECT_EACH (offset, ((RsRect){0, 0, 3, 3})) {
        RsPoint cell = {goal->cell.x + offset.x - 1, goal->cell.y + offset.y - 1};
        around[offset.y][offset.x] = rs_roll_state_behaviours(state, cell);
        if (is_doubtful_to_doors(around[offset.y][offset.x]) &&
            (step.try_roll || rs_point_equal(cell, goal->cell)))
            step = rs_roll_state_ask(state, cell, FALSE);
    }
    return around[1][1] & BIT(RS_DOOR) && rs_door_may_be_in_corner(around) ? step : RS_GOAL_CLEAR;
}

/* The first doubtful cell beside the door that may begin at the goal, or behind its walls. */
static RsGoalStep step_blind(RsRollState *state, const RsGoal *goal, GArray *goals)
{
    guint sure_ground = 0, own = rs_roll_state_behaviours(state, goal->cell);
    if (!(own & BIT(RS_DOOR)))
        return RS_GOAL_CLEAR;
    RsGoalStep step = is_several(own) ? rs_roll_state_ask(state, goal->cell, FALSE) : RS_GOAL_TRY;
    g_autoptr(GArray) cells =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(RsPoint)), &goal->cell, 1);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cells->len; i++) {
        for (RsDirection side = RS_NORTH; side <= RS_WEST; side++) {
            RsPoint cell = rs_point_step(g_array_index(cells, RsPoint, i), side);
            guint behaviours = rs_roll_state_behaviours(state, cell);
            sure_ground |= behaviours & ~GROUND ? 0 : 1U << side;
            if (behaviours == BIT(RS_DOOR) &&
                g_hash_table_add(seen, GINT_TO_POINTER(cell.y * state->possible->width + cell.x)))
                g_array_append_val(cells, cell);
            for (; behaviours == BIT(RS_WALL); state->work++)
                behaviours = rs_roll_state_behaviours(state, cell = rs_point_step(cell, side));
            if (step.try_roll && is_doubtful_to_doors(behaviours))
                step = rs_roll_state_ask(state, cell, FALSE);
        }
    }
    return is_several(sure_ground) ? RS_GOAL_CLEAR : step;
}

static RsGoalStep step_starts(RsRollState *state, const RsGoal *goal, GArray *goals)
{
    const RsPossible *possible = state->possible;
    int sure = 0, maybe = 0, choice = -1;
    for (int i = 0; i < possible->width * possible->height; i++) {
        if (!(possible->markers[i] & START))
            continue;
        maybe++;
        sure += possible->markers[i] == START;
        choice = choice < 0 && possible->markers[i] != START ? possible->open[i] : choice;
    }
    if (maybe < 2)
        return RS_GOAL_CLEAR;
    return sure >= 2 ? RS_GOAL_TRY : (RsGoalStep){FALSE, choice};
}

static RsGoalStep step_required(RsRollState *state, const RsGoal *goal, GArray *goals)
{
    guint64 markers = rs_possible_at(state->possible, goal->cell);
    if (!(markers & state->sets->with_required_fields))
        return RS_GOAL_CLEAR;
    return is_several(markers) ? rs_roll_state_ask(state, goal->cell, TRUE) : RS_GOAL_TRY;
}

static const RsGoalType outline = {RS_PROBLEM_OPEN_OUTLINE, FALSE, step_outline};
static const RsGoalType corner = {RS_PROBLEM_DOOR_IN_CORNER, FALSE, step_corner};
static const RsGoalType blind = {RS_PROBLEM_DOOR_LEADS_NOWHERE, FALSE, step_blind};
static const RsGoalType starts = {RS_PROBLEM_SEVERAL_STARTS, TRUE, step_starts};
static const RsGoalType required = {RS_PROBLEM_CODES, FALSE, step_required};

static void add(GArray *goals, const RsGoalType *type, RsPoint cell)
{
    g_array_append_vals(goals, &(RsGoal){type, cell}, 1);
}

static gboolean may_touch_outside(const RsPossible *possible, RsPoint cell)
{
    const guint64 *at = possible->markers + cell.y * possible->width + cell.x;
    return !cell.x || !cell.y || cell.x == possible->width - 1 || cell.y == possible->height - 1 ||
           (at[-1] | at[1] | at[-possible->width] | at[possible->width]) & (guint64)1 << RS_OUTSIDE;
}

void rs_goals_of_cells(RsRollState *state, GArray *goals)
{
    const RsPossible *possible = state->possible;
    const guint64 *behaving = state->sets->behaving;
    add(goals, &starts, (RsPoint){0, 0});
    RS_RECT_EACH (cell, rs_room_bounds(state->room)) {
        guint64 markers = possible->markers[cell.y * possible->width + cell.x];
        if (markers & behaving[RS_FLOOR] && may_touch_outside(possible, cell))
            add(goals, &outline, cell);
        if (markers & state->sets->with_required_fields && is_several(markers))
            add(goals, &required, cell);
        if (!(markers & behaving[RS_DOOR]))
            continue;
        add(goals, &corner, cell);
        if (rs_possible_at(possible, rs_point_step(cell, RS_WEST)) & ~behaving[RS_DOOR] &&
            rs_possible_at(possible, rs_point_step(cell, RS_NORTH)) & ~behaving[RS_DOOR])
            add(goals, &blind, cell);
    }
}

typedef struct {
    const RsRollState *state;
    const RsPossible *without_parts;
} Outline;

/* In any roll, with its parts or without. */
static guint any_behaviours(const Outline *both, RsPoint cell)
{
    return behaviours_of(both->state->sets, rs_possible_at(both->state->possible, cell) |
                                                rs_possible_at(both->without_parts, cell));
}

/* What comes first on that side of the cell, past any walls: `wanted` may be it. */
static gboolean may_meet(const Outline *both, RsPoint cell, RsDirection side, guint through,
                         guint wanted)
{
    guint behaviours = through;
    while (behaviours & through && !(behaviours & wanted))
        behaviours = any_behaviours(both, cell = rs_point_step(cell, side));
    return (behaviours & wanted) != 0;
}

static gboolean is_on_outline(const Outline *both, RsPoint cell, guint behaviours)
{
    for (RsDirection side = RS_NORTH; side <= RS_WEST; side++) {
        if ((behaviours | any_behaviours(both, rs_point_step(cell, side))) & BIT(RS_OUTSIDE))
            return TRUE;
        /* It may be a door that leads out, or the wall that such a door leads through. */
        RsDirection back = rs_direction_opposite(side);
        gboolean is_way_out = behaviours & BIT(RS_DOOR)
                                  ? may_meet(both, cell, back, BIT(RS_DOOR), GROUND)
                                  : behaviours & BIT(RS_WALL) &&
                                        may_meet(both, cell, back, BIT(RS_WALL), BIT(RS_DOOR));
        if (is_way_out && may_meet(both, cell, side, BIT(RS_WALL), BIT(RS_OUTSIDE)))
            return TRUE;
    }
    return FALSE;
}

void rs_check_rolled_outline(RsRollState *state, const RsPossible *without_parts, GArray *problems)
{
    Outline both = {state, without_parts};
    int count = 0;
    RS_RECT_EACH (cell, rs_room_bounds(state->room)) {
        int at = cell.y * state->room->width + cell.x;
        if (!is_several(state->possible->markers[at] | without_parts->markers[at]))
            continue;
        guint behaviours = any_behaviours(&both, cell);
        if (is_several(behaviours) && is_on_outline(&both, cell, behaviours) &&
            count++ < RS_PROBLEMS_MAX_OF_CODE)
            rs_problems_add(
                problems, RS_PROBLEM_ROLL_ON_OUTLINE, state->room, cell.x, cell.y,
                "the roll or part at %d,%d changes the outline, or a door that leads out; "
                "keep it inside the walls, or give it outcomes that behave alike",
                cell.x, cell.y);
    }
}
