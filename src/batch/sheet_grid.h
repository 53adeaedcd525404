/* How a sheet is cut into tiles, and a guess at that from its pixels. */
#pragma once

#include "base/image.h"

typedef struct {
    int tile_width, tile_height, margin, spacing;
} RsSheetGrid;

/* How many whole tiles the sheet holds, across and down. */
RsPoint rs_sheet_grid_count(RsSheetGrid grid, const RsImage *sheet);
/* The pixels that a block of tiles covers. */
RsRect rs_sheet_grid_area(RsSheetGrid grid, RsRect tiles);

/* The likeliest square grid: one whose gaps are blank or repeat the tiles' edges, else the one
 * whose lines the picture changes on. It is 16 pixels when nothing tells. */
RsSheetGrid rs_sheet_grid_guess(const RsImage *sheet);
