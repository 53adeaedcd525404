#include "editor/workspace.h"

#include "session/library/open_library.h"

#include <adwaita.h>

typedef struct {
    char *name;
    RsSaveFunc save;
} Work;

struct _RsWorkspace {
    GObject parent;
    RsOpenLibrary *open_library;
    RsOpenRooms *open_rooms;
    RsPreferences *preferences;
    RsRoomDocument *document;
    GHashTable *work; /* Work by owner */
    RsPoint pointer;
    gboolean has_pointer;
};

G_DEFINE_FINAL_TYPE(RsWorkspace, rs_workspace, G_TYPE_OBJECT)

static void work_free(gpointer data)
{
    g_free(((Work *)data)->name);
    g_free(data);
}

void rs_workspace_close(RsWorkspace *self)
{
    rs_preferences_save(self->preferences, NULL);
    g_clear_object(&self->document);
    g_clear_object(&self->open_rooms);
}

static void rs_workspace_finalize(GObject *object)
{
    RsWorkspace *self = RS_WORKSPACE(object);
    g_clear_object(&self->document);
    g_clear_object(&self->open_rooms);
    g_object_unref(self->open_library);
    rs_preferences_free(self->preferences);
    g_hash_table_unref(self->work);
    G_OBJECT_CLASS(rs_workspace_parent_class)->finalize(object);
}

static void rs_workspace_class_init(RsWorkspaceClass *class)
{
    const struct {
        const char *name;
        GType result;
        guint count;
        GType first, second;
    } signals[] = {
        {"library-changed", G_TYPE_NONE},
        {"theme-changed", G_TYPE_NONE},
        {"current-room-changed", G_TYPE_NONE},
        {"room-changed", G_TYPE_NONE, 1, G_TYPE_STRING},
        {"room-saved", G_TYPE_NONE, 1, G_TYPE_STRING},
        {"cell-wanted", G_TYPE_NONE, 1, G_TYPE_POINTER},
        {"page-wanted", G_TYPE_POINTER, 1, G_TYPE_STRING},
        {"toast", G_TYPE_NONE, 1, ADW_TYPE_TOAST},
        {"report", G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_new(signals[i].name, RS_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     signals[i].result, signals[i].count, signals[i].first, signals[i].second);
    G_OBJECT_CLASS(class)->finalize = rs_workspace_finalize;
}

static void on_library_changed(RsWorkspace *self)
{
    g_signal_emit_by_name(self, "library-changed");
}

static void on_theme_changed(RsWorkspace *self)
{
    g_signal_emit_by_name(self, "theme-changed");
}

static void on_room_changed(RsWorkspace *self, const char *path)
{
    g_signal_emit_by_name(self, "room-changed", path);
}

static void on_room_saved(RsWorkspace *self, const char *path)
{
    g_signal_emit_by_name(self, "room-saved", path);
}

static void on_trouble(RsWorkspace *self, const GError *error)
{
    rs_workspace_toast(self, "%s", error->message);
}

static void on_files_changed(RsWorkspace *self, GHashTable *paths)
{
    rs_open_rooms_refresh(self->open_rooms);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, paths);
    for (gpointer path; g_hash_table_iter_next(&iter, &path, NULL);)
        if (rs_room_is_file_name(path) && g_file_test(path, G_FILE_TEST_EXISTS))
            on_room_changed(self, path);
}

static void rs_workspace_init(RsWorkspace *self)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "roomsmith", NULL);
    g_autofree char *preferences = g_build_filename(folder, "editor.json", NULL);
    g_autofree char *drafts = g_build_filename(folder, "drafts", NULL);
    self->preferences = rs_preferences_load(preferences);
    self->open_rooms = rs_open_rooms_new(drafts);
    self->open_library = rs_open_library_new();
    self->work = g_hash_table_new_full(NULL, NULL, NULL, work_free);
    g_object_connect(self->open_library, "swapped-signal::library-changed", on_library_changed,
                     self, "swapped-signal::theme-changed", on_theme_changed, self,
                     "swapped-signal::files-changed", on_files_changed, self, NULL);
    g_object_connect(self->open_rooms, "swapped-signal::room-changed", on_room_changed, self,
                     "swapped-signal::room-saved", on_room_saved, self, "swapped-signal::trouble",
                     on_trouble, self, NULL);
}

RsWorkspace *rs_workspace_new(void)
{
    return g_object_new(RS_TYPE_WORKSPACE, NULL);
}

