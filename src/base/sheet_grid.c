#include "base/sheet_grid.h"

RsPoint rs_sheet_grid_count(RsSheetGrid grid, const RsImage *sheet)
{
    int gaps = grid.spacing - grid.margin;
    return (RsPoint){MAX(sheet->width + gaps, 0) / (grid.tile_width + grid.spacing),
                     MAX(sheet->height + gaps - grid.extra_top, 0) /
                         (grid.tile_height + grid.spacing)};
}

RsRect rs_sheet_grid_area(RsSheetGrid grid, RsRect tiles)
{
    int step_x = grid.tile_width + grid.spacing, step_y = grid.tile_height + grid.spacing;
    return (RsRect){grid.margin + tiles.x * step_x, grid.margin + grid.extra_top + tiles.y * step_y,
                    tiles.width * step_x - grid.spacing, tiles.height * step_y - grid.spacing};
}

RsPoint rs_sheet_grid_cell(RsSheetGrid grid)
{
    return (RsPoint){grid.tile_width, MIN(grid.tile_width, grid.tile_height)};
}
