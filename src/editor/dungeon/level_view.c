#include "base/error.h"
#include "editor/display.h"
#include "editor/dungeon/level_marks.h"
#include "editor/dungeon/parts.h"
#include "editor/viewport.h"
#include "editor/widget.h"

G_DECLARE_FINAL_TYPE(RsLevelView, rs_level_view, RS, LEVEL_VIEW, AdwBin)

struct _RsLevelView {
    AdwBin parent;
    RsViewport *viewport;
    GtkLabel *problem, *about, *pointed;
    GtkWidget *banner, *spinner;
    GtkToggleButton *labels, *stages;
    AdwBin *report;

    RsRecipeEditing *editing;
    /* The last level that worked stays, dimmed, while a half-made edit does not. */
    RsDungeonPreview *preview;
    const RsLevel *level;
    int index;
    int hovered;
    double drag_x, drag_y;
};

RS_DEFINE_TEMPLATE_TYPE(RsLevelView, rs_level_view, ADW_TYPE_BIN)

static const GdkRGBA chosen_line = {0.47F, 0.68F, 0.93F, 1};
static const GdkRGBA chosen_fill = {0.47F, 0.68F, 0.93F, 0.18F};
static const GdkRGBA hovered_line = {1, 1, 1, 0.7F};
static const GdkRGBA spawn_fill = {0.85F, 0.3F, 0.9F, 0.75F};

static const char *find_problem(RsRecipeEditing *editing)
{
    const RsPreviewLevel *built = rs_recipe_editing_built_level(editing);
    if (editing->error)
        return editing->error->message;
    /* The report below the level has the steps. */
    if (rs_preview_level_losing_order(built) && built->theme)
        return NULL;
    const GError *error = built ? built->error : editing->preview ? editing->preview->error : NULL;
    return error ? rs_error_cause(error) : NULL;
}

static void describe_level(RsLevelView *self)
{
    const RsLevel *level = self->level;
    g_autoptr(GString) text = g_string_new(NULL);
    if (level && level->rooms->len > 0)
        g_string_printf(text, "%u room%s · ", level->rooms->len, rs_text_plural(level->rooms->len));
    if (level)
        g_string_append_printf(text, "%d × %d · %d steps to the %s", level->room->width,
                               level->room->height, level->way,
                               level->room->end_is_amulet ? "amulet" : "stairs");
    if (level && level->graph >= 0)
        g_string_append_printf(text, " · graph %d", level->graph + 1);
    if (level && level->proof && level->proof->verdict == RS_PROVEN)
        g_string_append(text, " · winnable");
    gtk_widget_set_sensitive(GTK_WIDGET(self->stages), level && level->proof);
    gtk_label_set_label(self->about, text->str);
}

static void show_level(RsLevelView *self, const RsPreviewLevel *built)
{
    RsDungeonPreview *old = self->preview;
    const RsLevel *level = built ? built->level : NULL;
    gboolean resized = !level || !self->level || level->room->width != self->level->room->width ||
                       level->room->height != self->level->room->height;
    self->preview = level ? g_atomic_rc_box_acquire(self->editing->preview) : NULL;
    self->level = level;
    self->hovered = -1;
    rs_viewport_set_room(self->viewport, level ? level->room : NULL);
    rs_viewport_set_theme(self->viewport, built ? built->theme : NULL);
    g_clear_pointer(&old, rs_dungeon_preview_unref);
    if (resized)
        rs_viewport_fit(self->viewport);
    describe_level(self);
}

static void refresh(RsLevelView *self)
{
    RsRecipeEditing *editing = self->editing;
    const RsPreviewLevel *built = rs_recipe_editing_built_level(editing);
    gboolean works = built && built->level;
    if (works ? built->level != self->level : editing->level != self->index || !editing->preview)
        show_level(self, built);
    self->index = editing->level;
    const char *problem = find_problem(editing);
    rs_display_text(self->problem, "%s", problem ? problem : "");
    gtk_widget_set_visible(self->banner, problem != NULL);
    gtk_widget_set_opacity(GTK_WIDGET(self->viewport), works ? 1 : 0.35);
    gtk_spinner_set_spinning(GTK_SPINNER(self->spinner), editing->building != NULL);
}

