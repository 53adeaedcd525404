/* Markers as pixels, at any cell size: a solid colour, with diagonal stripes for a door and with
 * its character for the start, the end and a custom marker. Outside is transparent. */
#pragma once

#include "base/image.h"
#include "model/room.h"

/* Sets the pixels of `cell`, clipped to `target`. */
void rs_marker_art_draw(const RsMarkers *markers, int marker, RsImage *target, RsRect cell);

/* A new picture of every marker but outside, in one row. */
RsImage *rs_marker_art_sheet(const RsMarkers *markers, int cell_width, int cell_height);

/* A new picture of the whole room that fits in `width` x `height`, with square cells of at most
 * `largest_cell` pixels. A room too large for a pixel a cell is sampled. */
RsImage *rs_marker_art_room(const RsRoom *room, int width, int height, int largest_cell);
