/* What png_write.c and png_bands.c share. */
#pragma once

#include "io/png_write.h"

/* Fills the strip at `y` from `data`, the source's own or a fork of it. Each row begins with the
 * number of its filter. */
void rs_png_fill_strip(const RsPngSource *source, gpointer data, int y, guint8 *rows, gsize stride);

/* Compresses a picture that is too large to hold, and hands the zlib stream over in pieces. The
 * bytes do not depend on the number of jobs. */
void rs_png_compress_bands(const RsPngSource *source, gsize stride,
                           void (*take)(const RsBuffer *piece, gpointer data), gpointer data);
