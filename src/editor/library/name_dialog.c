#include "editor/library/dialogs.h"

#include "editor/dialog.h"
#include "editor/library/changes.h"
#include "editor/library/side_pane.h"
#include "session/library/library_plan.h"
#include "session/library/library_rename.h"

#define EXAMPLES 3

typedef struct Naming Naming;

typedef struct {
    const char *confirm;
    gboolean asks_folder;
    RsLibraryChange *(*plan)(Naming *naming, const char *root, const char *folder, GError **error);
    char *(*explain)(Naming *naming); /* what will come of it; may be NULL */
} NamingKind;

struct Naming {
    const NamingKind *kind;
    RsDialog *dialog;
    RsWorkspace *workspace;
    GStrv folders;
    GPtrArray *rooms;   /* RsLibraryEntry */
    GPtrArray *titles;  /* of the first few of them */
    char *theme, *tile; /* the file, and its tile to rename; or NULL */
    char *opens;        /* the room to open afterwards, or NULL */
};

static void naming_free(gpointer data)
{
    Naming *naming = data;
    g_strfreev(naming->folders);
    g_clear_pointer(&naming->rooms, g_ptr_array_unref);
    g_ptr_array_unref(naming->titles);
    g_free(naming->theme);
    g_free(naming->tile);
    g_free(naming->opens);
    g_free(naming);
}

static const char *typed_name(Naming *naming)
{
    return gtk_editable_get_text(rs_dialog_get(naming->dialog, "name"));
}

static gboolean renames_files(Naming *naming)
{
    return gtk_switch_get_active(rs_dialog_get(naming->dialog, "files"));
}

static void on_changed(Naming *naming)
{
    g_autofree char *name = g_strstrip(g_strdup(typed_name(naming)));
    gboolean ready = *name || !gtk_widget_get_visible(rs_dialog_get(naming->dialog, "name"));
    rs_dialog_set_ready(naming->dialog, ready);
    g_autofree char *text = ready && naming->kind->explain ? naming->kind->explain(naming) : NULL;
    rs_dialog_say(naming->dialog, text);
}

static void on_confirm(Naming *naming)
{
    g_autoptr(GError) error = NULL;
    const RsLibrary *library = rs_session_library(naming->workspace->session);
    guint choice = adw_combo_row_get_selected(rs_dialog_get(naming->dialog, "folder"));
    g_autofree char *folder = g_build_filename(library->folder, naming->folders[choice], NULL);
    RsLibraryChange *change = naming->kind->plan(naming, library->root, folder, &error);
    change = rs_changes_spare_unsaved(naming->workspace, change, NULL, &error);
    if (!change) {
        rs_dialog_complain(naming->dialog, error);
        return;
    }
    RsWorkspace *workspace = naming->workspace;
    g_autofree char *opens = g_steal_pointer(&naming->opens);
    gtk_window_destroy(GTK_WINDOW(naming->dialog));
    if (opens)
        rs_changes_apply_quietly(workspace, change);
    else
        rs_changes_apply(workspace, change, NULL);
    if (opens && rs_catalog_find(rs_session_catalog(workspace->session), opens) &&
        rs_workspace_open_room(workspace, opens, NULL))
        rs_room_document_set_scratch(workspace->session->document);
}

static void fill_folders(Naming *naming)
{
    RsCatalog *catalog = rs_session_catalog(naming->workspace->session);
    AdwComboRow *row = rs_dialog_get(naming->dialog, "folder");
    naming->folders = rs_catalog_list_folders(catalog);
    g_autoptr(GtkStringList) names =
        gtk_string_list_new((const char *[]){"Top of the library", NULL});
    guint chosen = 0;
    for (guint i = 1; naming->folders[i]; i++) {
        gtk_string_list_take(names, g_filename_display_name(naming->folders[i]));
        if (g_str_equal(naming->folders[i], catalog->folder))
            chosen = i;
    }
    adw_combo_row_set_model(row, G_LIST_MODEL(names));
    adw_combo_row_set_selected(row, chosen);
    gtk_widget_set_visible(GTK_WIDGET(row), naming->kind->asks_folder);
}

