/* The buttons that choose a tool, and a marker or a kind. */
#include "editor/access.h"
#include "editor/keys.h"
#include "editor/kind_icon.h"
#include "editor/room/panels.h"
#include "editor/room/roll_art.h"
#include "editor/swatch.h"
#include "editor/widget.h"
#include "session/room/roll_edits.h"

#include <adwaita.h>

/* So few markers need neither groups nor search. */
#define FEW_MARKERS 16
#define ICON_SIDE 18

G_DECLARE_FINAL_TYPE(RsPalette, rs_palette, RS, PALETTE, AdwBin)

struct _RsPalette {
    AdwBin parent;
    RsRoomEditing *editing;
    RsMarkers *markers; /* that the buttons are of, or their kinds */
    gboolean shows_kinds;
    char *rolls; /* the lines of those that have buttons */
    GtkWidget *bar, *select, *edit_kinds, *no_kinds, *no_match;
    GtkEditable *search;
    AdwBin *groups;
    GtkWidget *first; /* of the buttons, or NULL */
};

RS_DEFINE_TEMPLATE_TYPE(RsPalette, rs_palette, ADW_TYPE_BIN)

static GtkWidget *choice_new(const char *action, GVariant *target, const char *tooltip)
{
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "tooltip-text", tooltip, "has-frame",
                                     FALSE, "focus-on-click", FALSE, NULL);
    gtk_actionable_set_action_target_value(GTK_ACTIONABLE(button), target);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    return button;
}

GtkWidget *rs_tool_strip_new(void)
{
    GtkWidget *strip = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(strip, "tool-strip");
    for (const RsTool *const *tool = rs_tools(); *tool; tool++) {
        g_autofree char *tooltip =
            g_strdup_printf("%s (%c)", (*tool)->label, g_ascii_toupper((*tool)->key[0]));
        g_autofree char *icon = g_strdup_printf("tool-%s-symbolic", (*tool)->name);
        GtkWidget *button = choice_new("room.tool", g_variant_new_string((*tool)->name), tooltip);
        gtk_button_set_icon_name(GTK_BUTTON(button), icon);
        gtk_box_append(GTK_BOX(strip), button);
    }
    return strip;
}

static gboolean is_wanted(RsPalette *self, const char *name, const char *group)
{
    g_autofree char *both = g_strconcat(name, " ", group, NULL);
    g_autofree char *text = g_utf8_casefold(both, -1);
    g_autofree char *search = g_utf8_casefold(gtk_editable_get_text(self->search), -1);
    return strstr(text, g_strstrip(search)) != NULL;
}

/* Made when its first button comes. An empty `title` has no heading. */
static GtkFlowBox *group_called(RsPalette *self, const char *title)
{
    GtkWidget *groups = adw_bin_get_child(self->groups);
    g_autofree char *key = g_strconcat("group ", title, NULL);
    GtkFlowBox *group = g_object_get_data(G_OBJECT(groups), key);
    if (group)
        return group;
    if (*title)
        gtk_box_append(GTK_BOX(groups),
                       g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_END, "css-classes",
                                    (const char *[]){"caption-heading", "dim-label", NULL}, NULL));
    group = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous",
                         TRUE, "min-children-per-line", 2, "column-spacing", 2, NULL);
    gtk_box_append(GTK_BOX(groups), GTK_WIDGET(group));
    g_object_set_data(G_OBJECT(groups), key, group);
    return group;
}

static void fill_button(GtkWidget *button, GtkWidget *icon, const char *name, const char *key)
{
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_widget_set_size_request(button, 118, -1);
    gtk_box_append(row, icon);
    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE,
                                     "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL));
    if (*key)
        gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "label", key, "css-classes",
                                         (const char *[]){"dim-label", "caption", NULL}, NULL));
    gtk_button_set_child(GTK_BUTTON(button), GTK_WIDGET(row));
    rs_access_name(button, name);
}

