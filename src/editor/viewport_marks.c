/* What overlays draw with. */
#include "editor/viewport_private.h"

#include "editor/drawing.h"
#include "resolve/colliders.h"

#define MOST_PREVIEWED_COLLIDERS (64 * 64)

void rs_viewport_draw_box(RsViewport *self, GtkSnapshot *snapshot, RsRect cells,
                          const GdkRGBA *fill, const GdkRGBA *line)
{
    cells = rs_rect_intersect(cells, rs_rect_grow(rs_viewport_visible(self), 8));
    if (rs_rect_is_empty(cells))
        return;
    graphene_rect_t area = rs_viewport_area(self, cells);
    if (fill)
        gtk_snapshot_append_color(snapshot, fill, &area);
    if (!line)
        return;
    /* A box around tiny cells stays large enough to see. */
    graphene_rect_inset(&area, MIN(0, (area.size.width - 6) / 2),
                        MIN(0, (area.size.height - 6) / 2));
    rs_drawing_outline(snapshot, area, 0, 2, *line);
}

void rs_viewport_draw_tag(RsViewport *self, GtkSnapshot *snapshot, double x, double y,
                          const char *text)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
    g_autoptr(PangoAttrList) style = pango_attr_list_new();
    pango_attr_list_insert(style, pango_attr_scale_new(PANGO_SCALE_SMALL));
    pango_attr_list_insert(style, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    pango_layout_set_attributes(layout, style);
    int width = 0, height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    int left = (int)x - width / 2, top = (int)y - height / 2;
    rs_drawing_fill(snapshot, GRAPHENE_RECT_INIT(left - 7, top - 2, width + 14, height + 4), 7,
                    (GdkRGBA){0.08F, 0.08F, 0.1F, 0.82F});
    rs_drawing_text(snapshot, layout, left, top, (GdkRGBA){1, 1, 1, 1});
}

static void trace(cairo_t *cairo, const RsShape *shape)
{
    RsRect box = shape->rect;
    cairo_new_sub_path(cairo);
    if (shape->type == RS_SHAPE_RECT) {
        cairo_rectangle(cairo, box.x, box.y, box.width, box.height);
    } else if (shape->type == RS_SHAPE_ELLIPSE && !rs_rect_is_empty(box)) {
        cairo_save(cairo);
        cairo_translate(cairo, box.x + box.width / 2.0, box.y + box.height / 2.0);
        cairo_scale(cairo, box.width / 2.0, box.height / 2.0);
        cairo_arc(cairo, 0, 0, 1, 0, 2 * G_PI);
        cairo_restore(cairo);
    }
    for (int i = 0; i < shape->point_count; i++)
        cairo_line_to(cairo, box.x + shape->points[i].x, box.y + shape->points[i].y);
    cairo_close_path(cairo);
}

void rs_colliders_draw(cairo_t *cairo, const RsFinished *finished, RsRect cells, GdkRGBA solid)
{
    cells = rs_rect_intersect(rs_rect_grow(cells, 1), rs_room_bounds(finished->room));
    if (rs_rect_is_empty(cells))
        return;
    g_autoptr(GArray) shapes = rs_finished_colliders(finished, cells);
    RS_ARRAY_EACH (const RsShape, shape, shapes) {
        GdkRGBA colour =
            g_str_equal(shape->kind, "pit") ? (GdkRGBA){0.35F, 0.75F, 1, solid.alpha} : solid;
        trace(cairo, shape);
        gdk_cairo_set_source_rgba(cairo, &colour);
        cairo_fill_preserve(cairo);
        cairo_set_source_rgb(cairo, colour.red, colour.green, colour.blue);
        cairo_stroke(cairo);
    }
}

void rs_viewport_draw_colliders(RsViewport *self, GtkSnapshot *snapshot)
{
    RsRect seen = rs_rect_grow(rs_viewport_visible(self), 2);
    if (rs_viewport_glances(self) && seen.width * seen.height > MOST_PREVIEWED_COLLIDERS)
        return;
    const RsFinished *finished = rs_viewport_finished_in(self, seen);
    if (!finished)
        return;
    graphene_rect_t all = rs_viewport_area(self, rs_room_bounds(finished->room));
    double zoom = (double)all.size.width / (finished->width * finished->theme->tile_width);
    cairo_t *cairo = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(GTK_WIDGET(self)),
                                      gtk_widget_get_height(GTK_WIDGET(self))));
    cairo_translate(cairo, all.origin.x, all.origin.y);
    cairo_scale(cairo, zoom, zoom);
    cairo_set_line_width(cairo, 1.5 / zoom);
    rs_colliders_draw(cairo, finished, rs_viewport_visible(self), (GdkRGBA){1, 0.3F, 0.3F, 0.25F});
    cairo_destroy(cairo);
}
