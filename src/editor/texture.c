#include "editor/texture.h"

/* Widgets hold this many pixels to each of theirs, which serves single and double scale. */
#define DENSITY 2

GdkTexture *rs_texture_new(const RsImage *image)
{
    gsize stride = image->width * sizeof(RsPixel);
    g_autoptr(GBytes) bytes = g_bytes_new(image->pixels, stride * image->height);
    return gdk_memory_texture_new(image->width, image->height, GDK_MEMORY_R8G8B8A8, bytes, stride);
}

/* How much of the old pixel `old` lies in the new pixel `fresh`, where an old one is `new_count`
 * long and a new one `old_count`. */
static guint64 overlap(int old, int old_count, int fresh, int new_count)
{
    return MIN((old + 1) * new_count, (fresh + 1) * old_count) -
           MAX(old * new_count, fresh * old_count);
}

static RsPixel mean_pixel(const RsImage *source, RsRect from, int x, int y, int width, int height)
{
    guint64 r = 0, g = 0, b = 0, a = 0;
    for (int row = y * from.height / height; row * height < (y + 1) * from.height; row++) {
        guint64 tall = overlap(row, from.height, y, height);
        for (int column = x * from.width / width; column * width < (x + 1) * from.width; column++) {
            RsPixel pixel = *rs_image_at(source, from.x + column, from.y + row);
            guint64 weight = tall * overlap(column, from.width, x, width) * pixel.a;
            r += weight * pixel.r;
            g += weight * pixel.g;
            b += weight * pixel.b;
            a += weight;
        }
    }
    return a ? (RsPixel){r / a, g / a, b / a, a / ((guint64)from.width * from.height)}
             : (RsPixel){0};
}

RsImage *rs_texture_resample(const RsImage *source, RsRect from, int width, int height)
{
    RsImage *image = rs_image_new(width, height);
    gboolean whole_steps = width % from.width == 0 && height % from.height == 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *rs_image_at(image, x, y) = whole_steps
                                            ? *rs_image_at(source, from.x + x * from.width / width,
                                                           from.y + y * from.height / height)
                                            : mean_pixel(source, from, x, y, width, height);
    return image;
}

GtkWidget *rs_texture_widget_new(const RsImage *source, RsRect from, int size)
{
    int side = MAX(from.width, from.height);
    g_autoptr(RsImage) image =
        rs_texture_resample(source, from, MAX(1, DENSITY * size * from.width / side),
                            MAX(1, DENSITY * size * from.height / side));
    g_autoptr(GdkTexture) texture = rs_texture_new(image);
    return g_object_new(GTK_TYPE_IMAGE, "paintable", texture, "pixel-size", size, "halign",
                        GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "accessible-role",
                        GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
}