static void add_button(RsPalette *self, const char *group, GtkWidget *button, GtkWidget *icon,
                       const char *name, const char *key)
{
    fill_button(button, icon, name, key);
    gtk_flow_box_append(group_called(self, group), g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child",
                                                                button, "focusable", FALSE, NULL));
    self->first = self->first ? self->first : button;
}

static const char *group_of_marker(const RsMarkers *markers, int marker)
{
    static const char *const by_behaviour[] = {"Outside", "Walls", "Floors", "Pits", "Doors"};
    if (markers->count - 1 <= FEW_MARKERS || marker < RS_BUILT_IN_MARKERS)
        return "";
    gboolean spawns = markers->markers[marker].entity && markers->behaves_as[marker] != RS_DOOR;
    return spawns ? "Spawns" : by_behaviour[markers->behaves_as[marker]];
}

static void add_markers(RsPalette *self)
{
    const RsMarkers *markers = self->markers;
    for (int marker = RS_WALL; marker < markers->count; marker++) {
        const char *name = markers->markers[marker].name, *group = group_of_marker(markers, marker);
        char key[2] = {marker <= RS_MARKER_KEYS ? '0' + marker % 10 : '\0'};
        g_autofree char *tooltip = *key ? g_strdup_printf("%s (%s)", name, key) : g_strdup(name);
        if (is_wanted(self, name, group))
            add_button(self, group, choice_new("room.marker", g_variant_new_int32(marker), tooltip),
                       rs_swatch_new(markers, marker, ICON_SIDE), name, key);
    }
}

/* A roll's name is long, so it has a row to itself. */
static void add_roll(RsPalette *self, const RsRoom *room, gunichar character)
{
    g_autofree char *title = rs_roll_title(room, character);
    char key[8] = "";
    g_unichar_to_utf8(character, key);
    if (!is_wanted(self, title, "Rolls"))
        return;
    GtkWidget *button = choice_new("room.roll", g_variant_new_uint32(character), title);
    g_autofree char *name = g_strdup_printf("%s: %s", key, title);
    fill_button(button, rs_roll_swatch_new(room, character, ICON_SIDE), name, "");
    GtkWidget *edit = g_object_new(
        GTK_TYPE_BUTTON, "icon-name", "document-edit-symbolic", "tooltip-text", "Change the Roll",
        "has-frame", FALSE, "focus-on-click", FALSE, "action-target",
        g_variant_new_uint32(character), "action-name", "room.edit-roll", NULL);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_box_append(GTK_BOX(row), button);
    gtk_box_append(GTK_BOX(row), edit);
    gtk_box_append(GTK_BOX(adw_bin_get_child(self->groups)), row);
    self->first = self->first ? self->first : button;
}

static void add_rolls(RsPalette *self)
{
    const RsRoom *room = rs_room_editing_room(self->editing);
    for (guint i = 0; room && i < room->rolls->len; i++)
        for (const char *at = g_array_index(room->rolls, RsRoll, i).characters; *at;
             at = g_utf8_next_char(at))
            add_roll(self, room, g_utf8_get_char(at));
}

static char *list_rolls(const RsRoom *room)
{
    GString *lines = g_string_new(NULL);
    RS_ARRAY_EACH (const RsRoll, roll, room->rolls) {
        g_autofree char *line = rs_roll_line(roll);
        g_string_append(lines, line);
    }
    return g_string_free(lines, FALSE);
}

/* Doors are painted: their kind only declares their fields. */
static gboolean is_placed(const RsKind *kind)
{
    return !kind->is_abstract && !g_str_equal(kind->name, "door");
}

