/* Grids of numbers as text, which is most of most exports. Commas stand between the numbers of a
 * row, `between` between rows, and nothing after the last. */
#pragma once

#include "formats/export/export_room.h"
#include "io/buffer.h"

/* A layer's cells, as rs_cell_tiled_id() gives them. */
void rs_export_grid_layer(RsExportRoom *export, int layer, const char *between, RsBuffer *out);

/* The room's markers: 0 for outside, and `first` for the wall, counting on from there. */
void rs_export_grid_markers(RsExportRoom *export, int first, const char *between, RsBuffer *out);

/* The room's markers, each as its entry in `numbers`, of at most six digits. */
void rs_export_grid_numbered(const RsRoom *room, const int *numbers, const char *between,
                             RsBuffer *out);
