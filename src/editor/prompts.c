#include "editor/prompts.h"

#define MAX_NAMES 6

AdwMessageDialog *rs_prompt_new(GtkWindow *window, const char *heading, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GtkWidget *dialog = adw_message_dialog_new(window, heading, valid);
    gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
    /* libadwaita's dialog touches its parent while it is disposed of, so that must outlive it. */
    g_object_set_data_full(G_OBJECT(dialog), "window", g_object_ref(window), g_object_unref);
    return ADW_MESSAGE_DIALOG(dialog);
}

static gboolean on_first_frame(GtkWidget *window, GdkFrameClock *clock, gpointer dialog)
{
    gtk_window_present(dialog);
    return G_SOURCE_REMOVE;
}

/* A dialog waits for its window to show, or it would lie beneath it. */
static void present(GtkWindow *window, AdwMessageDialog *dialog)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(window)))
        gtk_window_present(GTK_WINDOW(dialog));
    else
        gtk_widget_add_tick_callback(GTK_WIDGET(window), on_first_frame, dialog, NULL);
}

/* Whether a question about `owner` is on the screen. */
static gboolean is_asked_about(gpointer owner)
{
    GWeakRef *asking = g_object_get_data(owner, "asking");
    g_autoptr(GtkWidget) dialog = asking ? g_weak_ref_get(asking) : NULL;
    return dialog != NULL;
}

static void asking_free(gpointer asking)
{
    g_weak_ref_clear(asking);
    g_free(asking);
}

static void set_asking(gpointer owner, AdwMessageDialog *dialog)
{
    GWeakRef *asking = g_new(GWeakRef, 1);
    g_weak_ref_init(asking, dialog);
    g_object_set_data_full(owner, "asking", asking, asking_free);
}

void rs_prompt_report(GtkWindow *window, const char *heading, const char *text)
{
    AdwMessageDialog *dialog = rs_prompt_new(window, heading, text);
    adw_message_dialog_add_response(dialog, "close", "_OK");
    adw_message_dialog_set_default_response(dialog, "close");
    present(window, dialog);
}

static void on_conflict_answer(GObject *dialog, const char *answer, RsWorkspace *workspace)
{
    RsDocument *document = g_object_get_data(dialog, "document");
    g_autoptr(GError) error = NULL;
    set_asking(document, NULL);
    if (g_str_equal(answer, "keep") || g_str_equal(answer, "save"))
        rs_document_keep(document);
    if (g_str_equal(answer, "save"))
        rs_workspace_save(workspace, document);
    else if (g_str_equal(answer, "reload") && !rs_document_reload(document, &error))
        rs_workspace_report(workspace, "Could Not Reload", error);
}

static AdwMessageDialog *ask_about_gone(GtkWindow *window, const char *title, const char *path)
{
    g_autofree char *text = g_strdup_printf(
        "“%s” was deleted or moved. Saving makes the file again, as %s.", title, path);
    AdwMessageDialog *dialog = rs_prompt_new(window, "File Gone from Disk", text);
    adw_message_dialog_add_responses(dialog, "close", "_Not Now", "save", "_Save Again", NULL);
    adw_message_dialog_set_default_response(dialog, "close");
    return dialog;
}

static AdwMessageDialog *ask_about_changed(GtkWindow *window, const char *title,
                                           const GError *unreadable)
{
    g_autofree char *text = g_strdup_printf("Another program changed “%s”, which has unsaved edits "
                                            "here. If you keep your edits, the next save "
                                            "replaces the file. %s%s",
                                            title,
                                            unreadable ? "It could not be reloaded:\n\n"
                                                       : "If you reload, Undo brings yours back.",
                                            unreadable ? unreadable->message : "");
    AdwMessageDialog *dialog = rs_prompt_new(window, "File Changed on Disk", text);
    adw_message_dialog_add_responses(dialog, "reload", "_Reload", "keep", "_Keep My Edits", NULL);
    adw_message_dialog_set_default_response(dialog, "keep");
    return dialog;
}

void rs_prompt_conflict(GtkWindow *window, RsWorkspace *workspace, RsDocument *document)
{
    if (is_asked_about(document))
        return;
    g_autofree char *title = rs_document_title(document);
    AdwMessageDialog *dialog = rs_document_disk_state(document) == RS_DISK_GONE
                                   ? ask_about_gone(window, title, document->path)
                                   : ask_about_changed(window, title, document->unreadable);
    g_object_set_data_full(G_OBJECT(dialog), "document", g_object_ref(document), g_object_unref);
    g_signal_connect(dialog, "response", G_CALLBACK(on_conflict_answer), workspace);
    set_asking(document, dialog);
    present(window, dialog);
}

static void discard_all(RsDocuments *documents)
{
    g_autoptr(GPtrArray) unsaved = rs_documents_unsaved(documents, RS_TYPE_DOCUMENT);
    for (guint i = 0; i < unsaved->len; i++)
        rs_documents_close(documents, unsaved->pdata[i]);
}

static void on_close_answer(GObject *dialog, const char *answer, RsWorkspace *workspace)
{
    GtkWindow *window = g_object_get_data(dialog, "window");
    gboolean discard = g_str_equal(answer, "discard");
    set_asking(window, NULL);
    if (discard)
        discard_all(workspace->session->documents);
    if (discard ||
        (g_str_equal(answer, "save") && rs_workspace_save_all(workspace, RS_TYPE_DOCUMENT)))
        gtk_window_destroy(window);
}

gboolean rs_prompt_close(GtkWindow *window, RsWorkspace *workspace)
{
    g_autoptr(GPtrArray) unsaved =
        rs_documents_unsaved(workspace->session->documents, RS_TYPE_DOCUMENT);
    guint count = unsaved->len;
    if (count == 0 || is_asked_about(window))
        return count > 0;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(count, MAX_NAMES); i++) {
        g_autofree char *title = rs_document_title(unsaved->pdata[i]);
        g_string_append_printf(text, "%s“%s”", i ? ", " : "", title);
    }
    if (count > MAX_NAMES)
        g_string_append_printf(text, " and %u more", count - MAX_NAMES);
    g_string_append(text, count == 1 ? " has unsaved changes." : " have unsaved changes.");
    AdwMessageDialog *dialog = rs_prompt_new(window, "Save Changes?", text->str);
    adw_message_dialog_add_responses(dialog, "close", "_Cancel", "discard", "_Discard", "save",
                                     "_Save", NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    g_signal_connect(dialog, "response", G_CALLBACK(on_close_answer), workspace);
    set_asking(window, dialog);
    present(window, dialog);
    return TRUE;
}
