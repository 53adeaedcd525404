/* Where a level's start and end go, and painting them there. */
#pragma once

#include "dungeon/dungeon.h"
#include "model/flood.h"

/* By cell, whether a point object stands on it. The caller frees it. */
guint8 *rs_stairs_find_objects(const RsRoom *room);

/* Whether the cell is floor whose marker puts nothing on it. */
gboolean rs_stairs_is_plain(const RsRoom *room, RsPoint cell);

/* The farthest place by `steps`, in the room `level->end_node` if that is set, where stairs stand
 * on no object and in nobody's way; or -1,-1. With `is_gated`, a way round by other rooms does not
 * count. */
RsPoint rs_stairs_find_end(RsLevel *level, const RsFlood *steps, gboolean is_gated);

/* Opens a cell in the wall of the end room, for when all of its floor is in the way. It may make
 * the level a cell wider or higher. FALSE when no wall has space for it. */
gboolean rs_stairs_cut_niche(RsLevel *level, const RsFlood *steps);

/* Paints `start` and `end`. Any others become floor, and references to them are cut. */
void rs_stairs_paint(RsLevel *level);
