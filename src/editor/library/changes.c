#include "editor/library/changes.h"

#include "base/error.h"
#include "editor/dialog.h"
#include "editor/prompts.h"
#include "editor/widget.h"

/* Each rewrite waits for the disk; a move does not. */
#define QUICK_REWRITES 4
#define QUICK_STEPS 50

static gboolean save_room(RsWorkspace *workspace, const char *path)
{
    return !rs_session_unsaved_room(workspace->session, path) ||
           rs_workspace_save(workspace, rs_session_find_document(workspace->session, path));
}

/* A room takes its unsaved edits to the trash, and so gets them back. */
static gboolean save_what_goes(RsWorkspace *workspace, const RsLibraryChange *change)
{
    RS_ARRAY_EACH (const RsLibraryStep, step, change->steps) {
        gboolean goes = !(change->applied ? step->from : step->to);
        if (goes && !save_room(workspace, change->applied ? step->to : step->from))
            return FALSE;
    }
    return TRUE;
}

/* A change on its way to the files. */
typedef struct {
    RsWorkspace *workspace;
    RsLibraryChange *change;
    gboolean is_quiet;
    RsDialog *dialog; /* NULL for a small change */
    GError *error;
} Toggling;

static void toggle(RsJob *job, gpointer data)
{
    Toggling *toggling = data;
    rs_library_change_toggle(toggling->change, &toggling->error);
}

static void finish(gpointer data)
{
    Toggling done = *(Toggling *)data; /* the dialog takes `data` with it */
    g_autoptr(GError) error = done.error;
    if (done.dialog)
        gtk_window_destroy(GTK_WINDOW(done.dialog));
    RsLibraryHistory *history = done.workspace->session->history;
    g_autofree char *text =
        g_strconcat(done.change->applied ? "" : "Undone: ", done.change->label, NULL);
    rs_library_history_end(history, !error);
    g_autofree char *action =
        g_strdup_printf("win.reverse-library-change(%d)", (int)history->serial);
    if (error)
        rs_workspace_report(done.workspace, "Nothing Was Changed", error);
    else if (!done.is_quiet)
        rs_workspace_toast_action(done.workspace, text, history->was_undo ? "Redo" : "Undo",
                                  action);
}

static void run(RsWorkspace *workspace, RsLibraryChange *change, gboolean is_quiet)
{
    static const RsJobKind kind = {"Changing rooms…", RS_JOB_CERTAIN, toggle, finish};
    Toggling toggling = {workspace, change, is_quiet};
    if (rs_library_change_is_empty(change)) {
        rs_workspace_toast(workspace, "There was nothing to change");
        rs_library_change_free(change);
    } else if (!rs_library_history_begin(workspace->session->history, change)) {
        rs_workspace_toast(workspace, "The last change is still being made");
    } else if (!save_what_goes(workspace, change)) {
        rs_library_history_end(workspace->session->history, FALSE);
    } else if (change->rewrites->len <= QUICK_REWRITES && change->steps->len <= QUICK_STEPS) {
        toggle(NULL, &toggling);
        finish(&toggling);
    } else {
        toggling.dialog = rs_dialog_new(workspace->window, "Changing the Library", NULL, NULL);
        Toggling *job = g_memdup2(&toggling, sizeof toggling);
        rs_dialog_own(job->dialog, job, g_free);
        rs_dialog_run(job->dialog, &kind, job);
    }
}

void rs_changes_apply(RsWorkspace *workspace, RsLibraryChange *change, const GError *error)
{
    if (change)
        run(workspace, change, FALSE);
    else
        rs_workspace_report(workspace, "Nothing Was Changed", error);
}

void rs_changes_apply_quietly(RsWorkspace *workspace, RsLibraryChange *change)
{
    run(workspace, change, TRUE);
}

RsLibraryChange *rs_changes_spare_unsaved(RsWorkspace *workspace, RsLibraryChange *change,
                                          gconstpointer spared, GError **error)
{
    g_autoptr(GPtrArray) unsaved =
        rs_documents_unsaved(workspace->session->documents, RS_TYPE_DOCUMENT);
    RS_PTR_ARRAY_EACH (const RsDocument, document, unsaved) {
        RsRewrite *rewrites = change ? (RsRewrite *)change->rewrites->data : NULL;
        for (guint i = 0; change && document != spared && i < change->rewrites->len; i++) {
            if (!g_str_equal(rewrites[i].path, document->path))
                continue;
            rs_error_at(error, document->path, 0, 0,
                        "it must change too, and has unsaved edits; save it first");
            g_clear_pointer(&change, rs_library_change_free);
        }
    }
    return change;
}

void rs_changes_record(RsWorkspace *workspace, RsLibraryChange *change)
{
    change->applied = TRUE;
    if (rs_library_history_begin(workspace->session->history, change))
        finish(&(Toggling){workspace, change});
}

void rs_changes_step(RsWorkspace *workspace, gboolean undo)
{
    const RsLibraryHistory *history = workspace->session->history;
    RsLibraryChange *change =
        undo ? rs_library_history_to_undo(history) : rs_library_history_to_redo(history);
    if (change && !history->current)
        run(workspace, change, FALSE);
}

