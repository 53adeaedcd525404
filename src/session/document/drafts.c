#include "session/document/drafts.h"

#include "io/file.h"
#include "io/json.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#ifdef G_OS_UNIX
#include <sys/file.h>
#endif

#define DRAFT_FORMAT 1
#define DRAFT_SUFFIX ".draft.json"
#define LOCK_FILE "lock"

struct RsDrafts {
    char *folder, *own;
    GThreadPool *writer;
    GMutex mutex; /* over the rest */
    int lock;
    GError *error;
    gboolean failed_before;
};

typedef struct {
    char *path;
    RsRoom *room; /* NULL drops the draft */
} Job;

/* An open file that keeps others out of `folder` until it is closed or the process ends; or -1. */
static int lock_folder(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, LOCK_FILE, NULL);
#ifdef G_OS_UNIX
    int lock = g_open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0) {
        g_close(lock, NULL);
        return -1;
    }
    return lock;
#else
    g_remove(path); /* which fails while another process has it open */
    return g_open(path, O_RDWR | O_CREAT | O_EXCL, 0600);
#endif
}

/* The folder goes too, unless drafts are left in it. */
static void unlock_folder(const char *folder, int lock)
{
    g_autofree char *path = g_build_filename(folder, LOCK_FILE, NULL);
    g_close(lock, NULL);
    g_remove(path);
    g_rmdir(folder);
}

static char *draft_path(const RsDrafts *drafts, const char *room_path)
{
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, room_path, -1);
    return g_strconcat(drafts->own, G_DIR_SEPARATOR_S, hash, DRAFT_SUFFIX, NULL);
}

static char *source_hash(const RsRoom *room)
{
    return room->source ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, room->source)
                        : g_strdup("");
}

static gboolean save_draft(RsDrafts *drafts, const RsRoom *room, GError **error)
{
    g_mutex_lock(&drafts->mutex);
    if (drafts->lock < 0 && rs_file_make_folder(drafts->own, NULL))
        drafts->lock = lock_folder(drafts->own);
    g_mutex_unlock(&drafts->mutex);

    RsRoom plain = *room;
    plain.source = NULL;
    g_autoptr(GBytes) bytes = rs_room_print(&plain);
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autofree char *uri = g_filename_to_uri(room->path, NULL, NULL);
    g_autofree char *base = source_hash(room);
    g_autoptr(cJSON) draft = cJSON_CreateObject();
    cJSON_AddNumberToObject(draft, "format", DRAFT_FORMAT);
    cJSON_AddStringToObject(draft, "file", uri);
    cJSON_AddStringToObject(draft, "file_sha256", base);
    cJSON_AddStringToObject(draft, "room", text);
    g_autofree char *path = draft_path(drafts, room->path);
    return rs_json_save(draft, path, error);
}

static void run_job(gpointer data, gpointer user_data)
{
    g_autofree Job *job = data;
    g_autofree char *room_path = job->path;
    g_autoptr(RsRoom) room = job->room;
    RsDrafts *drafts = user_data;
    g_autoptr(GError) error = NULL;
    if (!room) {
        g_autofree char *path = draft_path(drafts, room_path);
        g_remove(path);
    } else if (!save_draft(drafts, room, &error)) {
        g_mutex_lock(&drafts->mutex);
        if (!drafts->failed_before)
            drafts->error = g_steal_pointer(&error);
        drafts->failed_before = TRUE;
        g_mutex_unlock(&drafts->mutex);
    }
}

RsDrafts *rs_drafts_new(const char *folder)
{
    RsDrafts *drafts = g_new0(RsDrafts, 1);
    g_autofree char *name = g_uuid_string_random();
    drafts->folder = g_strdup(folder);
    drafts->own = g_build_filename(folder, name, NULL);
    drafts->lock = -1;
    g_mutex_init(&drafts->mutex);
    drafts->writer = g_thread_pool_new(run_job, drafts, 1, FALSE, NULL);
    return drafts;
}

void rs_drafts_free(RsDrafts *drafts)
{
    g_thread_pool_free(drafts->writer, FALSE, TRUE);
    if (drafts->lock >= 0)
        unlock_folder(drafts->own, drafts->lock);
    g_mutex_clear(&drafts->mutex);
    g_clear_error(&drafts->error);
    g_free(drafts->folder);
    g_free(drafts->own);
    g_free(drafts);
}

