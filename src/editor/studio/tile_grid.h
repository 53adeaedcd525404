/* A picture cut into cells, one of which is picked with the pointer, or with the arrow keys and
 * Space or Enter. It fits its widget until it is zoomed. In a template its class is RsTileGrid.
 *
 * Signal: "picked" (const RsRect *cells, gboolean shift). A drag picks more than one cell. */
#pragma once

#include "base/sheet_grid.h"

#include <gtk/gtk.h>

#define RS_TYPE_TILE_GRID (rs_tile_grid_get_type())
G_DECLARE_FINAL_TYPE(RsTileGrid, rs_tile_grid, RS, TILE_GRID, GtkWidget)

/* Copies `image`, which may be NULL, unless it shows the same pixels already. It takes `marks`, the
 * cells (RsRect) to outline. */
void rs_tile_grid_set_picture(RsTileGrid *self, const RsImage *image, RsSheetGrid grid,
                              GArray *marks);
/* The columns and rows that the outline under the pointer has. */
void rs_tile_grid_set_reach(RsTileGrid *self, RsPoint reach);

/* Zooms in, or out when `steps` is negative. Zooming out ends with the picture fitted. */
void rs_tile_grid_zoom_by(RsTileGrid *self, int steps);

/* The cell at a place in the widget, if there is one. */
gboolean rs_tile_grid_cell_at(RsTileGrid *self, double x, double y, RsPoint *cell);
