/* Making a level: what architects start from, and the finish that every level gets. */
#pragma once

#include "dungeon/plan.h"

/* A level with no nodes, whose cells are `room`, which it takes. */
RsLevel *rs_level_new_for_room(RsRoom *room);

/* A level that is `fill` all over, with no rooms. */
RsLevel *rs_level_new(const RsPlan *plan, RsPoint size, guint8 fill);

/* Adds the next node. The level takes what `placement` points to. */
void rs_level_add_room(RsLevel *level, RsPlacement placement, RsTurn turn);

/* Adds a link whose path goes by `points`, each of which shares a row or column with the last. */
RsLink *rs_level_add_link(RsLevel *level, int from, int to, const RsPoint *points, int count);
