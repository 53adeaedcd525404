/* How far a walk is, over floor and doors, four ways. */
#pragma once

#include "model/room.h"

#define RS_UNREACHED (-1)

/* The steps from `from` to each cell, row by row; RS_UNREACHED where there is no way. The caller
 * frees it. */
int *rs_steps_from(const RsRoom *room, RsPoint from);

/* A cell of the largest part that can be walked; -1,-1 when nothing can. */
RsPoint rs_steps_largest_part(const RsRoom *room);
