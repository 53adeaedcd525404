#include "formats/import/source.h"

#include "base/error.h"
#include "io/buffer.h"
#include "io/file.h"
#include "io/text.h"

#define MAX_NOTES 20

static void symbol_free(gpointer data)
{
    RsSymbol *symbol = data;
    g_free(symbol->key);
    g_free(symbol->name);
    g_free(symbol->stated);
    g_free(symbol->sign);
    g_free(symbol);
}

static void grid_free(gpointer data)
{
    RsSourceGrid *grid = data;
    g_free(grid->name);
    g_free(grid->file);
    g_free(grid->cells);
    rs_room_free(grid->header);
    g_clear_pointer(&grid->read_layers, g_ptr_array_unref);
    g_clear_pointer(&grid->swaps, g_array_unref);
    rs_tile_map_free(grid->map);
    g_free(grid);
}

RsSource *rs_source_new(const char *path)
{
    RsSource *source = g_new0(RsSource, 1);
    source->path = g_strdup(path);
    source->grids = g_ptr_array_new_with_free_func(grid_free);
    source->symbols = g_ptr_array_new_with_free_func(symbol_free);
    source->layers = g_ptr_array_new_with_free_func(g_free);
    source->notes = g_ptr_array_new_with_free_func(g_free);
    source->marker_sets =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)rs_markers_unref);
    source->catalogue = rs_map_catalogue_new();
    source->kind_sets = g_ptr_array_new_with_free_func((GDestroyNotify)rs_kinds_unref);
    source->left_out = rs_tally_new();
    source->parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    source->symbol_places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RsSymbol *padding = rs_source_add_symbol(source, g_strdup(""), NULL);
    rs_symbol_set_empty(padding);
    padding->hidden = TRUE;
    return source;
}

void rs_source_free(RsSource *source)
{
    if (!source)
        return;
    g_free(source->path);
    g_ptr_array_unref(source->grids);
    g_ptr_array_unref(source->symbols);
    g_ptr_array_unref(source->layers);
    g_ptr_array_unref(source->notes);
    g_hash_table_unref(source->marker_sets);
    rs_map_catalogue_free(source->catalogue);
    g_ptr_array_unref(source->kind_sets);
    rs_tally_free(source->left_out);
    g_hash_table_unref(source->parts);
    g_hash_table_unref(source->symbol_places);
    g_free(source);
}

RsSymbol *rs_source_add_symbol(RsSource *source, char *key, GError **error)
{
    if (source->symbols->len > RS_SOURCE_MAX_SYMBOLS) {
        g_free(key);
        rs_error_at(error, NULL, 0, 0,
                    "a file may hold %d different symbols; a picture must have one pixel a cell",
                    RS_SOURCE_MAX_SYMBOLS);
        return NULL;
    }
    RsSymbol *symbol = g_new0(RsSymbol, 1);
    symbol->key = key;
    g_ptr_array_add(source->symbols, symbol);
    return symbol;
}

char *rs_symbol_key(gunichar character)
{
    return character == '*' ? g_strdup("\\*") : g_ucs4_to_utf8(&character, 1, NULL, NULL, NULL);
}

void rs_symbol_set_empty(RsSymbol *symbol)
{
    symbol->stated = g_strdup("outside");
    symbol->is_empty = TRUE;
}

gboolean rs_source_check_size(gint64 width, gint64 height, gint64 cells_before, GError **error)
{
    if (width < 1 || height < 1 || width > RS_SOURCE_MAX_SIDE || height > RS_SOURCE_MAX_SIDE)
        return rs_error_at(error, NULL, 0, 0,
                           "the grid is %" G_GINT64_FORMAT "x%" G_GINT64_FORMAT
                           " cells; each side must be from 1 to %d",
                           width, height, RS_SOURCE_MAX_SIDE);
    if (cells_before + width * height > RS_SOURCE_MAX_CELLS)
        return rs_error_at(error, NULL, 0, 0, "a file may hold %d cells; divide it into several",
                           RS_SOURCE_MAX_CELLS);
    return TRUE;
}

