#include "editor/studio/pad.h"
#include "editor/widget.h"
#include "session/theme/theme_collider.h"

#include <math.h>

#define CELLS 1.25
#define HANDLE 4 /* its radius, in the widget's pixels */

G_DECLARE_FINAL_TYPE(RsColliderPad, rs_collider_pad, RS, COLLIDER_PAD, GtkDrawingArea)

struct _RsColliderPad {
    GtkDrawingArea parent;
    RsStudio *studio;
    RsPartFunc part;
    RsColliderHandles handles;
    int held; /* the point that is dragged, or -1 */
};

RS_DEFINE_TEMPLATE_TYPE(RsColliderPad, rs_collider_pad, GTK_TYPE_DRAWING_AREA)

static RsPadPlace place_of(RsColliderPad *self)
{
    return rs_pad_place(GTK_WIDGET(self), self->studio->document->theme, CELLS);
}

static void trace(const RsColliderHandles *handles, cairo_t *cairo)
{
    RsPoint from = handles->points[0], size = rs_point_subtract(handles->points[1], from);
    if (handles->type == RS_SHAPE_POLYGON) {
        for (int i = 0; i < handles->count; i++)
            cairo_line_to(cairo, handles->points[i].x, handles->points[i].y);
        cairo_close_path(cairo);
    } else if (handles->type == RS_SHAPE_RECT) {
        cairo_rectangle(cairo, from.x, from.y, size.x, size.y);
    } else if (size.x > 0 && size.y > 0) {
        cairo_translate(cairo, from.x, from.y);
        cairo_scale(cairo, size.x, size.y);
        cairo_arc(cairo, 0.5, 0.5, 0.5, 0, 2 * G_PI);
    }
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer unused)
{
    RsColliderPad *self = RS_COLLIDER_PAD(area);
    RsStudio *studio = self->studio;
    RsPadPlace place = place_of(self);
    rs_pad_draw(GTK_WIDGET(self), cairo, studio->document->theme,
                self->part(studio).type == RS_PART_KIND ? NULL : studio->tile, place, 0);
    cairo_translate(cairo, place.x, place.y);
    cairo_save(cairo);
    cairo_scale(cairo, place.scale, place.scale);
    trace(&self->handles, cairo);
    cairo_restore(cairo);
    cairo_set_source_rgba(cairo, 1, 0.3, 0.3, 0.3);
    cairo_fill_preserve(cairo);
    cairo_set_source_rgb(cairo, 1, 0.35, 0.35);
    cairo_set_line_width(cairo, 2);
    cairo_stroke(cairo);
    for (const RsPoint *at = self->handles.points; at < self->handles.points + self->handles.count;
         at++) {
        cairo_arc(cairo, at->x * place.scale, at->y * place.scale, HANDLE, 0, 2 * G_PI);
        cairo_set_source_rgb(cairo, 0, 0, 0);
        cairo_stroke_preserve(cairo);
        cairo_set_source_rgb(cairo, 1, 1, 1);
        cairo_fill(cairo);
    }
}

static void refresh(RsColliderPad *self)
{
    self->handles = rs_theme_collider_get(self->studio->document, self->part(self->studio));
    gtk_widget_set_visible(GTK_WIDGET(self), self->handles.count > 0);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static RsPoint pixel_at(RsColliderPad *self, double x, double y)
{
    RsPadPlace place = place_of(self);
    return (RsPoint){(int)lround((x - place.x) / place.scale),
                     (int)lround((y - place.y) / place.scale)};
}

static void store(RsColliderPad *self)
{
    rs_theme_collider_set(self->studio->document, self->part(self->studio), &self->handles, self);
    self->studio->shows_colliders = TRUE;
    rs_studio_changed(self->studio);
}

static void on_press(RsColliderPad *self, double x, double y, GtkGestureSingle *drag)
{
    self->studio->document->parent.editor = NULL;
    self->held = rs_theme_collider_grab(&self->handles, pixel_at(self, x, y),
                                        (int)ceil(3 * HANDLE / place_of(self).scale));
    if (self->held < 0)
        return;
    if (gtk_gesture_single_get_current_button(drag) == GDK_BUTTON_SECONDARY) {
        rs_theme_collider_remove(&self->handles, self->held);
        self->held = -1;
    }
    store(self);
}

static void on_drag(RsColliderPad *self, double across, double down, GtkGestureDrag *drag)
{
    double x = 0, y = 0;
    if (self->held < 0 || !gtk_gesture_drag_get_start_point(drag, &x, &y))
        return;
    RsPoint at = pixel_at(self, x + across, y + down);
    if (rs_point_equal(at, self->handles.points[self->held]))
        return;
    self->handles.points[self->held] = at;
    store(self);
}

static void rs_collider_pad_class_init(RsColliderPadClass *class)
{
    rs_template(class, "studio_collider_pad.ui");
    rs_template_handlers(class, on_press, on_drag);
}

GtkWidget *rs_collider_pad_new(RsStudio *studio, RsPartFunc part)
{
    RsColliderPad *self = g_object_new(rs_collider_pad_get_type(), NULL);
    self->studio = studio;
    self->part = part;
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    rs_follow(self, studio, "changed", refresh);
    return GTK_WIDGET(self);
}
