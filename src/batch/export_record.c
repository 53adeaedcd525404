#include "batch/export_record.h"

#include "base/error.h"
#include "io/file.h"
#include "io/json.h"
#include "model/library.h"

#include <glib/gstdio.h>

/* A folder with more files than this that no export wrote is somebody's own. */
#define MOST_STRANGE_FILES 5000

#define HEAD "{\n  \"format\": 1,\n  \"files\": {"
#define TAIL "\n  }\n}\n"

typedef struct {
    const char *name, *room_file;
    RsFingerprint print;
} Written;

struct RsExportRecord {
    char *folder;
    gboolean shared;
    GHashTable *files; /* name -> Written */
    GStringChunk *strings;
};

void rs_export_record_add(RsExportRecord *record, const char *name, const char *room_file,
                          RsFingerprint print)
{
    Written *old = g_hash_table_lookup(record->files, name);
    if (old && g_str_equal(old->room_file, room_file)) {
        old->print = print;
        return;
    }
    /* JSON cannot hold other names, so such files are never pruned. */
    if (!g_utf8_validate(name, -1, NULL) || !g_utf8_validate(room_file, -1, NULL))
        return;
    Written *written = g_new(Written, 1);
    *written = (Written){g_string_chunk_insert(record->strings, name),
                         g_string_chunk_insert(record->strings, room_file), print};
    g_hash_table_replace(record->files, (gpointer)written->name, written);
}

static gboolean read_written(RsExportRecord *record, RsJson item, GError **error)
{
    const cJSON *room = cJSON_GetArrayItem(item.node, 0);
    const cJSON *size = cJSON_GetArrayItem(item.node, 1);
    const cJSON *checksum = cJSON_GetArrayItem(item.node, 2);
    if (!cJSON_IsString(room) || !cJSON_IsNumber(size) || !cJSON_IsNumber(checksum))
        return rs_json_fail(item, error, "expected a room, a size and a checksum");
    RsFingerprint print = {(guint64)CLAMP(size->valuedouble, 0, 1e15),
                           (guint32)CLAMP(checksum->valuedouble, 0, G_MAXUINT32)};
    rs_export_record_add(record, item.node->string, room->valuestring, print);
    return TRUE;
}

/* Ends the text at `*at` before `end`, which must come before any escape, and steps past that. */
static const char *take_until(char **at, const char *end)
{
    char *start = *at, *stop = start + strcspn(start, "\"\\\n");
    if (strncmp(stop, end, strlen(end)) != 0)
        return NULL;
    *stop = '\0';
    *at = stop + strlen(end);
    return start;
}

/* Reads a record that is laid out as it was saved, with no escape in it. A tree of JSON would take
 * a third of the time of an export in which little has changed. */
static gboolean read_as_saved(RsExportRecord *record, const char *path)
{
    g_autofree char *text = rs_file_read(path, &(gsize){0}, NULL);
    if (!text || !g_str_has_prefix(text, HEAD))
        return FALSE;
    char *at = text + strlen(HEAD);
    while (strncmp(at, "\n    \"", strlen("\n    \"")) == 0) {
        at += strlen("\n    \"");
        const char *name = take_until(&at, "\": [\""),
                   *room = name ? take_until(&at, "\", ") : NULL;
        RsFingerprint print = {room ? g_ascii_strtoull(at, &at, 10) : 0};
        if (!room || *at != ',')
            return FALSE;
        print.checksum = (guint32)g_ascii_strtoull(at + 1, &at, 10);
        if (*at != ']')
            return FALSE;
        at += at[1] == ',' ? 2 : 1;
        rs_export_record_add(record, name, room, print);
    }
    return g_str_equal(at, TAIL);
}

static gboolean read_files(RsExportRecord *record, const char *path, GError **error)
{
    if (read_as_saved(record, path))
        return TRUE;
    g_autoptr(RsJsonFile) file = rs_json_load(path, error);
    if (!file)
        return FALSE;
    RsJson root = rs_json_root(file), files = rs_json_get(root, "files");
    if (!rs_json_check_format(root, 1, error) || !rs_json_check_object(files, NULL, error))
        return FALSE;
    RS_JSON_EACH (item, files)
        if (!read_written(record, item, error))
            return FALSE;
    return TRUE;
}

/* `*found` says whether there is such a record. An empty file marks a folder, and lists nothing. */
static gboolean read_record(RsExportRecord *record, const char *name, gboolean *found,
                            GError **error)
{
    g_autofree char *path = g_build_filename(record->folder, name, NULL);
    GStatBuf status;
    *found = g_stat(path, &status) == 0;
    g_autoptr(GError) problem = NULL;
    if (!*found || status.st_size == 0 || read_files(record, path, &problem))
        return TRUE;
    g_autofree char *cause = g_strconcat(
        rs_error_cause(problem),
        " (this file lists what earlier exports wrote; delete it to start afresh)", NULL);
    return rs_error_set(error, problem->code, rs_error_place(problem), cause);
}

