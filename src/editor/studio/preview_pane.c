#include "editor/drawing.h"
#include "editor/studio/overhang.h"
#include "editor/studio/pane.h"
#include "editor/viewport.h"
#include "editor/widget.h"

#define SAMPLE "Sample Room"

G_DECLARE_FINAL_TYPE(RsPreviewPane, rs_preview_pane, RS, PREVIEW_PANE, GtkBox)

struct _RsPreviewPane {
    GtkBox parent;
    RsStudio *studio;
    RsWorkspace *workspace;
    const RsRoom *room;   /* the studio's, once the viewport has it */
    RsPoint cell;         /* likewise */
    RsTheme *theme;       /* likewise */
    RsOverhang *overhang; /* of those, or NULL */
    GtkDropDown *rooms;
    gboolean listing; /* the list of rooms is being replaced */
    RsViewport *preview;
    GtkToggleButton *show_colliders;
    GtkLabel *missing;
};

RS_DEFINE_TEMPLATE_TYPE(RsPreviewPane, rs_preview_pane, GTK_TYPE_BOX)

static gboolean is_undrawn(const RsFinished *finished, int x, int y)
{
    return rs_room_get(finished->room, x, y) != RS_OUTSIDE && !rs_finished_is_drawn(finished, x, y);
}

static void show_missing(RsPreviewPane *self)
{
    const RsFinished *finished = rs_viewport_finished(self->preview);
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
    g_autofree char *unthemed = rs_studio_list_unthemed(finished);
    if (unthemed && !g_str_has_prefix(text->str, "Missing"))
        g_string_printf(text, "No look of its own: %s", unthemed);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->missing), text->len ? text->str : NULL);
    gtk_label_set_text(self->missing, text->len ? text->str : "Every cell has a tile");
    gtk_widget_set_css_classes(GTK_WIDGET(self->missing),
                               (const char *[]){text->len ? "warning" : "success", NULL});
}

/* The room's place in the list, where the sample comes first; 0 for one that is not in it. */
static guint place_of_room(RsPreviewPane *self)
{
    const RsLibrary *library = rs_session_library(self->workspace->session);
    const char *path = self->studio->room->path;
    for (guint i = 0; path && i < library->entries->len; i++)
        if (g_str_equal(rs_library_entry(library, i)->path, path))
            return i + 1;
    return 0;
}

static void show_room(RsPreviewPane *self, guint place)
{
    const RsLibrary *library = rs_session_library(self->workspace->session);
    if (place == 0 || place > library->entries->len)
        rs_studio_show_room(self->studio, NULL, NULL);
    else
        rs_pane_preview(self->studio, self->workspace, rs_library_entry(library, place - 1), NULL);
}

static void on_room_chosen(RsPreviewPane *self)
{
    guint place = gtk_drop_down_get_selected(self->rooms);
    if (rs_pane_takes_input(self->studio) && !self->listing && place != place_of_room(self))
        show_room(self, place);
}

static void list_rooms(RsPreviewPane *self)
{
    const RsLibrary *library = rs_session_library(self->workspace->session);
    g_auto(GStrv) names = g_new0(char *, library->entries->len + 2);
    names[0] = g_strdup(SAMPLE);
    for (guint i = 0; i < library->entries->len; i++)
        names[i + 1] = g_utf8_make_valid(rs_library_entry(library, i)->file, -1);
    self->listing = TRUE;
    rs_pane_offer(self->rooms, (const char *const *)names, names[place_of_room(self)]);
    self->listing = FALSE;
    if (self->studio->room->path)
        show_room(self, place_of_room(self));
}

static void on_room_changed(RsPreviewPane *self, const char *path)
{
    if (g_strcmp0(path, self->studio->room->path) == 0)
        show_room(self, place_of_room(self));
}

static void on_parts_changed(RsPreviewPane *self)
{
    if (self->studio->room->path)
        show_room(self, place_of_room(self));
}

static void refresh(RsPreviewPane *self)
{
    RsStudio *studio = self->studio;
    const RsTheme *trial = studio->teaching->trial;
    const RsTheme *theme = trial ? trial : studio->document->theme;
    gboolean is_new = self->room != studio->room || self->theme != theme;
    if (self->room != studio->room) {
        if (!self->room || g_strcmp0(self->room->path, studio->room->path) != 0)
            rs_viewport_fit(self->preview);
        rs_viewport_set_room(self->preview, self->room = studio->room);
    }
    gtk_drop_down_set_selected(self->rooms, place_of_room(self));
    if (!rs_point_equal(self->cell, studio->cell) && studio->cell.x >= 0 &&
        !rs_viewport_is_fitted(self->preview))
        rs_viewport_reveal(self->preview, studio->cell);
    self->cell = studio->cell;
    rs_viewport_set_theme(self->preview, theme);
    if (is_new) {
        g_clear_pointer(&self->overhang, rs_overhang_free);
        g_clear_pointer(&self->theme, rs_theme_unref);
        self->theme = rs_theme_ref(theme);
        self->overhang = rs_overhang_new(rs_viewport_finished(self->preview));
    }
    gtk_toggle_button_set_active(self->show_colliders, studio->shows_colliders);
    gtk_widget_queue_draw(GTK_WIDGET(self->preview));
    show_missing(self);
}

