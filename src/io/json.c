#include "io/json.h"

#include "base/error.h"
#include "io/file.h"
#include "io/json_scan.h"
#include "io/text.h"

#include <math.h>

struct RsJsonFile {
    char *path;
    char *text;
    cJSON *root;
    GArray *offsets;     /* guint32: of each value, in the order they are written */
    GArray *line_starts; /* guint32 */
};

/* Every cJSON parse writes to one global, its last error. */
G_LOCK_DEFINE_STATIC(parser);

static gboolean check_unique_keys(RsJson value, GError **error)
{
    g_autoptr(GHashTable) seen = NULL;
    if (cJSON_IsObject(value.node) && value.node->child && value.node->child->next)
        seen = g_hash_table_new(g_str_hash, g_str_equal);
    RS_JSON_EACH (child, value) {
        if (seen && !g_hash_table_add(seen, child.node->string))
            return rs_json_fail(child, error, "duplicate key \"%s\"; keep one of the two",
                                child.node->string);
        if (child.node->child && !check_unique_keys(child, error))
            return FALSE;
    }
    return TRUE;
}

/* Only numbers use `valueint`, so every other value keeps its place in `offsets` there. */
static void number_values(cJSON *node, int *count)
{
    for (; node; node = node->next) {
        if (!cJSON_IsNumber(node) && !cJSON_IsBool(node))
            node->valueint = *count;
        (*count)++;
        number_values(node->child, count);
    }
}

static GArray *find_line_starts(const char *text)
{
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(guint32));
    guint32 start = 0;
    g_array_append_val(starts, start);
    for (RsLine line = {.next = text}; rs_text_next_line(&line);) {
        start = (guint32)(line.next - text);
        if (line.next > line.start + line.length)
            g_array_append_val(starts, start);
    }
    return starts;
}

RsJsonFile *rs_json_parse(const void *bytes, gsize size, const char *path, GError **error)
{
    g_autoptr(RsJsonFile) file = g_new0(RsJsonFile, 1);
    file->path = g_strdup(path);
    gsize length = 0;
    if (!(file->text = rs_text_decode(bytes, size, path, NULL, &length, error)) ||
        !(file->offsets = rs_json_scan(file->text, path, error)))
        return NULL;
    G_LOCK(parser);
    file->root = cJSON_ParseWithLength(file->text, length);
    G_UNLOCK(parser);
    if (!file->root) {
        rs_error_at(error, path, 1, 1, "there is not enough memory to read this JSON");
        return NULL;
    }
    int count = 0;
    number_values(file->root, &count);
    file->line_starts = find_line_starts(file->text);
    return check_unique_keys(rs_json_root(file), error) ? g_steal_pointer(&file) : NULL;
}

RsJsonFile *rs_json_load(const char *path, GError **error)
{
    gsize size = 0;
    g_autofree char *bytes = rs_file_read(path, &size, error);
    return bytes ? rs_json_parse(bytes, size, path, error) : NULL;
}

void rs_json_free(RsJsonFile *file)
{
    if (!file)
        return;
    g_free(file->path);
    g_free(file->text);
    cJSON_Delete(file->root);
    g_clear_pointer(&file->offsets, g_array_unref);
    g_clear_pointer(&file->line_starts, g_array_unref);
    g_free(file);
}

RsJson rs_json_root(const RsJsonFile *file)
{
    return (RsJson){file, file->root};
}

const char *rs_json_path(const RsJsonFile *file)
{
    return file->path;
}

RsJson rs_json_get(RsJson object, const char *key)
{
    const cJSON *found = NULL;
    if (cJSON_IsObject(object.node)) {
        RS_JSON_EACH (member, object) {
            if (g_ascii_strcasecmp(member.node->string, key) != 0)
                continue;
            if (g_str_equal(member.node->string, key))
                return member;
            found = found ? found : member.node;
        }
    }
    return (RsJson){object.file, found};
}