RsSourceGrid *rs_source_add_grid(RsSource *source, const char *name, gint64 width, gint64 height,
                                 GError **error)
{
    if (!rs_source_check_size(width, height, source->cell_count, error))
        return NULL;
    if (source->grids->len == RS_SOURCE_MAX_GRIDS) {
        rs_error_at(error, NULL, 0, 0, "a file may hold %d rooms; divide it into several",
                    RS_SOURCE_MAX_GRIDS);
        return NULL;
    }
    const RsSourceGrid *first = source->grids->len > 0 ? source->grids->pdata[0] : NULL;
    RsSourceGrid *grid = g_new0(RsSourceGrid, 1);
    grid->name = g_strdup(name);
    grid->width = (int)width;
    grid->height = (int)height;
    grid->cells = g_new0(guint16, width * height);
    grid->header = rs_room_new(1, 1, first ? first->header->markers : NULL);
    source->cell_count += width * height;
    g_ptr_array_add(source->grids, grid);
    return grid;
}

gboolean rs_source_error_has_no_place(GError *const *error)
{
    return error && !rs_error_place(*error).file;
}

gboolean rs_source_count_layer(RsSource *source, gint64 width, gint64 height, GError **error)
{
    if (!rs_source_check_size(width, height, 0, error))
        return FALSE;
    if (source->layer_cell_count + width * height > (gint64)RS_SOURCE_MAX_LAYER_CELLS)
        return rs_error_at(error, NULL, 0, 0,
                           "the layers of a file may hold %d cells; divide it into several",
                           RS_SOURCE_MAX_LAYER_CELLS);
    source->layer_cell_count += width * height;
    return TRUE;
}

gboolean rs_source_count_object(RsSource *source, GError **error)
{
    return ++source->object_count <= RS_SOURCE_MAX_OBJECTS ||
           rs_error_at(error, NULL, 0, 0, "a file may hold %d objects; divide it into several",
                       RS_SOURCE_MAX_OBJECTS);
}

char *rs_source_add_part(RsSource *source, const char *owner, const char *reference)
{
    char *path = rs_file_beside(owner, reference);
    g_hash_table_add(source->parts, g_canonicalize_filename(path, NULL));
    return path;
}

char *rs_source_value_text(RsJson value)
{
    if (!value.node || cJSON_IsNull(value.node))
        return NULL;
    if (cJSON_IsString(value.node))
        return g_strdup(value.node->valuestring);
    if (!cJSON_IsNumber(value.node))
        return g_strchomp(rs_json_print(value.node));
    g_auto(RsBuffer) text = {0};
    rs_buffer_number(&text, value.node->valuedouble);
    return g_strndup(text.bytes, text.length);
}

void rs_source_note(RsSource *source, const char *format, ...)
{
    g_autofree char *note = RS_FORMAT_ARGUMENTS(format);
    if (source->notes->len < MAX_NOTES &&
        !g_ptr_array_find_with_equal_func(source->notes, note, g_str_equal, NULL))
        g_ptr_array_add(source->notes, g_steal_pointer(&note));
}

/* The whole name counts before the name without its groups, and the exact case before any. */
static gboolean find_layers(const GPtrArray *layers, const char *wanted, GArray *places)
{
    guint before = places->len;
    for (int pass = 0; pass < 4 && places->len == before; pass++) {
        for (guint i = 0; i < layers->len; i++) {
            const char *name = layers->pdata[i];
            const char *slash = pass % 2 ? strrchr(name, '/') : NULL;
            name = slash ? slash + 1 : name;
            if (pass < 2 ? g_str_equal(name, wanted) : rs_text_same(name, wanted))
                g_array_append_val(places, i);
        }
    }
    return places->len > before;
}

static char *list_layers(const GPtrArray *layers)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < MIN(layers->len, 12); i++)
        g_string_append_printf(list, "%s\"%s\"", i ? ", " : "", (char *)layers->pdata[i]);
    if (layers->len > 12)
        g_string_append(list, ", ...");
    return g_string_free(list, FALSE);
}

