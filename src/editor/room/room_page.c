#include "editor/pages.h"

#include "editor/display.h"
#include "editor/keys.h"
#include "editor/room/panels.h"
#include "editor/room/roll_panels.h"
#include "editor/room/room_commands.h"
#include "editor/widget.h"
#include "session/room/clip.h"
#include "session/room/roll_edits.h"

#include <adwaita.h>

#define TALLEST_FITTED_PALETTE 200

G_DECLARE_FINAL_TYPE(RsRoomPage, rs_room_page, RS, ROOM_PAGE, AdwBin)

struct _RsRoomPage {
    AdwBin parent;
    RsRoomEditing editing;
    RsCanvas *canvas;
    GtkWidget *cell_form, *tile_picker;
    guint status_tick;

    GtkStack *room_or_none, *tabs;
    GtkStackPage *problems_tab, *cell_page, *object_page;
    GtkPaned *split;
    int fitted_palette;
    AdwBin *roll_bar;
    GtkWidget *selection_box;
    GtkWidget *marker_palette, *object_form, *part_palette, *slot_form;
    GtkOverlay *stage;
    AdwBin *sidebar, *tools, *palette, *problems, *room_tab, *cell_tab, *object_tab, *object_menu;
    RsViewport *other_view;
    GtkWidget *sidebar_box, *hint, *size_box, *filled, *save, *undo, *redo, *swap;
    GtkLabel *title, *tool_hint, *status, *zoom, *brush_size;
};

G_DEFINE_FINAL_TYPE(RsRoomPage, rs_room_page, ADW_TYPE_BIN)

static RsPreferences *preferences_of(RsRoomPage *self)
{
    return self->editing.workspace->session->preferences;
}

static gboolean shows_markers(RsRoomPage *self)
{
    return g_str_equal(preferences_of(self)->view, "markers");
}

static const RsFinished *finished_room(gpointer page)
{
    RsRoomPage *self = page;
    gboolean canvas_has_it = g_str_equal(preferences_of(self)->view, "finished");
    return rs_viewport_finished(canvas_has_it ? rs_canvas_viewport(self->canvas)
                                              : self->other_view);
}

static char *describe_pointer(RsRoomPage *self, RsPoint cell)
{
    const RsRoom *room = rs_room_editing_room(&self->editing);
    const char *view = preferences_of(self)->view;
    const RsFinished *finished = g_str_equal(view, "themes") || g_str_equal(view, "rolls")
                                     ? rs_viewport_finished_in(rs_canvas_viewport(self->canvas),
                                                               (RsRect){cell.x, cell.y, 1, 1})
                                     : finished_room(self);
    gboolean inside = rs_rect_contains(rs_room_bounds(room), cell.x, cell.y);
    g_autofree char *tiles = finished && inside ? rs_cell_describe(finished, cell, " · ") : NULL;
    gunichar character = rs_roll_character_at(room, cell);
    g_autofree char *roll = character ? rs_roll_title(room, character) : NULL;
    return g_strdup_printf("%d,%d  %s%s%s", cell.x, cell.y,
                           roll ? roll
                                : room->markers->markers[rs_room_get(room, cell.x, cell.y)].name,
                           tiles && *tiles ? ": " : "", tiles ? tiles : "");
}

static gboolean update_status(gpointer page)
{
    RsRoomPage *self = page;
    const RsRoom *room = rs_room_editing_room(&self->editing);
    RsPoint cell;
    self->status_tick = 0;
    if (!room)
        return G_SOURCE_REMOVE;
    g_autofree char *status = rs_painter_pointer(self->editing.painter, &cell)
                                  ? describe_pointer(self, cell)
                                  : g_strdup_printf("%d × %d cells", room->width, room->height);
    double zoom = 100 * rs_viewport_zoom(rs_canvas_viewport(self->canvas));
    gtk_label_set_text(self->status, status);
    rs_display_text(self->zoom, zoom < 10 ? "%.1f%%" : "%.0f%%", zoom);
    return G_SOURCE_REMOVE;
}

/* The text follows the picture, so that it never slows a stroke. */
static void want_status(RsRoomPage *self)
{
    if (!self->status_tick)
        self->status_tick = g_timeout_add(40, update_status, self);
}

static void on_ghost_changed(RsRoomPage *self)
{
    RsSession *session = self->editing.workspace->session;
    session->has_pointer = rs_painter_pointer(self->editing.painter, &session->pointer);
    if (rs_painter_is_pressed(self->editing.painter))
        gtk_widget_set_visible(self->hint, FALSE);
    want_status(self);
}

