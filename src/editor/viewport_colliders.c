#include "editor/viewport_colliders.h"

#include "resolve/colliders.h"

void rs_colliders_trace(cairo_t *cairo, const RsShape *shape)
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

void rs_viewport_draw_colliders(RsViewport *self, GtkSnapshot *snapshot)
{
    const RsFinished *finished = rs_viewport_finished(self);
    if (!finished)
        return;
    RsRect cells = rs_rect_intersect(rs_rect_grow(rs_viewport_visible(self), 1),
                                     rs_room_bounds(finished->room));
    if (rs_rect_is_empty(cells))
        return;
    g_autoptr(GArray) shapes = rs_finished_colliders(finished, cells);
    graphene_rect_t all = rs_viewport_area(self, rs_room_bounds(finished->room));
    double zoom = (double)all.size.width / (finished->width * finished->theme->tile_width);
    cairo_t *cairo = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(GTK_WIDGET(self)),
                                      gtk_widget_get_height(GTK_WIDGET(self))));
    cairo_translate(cairo, all.origin.x, all.origin.y);
    cairo_scale(cairo, zoom, zoom);
    cairo_set_line_width(cairo, 1.5 / zoom);
    RS_ARRAY_EACH (const RsShape, shape, shapes) {
        GdkRGBA colour = g_str_equal(shape->kind, "pit") ? (GdkRGBA){0.35F, 0.75F, 1, 0.25F}
                                                         : (GdkRGBA){1, 0.3F, 0.3F, 0.25F};
        rs_colliders_trace(cairo, shape);
        gdk_cairo_set_source_rgba(cairo, &colour);
        cairo_fill_preserve(cairo);
        cairo_set_source_rgb(cairo, colour.red, colour.green, colour.blue);
        cairo_stroke(cairo);
    }
    cairo_destroy(cairo);
}
