#include "editor/room/canvas.h"

#include "editor/access.h"
#include "editor/keys.h"
#include "editor/room/overlay.h"
#include "editor/widget.h"
#include "session/room/slot_edits.h"

#include <math.h>

#define MAX_THEME_VIEWS 12
#define GRIP_SLACK 4
#define EDGE_REACH 6
#define ROLL_COLUMNS 4
#define NO_SIDE (-1)

struct _RsCanvas {
    GtkGrid parent;
    RsRoomEditing *editing;
    GPtrArray *panes; /* Pane */
    RsViewport *active;
    char *shown_view;
    RsRect last_bounds;
    double last_zoom;
    int dragged_side;
    RsRect resized;
    gboolean key_stroke; /* Shift and an arrow key are painting */
    guint refit;
    gint64 clicked_at;
    RsPoint clicked;
};

typedef struct {
    RsCanvas *canvas;
    RsViewport *view;
    gboolean finished;
    RsObjectLayer *objects;
    gboolean is_roll; /* one of a dozen */
    char *caption;    /* the name of a theme of its own; else NULL */
} Pane;

G_DEFINE_FINAL_TYPE(RsCanvas, rs_canvas, GTK_TYPE_GRID)

static void pane_free(gpointer data)
{
    Pane *pane = data;
    g_signal_handlers_disconnect_by_data(pane->view, pane);
    gtk_grid_remove(GTK_GRID(pane->canvas), GTK_WIDGET(pane->view));
    rs_object_layer_free(pane->objects);
    g_free(pane->caption);
    g_free(pane);
}

void rs_canvas_redraw(RsCanvas *self)
{
    RS_PTR_ARRAY_EACH (Pane, pane, self->panes)
        gtk_widget_queue_draw(GTK_WIDGET(pane->view));
}

static void on_overlay(Pane *pane, GtkSnapshot *snapshot)
{
    RsCanvas *self = pane->canvas;
    if (pane->is_roll) {
        g_autofree char *seed = g_strdup_printf("Seed %u", rs_viewport_shown(pane->view)->seed);
        rs_overlay_draw_bare(self->editing, pane->view, pane->objects, snapshot);
        rs_viewport_draw_tag(pane->view, snapshot, 12 + 3.5 * (double)strlen(seed), 12, seed);
    } else {
        rs_overlay_draw(self->editing, pane->view, pane->objects, snapshot, pane->finished,
                        self->resized);
    }
    if (pane->view == self->active && rs_viewport_zoom(pane->view) != self->last_zoom) {
        self->last_zoom = rs_viewport_zoom(pane->view); /* a fit is worked out only when drawn */
        g_signal_emit_by_name(self, "moved");
    }
    if (pane->caption)
        rs_viewport_draw_tag(pane->view, snapshot, 20 + 3.5 * g_utf8_strlen(pane->caption, -1), 16,
                             pane->caption);
}

static void on_moved(Pane *moved)
{
    RsCanvas *self = moved->canvas;
    RS_PTR_ARRAY_EACH (Pane, pane, self->panes)
        if (pane != moved)
            rs_viewport_follow(pane->view, moved->view);
    g_signal_emit_by_name(self, "moved");
}

static int grip_at(RsCanvas *self, const RsPointerEvent *event)
{
    for (RsDirection side = RS_NORTH; side <= RS_WEST; side++) {
        graphene_rect_t grip = rs_overlay_grip(
            self->active, rs_room_bounds(rs_room_editing_room(self->editing)), side);
        graphene_rect_inset(&grip, -GRIP_SLACK, -GRIP_SLACK);
        if (graphene_rect_contains_point(&grip, &GRAPHENE_POINT_INIT(event->x, event->y)))
            return (int)side;
    }
    return NO_SIDE;
}

