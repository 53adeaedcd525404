/* A level as card mode sees it. A chamber is what can be walked of one room, with the corridors
 * nearest to it, without passing a gate. Where rooms are not linked, all count as one room. */
#pragma once

#include "play/board.h"

typedef struct {
    int to;   /* a chamber */
    int gate; /* the one to pass, or -1 */
} RsChamberWay;

typedef struct {
    int node;
    RsRect bounds; /* of its room; of its own cells when it is only a part of one */
    int part;      /* from 1, where gates divide its room; else 0 */
    gboolean has_end, is_visited;
    RsPoint cell, end; /* one of its cells, and its end */
    GArray *ways;      /* RsChamberWay */
} RsChamber;

typedef struct {
    const RsRoom *room;
    GArray *all; /* RsChamber */
    int *of_cell;
} RsChambers;

/* `start` is where the player stands. It borrows the board's room. */
RsChambers *rs_chambers_new(const RsBoard *board, RsPoint start);
void rs_chambers_free(RsChambers *chambers);

static inline RsChamber *rs_chambers_get(const RsChambers *chambers, int chamber)
{
    return &g_array_index(chambers->all, RsChamber, chamber);
}

/* A gate, a pit and the face of a wall belong to the nearest chamber that ways lead to. Else -1. */
static inline int rs_chambers_at(const RsChambers *chambers, RsPoint cell)
{
    return rs_rect_contains(rs_room_bounds(chambers->room), cell.x, cell.y)
               ? chambers->of_cell[cell.y * chambers->room->width + cell.x]
               : -1;
}
