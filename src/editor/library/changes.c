#include "editor/library/changes.h"

#include "editor/dialog.h"
#include "editor/library/catalog.h"
#include "editor/prompts.h"
#include "editor/widget.h"

#define MAX_CHANGES 100
/* Each rewrite waits for the disk; a move does not. */
#define QUICK_REWRITES 4
#define QUICK_STEPS 50

struct _RsChanges {
    GObject parent;
    RsWorkspace *workspace; /* it owns this */
    GtkWidget *window;      /* weak */
    char *library_folder;
    GPtrArray *made;   /* RsLibraryChange */
    guint applied;     /* how many of them are */
    guint serial;      /* counts what was done and undone, to tell a toast that is out of date */
    gboolean was_undo; /* the last of those */

    RsLibraryChange *current; /* being applied or undone; not in `made` yet if `is_new` */
    gboolean is_new, is_quiet;
    GError *error;
    RsDialog *dialog;
};

G_DEFINE_FINAL_TYPE(RsChanges, rs_changes, G_TYPE_OBJECT)

static guint changed_signal;

static void follow_folder(RsChanges *self, const char *from, const char *to)
{
    g_autofree char *prefix = g_strconcat(from, G_DIR_SEPARATOR_S, NULL);
    g_autoptr(GPtrArray) rooms =
        rs_room_items_copy_entries(rs_catalog_items(rs_catalog_for(self->workspace)));
    for (guint i = 0; i < rooms->len; i++) {
        const char *path = ((RsLibraryEntry *)rooms->pdata[i])->path;
        if (g_str_has_prefix(path, prefix)) {
            g_autofree char *moved = g_build_filename(to, path + strlen(prefix), NULL);
            rs_session_room_moved(self->workspace->session, path, moved);
        }
    }
}

static void follow_steps(RsChanges *self, const RsLibraryChange *change)
{
    guint count = change->steps->len;
    for (guint i = 0; i < count; i++) {
        const RsLibraryStep *step =
            &g_array_index(change->steps, RsLibraryStep, change->applied ? i : count - 1 - i);
        const char *from = change->applied ? step->from : step->to;
        const char *to = change->applied ? step->to : step->from;
        if (from && !step->is_folder)
            rs_session_room_moved(self->workspace->session, from, to);
        else if (from && to)
            follow_folder(self, from, to);
    }
}

static void remember(RsChanges *self, RsLibraryChange *change)
{
    g_ptr_array_set_size(self->made, (int)self->applied);
    if (self->made->len == MAX_CHANGES)
        g_ptr_array_remove_index(self->made, 0);
    g_ptr_array_add(self->made, change);
    self->applied = self->made->len;
}

static void finish(gpointer data)
{
    RsChanges *self = data;
    RsLibraryChange *change = g_steal_pointer(&self->current);
    g_autoptr(GError) error = g_steal_pointer(&self->error);
    if (self->dialog)
        gtk_window_destroy(GTK_WINDOW(g_steal_pointer(&self->dialog)));
    if (error) {
        rs_workspace_report(self->workspace, "Nothing Was Changed", error);
        if (self->is_new)
            rs_library_change_free(change);
        return;
    }
    if (self->is_new)
        remember(self, change);
    else
        self->applied += change->applied ? 1 : -1;
    follow_steps(self, change);
    rs_session_rescan(self->workspace->session);
    g_signal_emit(self, changed_signal, 0, change);

    self->serial++;
    self->was_undo = !change->applied;
    g_autofree char *action = g_strdup_printf("win.reverse-library-change(%d)", (int)self->serial);
    g_autofree char *text = g_strconcat(self->was_undo ? "Undone: " : "", change->label, NULL);
    if (!self->is_quiet)
        rs_workspace_toast_action(self->workspace, text, self->was_undo ? "Redo" : "Undo", action);
}

static void toggle(RsJob *job, gpointer data)
{
    RsChanges *self = data;
    rs_library_change_toggle(self->current, &self->error);
}

static gboolean save_room(RsChanges *self, const char *path)
{
    return !rs_session_unsaved_room(self->workspace->session, path) ||
           rs_workspace_save_room(self->workspace,
                                  rs_session_find_document(self->workspace->session, path));
}

