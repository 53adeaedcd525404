#include "editor/pages.h"

#include "editor/library/changes.h"
#include "editor/library/dialogs.h"
#include "editor/library/export_dialog.h"
#include "editor/widget.h"
#include "io/system.h"

typedef struct {
    GtkWidget *window;
    RsWorkspace *workspace;
    GtkWidget *repeating; /* weak: the dialog of an export that nobody was asked about */
    guint exporter;       /* the source that exports after a save */
    GHashTable *saved;    /* the paths of the rooms that wait for it */
} Actions;

static Actions *actions_of(gpointer window)
{
    return g_object_get_data(window, "library-actions");
}

/* One that is asked for while another runs follows it, since rooms may have changed meanwhile. */
static gboolean repeat_export(gpointer data)
{
    Actions *actions = data;
    if (actions->repeating)
        return G_SOURCE_CONTINUE;
    actions->exporter = 0;
    if (rs_export_dialog_can_repeat(actions->workspace))
        g_set_weak_pointer(
            &actions->repeating,
            rs_export_dialog_repeat(actions->window, actions->workspace, actions->saved));
    g_hash_table_remove_all(actions->saved);
    return G_SOURCE_REMOVE;
}

static void queue_export(Actions *actions)
{
    if (!actions->exporter)
        actions->exporter = g_timeout_add(30, repeat_export, actions);
}

static void on_export(GSimpleAction *action, GVariant *unused, gpointer window)
{
    if (rs_export_dialog_can_repeat(actions_of(window)->workspace))
        queue_export(actions_of(window));
    else
        rs_export_dialog_open_library(window, actions_of(window)->workspace);
}

static void on_export_on_save(GSimpleAction *action, GVariant *on, gpointer window)
{
    g_simple_action_set_state(action, on);
    if (g_variant_get_boolean(on))
        on_export(action, NULL, window);
}

static void on_files_changed(GtkWidget *window)
{
    g_autoptr(GVariant) on =
        g_action_group_get_action_state(G_ACTION_GROUP(window), "export-on-save");
    if (on && g_variant_get_boolean(on))
        queue_export(actions_of(window));
}

static void on_parts_changed(GtkWidget *window, gboolean written)
{
    if (written)
        on_files_changed(window);
}

static void on_room_saved(GtkWidget *window, const char *path)
{
    on_files_changed(window);
    if (actions_of(window)->exporter)
        g_hash_table_add(actions_of(window)->saved, g_strdup(path));
}

static void on_dialog(GSimpleAction *action, GVariant *unused, gpointer window)
{
    RsWorkspace *workspace = actions_of(window)->workspace;
    const char *name = g_action_get_name(G_ACTION(action));
    if (g_str_equal(name, "new-room"))
        rs_name_dialog_new_room(window, workspace);
    else if (g_str_equal(name, "new-library"))
        rs_new_library_dialog_open(window, workspace);
    else if (g_str_equal(name, "export-as"))
        rs_export_dialog_open_library(window, workspace);
    else
        rs_import_dialog_choose(workspace, g_str_equal(name, "import-folder"));
}

/* These dialogs read the rooms' files. */
static void on_dialog_once_saved(GSimpleAction *action, GVariant *unused, gpointer window)
{
    RsWorkspace *workspace = actions_of(window)->workspace;
    const GPtrArray *items = rs_session_catalog(workspace->session)->items;
    g_autofree char *name = g_strconcat("win.", g_action_get_name(G_ACTION(action)), NULL);
    if (!rs_changes_require_saved(workspace, items, window, name))
        return;
    if (g_str_equal(name, "win.contact-sheet"))
        rs_contact_sheet_dialog_open(window, workspace, items);
    else if (g_str_equal(name, "win.check-library"))
        rs_check_dialog_open(window, workspace);
    else if (g_str_equal(name, "win.edit-kinds"))
        rs_kinds_dialog_open(window, workspace);
    else
        rs_markers_dialog_open(window, workspace);
}

static void on_show_file(GSimpleAction *action, GVariant *path, gpointer window)
{
    g_autofree char *uri = g_filename_to_uri(g_variant_get_bytestring(path), NULL, NULL);
    if (uri && !rs_system_show(g_variant_get_bytestring(path)))
        gtk_show_uri(window, uri, GDK_CURRENT_TIME);
}

static void actions_free(gpointer data)
{
    Actions *actions = data;
    g_clear_weak_pointer(&actions->repeating);
    g_clear_handle_id(&actions->exporter, g_source_remove);
    g_hash_table_unref(actions->saved);
    g_free(actions);
}

void rs_library_actions_install(GtkApplicationWindow *window, RsWorkspace *workspace)
{
    static const GActionEntry entries[] = {
        {"new-room", on_dialog},
        {"new-library", on_dialog},
        {"import", on_dialog},
        {"import-folder", on_dialog},
        {"export", on_export},
        {"export-as", on_dialog},
        {"export-on-save", NULL, NULL, "false", on_export_on_save},
        {"contact-sheet", on_dialog_once_saved},
        {"check-library", on_dialog_once_saved},
        {"edit-markers", on_dialog_once_saved},
        {"edit-kinds", on_dialog_once_saved},
        {"show-file", on_show_file, "ay"},
    };
    Actions *actions = g_memdup2(&(Actions){GTK_WIDGET(window), workspace}, sizeof(Actions));
    actions->saved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_object_set_data_full(G_OBJECT(window), "library-actions", actions, actions_free);
    g_action_map_add_action_entries(G_ACTION_MAP(window), entries, G_N_ELEMENTS(entries), window);
    rs_changes_install(workspace);
    rs_follow(window, workspace->session, "parts-changed", on_parts_changed);
    rs_follow(window, workspace->session, "room-saved", on_room_saved);
    rs_follow(window, workspace->session, "history-changed", on_files_changed);
}
