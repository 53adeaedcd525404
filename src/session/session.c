#include "session/session.h"

#include "session/signal.h"

/* Of more changed files, none is read to learn whether it is a part. */
#define MOST_FILES_READ 50

G_DEFINE_FINAL_TYPE(RsSession, rs_session, G_TYPE_OBJECT)

void rs_session_close(RsSession *self)
{
    rs_preferences_save(self->preferences, NULL);
    g_clear_object(&self->document);
    g_clear_object(&self->documents);
}

static void rs_session_finalize(GObject *object)
{
    RsSession *self = RS_SESSION(object);
    g_clear_object(&self->document);
    g_clear_object(&self->documents);
    rs_library_history_free(self->history);
    g_object_unref(self->open_library);
    g_clear_object(&self->catalog);
    rs_room_source_unref(self->parts);
    rs_play_order_clear(&self->dungeon_choice.order);
    rs_preferences_free(self->preferences);
    G_OBJECT_CLASS(rs_session_parent_class)->finalize(object);
}

static void rs_session_class_init(RsSessionClass *class)
{
    G_OBJECT_CLASS(class)->finalize = rs_session_finalize;
    RS_SIGNAL(class, "current-room-changed", 0);
    RS_SIGNAL(class, "room-changed", 1, G_TYPE_STRING);
    RS_SIGNAL(class, "history-changed", 1, G_TYPE_POINTER);
    RS_SIGNAL(class, "room-saved", 1, G_TYPE_STRING);
    RS_SIGNAL(class, "parts-changed", 1, G_TYPE_BOOLEAN);
    RS_SIGNAL(class, "report", 2, G_TYPE_STRING, G_TYPE_STRING);
    RS_SIGNAL(class, "notice", 1, G_TYPE_STRING);
}

RsParts *rs_session_parts(RsSession *self)
{
    return rs_room_source_parts(self->parts, rs_session_library(self)->root);
}

/* `edited` is the document that has changed, or NULL. */
static void renew_parts(RsSession *self, gconstpointer edited, gboolean written)
{
    if (!self->documents || !rs_session_library(self))
        return;
    rs_room_source_unref(self->parts);
    self->parts = rs_session_rooms(self);
    if (self->document)
        rs_room_document_set_parts(self->document, self->parts, rs_session_library(self)->root,
                                   edited == self->document);
    g_signal_emit_by_name(self, "parts-changed", written);
}

static void on_library_changed(RsSession *self)
{
    renew_parts(self, NULL, FALSE);
}

/* Whether it is a part, or was when this was last asked. */
static gboolean concerns_parts(RsRoomDocument *document)
{
    gboolean was_part = g_object_get_data(G_OBJECT(document), "was-part") != NULL;
    gboolean is_part = rs_room_document_room(document)->is_part;
    g_object_set_data(G_OBJECT(document), "was-part", GINT_TO_POINTER(is_part));
    return was_part || is_part;
}

/* An open room tells of its own changes. Any other may have been a part. */
static void follow_part_files(RsSession *self, GHashTable *paths)
{
    gboolean changed = FALSE, written = FALSE;
    int read = 0;
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, paths);
    for (gpointer path; !written && g_hash_table_iter_next(&iter, &path, NULL);) {
        if (!rs_room_is_file_name(path) || rs_session_find_document(self, path))
            continue;
        g_autoptr(RsRoom) room = ++read > MOST_FILES_READ ? NULL : rs_room_load(path, NULL, NULL);
        changed = TRUE;
        written = read > MOST_FILES_READ || (room && room->is_part);
    }
    if (changed)
        renew_parts(self, NULL, written);
}

static void on_settled(RsSession *self, RsDocument *document)
{
    if (!RS_IS_ROOM_DOCUMENT(document))
        return;
    g_autofree char *path = g_strdup(document->path);
    gboolean saved = !rs_document_is_unsaved(document);
    if (concerns_parts(RS_ROOM_DOCUMENT(document)))
        renew_parts(self, document, FALSE);
    g_signal_emit_by_name(self, "room-changed", path);
    if (saved)
        g_signal_emit_by_name(self, "room-saved", path);
}

static void on_notice(RsSession *self, const char *text)
{
    g_signal_emit_by_name(self, "notice", text);
}

static void on_files_changed(RsSession *self, GHashTable *paths)
{
    rs_documents_refresh(self->documents);
    follow_part_files(self, paths);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, paths);
    for (gpointer path; g_hash_table_iter_next(&iter, &path, NULL);)
        if (rs_room_is_file_name(path) && g_file_test(path, G_FILE_TEST_EXISTS))
            g_signal_emit_by_name(self, "room-changed", path);
}

static void rs_session_init(RsSession *self)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "roomsmith", NULL);
    g_autofree char *preferences = g_build_filename(folder, "editor.json", NULL);
    self->preferences = rs_preferences_load(preferences);
    self->documents = rs_documents_new(folder);
    self->open_library = rs_open_library_new();
    self->history = rs_library_history_new(self);
    g_signal_connect_swapped(self->open_library, "files-changed", G_CALLBACK(on_files_changed),
                             self);
    g_signal_connect_swapped(self->open_library, "library-changed", G_CALLBACK(on_library_changed),
                             self);
    g_signal_connect_swapped(self->open_library, "notice", G_CALLBACK(on_notice), self);
    g_signal_connect_swapped(self->documents, "settled", G_CALLBACK(on_settled), self);
    g_signal_connect_swapped(self->documents, "notice", G_CALLBACK(on_notice), self);
}

