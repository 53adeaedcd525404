#include "editor/keys.h"
#include "editor/studio/pad.h"
#include "editor/widget.h"
#include "session/theme/theme_art.h"

#include <math.h>

#define CELLS 4
#define FRAME_MS 40

G_DECLARE_FINAL_TYPE(RsOffsetPad, rs_offset_pad, RS, OFFSET_PAD, GtkDrawingArea)

struct _RsOffsetPad {
    GtkDrawingArea parent;
    RsStudio *studio;
    RsPoint start; /* the offset when the drag began */
    guint animation;
};

RS_DEFINE_TEMPLATE_TYPE(RsOffsetPad, rs_offset_pad, GTK_TYPE_DRAWING_AREA)

static gboolean on_next_frame(gpointer data)
{
    RS_OFFSET_PAD(data)->animation = 0;
    gtk_widget_queue_draw(data);
    return G_SOURCE_REMOVE;
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer unused)
{
    RsOffsetPad *self = RS_OFFSET_PAD(area);
    RsStudio *studio = self->studio;
    const RsTheme *theme = studio->document->theme;
    g_autoptr(GArray) frames = rs_theme_art_frames(studio->document, rs_studio_art(studio));
    gboolean plays = FALSE;
    g_object_get(gtk_widget_get_settings(GTK_WIDGET(self)), "gtk-enable-animations", &plays, NULL);
    rs_pad_draw(GTK_WIDGET(self), cairo, theme, studio->tile,
                rs_pad_place(GTK_WIDGET(self), theme, CELLS),
                plays ? g_get_monotonic_time() / 1000 : 0);
    if (plays && frames->len > 1 && !self->animation)
        self->animation = g_timeout_add(FRAME_MS, on_next_frame, self);
}

static RsPoint offset_of(RsOffsetPad *self)
{
    return rs_theme_art_offset(self->studio->document, rs_studio_art(self->studio));
}

static void move_to(RsOffsetPad *self, RsPoint offset, gconstpointer drag)
{
    if (rs_point_equal(offset, offset_of(self)))
        return;
    rs_theme_art_move(self->studio->document, rs_studio_art(self->studio), offset, drag);
    rs_studio_changed(self->studio);
}

static void on_press(RsOffsetPad *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self));
    self->start = offset_of(self);
    self->studio->document->parent.editor = NULL;
}

/* With Shift, it moves by half cells. */
static void on_drag(RsOffsetPad *self, double across, double down, GtkEventController *drag)
{
    const RsTheme *theme = self->studio->document->theme;
    double scale = rs_pad_place(GTK_WIDGET(self), theme, CELLS).scale;
    RsPoint step = {1, 1};
    if (gtk_event_controller_get_current_event_state(drag) & GDK_SHIFT_MASK)
        step = (RsPoint){MAX(theme->tile_width / 2, 1), MAX(theme->tile_height / 2, 1)};
    move_to(self,
            (RsPoint){step.x * (int)lround((self->start.x + across / scale) / step.x),
                      step.y * (int)lround((self->start.y + down / scale) / step.y)},
            self);
}

static gboolean on_key(RsOffsetPad *self, guint key)
{
    RsPoint step = rs_keys_arrow(key);
    move_to(self, rs_point_add(offset_of(self), step), NULL);
    return step.x || step.y;
}

static void dispose(GObject *object)
{
    g_clear_handle_id(&RS_OFFSET_PAD(object)->animation, g_source_remove);
    G_OBJECT_CLASS(rs_offset_pad_parent_class)->dispose(object);
}

static void rs_offset_pad_class_init(RsOffsetPadClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    rs_template(class, "studio_offset_pad.ui");
    rs_template_handlers(class, on_press, on_drag, on_key);
}

GtkWidget *rs_offset_pad_new(RsStudio *studio)
{
    RsOffsetPad *self = g_object_new(rs_offset_pad_get_type(), NULL);
    self->studio = studio;
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "move");
    rs_follow(self, studio, "changed", gtk_widget_queue_draw);
    return GTK_WIDGET(self);
}
