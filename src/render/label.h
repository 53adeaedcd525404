/* Short labels on pictures, in a small built-in font. Accents are dropped, and any other character
 * beyond ASCII is drawn as a box. Three digits fit in 16 pixels. */
#pragma once

#include "base/image.h"

/* At scale 1, in pixels. */
#define RS_LABEL_HEIGHT 9
#define RS_LABEL_CAPITAL_HEIGHT 7

/* In pixels at scale 1. */
int rs_label_width(const char *text);

/* Sets the text's pixels, each `scale` x `scale`, with its top left at x,y; clipped to `target`. */
void rs_label_draw(RsImage *target, int x, int y, const char *text, int scale, RsPixel colour);

/* `text`, with its beginning replaced by ".." if need be, so that it is at most `width` pixels wide
 * at scale 1. The caller frees it. */
char *rs_label_fit(const char *text, int width);