/* Counts the values written before `wanted`. */
static gboolean count_to(const cJSON *node, const cJSON *wanted, guint *count)
{
    for (; node; node = node->next) {
        if (node == wanted)
            return TRUE;
        (*count)++;
        if (node->child && count_to(node->child, wanted, count))
            return TRUE;
    }
    return FALSE;
}

void rs_json_place(RsJson value, int *line, int *column)
{
    *line = *column = 1;
    if (!value.node || !value.file)
        return;
    const RsJsonFile *file = value.file;
    guint index = 0;
    if (cJSON_IsNumber(value.node) || cJSON_IsBool(value.node))
        count_to(file->root, value.node, &index);
    else
        index = value.node->valueint;
    if (index >= file->offsets->len)
        return;
    guint32 offset = g_array_index(file->offsets, guint32, index);
    guint low = 0, high = file->line_starts->len;
    while (high - low > 1) {
        guint middle = (low + high) / 2;
        *(g_array_index(file->line_starts, guint32, middle) <= offset ? &low : &high) = middle;
    }
    guint32 start = g_array_index(file->line_starts, guint32, low);
    rs_text_place(file->text + start, offset - start, line, column);
    *line = (int)low + 1;
}

gboolean rs_json_fail(RsJson value, GError **error, const char *format, ...)
{
    g_autofree char *cause = RS_FORMAT_ARGUMENTS(format);
    rs_error_at(error, NULL, 0, 0, "%s", cause);
    return rs_json_locate(value, error);
}

gboolean rs_json_locate(RsJson value, GError **error)
{
    int line, column;
    rs_json_place(value, &line, &column);
    return rs_error_locate(error, value.file ? value.file->path : NULL, line, column);
}

gboolean rs_json_fail_unknown(RsJson value, const char *what, const char *name,
                              const char *const *known, GError **error)
{
    g_autofree char *hint = rs_error_suggest(name, known);
    return rs_json_fail(value, error, "unknown %s \"%s\"; %s", what, name, hint);
}

G_GNUC_PRINTF(3, 4)
static gboolean must_be(RsJson value, GError **error, const char *format, ...)
{
    g_autofree char *kind = RS_FORMAT_ARGUMENTS(format);
    if (value.node->string)
        return rs_json_fail(value, error, "\"%s\" must be %s", value.node->string, kind);
    return rs_json_fail(value, error, "this must be %s", kind);
}

static int place_among(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++)
        if (g_ascii_strcasecmp(words[i], word) == 0)
            return i;
    return -1;
}

gboolean rs_json_check_object(RsJson value, const char *const *keys, GError **error)
{
    if (value.node && !cJSON_IsObject(value.node))
        return must_be(value, error, "an object, in { }");
    if (!keys)
        return TRUE;
    static const char *const always[] = {"$schema", "comment", NULL};
    RS_JSON_EACH (member, value) {
        const char *key = member.node->string;
        int place = place_among(keys, key);
        if (place < 0 && place_among(always, key) < 0)
            return rs_json_fail_unknown(member, "key", key, keys, error);
        if (place >= 0 && rs_json_get(value, keys[place]).node != member.node)
            return rs_json_fail(member, error, "duplicate key \"%s\"; keep one of the two", key);
    }
    return TRUE;
}

gboolean rs_json_check_list(RsJson value, GError **error)
{
    return !value.node || cJSON_IsArray(value.node) || must_be(value, error, "a list, in [ ]");
}

gboolean rs_json_check_format(RsJson root, int newest, GError **error)
{
    RsJson value = rs_json_get(root, "format");
    int format = 1;
    return rs_json_read_int(value, 1, G_MAXINT, &format, error) &&
           (format <= newest ||
            rs_json_fail(value, error,
                         "format %d is newer than this Roomsmith reads (%d); upgrade Roomsmith",
                         format, newest));
}

gboolean rs_json_require(RsJson object, const char *key, GError **error)
{
    return !object.node || rs_json_get(object, key).node ||
           rs_json_fail(object, error, "\"%s\" is missing; add it here", key);
}

