/* Tiled's XML maps. */
#include "formats/import/tiled_cells.h"

/* Groups nest no deeper than RS_XML_MAX_DEPTH. */
static void find_layers(const RsXml *parent, const char *groups, GPtrArray *names,
                        GPtrArray *layers)
{
    RS_XML_EACH (child, parent, NULL) {
        if (names->len > RS_SOURCE_MAX_LAYERS)
            return;
        gboolean is_group = g_str_equal(rs_xml_name(child), "group");
        if (!is_group && !g_str_equal(rs_xml_name(child), "layer"))
            continue;
        g_autofree char *name = rs_tiled_layer_name(groups, rs_xml_get(child, "name"));
        if (is_group) {
            find_layers(child, name, names, layers);
        } else {
            g_ptr_array_add(names, g_steal_pointer(&name));
            g_ptr_array_add(layers, (gpointer)child);
        }
    }
}

static gboolean read_rect(const RsXml *element, RsRect *rect, GError **error)
{
    const int most = RS_TILED_MAX_COORDINATE;
    return rs_xml_read_int(element, "x", -most, most, &rect->x, error) &&
           rs_xml_read_int(element, "y", -most, most, &rect->y, error) &&
           rs_xml_read_int(element, "width", 0, most, &rect->width, error) &&
           rs_xml_read_int(element, "height", 0, most, &rect->height, error);
}

/* `holder` is `data` itself, or a chunk in it. */
static gboolean read_chunk(RsTiledMap *tiled, const RsXml *data, const RsXml *holder, RsRect rect,
                           GError **error)
{
    guint32 *ids = rs_tiled_cells_add(tiled, rect, error);
    if (!ids)
        return rs_xml_locate(holder, error);
    gsize count = (gsize)rect.width * rect.height, found = 0;
    const char *encoding = rs_xml_get(data, "encoding");
    if (encoding && *encoding)
        return rs_tiled_cells_decode(rs_xml_text(holder), encoding, rs_xml_get(data, "compression"),
                                     ids, count, error) ||
               rs_xml_locate(holder, error);
    RS_XML_EACH (tile, holder, "tile") {
        if (found < count && !rs_xml_read_uint32(tile, "gid", &ids[found], error))
            return FALSE;
        found++;
    }
    return rs_tiled_cells_check_count(found, count, error) || rs_xml_locate(holder, error);
}

static gboolean read_layer(RsTiledMap *tiled, const RsXml *map, const RsXml *layer,
                           gboolean infinite, GError **error)
{
    const RsXml *data = rs_xml_child(layer, "data");
    if (!data)
        return rs_xml_fail(layer, error, "the layer has no <data>");
    if (!infinite && !rs_xml_child(data, "chunk")) {
        RsRect rect = {0};
        return read_rect(map, &rect, error) && read_rect(layer, &rect, error) &&
               read_chunk(tiled, data, data, rect, error);
    }
    RS_XML_EACH (chunk, data, "chunk") {
        RsRect rect = {0};
        if (!read_rect(chunk, &rect, error) || !read_chunk(tiled, data, chunk, rect, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_map(RsSource *source, const RsXml *map, RsSourceChoice choice, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) layers = g_ptr_array_new();
    find_layers(map, NULL, names, layers);
    g_autoptr(GArray) chosen = rs_source_choose_layers(source, names, "tile", choice, error);
    if (!chosen)
        return rs_xml_locate(map, error);
    gboolean infinite = g_strcmp0(rs_xml_get(map, "infinite"), "1") == 0;
    g_auto(RsTiledMap) tiled = rs_tiled_map_begin(source);
    for (guint i = 0; i < chosen->len; i++) {
        if (!read_layer(&tiled, map, layers->pdata[g_array_index(chosen, guint, i)], infinite,
                        error))
            return FALSE;
    }
    if (!rs_tiled_tiles_from_xml(&tiled, map, error))
        return FALSE;
    RsSourceGrid *grid = rs_tiled_cells_finish(&tiled, infinite, error);
    if (!grid)
        return rs_xml_locate(map, error);
    rs_tiled_note_orientation(source, rs_xml_get(map, "orientation"));
    RS_XML_EACH (property, rs_xml_child(map, "properties"), "property")
        rs_source_take_property(source, grid, rs_xml_get(property, "name"),
                                rs_tiled_property_value(property));
    return TRUE;
}

static gboolean read_tmx(RsSource *source, const char *bytes, gsize size, RsSourceChoice choice,
                         GError **error)
{
    g_autoptr(RsXmlFile) file = rs_xml_parse(bytes, size, source->path, error);
    if (!file)
        return FALSE;
    const RsXml *root = xmlDocGetRootElement(file);
    if (!g_str_equal(rs_xml_name(root), "map"))
        return rs_xml_fail(root, error, "this is a <%s>, not a Tiled <map>, so it holds no grid",
                           rs_xml_name(root));
    return read_map(source, root, choice, error);
}

static gboolean is_xml(const char *start)
{
    return g_str_has_prefix(start, "<?xml") || g_str_has_prefix(start, "<map");
}

const RsImporter rs_importer_tmx = {
    .extensions = "tmx",
    .recognises = is_xml,
    .read = read_tmx,
};
