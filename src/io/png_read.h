/* Reads any PNG as 8-bit RGBA, with its samples as stored: gamma and profiles are ignored. */
#pragma once

#include "base/image.h"

#define RS_PNG_MAX_SIDE 16384
#define RS_PNG_MAX_PIXELS (8192 * 8192)

RsImage *rs_png_load(const char *path, GError **error);
/* `path` names the bytes in errors. */
RsImage *rs_png_decode(const void *bytes, gsize size, const char *path, GError **error);
/* The size that a PNG file states. FALSE, with both left alone, for any other file. */
gboolean rs_png_measure(const char *path, int *width, int *height);
