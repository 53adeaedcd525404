#include "base/image.h"

RsImage *rs_image_new(int width, int height)
{
    RsImage *image = g_new(RsImage, 1);
    *image = (RsImage){width, height, g_new0(RsPixel, (gsize)width * height)};
    return image;
}

RsImage *rs_image_duplicate(const RsImage *image)
{
    RsImage *copy = rs_image_new(image->width, image->height);
    rs_image_copy(copy, 0, 0, image, rs_image_bounds(image));
    return copy;
}

void rs_image_free(RsImage *image)
{
    if (image)
        g_free(image->pixels);
    g_free(image);
}

/* Qt rounds the two parts in these two ways; Tiled's pictures equal ours only if we do too. */
static inline guint8 over_opaque(guint top, guint under, guint alpha)
{
    guint product = top * alpha;
    return ((product + (product >> 8) + 128) >> 8) + (under * (255 - alpha) + 127) / 255;
}

static inline RsPixel over(RsPixel top, RsPixel under)
{
    if (top.a == 0)
        return under;
    if (top.a == 255 || under.a == 0)
        return top;
    if (under.a == 255)
        return (RsPixel){over_opaque(top.r, under.r, top.a), over_opaque(top.g, under.g, top.a),
                         over_opaque(top.b, under.b, top.a), 255};
    guint near = top.a * 255, far = under.a * (255U - top.a), all = near + far;
    return (RsPixel){(top.r * near + under.r * far + all / 2) / all,
                     (top.g * near + under.g * far + all / 2) / all,
                     (top.b * near + under.b * far + all / 2) / all, (all + 127) / 255};
}

RsPixel rs_pixel_over(RsPixel top, RsPixel under)
{
    return over(top, under);
}

gboolean rs_image_is_blank(const RsImage *image)
{
    for (int i = 0; i < image->width * image->height; i++)
        if (image->pixels[i].a)
            return FALSE;
    return TRUE;
}

void rs_image_fill(RsImage *image, RsRect rect, RsPixel pixel)
{
    rect = rs_rect_intersect(rect, rs_image_bounds(image));
    for (int y = 0; y < rect.height; y++) {
        RsPixel *row = rs_image_at(image, rect.x, rect.y + y);
        for (int x = 0; x < rect.width; x++)
            row[x] = pixel;
    }
}

void rs_image_copy(RsImage *target, int x, int y, const RsImage *source, RsRect from)
{
    int dx = x - from.x, dy = y - from.y;
    from = rs_rect_intersect(from, rs_image_bounds(source));
    from = rs_rect_intersect(from, (RsRect){-dx, -dy, target->width, target->height});
    for (int row = from.y; row < from.y + from.height; row++)
        memcpy(rs_image_at(target, from.x + dx, row + dy), rs_image_at(source, from.x, row),
               from.width * sizeof(RsPixel));
}

void rs_image_draw(RsImage *target, int x, int y, const RsImage *source, RsRect from, RsTurn turn)
{
    gboolean diagonal = turn & RS_TURN_DIAGONAL;
    RsRect whole = {x, y, diagonal ? from.height : from.width, diagonal ? from.width : from.height};
    RsRect shown = rs_rect_intersect(whole, rs_image_bounds(target));

    /* How far through the source one step across, and one step down, the target goes. */
    gssize across = diagonal ? source->width : 1, down = diagonal ? 1 : source->width;
    gssize corner = (gssize)from.y * source->width + from.x;
    if (turn & RS_TURN_FLIP_X) {
        corner += (whole.width - 1) * across;
        across = -across;
    }
    if (turn & RS_TURN_FLIP_Y) {
        corner += (whole.height - 1) * down;
        down = -down;
    }
    for (int row = shown.y; row < shown.y + shown.height; row++) {
        gssize at = corner + (row - y) * down + (shown.x - x) * across;
        RsPixel *out = rs_image_at(target, shown.x, row);
        for (int i = 0; i < shown.width; i++, at += across)
            out[i] = over(source->pixels[at], out[i]);
    }
}

void rs_image_tint(RsImage *image, RsRect rect, RsPixel pixel)
{
    rect = rs_rect_intersect(rect, rs_image_bounds(image));
    RS_RECT_EACH (at, rect)
        *rs_image_at(image, at.x, at.y) = rs_pixel_over(pixel, *rs_image_at(image, at.x, at.y));
}

void rs_image_multiply(RsImage *image, RsPixel tint)
{
    for (gsize i = 0; i < (gsize)image->width * image->height; i++) {
        RsPixel was = image->pixels[i];
        image->pixels[i] = (RsPixel){(was.r * tint.r + 127) / 255, (was.g * tint.g + 127) / 255,
                                     (was.b * tint.b + 127) / 255, (was.a * tint.a + 127) / 255};
    }
}

void rs_image_clear_colour(RsImage *image, guint32 colour)
{
    RsPixel key = rs_pixel_from_colour(colour);
    for (gsize i = 0; i < (gsize)image->width * image->height; i++)
        if (memcmp(&image->pixels[i], &key, sizeof key) == 0)
            image->pixels[i] = (RsPixel){0};
}
