/* A Tiled map's tilesets, and the other files that it refers to. A tile is read when it is first
 * placed, so a large tileset costs a small map little. */
#include "base/error.h"
#include "formats/export/values.h"
#include "formats/import/tiled.h"
#include "io/file.h"
#include "io/png_read.h"

enum {
    UNREAD,
    DESCRIBED,
    ANIMATED
};

typedef struct {
    RsXmlFile *xml;
    RsJsonFile *json;
} File;

typedef struct {
    RsMapTileset *tileset;
    RsTiledNode node;
    gboolean is_the_maps; /* and not only a template's */
    gboolean is_measured;
    GHashTable *tiles; /* id -> RsTiledNode */
} Tileset;

static void file_free(gpointer data)
{
    File *file = data;
    g_clear_pointer(&file->xml, xmlFreeDoc);
    g_clear_pointer(&file->json, rs_json_free);
    g_free(file);
}

static void tileset_free(gpointer data)
{
    g_hash_table_unref(((Tileset *)data)->tiles);
    g_free(data);
}

RsTiledReader rs_tiled_reader_begin(RsSource *source)
{
    return (RsTiledReader){.source = source,
                           .files =
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, file_free),
                           .tilesets = g_ptr_array_new_with_free_func(tileset_free),
                           .progress = g_byte_array_new(),
                           .defaults = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                             (GDestroyNotify)g_ptr_array_unref)};
}

void rs_tiled_reader_clear(RsTiledReader *reader)
{
    rs_tile_map_free(reader->map);
    g_ptr_array_unref(reader->tilesets);
    g_hash_table_unref(reader->files);
    g_byte_array_unref(reader->progress);
    g_hash_table_unref(reader->defaults);
}

static File *read_file(RsTiledReader *reader, const char *path, GError **error)
{
    gsize size;
    if (reader->bytes_read > RS_FILE_MAX_SIZE / 4) {
        rs_error_at(error, path, 0, 0, "the tilesets and templates before it are too large");
        return NULL;
    }
    g_autofree char *bytes = rs_file_read(path, &size, error);
    if (!bytes)
        return NULL;
    reader->bytes_read += size;
    File file = {0};
    if (memchr(bytes, '<', MIN(size, 8)))
        file.xml = rs_xml_parse(bytes, size, path, error);
    else
        file.json = rs_json_parse(bytes, size, path, error);
    return file.xml || file.json ? g_memdup2(&file, sizeof file) : NULL;
}

RsTiledNode rs_tiled_open(RsTiledReader *reader, RsTiledNode owner, const char *reference,
                          GError **error)
{
    g_autofree char *path = rs_source_add_part(reader->source, rs_tiled_path(owner), reference);
    g_autofree char *key = g_canonicalize_filename(path, NULL);
    File *file = g_hash_table_lookup(reader->files, key);
    if (!file) {
        file = read_file(reader, path, error);
        if (!file)
            return (RsTiledNode){0};
        g_hash_table_insert(reader->files, g_steal_pointer(&key), file);
    }
    return file->xml ? (RsTiledNode){.xml = xmlDocGetRootElement(file->xml)}
                     : (RsTiledNode){.json = rs_json_root(file->json)};
}

/* The picture of a tileset or a tile: its path or NULL, and the size that the file states. */
static gboolean read_image(RsTiledReader *reader, RsTiledNode owner, char **path, RsRect *size,
                           GError **error)
{
    RsTiledNode image = owner.xml ? rs_tiled_child(owner, "image") : owner;
    const char *reference = rs_tiled_text(image, owner.xml ? "source" : "image");
    if (!reference)
        return TRUE;
    g_free(*path);
    *path = rs_source_add_part(reader->source, rs_tiled_path(owner), reference);
    const int most = RS_TILED_MAX_COORDINATE;
    *size = (RsRect){0};
    return rs_tiled_int(image, owner.xml ? "width" : "imagewidth", -1, most, &size->width, error) &&
           rs_tiled_int(image, owner.xml ? "height" : "imageheight", -1, most, &size->height,
                        error);
}

static int count_columns(const RsMapTileset *tileset, int width)
{
    int step = MAX(tileset->tile_width + tileset->spacing, 1);
    return MAX(width - tileset->margin + tileset->spacing, 0) / step;
}

static gboolean read_sheet(RsTiledReader *reader, RsTiledNode node, RsMapTileset *tileset,
                           GError **error)
{
    const int most = RS_TILED_MAX_PIXELS;
    RsTiledNode offset = rs_tiled_child(node, "tileoffset");
    RsRect size = {0};
    if (!rs_tiled_int(node, "tilewidth", 0, most, &tileset->tile_width, error) ||
        !rs_tiled_int(node, "tileheight", 0, most, &tileset->tile_height, error) ||
        !rs_tiled_int(node, "margin", 0, most, &tileset->margin, error) ||
        !rs_tiled_int(node, "spacing", 0, most, &tileset->spacing, error) ||
        !rs_tiled_int(node, "columns", -1, G_MAXINT, &tileset->columns, error) ||
        !rs_tiled_int(offset, "x", -most, most, &tileset->offset.x, error) ||
        !rs_tiled_int(offset, "y", -most, most, &tileset->offset.y, error) ||
        !read_image(reader, node, &tileset->image, &size, error))
        return FALSE;
    if (tileset->columns <= 0)
        tileset->columns = count_columns(tileset, size.width);
    RsPixel key = {0};
    tileset->has_colour_key = rs_tiled_colour(rs_tiled_child(node, "image"), "trans", &key) ||
                              rs_tiled_colour(node, "transparentcolor", &key);
    tileset->colour_key = (guint32)key.r << 16 | key.g << 8 | key.b;
    return TRUE;
}

