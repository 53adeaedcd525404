/* An import and its legend: what that lacks, and one to begin with. */
#include "base/error.h"
#include "batch/import.h"
#include "formats/import/signs.h"
#include "formats/import/source.h"

#define SYMBOLS_NAMED 12

/* The symbols (char *) of the source that have no marker, as a message names them. `first`, unless
 * NULL, gets the first of them that has a place in the file. */
static GPtrArray *list_unmapped(const RsSource *source, const RsLegend *legend,
                                const RsSymbol **first)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    if (rs_signs_read_layers(legend, source)) {
        g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        RS_PTR_ARRAY_EACH (const RsSourceGrid, grid, source->grids) {
            g_autoptr(RsMarks) marks =
                rs_legend_get(legend, RS_LEGEND_REST) ? NULL : rs_signs_mark(legend, source, grid);
            for (guint i = 0; marks && i < marks->unmapped->len; i++) {
                const char *name = marks->unmapped->pdata[i];
                if (g_hash_table_add(seen, g_strdup(name)))
                    g_ptr_array_add(names, g_strdup_printf("\"%s\"", name));
            }
        }
        return names;
    }
    RS_PTR_ARRAY_EACH (const RsSymbol, symbol, source->symbols) {
        if (symbol->count == 0 || rs_legend_marker(legend, symbol))
            continue;
        if (first && names->len == 0)
            *first = symbol;
        g_ptr_array_add(names, symbol->name
                                   ? g_strdup_printf("\"%s\" (%s)", symbol->key, symbol->name)
                                   : g_strdup_printf("\"%s\"", symbol->key));
    }
    return names;
}

gboolean rs_import_check_mapped(const RsSource *source, const RsLegend *legend, GError **error)
{
    const RsSymbol *first = &(RsSymbol){0};
    g_autoptr(GPtrArray) names = list_unmapped(source, legend, &first);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(names->len, SYMBOLS_NAMED); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", (char *)names->pdata[i]);
    if (names->len > SYMBOLS_NAMED)
        g_string_append_printf(list, " and %u more", names->len - SYMBOLS_NAMED);
    return names->len == 0 ||
           rs_error_at(error, source->path, first->line, first->column,
                       "the legend has no marker for %s; name %s, or give \"*\" for the rest",
                       list->str, names->len > 1 ? "them" : "it");
}

int rs_import_count_unmapped(const RsImport *import, const RsLegend *legend)
{
    g_autoptr(GHashTable) all = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RS_PTR_ARRAY_EACH (const RsSource, source, import->sources) {
        g_autoptr(GPtrArray) names = list_unmapped(source, legend, NULL);
        RS_PTR_ARRAY_EACH (const char, name, names)
            g_hash_table_add(all, g_strdup(name));
    }
    return (int)g_hash_table_size(all);
}

GHashTable *rs_import_ambiguous_ids(const RsImport *import)
{
    g_autoptr(GHashTable) signs = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTable *ambiguous = g_hash_table_new(g_str_hash, g_str_equal);
    RS_PTR_ARRAY_EACH (const RsSource, source, import->sources) {
        RS_PTR_ARRAY_EACH (const RsSymbol, symbol, source->symbols) {
            const char *other = g_hash_table_lookup(signs, symbol->key);
            if (!symbol->sign || symbol->stated)
                continue;
            if (!other)
                g_hash_table_insert(signs, symbol->key, symbol->sign);
            else if (!g_str_equal(other, symbol->sign))
                g_hash_table_insert(ambiguous, symbol->key, source->path);
        }
    }
    return ambiguous;
}

/* Where one id means different tiles in different files, their names or signs tell them apart. */
static void add_symbols(RsLegend *proposed, const RsImport *import, const RsLegend *legend)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);
    RS_ARRAY_EACH (const RsSymbol, symbol, import->symbols)
        if (!g_hash_table_add(seen, symbol->key))
            g_hash_table_add(shared, symbol->key);
    RS_ARRAY_EACH (const RsSymbol, symbol, import->symbols) {
        gboolean by_name = symbol->name && g_hash_table_contains(shared, symbol->key);
        rs_legend_set(proposed, by_name ? symbol->name : symbol->key,
                      rs_legend_marker(legend, symbol));
    }
}

RsLegend *rs_import_propose_legend(const RsImport *import, const RsLegend *legend)
{
    RsLegend *proposed = rs_legend_new();
    gboolean by_signs = rs_signs_read_layers(legend, NULL);
    if (!by_signs)
        add_symbols(proposed, import, legend);
    for (int i = 0; i < rs_legend_count(legend); i++) {
        const char *key = rs_legend_key(legend, i);
        if (by_signs || g_str_has_prefix(key, "object:"))
            rs_legend_set(proposed, key, rs_legend_get(legend, key));
    }
    return proposed;
}

/* An IntGrid already says what the ground is, so its values' names are all there is to go by. */
static gboolean guess_values(RsLegend *legend, const RsImport *import)
{
    const RsSourceGrid *grid = g_array_index(import->rooms, RsImportRoom, 0).grid;
    const RsMapLayer *layer = grid->map ? grid->read_layers->pdata[0] : NULL;
    if (!layer || !layer->values)
        return FALSE;
    RS_ARRAY_EACH (const RsSymbol, symbol, import->symbols) {
        const char *marker = symbol->stated ? symbol->stated : rs_signs_guess_ground(symbol->name);
        if (!marker && g_str_equal(symbol->key, "0"))
            marker = "floor";
        else if (!marker && (!symbol->name || layer->value_names->len == 1))
            marker = rs_signs_guess_ground(layer->name);
        rs_legend_set(legend, symbol->key, marker);
    }
    return TRUE;
}

RsLegend *rs_import_guess_legend(const RsImport *import)
{
    RsLegend *legend = rs_legend_new();
    g_autoptr(GArray) signs = rs_signs_list(import->sources);
    gboolean has_values = import->rooms->len > 0 && guess_values(legend, import);
    gboolean has_walls = FALSE;
    RS_ARRAY_EACH (const RsSymbol, sign, signs)
        has_walls |= !has_values && g_strcmp0(sign->stated, "wall") == 0;
    g_autoptr(GHashTable) ambiguous = rs_import_ambiguous_ids(import);
    if (!has_values && !has_walls && g_hash_table_size(ambiguous) == 0)
        add_symbols(legend, import, NULL);
    RS_PTR_ARRAY_EACH (const RsSource, source, import->sources) {
        RS_PTR_ARRAY_EACH (const RsSymbol, symbol, source->symbols) {
            if (!has_walls && symbol->sign && g_hash_table_size(ambiguous) > 0)
                rs_legend_set(legend, symbol->sign, symbol->stated);
        }
    }
    RS_ARRAY_EACH (const RsSymbol, sign, signs) {
        if (g_str_has_prefix(sign->key, "object:") ? sign->stated != NULL : !has_values)
            rs_legend_set(legend, sign->key,
                          has_walls || g_str_has_prefix(sign->key, "object:") ? sign->stated
                                                                              : NULL);
    }
    if (has_walls)
        rs_legend_set(legend, RS_LEGEND_REST, "floor");
    return legend;
}
