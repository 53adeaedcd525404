/* How far a walk is, over floor and doors, four ways. */
#pragma once

#include "model/room.h"

#define RS_UNREACHED (-1)

/* The steps from `from` to each cell, row by row; RS_UNREACHED where there is no way. The caller
 * frees it. */
int *rs_steps_from(const RsRoom *room, RsPoint from);