RsSession *rs_session_new(void)
{
    return g_object_new(RS_TYPE_SESSION, NULL);
}

static void set_document(RsSession *self, RsRoomDocument *document)
{
    g_autoptr(RsRoomDocument) old = self->document;
    self->document = document ? g_object_ref(document) : NULL;
    if (document)
        rs_text_set(&self->preferences->room, rs_room_document_room(document)->path);
    if (document && document != old && self->parts) {
        concerns_parts(document);
        rs_room_document_set_parts(document, self->parts, rs_session_library(self)->root, TRUE);
    }
    if (document != old) {
        self->has_pointer = FALSE;
        g_signal_emit_by_name(self, "current-room-changed");
    }
}

/* Returns the first of the recovered rooms, or NULL. */
static RsRoomDocument *recover(RsSession *self)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) found =
        rs_documents_recover(self->documents, rs_session_library(self), &error);
    g_autofree char *title = found->len == 1 ? rs_document_title(found->pdata[0]) : NULL;
    g_autofree char *notice =
        title ? g_strdup_printf("Recovered unsaved edits to “%s”", title)
              : g_strdup_printf("Recovered unsaved edits to %u files", found->len);
    if (found->len > 0)
        g_signal_emit_by_name(self, "notice", notice);
    if (error)
        g_signal_emit_by_name(self, "report", "Could Not Recover Unsaved Edits", error->message);
    rs_documents_refresh(self->documents);
    for (guint i = 0; i < found->len; i++)
        if (RS_IS_ROOM_DOCUMENT(found->pdata[i]))
            return found->pdata[i];
    return NULL;
}

gboolean rs_session_open(RsSession *self, const char *path, char **room, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (!rs_open_library_open(self->open_library, absolute, self->preferences->theme, error))
        return FALSE;
    set_document(self, NULL);
    rs_preferences_add_recent(self->preferences, rs_session_library(self)->folder);
    RsRoomDocument *recovered = recover(self);
    if (g_file_test(absolute, G_FILE_TEST_IS_DIR))
        *room = recovered ? g_strdup(rs_room_document_room(recovered)->path) : NULL;
    else
        *room = g_steal_pointer(&absolute);
    return TRUE;
}

RsLibrary *rs_session_library(RsSession *self)
{
    return self->open_library->library;
}

RsCatalog *rs_session_catalog(RsSession *self)
{
    if (!self->catalog)
        self->catalog = rs_catalog_new(self);
    return self->catalog;
}

void rs_session_rescan(RsSession *self)
{
    g_autoptr(GError) error = NULL;
    if (!rs_open_library_rescan(self->open_library, &error))
        on_notice(self, error->message);
    rs_documents_refresh(self->documents);
}

const RsTheme *rs_session_theme(RsSession *self)
{
    return self->open_library->theme;
}

GStrv rs_session_theme_list(RsSession *self)
{
    g_auto(GStrv) names = rs_theme_list(rs_session_library(self)->root);
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    g_strv_builder_addv(list, (const char **)names);
    if (!g_strv_contains((const char *const *)names, self->open_library->spec))
        g_strv_builder_add(list, self->open_library->spec);
    return g_strv_builder_end(list);
}

void rs_session_set_theme(RsSession *self, const char *spec)
{
    g_autoptr(GError) error = NULL;
    rs_text_set(&self->preferences->theme, spec);
    if (!rs_open_library_set_theme(self->open_library, self->preferences->theme, &error))
        on_notice(self, error->message);
}

const RsRoom *rs_session_room(RsSession *self)
{
    return self->document ? rs_room_document_room(self->document) : NULL;
}

RsRoomDocument *rs_session_find_document(RsSession *self, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return rs_documents_find(self->documents, RS_TYPE_ROOM_DOCUMENT, absolute);
}

const RsRoom *rs_session_unsaved_room(RsSession *self, const char *path)
{
    RsRoomDocument *document = rs_session_find_document(self, path);
    return document && rs_document_is_unsaved(document) ? rs_room_document_room(document) : NULL;
}

RsRoomSource *rs_session_rooms(RsSession *self)
{
    g_autoptr(GPtrArray) documents = rs_documents_unsaved(self->documents, RS_TYPE_ROOM_DOCUMENT);
    g_autoptr(GPtrArray) rooms = g_ptr_array_new();
    for (guint i = 0; i < documents->len; i++)
        g_ptr_array_add(rooms, (gpointer)rs_room_document_room(documents->pdata[i]));
    return rs_room_source_new(rooms);
}

gboolean rs_session_open_room(RsSession *self, const char *path, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    RsRoomDocument *document =
        rs_documents_open(self->documents, RS_TYPE_ROOM_DOCUMENT, absolute, error);
    if (document)
        set_document(self, document);
    return document != NULL;
}

void rs_session_room_moved(RsSession *self, const char *from, const char *to)
{
    RsRoomDocument *document = rs_session_find_document(self, from);
    if (!document)
        return;
    rs_documents_close(self->documents, to ? rs_session_find_document(self, to) : document);
    if (to)
        rs_document_set_path(document, to);
    if (self->document)
        set_document(self, rs_session_find_document(self, rs_session_room(self)->path));
}
