#include "editor/pages.h"

#include "editor/library/changes.h"
#include "editor/library/dialogs.h"
#include "editor/library/export_dialog.h"
#include "editor/widget.h"

typedef struct {
    GtkWidget *window;
    RsWorkspace *workspace;
    GtkWidget *repeating; /* weak: the dialog of an export that nobody was asked about */
    guint exporter;       /* the source that exports after a save */
} Actions;

static Actions *actions_of(gpointer window)
{
    return g_object_get_data(window, "library-actions");
}

static gboolean is_saved(Actions *actions, const char *action)
{
    return rs_changes_require_saved(actions->workspace,
                                    rs_session_catalog(actions->workspace->session)->items,
                                    actions->window, action);
}

static void on_new_room(GSimpleAction *action, GVariant *unused, gpointer window)
{
    rs_name_dialog_new_room(window, actions_of(window)->workspace);
}

static void on_import(GSimpleAction *action, GVariant *unused, gpointer window)
{
    rs_import_dialog_choose(actions_of(window)->workspace,
                            g_str_equal(g_action_get_name(G_ACTION(action)), "import-folder"));
}

static void on_export_as(GSimpleAction *action, GVariant *unused, gpointer window)
{
    rs_export_dialog_open_library(window, actions_of(window)->workspace);
}

/* One that is asked for while another runs follows it, since rooms may have changed meanwhile. */
static gboolean repeat_export(gpointer data)
{
    Actions *actions = data;
    if (actions->repeating)
        return G_SOURCE_CONTINUE;
    actions->exporter = 0;
    if (rs_export_dialog_can_repeat(actions->workspace))
        g_set_weak_pointer(&actions->repeating,
                           rs_export_dialog_repeat(actions->window, actions->workspace));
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
        on_export_as(action, NULL, window);
}

static void on_export_on_save(GSimpleAction *action, GVariant *on, gpointer window)
{
    g_simple_action_set_state(action, on);
    if (g_variant_get_boolean(on))
        on_export(action, NULL, window);
}

static void on_saved(GtkWidget *window)
{
    g_autoptr(GVariant) on =
        g_action_group_get_action_state(G_ACTION_GROUP(window), "export-on-save");
    if (on && g_variant_get_boolean(on))
        queue_export(actions_of(window));
}

static void on_contact_sheet(GSimpleAction *action, GVariant *unused, gpointer window)
{
    RsWorkspace *workspace = actions_of(window)->workspace;
    if (is_saved(actions_of(window), "win.contact-sheet"))
        rs_contact_sheet_dialog_open(window, workspace,
                                     rs_session_catalog(workspace->session)->items);
}

static void on_check(GSimpleAction *action, GVariant *unused, gpointer window)
{
    if (is_saved(actions_of(window), "win.check-library"))
        rs_check_dialog_open(window, actions_of(window)->workspace);
}

static void on_edit_markers(GSimpleAction *action, GVariant *unused, gpointer window)
{
    if (is_saved(actions_of(window), "win.edit-markers"))
        rs_markers_dialog_open(window, actions_of(window)->workspace);
}

static void on_show_file(GSimpleAction *action, GVariant *path, gpointer window)
{
    g_autofree char *uri = g_filename_to_uri(g_variant_get_bytestring(path), NULL, NULL);
    if (uri)
        gtk_show_uri(window, uri, GDK_CURRENT_TIME);
}

static void actions_free(gpointer data)
{
    Actions *actions = data;
    g_clear_weak_pointer(&actions->repeating);
    g_clear_handle_id(&actions->exporter, g_source_remove);
    g_free(actions);
}

void rs_library_actions_install(GtkApplicationWindow *window, RsWorkspace *workspace)
{
    static const GActionEntry entries[] = {
        {"new-room", on_new_room},
        {"import", on_import},
        {"import-folder", on_import},
        {"export", on_export},
        {"export-as", on_export_as},
        {"export-on-save", NULL, NULL, "false", on_export_on_save},
        {"contact-sheet", on_contact_sheet},
        {"check-library", on_check},
        {"edit-markers", on_edit_markers},
        {"show-file", on_show_file, "ay"},
    };
    Actions *actions = g_memdup2(&(Actions){GTK_WIDGET(window), workspace}, sizeof(Actions));
    g_object_set_data_full(G_OBJECT(window), "library-actions", actions, actions_free);
    g_action_map_add_action_entries(G_ACTION_MAP(window), entries, G_N_ELEMENTS(entries), window);
    rs_changes_install(workspace);
    rs_follow(window, workspace->session, "room-saved", on_saved);
    rs_follow(window, workspace->session, "history-changed", on_saved);
}