/* With a NULL `name` it asks for none. `items` may be NULL; with both, it asks about their files
 * too. */
static Naming *ask(GtkWidget *parent, RsWorkspace *workspace, const NamingKind *kind,
                   const char *title, const char *name, const GPtrArray *items)
{
    RsDialog *dialog = rs_dialog_new(parent, title, kind->confirm, "library_name_dialog");
    Naming *naming = g_new(Naming, 1);
    *naming =
        (Naming){kind, dialog, workspace, .rooms = items ? rs_room_items_copy_entries(items) : NULL,
                 .titles = g_ptr_array_new_with_free_func(g_free)};
    rs_dialog_own(dialog, naming, naming_free);
    for (guint i = 0; items && i < MIN(items->len, EXAMPLES); i++)
        g_ptr_array_add(naming->titles, rs_room_item_title(items->pdata[i]));
    fill_folders(naming);

    gtk_widget_set_visible(rs_dialog_get(dialog, "files_row"), name && items);
    GtkWidget *entry = rs_dialog_get(dialog, "name");
    gtk_widget_set_visible(entry, name != NULL);
    gtk_editable_set_text(GTK_EDITABLE(entry), name ? name : "");
    rs_dialog_connect(dialog, "name", "changed", G_CALLBACK(on_changed));
    rs_dialog_connect(dialog, "files", "notify::active", G_CALLBACK(on_changed));
    g_signal_connect_swapped(dialog, "confirm", G_CALLBACK(on_confirm), naming);
    on_changed(naming);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(name ? entry : rs_dialog_get(dialog, "folder"));
    gtk_editable_select_region(GTK_EDITABLE(entry), 0, -1);
    return naming;
}

static RsLibraryChange *plan_new_room(Naming *naming, const char *root, const char *folder,
                                      GError **error)
{
    RsLibraryChange *change =
        rs_library_plan_new_room(root, folder, typed_name(naming), g_random_int_range(1, 100000));
    naming->opens = g_strdup(g_array_index(change->steps, RsLibraryStep, 0).to);
    return change;
}

void rs_name_dialog_new_room(GtkWidget *parent, RsWorkspace *workspace)
{
    static const NamingKind kind = {"C_reate", TRUE, plan_new_room};
    g_autofree char *name =
        g_strdup_printf("Room %u", rs_session_library(workspace->session)->entries->len + 1);
    ask(parent, workspace, &kind, "New Room", name, NULL);
}

static RsLibraryChange *plan_rename(Naming *naming, const char *root, const char *folder,
                                    GError **error)
{
    return rs_library_plan_rename(root, naming->rooms, typed_name(naming), renames_files(naming),
                                  error);
}

static char *explain_rename(Naming *naming)
{
    guint count = naming->rooms->len;
    GString *text = g_string_new(count > 1 ? "{name} is the old name, and {n} a number:\n" : "");
    for (guint i = 0; i < naming->titles->len; i++) {
        const char *old = naming->titles->pdata[i];
        g_autofree char *name = rs_library_name_from_pattern(typed_name(naming), old, i, count);
        g_autofree char *stem = rs_library_stem_for(name);
        g_string_append_printf(text, "%s%s → %s", i ? "\n" : "", old, name);
        if (renames_files(naming))
            g_string_append_printf(text, " (%s.room)", stem);
    }
    if (count > EXAMPLES)
        g_string_append_printf(text, "\n…and %u more", count - EXAMPLES);
    return g_string_free(text, FALSE);
}

void rs_name_dialog_rename(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items)
{
    static const NamingKind kind = {"_Rename", FALSE, plan_rename, explain_rename};
    gboolean one = items->len == 1;
    g_autofree char *title =
        one ? g_strdup("Rename Room") : g_strdup_printf("Rename %u Rooms", items->len);
    g_autofree char *name = one ? rs_room_item_title(items->pdata[0]) : g_strdup("{name}");
    ask(parent, workspace, &kind, title, name, items);
}

static RsLibraryChange *plan_move(Naming *naming, const char *root, const char *folder,
                                  GError **error)
{
    return rs_library_plan_move(root, naming->rooms, folder, error);
}

