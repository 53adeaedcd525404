/* A level that grows from its start, a room at a time, by the rules. Loops are closed on the way,
 * and the ending goes as deep as it can. Where a room may stand is up to a grower: `grow` and
 * `grid` each have one. */
#pragma once

#include "dungeon/tally.h"

typedef enum {
    RS_GROWN_BRANCH,    /* from a room to one that grew from it */
    RS_GROWN_LOOP,      /* it may be taken away again */
    RS_GROWN_LONG_LOOP, /* the last link of one */
    RS_GROWN_SHORTCUT,  /* the same, one-way: from its first end back to its second */
} RsGrownLink;

typedef struct {
    int parent, link; /* that it grew from and by; -1 for the start */
    int partner;      /* the earlier node that it closes a loop with, or -1 */
    int depth;        /* in links from the start */
    int failures;     /* to add a room at its doors */
    gboolean closed;  /* it takes no more links */
    int limb;         /* the room of a long loop that it is or has grown from, or 0 */
    gboolean is_secret;
    int lock; /* on its link, counted from 1 in the order of opening; or 0 */
    int zone; /* the last lock on the way to it, or 0 */
} RsGrownNode;

typedef struct RsGrowth RsGrowth;

typedef struct {
    const RsSetting *rooms, *loops;
    RsPoint corridor;
    const char *advice; /* for a level that would not fit */
    /* Each of these three adds to the site, or leaves it as it was. The first two then call
     * rs_growth_record(). */
    gboolean (*plant)(RsGrowth *growth, RsOrder order);
    gboolean (*add_room)(RsGrowth *growth, int parent, RsOrder order);
    gboolean (*join)(RsGrowth *growth, int from, int to, int dearest);
    /* Grows the rooms that must come first. */
    gboolean (*lead)(RsGrowth *growth);
} RsGrower;

struct RsGrowth {
    const RsPlan *plan;
    const RsGrower *grower;
    RsRandom *random;
    RsRuleTally tally;
    RsSite *site; /* its `node_count` is the rooms that are wanted */
    RsGrownNode *nodes;
    guint8 *kinds; /* RsGrownLink, by link */
    int count, links;
    int loops, loops_wanted;
    int locks_wanted, secrets_wanted;
    int end;          /* the end room, or -1 */
    GArray *frontier; /* int: nodes that may still get a neighbour */
    GArray *keys;     /* int: by lock, the node that holds its key */
    int size;         /* of a usual room */
    RsPoint sum;      /* of the rooms' centres */
    RsRect bounds;
    int stuck_rule;
    const char *stuck; /* what would not fit, if that was no room */
    gint64 work_left;
};

/* Reads the rules, once the plan has its stock. `more` rooms are needed besides theirs. */
gboolean rs_growth_prepare(RsPlan *plan, RsJson level, const RsSetting *rooms, int more,
                           GError **error);

/* The start room is the first node. After a fixed amount of work it gives up. */
RsLevel *rs_growth_build(const RsPlan *plan, const RsGrower *grower, RsRandom *random,
                         GCancellable *cancellable, GError **error);

/* Counts in the room that was just added as the next node, with the next link to `parent` and the
 * one after it to `partner`. Either may be -1. */
void rs_growth_record(RsGrowth *growth, int parent, int partner);
/* Takes the last room and its links away again. */
void rs_growth_undo(RsGrowth *growth);

/* Whether a room at `depth`, on the `limb`, may close a loop with `other`. */
gboolean rs_growth_may_loop(const RsGrowth *growth, int depth, int limb, int other);
/* The nodes (int) within a corridor's reach of `rect`. The caller frees them. */
GArray *rs_growth_rooms_near(const RsGrowth *growth, RsRect rect);
/* From the middle of the level so far, which is rather wide than tall. */
int rs_growth_remoteness(const RsGrowth *growth, RsPoint point);

/* Adds the end room at `parent`, and first the one before it if the rules have one. */
gboolean rs_growth_add_ending(RsGrowth *growth, int parent);