gboolean rs_json_read_bool(RsJson value, gboolean *out, GError **error)
{
    if (!value.node)
        return TRUE;
    if (!cJSON_IsBool(value.node))
        return must_be(value, error, "true or false");
    *out = cJSON_IsTrue(value.node);
    return TRUE;
}

static gboolean is_between(const cJSON *node, double least, double most)
{
    return cJSON_IsNumber(node) && node->valuedouble >= least && node->valuedouble <= most;
}

static gboolean is_whole_between(const cJSON *node, int least, int most)
{
    return is_between(node, least, most) && floor(node->valuedouble) == node->valuedouble;
}

gboolean rs_json_read_int(RsJson value, int least, int most, int *out, GError **error)
{
    if (!value.node)
        return TRUE;
    if (!is_whole_between(value.node, least, most))
        return must_be(value, error, "a whole number from %d to %d", least, most);
    *out = (int)value.node->valuedouble;
    return TRUE;
}

gboolean rs_json_read_number(RsJson value, double least, double most, double *out, GError **error)
{
    if (!value.node)
        return TRUE;
    if (!is_between(value.node, least, most)) {
        char low[G_ASCII_DTOSTR_BUF_SIZE], high[G_ASCII_DTOSTR_BUF_SIZE];
        return must_be(value, error, "a number from %s to %s",
                       g_ascii_formatd(low, sizeof low, "%.10g", least),
                       g_ascii_formatd(high, sizeof high, "%.10g", most));
    }
    *out = value.node->valuedouble;
    return TRUE;
}

gboolean rs_json_read_ints(RsJson value, int count, int least, int most, int *out, GError **error)
{
    if (!value.node)
        return TRUE;
    gboolean sound = cJSON_IsArray(value.node) && cJSON_GetArraySize(value.node) == count;
    RS_JSON_EACH (item, value)
        sound = sound && is_whole_between(item.node, least, most);
    if (!sound)
        return must_be(value, error, "a list of %d whole numbers from %d to %d", count, least,
                       most);
    RS_JSON_EACH (item, value)
        *out++ = (int)item.node->valuedouble;
    return TRUE;
}

gboolean rs_json_read_string(RsJson value, const char **out, GError **error)
{
    if (!value.node)
        return TRUE;
    if (!cJSON_IsString(value.node))
        return must_be(value, error, "text, in double quotes");
    *out = value.node->valuestring;
    return TRUE;
}

gboolean rs_json_read_colour(RsJson value, guint32 *out, GError **error)
{
    const char *text = NULL;
    return rs_json_read_string(value, &text, error) &&
           (!text || rs_text_parse_colour(text, out) ||
            rs_json_fail(value, error, "\"%s\" is not a colour; write #rrggbb", text));
}

gboolean rs_json_read_strings(RsJson value, GStrv *out, GError **error)
{
    if (!value.node)
        return TRUE;
    g_autoptr(GStrvBuilder) strings = g_strv_builder_new();
    if (cJSON_IsString(value.node))
        g_strv_builder_add(strings, value.node->valuestring);
    else if (!cJSON_IsArray(value.node))
        return must_be(value, error, "text or a list of texts");
    RS_JSON_EACH (item, value) {
        const char *text = "";
        if (!rs_json_read_string(item, &text, error))
            return FALSE;
        g_strv_builder_add(strings, text);
    }
    g_strfreev(*out);
    *out = g_strv_builder_end(strings);
    return TRUE;
}

gboolean rs_json_read_choice(RsJson value, const char *const *choices, int *out, GError **error)
{
    const char *text = NULL;
    if (!rs_json_read_string(value, &text, error))
        return FALSE;
    if (!text)
        return TRUE;
    int place = place_among(choices, text);
    if (place < 0)
        return rs_json_fail_unknown(value, value.node->string ? value.node->string : "word", text,
                                    choices, error);
    *out = place;
    return TRUE;
}

gboolean rs_json_read_copy(RsJson value, char **out, GError **error)
{
    const char *text = NULL;
    if (!rs_json_read_string(value, &text, error))
        return FALSE;
    if (text) {
        g_free(*out);
        *out = g_strdup(text);
    }
    return TRUE;
}
