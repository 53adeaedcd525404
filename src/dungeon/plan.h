/* One level of a recipe: its architect, its settings, and the rooms that it may use. */
#pragma once

#include "dungeon/architect.h"
#include "dungeon/fit.h"

/* Shares are kept in millionths, so that counts do not hang on rounding. */
#define RS_WHOLE_SHARE 1000000

static inline int rs_share_new(double share)
{
    return (int)(share * RS_WHOLE_SHARE + 1e-3);
}

/* Rounded up. */
static inline int rs_share_of(int share, int whole)
{
    return (int)(((gint64)share * whole + RS_WHOLE_SHARE - 1) / RS_WHOLE_SHARE);
}

typedef enum {
    RS_USE_FREELY,
    RS_USE_ONCE,
    RS_USE_NEVER,
} RsUse;

/* A level cannot do without `count` of these rooms. The needs of one `source` add up. */
typedef struct {
    const GPtrArray *rooms;
    int count, source;
} RsNeed;

struct RsPlan {
    int number; /* from 1 */
    const char *path;
    int line, column;
    const RsArchitect *architect;
    char *theme;
    GArray *values; /* of its settings */
    RsTurns turns;
    RsStock *stock;

    /* Set by rs_plan_take_stock(), else NULL. */
    GPtrArray *pool;       /* RsStockRoom: those with a door that `tags` and `avoid` let through */
    const char **refusals; /* by stock index: why the level never uses a room, or NULL if it may */
    guint8 *is_unusable;   /* by stock index: that is not by the recipe's choice */
    const char **bars;     /* by stock index: why the architect cannot use it at all, or NULL */

    struct RsRules *rules; /* set by rs_rules_read(), else NULL */
    GArray *needs;         /* RsNeed */
    const guint8 *uses;    /* RsUse by stock index, in the copy that a seed builds from; or NULL */

    /* Only while it is read. */
    RsJson recipe;
    GPtrArray *warnings;

    /* The architect's own. */
    gpointer prepared;
    GDestroyNotify free_prepared;
};

/* Reads the level and has its architect prepare it. Keys that it lacks are looked for in `recipe`.
 * The plan borrows `path` and `stock`. Messages (char *) are added to `warnings`. */
RsPlan *rs_plan_read(RsJson level, RsJson recipe, int number, const char *path, RsStock *stock,
                     GPtrArray *warnings, GError **error);
void rs_plan_free(RsPlan *plan);

/* The value of a setting, by its kind. A switch is a number. */
int rs_plan_number(const RsPlan *plan, const RsSetting *setting);
GStrv rs_plan_tags(const RsPlan *plan, const RsSetting *setting); /* may be NULL */
RsPoint rs_plan_pair(const RsPlan *plan, const RsSetting *setting);
/* A number from the range of a count. */
int rs_plan_count(const RsPlan *plan, const RsSetting *setting, RsRandom *random);
/* That share of `whole`, rounded up. */
int rs_plan_share_of(const RsPlan *plan, const RsSetting *setting, int whole);

/* Loads the library, for an architect that uses rooms. */
gboolean rs_plan_take_stock(RsPlan *plan, RsJson level, GError **error);
/* Keeps out a room that the architect cannot use, also where a rule asks for it. */
void rs_plan_bar(RsPlan *plan, const RsStockRoom *room, const char *why);
/* Warns of each of `tags`, which may be NULL, that no room has. */
void rs_plan_check_avoided(const RsPlan *plan, GStrv tags, RsJson where);
/* The plan borrows `rooms`. */
void rs_plan_need(RsPlan *plan, const GPtrArray *rooms, int count, int source);

static inline RsUse rs_plan_use(const RsPlan *plan, const RsStockRoom *room)
{
    return plan->uses ? (RsUse)plan->uses[room->index] : RS_USE_FREELY;
}

RsTurns rs_turns_allowed(gboolean rotate, gboolean flip);

/* Fails, with the reason, when the pool is empty. */
gboolean rs_plan_check_pool(const RsPlan *plan, GError **error);

/* The usable rooms (RsStockRoom) that a node or rule asks for: the one named `room`, or else those
 * with all `tags` that `avoid` does not keep out for another tag. It fails at `where` if there are
 * none, and names `who`. */
GPtrArray *rs_plan_find_rooms(const RsPlan *plan, const char *room, GStrv tags, RsJson where,
                              const char *who, GError **error);

/* Sets an error at the level, "level 2: ...", and returns FALSE. */
gboolean rs_plan_fail(const RsPlan *plan, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* While the plan is read, adds a warning to the recipe's, unless another level has given it. */
void rs_plan_warn(const RsPlan *plan, RsJson where, const char *format, ...) G_GNUC_PRINTF(3, 4);
