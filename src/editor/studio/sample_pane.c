#include "editor/drawing.h"
#include "editor/studio/pane.h"
#include "editor/viewport.h"
#include "editor/widget.h"
#include "session/theme/theme_picture.h"

G_DECLARE_FINAL_TYPE(RsSamplePane, rs_sample_pane, RS, SAMPLE_PANE, GtkBox)

struct _RsSamplePane {
    GtkBox parent;
    RsStudio *studio;
    RsRoom *room;
    RsViewport *sample;
    GtkToggleButton *show_colliders;
    GtkLabel *missing;
};

G_DEFINE_FINAL_TYPE(RsSamplePane, rs_sample_pane, GTK_TYPE_BOX)

static gboolean is_undrawn(const RsFinished *finished, int x, int y)
{
    return rs_room_get(finished->room, x, y) != RS_OUTSIDE && !rs_finished_is_drawn(finished, x, y);
}

static void show_missing(RsSamplePane *self)
{
    const RsFinished *finished = rs_viewport_finished(self->sample);
    guint undrawn = 0;
    for (int y = 0; y < self->room->height; y++)
        for (int x = 0; x < self->room->width; x++)
            undrawn |= (guint)is_undrawn(finished, x, y) << rs_room_behaviour(self->room, x, y);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int marker = RS_WALL; marker <= RS_DOOR; marker++)
        if (undrawn >> marker & 1 || rs_studio_is_missing(self->studio, marker))
            g_string_append_printf(text, "%s %s", text->len ? "," : "Missing:",
                                   self->room->markers->markers[marker].name);
    gboolean has_start = rs_studio_has_tile(self->studio, RS_START);
    gboolean has_end = rs_studio_has_tile(self->studio, RS_END);
    if (!text->len && !(has_start && has_end))
        g_string_printf(text, "%s like floor",
                        has_start ? "The end looks"
                        : has_end ? "The start looks"
                                  : "Start and end look");
    gtk_label_set_text(self->missing, text->len ? text->str : "Every cell has a tile");
    gtk_widget_set_css_classes(GTK_WIDGET(self->missing),
                               (const char *[]){text->len ? "warning" : "success", NULL});
}

static void refresh(RsSamplePane *self)
{
    RsStudio *studio = self->studio;
    if (!self->room || self->room->markers != studio->markers) {
        rs_viewport_set_room(self->sample, NULL);
        g_clear_pointer(&self->room, rs_room_free);
        self->room = rs_theme_picture_sample(studio->markers);
        rs_viewport_set_room(self->sample, self->room);
    }
    rs_viewport_set_theme(self->sample, studio->document->theme);
    gtk_toggle_button_set_active(self->show_colliders, studio->shows_colliders);
    gtk_widget_queue_draw(GTK_WIDGET(self->sample));
    show_missing(self);
}

/* A cell that has no tile yet shows its marker's colour, small. */
static void on_overlay(RsSamplePane *self, GtkSnapshot *snapshot)
{
    const RsFinished *finished = rs_viewport_finished(self->sample);
    for (int i = 0; finished && i < self->room->width * self->room->height; i++) {
        RsRect cell = {i % self->room->width, i / self->room->width, 1, 1};
        if (!is_undrawn(finished, cell.x, cell.y))
            continue;
        GdkRGBA colour =
            rs_drawing_colour(self->room->markers->markers[self->room->cells[i]].colour, 0.6F);
        graphene_rect_t area = rs_viewport_area(self->sample, cell);
        gtk_snapshot_append_color(
            snapshot, &colour,
            graphene_rect_inset(&area, area.size.width / 8, area.size.height / 8));
    }
    if (finished && self->studio->shows_colliders)
        rs_viewport_draw_colliders(self->sample, snapshot);
}

static void on_pointer(RsSamplePane *self, const RsPointerEvent *event)
{
    if (event->phase == RS_POINTER_PRESS && self->room)
        rs_studio_select_cell(self->studio, self->room, event->cell);
}

static void on_colliders_toggled(RsSamplePane *self)
{
    if (!rs_pane_takes_input(self->studio))
        return;
    self->studio->shows_colliders = gtk_toggle_button_get_active(self->show_colliders);
    rs_studio_changed(self->studio);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&RS_SAMPLE_PANE(object)->room, rs_room_free);
    G_OBJECT_CLASS(rs_sample_pane_parent_class)->finalize(object);
}

static void rs_sample_pane_class_init(RsSamplePaneClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_type_ensure(RS_TYPE_VIEWPORT);
    rs_template(class, "studio_sample_pane.ui");
    rs_template_children(class, RsSamplePane, sample, show_colliders, missing);
    rs_template_handlers(class, on_overlay, on_pointer, on_colliders_toggled);
}

static void rs_sample_pane_init(RsSamplePane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    rs_viewport_set_movable(self->sample, FALSE);
}

GtkWidget *rs_sample_pane_new(RsStudio *studio)
{
    RsSamplePane *self = g_object_new(rs_sample_pane_get_type(), NULL);
    self->studio = studio;
    rs_follow(self, studio, "changed", refresh);
    return GTK_WIDGET(self);
}