static void draw_tag(RsLevelView *self, GtkSnapshot *snapshot, RsRect cells, double down,
                     const char *text)
{
    graphene_rect_t area = rs_viewport_area(self->viewport, cells);
    rs_viewport_draw_tag(self->viewport, snapshot, area.origin.x + area.size.width / 2,
                         area.origin.y + down, text);
}

/* Above the cell, or under it where a key's sign would cover the text. */
static void draw_landmark(RsLevelView *self, GtkSnapshot *snapshot, RsPoint cell, const char *text)
{
    RsRect cells = {cell.x, cell.y, 1, 1};
    graphene_size_t size = rs_viewport_area(self->viewport, cells).size;
    double down = -12;
    RS_ARRAY_EACH (const RsLevelKey, key, self->level->keys) {
        double across = (key->at.x - cell.x) * (double)size.width;
        double under = (key->at.y - cell.y + 0.5) * size.height;
        if (ABS(across) < 36 && ABS(under + 12) < 18)
            down = MAX(down, MAX(size.height + 12, under + 20));
    }
    draw_tag(self, snapshot, cells, down, text);
}

static void draw_labels(RsLevelView *self, GtkSnapshot *snapshot)
{
    const RsLevel *level = self->level;
    RsRect visible = rs_viewport_visible(self->viewport);
    RS_ARRAY_EACH (const RsPoint, spawn, level->spawns)
        if (rs_rect_contains(visible, spawn->x, spawn->y) && level->spawns->len < 5000)
            rs_viewport_draw_box(self->viewport, snapshot, (RsRect){spawn->x, spawn->y, 1, 1},
                                 &spawn_fill, NULL);
    for (int node = 0; node < (int)level->rooms->len; node++) {
        RsRect bounds = rs_level_placement(level, node)->bounds;
        graphene_rect_t area = rs_viewport_area(self->viewport, bounds);
        g_autofree char *number = g_strdup_printf("%d", rs_level_number(level, node));
        if (area.size.width > 36 && !rs_rect_is_empty(rs_rect_intersect(bounds, visible)))
            draw_tag(self, snapshot, bounds, area.size.height / 2, number);
    }
}

/* The chosen node, and both ends of the chosen link. */
static gboolean is_chosen(RsLevelView *self, int node)
{
    RsRecipeEditing *editing = self->editing;
    const RsDrawnLink *link =
        editing->link < 0 ? NULL : rs_drawn_graph_link(editing->drawn, editing->link);
    return rs_recipe_editing_shows_graph(editing) &&
           (link ? node == link->from || node == link->to : node == editing->node);
}

static void on_overlay(RsLevelView *self, GtkSnapshot *snapshot)
{
    const RsLevel *level = self->level;
    if (!level)
        return;
    if (gtk_toggle_button_get_active(self->stages))
        rs_level_marks_stages(self->viewport, snapshot, level);
    if (self->hovered >= 0)
        rs_viewport_draw_box(self->viewport, snapshot,
                             rs_level_placement(level, self->hovered)->bounds, NULL, &hovered_line);
    for (int node = 0; node < (int)level->rooms->len; node++)
        if (is_chosen(self, rs_level_number(level, node)))
            rs_viewport_draw_box(self->viewport, snapshot, rs_level_placement(level, node)->bounds,
                                 &chosen_fill, &chosen_line);
    if (gtk_toggle_button_get_active(self->labels))
        draw_labels(self, snapshot);
    draw_landmark(self, snapshot, level->start, "start");
    draw_landmark(self, snapshot, level->end, level->room->end_is_amulet ? "amulet" : "stairs");
    const GArray *losing =
        rs_preview_level_losing_order(rs_dungeon_preview_level(self->preview, self->index));
    if (losing)
        rs_level_marks_order(self->viewport, snapshot, level, losing, self->editing->step);
    rs_level_marks_gates(self->viewport, snapshot, level, self->editing->key_colours,
                         gtk_toggle_button_get_active(self->labels));
}

static void redraw(RsLevelView *self)
{
    gtk_widget_queue_draw(GTK_WIDGET(self->viewport));
}

