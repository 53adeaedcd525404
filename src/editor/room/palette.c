/* The buttons that choose a tool and a marker. */
#include "editor/access.h"
#include "editor/keys.h"
#include "editor/room/panels.h"
#include "editor/swatch.h"
#include "editor/widget.h"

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

static GtkWidget *marker_button_new(const RsMarkers *markers, int marker)
{
    const char *name = markers->markers[marker].name;
    char key[2] = {marker <= RS_MARKER_KEYS ? '0' + marker % 10 : '\0'};
    g_autofree char *tooltip = *key ? g_strdup_printf("%s (%s)", name, key) : g_strdup(name);
    GtkWidget *button = choice_new("room.marker", g_variant_new_int32(marker), tooltip);
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_box_append(row, rs_swatch_new(markers, marker, 18));
    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE,
                                     "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "label", key, "css-classes",
                                     (const char *[]){"dim-label", "caption", NULL}, NULL));
    gtk_button_set_child(GTK_BUTTON(button), GTK_WIDGET(row));
    rs_access_name(button, name);
    return button;
}

static void update(GtkScrolledWindow *palette)
{
    const RsRoom *room = rs_session_room(g_object_get_data(G_OBJECT(palette), "session"));
    if (!room || room->markers == g_object_get_data(G_OBJECT(palette), "markers"))
        return;
    g_object_set_data_full(G_OBJECT(palette), "markers", rs_markers_ref(room->markers),
                           (GDestroyNotify)rs_markers_unref);
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 2,
                                   "css-classes", (const char *[]){"palette", NULL}, NULL);
    for (int marker = RS_WALL; marker < room->markers->count; marker++)
        gtk_grid_attach(GTK_GRID(grid), marker_button_new(room->markers, marker), (marker - 1) % 2,
                        (marker - 1) / 2, 1, 1);
    gtk_scrolled_window_set_child(palette, grid);
}

GtkWidget *rs_palette_new(RsRoomEditing *editing)
{
    GtkScrolledWindow *palette =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                     "propagate-natural-height", TRUE, "max-content-height", 210, NULL);
    g_object_set_data(G_OBJECT(palette), "session", editing->workspace->session);
    rs_follow(palette, editing->workspace->session, "current-room-changed", update);
    rs_follow(palette, editing->workspace->session, "room-changed", update);
    update(palette);
    return GTK_WIDGET(palette);
}
