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
RsPoint rs_plan_pair(const RsPlan *plan, const RsSetting *setting);
/* That share of `whole`, rounded up. */
int rs_plan_share_of(const RsPlan *plan, const RsSetting *setting, int whole);

/* Loads the library, for an architect that uses rooms. */
gboolean rs_plan_take_stock(RsPlan *plan, RsJson level, GError **error);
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