/* Those in no group come first, and the built-in ones last. */
static void add_kinds(RsPalette *self)
{
    const RsKinds *kinds = self->markers->kinds;
    for (int turn = 0; turn < 3; turn++) {
        RS_PTR_ARRAY_EACH (const RsKind, kind, kinds->kinds) {
            const char *group = kind->is_built_in ? "Built In" : kind->group ? kind->group : "";
            if (turn == (kind->is_built_in ? 2 : *group != '\0') && is_placed(kind) &&
                is_wanted(self, kind->name, group))
                add_button(self, group,
                           choice_new("room.kind", g_variant_new_string(kind->name), kind->name),
                           rs_kind_icon_new(kinds, kind->name, ICON_SIDE + 2), kind->name, "");
        }
    }
}

static gboolean declares_kinds(const RsKinds *kinds)
{
    RS_PTR_ARRAY_EACH (const RsKind, kind, kinds->kinds)
        if (!kind->is_built_in && is_placed(kind))
            return TRUE;
    return FALSE;
}

static void build(RsPalette *self)
{
    if (!self->markers)
        return;
    self->first = NULL;
    adw_bin_set_child(self->groups, gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    if (self->shows_kinds) {
        add_kinds(self);
    } else {
        add_markers(self);
        add_rolls(self);
    }
    gtk_widget_set_visible(self->no_match, !self->first);
}

static void update(RsPalette *self)
{
    const RsRoom *room = rs_room_editing_room(self->editing);
    gboolean kinds = self->editing->painter->options.tool == &rs_tool_object;
    g_autofree char *rolls = room ? list_rolls(room) : NULL;
    gboolean other_rolls = rs_text_set(&self->rolls, rolls);
    if (!room || (room->markers == self->markers && kinds == self->shows_kinds && !other_rolls))
        return;
    gboolean has_bar = kinds || room->markers->count - 1 > FEW_MARKERS;
    g_clear_pointer(&self->markers, rs_markers_unref);
    if (kinds != self->shows_kinds || !has_bar)
        gtk_editable_set_text(self->search, "");
    self->markers = rs_markers_ref(room->markers);
    self->shows_kinds = kinds;
    g_object_set(self->search, "placeholder-text", kinds ? "Find a kind" : "Find a marker", NULL);
    gtk_widget_set_visible(self->bar, has_bar);
    gtk_widget_set_visible(self->select, kinds);
    gtk_widget_set_visible(self->edit_kinds, kinds);
    gtk_widget_set_visible(self->no_kinds, kinds && !declares_kinds(room->markers->kinds));
    build(self);
}

static void on_stop_search(RsPalette *self)
{
    gtk_editable_set_text(self->search, "");
    gtk_widget_activate_action(GTK_WIDGET(self), "room.focus", NULL);
}

/* Return chooses the first that was found. */
static void on_activate(RsPalette *self)
{
    if (self->first)
        g_signal_emit_by_name(self->first, "clicked");
    on_stop_search(self);
}

static void rs_palette_dispose(GObject *object)
{
    g_clear_pointer(&RS_PALETTE(object)->markers, rs_markers_unref);
    g_clear_pointer(&RS_PALETTE(object)->rolls, g_free);
    G_OBJECT_CLASS(rs_palette_parent_class)->dispose(object);
}

static void rs_palette_class_init(RsPaletteClass *class)
{
    G_OBJECT_CLASS(class)->dispose = rs_palette_dispose;
    rs_template(class, "room_palette.ui");
    rs_template_children(class, RsPalette, bar, select, edit_kinds, no_kinds, no_match, search,
                         groups);
    rs_template_handlers(class, build, on_activate, on_stop_search);
}

GtkWidget *rs_palette_new(RsRoomEditing *editing)
{
    RsPalette *self = g_object_new(rs_palette_get_type(), NULL);
    self->editing = editing;
    rs_follow(self, editing->painter, "options-changed", update);
    rs_follow(self, editing->workspace->session, "room-changed", update);
    return GTK_WIDGET(self);
}

gboolean rs_palette_is_searched(GtkWidget *palette)
{
    return *gtk_editable_get_text(RS_PALETTE(palette)->search) != '\0';
}
