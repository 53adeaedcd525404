/* Pictures in memory. */
#pragma once

#include "base/grid.h"

/* Straight, not premultiplied, alpha. */
typedef struct {
    guint8 r, g, b, a;
} RsPixel;

/* Rows run top to bottom with no padding. */
typedef struct {
    int width, height;
    RsPixel *pixels;
} RsImage;

/* Transparent all over. */
RsImage *rs_image_new(int width, int height);
RsImage *rs_image_duplicate(const RsImage *image);
void rs_image_free(RsImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsImage, rs_image_free)

static inline RsPixel *rs_image_at(const RsImage *image, int x, int y)
{
    return image->pixels + (gsize)y * image->width + x;
}

static inline RsRect rs_image_bounds(const RsImage *image)
{
    return (RsRect){0, 0, image->width, image->height};
}

/* An opaque pixel from 0xrrggbb. */
static inline RsPixel rs_pixel_from_colour(guint32 colour)
{
    return (RsPixel){colour >> 16 & 255, colour >> 8 & 255, colour & 255, 255};
}

/* `top` over `under`. Over an opaque pixel it rounds as Tiled does; over nothing it is `top`. */
RsPixel rs_pixel_over(RsPixel top, RsPixel under);

/* Whether it is transparent all over. */
gboolean rs_image_is_blank(const RsImage *image);

/* Makes the opaque pixels of the colour 0xrrggbb transparent. */
void rs_image_clear_colour(RsImage *image, guint32 colour);

/* Sets the pixels of `rect`, clipped to the image. */
void rs_image_fill(RsImage *image, RsRect rect, RsPixel pixel);
/* The same, but `pixel` is blended over what is there. */
void rs_image_tint(RsImage *image, RsRect rect, RsPixel pixel);
/* Copies the part `from` of `source` to x,y, clipped to both images. */
void rs_image_copy(RsImage *target, int x, int y, const RsImage *source, RsRect from);
/* Blends the part `from` of `source`, turned, with its top left at x,y; clipped to `target`. */
void rs_image_draw(RsImage *target, int x, int y, const RsImage *source, RsRect from, RsTurn turn);
/* Multiplies each channel of each pixel by that of `tint`. */
void rs_image_multiply(RsImage *image, RsPixel tint);
