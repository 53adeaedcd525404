/* What a Tiled map's tilesets say about their tiles. */
#include "formats/import/tiled_cells.h"

#include "base/error.h"
#include "formats/export/values.h"
#include "io/file.h"

#define MAX_ID 0x0fffffff

const char *rs_tiled_property_value(const RsXml *property)
{
    const char *value = rs_xml_get(property, "value");
    return value ? value : rs_xml_text(property);
}

static void learn_tileset(RsTiledMap *tiled, const char *key, const char *value)
{
    if (value && g_strcmp0(key, RS_MARKERS_PROPERTY) == 0) {
        rs_source_take_markers(tiled->source, value);
        tiled->ours = TRUE;
    }
}

/* `key` is an attribute or a property of the tile. */
static void learn(RsTiledMap *tiled, int id, const char *key, const char *value)
{
    if (!key || !value || !*value)
        return;
    if (g_str_equal(key, "marker") ||
        (tiled->ours && (g_str_equal(key, "type") || g_str_equal(key, "class"))))
        g_hash_table_insert(tiled->markers, GINT_TO_POINTER(id), g_strdup(value));
    else if (g_str_equal(key, "type") || g_str_equal(key, "class") || g_str_equal(key, "name"))
        g_hash_table_insert(tiled->names, GINT_TO_POINTER(id), g_strdup(value));
}

static gboolean read_xml_tiles(RsTiledMap *tiled, const RsXml *tileset, int first, GError **error)
{
    tiled->ours = FALSE;
    RS_XML_EACH (property, rs_xml_child(tileset, "properties"), "property")
        learn_tileset(tiled, rs_xml_get(property, "name"), rs_tiled_property_value(property));
    RS_XML_EACH (tile, tileset, "tile") {
        int id = 0;
        if (!rs_xml_read_int(tile, "id", 0, MAX_ID, &id, error))
            return FALSE;
        RS_XML_EACH (property, rs_xml_child(tile, "properties"), "property")
            learn(tiled, first + id, rs_xml_get(property, "name"),
                  rs_tiled_property_value(property));
        learn(tiled, first + id, "class", rs_xml_get(tile, "class"));
        learn(tiled, first + id, "type", rs_xml_get(tile, "type"));
    }
    return TRUE;
}

static gboolean read_json_tiles(RsTiledMap *tiled, RsJson tileset, int first, GError **error)
{
    tiled->ours = FALSE;
    RS_JSON_EACH (property, rs_json_get(tileset, "properties"))
        learn_tileset(tiled, rs_source_text(property, "name"), rs_source_text(property, "value"));
    RS_JSON_EACH (tile, rs_json_get(tileset, "tiles")) {
        /* Before Tiled 1.2, the tiles were an object with their ids as keys. */
        int id =
            tile.node->string ? (int)(g_ascii_strtoull(tile.node->string, NULL, 10) & MAX_ID) : 0;
        if (!rs_json_read_int(rs_json_get(tile, "id"), 0, MAX_ID, &id, error))
            return FALSE;
        RS_JSON_EACH (property, rs_json_get(tile, "properties"))
            learn(tiled, first + id, rs_source_text(property, "name"),
                  rs_source_text(property, "value"));
        learn(tiled, first + id, "class", rs_source_text(tile, "class"));
        learn(tiled, first + id, "type", rs_source_text(tile, "type"));
    }
    return TRUE;
}

static gboolean read_file(RsTiledMap *tiled, const char *path, int first, GError **error)
{
    gsize size;
    if (tiled->bytes_read > RS_FILE_MAX_SIZE / 4)
        return rs_error_at(error, path, 0, 0, "the tilesets before it are too large");
    g_autofree char *bytes = rs_file_read(path, &size, error);
    if (!bytes)
        return FALSE;
    tiled->bytes_read += size;
    if (memchr(bytes, '<', MIN(size, 8))) {
        g_autoptr(RsXmlFile) xml = rs_xml_parse(bytes, size, path, error);
        return xml && read_xml_tiles(tiled, xmlDocGetRootElement(xml), first, error);
    }
    g_autoptr(RsJsonFile) json = rs_json_parse(bytes, size, path, error);
    return json && read_json_tiles(tiled, rs_json_root(json), first, error);
}

static void read_external(RsTiledMap *tiled, const char *reference, int first)
{
    g_autofree char *path = rs_file_beside(tiled->source->path, reference);
    g_autoptr(GError) error = NULL;
    if (!read_file(tiled, path, first, &error))
        rs_source_note(tiled->source, "the tiles of \"%s\" have ids but no names: %s", reference,
                       rs_error_cause(error));
}

#define TOO_MANY "a map may have " G_STRINGIFY(RS_TILED_MAX_TILESETS) " tilesets"

gboolean rs_tiled_tiles_from_xml(RsTiledMap *tiled, const RsXml *map, GError **error)
{
    RS_XML_EACH (tileset, map, "tileset") {
        int first = 1;
        if (++tiled->tileset_count > RS_TILED_MAX_TILESETS)
            return rs_xml_fail(tileset, error, TOO_MANY);
        if (!rs_xml_read_int(tileset, "firstgid", 1, MAX_ID, &first, error) ||
            !read_xml_tiles(tiled, tileset, first, error))
            return FALSE;
        if (rs_xml_get(tileset, "source"))
            read_external(tiled, rs_xml_get(tileset, "source"), first);
    }
    return TRUE;
}

gboolean rs_tiled_tiles_from_json(RsTiledMap *tiled, RsJson map, GError **error)
{
    RS_JSON_EACH (tileset, rs_json_get(map, "tilesets")) {
        int first = 1;
        if (++tiled->tileset_count > RS_TILED_MAX_TILESETS)
            return rs_json_fail(tileset, error, TOO_MANY);
        if (!rs_json_read_int(rs_json_get(tileset, "firstgid"), 1, MAX_ID, &first, error) ||
            !read_json_tiles(tiled, tileset, first, error))
            return FALSE;
        if (rs_source_text(tileset, "source"))
            read_external(tiled, rs_source_text(tileset, "source"), first);
    }
    return TRUE;
}