static RsRect dragged_bounds(RsCanvas *self, const RsPointerEvent *event)
{
    RsRect bounds = rs_room_bounds(rs_room_editing_room(self->editing));
    graphene_rect_t grip = rs_overlay_grip(self->active, bounds, self->dragged_side);
    graphene_size_t cell = rs_viewport_area(self->active, (RsRect){0, 0, 1, 1}).size;
    RsPoint step = rs_direction_step(self->dragged_side);
    int dx = (int)round((event->x - grip.origin.x - grip.size.width / 2) / cell.width);
    int dy = (int)round((event->y - grip.origin.y - grip.size.height / 2) / cell.height);
    int width = CLAMP(bounds.width + step.x * dx, 1, RS_ROOM_MAX_SIDE);
    int height = CLAMP(bounds.height + step.y * dy, 1, RS_ROOM_MAX_SIDE);
    return (RsRect){step.x < 0 ? bounds.width - width : 0, step.y < 0 ? bounds.height - height : 0,
                    width, height};
}

static void stop_resizing(RsCanvas *self)
{
    self->dragged_side = NO_SIDE;
    self->resized = (RsRect){0};
    rs_canvas_redraw(self);
}

static void drag_grip(RsCanvas *self, const RsPointerEvent *event)
{
    self->resized = dragged_bounds(self, event);
    rs_canvas_redraw(self);
    if (event->phase != RS_POINTER_RELEASE)
        return;
    RsRoom *room = rs_room_copy(rs_room_editing_room(self->editing));
    rs_room_reframe(room, self->resized);
    stop_resizing(self);
    rs_room_document_replace(self->editing->painter->document, "Resize", room);
}

static void show_cursor(RsCanvas *self, int side, RsPoint cell)
{
    RsSelection *selection = self->editing->painter->selection;
    RsPoint edges = rs_painter_edges(self->editing->painter);
    const char *name = "default";
    if (side != NO_SIDE)
        name = side == RS_EAST || side == RS_WEST ? "ew-resize" : "ns-resize";
    else if (self->editing->painter->pointing)
        name = "crosshair";
    else if (edges.x && edges.y)
        name = edges.x == edges.y ? "nwse-resize" : "nesw-resize";
    else if (edges.x || edges.y)
        name = edges.x ? "ew-resize" : "ns-resize";
    else if (rs_rect_contains(rs_selection_cells(selection), cell.x, cell.y))
        name = "move";
    GdkCursor *now = gtk_widget_get_cursor(GTK_WIDGET(self));
    if (!now || !g_str_equal(gdk_cursor_get_name(now), name))
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), name);
}

/* A fitted room that outgrew the view is fitted again, but never under a gesture. */
static gboolean on_refit(gpointer data)
{
    RsCanvas *self = data;
    const RsRoom *room = rs_room_editing_room(self->editing);
    self->refit = 0;
    if (!room || rs_painter_is_pressed(self->editing->painter))
        return G_SOURCE_REMOVE;
    RsRect bounds = rs_room_bounds(room), old = self->last_bounds;
    if (bounds.width == old.width && bounds.height == old.height)
        return G_SOURCE_REMOVE;
    RsRect seen = rs_rect_intersect(rs_rect_grow(rs_viewport_visible(self->active), -1), bounds);
    gboolean outgrew = seen.width < bounds.width || seen.height < bounds.height;
    gboolean shrank = bounds.width < old.width || bounds.height < old.height;
    if (rs_viewport_is_fitted(self->active) && (outgrew || shrank))
        rs_viewport_fit(self->active);
    self->last_bounds = bounds;
    return G_SOURCE_REMOVE;
}

static void want_refit(RsCanvas *self)
{
    if (!self->refit)
        self->refit = g_idle_add_full(G_PRIORITY_HIGH_IDLE, on_refit, self, NULL);
}

static void follow_pointer(RsCanvas *self, const RsPointerEvent *event)
{
    RsPainter *painter = self->editing->painter;
    graphene_rect_t cell =
        rs_viewport_area(self->active, (RsRect){event->cell.x, event->cell.y, 1, 1});
    RsPlace within = {CLAMP((event->x - cell.origin.x) / cell.size.width, 0, 0.999),
                      CLAMP((event->y - cell.origin.y) / cell.size.height, 0, 0.999)};
    rs_painter_move(painter, event->cell, (event->modifiers & GDK_SHIFT_MASK) != 0);
    rs_painter_aim(painter, within, MIN(EDGE_REACH / cell.size.width, 0.3),
                   (event->modifiers & GDK_CONTROL_MASK) != 0);
}