/* Until the designer has given it a height. */
static void fit_palette(RsRoomPage *self)
{
    /* What a search leaves is no measure, and the form below would jump. */
    if (rs_palette_is_searched(self->marker_palette))
        return;
    int least = 0, height = 0, chosen = preferences_of(self)->palette_height;
    gtk_widget_measure(GTK_WIDGET(self->palette), GTK_ORIENTATION_VERTICAL, -1, &least, &height,
                       NULL, NULL);
    height = MAX(chosen ? chosen : MIN(height, TALLEST_FITTED_PALETTE), least);
    if (height != self->fitted_palette)
        gtk_paned_set_position(self->split, self->fitted_palette = height);
}

static void on_palette_resized(RsRoomPage *self)
{
    int height = gtk_paned_get_position(self->split);
    if (height != self->fitted_palette)
        preferences_of(self)->palette_height = self->fitted_palette = height;
}

/* The tab of the object or part tool takes the place of the cell's. */
static void update_tabs(RsRoomPage *self)
{
    gboolean has_parts = self->editing.painter->options.tool == &rs_tool_part;
    gboolean has_objects = has_parts || self->editing.painter->options.tool == &rs_tool_object;
    gtk_widget_set_visible(self->marker_palette, !has_parts);
    gtk_widget_set_visible(self->object_form, !has_parts);
    gtk_widget_set_visible(self->part_palette, has_parts);
    gtk_widget_set_visible(self->slot_form, has_parts);
    gtk_stack_page_set_title(self->object_page, has_parts ? "Part" : "Object");
    if (rs_painter_slot(self->editing.painter) && gtk_stack_page_get_visible(self->object_page))
        gtk_stack_set_visible_child_name(self->tabs, "object");
    gboolean on_object = g_strcmp0(gtk_stack_get_visible_child_name(self->tabs), "object") == 0;
    if (has_objects == gtk_stack_page_get_visible(self->object_page) &&
        has_objects != gtk_stack_page_get_visible(self->cell_page))
        return;
    gtk_stack_page_set_visible(self->object_page, TRUE);
    if (has_objects || on_object)
        gtk_stack_set_visible_child_name(self->tabs, has_objects ? "object" : "problems");
    gtk_stack_page_set_visible(self->object_page, has_objects);
    gtk_stack_page_set_visible(self->cell_page, !has_objects);
}

/* The sheet needs the whole side, and tiles do not show among markers. */
static void update_tile_picker(RsRoomPage *self)
{
    gboolean decorates = self->editing.painter->options.tool == &rs_tool_decorate;
    if (decorates && !gtk_widget_get_visible(self->tile_picker) && shows_markers(self))
        gtk_widget_activate_action(GTK_WIDGET(self), "room.view", "s", "finished");
    gtk_widget_set_visible(self->tile_picker, decorates);
    gtk_widget_set_visible(GTK_WIDGET(self->split), !decorates);
}

static void on_objects_selected(RsRoomPage *self)
{
    if (self->editing.painter->objects->places->len &&
        gtk_stack_page_get_visible(self->object_page))
        gtk_stack_set_visible_child_name(self->tabs, "object");
}

static void on_refused(RsRoomPage *self, const char *field, const char *cause)
{
    rs_workspace_toast(self->editing.workspace, "%s: %s", field, cause);
}

static void on_options_changed(RsRoomPage *self)
{
    RsPainterOptions options = self->editing.painter->options;
    const RsRoom *stamp = rs_painter_stamp(self->editing.painter);
    const RsPainter *painter = self->editing.painter;
    g_autofree char *pointing = painter->pointing ? rs_pointing_hint(painter->pointing) : NULL;
    update_tabs(self);
    update_tile_picker(self);
    fit_palette(self);
    if (pointing)
        gtk_label_set_text(self->tool_hint, pointing);
    else if (options.tool == &rs_tool_object && painter->kind)
        rs_display_text(self->tool_hint, "Place %s · Ctrl+click stacks · Esc selects",
                        painter->kind);
    else if (painter->part)
        gtk_label_set_text(self->tool_hint, "Click to place the part · Esc drops it");
    else if (stamp)
        rs_display_text(self->tool_hint,
                        "Stamp of %d × %d · X and Y flip it · Z rotates · Esc drops it",
                        stamp->width, stamp->height);
    else
        gtk_label_set_text(self->tool_hint, options.tool->hint);
    gtk_widget_set_visible(self->selection_box, options.tool == &rs_tool_select);
    rs_display_text(self->brush_size, "Size %d", options.size);
    gtk_widget_set_visible(self->size_box, options.tool->flags & RS_TOOL_USES_SIZE && !stamp);
    gtk_widget_set_visible(self->filled, (options.tool->flags & RS_TOOL_USES_FILLED) != 0);
}