static char *explain_move(Naming *naming)
{
    return g_strdup("Rooms can also be dragged onto a folder.");
}

void rs_name_dialog_move(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items)
{
    static const NamingKind kind = {"_Move", TRUE, plan_move, explain_move};
    g_autofree char *title =
        items->len == 1 ? g_strdup("Move Room") : g_strdup_printf("Move %u Rooms", items->len);
    ask(parent, workspace, &kind, title, NULL, items);
}

static RsLibraryChange *plan_new_folder(Naming *naming, const char *root, const char *folder,
                                        GError **error)
{
    return rs_library_plan_new_folder(root, folder, typed_name(naming));
}

void rs_name_dialog_new_folder(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items)
{
    static const NamingKind kind = {"C_reate", TRUE, plan_new_folder};
    ask(parent, workspace, &kind, "New Folder", "", NULL);
}

static RsLibraryChange *plan_rename_folder(Naming *naming, const char *root, const char *folder,
                                           GError **error)
{
    return rs_library_plan_rename_folder(root, folder, typed_name(naming), error);
}

void rs_name_dialog_rename_folder(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items)
{
    static const NamingKind kind = {"_Rename", FALSE, plan_rename_folder};
    g_autofree char *name =
        g_filename_display_basename(rs_session_catalog(workspace->session)->folder);
    ask(parent, workspace, &kind, "Rename Folder", name, NULL);
}

static const char *chosen_tag(Naming *naming)
{
    GtkStringObject *tag = adw_combo_row_get_selected_item(rs_dialog_get(naming->dialog, "tag"));
    return tag ? gtk_string_object_get_string(tag) : "";
}

static RsLibraryChange *plan_rename_tag(Naming *naming, const char *root, const char *folder,
                                        GError **error)
{
    return rs_library_plan_rename_tag(root, chosen_tag(naming), typed_name(naming), error);
}

static char *explain_rename_tag(Naming *naming)
{
    return g_strdup("Every room, recipe and theme of the library follows.");
}

static void on_tag_chosen(Naming *naming)
{
    gtk_editable_set_text(rs_dialog_get(naming->dialog, "name"), chosen_tag(naming));
    gtk_editable_select_region(rs_dialog_get(naming->dialog, "name"), 0, -1);
}

void rs_name_dialog_rename_tag(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items)
{
    static const NamingKind kind = {"_Rename", FALSE, plan_rename_tag, explain_rename_tag};
    g_autoptr(GArray) counts =
        rs_side_pane_count_tags(rs_session_catalog(workspace->session)->items, G_MAXUINT);
    g_autoptr(GtkStringList) tags = gtk_string_list_new(NULL);
    RS_ARRAY_EACH (const RsTagCount, count, counts)
        gtk_string_list_append(tags, count->tag);
    Naming *naming = ask(parent, workspace, &kind, "Rename Tag", "", NULL);
    gtk_widget_set_visible(rs_dialog_get(naming->dialog, "tag"), TRUE);
    adw_combo_row_set_model(rs_dialog_get(naming->dialog, "tag"), G_LIST_MODEL(tags));
    rs_dialog_connect(naming->dialog, "tag", "notify::selected", G_CALLBACK(on_tag_chosen));
    on_tag_chosen(naming);
}

static RsLibraryChange *plan_rename_tile(Naming *naming, const char *root, const char *folder,
                                         GError **error)
{
    g_autofree char *name = g_strstrip(g_strdup(typed_name(naming)));
    return rs_library_plan_rename_tile(root, naming->theme, naming->tile, name, error);
}

static char *explain_rename_tile(Naming *naming)
{
    return g_strdup("Rules, pins and the themes that extend this one follow. A tile’s "
                    "variants may be dealt again.");
}

void rs_name_dialog_rename_tile(GtkWidget *parent, RsWorkspace *workspace, const char *theme,
                                const char *tile)
{
    static const NamingKind kind = {"_Rename", FALSE, plan_rename_tile, explain_rename_tile};
    Naming *naming = ask(parent, workspace, &kind, "Rename Tile", tile, NULL);
    naming->theme = g_strdup(theme);
    naming->tile = g_strdup(tile);
}
