/* What the cave architects share: solid rock to dig in, vaults, and tunnels that join it all up. */
#pragma once

#include "dungeon/level.h"

typedef struct {
    const RsPlan *plan;
    RsLevel *level;
    guint8 *fixed;   /* by cell: the border or a vault, which cannot be dug */
    GArray *porches; /* RsPoint: the cells just outside the vaults' doors */
} RsCave;

/* Loads the library if the level has vaults. */
gboolean rs_cave_prepare(RsPlan *plan, RsJson level, GError **error);

/* Rock of the level's size, with its vaults stamped in. */
gboolean rs_cave_init(RsCave *cave, const RsPlan *plan, RsRandom *random, GError **error);
void rs_cave_clear(RsCave *cave);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsCave, rs_cave_clear)

/* Fills in hollows of fewer than `smallest` cells, tunnels between the others and to every vault,
 * and picks a start. There must be a vault, or a hollow that is large enough. The caller gets the
 * level. */
RsLevel *rs_cave_finish(RsCave *cave, int smallest, RsRandom *random, GError **error);