static void hover(RsLevelView *self, int node)
{
    if (node == self->hovered)
        return;
    self->hovered = node;
    const char *file = node >= 0 ? rs_level_placement(self->level, node)->file : NULL;
    g_autofree char *name = file ? g_filename_display_basename(file) : NULL;
    gtk_label_set_label(self->pointed, name);
    redraw(self);
}

static void on_pointer(RsLevelView *self, const RsPointerEvent *event)
{
    if (event->phase == RS_POINTER_DRAG)
        rs_viewport_pan(self->viewport, event->x - self->drag_x, event->y - self->drag_y);
    self->drag_x = event->x;
    self->drag_y = event->y;
    gboolean inside = self->level && event->phase != RS_POINTER_LEAVE;
    hover(self, inside ? rs_level_node_at(self->level, event->cell.x, event->cell.y) : -1);
}

static void on_clicked(RsLevelView *self, int count, double x, double y)
{
    RsPoint cell = rs_viewport_cell_at(self->viewport, x, y);
    int node = self->level ? rs_level_node_at(self->level, cell.x, cell.y) : -1;
    if (node >= 0)
        rs_recipe_editing_set_graph(self->editing, MAX(self->level->graph, 0));
    rs_recipe_editing_set_node(self->editing, node < 0 ? -1 : rs_level_number(self->level, node));
    const char *file = node >= 0 ? rs_level_placement(self->level, node)->file : NULL;
    if (count != 2 || !file)
        return;
    g_autofree char *path = rs_dungeon_preview_path(self->preview, file);
    RsPoint in_room = rs_level_cell_in_room(self->level, node, cell);
    g_signal_emit_by_name(self->editing, "room-wanted", path, &in_room);
}

static void on_selected(RsLevelView *self)
{
    const GArray *losing =
        rs_preview_level_losing_order(rs_recipe_editing_built_level(self->editing));
    if (losing && (guint)self->editing->step < losing->len &&
        !rs_viewport_is_fitted(self->viewport))
        rs_viewport_reveal(self->viewport,
                           g_array_index(losing, RsOrderStep, self->editing->step).cell);
    redraw(self);
}

GtkWidget *rs_level_view_new(RsRecipeEditing *editing)
{
    RsLevelView *self = g_object_new(rs_level_view_get_type(), NULL);
    self->editing = rs_recipe_editing_lend(editing, self);
    self->hovered = -1;
    rs_follow(self, editing, "built", refresh);
    rs_follow(self, editing, "changed", refresh);
    rs_follow(self, editing, "selected", on_selected);
    rs_follow(self, editing, "replaced", redraw);
    adw_bin_set_child(self->report, rs_level_report_new(editing));
    refresh(self);
    return GTK_WIDGET(self);
}

static void on_markers_toggled(RsLevelView *self, GtkToggleButton *button)
{
    rs_viewport_set_show_markers(self->viewport, gtk_toggle_button_get_active(button));
}

static void on_zoom(GtkWidget *widget, const char *action, GVariant *steps)
{
    RsViewport *viewport = RS_LEVEL_VIEW(widget)->viewport;
    if (g_variant_get_int32(steps) == 0)
        rs_viewport_fit(viewport);
    else
        rs_viewport_zoom_by(viewport, g_variant_get_int32(steps));
}

static gboolean grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(RS_LEVEL_VIEW(widget)->viewport));
}

static void dispose(GObject *object)
{
    RsLevelView *self = RS_LEVEL_VIEW(object);
    if (self->level)
        rs_viewport_set_room(self->viewport, NULL);
    self->level = NULL;
    g_clear_pointer(&self->preview, rs_dungeon_preview_unref);
    G_OBJECT_CLASS(rs_level_view_parent_class)->dispose(object);
}

static void rs_level_view_class_init(RsLevelViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    widget_class->grab_focus = grab_focus;
    g_type_ensure(RS_TYPE_VIEWPORT);
    rs_template(class, "dungeon_level_view.ui");
    rs_template_children(class, RsLevelView, viewport, problem, about, pointed, banner, spinner);
    rs_template_children(class, RsLevelView, labels, stages, report);
    rs_template_handlers(class, on_overlay, on_pointer, on_clicked, on_markers_toggled, redraw);
    gtk_widget_class_install_action(widget_class, "level.zoom", "i", on_zoom);
}