/* A double click on a slot opens its part, with a tool that paints nothing. */
static void count_click(RsCanvas *self, RsPoint cell)
{
    RsPainter *painter = self->editing->painter;
    const RsTool *tool = painter->options.tool;
    int limit = 0, slot = rs_slot_at(rs_room_editing_room(self->editing), cell);
    gint64 now = g_get_monotonic_time() / G_TIME_SPAN_MILLISECOND;
    g_object_get(gtk_widget_get_settings(GTK_WIDGET(self)), "gtk-double-click-time", &limit, NULL);
    gboolean is_double = now - self->clicked_at <= limit && rs_point_equal(cell, self->clicked);
    self->clicked_at = now;
    self->clicked = cell;
    if (!is_double || slot == RS_NO_SLOT || (tool != &rs_tool_part && tool != &rs_tool_select))
        return;
    self->clicked_at = 0;
    rs_painter_select_slot(painter, slot);
    gtk_widget_activate_action(GTK_WIDGET(self), "room.edit-part", NULL);
}

static void on_pointer(Pane *pane, const RsPointerEvent *event)
{
    RsCanvas *self = pane->canvas;
    RsPainter *painter = self->editing->painter;
    self->active = pane->view;
    if (event->phase == RS_POINTER_PRESS)
        gtk_widget_grab_focus(GTK_WIDGET(self));
    int side = pane->is_roll || rs_painter_is_pressed(painter) || event->phase == RS_POINTER_DRAG
                   ? NO_SIDE
                   : grip_at(self, event);
    if (event->phase == RS_POINTER_PRESS && event->button == GDK_BUTTON_PRIMARY)
        self->dragged_side = side;
    if (self->dragged_side != NO_SIDE) {
        drag_grip(self, event);
        return;
    }
    if (event->phase == RS_POINTER_LEAVE || side != NO_SIDE)
        rs_painter_leave(painter);
    else
        follow_pointer(self, event);
    if (event->phase == RS_POINTER_HOVER)
        show_cursor(self, side, event->cell);
    if (event->phase == RS_POINTER_PRESS) {
        rs_painter_press(painter, event->button == GDK_BUTTON_PRIMARY ? NULL : &rs_tool_pick);
    } else if (event->phase == RS_POINTER_RELEASE) {
        gboolean is_click = !painter->part && rs_point_equal(painter->pressed, painter->pointer);
        rs_painter_release(painter);
        want_refit(self);
        if (is_click && rs_room_editing_room(self->editing))
            count_click(self, event->cell);
    }
}

/* The cursor starts in the middle of the view. */
static RsPoint cursor_cell(RsCanvas *self)
{
    GtkWidget *view = GTK_WIDGET(self->active);
    RsPoint cell = rs_viewport_cell_at(self->active, gtk_widget_get_width(view) / 2.0,
                                       gtk_widget_get_height(view) / 2.0);
    rs_painter_pointer(self->editing->painter, &cell);
    rs_painter_move(self->editing->painter, cell, FALSE);
    return cell;
}

static void end_key_stroke(RsCanvas *self)
{
    if (self->key_stroke)
        rs_painter_release(self->editing->painter);
    self->key_stroke = FALSE;
}

static void move_cursor(RsCanvas *self, RsPoint step, gboolean painting)
{
    RsPainter *painter = self->editing->painter;
    cursor_cell(self);
    if (!painting) {
        end_key_stroke(self);
    } else if (!rs_painter_is_pressed(painter)) {
        self->key_stroke = TRUE;
        rs_painter_press(painter, NULL);
    }
    rs_painter_move(painter, rs_point_add(cursor_cell(self), step), FALSE);
    rs_viewport_reveal(self->active, cursor_cell(self));
}

/* Return is a click; for a tool that needs two cells, it marks the first and then the second. */
static void press_at_cursor(RsCanvas *self)
{
    RsPainter *painter = self->editing->painter;
    gboolean was_pressed = rs_painter_is_pressed(painter);
    cursor_cell(self);
    rs_painter_press(painter, NULL);
    if (was_pressed || !painter->options.tool->hooks->release)
        rs_painter_release(painter);
}

static gboolean is_shift(guint key)
{
    return key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R;
}

