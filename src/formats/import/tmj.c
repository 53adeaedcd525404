/* Tiled's JSON maps. */
#include "formats/import/tiled_cells.h"

/* Groups nest no deeper than RS_JSON_MAX_DEPTH. */
static void find_layers(RsJson parent, const char *groups, GPtrArray *names, GArray *layers)
{
    RS_JSON_EACH (child, rs_json_get(parent, "layers")) {
        const char *type = rs_source_text(child, "type");
        g_autofree char *name = rs_tiled_layer_name(groups, rs_source_text(child, "name"));
        if (g_strcmp0(type, "group") == 0) {
            find_layers(child, name, names, layers);
        } else if (g_strcmp0(type, "tilelayer") == 0 && names->len <= RS_SOURCE_MAX_LAYERS) {
            g_ptr_array_add(names, g_steal_pointer(&name));
            g_array_append_val(layers, child);
        }
    }
}

static gboolean read_rect(RsJson object, RsRect *rect, GError **error)
{
    const int most = RS_TILED_MAX_COORDINATE;
    return rs_json_read_int(rs_json_get(object, "x"), -most, most, &rect->x, error) &&
           rs_json_read_int(rs_json_get(object, "y"), -most, most, &rect->y, error) &&
           rs_json_read_int(rs_json_get(object, "width"), 0, most, &rect->width, error) &&
           rs_json_read_int(rs_json_get(object, "height"), 0, most, &rect->height, error);
}

/* `holder` is `layer` itself, or a chunk in it. */
static gboolean read_chunk(RsTiledMap *tiled, RsJson layer, RsJson holder, RsRect rect,
                           GError **error)
{
    if (!read_rect(holder, &rect, error) || !rs_json_require(holder, "data", error))
        return FALSE;
    guint32 *ids = rs_tiled_cells_add(tiled, rect, error);
    if (!ids)
        return rs_json_locate(holder, error);
    RsJson data = rs_json_get(holder, "data");
    gsize count = (gsize)rect.width * rect.height, found = 0;
    if (cJSON_IsString(data.node)) {
        const char *encoding = rs_source_text(layer, "encoding");
        return rs_tiled_cells_decode(data.node->valuestring, encoding ? encoding : "base64",
                                     rs_source_text(layer, "compression"), ids, count, error) ||
               rs_json_locate(data, error);
    }
    if (!rs_json_check_list(data, error))
        return FALSE;
    RS_JSON_EACH (cell, data) {
        double id = 0;
        /* Some writers give ids with flip bits as signed numbers. */
        if (!rs_json_read_number(cell, G_MININT32, G_MAXUINT32, &id, error))
            return FALSE;
        if (found < count)
            ids[found] = (guint32)(gint64)id;
        found++;
    }
    return rs_tiled_cells_check_count(found, count, error) || rs_json_locate(data, error);
}

static gboolean read_layer(RsTiledMap *tiled, RsJson map, RsJson layer, GError **error)
{
    RsJson chunks = rs_json_get(layer, "chunks");
    RsRect rect = {0};
    if (!chunks.node)
        return read_rect(map, &rect, error) && read_chunk(tiled, layer, layer, rect, error);
    RS_JSON_EACH (chunk, chunks) {
        if (!read_chunk(tiled, layer, chunk, rect, error))
            return FALSE;
    }
    return TRUE;
}

static void read_properties(RsSource *source, RsSourceGrid *grid, RsJson map)
{
    RS_JSON_EACH (property, rs_json_get(map, "properties")) {
        /* Before Tiled 1.2, the properties were an object of names and values. */
        const char *name = property.node->string;
        rs_source_take_property(source, grid, name ? name : rs_source_text(property, "name"),
                                name ? cJSON_GetStringValue(property.node)
                                     : rs_source_text(property, "value"));
    }
}

static gboolean read_map(RsSource *source, RsJson map, RsSourceChoice choice, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) layers = g_array_new(FALSE, FALSE, sizeof(RsJson));
    find_layers(map, NULL, names, layers);
    g_autoptr(GArray) chosen = rs_source_choose_layers(source, names, "tile", choice, error);
    if (!chosen)
        return rs_json_locate(map, error);
    g_auto(RsTiledMap) tiled = rs_tiled_map_begin(source);
    for (guint i = 0; i < chosen->len; i++) {
        RsJson layer = g_array_index(layers, RsJson, g_array_index(chosen, guint, i));
        if (!read_layer(&tiled, map, layer, error))
            return FALSE;
    }
    if (!rs_tiled_tiles_from_json(&tiled, map, error))
        return FALSE;
    gboolean infinite = cJSON_IsTrue(rs_json_get(map, "infinite").node);
    RsSourceGrid *grid = rs_tiled_cells_finish(&tiled, infinite, error);
    if (!grid)
        return rs_json_locate(map, error);
    rs_tiled_note_orientation(source, rs_source_text(map, "orientation"));
    read_properties(source, grid, map);
    return TRUE;
}

static gboolean read_tmj(RsSource *source, const char *bytes, gsize size, RsSourceChoice choice,
                         GError **error)
{
    g_autoptr(RsJsonFile) file = rs_json_parse(bytes, size, source->path, error);
    if (!file)
        return FALSE;
    RsJson root = rs_json_root(file);
    if (!rs_json_get(root, "layers").node)
        return rs_json_fail(root, error,
                            "this is no Tiled map and no LDtk project, so it holds no grid");
    return read_map(source, root, choice, error);
}

static gboolean is_json(const char *start)
{
    return g_str_has_prefix(start, "{\"") && strstr(start, "\":");
}

const RsImporter rs_importer_tmj = {
    .extensions = "tmj json",
    .recognises = is_json,
    .read = read_tmj,
};