static void push_job(RsDrafts *drafts, const char *path, RsRoom *room)
{
    Job *job = g_new(Job, 1);
    *job = (Job){g_strdup(path), room};
    g_thread_pool_push(drafts->writer, job, NULL);
}

void rs_drafts_write(RsDrafts *drafts, const RsRoom *room)
{
    push_job(drafts, room->path, rs_room_copy(room));
}

void rs_drafts_drop(RsDrafts *drafts, const char *path)
{
    push_job(drafts, path, NULL);
}

GError *rs_drafts_take_error(RsDrafts *drafts)
{
    g_mutex_lock(&drafts->mutex);
    GError *error = g_steal_pointer(&drafts->error);
    g_mutex_unlock(&drafts->mutex);
    return error;
}

static RsRecovered rebuild(const char *path, const char *base, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(RsMarkers) markers = rs_markers_for_folder(folder, NULL);
    RsRoom *edited = markers ? rs_room_parse(text, strlen(text), path, markers, NULL) : NULL;
    if (!edited)
        return (RsRecovered){0};
    RsRoom *saved = rs_room_load(path, markers, NULL);
    if (!saved) {
        RsRoomDocument *document = rs_room_document_new(edited);
        rs_room_document_keep(document);
        return (RsRecovered){document, FALSE};
    }
    g_autofree char *now = source_hash(saved);
    RsRoomDocument *document = rs_room_document_new(saved);
    rs_room_document_replace(document, "Recovery", edited);
    return (RsRecovered){document, !g_str_equal(now, base)};
}

static RsRecovered read_draft(const char *draft, const char *library, GHashTable *skip)
{
    g_autoptr(RsJsonFile) json = rs_json_load(draft, NULL);
    if (!json)
        return (RsRecovered){0};
    RsJson root = rs_json_root(json);
    const char *uri = "", *base = "", *text = "";
    if (!rs_json_check_format(root, DRAFT_FORMAT, NULL) ||
        !rs_json_read_string(rs_json_get(root, "file"), &uri, NULL) ||
        !rs_json_read_string(rs_json_get(root, "file_sha256"), &base, NULL) ||
        !rs_json_read_string(rs_json_get(root, "room"), &text, NULL))
        return (RsRecovered){0};
    g_autofree char *path = g_filename_from_uri(uri, NULL, NULL);
    if (!path || (skip && g_hash_table_contains(skip, path)))
        return (RsRecovered){0};
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFile) above = g_file_new_for_path(library);
    return g_file_has_prefix(file, above) ? rebuild(path, base, text) : (RsRecovered){0};
}

static gboolean has_room(const GArray *recovered, const char *path)
{
    for (guint i = 0; i < recovered->len; i++)
        if (g_str_equal(
                rs_room_document_room(g_array_index(recovered, RsRecovered, i).document)->path,
                path))
            return TRUE;
    return FALSE;
}

static void recover_folder(RsDrafts *drafts, const char *folder, const char *library,
                           GHashTable *skip, GArray *recovered)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!g_str_has_suffix(name, DRAFT_SUFFIX))
            continue;
        RsRecovered found = read_draft(path, library, skip);
        g_autoptr(RsRoomDocument) document = found.document;
        if (!document || has_room(recovered, rs_room_document_room(document)->path))
            continue;
        gboolean unsaved = rs_room_document_is_unsaved(document);
        if (!unsaved || save_draft(drafts, rs_room_document_room(document), NULL))
            g_remove(path);
        if (unsaved) {
            g_object_ref(document);
            g_array_append_val(recovered, found);
        }
    }
}

static void recovered_clear(gpointer data)
{
    g_object_unref(((RsRecovered *)data)->document);
}

GArray *rs_drafts_recover(RsDrafts *drafts, const char *library, GHashTable *skip)
{
    GArray *recovered = g_array_new(FALSE, FALSE, sizeof(RsRecovered));
    g_array_set_clear_func(recovered, recovered_clear);
    g_autoptr(GDir) dir = g_dir_open(drafts->folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *folder = g_build_filename(drafts->folder, name, NULL);
        int lock = g_str_equal(folder, drafts->own) ? -1 : lock_folder(folder);
        if (lock >= 0) {
            recover_folder(drafts, folder, library, skip, recovered);
            unlock_folder(folder, lock);
        }
    }
    return recovered;
}
