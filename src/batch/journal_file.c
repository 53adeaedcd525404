#include "batch/journal_file.h"

#include "base/error.h"
#include "io/buffer.h"
#include "io/file.h"
#include "io/json.h"
#include "io/write.h"

static void append_side(RsBuffer *text, const char *key, GBytes *bytes)
{
    g_autofree char *encoded =
        g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    rs_buffer_format(text, ", '%s': '%s'", key, encoded);
}

gboolean rs_journal_file_save(const char *path, const RsRewrite *rewrites, guint count,
                              GError **error)
{
    g_autofree char *root = g_path_get_dirname(path);
    g_auto(RsBuffer) text = {0};
    rs_buffer_format(&text, "{'format': 1, 'files': [\n");
    for (guint i = 0; i < count; i++) {
        g_autofree char *relative = rs_file_relative(root, rewrites[i].path);
        if (!rs_file_stays_below(relative))
            return rs_error_at(error, rewrites[i].path, 0, 0, "this file is not below %s", root);
        /* Escaped as in a URI, because a file's name need not be UTF-8. */
        g_autofree char *escaped = g_uri_escape_string(relative, "/ ", FALSE);
        rs_buffer_format(&text, "%s{'path': %j", i > 0 ? ",\n" : "", escaped);
        append_side(&text, "before", rewrites[i].before);
        append_side(&text, "after", rewrites[i].after);
        rs_buffer_text(&text, "}");
        if (text.length > RS_FILE_MAX_SIZE - 16)
            return rs_error_at(error, root, 0, 0,
                               "the journal of this edit would be over %d MB; edit fewer rooms at "
                               "a time",
                               RS_FILE_MAX_SIZE >> 20);
    }
    rs_buffer_text(&text, "\n]}\n");
    return rs_write_own(path, text.bytes, text.length, error);
}

static void clear_rewrite(RsRewrite *rewrite)
{
    g_free(rewrite->path);
    g_bytes_unref(rewrite->before);
    g_bytes_unref(rewrite->after);
}

GArray *rs_rewrites_new(void)
{
    return RS_ARRAY_NEW(RsRewrite, clear_rewrite);
}

static GBytes *decode_side(const char *encoded)
{
    gsize size = 0;
    guchar *bytes = g_base64_decode(encoded, &size);
    return g_bytes_new_take(bytes, size);
}

static gboolean read_rewrite(RsJson item, const char *root, GArray *rewrites, GError **error)
{
    const char *escaped = NULL, *before = NULL, *after = NULL;
    if (!rs_json_check_object(item, (const char *const[]){"path", "before", "after", NULL},
                              error) ||
        !rs_json_require(item, "path", error) || !rs_json_require(item, "before", error) ||
        !rs_json_require(item, "after", error) ||
        !rs_json_read_string(rs_json_get(item, "path"), &escaped, error) ||
        !rs_json_read_string(rs_json_get(item, "before"), &before, error) ||
        !rs_json_read_string(rs_json_get(item, "after"), &after, error))
        return FALSE;
    g_autofree char *relative = g_uri_unescape_string(escaped, NULL);
    if (!relative || !rs_file_stays_below(relative))
        return rs_json_fail(item, error, "\"%s\" is not a path below the journal's folder",
                            escaped);
    RsRewrite rewrite = {g_build_filename(root, relative, NULL), decode_side(before),
                         decode_side(after)};
    g_array_append_val(rewrites, rewrite);
    return TRUE;
}

GArray *rs_journal_file_load(const char *path, GError **error)
{
    g_autoptr(RsJsonFile) file = rs_json_load(path, error);
    if (!file)
        return NULL;
    RsJson json = rs_json_root(file);
    if (!rs_json_check_format(json, 1, error) ||
        !rs_json_check_object(json, (const char *const[]){"format", "files", NULL}, error) ||
        !rs_json_check_list(rs_json_get(json, "files"), error))
        return NULL;
    g_autofree char *root = g_path_get_dirname(path);
    g_autoptr(GArray) rewrites = rs_rewrites_new();
    RsJson files = rs_json_get(json, "files");
    RS_JSON_EACH (item, files) {
        if (!read_rewrite(item, root, rewrites, error))
            return NULL;
    }
    return g_steal_pointer(&rewrites);
}
