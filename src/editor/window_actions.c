#include "editor/window_actions.h"

#include "editor/chooser.h"
#include "editor/keys.h"

#include <adwaita.h>

static gboolean is_in_library(const RsLibrary *library, const char *path)
{
    for (guint i = 0; i < library->entries->len; i++)
        if (g_str_equal(rs_library_entry(library, i)->path, path))
            return TRUE;
    return FALSE;
}

static void open_path(RsWorkspace *workspace, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (is_in_library(rs_session_library(workspace->session), path))
        rs_workspace_open_room(workspace, path, NULL);
    else if (!rs_workspace_open(workspace, path, &error))
        rs_workspace_report(workspace, "Could Not Open", error);
}

static void on_chosen(const char *const *paths, gpointer workspace)
{
    open_path(workspace, paths[0]);
}

static void on_open_room(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    RsWorkspace *workspace = data;
    RsChooser choice = {RS_CHOOSE_FILE, "Open Room", rs_session_library(workspace->session)->folder,
                        .filter = "Rooms", .suffixes = "room"};
    rs_chooser_ask(workspace->window, &choice, on_chosen, workspace);
}

static void on_open_library(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    RsWorkspace *workspace = data;
    RsChooser choice = {RS_CHOOSE_FOLDER, "Open a Folder as a Library"};
    rs_chooser_ask(workspace->window, &choice, on_chosen, workspace);
}

static void on_open_recent(GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
    g_autofree char *folder = g_variant_dup_bytestring(parameter, NULL);
    open_path(workspace, folder);
}

static void on_show_folder(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    RsWorkspace *workspace = data;
    gtk_widget_activate_action(workspace->window, "win.show-file", "^ay",
                               rs_session_library(workspace->session)->folder);
}

static void on_save_all(GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
    if (rs_workspace_save_all(workspace, RS_TYPE_DOCUMENT))
        rs_workspace_toast(workspace, "Everything is saved");
}

static void on_page(GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
    rs_workspace_show_page(workspace, g_variant_get_string(parameter, NULL));
}

static void on_step_theme(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    RsWorkspace *workspace = data;
    g_auto(GStrv) themes = rs_session_theme_list(workspace->session);
    int count = (int)g_strv_length(themes), now = 0;
    while (!g_str_equal(themes[now], workspace->session->open_library->spec))
        now++;
    rs_session_set_theme(workspace->session,
                         themes[(now + count + g_variant_get_int32(parameter)) % count]);
}

static void on_style(GSimpleAction *action, GVariant *state, gpointer data)
{
    RsWorkspace *workspace = data;
    const char *style = g_variant_get_string(state, NULL);
    AdwColorScheme scheme = ADW_COLOR_SCHEME_DEFAULT;
    if (g_str_equal(style, "light"))
        scheme = ADW_COLOR_SCHEME_FORCE_LIGHT;
    else if (g_str_equal(style, "dark"))
        scheme = ADW_COLOR_SCHEME_FORCE_DARK;
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), scheme);
    rs_text_set(&workspace->session->preferences->style, style);
    g_simple_action_set_state(action, state);
}

static void on_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    RsWorkspace *workspace = data;
    rs_keys_show(GTK_WINDOW(workspace->window));
}

static void on_about(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    RsWorkspace *workspace = data;
    adw_show_about_window(GTK_WINDOW(workspace->window), "application-name", "Roomsmith",
                          "application-icon", gtk_window_get_default_icon_name(), "version",
                          RS_VERSION, "comments",
                          "Paint what a room means; a theme says what it looks like.",
                          "license-type", GTK_LICENSE_MIT_X11, NULL);
}

void rs_window_actions_install(GtkApplicationWindow *window, RsWorkspace *workspace)
{
    static const GActionEntry entries[] = {
        {"open-room", on_open_room},
        {"open-library", on_open_library},
        {"open-recent", on_open_recent, "ay"},
        {"show-folder", on_show_folder},
        {"save-all", on_save_all},
        {"page", on_page, "s"},
        {"step-theme", on_step_theme, "i"},
        {"style", NULL, "s", "'system'", on_style},
        {"shortcuts", on_shortcuts},
        {"about", on_about},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(window), entries, G_N_ELEMENTS(entries),
                                    workspace);
    g_action_group_change_action_state(
        G_ACTION_GROUP(window), "style",
        g_variant_new_string(workspace->session->preferences->style));
    rs_keys_bind(GTK_WIDGET(window), RS_KEYS_WINDOW);
}
