/* Art that reaches beyond a room's grid, such as a tall wall on its top row. */
#pragma once

#include "resolve/finished.h"

/* The pieces (RsPatchCell) that would show beyond the grid, if there were cells for them. */
GArray *rs_finished_overhang(const RsFinished *finished);

/* The room's bounds, grown to hold those. */
RsRect rs_finished_art_bounds(const RsFinished *finished);
