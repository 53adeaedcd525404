#include "editor/studio/pad.h"

#include "editor/texture.h"
#include "session/theme/theme_picture.h"

#include <math.h>

#define FARTHEST_CELL 5

RsPadPlace rs_pad_place(GtkWidget *pad, const RsTheme *theme, double cells)
{
    int width = gtk_widget_get_width(pad), height = gtk_widget_get_height(pad);
    double scale = MAX(height, 1) / (cells * MAX(theme->tile_width, theme->tile_height));
    scale = scale >= 1 ? floor(scale) : scale;
    return (RsPadPlace){scale, floor((width - theme->tile_width * scale) / 2),
                        floor((height - theme->tile_height * scale) / 2)};
}

void rs_pad_draw(GtkWidget *pad, cairo_t *cairo, const RsTheme *theme, const char *tile,
                 RsPadPlace place, gint64 time_ms)
{
    double width = theme->tile_width * place.scale, height = theme->tile_height * place.scale;
    int reach = MIN((int)ceil(MAX(place.x / width, place.y / height)), FARTHEST_CELL);
    g_autoptr(RsImage) image = rs_theme_picture_draw_art(theme, tile ? tile : "", reach, time_ms);
    g_autoptr(GdkTexture) texture = rs_texture_new(image);
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image->width, image->height);
    gdk_texture_download(texture, cairo_image_surface_get_data(surface),
                         cairo_image_surface_get_stride(surface));
    cairo_surface_mark_dirty(surface);
    cairo_save(cairo);
    cairo_translate(cairo, place.x - reach * width, place.y - reach * height);
    cairo_scale(cairo, place.scale, place.scale);
    cairo_set_source_surface(cairo, surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo),
                             place.scale >= 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
    cairo_paint(cairo);
    cairo_restore(cairo);
    cairo_surface_destroy(surface);
    cairo_set_source_rgb(cairo, 1, 0.9, 0.2);
    cairo_set_line_width(cairo, gtk_widget_has_visible_focus(pad) ? 3 : 1);
    cairo_rectangle(cairo, place.x - 0.5, place.y - 0.5, width + 1, height + 1);
    cairo_stroke(cairo);
}