static gboolean read_tileset(RsTiledReader *reader, Tileset *set, GError **error)
{
    RsMapTileset *tileset = set->tileset;
    if (!read_sheet(reader, set->node, tileset, error) ||
        !rs_tiled_properties(set->node, tileset->properties, error))
        return FALSE;
    rs_tiled_count_settings(reader, set->node);
    const char *markers = rs_map_property_text(tileset->properties, RS_MARKERS_PROPERTY);
    tileset->is_markers = markers != NULL;
    if (markers)
        rs_source_take_markers(reader->source, markers);
    RS_TILED_EACH (tile, set->node, "tile", "tiles") {
        /* Before Tiled 1.2, the tiles were an object with their ids as keys. */
        const char *key = tile.json.node ? tile.json.node->string : NULL;
        int id = key ? (int)(g_ascii_strtoull(key, NULL, 10) & RS_TILED_ID_BITS) : 0;
        if (!rs_tiled_int(tile, "id", 0, RS_TILED_ID_BITS, &id, error))
            return FALSE;
        g_hash_table_insert(set->tiles, GINT_TO_POINTER(id), g_memdup2(&tile, sizeof tile));
    }
    return TRUE;
}

static Tileset *new_tileset(RsTiledReader *reader, const char *name, RsTiledNode node)
{
    Tileset *set = g_new0(Tileset, 1);
    set->tileset = rs_map_catalogue_add_tileset(reader->source->catalogue, name);
    set->tileset->tile_width = reader->map->cell_width;
    set->tileset->tile_height = reader->map->cell_height;
    set->node = node;
    set->tiles = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_ptr_array_add(reader->tilesets, set);
    return set;
}

/* A template shares a tileset with the map when both name its file. NULL on failure. */
static Tileset *find_tileset(RsTiledReader *reader, RsTiledNode entry, gboolean is_the_maps,
                             GError **error)
{
    const char *reference = rs_tiled_text(entry, "source");
    g_autoptr(GError) problem = NULL;
    RsTiledNode node = reference ? rs_tiled_open(reader, entry, reference, &problem) : entry;
    g_autofree char *stem = reference ? rs_file_stem(reference) : NULL;
    const char *name = rs_tiled_text(node, "name") ? rs_tiled_text(node, "name") : stem;
    for (guint i = 0; !is_the_maps && i < reader->tilesets->len; i++) {
        Tileset *set = reader->tilesets->pdata[i];
        if (set->node.xml == node.xml && set->node.json.node == node.json.node &&
            g_str_equal(set->tileset->name, name ? name : ""))
            return set;
    }
    if (reader->tilesets->len >= RS_TILED_MAX_TILESETS) {
        rs_tiled_fail(entry, "a map may have " G_STRINGIFY(RS_TILED_MAX_TILESETS) " tilesets",
                      error);
        return NULL;
    }
    Tileset *set = new_tileset(reader, name, node);
    set->is_the_maps = is_the_maps;
    if (!problem && !read_tileset(reader, set, reference ? &problem : error) && !reference)
        return NULL;
    rs_tally_add(reader->source->left_out, problem != NULL, "tileset", "that could not be read",
                 reference);
    if (problem)
        rs_source_note(reader->source, "the tiles of \"%s\" have ids but no names: %s", reference,
                       rs_error_cause(problem));
    return set;
}

gboolean rs_tiled_add_tileset(RsTiledReader *reader, RsTiledNode tileset, GError **error)
{
    int first = 1;
    if (!rs_tiled_int(tileset, "firstgid", 1, RS_TILED_ID_BITS, &first, error))
        return FALSE;
    Tileset *set = find_tileset(reader, tileset, TRUE, error);
    if (set)
        set->tileset->first_id = first;
    return set != NULL;
}

