/* How a sheet is cut into tiles. */
#pragma once

#include "base/image.h"

typedef struct {
    int tile_width, tile_height, margin, spacing;
} RsSheetGrid;

/* How many whole tiles the sheet holds, across and down. */
RsPoint rs_sheet_grid_count(RsSheetGrid grid, const RsImage *sheet);
/* The pixels that a block of tiles covers. */
RsRect rs_sheet_grid_area(RsSheetGrid grid, RsRect tiles);
