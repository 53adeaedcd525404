/* The walkable parts of a room: floor and door cells joined by their sides. They are found from
 * runs of cells along each row, so time and memory follow the number of runs. */
#pragma once

#include "model/room.h"

typedef struct {
    guint16 y, left, right; /* `right` is the first cell after the run */
    int part;               /* the place of the first run of its part */
} RsWalkRun;

typedef struct {
    RsWalkRun *runs; /* row by row */
    int run_count;
    int *row_starts; /* for each row and one more, the place of its first run */
    int part_count;
} RsWalk;

void rs_walk_init(RsWalk *walk, const RsRoom *room);
void rs_walk_clear(RsWalk *walk);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsWalk, rs_walk_clear)

/* Joins the parts at the two ends of each passage (RsPoint, two at a time). */
void rs_walk_join(RsWalk *walk, const GArray *ends);

/* The part of a cell that can be walked on. */
int rs_walk_part_at(const RsWalk *walk, RsPoint cell);
/* The part with the most cells; the first, of equals. The room must have one. */
int rs_walk_largest_part(const RsWalk *walk);