GArray *rs_source_choose_layers(RsSource *source, GPtrArray *layers, const char *kind,
                                RsSourceChoice choice, GError **error)
{
    if (layers->len == 0) {
        rs_error_at(error, NULL, 0, 0, "there is no %s layer, so no grid to import", kind);
        return NULL;
    }
    if (layers->len > RS_SOURCE_MAX_LAYERS) {
        rs_error_at(error, NULL, 0, 0, "a map may have %d %s layers", RS_SOURCE_MAX_LAYERS, kind);
        return NULL;
    }
    for (guint i = source->layers->len; source->grids->len == 0 && i < layers->len; i++)
        g_ptr_array_add(source->layers, g_strdup(layers->pdata[i]));
    g_autofree char *list = list_layers(layers);
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(guint));
    for (const char *const *name = choice.layers; name && *name; name++) {
        guint before = chosen->len;
        if (!g_utf8_validate(*name, -1, NULL) || !find_layers(layers, *name, chosen)) {
            rs_error_at(error, NULL, 0, 0, "there is no %s layer \"%s\"; choose from %s", kind,
                        *name, list);
            return NULL;
        }
        if (chosen->len > before + 1)
            rs_source_note(source, "%u layers are called \"%s\"; all of them were read",
                           chosen->len - before, *name);
    }
    source->layers_were_named = chosen->len > 0;
    if (chosen->len == 0) {
        guint place = layers->len - 1;
        while (place > 0 && g_ascii_strcasecmp(layers->pdata[place], "markers") != 0)
            place--;
        if (layers->len > 1 && !choice.every_layer &&
            g_ascii_strcasecmp(layers->pdata[place], "markers") != 0)
            rs_source_note(source, "read the first of the layers %s; name a layer to read another",
                           list);
        g_array_append_val(chosen, place);
    }
    return g_steal_pointer(&chosen);
}

void rs_source_take_markers(RsSource *source, const char *text)
{
    if (g_hash_table_contains(source->marker_sets, text) ||
        g_hash_table_size(source->marker_sets) == RS_SOURCE_MAX_GRIDS)
        return;
    g_autoptr(GError) error = NULL;
    RsMarkers *markers = rs_markers_parse(text, strlen(text), source->path, &error);
    if (markers)
        g_hash_table_insert(source->marker_sets, g_strdup(text), markers);
    else
        rs_source_note(source, "left out its marker set: %s", rs_error_cause(error));
}

static void take_kinds(RsSource *source, const char *text)
{
    g_autoptr(GError) error = NULL;
    RsKinds *kinds = rs_kinds_parse(text, strlen(text), NULL, &error);
    if (kinds)
        g_ptr_array_add(source->kind_sets, kinds);
    else
        rs_source_note(source, "left out its kinds: %s", rs_error_cause(error));
}

static void take_header(RsSource *source, RsSourceGrid *grid, const char *lines)
{
    g_autofree char *text =
        g_strdup_printf("size: %dx%d\n%s\n---\n", MIN(grid->width, RS_ROOM_MAX_SIDE),
                        MIN(grid->height, RS_ROOM_MAX_SIDE), lines);
    g_autoptr(GError) error = NULL;
    RsRoom *header = rs_room_parse(text, strlen(text), NULL, grid->header->markers, &error);
    if (!header) {
        rs_source_note(source, "left out a room's header: %s", rs_error_cause(error));
        return;
    }
    g_clear_pointer(&header->source, g_bytes_unref);
    rs_room_free(grid->header);
    grid->header = header;
}

static gboolean is_ours(const char *key, const char *name)
{
    /* LDtk's names cannot hold a colon. */
    return g_str_has_prefix(key, "roomsmith") && (key[9] == ':' || key[9] == '_') &&
           g_str_equal(key + 10, name);
}

gboolean rs_source_takes_property(const char *key)
{
    return is_ours(key, "markers") || is_ours(key, "kinds") || is_ours(key, "header") ||
           is_ours(key, "file") || rs_text_same(key, "name") || rs_text_same(key, "tags");
}

void rs_source_take_property(RsSource *source, RsSourceGrid *grid, const char *key,
                             const char *value)
{
    if (!key || !value)
        return;
    RsRoom *header = grid->header;
    g_autofree char *line = g_strstrip(g_strdelimit(g_strdup(value), "\r\n", ' '));
    if (is_ours(key, "markers") && *value) {
        rs_source_take_markers(source, value);
    } else if (is_ours(key, "kinds") && *value) {
        take_kinds(source, value);
    } else if (is_ours(key, "header") && !grid->header_is_whole) {
        grid->header_is_whole = TRUE;
        take_header(source, grid, value);
    } else if (is_ours(key, "file") && !grid->file && *value) {
        grid->file = g_strdup(value);
    } else if (rs_text_same(key, "name") && !grid->header_is_whole && *line) {
        g_free(header->name);
        header->name = g_steal_pointer(&line);
    } else if (rs_text_same(key, "tags") && !grid->header_is_whole) {
        g_strfreev(header->tags);
        header->tags = rs_tags_parse(line);
    }
}