static void on_review_changed(RsRoomPage *self)
{
    guint count = self->editing.review->problems->len;
    g_autofree char *title = count ? g_strdup_printf("Problems %u", count) : g_strdup("Problems");
    if (g_strcmp0(title, gtk_stack_page_get_title(self->problems_tab)) != 0)
        gtk_stack_page_set_title(self->problems_tab, title);
}

static void on_roll_changed(RsRoomPage *self)
{
    rs_viewport_set_roll(self->other_view, self->editing.review->rerolls,
                         self->editing.review->example);
}

/* A dozen of one room would be of no use. */
static void leave_rolls_view(RsRoomPage *self, const RsRoom *room)
{
    if (g_str_equal(preferences_of(self)->view, "rolls") && !rs_room_rolls(room))
        gtk_widget_activate_action(GTK_WIDGET(self), "room.view", "s", "finished");
}

static void on_settled(RsRoomPage *self)
{
    RsRoomDocument *document = self->editing.painter->document;
    gboolean unsaved = rs_document_is_unsaved(document);
    g_autofree char *name = rs_document_title(document);
    rs_display_text(self->title, "%s%s", unsaved ? "• " : "", name);
    rs_display_style(self->save, "accent", unsaved);
    rs_display_step(self->undo, "Undo", rs_document_step_label(document, -1), "Ctrl+Z");
    rs_display_step(self->redo, "Redo", rs_document_step_label(document, 1), "Ctrl+Shift+Z");
    if (rs_document_step_label(document, -1))
        gtk_widget_set_visible(self->hint, FALSE);
    leave_rolls_view(self, rs_room_document_room(document));
    fit_palette(self);
    rs_cell_form_update(self->cell_form);
    want_status(self);
}

static void on_room_edited(RsRoomPage *self, const RsRect *cells)
{
    rs_canvas_room_changed(self->canvas, cells);
    rs_viewport_room_changed(self->other_view, cells);
}

static void update_review(RsRoomPage *self)
{
    RsWorkspace *workspace = self->editing.workspace;
    rs_review_set(self->editing.review, self->editing.painter->document,
                  rs_session_theme(workspace->session),
                  rs_problem_set_off_in(&rs_session_library(workspace->session)->settings));
}

static void on_theme_changed(RsRoomPage *self)
{
    rs_viewport_set_theme(self->other_view, rs_session_theme(self->editing.workspace->session));
    update_review(self);
    rs_cell_form_update(self->cell_form);
    want_status(self);
}

/* An empty room is best begun with the room tool. */
static void offer_start(RsRoomPage *self, const RsRoom *room)
{
    gboolean empty = rs_rect_is_empty(rs_clip_content(room));
    RsPainterOptions options = self->editing.painter->options;
    gtk_widget_set_visible(self->hint, empty);
    options.tool = empty ? &rs_tool_room : options.tool;
    rs_painter_set_options(self->editing.painter, options);
}

static void on_room_switched(RsRoomPage *self)
{
    RsRoomDocument *old = self->editing.painter->document;
    RsRoomDocument *document = self->editing.workspace->session->document;
    if (old)
        g_signal_handlers_disconnect_by_data(old, self);
    self->editing.has_mark = FALSE;
    rs_painter_set_document(self->editing.painter, document);
    rs_canvas_show_room(self->canvas);
    rs_viewport_set_room(self->other_view, rs_room_editing_room(&self->editing));
    update_review(self);
    gtk_stack_set_visible_child_name(self->room_or_none, document ? "room" : "none");
    if (!document)
        return;
    rs_follow(self, document, "changed", on_room_edited);
    rs_follow(self, document, "settled", on_settled);
    offer_start(self, rs_room_document_room(document));
    on_settled(self);
}

static void on_cell_wanted(RsRoomPage *self, const RsPoint *cell)
{
    RsPoint origin = rs_room_editing_room(&self->editing)->origin;
    RsViewport *view = rs_canvas_viewport(self->canvas);
    self->editing.marked = (RsPoint){cell->x - origin.x, cell->y - origin.y};
    self->editing.has_mark = TRUE;
    if (rs_viewport_area(view, (RsRect){0, 0, 1, 1}).size.width < 8)
        rs_viewport_set_zoom(view, 1);
    rs_viewport_reveal(view, *cell);
    rs_painter_move(self->editing.painter, *cell, FALSE);
    rs_canvas_redraw(self->canvas);
    rs_cell_form_update(self->cell_form);
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
}