/* A room takes its unsaved edits to the trash, and so gets them back. */
static gboolean save_what_goes(RsChanges *self, const RsLibraryChange *change)
{
    for (guint i = 0; i < change->steps->len; i++) {
        const RsLibraryStep *step = &g_array_index(change->steps, RsLibraryStep, i);
        gboolean goes = !(change->applied ? step->from : step->to);
        if (goes && !save_room(self, change->applied ? step->to : step->from))
            return FALSE;
    }
    return TRUE;
}

static void begin(RsChanges *self, RsLibraryChange *change, gboolean is_new)
{
    static const RsJobKind kind = {"Changing rooms…", RS_JOB_CERTAIN, toggle, finish};
    if (!save_what_goes(self, change)) {
        if (is_new)
            rs_library_change_free(change);
        return;
    }
    self->current = change;
    self->is_new = is_new;
    if (change->rewrites->len <= QUICK_REWRITES && change->steps->len <= QUICK_STEPS) {
        toggle(NULL, self);
        finish(self);
    } else {
        self->dialog = rs_dialog_new(self->window, "Changing the Library", NULL, NULL);
        rs_dialog_own(self->dialog, g_object_ref(self), g_object_unref);
        rs_dialog_run(self->dialog, &kind, self);
    }
}

void rs_changes_apply(RsChanges *self, RsLibraryChange *change, const GError *error)
{
    if (!change) {
        rs_workspace_report(self->workspace, "Nothing Was Changed", error);
    } else if (self->current || rs_library_change_is_empty(change)) {
        rs_workspace_toast(self->workspace, "%s",
                           self->current ? "The last change is still being made"
                                         : "There was nothing to change");
        rs_library_change_free(change);
    } else {
        begin(self, change, TRUE);
    }
}

void rs_changes_apply_quietly(RsChanges *self, RsLibraryChange *change)
{
    self->is_quiet = TRUE;
    rs_changes_apply(self, change, NULL);
    self->is_quiet = FALSE;
}

void rs_changes_record(RsChanges *self, RsLibraryChange *change)
{
    if (self->current) {
        rs_library_change_free(change);
        return;
    }
    change->applied = TRUE;
    self->current = change;
    self->is_new = TRUE;
    finish(self);
}

static const char *label_at(RsChanges *self, guint index)
{
    return index < self->made->len ? ((RsLibraryChange *)self->made->pdata[index])->label : NULL;
}

const char *rs_changes_undo_label(RsChanges *self)
{
    return self->applied > 0 ? label_at(self, self->applied - 1) : NULL;
}

const char *rs_changes_redo_label(RsChanges *self)
{
    return label_at(self, self->applied);
}

void rs_changes_undo(RsChanges *self)
{
    if (!self->current && rs_changes_undo_label(self))
        begin(self, self->made->pdata[self->applied - 1], FALSE);
}

void rs_changes_redo(RsChanges *self)
{
    if (!self->current && rs_changes_redo_label(self))
        begin(self, self->made->pdata[self->applied], FALSE);
}

static void on_toast_button(GSimpleAction *action, GVariant *serial, gpointer data)
{
    RsChanges *self = data;
    if (g_variant_get_int32(serial) == (int)self->serial)
        (self->was_undo ? rs_changes_redo : rs_changes_undo)(self);
    else
        rs_workspace_toast(self->workspace, "That is no longer the library’s last change");
}

static AdwMessageDialog *new_question(RsChanges *self, const char *heading, const char *body,
                                      const char *cancel, const char *go_on)
{
    AdwMessageDialog *dialog = rs_prompt_new(GTK_WINDOW(self->window), heading, body);
    adw_message_dialog_add_responses(dialog, "cancel", cancel, "go-on", go_on, NULL);
    adw_message_dialog_set_response_appearance(dialog, "go-on", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "go-on");
    return dialog;
}

typedef struct {
    RsChanges *changes;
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
        go_on = save_room(saving->changes, paths->pdata[i]);
    if (go_on)
        gtk_widget_activate_action(widget, action, NULL);
}

