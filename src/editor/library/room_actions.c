#include "editor/library/room_actions.h"

#include "editor/library/changes.h"
#include "editor/library/dialogs.h"
#include "editor/library/export_dialog.h"
#include "editor/widget.h"
#include "session/library/library_plan.h"

typedef void (*RoomsFunc)(GtkWidget *page, RsWorkspace *workspace, const GPtrArray *items);

typedef enum {
    ALWAYS,
    ON_SELECTED,
    ON_SHOWN, /* the selected rooms, or with none selected all that are shown */
    ON_FOLDER,
} Scope;

typedef struct {
    const char *name;
    Scope scope;
    gboolean reads_files; /* unsaved edits would be missed */
    RoomsFunc run;
} RoomAction;

typedef struct {
    GtkWidget *page;
    RsWorkspace *workspace;
    GtkSelectionModel *selection;
    GSimpleActionGroup *group;
} Actions;

static const char *root_of(RsWorkspace *workspace)
{
    return rs_session_library(workspace->session)->root;
}

static void open_first(GtkWidget *page, RsWorkspace *workspace, const GPtrArray *items)
{
    rs_workspace_open_room(workspace, RS_ROOM_ITEM(items->pdata[0])->entry->path, NULL);
}

static void duplicate(GtkWidget *page, RsWorkspace *workspace, const GPtrArray *items)
{
    g_autoptr(GPtrArray) rooms = rs_room_items_copy_entries(items);
    g_autoptr(GError) error = NULL;
    RsLibraryChange *change = rs_library_plan_duplicate(root_of(workspace), rooms, &error);
    rs_changes_apply(workspace, change, error);
}

static void trash(GtkWidget *page, RsWorkspace *workspace, const GPtrArray *items)
{
    g_autoptr(GPtrArray) rooms = rs_room_items_copy_entries(items);
    rs_changes_apply(workspace, rs_library_plan_trash(root_of(workspace), rooms), NULL);
}

static char *chosen_folder(RsWorkspace *workspace)
{
    return g_build_filename(rs_session_library(workspace->session)->folder,
                            rs_session_catalog(workspace->session)->folder, NULL);
}

static void remove_folder(GtkWidget *page, RsWorkspace *workspace, const GPtrArray *items)
{
    g_autofree char *folder = chosen_folder(workspace);
    rs_changes_apply(workspace, rs_library_plan_remove_folder(root_of(workspace), folder), NULL);
}

static void show_folder(GtkWidget *page, RsWorkspace *workspace, const GPtrArray *items)
{
    g_autofree char *folder = chosen_folder(workspace);
    gtk_widget_activate_action(page, "win.show-file", "^ay", folder);
}

static const RoomAction room_actions[] = {
    {"open", ON_SELECTED, FALSE, open_first},
    {"duplicate", ON_SELECTED, TRUE, duplicate},
    {"rename", ON_SELECTED, TRUE, rs_name_dialog_rename},
    {"tag", ON_SELECTED, TRUE, rs_tags_dialog_open},
    {"move", ON_SELECTED, FALSE, rs_name_dialog_move},
    {"trash", ON_SELECTED, FALSE, trash},
    {"export", ON_SELECTED, FALSE, rs_export_dialog_open_rooms},
    {"bulk-edit", ON_SHOWN, TRUE, rs_bulk_dialog_open},
    {"contact-sheet", ON_SHOWN, TRUE, rs_contact_sheet_dialog_open},
    {"new-folder", ALWAYS, FALSE, rs_name_dialog_new_folder},
    {"rename-folder", ON_FOLDER, FALSE, rs_name_dialog_rename_folder},
    {"rename-tag", ALWAYS, FALSE, rs_name_dialog_rename_tag},
    {"remove-folder", ON_FOLDER, FALSE, remove_folder},
    {"show-folder", ALWAYS, FALSE, show_folder},
};

GPtrArray *rs_room_actions_selected(GtkSelectionModel *selection)
{
    g_autoptr(GtkBitset) positions = gtk_selection_model_get_selection(selection);
    GPtrArray *items = g_ptr_array_new_with_free_func(g_object_unref);
    GtkBitsetIter iter;
    guint position;
    for (gboolean more = gtk_bitset_iter_init_first(&iter, positions, &position); more;
         more = gtk_bitset_iter_next(&iter, &position))
        g_ptr_array_add(items, g_list_model_get_item(G_LIST_MODEL(selection), position));
    return items;
}

static void on_activate(GAction *action, GVariant *unused, Actions *actions)
{
    const RoomAction *row = room_actions;
    while (!g_str_equal(row->name, g_action_get_name(action)))
        row++;
    g_autoptr(GPtrArray) items = rs_room_actions_selected(actions->selection);
    if (items->len == 0 && row->scope == ON_SHOWN) {
        for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(actions->selection)); i++)
            g_ptr_array_add(items, g_list_model_get_item(G_LIST_MODEL(actions->selection), i));
    }
    g_autofree char *again = g_strconcat("rooms.", row->name, NULL);
    if (!row->reads_files ||
        rs_changes_require_saved(actions->workspace, items, actions->page, again))
        row->run(actions->page, actions->workspace, items);
}

void rs_room_actions_update(GtkWidget *page)
{
    Actions *actions = g_object_get_data(G_OBJECT(page), "room-actions");
    g_autoptr(GtkBitset) selected = gtk_selection_model_get_selection(actions->selection);
    const gboolean applies[] = {
        [ALWAYS] = TRUE,
        [ON_SELECTED] = !gtk_bitset_is_empty(selected),
        [ON_SHOWN] = g_list_model_get_n_items(G_LIST_MODEL(actions->selection)) > 0,
        [ON_FOLDER] = *rs_session_catalog(actions->workspace->session)->folder != '\0',
    };
    for (guint i = 0; i < G_N_ELEMENTS(room_actions); i++) {
        GAction *action =
            g_action_map_lookup_action(G_ACTION_MAP(actions->group), room_actions[i].name);
        g_simple_action_set_enabled(G_SIMPLE_ACTION(action), applies[room_actions[i].scope]);
    }
}

void rs_room_actions_install(GtkWidget *page, RsWorkspace *workspace, GtkSelectionModel *selection)
{
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
    Actions *actions = g_memdup2(&(Actions){page, workspace, selection, group}, sizeof(Actions));
    g_object_set_data_full(G_OBJECT(page), "room-actions", actions, g_free);
    for (guint i = 0; i < G_N_ELEMENTS(room_actions); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(room_actions[i].name, NULL);
        g_signal_connect(action, "activate", G_CALLBACK(on_activate), actions);
        g_action_map_add_action(G_ACTION_MAP(group), G_ACTION(action));
    }
    gtk_widget_insert_action_group(page, "rooms", G_ACTION_GROUP(group));
    rs_follow(page, selection, "selection-changed", rs_room_actions_update);
    rs_room_actions_update(page);
}