static void on_inspect(RsRoomPage *self, int x, int y)
{
    on_cell_wanted(self, &(RsPoint){x, y});
    gtk_stack_set_visible_child_name(self->tabs, "cell");
}

/* The small picture gives way to tiles and fields, and to a view that shows both already. */
static void update_other_view(RsRoomPage *self)
{
    const char *tab = gtk_stack_get_visible_child_name(self->tabs);
    gtk_widget_set_visible(self->swap, !g_str_equal(preferences_of(self)->view, "both") &&
                                           g_strcmp0(tab, "cell") != 0 &&
                                           g_strcmp0(tab, "object") != 0);
    rs_viewport_set_show_markers(self->other_view, !shows_markers(self));
}

static void update_view(RsRoomPage *self)
{
    gboolean sidebar = preferences_of(self)->sidebar;
    rs_canvas_update_view(self->canvas);
    update_other_view(self);
    if (sidebar && !adw_bin_get_child(self->sidebar))
        adw_bin_set_child(self->sidebar, rs_room_list_new(self->editing.workspace));
    gtk_widget_set_visible(self->sidebar_box, sidebar);
}

static void on_view(GSimpleAction *action, GVariant *state, gpointer page)
{
    RsRoomPage *self = page;
    RsPreferences *preferences = preferences_of(self);
    const char *name = g_action_get_name(G_ACTION(action));
    if (rs_painter_is_pressed(self->editing.painter))
        return;
    if (g_str_equal(name, "view") && g_str_equal(preferences->view, "rolls") &&
        g_str_equal(g_variant_get_string(state, NULL), "rolls")) {
        /* Its button stands apart from the other views', so a second click switches it off. */
        gtk_widget_activate_action(page, "room.view", "s", "finished");
        return;
    }
    if (g_str_equal(name, "view"))
        rs_text_set(&preferences->view, g_variant_get_string(state, NULL));
    else if (g_str_equal(name, "grid"))
        preferences->grid = g_variant_get_boolean(state);
    else if (g_str_equal(name, "colliders"))
        preferences->colliders = g_variant_get_boolean(state);
    else
        preferences->sidebar = g_variant_get_boolean(state);
    g_simple_action_set_state(action, state);
    update_view(self);
}

static void on_swap_view(GSimpleAction *action, GVariant *parameter, gpointer page)
{
    gtk_widget_activate_action(page, "room.view", "s",
                               shows_markers(page) ? "finished" : "markers");
}

static void on_focus(GSimpleAction *action, GVariant *parameter, gpointer page)
{
    gtk_widget_grab_focus(page);
}

static void add_view_actions(RsRoomPage *self)
{
    const RsPreferences *preferences = preferences_of(self);
    g_autoptr(GVariant) view = g_variant_ref_sink(g_variant_new_string(preferences->view));
    g_autofree char *view_state = g_variant_print(view, FALSE);
    const GActionEntry entries[] = {
        {"view", NULL, "s", view_state, on_view},
        {"grid", NULL, NULL, preferences->grid ? "true" : "false", on_view},
        {"colliders", NULL, NULL, preferences->colliders ? "true" : "false", on_view},
        {"sidebar", NULL, NULL, preferences->sidebar ? "true" : "false", on_view},
        {"swap-view", on_swap_view},
        {"focus", on_focus},
    };
    rs_room_commands_add(GTK_WIDGET(self), entries, G_N_ELEMENTS(entries));
}

static gboolean rs_room_page_grab_focus(GtkWidget *widget)
{
    RsRoomPage *self = RS_ROOM_PAGE(widget);
    return rs_room_editing_room(&self->editing) && gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
}

static void rs_room_page_dispose(GObject *object)
{
    RsRoomPage *self = RS_ROOM_PAGE(object);
    /* Its parts may still hand over edits while they are taken down. */
    const gpointer sources[] = {self->editing.painter->document, self->editing.workspace,
                                self->editing.painter,           self->editing.review,
                                self->editing.painter->objects,  g_steal_pointer(&self->split),
                                g_steal_pointer(&self->tabs)};
    for (gsize i = 0; i < G_N_ELEMENTS(sources); i++)
        if (sources[i])
            g_signal_handlers_disconnect_by_data(sources[i], self);
    G_OBJECT_CLASS(rs_room_page_parent_class)->dispose(object);
    g_clear_handle_id(&self->status_tick, g_source_remove);
}