gboolean rs_changes_require_saved(RsChanges *self, const GPtrArray *items, GtkWidget *widget,
                                  const char *action)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *first = NULL;
    for (guint i = 0; i < items->len; i++) {
        RsRoomItem *item = items->pdata[i];
        if (!rs_session_unsaved_room(self->workspace->session, item->entry->path))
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
        new_question(self, "Save First?", body, "_Cancel", "_Save and Go On");
    Saving saving = {self, g_steal_pointer(&paths), g_object_ref(widget), g_strdup(action)};
    g_signal_connect(dialog, "response", G_CALLBACK(on_save_answered),
                     g_memdup2(&saving, sizeof saving));
    gtk_window_present(GTK_WINDOW(dialog));
    return FALSE;
}

static void on_journal_answered(RsChanges *self, const char *response)
{
    g_autofree char *journal = rs_journal_find(self->library_folder);
    if (!journal || g_str_equal(response, "close"))
        return;
    RsJournalWay way = g_str_equal(response, "go-on") ? RS_JOURNAL_FINISH : RS_JOURNAL_TAKE_BACK;
    g_autoptr(GError) error = NULL;
    if (rs_journal_recover(journal, way, NULL, &error))
        rs_session_rescan(self->workspace->session);
    else
        rs_workspace_report(self->workspace, "Nothing Was Changed", error);
}

static gboolean offer_recovery(GtkWidget *window, GdkFrameClock *clock, gpointer data)
{
    RsChanges *self = data;
    g_autofree char *journal = self->current ? NULL : rs_journal_find(self->library_folder);
    if (!journal)
        return G_SOURCE_REMOVE;
    AdwMessageDialog *dialog = new_question(
        self, "A Bulk Edit Was Interrupted",
        "Some of its rooms may have been changed, and others not.", "_Take It Back", "_Finish It");
    rs_follow(self, dialog, "response", on_journal_answered);
    gtk_window_present(GTK_WINDOW(dialog));
    return G_SOURCE_REMOVE;
}

/* The question waits for the window, so that it comes up over it. */
static void look_for_journal(RsChanges *self)
{
    if (self->window && self->library_folder)
        gtk_widget_add_tick_callback(self->window, offer_recovery, self, NULL);
}

static void on_library_changed(RsChanges *self)
{
    const RsLibrary *library = rs_session_library(self->workspace->session);
    if (!library || self->current || g_strcmp0(library->folder, self->library_folder) == 0)
        return;
    g_free(self->library_folder);
    self->library_folder = g_strdup(library->folder);
    g_ptr_array_set_size(self->made, 0);
    self->applied = 0;
    self->serial++;
    g_signal_emit(self, changed_signal, 0, NULL);
    look_for_journal(self);
}

RsChanges *rs_changes_for(RsWorkspace *workspace)
{
    RsChanges *self = g_object_get_data(G_OBJECT(workspace), "changes");
    if (!self) {
        self = g_object_new(RS_TYPE_CHANGES, NULL);
        self->workspace = workspace;
        g_object_set_data_full(G_OBJECT(workspace), "changes", self, g_object_unref);
        g_signal_connect_swapped(workspace->session->open_library, "library-changed",
                                 G_CALLBACK(on_library_changed), self);
        on_library_changed(self);
    }
    return self;
}

void rs_changes_install(RsChanges *self, GtkApplicationWindow *window)
{
    static const GActionEntry reverse = {"reverse-library-change", on_toast_button, "i"};
    g_set_weak_pointer(&self->window, GTK_WIDGET(window));
    g_action_map_add_action_entries(G_ACTION_MAP(window), &reverse, 1, self);
    look_for_journal(self);
}

static void finalize(GObject *object)
{
    RsChanges *self = RS_CHANGES(object);
    g_clear_weak_pointer(&self->window);
    g_ptr_array_unref(self->made);
    g_free(self->library_folder);
    G_OBJECT_CLASS(rs_changes_parent_class)->finalize(object);
}

static void rs_changes_class_init(RsChangesClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    changed_signal = g_signal_new("changed", RS_TYPE_CHANGES, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void rs_changes_init(RsChanges *self)
{
    self->made = g_ptr_array_new_with_free_func((GDestroyNotify)rs_library_change_free);
}