static gboolean describe_tile(RsTiledReader *reader, RsTiledNode node, RsMapTile *tile,
                              GError **error)
{
    const int most = RS_TILED_MAX_PIXELS;
    const char *type = rs_tiled_text(node, "type");
    tile->class_name = g_strdup(type ? type : rs_tiled_text(node, "class"));
    if (!read_image(reader, node, &tile->image, &tile->rect, error))
        return FALSE;
    if (tile->image && !tile->tileset->image) {
        rs_png_measure(tile->image, &tile->rect.width, &tile->rect.height);
        if (!rs_tiled_int(node, "x", 0, most, &tile->rect.x, error) ||
            !rs_tiled_int(node, "y", 0, most, &tile->rect.y, error) ||
            !rs_tiled_int(node, "width", 0, most, &tile->rect.width, error) ||
            !rs_tiled_int(node, "height", 0, most, &tile->rect.height, error))
            return FALSE;
    }
    return rs_tiled_properties(node, tile->properties, error) &&
           rs_tiled_add_defaults(reader, tile->class_name, tile->properties, error) &&
           rs_tiled_read_objects(NULL, rs_tiled_child(node, "objectgroup"), (RsMapPoint){0},
                                 tile->colliders, error);
}

/* The place of a tile, read as far as `wanted`. 0 on failure. */
static guint32 read_tile(RsTiledReader *reader, Tileset *set, int id, guint8 wanted, GError **error)
{
    RsMapCatalogue *catalogue = reader->source->catalogue;
    int width, height;
    /* Tiled goes by the picture as it is now, whatever size the file remembers. */
    if (!set->is_measured && set->tileset->image &&
        rs_png_measure(set->tileset->image, &width, &height))
        set->tileset->columns = count_columns(set->tileset, width);
    set->is_measured = TRUE;
    guint32 place = rs_map_catalogue_tile(catalogue, set->tileset, id);
    if (place > RS_SOURCE_MAX_TILES)
        return rs_error_at(error, reader->source->path, 0, 0, "a file may use %d different tiles",
                           RS_SOURCE_MAX_TILES);
    while (reader->progress->len <= place)
        g_byte_array_append(reader->progress, &(guint8){UNREAD}, 1);
    guint8 before = reader->progress->data[place];
    const RsTiledNode *node =
        before < wanted ? g_hash_table_lookup(set->tiles, GINT_TO_POINTER(id)) : NULL;
    reader->progress->data[place] = MAX(before, wanted);
    RsMapTile *tile = catalogue->tiles->pdata[place];
    if (node && before == UNREAD && !describe_tile(reader, *node, tile, error))
        return 0;
    if (!node || wanted < ANIMATED)
        return place;
    RS_TILED_EACH (item, node->xml ? rs_tiled_child(*node, "animation") : *node, "frame",
                   "animation") {
        int shown = 0;
        RsMapFrame frame = {0};
        if (!rs_tiled_int(item, "tileid", 0, RS_TILED_ID_BITS, &shown, error) ||
            !rs_tiled_int(item, "duration", 0, G_MAXINT, &frame.milliseconds, error))
            return 0;
        frame.tile = read_tile(reader, set, shown, DESCRIBED, error);
        if (frame.tile == 0)
            return 0;
        g_array_append_val(tile->frames, frame);
    }
    return place;
}

/* An id below every tileset's gets a tileset with no name, so that a legend can still name it. */
static Tileset *tileset_of(RsTiledReader *reader, guint32 id)
{
    Tileset *best = NULL;
    for (guint i = 0; i < reader->tilesets->len; i++) {
        Tileset *set = reader->tilesets->pdata[i];
        if (set->is_the_maps && set->tileset->first_id <= id &&
            (!best || set->tileset->first_id >= best->tileset->first_id))
            best = set;
    }
    if (!best) {
        best = new_tileset(reader, "", (RsTiledNode){0});
        best->is_the_maps = TRUE;
        best->tileset->first_id = 1;
    }
    return best;
}

gboolean rs_tiled_cell(RsTiledReader *reader, RsTiledNode template, guint32 id, RsMapCell *cell,
                       GError **error)
{
    int number = (int)(id & RS_TILED_ID_BITS), first = 1;
    *cell = (RsMapCell){0};
    if (number == 0)
        return TRUE;
    RsTiledNode entry = rs_tiled_child(template, "tileset");
    Tileset *set = rs_tiled_exists(entry) ? find_tileset(reader, entry, FALSE, error)
                                          : tileset_of(reader, number);
    if (set && !rs_tiled_exists(entry))
        first = (int)set->tileset->first_id;
    if (!set || !rs_tiled_int(entry, "firstgid", 1, number, &first, error))
        return FALSE;
    *cell = (RsMapCell){read_tile(reader, set, number - first, ANIMATED, error), id >> 29};
    return cell->tile != 0;
}

RsMapPoint rs_tiled_anchor(const RsTiledReader *reader, const RsMapTile *tile)
{
    const char *alignment = NULL;
    for (guint i = 0; i < reader->tilesets->len; i++) {
        const Tileset *set = reader->tilesets->pdata[i];
        if (set->tileset == tile->tileset)
            alignment = rs_tiled_text(set->node, "objectalignment");
    }
    if (!alignment || g_str_equal(alignment, "unspecified"))
        alignment = reader->is_isometric ? "bottom" : "bottomleft";
    return (RsMapPoint){0.5 + 0.5 * (!!strstr(alignment, "right") - !!strstr(alignment, "left")),
                        0.5 + 0.5 * (!!strstr(alignment, "bottom") - !!strstr(alignment, "top"))};
}
