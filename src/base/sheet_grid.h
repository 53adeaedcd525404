/* How a sheet is cut into tiles. */
#pragma once

#include "base/image.h"

typedef struct {
    int tile_width, tile_height, margin, spacing;
    int extra_top; /* by how much the top margin exceeds `margin`, the left one; may be below 0 */
} RsSheetGrid;

/* How many whole tiles the sheet holds, across and down. As in Tiled, it needs no margin at
 * its right and bottom. */
RsPoint rs_sheet_grid_count(RsSheetGrid grid, const RsImage *sheet);
/* The pixels that a block of tiles covers. */
RsRect rs_sheet_grid_area(RsSheetGrid grid, RsRect tiles);
/* The size of a map's cell that suits the grid. Tall tiles stand on square cells. */
RsPoint rs_sheet_grid_cell(RsSheetGrid grid);
