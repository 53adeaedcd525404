/* A finished room as pixels. Exports, the editor and the playtest all draw through here. */
#pragma once

#include "resolve/finished.h"

#define RS_ALL_LAYERS G_MAXUINT64

/* The mask of the layers that lie over the player. */
guint64 rs_render_layers_above(const RsTheme *theme);

/* Blends the cells in `region` onto `target`, one pixel a sheet pixel, with the region's top left
 * at x,y. Bit N of `layers` shows layer N. `time_ms` picks the frame of animated tiles. */
void rs_render_cells(const RsFinished *finished, RsRect region, guint64 layers, gint64 time_ms,
                     RsImage *target, int x, int y);

/* Blends one cell of a layer with its top left at x,y. */
void rs_render_cell(const RsTheme *theme, RsCell cell, gint64 time_ms, RsImage *target, int x,
                    int y);

/* A new picture of the cells in `region`: every layer, first frame. */
RsImage *rs_render(const RsFinished *finished, RsRect region);

/* A new picture of the whole room that fits in `width` x `height`, never enlarged. Its memory does
 * not grow with the room. */
RsImage *rs_render_thumbnail(const RsFinished *finished, int width, int height);
