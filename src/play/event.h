/* The event graph. Every action is a tree of events, run depth first:
 *
 *   1. keywords that match an event add "will happen" reactions under it, and those run;
 *   2. the event executes, and may add children;
 *   3. it is complete when all of its children are.
 *
 * An animation is an event that the graph waits on. */
#pragma once

#include "base/grid.h"
#include "play/game_data.h"

/* A chain of reactions that goes deeper, or an action that has more, is taken to be endless. */
#define RS_EVENT_MAX_CHAIN 64
#define RS_EVENT_MAX_REACTIONS 20000

typedef struct RsGame RsGame;
typedef struct RsThing RsThing;
typedef struct RsEvent RsEvent;
typedef struct RsKeyword RsKeyword;

/* Bits, in the order of their names in game.json. */
typedef enum {
    RS_ON_MOVE = 1 << 0,
    RS_ON_WAIT = 1 << 1,
    RS_ON_DRAW = 1 << 2,
    RS_ON_DISCARD = 1 << 3,
    RS_ON_ATTACK = 1 << 4,
    RS_ON_DEATH = 1 << 5,
    RS_ON_USE = 1 << 6,
} RsTrigger;

typedef struct {
    /* How it reads in the graph, with {subject}, {target}, {kind}, {amount}, {cell} and {word}. */
    const char *label;
    void (*execute)(RsGame *game, RsEvent *event); /* may be NULL */
    RsTrigger trigger;                             /* or 0 */
} RsEventType;

typedef enum {
    RS_PHASE_PENDING,
    RS_PHASE_REACTING,  /* its reactions are running */
    RS_PHASE_ANIMATING, /* the graph waits on it */
    RS_PHASE_EXECUTED,  /* its children are running */
    RS_PHASE_COMPLETE,
    RS_PHASE_STOPPED, /* part of an endless chain, or left over when the game ended */
} RsEventPhase;

typedef enum {
    RS_ANIMATION_STRIKE,
    RS_ANIMATION_FALL,
    RS_ANIMATION_DISCARD,
    RS_ANIMATION_STAIRS,
} RsAnimation;

struct RsEvent {
    const RsEventType *type;
    /* What it is about; each type uses what it needs. */
    RsThing *subject, *target;
    const RsThingKind *kind;
    RsPoint cell;
    int amount; /* for an animation, its RsAnimation */
    const char *word;
    const RsKeyword *keyword; /* set on a reaction, whose subject has the keyword */

    /* The graph's own. */
    int id;
    RsEventPhase phase;
    int chain; /* how many reactions lead to it */
    RsEvent *parent, *first_child, *last_child, *next_sibling;
    RsEvent *started_child;
};

typedef struct {
    GPtrArray *events; /* by id; those from `count` on are spare */
    guint count;
    RsEvent *current; /* NULL once the root is complete */
    int reactions;
    GPtrArray *muted; /* the keywords of this action's endless chains */
    char *endless;    /* names the game's latest endless chain, or NULL */
} RsEventGraph;

extern const RsEventType rs_event_animation;

void rs_event_graph_init(RsEventGraph *graph);
void rs_event_graph_clear(RsEventGraph *graph);

/* Forgets the last action, and returns the root of the next. */
RsEvent *rs_event_begin(RsGame *game);

static inline const RsEvent *rs_event_root(const RsEventGraph *graph)
{
    return g_ptr_array_index(graph->events, 0);
}

/* Adds a copy of `event` as the last child of `parent`. */
RsEvent *rs_event_add(RsGame *game, RsEvent *parent, RsEvent event);
/* Adds an animation of the parent's subject and target. */
void rs_event_animate(RsGame *game, RsEvent *parent, RsAnimation animation);

/* Runs until the root is complete (TRUE) or the graph waits on an animation (FALSE). Called again,
 * it takes that animation to have ended. */
gboolean rs_event_run(RsGame *game);

/* The event after `event` in the order of running, or NULL. */
const RsEvent *rs_event_next(const RsEvent *event);
/* "rat attacks player". The caller frees it. */
char *rs_event_label(const RsEvent *event);
