/* From a finished site to a level's markers. */
#pragma once

#include "dungeon/level.h"

/* Paints a site on which every node has a room, moved by `shift`. Links without a corridor are left
 * out. Doors become wall, but for those of corridors and the `open_doors` (RsLinkEnd; may be NULL).
 */
void rs_paint_site(RsLevel *level, const RsSite *site, RsPoint shift, const GArray *open_doors,
                   RsRandom *random);

/* A new level just large enough for the site, which starts in the room `start_node`. */
RsLevel *rs_paint_level(const RsPlan *plan, const RsSite *site, int start_node, RsRandom *random,
                        GError **error);

/* Where on the site a level that starts in the room `node` does. */
RsPoint rs_paint_heart(const RsSite *site, int node);