static void on_toast_button(GSimpleAction *action, GVariant *serial, gpointer data)
{
    RsWorkspace *workspace = data;
    const RsLibraryHistory *history = workspace->session->history;
    if (g_variant_get_int32(serial) == (int)history->serial)
        rs_changes_step(workspace, !history->was_undo);
    else
        rs_workspace_toast(workspace, "That is no longer the library’s last change");
}

static AdwMessageDialog *new_question(RsWorkspace *workspace, const char *heading, const char *body,
                                      const char *cancel, const char *go_on)
{
    AdwMessageDialog *dialog = rs_prompt_new(GTK_WINDOW(workspace->window), heading, body);
    adw_message_dialog_add_responses(dialog, "cancel", cancel, "go-on", go_on, NULL);
    adw_message_dialog_set_response_appearance(dialog, "go-on", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "go-on");
    return dialog;
}

typedef struct {
    RsWorkspace *workspace;
    GPtrArray *paths;
    GtkWidget *widget;
    char *action;
} Saving;

static void on_save_answered(AdwMessageDialog *dialog, const char *response, gpointer data)
{
    g_autofree Saving *saving = data;
    g_autoptr(GPtrArray) paths = saving->paths;
    g_autoptr(GtkWidget) widget = saving->widget;
    g_autofree char *action = saving->action;
    g_signal_handlers_disconnect_by_data(dialog, saving);
    gboolean go_on = g_str_equal(response, "go-on");
    for (guint i = 0; go_on && i < paths->len; i++)
        go_on = save_room(saving->workspace, paths->pdata[i]);
    if (go_on)
        gtk_widget_activate_action(widget, action, NULL);
}

gboolean rs_changes_require_saved(RsWorkspace *workspace, const GPtrArray *items, GtkWidget *widget,
                                  const char *action)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *first = NULL;
    RS_PTR_ARRAY_EACH (RsRoomItem, item, items) {
        if (!rs_session_unsaved_room(workspace->session, item->entry->path))
            continue;
        g_ptr_array_add(paths, g_strdup(item->entry->path));
        first = first ? first : rs_room_item_title(item);
    }
    if (paths->len == 0)
        return TRUE;
    const char *why = "This works on the rooms’ files.";
    g_autofree char *body =
        paths->len == 1 ? g_strdup_printf("“%s” has unsaved edits. %s", first, why)
                        : g_strdup_printf("%u rooms have unsaved edits. %s", paths->len, why);
    AdwMessageDialog *dialog =
        new_question(workspace, "Save First?", body, "_Cancel", "_Save and Go On");
    Saving saving = {workspace, g_steal_pointer(&paths), g_object_ref(widget), g_strdup(action)};
    g_signal_connect(dialog, "response", G_CALLBACK(on_save_answered),
                     g_memdup2(&saving, sizeof saving));
    gtk_window_present(GTK_WINDOW(dialog));
    return FALSE;
}

static void on_journal_answered(RsWorkspace *workspace, const char *response)
{
    g_autofree char *journal = rs_journal_find(workspace->session->history->folder);
    if (!journal || g_str_equal(response, "close"))
        return;
    RsJournalWay way = g_str_equal(response, "go-on") ? RS_JOURNAL_FINISH : RS_JOURNAL_TAKE_BACK;
    g_autoptr(GError) error = NULL;
    if (rs_journal_recover(journal, way, NULL, &error))
        rs_session_rescan(workspace->session);
    else
        rs_workspace_report(workspace, "Nothing Was Changed", error);
}

static gboolean offer_recovery(GtkWidget *window, GdkFrameClock *clock, gpointer data)
{
    RsWorkspace *workspace = data;
    g_autofree char *journal = workspace->session->history->current
                                   ? NULL
                                   : rs_journal_find(workspace->session->history->folder);
    if (!journal)
        return G_SOURCE_REMOVE;
    AdwMessageDialog *dialog = new_question(
        workspace, "A Bulk Edit Was Interrupted",
        "Some of its rooms may have been changed, and others not.", "_Take It Back", "_Finish It");
    rs_follow(workspace, dialog, "response", on_journal_answered);
    gtk_window_present(GTK_WINDOW(dialog));
    return G_SOURCE_REMOVE;
}

/* The question waits for the window, so that it comes up over it. */
static void on_history_changed(RsWorkspace *workspace, const RsLibraryChange *change)
{
    if (!change && workspace->window && workspace->session->history->folder)
        gtk_widget_add_tick_callback(workspace->window, offer_recovery, workspace, NULL);
}

void rs_changes_install(RsWorkspace *workspace)
{
    static const GActionEntry reverse = {"reverse-library-change", on_toast_button, "i"};
    g_action_map_add_action_entries(G_ACTION_MAP(workspace->window), &reverse, 1, workspace);
    rs_follow(workspace, workspace->session, "history-changed", on_history_changed);
    on_history_changed(workspace, NULL);
}
