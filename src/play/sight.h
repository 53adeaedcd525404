/* Field of view, by symmetric shadow casting: of two cells that can be seen through, each is in
 * sight of the other or neither is. Walls, shut doors and the outside block sight; pits do not. */
#pragma once

#include "play/board.h"

/* Whether a cell that far away lies within a sight of `radius` cells. */
static inline gboolean rs_sight_reaches(int dx, int dy, int radius)
{
    return dx * dx + dy * dy <= radius * radius + radius;
}

/* Makes what can be seen from `eye` the cells in sight, and remembers them as seen. */
void rs_sight_look(RsBoard *board, RsPoint eye, int radius);
