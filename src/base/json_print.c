/* The writing half of base/json.h. cJSON's own printer follows the locale, and gives every number
 * in a list of pairs a line to itself. */
#include "base/json.h"

#include "base/file.h"

#include <math.h>

#define LINE_WIDTH 100

static void print_string(GString *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_c(out, '"');
    for (const char *at = valid; *at; at++) {
        if (*at == '"' || *at == '\\')
            g_string_append_c(out, '\\');
        if ((guint8)*at < ' ')
            g_string_append_printf(out, *at == '\n' ? "\\n" : "\\u%04x", *at);
        else
            g_string_append_c(out, *at);
    }
    g_string_append_c(out, '"');
}

static void print_scalar(GString *out, const cJSON *value)
{
    if (cJSON_IsString(value)) {
        print_string(out, value->valuestring);
    } else if (cJSON_IsNumber(value) && isfinite(value->valuedouble)) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(digits, sizeof digits, "%.15g", value->valuedouble);
        if (g_ascii_strtod(digits, NULL) != value->valuedouble)
            g_ascii_dtostr(digits, sizeof digits, value->valuedouble);
        g_string_append(out, digits);
    } else if (cJSON_IsBool(value)) {
        g_string_append(out, cJSON_IsTrue(value) ? "true" : "false");
    } else {
        g_string_append(out, "null");
    }
}

static gboolean is_container(const cJSON *value)
{
    return cJSON_IsArray(value) || cJSON_IsObject(value);
}

static void print_key(GString *out, const cJSON *parent, const cJSON *child)
{
    if (cJSON_IsObject(parent)) {
        print_string(out, child->string);
        g_string_append(out, ": ");
    }
}

/* Gives up, with FALSE, once `out` is longer than `limit`. */
static gboolean print_on_one_line(GString *out, const cJSON *value, gsize limit)
{
    if (!is_container(value)) {
        print_scalar(out, value);
        return out->len <= limit;
    }
    g_string_append_c(out, cJSON_IsArray(value) ? '[' : '{');
    for (const cJSON *child = value->child; child; child = child->next) {
        print_key(out, value, child);
        if (!print_on_one_line(out, child, limit))
            return FALSE;
        if (child->next)
            g_string_append(out, ", ");
    }
    g_string_append_c(out, cJSON_IsArray(value) ? ']' : '}');
    return out->len <= limit;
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

static void print_value(GString *out, const cJSON *value, int depth, gsize line_start)
{
    gsize start = out->len;
    gboolean unbreakable = !value->child || holds_only_numbers(value);
    if ((depth > 0 || unbreakable) &&
        print_on_one_line(out, value, unbreakable ? G_MAXSIZE : line_start + LINE_WIDTH))
        return;
    g_string_truncate(out, start);
    g_string_append(out, cJSON_IsArray(value) ? "[\n" : "{\n");
    for (const cJSON *child = value->child; child; child = child->next) {
        line_start = out->len;
        g_string_append_printf(out, "%*s", 2 * depth + 2, "");
        print_key(out, value, child);
        print_value(out, child, depth + 1, line_start);
        g_string_append(out, child->next ? ",\n" : "\n");
    }
    g_string_append_printf(out, "%*s%c", 2 * depth, "", cJSON_IsArray(value) ? ']' : '}');
}

char *rs_json_print(const cJSON *value)
{
    GString *out = g_string_new(NULL);
    print_value(out, value, 0, 0);
    g_string_append_c(out, '\n');
    return g_string_free(out, FALSE);
}

gboolean rs_json_save(const cJSON *value, const char *path, GError **error)
{
    g_autofree char *text = rs_json_print(value);
    return rs_file_save(path, text, strlen(text), error);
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