static void rs_room_page_finalize(GObject *object)
{
    RsRoomPage *self = RS_ROOM_PAGE(object);
    rs_review_set(self->editing.review, NULL, NULL, 0);
    g_object_unref(self->editing.review);
    g_object_unref(self->editing.painter);
    G_OBJECT_CLASS(rs_room_page_parent_class)->finalize(object);
}

static void rs_room_page_class_init(RsRoomPageClass *class)
{
    G_OBJECT_CLASS(class)->dispose = rs_room_page_dispose;
    G_OBJECT_CLASS(class)->finalize = rs_room_page_finalize;
    GTK_WIDGET_CLASS(class)->grab_focus = rs_room_page_grab_focus;
    g_type_ensure(RS_TYPE_VIEWPORT);
    rs_template(class, "room_page.ui");
    rs_template_children(class, RsRoomPage, room_or_none, tabs, problems_tab, stage, sidebar, tools,
                         palette, problems);
    rs_template_children(class, RsRoomPage, room_tab, cell_tab, other_view, sidebar_box, hint,
                         size_box, filled, save);
    rs_template_children(class, RsRoomPage, undo, redo, title, tool_hint, status, zoom, swap,
                         brush_size);
    rs_template_children(class, RsRoomPage, roll_bar, selection_box);
    rs_template_children(class, RsRoomPage, split, cell_page, object_page, object_tab, object_menu);
}

static void rs_room_page_init(RsRoomPage *self)
{
    self->editing.painter = rs_painter_new();
    self->editing.review = rs_review_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    rs_viewport_set_movable(self->other_view, FALSE);
    rs_viewport_set_preview(self->other_view);
    rs_keys_bind(GTK_WIDGET(self), RS_KEYS_ROOM);
}

/* One of the two shows at a time. */
static GtkWidget *pair_new(GtkWidget *first, GtkWidget *second)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(box), first);
    gtk_box_append(GTK_BOX(box), second);
    return box;
}

GtkWidget *rs_room_page_new(RsWorkspace *workspace)
{
    RsRoomPage *self = g_object_new(rs_room_page_get_type(), NULL);
    RsRoomEditing *editing = &self->editing;
    editing->workspace = workspace;
    self->canvas = rs_canvas_new(editing);
    self->cell_form = rs_cell_form_new(editing, finished_room, self);
    rs_room_commands_install(GTK_WIDGET(self), editing, self->canvas);
    rs_roll_commands_install(GTK_WIDGET(self), editing, self->canvas);
    add_view_actions(self);
    self->marker_palette = rs_palette_new(editing);
    self->part_palette = rs_part_palette_new(editing, self->canvas);
    self->object_form = rs_object_form_new(editing);
    self->slot_form = rs_slot_form_new(editing);
    adw_bin_set_child(self->roll_bar, rs_roll_bar_new(editing));
    gtk_overlay_set_child(self->stage, GTK_WIDGET(self->canvas));
    self->tile_picker = rs_tile_picker_new(editing);
    gtk_box_prepend(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->split))), self->tile_picker);
    adw_bin_set_child(self->tools, rs_tool_strip_new());
    adw_bin_set_child(self->palette, pair_new(self->marker_palette, self->part_palette));
    adw_bin_set_child(self->problems, rs_problem_list_new(editing));
    adw_bin_set_child(self->room_tab, rs_room_form_new(editing));
    adw_bin_set_child(self->cell_tab, self->cell_form);
    adw_bin_set_child(self->object_tab, pair_new(self->object_form, self->slot_form));
    adw_bin_set_child(self->object_menu, rs_object_menu_new(editing));

    rs_follow(self, workspace->session, "current-room-changed", on_room_switched);
    rs_follow(self, workspace->session->open_library, "theme-changed", on_theme_changed);
    rs_follow(self, workspace->session->open_library, "library-changed", update_review);
    rs_follow(self, workspace, "cell-wanted", on_cell_wanted);
    rs_follow(self, editing->painter, "options-changed", on_options_changed);
    rs_follow(self, editing->painter, "ghost-changed", on_ghost_changed);
    rs_follow(self, editing->painter, "inspect", on_inspect);
    rs_follow(self, editing->painter, "refused", on_refused);
    rs_follow(self, editing->painter->objects, "changed", on_objects_selected);
    rs_follow(self, self->split, "notify::position", on_palette_resized);
    rs_follow(self, editing->review, "changed", on_review_changed);
    rs_follow(self, editing->review, "roll-changed", on_roll_changed);
    rs_follow(self, self->canvas, "moved", want_status);
    rs_follow(self, self->tabs, "notify::visible-child", update_other_view);
    update_view(self);
    on_theme_changed(self);
    on_room_switched(self);
    return GTK_WIDGET(self);
}