/* A cell that has no tile yet shows its marker's colour, small. */
static void on_overlay(RsPreviewPane *self, GtkSnapshot *snapshot)
{
    const RsFinished *finished = rs_viewport_finished(self->preview);
    if (!finished)
        return;
    if (self->overhang)
        rs_overhang_draw(self->overhang, self->preview, snapshot);
    RsRect shown =
        rs_rect_intersect(rs_viewport_visible(self->preview), rs_room_bounds(self->room));
    RS_RECT_EACH (at, shown) {
        RsRect cell = {at.x, at.y, 1, 1};
        if (!is_undrawn(finished, cell.x, cell.y))
            continue;
        GdkRGBA colour = rs_drawing_colour(
            self->room->markers->markers[rs_room_get(self->room, at.x, at.y)].colour, 0.6F);
        graphene_rect_t area = rs_viewport_area(self->preview, cell);
        gtk_snapshot_append_color(
            snapshot, &colour,
            graphene_rect_inset(&area, area.size.width / 8, area.size.height / 8));
    }
    if (self->studio->shows_colliders)
        rs_viewport_draw_colliders(self->preview, snapshot);
    RS_ARRAY_EACH (const RsCorrection, own, self->studio->teaching->corrections)
        if (self->studio->view == RS_STUDIO_TEACH &&
            g_strcmp0(own->room->path, self->room->path) == 0)
            rs_viewport_draw_box(self->preview, snapshot, (RsRect){own->cell.x, own->cell.y, 1, 1},
                                 NULL, &(GdkRGBA){0.4F, 0.9F, 1, 1});
    if (self->cell.x >= 0)
        rs_viewport_draw_box(self->preview, snapshot, (RsRect){self->cell.x, self->cell.y, 1, 1},
                             NULL, &(GdkRGBA){1, 0.9F, 0.2F, 1});
}

static void on_pointer(RsPreviewPane *self, const RsPointerEvent *event)
{
    if (event->phase != RS_POINTER_PRESS || !self->room)
        return;
    gtk_widget_grab_focus(GTK_WIDGET(self->preview));
    const RsFinished *finished = rs_viewport_finished(self->preview);
    if (event->button == GDK_BUTTON_SECONDARY)
        rs_studio_select_rule_at(self->studio, finished, event->cell);
    else
        rs_studio_select_cell(self->studio, finished, event->cell);
}

static void on_fit(RsPreviewPane *self)
{
    rs_viewport_fit(self->preview);
}

static void on_colliders_toggled(RsPreviewPane *self)
{
    if (!rs_pane_takes_input(self->studio))
        return;
    self->studio->shows_colliders = gtk_toggle_button_get_active(self->show_colliders);
    rs_studio_changed(self->studio);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&RS_PREVIEW_PANE(object)->overhang, rs_overhang_free);
    g_clear_pointer(&RS_PREVIEW_PANE(object)->theme, rs_theme_unref);
    G_OBJECT_CLASS(rs_preview_pane_parent_class)->finalize(object);
}

static void rs_preview_pane_class_init(RsPreviewPaneClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_type_ensure(RS_TYPE_VIEWPORT);
    rs_template(class, "studio_preview_pane.ui");
    rs_template_children(class, RsPreviewPane, rooms, preview, show_colliders, missing);
    rs_template_handlers(class, on_overlay, on_pointer, on_colliders_toggled, on_room_chosen,
                         on_fit);
}

GtkWidget *rs_preview_pane_new(RsStudio *studio, RsWorkspace *workspace)
{
    RsPreviewPane *self = g_object_new(rs_preview_pane_get_type(), NULL);
    self->studio = studio;
    self->workspace = workspace;
    rs_pane_keep_narrow(self->rooms);
    list_rooms(self);
    rs_follow(self, workspace->session->open_library, "library-changed", list_rooms);
    rs_follow(self, workspace->session, "room-changed", on_room_changed);
    rs_follow(self, workspace->session, "parts-changed", on_parts_changed);
    rs_follow(self, studio, "changed", refresh);
    return GTK_WIDGET(self);
}