static void follow_shift(RsCanvas *self, gboolean down)
{
    RsPoint cell;
    if (rs_painter_pointer(self->editing->painter, &cell))
        rs_painter_move(self->editing->painter, cell, down);
}

static gboolean on_key_pressed(RsCanvas *self, guint key, guint code, GdkModifierType modifiers)
{
    RsPoint step = rs_keys_arrow(key);
    if (!rs_room_editing_room(self->editing) || modifiers & GDK_CONTROL_MASK)
        return FALSE;
    if (is_shift(key))
        follow_shift(self, TRUE);
    if (key == GDK_KEY_Escape && self->dragged_side != NO_SIDE)
        stop_resizing(self);
    else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
        press_at_cursor(self);
    else if (!step.x && !step.y)
        return FALSE;
    else if (modifiers & GDK_ALT_MASK && self->editing->painter->objects->places->len)
        rs_object_selection_move(self->editing->painter->objects, step.x, step.y);
    else if (modifiers & GDK_ALT_MASK)
        rs_selection_move(self->editing->painter->selection, step.x, step.y);
    else
        move_cursor(self, step, (modifiers & GDK_SHIFT_MASK) != 0);
    return TRUE;
}

static void on_key_released(RsCanvas *self, guint key)
{
    if (is_shift(key)) {
        end_key_stroke(self);
        follow_shift(self, FALSE);
    }
}

void rs_canvas_room_changed(RsCanvas *self, const RsRect *cells)
{
    RS_PTR_ARRAY_EACH (Pane, pane, self->panes)
        rs_viewport_room_changed(pane->view, cells);
    if (!cells)
        want_refit(self);
}

void rs_canvas_show_room(RsCanvas *self)
{
    const RsRoom *room = rs_room_editing_room(self->editing);
    self->last_bounds = room ? rs_room_bounds(room) : (RsRect){0};
    stop_resizing(self);
    RS_PTR_ARRAY_EACH (Pane, pane, self->panes)
        rs_viewport_set_room(pane->view, room);
    rs_viewport_fit(self->active);
}

static Pane *add_pane(RsCanvas *self, int columns, const RsTheme *theme, gboolean finished)
{
    Pane *pane = g_new(Pane, 1);
    GtkWidget *widget = g_object_new(RS_TYPE_VIEWPORT, "hexpand", TRUE, "vexpand", TRUE, NULL);
    *pane = (Pane){self, RS_VIEWPORT(widget), finished, rs_object_layer_new()};
    rs_access_name(widget, finished ? "Finished room" : "Markers");
    rs_viewport_set_theme(pane->view, theme);
    rs_viewport_set_room(pane->view, rs_room_editing_room(self->editing));
    g_object_connect(widget, "swapped-signal::overlay", on_overlay, pane, "swapped-signal::pointer",
                     on_pointer, pane, "swapped-signal::moved", on_moved, pane, NULL);
    int place = (int)self->panes->len;
    gtk_grid_attach(GTK_GRID(self), widget, place % columns, place / columns, 1, 1);
    g_ptr_array_add(self->panes, pane);
    return pane;
}

static void add_theme_panes(RsCanvas *self)
{
    RsWorkspace *workspace = self->editing->workspace;
    g_auto(GStrv) specs = rs_session_theme_list(workspace->session);
    int count = MIN((int)g_strv_length(specs), MAX_THEME_VIEWS);
    for (int i = 0; i < count; i++) {
        g_autoptr(RsTheme) theme =
            rs_theme_open(specs[i], rs_session_library(workspace->session)->root, NULL);
        Pane *pane = add_pane(self, (int)ceil(sqrt(count)), theme, theme != NULL);
        rs_viewport_set_preview(pane->view);
        pane->caption =
            theme ? g_strdup(theme->name) : g_strdup_printf("%s does not load", specs[i]);
    }
}

static void show_rolls(RsCanvas *self)
{
    const RsReview *review = self->editing->review;
    for (guint i = 0; i < self->panes->len; i++) {
        const Pane *pane = self->panes->pdata[i];
        guint32 step = pane->is_roll ? i : 0;
        rs_viewport_set_roll(pane->view, review->rerolls + step, step ? NULL : review->example);
    }
}

