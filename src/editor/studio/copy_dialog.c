/* Duplicate Theme, New Look, and the question before a renamed theme is saved. */
#include "editor/studio/theme_dialogs.h"

#include "editor/dialog.h"
#include "editor/library/changes.h"
#include "editor/prompts.h"
#include "session/library/library_rename.h"
#include "session/theme/theme_save.h"

typedef struct {
    RsWorkspace *workspace;
    RsStudio *studio;
    RsDialog *dialog; /* NULL for the question */
    gboolean new_look;
} Copying;

static const char *root_of(RsWorkspace *workspace)
{
    return rs_session_library(workspace->session)->root;
}

gboolean rs_copy_dialog_adopt(RsWorkspace *workspace, RsStudio *studio, const char *path,
                              GError **error)
{
    RsThemeDocument *document = rs_theme_document_open(path, error);
    if (!document)
        return FALSE;
    g_autofree char *spec = rs_theme_save_spec(document, root_of(workspace));
    rs_workspace_toast(workspace, "Made “%s”. The library uses it now.", document->theme->name);
    rs_studio_set_document(studio, document);
    rs_session_set_theme(workspace->session, spec);
    return TRUE;
}

static gboolean make(const Copying *copying, const char *name, GError **error)
{
    RsThemeDocument *document = copying->studio->document;
    const char *root = root_of(copying->workspace);
    g_autofree char *path = copying->new_look ? rs_theme_save_new_look(document, name, root, error)
                                              : rs_theme_save_copy(document, name, root, error);
    return path && rs_copy_dialog_adopt(copying->workspace, copying->studio, path, error);
}

static char *typed_name(const Copying *copying)
{
    return g_strstrip(g_strdup(gtk_editable_get_text(rs_dialog_get(copying->dialog, "copy_name"))));
}

static void on_typed(Copying *copying)
{
    g_autofree char *name = typed_name(copying);
    rs_dialog_set_ready(copying->dialog, *name);
}

static void on_confirm(Copying *copying)
{
    g_autofree char *name = typed_name(copying);
    g_autoptr(GError) error = NULL;
    if (make(copying, name, &error))
        gtk_window_destroy(GTK_WINDOW(copying->dialog));
    else
        rs_dialog_complain(copying->dialog, error);
}

void rs_copy_dialog_open(GtkWidget *parent, RsWorkspace *workspace, RsStudio *studio,
                         gboolean new_look)
{
    if (!studio->document)
        return;
    RsDialog *dialog = rs_dialog_new(parent, new_look ? "New Look, Same Rules" : "Duplicate Theme",
                                     "C_reate", "studio_copy_dialog");
    Copying *copying = g_memdup2(&(Copying){workspace, studio, dialog, new_look}, sizeof(Copying));
    rs_dialog_own(dialog, copying, g_free);
    const char *original = studio->document->theme->name;
    g_autofree char *about = g_strdup_printf(
        new_look ? "The new theme follows the rules of “%s”, now and when they change. It gets its "
                   "own copies of the sheets: paint over them, or use Replace."
                 : "The copy has its own rules and sheets, and takes any unsaved changes. “%s” "
                   "stays as it was saved.",
        original);
    gtk_label_set_text(rs_dialog_get(dialog, "about"), about);
    g_autofree char *name = g_strconcat(original, " 2", NULL);
    rs_dialog_connect(dialog, "copy_name", "changed", G_CALLBACK(on_typed));
    gtk_editable_set_text(rs_dialog_get(dialog, "copy_name"), name);
    g_signal_connect_swapped(dialog, "confirm", G_CALLBACK(on_confirm), copying);
    gtk_widget_grab_focus(rs_dialog_get(dialog, "copy_name"));
    gtk_window_present(GTK_WINDOW(dialog));
}

/* Other edits are saved first, so that Undo takes back the name and nothing else. */
static void rename_theme(RsWorkspace *workspace, RsThemeDocument *document)
{
    g_autofree char *path = g_strdup(RS_DOCUMENT(document)->path);
    if (!rs_library_owns_theme(root_of(workspace), path)) {
        rs_workspace_save(workspace, document);
        return;
    }
    g_autofree char *name = g_strdup(document->theme->name);
    rs_theme_save_restore_name(document);
    if (!rs_workspace_save(workspace, document))
        return;
    g_autoptr(GError) error = NULL;
    RsLibraryChange *change = rs_library_plan_rename_theme(root_of(workspace), path, name, &error);
    change = rs_changes_spare_unsaved(workspace, change, NULL, &error);
    rs_changes_apply(workspace, change, error);
}

static void on_answered(Copying *copying, const char *answer)
{
    RsThemeDocument *document = copying->studio->document;
    g_autoptr(GError) error = NULL;
    if (g_str_equal(answer, "rename"))
        rename_theme(copying->workspace, document);
    else if (g_str_equal(answer, "copy") && !make(copying, document->theme->name, &error))
        rs_workspace_report(copying->workspace, "Could Not Save the Theme", error);
}

gboolean rs_copy_dialog_ask_if_renamed(GtkWidget *parent, RsWorkspace *workspace, RsStudio *studio)
{
    g_autofree char *former = rs_theme_save_former_name(studio->document);
    if (!former || rs_theme_save_makes_folder(studio->document))
        return FALSE;
    g_autofree char *text = g_strdup_printf(
        "“%s” can become a new theme, which leaves “%s” as it was saved, or take its place "
        "in the library’s pins, recipes and settings.",
        studio->document->theme->name, former);
    AdwMessageDialog *dialog =
        rs_prompt_new(GTK_WINDOW(gtk_widget_get_root(parent)), "Save as a New Theme?", text);
    adw_message_dialog_add_responses(dialog, "cancel", "_Cancel", "rename", "_Rename", "copy",
                                     "Save as _New", NULL);
    adw_message_dialog_set_response_appearance(dialog, "copy", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "copy");
    adw_message_dialog_set_close_response(dialog, "cancel");
    Copying *copying = g_memdup2(&(Copying){workspace, studio}, sizeof(Copying));
    g_object_set_data_full(G_OBJECT(dialog), "copying", copying, g_free);
    g_signal_connect_swapped(dialog, "response", G_CALLBACK(on_answered), copying);
    gtk_window_present(GTK_WINDOW(dialog));
    return TRUE;
}