RsOpenRooms *rs_workspace_open_rooms(RsWorkspace *self)
{
    return self->open_rooms;
}

RsPreferences *rs_workspace_preferences(RsWorkspace *self)
{
    return self->preferences;
}

static void set_document(RsWorkspace *self, RsRoomDocument *document)
{
    g_autoptr(RsRoomDocument) old = self->document;
    self->document = document ? g_object_ref(document) : NULL;
    if (document)
        rs_preferences_set_text(&self->preferences->room, rs_room_document_room(document)->path);
    if (document != old) {
        self->has_pointer = FALSE;
        g_signal_emit_by_name(self, "current-room-changed");
    }
}

/* Returns the first of the recovered rooms, or NULL. */
static RsRoomDocument *recover(RsWorkspace *self)
{
    g_autoptr(GPtrArray) found =
        rs_open_rooms_recover(self->open_rooms, rs_workspace_library(self)->folder);
    if (found->len == 0)
        return NULL;
    g_autofree char *title = rs_room_document_title(found->pdata[0]);
    if (found->len == 1)
        rs_workspace_toast(self, "Recovered unsaved edits to “%s”", title);
    else
        rs_workspace_toast(self, "Recovered unsaved edits to %u rooms", found->len);
    for (guint i = 0; i < found->len; i++)
        on_room_changed(self, rs_room_document_room(found->pdata[i])->path);
    return found->pdata[0];
}

gboolean rs_workspace_open(RsWorkspace *self, const char *path, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (!rs_open_library_open(self->open_library, absolute, self->preferences->theme, error))
        return FALSE;
    set_document(self, NULL);
    rs_preferences_add_recent(self->preferences, rs_workspace_library(self)->folder);
    RsRoomDocument *recovered = recover(self);
    const char *room = recovered ? rs_room_document_room(recovered)->path : NULL;
    if (!g_file_test(absolute, G_FILE_TEST_IS_DIR))
        room = absolute;
    if (!room || !rs_workspace_open_room(self, room, NULL))
        rs_workspace_show_page(self, "library");
    rs_preferences_save(self->preferences, NULL);
    return TRUE;
}

RsLibrary *rs_workspace_library(RsWorkspace *self)
{
    return rs_open_library_library(self->open_library);
}

void rs_workspace_rescan(RsWorkspace *self)
{
    g_autoptr(GError) error = NULL;
    if (!rs_open_library_rescan(self->open_library, &error))
        on_trouble(self, error);
    rs_open_rooms_refresh(self->open_rooms);
}

const RsTheme *rs_workspace_theme(RsWorkspace *self)
{
    return rs_open_library_theme(self->open_library);
}

const GError *rs_workspace_theme_error(RsWorkspace *self)
{
    return rs_open_library_theme_error(self->open_library);
}

const char *rs_workspace_theme_spec(RsWorkspace *self)
{
    return rs_open_library_theme_spec(self->open_library);
}

GStrv rs_workspace_theme_list(RsWorkspace *self)
{
    g_auto(GStrv) names = rs_theme_list(rs_workspace_library(self)->root);
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    g_strv_builder_addv(list, (const char **)names);
    if (!g_strv_contains((const char *const *)names, rs_workspace_theme_spec(self)))
        g_strv_builder_add(list, rs_workspace_theme_spec(self));
    return g_strv_builder_end(list);
}

void rs_workspace_set_theme(RsWorkspace *self, const char *spec)
{
    g_autoptr(GError) error = NULL;
    rs_preferences_set_text(&self->preferences->theme, spec);
    if (!rs_open_library_set_theme(self->open_library, self->preferences->theme, &error))
        on_trouble(self, error);
}

RsRoomDocument *rs_workspace_document(RsWorkspace *self)
{
    return self->document;
}

const RsRoom *rs_workspace_room(RsWorkspace *self)
{
    return self->document ? rs_room_document_room(self->document) : NULL;
}

RsRoomDocument *rs_workspace_find_document(RsWorkspace *self, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return rs_open_rooms_find(self->open_rooms, absolute);
}

const RsRoom *rs_workspace_unsaved_room(RsWorkspace *self, const char *path)
{
    RsRoomDocument *document = rs_workspace_find_document(self, path);
    return document && rs_room_document_is_unsaved(document) ? rs_room_document_room(document)
                                                             : NULL;
}

RsRoom *rs_workspace_copy_room(RsWorkspace *self, const char *path, GError **error)
{
    const RsRoom *unsaved = rs_workspace_unsaved_room(self, path);
    return unsaved ? rs_room_copy(unsaved) : rs_room_load(path, NULL, error);
}

