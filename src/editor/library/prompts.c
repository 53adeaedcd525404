#include "editor/library/prompts.h"

#include "edit/library_plan.h"
#include "editor/library/catalog.h"
#include "editor/library/changes.h"
#include "editor/library/dialog.h"

#define EXAMPLES 3

typedef struct Prompt Prompt;

typedef struct {
    const char *confirm;
    gboolean asks_folder;
    RsLibraryChange *(*plan)(Prompt *prompt, GError **error);
    char *(*explain)(Prompt *prompt); /* what will come of it; may be NULL */
} PromptKind;

struct Prompt {
    const PromptKind *kind;
    RsDialog *dialog;
    RsWorkspace *workspace;
    char *root, *top; /* the library's root and folder */
    GStrv folders;
    GPtrArray *rooms;  /* RsLibraryEntry */
    GPtrArray *titles; /* of the first few of them */
    char *opens;       /* the room to open afterwards, or NULL */
};

static void prompt_free(gpointer data)
{
    Prompt *prompt = data;
    g_free(prompt->root);
    g_free(prompt->top);
    g_strfreev(prompt->folders);
    g_clear_pointer(&prompt->rooms, g_ptr_array_unref);
    g_ptr_array_unref(prompt->titles);
    g_free(prompt->opens);
    g_free(prompt);
}

static const char *typed_name(Prompt *prompt)
{
    return gtk_editable_get_text(rs_dialog_get(prompt->dialog, "name"));
}

static char *chosen_folder(Prompt *prompt)
{
    guint choice = adw_combo_row_get_selected(rs_dialog_get(prompt->dialog, "folder"));
    return g_build_filename(prompt->top, prompt->folders[choice], NULL);
}

static gboolean renames_files(Prompt *prompt)
{
    return gtk_switch_get_active(rs_dialog_get(prompt->dialog, "files"));
}

static void on_changed(Prompt *prompt)
{
    g_autofree char *name = g_strstrip(g_strdup(typed_name(prompt)));
    gboolean ready = *name || !gtk_widget_get_visible(rs_dialog_get(prompt->dialog, "name"));
    rs_dialog_set_ready(prompt->dialog, ready);
    g_autofree char *text = ready && prompt->kind->explain ? prompt->kind->explain(prompt) : NULL;
    rs_dialog_say(prompt->dialog, text);
}

static void on_confirm(Prompt *prompt)
{
    g_autoptr(GError) error = NULL;
    RsLibraryChange *change = prompt->kind->plan(prompt, &error);
    if (!change) {
        rs_dialog_complain(prompt->dialog, error);
        return;
    }
    RsWorkspace *workspace = prompt->workspace;
    g_autofree char *opens = g_steal_pointer(&prompt->opens);
    gtk_window_destroy(GTK_WINDOW(prompt->dialog));
    if (opens)
        rs_changes_apply_quietly(rs_changes_for(workspace), change);
    else
        rs_changes_apply(rs_changes_for(workspace), change, NULL);
    if (opens && rs_catalog_find(rs_catalog_for(workspace), opens) &&
        rs_workspace_open_room(workspace, opens, NULL))
        rs_document_set_scratch(rs_workspace_document(workspace));
}

static void fill_folders(Prompt *prompt)
{
    RsCatalog *catalog = rs_catalog_for(prompt->workspace);
    AdwComboRow *row = rs_dialog_get(prompt->dialog, "folder");
    prompt->folders = rs_catalog_list_folders(catalog);
    g_autoptr(GtkStringList) names =
        gtk_string_list_new((const char *[]){"Top of the library", NULL});
    guint chosen = 0;
    for (guint i = 1; prompt->folders[i]; i++) {
        gtk_string_list_take(names, g_filename_display_name(prompt->folders[i]));
        if (g_str_equal(prompt->folders[i], rs_catalog_folder(catalog)))
            chosen = i;
    }
    adw_combo_row_set_model(row, G_LIST_MODEL(names));
    adw_combo_row_set_selected(row, chosen);
    gtk_widget_set_visible(GTK_WIDGET(row), prompt->kind->asks_folder);
}

/* With a NULL `name` it asks for none. `items` may be NULL; with both, it asks about their files
 * too. */
