/* LDtk projects and level files: a room for each level, from its IntGrid layer. */
#include "formats/import/source.h"
#include "io/file.h"
#include "io/text.h"

typedef struct {
    RsSource *source;
    RsSourceChoice choice;
    GHashTable *values; /* "layer/value" -> its definition, a cJSON */
    GHashTable *places; /* "layer/value" -> place in the source's symbols */
    GHashTable *files;  /* the level files read */
} Reader;

static char *value_key(RsJson layer_id, double value)
{
    return g_strdup_printf("%.0f/%.0f", cJSON_GetNumberValue(layer_id.node), value);
}

static void index_values(Reader *reader, RsJson project)
{
    RS_JSON_EACH (layer, rs_json_get(rs_json_get(project, "defs"), "layers")) {
        RsJson id = rs_json_get(layer, "uid");
        RS_JSON_EACH (value, rs_json_get(layer, "intGridValues")) {
            double number = cJSON_GetNumberValue(rs_json_get(value, "value").node);
            g_hash_table_insert(reader->values, value_key(id, number), (gpointer)value.node);
        }
    }
}

/* 0 on failure. */
static guint find_symbol(Reader *reader, RsJson layer, int value, GError **error)
{
    RsSource *source = reader->source;
    g_autofree char *key = value_key(rs_json_get(layer, "layerDefUid"), value);
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(reader->places, key));
    if (place)
        return place;
    RsSymbol *symbol = rs_source_add_symbol(source, g_strdup_printf("%d", value), error);
    if (!symbol)
        return rs_json_locate(layer, error);
    RsJson definition = {layer.file, g_hash_table_lookup(reader->values, key)};
    const char *colour = rs_source_text(definition, "color");
    symbol->name = g_strdup(rs_source_text(definition, "identifier"));
    symbol->has_colour = colour && rs_text_parse_colour(colour, &symbol->colour);
    if (g_hash_table_size(source->marker_sets) > 0 &&
        g_strcmp0(rs_source_text(layer, "__identifier"), "Markers") == 0)
        symbol->stated = g_strdup(value == 0 ? "outside" : symbol->name);
    place = source->symbols->len - 1;
    g_hash_table_insert(reader->places, g_steal_pointer(&key), GUINT_TO_POINTER(place));
    return place;
}

static gboolean read_size(RsJson layer, int *width, int *height, GError **error)
{
    return rs_json_require(layer, "__cWid", error) && rs_json_require(layer, "__cHei", error) &&
           rs_json_read_int(rs_json_get(layer, "__cWid"), 0, G_MAXINT, width, error) &&
           rs_json_read_int(rs_json_get(layer, "__cHei"), 0, G_MAXINT, height, error);
}

static gboolean read_layer(Reader *reader, RsJson layer, RsSourceGrid *grid, GError **error)
{
    int width, height;
    RsJson cells = rs_json_get(layer, "intGridCsv");
    if (!read_size(layer, &width, &height, error) || !rs_json_require(layer, "intGridCsv", error) ||
        !rs_json_check_list(cells, error))
        return FALSE;
    if (width != grid->width || height != grid->height)
        return rs_json_fail(layer, error, "layers to be stacked must have one grid size");
    if (cJSON_GetArraySize(cells.node) != width * height)
        return rs_json_fail(cells, error, "the layer holds %d cells, but its size calls for %d",
                            cJSON_GetArraySize(cells.node), width * height);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    guint16 *to = grid->cells;
    RS_JSON_EACH (cell, cells) {
        int value = 0;
        if (!rs_json_read_int(cell, 0, G_MAXINT, &value, error))
            return FALSE;
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(seen, GINT_TO_POINTER(value)));
        if (place == 0) {
            place = find_symbol(reader, layer, value, error);
            if (place == 0)
                return FALSE;
            g_hash_table_insert(seen, GINT_TO_POINTER(value), GUINT_TO_POINTER(place));
        }
        if (value != 0 || *to == 0)
            *to = (guint16)place;
        to++;
    }
    return TRUE;
}

static gboolean read_level(Reader *reader, RsJson level, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GArray) layers = g_array_new(FALSE, FALSE, sizeof(RsJson));
    RS_JSON_EACH (layer, rs_json_get(level, "layerInstances")) {
        const char *name = rs_source_text(layer, "__identifier");
        if (name && g_strcmp0(rs_source_text(layer, "__type"), "IntGrid") == 0) {
            g_ptr_array_add(names, (gpointer)name);
            g_array_append_val(layers, layer);
        }
    }
    g_autoptr(GArray) chosen =
        rs_source_choose_layers(reader->source, names, "IntGrid", reader->choice, error);
    if (!chosen)
        return rs_json_locate(level, error);
    RsJson first = g_array_index(layers, RsJson, g_array_index(chosen, guint, 0));
    int width, height;
    if (!read_size(first, &width, &height, error))
        return FALSE;
    const char *name = rs_source_text(level, "identifier");
    RsSourceGrid *grid = rs_source_add_grid(reader->source, name, width, height, error);
    if (!grid)
        return rs_json_locate(first, error);
    RS_JSON_EACH (field, rs_json_get(level, "fieldInstances"))
        rs_source_take_property(reader->source, grid, rs_source_text(field, "__identifier"),
                                rs_source_text(field, "__value"));
    for (guint i = 0; i < chosen->len; i++) {
        if (!read_layer(reader, g_array_index(layers, RsJson, g_array_index(chosen, guint, i)),
                        grid, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_external_level(Reader *reader, RsJson reference, GError **error)
{
    g_autofree char *path = rs_file_beside(reader->source->path, reference.node->valuestring);
    if (!g_hash_table_add(reader->files, g_canonicalize_filename(path, NULL)))
        return rs_json_fail(reference, error, "another level is kept in this file too");
    g_autoptr(RsJsonFile) file = rs_json_load(path, error);
    return file && read_level(reader, rs_json_root(file), error);
}

/* Of a project, or of one of its worlds. */
static gboolean read_levels(Reader *reader, RsJson owner, GError **error)
{
    RS_JSON_EACH (level, rs_json_get(owner, "levels")) {
        RsJson reference = rs_json_get(level, "externalRelPath");
        gboolean external = cJSON_IsString(reference.node) &&
                            cJSON_GetArraySize(rs_json_get(level, "layerInstances").node) == 0;
        if (!(external ? read_external_level(reader, reference, error)
                       : read_level(reader, level, error)))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_ldtk(RsSource *source, const char *bytes, gsize size, RsSourceChoice choice,
                          GError **error)
{
    g_autoptr(RsJsonFile) file = rs_json_parse(bytes, size, source->path, error);
    if (!file)
        return FALSE;
    RsJson root = rs_json_root(file);
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reader reader = {source, choice, values, places, files};
    if (rs_json_get(root, "layerInstances").node)
        return read_level(&reader, root, error);
    index_values(&reader, root);
    RS_JSON_EACH (world, rs_json_get(root, "worlds")) {
        if (!read_levels(&reader, world, error))
            return FALSE;
    }
    return read_levels(&reader, root, error);
}

static gboolean is_ldtk(const char *start)
{
    return *start == '{' && (strstr(start, "\"LDtk") || strstr(start, "\"jsonVersion\""));
}

const RsImporter rs_importer_ldtk = {
    .extensions = "ldtk ldtkl",
    .recognises = is_ldtk,
    .read = read_ldtk,
};
