/* Cells in a level's rooms on which a key or a passage can stand. */
#pragma once

#include "dungeon/dungeon.h"

typedef struct RsFreeFloor RsFreeFloor;

typedef enum {
    RS_FLOOR_IN_VIEW, /* near the middle */
    RS_FLOOR_ASIDE,   /* far from the doors, and in nobody's way */
} RsFloorWish;

/* It borrows the level, which has its start. */
RsFreeFloor *rs_free_floor_new(const RsLevel *level);
void rs_free_floor_free(RsFreeFloor *floor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsFreeFloor, rs_free_floor_free)

/* Takes a cell of the room `node` that can be walked to from its links. Plain floor with nothing on
 * it comes first. FALSE when every cell was taken. */
gboolean rs_free_floor_take(RsFreeFloor *floor, int node, RsFloorWish wish, RsPoint *cell);

/* The step that leads from one end of a corridor's path into that end's room. */
RsDirection rs_link_inwards(const RsLevel *level, const RsLink *link, gboolean at_to);
