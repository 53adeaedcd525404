#include "editor/room/roll_panels.h"
#include "editor/widget.h"

#define MOST_LISTED 100

static GPtrArray *users_of(gpointer button)
{
    RsWorkspace *workspace = g_object_get_data(button, "workspace");
    return rs_catalog_list_users(rs_session_catalog(workspace->session),
                                 g_object_get_data(button, "path"));
}

static void fill_menu(GtkMenuButton *button, gpointer unused)
{
    g_autoptr(GPtrArray) users = users_of(button);
    g_autoptr(GMenu) menu = g_menu_new();
    for (guint i = 0; i < MIN(users->len, MOST_LISTED); i++) {
        RsRoomItem *user = users->pdata[i];
        g_autofree char *title = rs_room_item_title(user);
        g_autoptr(GString) label = g_string_new(title);
        g_string_replace(label, "_", "__", 0);
        g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
        g_menu_item_set_action_and_target_value(item, "room.open",
                                                g_variant_new_bytestring(user->entry->path));
        g_menu_append_item(menu, item);
    }
    g_autofree char *more = g_strdup_printf("And %u more", users->len - MOST_LISTED);
    if (users->len > MOST_LISTED)
        g_menu_append(menu, more, "room.none");
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void update(GtkWidget *button)
{
    if (!gtk_widget_get_visible(button))
        return;
    g_autoptr(GPtrArray) users = users_of(button);
    g_autofree char *label =
        g_strdup_printf("Used in %u room%s", users->len, rs_text_plural(users->len));
    if (g_strcmp0(label, gtk_menu_button_get_label(GTK_MENU_BUTTON(button))) != 0)
        gtk_menu_button_set_label(GTK_MENU_BUTTON(button), label);
    gtk_widget_set_sensitive(button, users->len > 0);
}

GtkWidget *rs_part_users_new(RsWorkspace *workspace)
{
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "has-frame", FALSE, "focus-on-click",
                                     FALSE, "visible", FALSE, "direction", GTK_ARROW_UP, NULL);
    g_object_set_data(G_OBJECT(button), "workspace", workspace);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill_menu, NULL, NULL);
    return button;
}

/* The catalog reads every room, so it is not asked for until a part shows. */
void rs_part_users_show(GtkWidget *button, const char *path)
{
    RsWorkspace *workspace = g_object_get_data(G_OBJECT(button), "workspace");
    gtk_widget_set_visible(button, path != NULL);
    if (!path)
        return;
    if (!g_object_get_data(G_OBJECT(button), "path"))
        rs_follow(button, rs_session_catalog(workspace->session), "summarised", update);
    g_object_set_data_full(G_OBJECT(button), "path", g_strdup(path), g_free);
    update(button);
}
