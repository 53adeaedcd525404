/* The writing half of io/json.h. cJSON's own writer follows the locale, and gives every number
 * in a list of pairs a line to itself. */
#include "io/json.h"

#include "io/buffer.h"
#include "io/write.h"

#include <math.h>

#define LINE_WIDTH 100

static void print_scalar(RsBuffer *out, const cJSON *value)
{
    if (cJSON_IsString(value))
        rs_buffer_json(out, value->valuestring);
    else if (cJSON_IsNumber(value) && !isnan(value->valuedouble))
        rs_buffer_number(out, value->valuedouble);
    else if (cJSON_IsBool(value))
        rs_buffer_text(out, cJSON_IsTrue(value) ? "true" : "false");
    else
        rs_buffer_text(out, "null");
}

static void print_key(RsBuffer *out, const cJSON *parent, const cJSON *child)
{
    if (cJSON_IsObject(parent))
        rs_buffer_format(out, "%j: ", child->string);
}

/* Gives up, with FALSE, once `out` is longer than `limit`. */
static gboolean print_on_one_line(RsBuffer *out, const cJSON *value, gsize limit)
{
    if (!cJSON_IsArray(value) && !cJSON_IsObject(value)) {
        print_scalar(out, value);
        return out->length <= limit;
    }
    rs_buffer_text(out, cJSON_IsArray(value) ? "[" : "{");
    for (const cJSON *child = value->child; child; child = child->next) {
        print_key(out, value, child);
        if (!print_on_one_line(out, child, limit))
            return FALSE;
        if (child->next)
            rs_buffer_text(out, ", ");
    }
    rs_buffer_text(out, cJSON_IsArray(value) ? "]" : "}");
    return out->length <= limit;
}

static gboolean holds_only_numbers(const cJSON *value)
{
    if (!cJSON_IsArray(value))
        return cJSON_IsNumber(value);
    for (const cJSON *child = value->child; child; child = child->next)
        if (!holds_only_numbers(child))
            return FALSE;
    return TRUE;
}

static void indent(RsBuffer *out, int depth)
{
    for (int i = 0; i < depth; i++)
        rs_buffer_text(out, "  ");
}

static void print_value(RsBuffer *out, const cJSON *value, int depth, gsize line_start)
{
    gsize start = out->length;
    gboolean unbreakable = !value->child || holds_only_numbers(value);
    if ((depth > 0 || unbreakable) &&
        print_on_one_line(out, value, unbreakable ? G_MAXSIZE : line_start + LINE_WIDTH))
        return;
    out->length = start;
    rs_buffer_text(out, cJSON_IsArray(value) ? "[\n" : "{\n");
    for (const cJSON *child = value->child; child; child = child->next) {
        line_start = out->length;
        indent(out, depth + 1);
        print_key(out, value, child);
        print_value(out, child, depth + 1, line_start);
        rs_buffer_text(out, child->next ? ",\n" : "\n");
    }
    indent(out, depth);
    rs_buffer_text(out, cJSON_IsArray(value) ? "]" : "}");
}

char *rs_json_print(const cJSON *value)
{
    g_auto(RsBuffer) out = {0};
    print_value(&out, value, 0, 0);
    rs_buffer_text(&out, "\n");
    return g_strdup(rs_buffer_string(&out));
}

gboolean rs_json_save(const cJSON *value, const char *path, GError **error)
{
    g_autofree char *text = rs_json_print(value);
    return rs_write_own(path, text, strlen(text), error);
}

void rs_json_set(cJSON *object, const char *key, cJSON *value)
{
    const cJSON *old = rs_json_get((RsJson){NULL, object}, key).node;
    g_autofree char *old_key = old ? g_strdup(old->string) : NULL;
    if (old && value)
        cJSON_ReplaceItemInObjectCaseSensitive(object, old_key, value);
    else if (old)
        cJSON_DeleteItemFromObjectCaseSensitive(object, old_key);
    else if (value)
        cJSON_AddItemToObject(object, key, value);
}

void rs_json_set_text(cJSON *object, const char *key, const char *text)
{
    rs_json_set(object, key, text && *text ? cJSON_CreateString(text) : NULL);
}

void rs_json_set_strings(cJSON *object, const char *key, GStrv strings)
{
    int count = strings ? (int)g_strv_length(strings) : 0;
    rs_json_set(object, key,
                count ? cJSON_CreateStringArray((const char *const *)strings, count) : NULL);
}

cJSON *rs_json_new_path(const char *path)
{
    g_autofree char *uri = path ? g_filename_to_uri(path, NULL, NULL) : NULL;
    return uri ? cJSON_CreateString(uri) : NULL;
}

char *rs_json_path_value(RsJson value)
{
    const char *uri = cJSON_GetStringValue(value.node);
    return uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
}