/* Whether a room that no export wrote may lie in `below`, which is "" or ends with "/". */
static gboolean may_hold_rooms(const RsExportRecord *record, const char *below, int *patience)
{
    g_autofree char *folder = g_build_filename(record->folder, below, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *entry; listing && (entry = g_dir_read_name(listing));) {
        g_autofree char *name = g_strconcat(below, entry, NULL);
        if (*entry == '.' ||
            (g_hash_table_contains(record->files, name) && !rs_room_is_file_name(entry)))
            continue;
        g_autofree char *inner = g_strconcat(name, "/", NULL);
        g_autofree char *mark = g_build_filename(folder, entry, RS_EXPORT_RECORD, NULL);
        if (rs_room_is_file_name(entry) || --*patience < 0 ||
            (!g_file_test(mark, G_FILE_TEST_EXISTS) && may_hold_rooms(record, inner, patience)))
            return TRUE;
    }
    return FALSE;
}

RsExportRecord *rs_export_record_open(const char *folder, gboolean holds_sources, GError **error)
{
    g_autoptr(RsExportRecord) record = g_new0(RsExportRecord, 1);
    record->folder = g_strdup(folder);
    record->files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    record->strings = g_string_chunk_new(16384);
    gboolean was_shared, was_marked;
    if (!read_record(record, RS_SHARED_EXPORT_RECORD, &was_shared, error) ||
        !read_record(record, RS_EXPORT_RECORD, &was_marked, error))
        return NULL;
    int patience = MOST_STRANGE_FILES;
    record->shared = was_marked && !holds_sources
                         ? FALSE
                         : (holds_sources && !was_marked) || may_hold_rooms(record, "", &patience);
    return g_steal_pointer(&record);
}

void rs_export_record_free(RsExportRecord *record)
{
    g_free(record->folder);
    g_hash_table_unref(record->files);
    g_string_chunk_free(record->strings);
    g_free(record);
}

void rs_export_record_vouch(const RsExportRecord *record, RsOutputFolder *folder)
{
    g_autoptr(GList) files = g_hash_table_get_values(record->files);
    for (GList *link = files; link; link = link->next)
        rs_output_folder_own(folder, ((Written *)link->data)->name, ((Written *)link->data)->print);
}

gboolean rs_export_record_has(const RsExportRecord *record, const char *name)
{
    return g_hash_table_contains(record->files, name);
}

gboolean rs_export_record_is_shared(const RsExportRecord *record)
{
    return record->shared;
}

static int compare_written(gconstpointer a, gconstpointer b)
{
    return strcmp(((const Written *)a)->name, ((const Written *)b)->name);
}

static GList *sorted_files(const RsExportRecord *record)
{
    return g_list_sort(g_hash_table_get_values(record->files), compare_written);
}

guint rs_export_record_prune(RsExportRecord *record, RsOutputFolder *folder,
                             gboolean (*is_gone)(const char *room_file, gpointer data),
                             gpointer data, GPtrArray *errors)
{
    guint count = 0;
    g_autoptr(GList) files = sorted_files(record);
    for (GList *link = files; link; link = link->next) {
        const Written *written = link->data;
        GError *error = NULL;
        gboolean removed = FALSE;
        if (g_str_equal(written->name, written->room_file) || !is_gone(written->room_file, data))
            continue;
        if (rs_output_folder_remove(folder, written->name, written->print, &removed, &error))
            g_hash_table_remove(record->files, written->name);
        else
            g_ptr_array_add(errors, error);
        count += removed;
    }
    return count;
}

gboolean rs_export_record_save(const RsExportRecord *record, RsOutput *output, GError **error)
{
    const char *names[] = {RS_EXPORT_RECORD, RS_SHARED_EXPORT_RECORD};
    RsBuffer *out = rs_output_begin(output, names[record->shared]);
    rs_buffer_text(out, HEAD);
    g_autoptr(GList) files = sorted_files(record);
    for (GList *link = files; link; link = link->next) {
        const Written *written = link->data;
        rs_buffer_format(out, "\n    %j: [%j, %g, %u]%s", written->name, written->room_file,
                         (double)written->print.size, written->print.checksum,
                         link->next ? "," : "");
    }
    rs_buffer_text(out, TAIL);
    if (!rs_output_end(output, NULL, NULL, error))
        return FALSE;
    g_autofree char *other = g_build_filename(record->folder, names[!record->shared], NULL);
    (void)g_unlink(other);
    return TRUE;
}