gboolean rs_workspace_open_room(RsWorkspace *self, const char *path, const RsPoint *cell)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autoptr(GError) error = NULL;
    RsRoomDocument *document = rs_open_rooms_open(self->open_rooms, absolute, &error);
    if (!document) {
        rs_workspace_report(self, "Could Not Open the Room", error);
        return FALSE;
    }
    set_document(self, document);
    rs_workspace_show_page(self, "room");
    if (cell)
        g_signal_emit_by_name(self, "cell-wanted", cell);
    return TRUE;
}

void rs_workspace_room_moved(RsWorkspace *self, const char *from, const char *to)
{
    rs_open_rooms_move(self->open_rooms, from, to);
    if (self->document)
        set_document(self, rs_open_rooms_find(self->open_rooms, rs_workspace_room(self)->path));
}

gboolean rs_workspace_save_room(RsWorkspace *self, RsRoomDocument *document)
{
    g_autoptr(GError) error = NULL;
    if (rs_open_rooms_save(self->open_rooms, document, &error))
        return TRUE;
    if (error) {
        g_autofree char *text = g_strconcat(
            error->message, "\n\nThe file is as it was, and your edits are still here.", NULL);
        g_signal_emit_by_name(self, "report", "Could Not Save", text);
    }
    return FALSE;
}

gboolean rs_workspace_save_rooms(RsWorkspace *self)
{
    g_autoptr(GPtrArray) unsaved = rs_open_rooms_unsaved(self->open_rooms);
    for (guint i = 0; i < unsaved->len; i++)
        if (!rs_workspace_save_room(self, unsaved->pdata[i]))
            return FALSE;
    return TRUE;
}

gboolean rs_workspace_pointer_cell(RsWorkspace *self, RsPoint *cell)
{
    if (self->has_pointer)
        *cell = self->pointer;
    return self->has_pointer;
}

void rs_workspace_set_pointer_cell(RsWorkspace *self, const RsPoint *cell)
{
    self->has_pointer = cell != NULL;
    if (cell)
        self->pointer = *cell;
}

void rs_workspace_set_unsaved(RsWorkspace *self, gpointer owner, const char *name, RsSaveFunc save)
{
    Work work = {g_strdup(name), save};
    if (name)
        g_hash_table_insert(self->work, owner, g_memdup2(&work, sizeof work));
    else
        g_hash_table_remove(self->work, owner);
}

GStrv rs_workspace_unsaved_names(RsWorkspace *self)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GPtrArray) unsaved = rs_open_rooms_unsaved(self->open_rooms);
    for (guint i = 0; i < unsaved->len; i++) {
        g_autofree char *title = rs_room_document_title(unsaved->pdata[i]);
        g_strv_builder_add(names, title);
    }
    g_autoptr(GList) all = g_hash_table_get_values(self->work);
    for (GList *work = all; work; work = work->next)
        g_strv_builder_add(names, ((Work *)work->data)->name);
    return g_strv_builder_end(names);
}

gboolean rs_workspace_save_all(RsWorkspace *self)
{
    gboolean saved = rs_workspace_save_rooms(self);
    g_autoptr(GList) owners = g_hash_table_get_keys(self->work);
    for (GList *owner = owners; saved && owner; owner = owner->next) {
        const Work *work = g_hash_table_lookup(self->work, owner->data);
        saved = !work || work->save(owner->data);
    }
    return saved;
}

GtkWidget *rs_workspace_show_page(RsWorkspace *self, const char *name)
{
    gpointer page = NULL;
    g_signal_emit_by_name(self, "page-wanted", name, &page);
    return page;
}

void rs_workspace_toast_action(RsWorkspace *self, const char *text, const char *button,
                               const char *action)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *markup = g_markup_escape_text(valid, -1);
    g_autoptr(AdwToast) toast = adw_toast_new(markup);
    if (button) {
        adw_toast_set_button_label(toast, button);
        adw_toast_set_detailed_action_name(toast, action);
    }
    adw_toast_set_timeout(toast, button || strlen(text) > 50 ? 8 : 3);
    g_signal_emit_by_name(self, "toast", toast);
}

void rs_workspace_toast(RsWorkspace *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    rs_workspace_toast_action(self, text, NULL, NULL);
}

void rs_workspace_report(RsWorkspace *self, const char *heading, const GError *error)
{
    g_signal_emit_by_name(self, "report", heading, error->message);
}