static void build_panes(RsCanvas *self, const char *view)
{
    const RsTheme *theme = rs_session_theme(self->editing->workspace->session);
    g_ptr_array_set_size(self->panes, 0);
    if (g_str_equal(view, "themes")) {
        add_theme_panes(self);
    } else if (g_str_equal(view, "rolls")) {
        for (int i = 0; i < RS_CANVAS_ROLLS; i++) {
            Pane *pane = add_pane(self, ROLL_COLUMNS, theme, TRUE);
            pane->is_roll = TRUE;
            rs_viewport_set_preview(pane->view);
        }
    } else {
        add_pane(self, 2, theme, FALSE);
        if (g_str_equal(view, "both"))
            add_pane(self, 2, theme, TRUE);
    }
    self->active = ((Pane *)self->panes->pdata[0])->view;
    show_rolls(self);
}

static gboolean is_single(const char *view)
{
    return !g_str_equal(view, "themes") && !g_str_equal(view, "both") &&
           !g_str_equal(view, "rolls");
}

void rs_canvas_update_view(RsCanvas *self)
{
    RsWorkspace *workspace = self->editing->workspace;
    const RsPreferences *preferences = workspace->session->preferences;
    const char *view = preferences->view;
    if (!self->shown_view ||
        (!g_str_equal(view, self->shown_view) && !(is_single(view) && is_single(self->shown_view))))
        build_panes(self, view);
    rs_text_set(&self->shown_view, view);
    if (is_single(view))
        ((Pane *)self->panes->pdata[0])->finished = !g_str_equal(view, "markers");
    RS_PTR_ARRAY_EACH (Pane, pane, self->panes) {
        if (!pane->caption)
            rs_viewport_set_theme(pane->view, rs_session_theme(workspace->session));
        rs_viewport_set_show_markers(pane->view, !pane->finished);
        rs_viewport_set_show_grid(pane->view, preferences->grid);
    }
    g_signal_emit_by_name(self, "moved");
}

static void on_themes_changed(RsCanvas *self)
{
    if (g_str_equal(self->shown_view, "themes") && !rs_painter_is_pressed(self->editing->painter))
        build_panes(self, "themes");
    rs_canvas_update_view(self);
}

RsViewport *rs_canvas_viewport(RsCanvas *self)
{
    return self->active;
}

static void rs_canvas_dispose(GObject *object)
{
    RsCanvas *self = RS_CANVAS(object);
    g_clear_handle_id(&self->refit, g_source_remove);
    g_clear_pointer(&self->panes, g_ptr_array_unref);
    g_clear_pointer(&self->shown_view, g_free);
    G_OBJECT_CLASS(rs_canvas_parent_class)->dispose(object);
}

static void rs_canvas_class_init(RsCanvasClass *class)
{
    G_OBJECT_CLASS(class)->dispose = rs_canvas_dispose;
    RS_SIGNAL(class, "moved", 0);
}

static void rs_canvas_init(RsCanvas *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    self->panes = g_ptr_array_new_with_free_func(pane_free);
    self->dragged_side = NO_SIDE;
    rs_access_name(widget, "Canvas: the arrow keys move the cursor, and Return paints");
    gtk_widget_add_controller(
        widget, g_object_connect(gtk_event_controller_key_new(), "swapped-signal::key-pressed",
                                 on_key_pressed, self, "swapped-signal::key-released",
                                 on_key_released, self, NULL));
}

RsCanvas *rs_canvas_new(RsRoomEditing *editing)
{
    RsCanvas *self =
        g_object_new(RS_TYPE_CANVAS, "focusable", TRUE, "row-homogeneous", TRUE,
                     "column-homogeneous", TRUE, "row-spacing", 2, "column-spacing", 2, NULL);
    self->editing = editing;
    rs_canvas_update_view(self);
    rs_follow(self, editing->painter, "ghost-changed", rs_canvas_redraw);
    rs_follow(self, editing->painter->objects, "changed", rs_canvas_redraw);
    rs_follow(self, editing->review, "roll-changed", show_rolls);
    rs_follow(self, editing->review, "changed", rs_canvas_redraw);
    rs_follow(self, editing->workspace->session->open_library, "theme-changed", on_themes_changed);
    rs_follow(self, editing->workspace->session->open_library, "library-changed",
              on_themes_changed);
    return self;
}
