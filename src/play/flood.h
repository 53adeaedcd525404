/* Breadth-first searches over one grid, each at a cost that grows only with the cells it visits. */
#pragma once

#include "base/grid.h"

typedef struct RsFlood RsFlood;

typedef enum {
    RS_FLOOD_BLOCKED,
    RS_FLOOD_OPEN,
    RS_FLOOD_GOAL,
} RsFloodAnswer;

/* Asked only about cells on the grid, and never about the one that the search starts from. */
typedef RsFloodAnswer (*RsFloodAsk)(RsPoint cell, gconstpointer data);

RsFlood *rs_flood_new(int width, int height);
void rs_flood_free(RsFlood *flood);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsFlood, rs_flood_free)

/* Spreads four-way from `from` for at most `reach` steps, trying the direction `first` first, and
 * stops at the nearest goal. `goal` may be NULL. */
gboolean rs_flood_search(RsFlood *flood, RsPoint from, int reach, RsDirection first, RsFloodAsk ask,
                         gconstpointer data, RsPoint *goal);

/* The steps that the last search took to `cell`, or -1. */
int rs_flood_steps(const RsFlood *flood, RsPoint cell);
