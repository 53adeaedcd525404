#include "session/library/library_history.h"

#include "session/session.h"

#define MAX_CHANGES 100

static void announce(RsLibraryHistory *self, const RsLibraryChange *change)
{
    self->serial++;
    g_signal_emit_by_name(self->session, "history-changed", change);
}

static void on_library_changed(RsLibraryHistory *self)
{
    const char *folder = rs_session_library(self->session)->folder;
    if (self->current || !rs_text_set(&self->folder, folder))
        return;
    g_ptr_array_set_size(self->made, 0);
    self->applied = 0;
    announce(self, NULL);
}

RsLibraryHistory *rs_library_history_new(RsSession *session)
{
    RsLibraryHistory *self = g_new0(RsLibraryHistory, 1);
    self->session = session;
    self->made = g_ptr_array_new_with_free_func((GDestroyNotify)rs_library_change_free);
    g_signal_connect_swapped(session->open_library, "library-changed",
                             G_CALLBACK(on_library_changed), self);
    return self;
}

void rs_library_history_free(RsLibraryHistory *self)
{
    g_signal_handlers_disconnect_by_data(self->session->open_library, self);
    g_ptr_array_unref(self->made);
    g_free(self->folder);
    g_free(self);
}

RsLibraryChange *rs_library_history_to_undo(const RsLibraryHistory *self)
{
    return self->applied > 0 ? self->made->pdata[self->applied - 1] : NULL;
}

RsLibraryChange *rs_library_history_to_redo(const RsLibraryHistory *self)
{
    return self->applied < self->made->len ? self->made->pdata[self->applied] : NULL;
}

/* Where a settings file names the theme, the change has rewritten that. */
static void follow_theme(RsSession *session, const char *prefix, const char *to)
{
    const RsTheme *theme = rs_session_theme(session);
    const char *root = rs_session_library(session)->root;
    g_autofree char *settings = g_build_filename(root, RS_SETTINGS_FILE, NULL);
    if (!theme || !g_str_has_prefix(theme->path, prefix) ||
        g_file_test(settings, G_FILE_TEST_EXISTS))
        return;
    g_autofree char *path = g_build_filename(to, theme->path + strlen(prefix), NULL);
    g_autofree char *id = g_path_get_basename(to);
    g_autofree char *found = rs_theme_find(id, root, NULL);
    rs_session_set_theme(session, g_strcmp0(found, path) == 0 ? id : path);
}

static void follow_folder(RsSession *session, const char *from, const char *to)
{
    g_autofree char *prefix = g_strconcat(from, G_DIR_SEPARATOR_S, NULL);
    const RsLibrary *library = rs_session_library(session);
    RS_ARRAY_EACH (const RsLibraryEntry, entry, library->entries) {
        if (g_str_has_prefix(entry->path, prefix)) {
            g_autofree char *moved = g_build_filename(to, entry->path + strlen(prefix), NULL);
            rs_session_room_moved(session, entry->path, moved);
        }
    }
    follow_theme(session, prefix, to);
}

static void follow_steps(RsSession *session, const RsLibraryChange *change)
{
    guint count = change->steps->len;
    for (guint i = 0; i < count; i++) {
        const RsLibraryStep *step =
            &g_array_index(change->steps, RsLibraryStep, change->applied ? i : count - 1 - i);
        const char *from = change->applied ? step->from : step->to;
        const char *to = change->applied ? step->to : step->from;
        if (from && !step->is_folder)
            rs_session_room_moved(session, from, to);
        else if (from && to)
            follow_folder(session, from, to);
    }
}

static gboolean is_new(const RsLibraryHistory *self, const RsLibraryChange *change)
{
    return !g_ptr_array_find(self->made, change, NULL);
}

gboolean rs_library_history_begin(RsLibraryHistory *self, RsLibraryChange *change)
{
    gboolean is_free = !self->current;
    if (is_free)
        self->current = change;
    else if (is_new(self, change))
        rs_library_change_free(change);
    return is_free;
}

void rs_library_history_end(RsLibraryHistory *self, gboolean toggled)
{
    RsLibraryChange *change = g_steal_pointer(&self->current);
    if (is_new(self, change) && !toggled)
        rs_library_change_free(change);
    if (!toggled)
        return;
    if (is_new(self, change)) {
        g_ptr_array_set_size(self->made, (int)self->applied);
        if (self->made->len == MAX_CHANGES)
            g_ptr_array_remove_index(self->made, 0);
        g_ptr_array_add(self->made, change);
        self->applied = self->made->len;
    } else {
        self->applied += change->applied ? 1 : -1;
    }
    self->was_undo = !change->applied;
    follow_steps(self->session, change);
    guint serial = self->serial;
    rs_session_rescan(self->session);
    if (serial ==
        self->serial) /* else another library was opened meanwhile, and `change` is gone */
        announce(self, change);
}
