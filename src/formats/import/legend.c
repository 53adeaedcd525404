#include "formats/import/legend.h"

#include "base/error.h"
#include "io/buffer.h"
#include "io/json.h"
#include "io/text.h"

#define NEWEST_FORMAT 1

struct RsLegend {
    GPtrArray *keys;    /* those of `by_key`, in the order they were set */
    GHashTable *by_key; /* a marker's name, or NULL for a blank */
    GHashTable *places; /* of each key in `keys` */
    RsJsonFile *file;   /* or NULL */
};

RsLegend *rs_legend_new(void)
{
    RsLegend *legend = g_new0(RsLegend, 1);
    legend->keys = g_ptr_array_new();
    legend->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    legend->places = g_hash_table_new(g_str_hash, g_str_equal);
    return legend;
}

void rs_legend_free(RsLegend *legend)
{
    if (!legend)
        return;
    g_hash_table_unref(legend->places);
    g_hash_table_unref(legend->by_key);
    g_ptr_array_unref(legend->keys);
    g_clear_pointer(&legend->file, rs_json_free);
    g_free(legend);
}

const char *rs_legend_path(const RsLegend *legend)
{
    return legend && legend->file ? rs_json_path(legend->file) : NULL;
}

void rs_legend_set(RsLegend *legend, const char *key, const char *marker)
{
    char *copy = g_strdup(key);
    if (g_hash_table_insert(legend->by_key, copy, marker && *marker ? g_strdup(marker) : NULL)) {
        g_hash_table_insert(legend->places, copy, GUINT_TO_POINTER(legend->keys->len));
        g_ptr_array_add(legend->keys, copy);
    }
}

void rs_legend_move(RsLegend *legend, const char *key, int place)
{
    guint from = GPOINTER_TO_UINT(g_hash_table_lookup(legend->places, key));
    g_ptr_array_insert(legend->keys, place, g_ptr_array_remove_index(legend->keys, from));
    for (guint i = 0; i < legend->keys->len; i++)
        g_hash_table_insert(legend->places, legend->keys->pdata[i], GUINT_TO_POINTER(i));
}

int rs_legend_count(const RsLegend *legend)
{
    return legend ? (int)legend->keys->len : 0;
}

const char *rs_legend_key(const RsLegend *legend, int entry)
{
    return legend->keys->pdata[entry];
}

int rs_legend_find(const RsLegend *legend, const char *key)
{
    return rs_legend_get(legend, key) ? GPOINTER_TO_INT(g_hash_table_lookup(legend->places, key))
                                      : -1;
}

const char *rs_legend_get(const RsLegend *legend, const char *key)
{
    return legend && key && *key ? g_hash_table_lookup(legend->by_key, key) : NULL;
}

/* A spreadsheet may write 1 as "1.0" or "1E+00". */
static const char *get_as_whole_number(const RsLegend *legend, const char *key)
{
    char *end = NULL, whole[32];
    double number = g_ascii_strtod(key, &end);
    if (end == key || *end || !strpbrk(key, ".+") || !(ABS(number) <= G_MAXUINT32) ||
        number != (double)(gint64)number)
        return NULL;
    g_snprintf(whole, sizeof whole, "%" G_GINT64_FORMAT, (gint64)number);
    return rs_legend_get(legend, whole);
}

const char *rs_legend_marker(const RsLegend *legend, const RsSymbol *symbol)
{
    const char *marker = rs_legend_get(legend, symbol->key);
    if (!marker)
        marker = rs_legend_get(legend, symbol->name);
    if (!marker)
        marker = get_as_whole_number(legend, symbol->key);
    if (!marker && !symbol->is_empty)
        marker = rs_legend_get(legend, RS_LEGEND_REST);
    return marker ? marker : symbol->stated;
}

static gboolean read_entry(RsLegend *legend, RsJson member, GError **error)
{
    const char *key = member.node->string;
    if (g_str_equal(key, "$schema") || rs_text_same(key, "comment"))
        return TRUE;
    if (rs_text_same(key, "format") && cJSON_IsNumber(member.node))
        return rs_json_check_format(rs_json_root(member.file), NEWEST_FORMAT, error);
    if (!cJSON_IsString(member.node) && !cJSON_IsNull(member.node))
        return rs_json_fail(
            member, error, "\"%s\" must be given a marker's name, such as \"wall\", or \"outside\"",
            key);
    if (legend->keys->len == RS_LEGEND_MAX_ENTRIES)
        return rs_json_fail(member, error, "a legend may have %d entries", RS_LEGEND_MAX_ENTRIES);
    guint32 colour;
    gboolean is_colour = strlen(key) == 7 && rs_text_parse_colour(key, &colour);
    g_autofree char *usual = is_colour ? g_ascii_strdown(key, -1) : g_strdup(key);
    if (g_hash_table_contains(legend->by_key, usual))
        return rs_json_fail(member, error, "duplicate key: the colour %s is named twice", usual);
    rs_legend_set(legend, usual, cJSON_GetStringValue(member.node));
    return TRUE;
}

/* It takes `file`, which may be NULL. */
static RsLegend *legend_from_json(RsJsonFile *file, GError **error)
{
    if (!file)
        return NULL;
    g_autoptr(RsLegend) legend = rs_legend_new();
    legend->file = file;
    RsJson root = rs_json_root(file);
    if (!cJSON_IsObject(root.node)) {
        rs_json_fail(root, error,
                     "a legend is an object such as {\"x\": \"wall\", \"*\": \"floor\"}");
        return NULL;
    }
    RS_JSON_EACH (member, root) {
        if (!read_entry(legend, member, error))
            return NULL;
    }
    return g_steal_pointer(&legend);
}

RsLegend *rs_legend_parse(const void *bytes, gsize size, const char *path, GError **error)
{
    return legend_from_json(rs_json_parse(bytes, size, path, error), error);
}

RsLegend *rs_legend_load(const char *path, GError **error)
{
    return legend_from_json(rs_json_load(path, error), error);
}

RsLegend *rs_legend_open(const char *name, GError **error)
{
    if (g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return rs_legend_load(name, error);
    g_autoptr(GString) names = g_string_new(NULL);
    for (const RsStockLegend *stock = rs_stock_legends(); stock->name; stock++) {
        if (g_ascii_strcasecmp(stock->name, name) == 0)
            return rs_legend_new_stock(stock);
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", stock->name);
    }
    rs_error_at(error, name, 0, 0, "there is no such legend file; the stock legends are %s",
                names->str);
    return NULL;
}

gboolean rs_legend_fail(const RsLegend *legend, const char *marker, GError **error,
                        const char *what)
{
    if (legend && legend->file) {
        RS_JSON_EACH (member, rs_json_root(legend->file)) {
            if (g_strcmp0(cJSON_GetStringValue(member.node), marker) == 0)
                return rs_json_fail(member, error, "%s", what);
        }
    }
    return rs_error_at(error, NULL, 0, 0, "%s", what);
}

char *rs_legend_print(const RsLegend *legend)
{
    g_auto(RsBuffer) text = {0};
    rs_buffer_text(&text, "{");
    for (guint i = 0; i < legend->keys->len; i++) {
        const char *marker = g_hash_table_lookup(legend->by_key, legend->keys->pdata[i]);
        rs_buffer_format(&text, "%s\n  %j: %j", i ? "," : "", legend->keys->pdata[i],
                         marker ? marker : "");
    }
    rs_buffer_text(&text, "\n}\n");
    return g_strndup(text.bytes, text.length);
}
