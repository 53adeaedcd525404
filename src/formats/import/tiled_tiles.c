#include "formats/import/tiled_tiles.h"

#include "base/error.h"
#include "formats/export/values.h"
#include "io/file.h"

#define MAX_ID 0x0fffffff

struct RsTiledTiles {
    GHashTable *names, *markers; /* tile id -> text */
    RsSource *source;
    gboolean ours; /* the tileset being read is a marker set that we exported */
    int tileset_count;
    gsize bytes_read; /* of tileset files */
};

static RsTiledTiles *tiles_new(RsSource *source)
{
    RsTiledTiles *tiles = g_new0(RsTiledTiles, 1);
    tiles->source = source;
    tiles->names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    tiles->markers = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return tiles;
}

void rs_tiled_tiles_free(RsTiledTiles *tiles)
{
    g_hash_table_unref(tiles->names);
    g_hash_table_unref(tiles->markers);
    g_free(tiles);
}

void rs_tiled_tiles_describe(const RsTiledTiles *tiles, guint32 id, RsSymbol *symbol)
{
    const char *name = g_hash_table_lookup(tiles->names, GUINT_TO_POINTER(id));
    symbol->stated = g_strdup(g_hash_table_lookup(tiles->markers, GUINT_TO_POINTER(id)));
    symbol->name = g_strdup(name ? name : symbol->stated);
}

const char *rs_tiled_property_value(const RsXml *property)
{
    const char *value = rs_xml_get(property, "value");
    return value ? value : rs_xml_text(property);
}

static void learn_tileset(RsTiledTiles *tiles, const char *key, const char *value)
{
    if (value && g_strcmp0(key, RS_MARKERS_PROPERTY) == 0) {
        rs_source_take_markers(tiles->source, value);
        tiles->ours = TRUE;
    }
}

/* `key` is an attribute or a property of the tile. */
static void learn(RsTiledTiles *tiles, int id, const char *key, const char *value)
{
    if (!key || !value || !*value)
        return;
    if (g_str_equal(key, "marker") ||
        (tiles->ours && (g_str_equal(key, "type") || g_str_equal(key, "class"))))
        g_hash_table_insert(tiles->markers, GINT_TO_POINTER(id), g_strdup(value));
    else if (g_str_equal(key, "type") || g_str_equal(key, "class") || g_str_equal(key, "name"))
        g_hash_table_insert(tiles->names, GINT_TO_POINTER(id), g_strdup(value));
}

static gboolean read_xml_tiles(RsTiledTiles *tiles, const RsXml *tileset, int first, GError **error)
{
    tiles->ours = FALSE;
    RS_XML_EACH (property, rs_xml_child(tileset, "properties"), "property")
        learn_tileset(tiles, rs_xml_get(property, "name"), rs_tiled_property_value(property));
    RS_XML_EACH (tile, tileset, "tile") {
        int id = 0;
        if (!rs_xml_read_int(tile, "id", 0, MAX_ID, &id, error))
            return FALSE;
        RS_XML_EACH (property, rs_xml_child(tile, "properties"), "property")
            learn(tiles, first + id, rs_xml_get(property, "name"),
                  rs_tiled_property_value(property));
        learn(tiles, first + id, "class", rs_xml_get(tile, "class"));
        learn(tiles, first + id, "type", rs_xml_get(tile, "type"));
    }
    return TRUE;
}

static gboolean read_json_tiles(RsTiledTiles *tiles, RsJson tileset, int first, GError **error)
{
    tiles->ours = FALSE;
    RS_JSON_EACH (property, rs_json_get(tileset, "properties"))
        learn_tileset(tiles, rs_source_text(property, "name"), rs_source_text(property, "value"));
    RS_JSON_EACH (tile, rs_json_get(tileset, "tiles")) {
        /* Before Tiled 1.2, the tiles were an object with their ids as keys. */
        int id =
            tile.node->string ? (int)(g_ascii_strtoull(tile.node->string, NULL, 10) & MAX_ID) : 0;
        if (!rs_json_read_int(rs_json_get(tile, "id"), 0, MAX_ID, &id, error))
            return FALSE;
        RS_JSON_EACH (property, rs_json_get(tile, "properties"))
            learn(tiles, first + id, rs_source_text(property, "name"),
                  rs_source_text(property, "value"));
        learn(tiles, first + id, "class", rs_source_text(tile, "class"));
        learn(tiles, first + id, "type", rs_source_text(tile, "type"));
    }
    return TRUE;
}

static gboolean read_file(RsTiledTiles *tiles, const char *path, int first, GError **error)
{
    gsize size;
    if (tiles->bytes_read > RS_FILE_MAX_SIZE / 4)
        return rs_error_at(error, path, 0, 0, "the tilesets before it are too large");
    g_autofree char *bytes = rs_file_read(path, &size, error);
    if (!bytes)
        return FALSE;
    tiles->bytes_read += size;
    if (memchr(bytes, '<', MIN(size, 8))) {
        g_autoptr(RsXmlFile) xml = rs_xml_parse(bytes, size, path, error);
        return xml && read_xml_tiles(tiles, xmlDocGetRootElement(xml), first, error);
    }
    g_autoptr(RsJsonFile) json = rs_json_parse(bytes, size, path, error);
    return json && read_json_tiles(tiles, rs_json_root(json), first, error);
}

static void read_external(RsTiledTiles *tiles, const char *reference, int first)
{
    g_autofree char *path = rs_file_beside(tiles->source->path, reference);
    g_autoptr(GError) error = NULL;
    if (!read_file(tiles, path, first, &error))
        rs_source_note(tiles->source, "the tiles of \"%s\" have ids but no names: %s", reference,
                       rs_error_cause(error));
}

#define TOO_MANY "a map may have " G_STRINGIFY(RS_TILED_MAX_TILESETS) " tilesets"

RsTiledTiles *rs_tiled_tiles_from_xml(const RsXml *map, RsSource *source, GError **error)
{
    g_autoptr(RsTiledTiles) tiles = tiles_new(source);
    RS_XML_EACH (tileset, map, "tileset") {
        int first = 1;
        if (++tiles->tileset_count > RS_TILED_MAX_TILESETS) {
            rs_xml_fail(tileset, error, TOO_MANY);
            return NULL;
        }
        if (!rs_xml_read_int(tileset, "firstgid", 1, MAX_ID, &first, error) ||
            !read_xml_tiles(tiles, tileset, first, error))
            return NULL;
        if (rs_xml_get(tileset, "source"))
            read_external(tiles, rs_xml_get(tileset, "source"), first);
    }
    return g_steal_pointer(&tiles);
}

RsTiledTiles *rs_tiled_tiles_from_json(RsJson map, RsSource *source, GError **error)
{
    g_autoptr(RsTiledTiles) tiles = tiles_new(source);
    RS_JSON_EACH (tileset, rs_json_get(map, "tilesets")) {
        int first = 1;
        if (++tiles->tileset_count > RS_TILED_MAX_TILESETS) {
            rs_json_fail(tileset, error, TOO_MANY);
            return NULL;
        }
        if (!rs_json_read_int(rs_json_get(tileset, "firstgid"), 1, MAX_ID, &first, error) ||
            !read_json_tiles(tiles, tileset, first, error))
            return NULL;
        if (rs_source_text(tileset, "source"))
            read_external(tiles, rs_source_text(tileset, "source"), first);
    }
    return g_steal_pointer(&tiles);
}
