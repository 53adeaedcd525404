#include "play/table.h"

#include "base/array.h"

static void row_clear(gpointer row)
{
    g_array_unref(((RsTableRow *)row)->weights);
}

RsTable *rs_table_new(RsGameData *data)
{
    RsTable *table = g_new0(RsTable, 1);
    table->rows = RS_ARRAY_NEW(RsTableRow, row_clear);
    g_ptr_array_add(data->all_tables, table);
    return table;
}

void rs_table_free(RsTable *table)
{
    g_array_unref(table->rows);
    g_free(table);
}

static GArray *add_row(RsTable *table, const RsThingKind *kind)
{
    RsTableRow row = {kind, g_array_new(FALSE, FALSE, sizeof(double))};
    g_array_append_val(table->rows, row);
    return row.weights;
}

void rs_table_add(RsTable *table, const RsThingKind *kind)
{
    double weight = 1;
    g_array_append_val(add_row(table, kind), weight);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

gpointer rs_table_find_named(GHashTable *named, const char *what, const char *name, RsJson place,
                             GError **error)
{
    gpointer found = g_hash_table_lookup(named, name);
    if (!found) {
        guint count = 0;
        g_autofree const char **names =
            (const char **)g_hash_table_get_keys_as_array(named, &count);
        qsort((void *)names, count, sizeof *names, compare_names);
        rs_json_fail_unknown(place, what, name, names, error);
    }
    return found;
}

static gboolean read_weight(RsJson value, GArray *weights, GError **error)
{
    double weight = 0;
    if (!rs_json_read_number(value, 0, RS_GAME_MAX_NUMBER, &weight, error))
        return FALSE;
    g_array_append_val(weights, weight);
    return TRUE;
}

static gboolean read_weights(RsJson value, GArray *weights, GError **error)
{
    if (!cJSON_IsArray(value.node))
        return read_weight(value, weights, error);
    RS_JSON_EACH (item, value)
        if (!read_weight(item, weights, error))
            return FALSE;
    return weights->len > 0 || rs_json_fail(value, error, "give a weight for at least one level");
}

gboolean rs_table_read_rows(RsTable *table, const RsGameData *data, RsJson rows, GError **error)
{
    if (!rs_json_check_object(rows, NULL, error))
        return FALSE;
    RS_JSON_EACH (row, rows) {
        const RsThingKind *kind = NULL;
        if (!g_str_equal(row.node->string, "nothing")) {
            kind = rs_table_find_named(data->kinds, "monster, item or feature", row.node->string,
                                       row, error);
            if (!kind)
                return FALSE;
        }
        if (!read_weights(row, add_row(table, kind), error))
            return FALSE;
    }
    return TRUE;
}

gboolean rs_table_read(RsGameData *data, RsJson value, const RsTable **table, GError **error)
{
    if (cJSON_IsObject(value.node)) {
        RsTable *written = rs_table_new(data);
        *table = written;
        return rs_table_read_rows(written, data, value, error);
    }
    const char *name = NULL;
    if (!rs_json_read_string(value, &name, error))
        return FALSE;
    if (name)
        *table = rs_table_find_named(data->tables, "table or thing", name, value, error);
    return !name || *table;
}

static double weight_at(const RsTable *table, guint row, int depth)
{
    const GArray *weights = g_array_index(table->rows, RsTableRow, row).weights;
    return g_array_index(weights, double, MIN((guint)depth, weights->len - 1));
}

const RsThingKind *rs_table_roll(const RsTable *table, int depth, RsRandom *random)
{
    if (!table)
        return NULL;
    double total = 0;
    for (guint i = 0; i < table->rows->len; i++)
        total += weight_at(table, i, depth);
    double roll = rs_random_share(random) * total;
    double passed = 0;
    for (guint i = 0; i < table->rows->len; i++) {
        passed += weight_at(table, i, depth);
        if (roll < passed)
            return g_array_index(table->rows, RsTableRow, i).kind;
    }
    return NULL;
}