static void ask(GtkWidget *parent, RsWorkspace *workspace, const PromptKind *kind,
                const char *title, const char *name, const GPtrArray *items)
{
    const RsLibrary *library = rs_workspace_library(workspace);
    RsDialog *dialog = rs_dialog_new(parent, title, kind->confirm, "library_prompt");
    Prompt *prompt = g_new(Prompt, 1);
    *prompt = (Prompt){kind,
                       dialog,
                       workspace,
                       g_strdup(library->root),
                       g_strdup(library->folder),
                       .rooms = items ? rs_room_items_copy_entries(items) : NULL,
                       .titles = g_ptr_array_new_with_free_func(g_free)};
    rs_dialog_own(dialog, prompt, prompt_free);
    for (guint i = 0; items && i < MIN(items->len, EXAMPLES); i++)
        g_ptr_array_add(prompt->titles, rs_room_item_title(items->pdata[i]));
    fill_folders(prompt);

    gtk_widget_set_visible(rs_dialog_get(dialog, "files_row"), name && items);
    GtkWidget *entry = rs_dialog_get(dialog, "name");
    gtk_widget_set_visible(entry, name != NULL);
    gtk_editable_set_text(GTK_EDITABLE(entry), name ? name : "");
    rs_dialog_connect(dialog, "name", "changed", G_CALLBACK(on_changed), prompt);
    rs_dialog_connect(dialog, "files", "notify::active", G_CALLBACK(on_changed), prompt);
    g_signal_connect_swapped(dialog, "confirm", G_CALLBACK(on_confirm), prompt);
    on_changed(prompt);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(name ? entry : rs_dialog_get(dialog, "folder"));
    gtk_editable_select_region(GTK_EDITABLE(entry), 0, -1);
}

static RsLibraryChange *plan_new_room(Prompt *prompt, GError **error)
{
    g_autofree char *folder = chosen_folder(prompt);
    RsLibraryChange *change = rs_library_plan_new_room(prompt->root, folder, typed_name(prompt),
                                                       g_random_int_range(1, 100000));
    prompt->opens = g_strdup(g_array_index(change->steps, RsLibraryStep, 0).to);
    return change;
}

void rs_prompt_new_room(GtkWidget *parent, RsWorkspace *workspace)
{
    static const PromptKind kind = {"C_reate", TRUE, plan_new_room};
    g_autofree char *name =
        g_strdup_printf("Room %u", rs_workspace_library(workspace)->entries->len + 1);
    ask(parent, workspace, &kind, "New Room", name, NULL);
}

static RsLibraryChange *plan_rename(Prompt *prompt, GError **error)
{
    return rs_library_plan_rename(prompt->root, prompt->rooms, typed_name(prompt),
                                  renames_files(prompt), error);
}

static char *explain_rename(Prompt *prompt)
{
    guint count = prompt->rooms->len;
    GString *text = g_string_new(count > 1 ? "{name} is the old name, and {n} a number:\n" : "");
    for (guint i = 0; i < prompt->titles->len; i++) {
        const char *old = prompt->titles->pdata[i];
        g_autofree char *name = rs_library_name_from_pattern(typed_name(prompt), old, i, count);
        g_autofree char *stem = rs_library_stem_for(name);
        g_string_append_printf(text, "%s%s → %s", i ? "\n" : "", old, name);
        if (renames_files(prompt))
            g_string_append_printf(text, " (%s.room)", stem);
    }
    if (count > EXAMPLES)
        g_string_append_printf(text, "\n…and %u more", count - EXAMPLES);
    return g_string_free(text, FALSE);
}

void rs_prompt_rename(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items)
{
    static const PromptKind kind = {"_Rename", FALSE, plan_rename, explain_rename};
    gboolean one = items->len == 1;
    g_autofree char *title =
        one ? g_strdup("Rename Room") : g_strdup_printf("Rename %u Rooms", items->len);
    g_autofree char *name = one ? rs_room_item_title(items->pdata[0]) : g_strdup("{name}");
    ask(parent, workspace, &kind, title, name, items);
}

static RsLibraryChange *plan_move(Prompt *prompt, GError **error)
{
    g_autofree char *folder = chosen_folder(prompt);
    return rs_library_plan_move(prompt->root, prompt->rooms, folder, error);
}

static char *explain_move(Prompt *prompt)
{
    return g_strdup("Rooms can also be dragged onto a folder.");
}

void rs_prompt_move(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items)
{
    static const PromptKind kind = {"_Move", TRUE, plan_move, explain_move};
    g_autofree char *title =
        items->len == 1 ? g_strdup("Move Room") : g_strdup_printf("Move %u Rooms", items->len);
    ask(parent, workspace, &kind, title, NULL, items);
}

static RsLibraryChange *plan_new_folder(Prompt *prompt, GError **error)
{
    g_autofree char *folder = chosen_folder(prompt);
    return rs_library_plan_new_folder(prompt->root, folder, typed_name(prompt));
}

void rs_prompt_new_folder(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items)
{
    static const PromptKind kind = {"C_reate", TRUE, plan_new_folder};
    ask(parent, workspace, &kind, "New Folder", "", NULL);
}

static RsLibraryChange *plan_rename_folder(Prompt *prompt, GError **error)
{
    g_autofree char *folder = chosen_folder(prompt);
    return rs_library_plan_rename_folder(prompt->root, folder, typed_name(prompt));
}

void rs_prompt_rename_folder(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items)
{
    static const PromptKind kind = {"_Rename", FALSE, plan_rename_folder};
    g_autofree char *name =
        g_filename_display_basename(rs_catalog_folder(rs_catalog_for(workspace)));
    ask(parent, workspace, &kind, "Rename Folder", name, NULL);
}
