/* Breadth-first searches over one room, each at a cost that grows only with the cells it visits. */
#pragma once

#include "model/room.h"

typedef struct {
    const RsRoom *room;
    int *marks; /* by cell: one more than its steps, or 0 when it was not reached */
    int *queue; /* the cells that were reached, the nearest first */
    int count;
    GHashTable *jumps; /* private */
} RsFlood;

typedef enum {
    RS_FLOOD_BLOCKED,
    RS_FLOOD_OPEN,
    RS_FLOOD_GOAL,
} RsFloodAnswer;

/* Asked only about cells on the grid, and never about the one that the search starts from. */
typedef RsFloodAnswer (*RsFloodAsk)(RsPoint cell, gconstpointer data);

/* It borrows `room`. */
RsFlood *rs_flood_new(const RsRoom *room);
void rs_flood_free(RsFlood *flood);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsFlood, rs_flood_free)

/* Makes `to` one step from `from` in later searches, as a passage does. A cell has one jump. */
void rs_flood_add_jump(RsFlood *flood, RsPoint from, RsPoint to);

/* Spreads four-way from `from` for at most `reach` steps, trying the direction `first` first, and
 * stops at the nearest goal. `goal` may be NULL where none can be met. With no `ask`, it covers
 * floor and doors. */
gboolean rs_flood_search(RsFlood *flood, RsPoint from, int reach, RsDirection first, RsFloodAsk ask,
                         gconstpointer data, RsPoint *goal);

/* The steps that the last search took to `cell`, which lies in the room; or -1. */
static inline int rs_flood_steps_inside(const RsFlood *flood, RsPoint cell)
{
    return flood->marks[cell.y * flood->room->width + cell.x] - 1;
}

/* The same for any cell. */
static inline int rs_flood_steps(const RsFlood *flood, RsPoint cell)
{
    if (!rs_rect_contains(rs_room_bounds(flood->room), cell.x, cell.y))
        return -1;
    return rs_flood_steps_inside(flood, cell);
}
