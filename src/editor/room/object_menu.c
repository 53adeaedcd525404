/* The menu that labels, colours and hides objects by a field. */
#include "editor/room/panels.h"
#include "editor/widget.h"

#define MAX_VALUES 30
#define MAX_LABEL_CHARS 40

static void add_item(GMenu *menu, const char *text, const char *action, GVariant *target)
{
    g_autofree char *start =
        g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MAX_LABEL_CHARS));
    g_autoptr(GString) label = g_string_new(g_strdelimit(start, "\r\n", ' '));
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target_value(item, action, target);
    g_menu_append_item(menu, item);
}

static void add_fields(GMenu *menu, const char *title, const char *action, GStrv fields)
{
    g_autoptr(GMenu) choices = g_menu_new();
    add_item(choices, "Nothing", action, g_variant_new_string(""));
    for (int i = 0; fields[i]; i++)
        add_item(choices, fields[i], action, g_variant_new_string(fields[i]));
    g_menu_append_submenu(menu, title, G_MENU_MODEL(choices));
}

static void add_values(GMenu *menu, const RsRoom *room, GStrv fields)
{
    g_autoptr(GMenu) choices = g_menu_new();
    add_item(choices, "Every Object", "objects.only", g_variant_new("(ss)", "", ""));
    for (int i = 0; fields[i]; i++) {
        g_auto(GStrv) values = rs_object_view_values(room, fields[i]);
        g_autoptr(GMenu) own = g_menu_new();
        for (int j = 0; values[j] && j < MAX_VALUES; j++) {
            g_autofree char *text = g_strdup_printf("%s %s", fields[i], values[j]);
            add_item(own, text, "objects.only", g_variant_new("(ss)", fields[i], values[j]));
        }
        g_autoptr(GString) title = g_string_new("By ");
        g_string_replace(g_string_append(title, fields[i]), "_", "__", 0);
        if (values[0] && !g_str_equal(fields[i], "id"))
            g_menu_append_submenu(choices, title->str, G_MENU_MODEL(own));
    }
    g_menu_append_submenu(menu, "Show Only", G_MENU_MODEL(choices));
}

static void fill_menu(GtkMenuButton *button, gpointer editing)
{
    const RsRoom *room = rs_room_editing_room(editing);
    g_auto(GStrv) fields = rs_object_view_fields(room);
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append(menu, "Show Objects", "objects.show");
    add_fields(menu, "Label By", "objects.label", fields);
    add_fields(menu, "Colour By", "objects.colour", fields);
    add_values(menu, room, fields);
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static RsRoomEditing *editing_of(gpointer button)
{
    return g_object_get_data(button, "editing");
}

static char *or_null(const char *text)
{
    return *text ? (char *)text : NULL;
}

static void on_choice(GSimpleAction *action, GVariant *state, gpointer button)
{
    RsObjectSelection *objects = editing_of(button)->painter->objects;
    const char *name = g_action_get_name(G_ACTION(action));
    RsObjectView view = objects->view;
    view.is_hidden = g_str_equal(name, "show") && !g_variant_get_boolean(state);
    if (g_str_equal(name, "label")) {
        view.label_by = or_null(g_variant_get_string(state, NULL));
    } else if (g_str_equal(name, "colour")) {
        view.colour_by = or_null(g_variant_get_string(state, NULL));
    } else if (g_str_equal(name, "only")) {
        g_variant_get(state, "(&s&s)", &view.only_by, &view.only);
        view.only_by = or_null(view.only_by);
    }
    rs_object_selection_set_view(objects, view);
}

static void set_state(GtkWidget *button, const char *name, GVariant *state)
{
    GActionMap *actions = g_object_get_data(G_OBJECT(button), "actions");
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(actions, name)), state);
}

static void update(GtkWidget *button)
{
    const RsRoom *room = rs_room_editing_room(editing_of(button));
    const RsObjectView *view = &editing_of(button)->painter->objects->view;
    gboolean hides = view->is_hidden || view->only_by;
    gtk_widget_set_visible(button, room && (room->objects->len || hides));
    gtk_menu_button_set_icon_name(GTK_MENU_BUTTON(button),
                                  hides ? "view-conceal-symbolic" : "view-reveal-symbolic");
    set_state(button, "show", g_variant_new_boolean(!view->is_hidden));
    set_state(button, "label", g_variant_new_string(view->label_by ? view->label_by : ""));
    set_state(button, "colour", g_variant_new_string(view->colour_by ? view->colour_by : ""));
    set_state(
        button, "only",
        g_variant_new("(ss)", view->only_by ? view->only_by : "", view->only ? view->only : ""));
}

GtkWidget *rs_object_menu_new(RsRoomEditing *editing)
{
    static const GActionEntry entries[] = {
        {"show", NULL, NULL, "true", on_choice},
        {"label", NULL, "s", "''", on_choice},
        {"colour", NULL, "s", "''", on_choice},
        {"only", NULL, "(ss)", "('', '')", on_choice},
    };
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "tooltip-text", "Label, Colour or Hide Objects",
                     "focus-on-click", FALSE, NULL);
    GSimpleActionGroup *actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), button);
    gtk_widget_insert_action_group(button, "objects", G_ACTION_GROUP(actions));
    g_object_set_data_full(G_OBJECT(button), "actions", actions, g_object_unref);
    g_object_set_data(G_OBJECT(button), "editing", editing);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill_menu, editing, NULL);
    rs_follow(button, editing->painter->objects, "changed", update);
    rs_follow(button, editing->workspace->session, "room-changed", update);
    update(button);
    return button;
}
