#include "editor/kind_icon.h"

#include "editor/drawing.h"
#include "editor/texture.h"
#include "io/png_read.h"

#include <math.h>

#define UNKNOWN_COLOUR 0x8a8a94
#define SMALLEST_LETTERED 9
#define MAX_KEPT_BYTES ((gsize)32 * 1024 * 1024)

struct RsKindIcons {
    RsKinds *kinds;
    GHashTable *textures; /* "SIZE NAME" -> GdkTexture */
    gsize bytes;
};

guint32 rs_kind_icon_colour(const RsKinds *kinds, const char *name)
{
    const RsKind *kind = rs_kinds_find(kinds, name);
    return kind ? kind->colour : UNKNOWN_COLOUR;
}

static void draw_initial(cairo_t *cairo, const char *name, GdkRGBA ground, int size)
{
    char initial[8] = "";
    g_unichar_to_utf8(g_unichar_toupper(g_utf8_get_char(name)), initial);
    g_autoptr(PangoLayout) layout = pango_cairo_create_layout(cairo);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans Bold");
    pango_font_description_set_absolute_size(font, 0.56 * size * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_text(layout, initial, -1);
    PangoRectangle ink;
    pango_layout_get_pixel_extents(layout, &ink, NULL);
    double shade = 0.3 * ground.red + 0.59 * ground.green + 0.11 * ground.blue > 0.62 ? 0.1 : 1;
    cairo_set_source_rgb(cairo, shade, shade, shade);
    cairo_move_to(cairo, round((size - ink.width) / 2.0) - ink.x,
                  round((size - ink.height) / 2.0) - ink.y);
    pango_cairo_show_layout(cairo, layout);
}

/* A disc for a point and a rounded square for an area, with a dark rim that shows on any ground. */
static void draw_badge(cairo_t *cairo, GdkRGBA colour, gboolean is_area, int size)
{
    double rim = MAX(size / 18.0, 0.75), reach = size * 0.47 - rim / 2;
    double radius = is_area ? reach * 0.4 : reach;
    for (int corner = 0; corner < 4; corner++)
        cairo_arc(cairo, size / 2.0 + (corner % 3 ? -1 : 1) * (reach - radius),
                  size / 2.0 + (corner < 2 ? 1 : -1) * (reach - radius), radius, corner * G_PI_2,
                  (corner + 1) * G_PI_2);
    cairo_close_path(cairo);
    gdk_cairo_set_source_rgba(cairo, &colour);
    cairo_fill_preserve(cairo);
    cairo_set_source_rgb(cairo, colour.red * 0.35, colour.green * 0.35, colour.blue * 0.35);
    cairo_set_line_width(cairo, rim);
    cairo_stroke(cairo);
}

static RsImage *drawn_icon(const RsKind *kind, int size)
{
    RsImage *image = rs_image_new(size, size);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (guint8 *)image->pixels, CAIRO_FORMAT_ARGB32, size, size, size * (int)sizeof(RsPixel));
    cairo_t *cairo = cairo_create(surface);
    GdkRGBA colour = rs_drawing_colour(kind ? kind->colour : UNKNOWN_COLOUR, 1);
    draw_badge(cairo, colour, kind && kind->is_area, size);
    if (size >= SMALLEST_LETTERED)
        draw_initial(cairo, kind ? kind->name : "?", colour, size);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    for (int i = 0; i < size * size; i++) {
        guint32 word = 0;
        memcpy(&word, &image->pixels[i], sizeof word);
        guint alpha = word >> 24, whole = MAX(alpha, 1);
        image->pixels[i] =
            (RsPixel){(word >> 16 & 255) * 255 / whole, (word >> 8 & 255) * 255 / whole,
                      (word & 255) * 255 / whole, alpha};
    }
    return image;
}

RsImage *rs_kind_icon_image(const RsKinds *kinds, const char *name, int size)
{
    const RsKind *kind = rs_kinds_find(kinds, name);
    g_autoptr(RsImage) file = kind && kind->icon ? rs_png_load(kind->icon, NULL) : NULL;
    if (!file)
        return drawn_icon(kind, size);
    int side = MAX(file->width, file->height);
    int width = MAX(size * file->width / side, 1), height = MAX(size * file->height / side, 1);
    g_autoptr(RsImage) fitted = rs_texture_resample(file, rs_image_bounds(file), width, height);
    RsImage *image = rs_image_new(size, size);
    for (int y = 0; y < height; y++)
        memcpy(rs_image_at(image, (size - width) / 2, (size - height) / 2 + y),
               rs_image_at(fitted, 0, y), width * sizeof(RsPixel));
    return image;
}

GtkWidget *rs_kind_icon_new(const RsKinds *kinds, const char *name, int size)
{
    g_autoptr(RsImage) image = rs_kind_icon_image(kinds, name, 2 * size);
    return rs_texture_widget_new(image, rs_image_bounds(image), size);
}

RsKindIcons *rs_kind_icons_new(void)
{
    RsKindIcons *icons = g_new0(RsKindIcons, 1);
    icons->textures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    return icons;
}

void rs_kind_icons_free(RsKindIcons *icons)
{
    g_clear_pointer(&icons->kinds, rs_kinds_unref);
    g_hash_table_unref(icons->textures);
    g_free(icons);
}

GdkTexture *rs_kind_icons_get(RsKindIcons *icons, const RsKinds *kinds, const char *name, int size)
{
    if (kinds != icons->kinds || icons->bytes > MAX_KEPT_BYTES) {
        RsKinds *kept = rs_kinds_ref(kinds);
        g_clear_pointer(&icons->kinds, rs_kinds_unref);
        g_hash_table_remove_all(icons->textures);
        icons->kinds = kept;
        icons->bytes = 0;
    }
    g_autofree char *key = g_strdup_printf("%d %s", size, name);
    GdkTexture *texture = g_hash_table_lookup(icons->textures, key);
    if (!texture) {
        g_autoptr(RsImage) image = rs_kind_icon_image(kinds, name, size);
        texture = rs_texture_new(image);
        icons->bytes += sizeof(RsPixel) * size * size;
        g_hash_table_insert(icons->textures, g_steal_pointer(&key), texture);
    }
    return texture;
}
