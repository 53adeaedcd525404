/* LDtk projects and level files: a map for each level. */
#include "formats/import/ldtk.h"

#include "io/text.h"

#define MAX_CELL_SIDE 16384
#define USUAL_CELL_SIDE 16

typedef struct {
    RsSource *source;
    RsSourceChoice choice;
    RsJson definitions;
    GHashTable *tilesets; /* uid -> RsMapTileset */
    GHashTable *files;    /* the level files read */
} Reader;

static int read_pixels(RsJson object, const char *key, int least, int otherwise)
{
    double number = rs_ldtk_number(object, key, otherwise);
    return (int)CLAMP(number, least, MAX_CELL_SIDE);
}

/* An enum's values on a tile are its properties, as is its custom data. */
static void describe_tiles(RsMapCatalogue *catalogue, const RsMapTileset *tileset, RsJson declared)
{
    RS_JSON_EACH (tag, rs_json_get(declared, "enumTags")) {
        const char *name = rs_source_text(tag, "enumValueId");
        RS_JSON_EACH (id, rs_json_get(tag, "tileIds")) {
            guint32 place = rs_map_catalogue_tile(catalogue, tileset, MAX(id.node->valueint, 0));
            const RsMapTile *tile = catalogue->tiles->pdata[place];
            if (name && tile->properties->len < RS_SOURCE_MAX_PROPERTIES)
                rs_map_property_set(tile->properties, name, RS_MAP_BOOL, "true");
        }
    }
    RS_JSON_EACH (data, rs_json_get(declared, "customData")) {
        int id = (int)MAX(rs_ldtk_number(data, "tileId", 0), 0);
        guint32 place = rs_map_catalogue_tile(catalogue, tileset, id);
        const RsMapTile *tile = catalogue->tiles->pdata[place];
        rs_map_property_set(tile->properties, "data", RS_MAP_TEXT, rs_source_text(data, "data"));
    }
}

static const RsMapTileset *find_tileset(Reader *reader, RsJson instance, int cell_side)
{
    RsSource *source = reader->source;
    gpointer uid = GINT_TO_POINTER((int)rs_ldtk_number(instance, "__tilesetDefUid", -1));
    RsMapTileset *tileset = g_hash_table_lookup(reader->tilesets, uid);
    if (tileset)
        return tileset;
    RsJson declared = rs_ldtk_definition(reader->definitions, "tilesets",
                                         rs_json_get(instance, "__tilesetDefUid"));
    const char *image = rs_source_text(declared, "relPath");
    tileset =
        rs_map_catalogue_add_tileset(source->catalogue, rs_source_text(declared, "identifier"));
    tileset->tile_width = tileset->tile_height =
        read_pixels(declared, "tileGridSize", 1, cell_side);
    tileset->margin = read_pixels(declared, "padding", 0, 0);
    tileset->spacing = read_pixels(declared, "spacing", 0, 0);
    int step = tileset->tile_width + tileset->spacing;
    tileset->columns =
        (read_pixels(declared, "pxWid", 0, 0) - 2 * tileset->margin + step - 1) / step;
    tileset->image = image ? rs_source_add_part(source, source->path, image) : NULL;
    describe_tiles(source->catalogue, tileset, declared);
    g_hash_table_insert(reader->tilesets, uid, tileset);
    return tileset;
}

/* A tile goes into its cell when nothing was drawn there before it. `covered` says where that was.
 */
static void place_tile(RsMapLayer *layer, RsMapPlacement placed, int side, guint8 *covered)
{
    int grid = layer->cell_width;
    RsRect under =
        rs_rect_intersect(rs_rect_between((RsPoint){rs_divide_down(placed.at.x, grid),
                                                    rs_divide_down(placed.at.y, grid)},
                                          (RsPoint){rs_divide_down(placed.at.x + side - 1, grid),
                                                    rs_divide_down(placed.at.y + side - 1, grid)}),
                          (RsRect){0, 0, layer->width, layer->height});
    int place = under.y * layer->width + under.x;
    if (side == grid && placed.opacity == 1 && !rs_rect_is_empty(under) && !covered[place] &&
        rs_point_equal(placed.at, (RsPoint){under.x * grid, under.y * grid}))
        layer->cells[place] = placed.cell;
    else
        g_array_append_val(layer->stacked, placed);
    for (int y = under.y; y < under.y + under.height; y++)
        memset(covered + (gsize)y * layer->width + under.x, 1, under.width);
}

static gboolean read_tiles(Reader *reader, RsJson instance, RsJson tiles, RsMapLayer *layer,
                           GError **error)
{
    if (!rs_source_count_layer(reader->source, layer->width, layer->height, error))
        return rs_json_locate(instance, error);
    const RsMapTileset *tileset = find_tileset(reader, instance, layer->cell_width);
    layer->cells = g_new0(RsMapCell, (gsize)layer->width * layer->height);
    g_autofree guint8 *covered = g_new0(guint8, (gsize)layer->width * layer->height);
    RS_JSON_EACH (tile, tiles) {
        int at[2] = {0}, id = 0, flips = 0;
        if (!rs_json_read_ints(rs_json_get(tile, "px"), 2, -RS_LDTK_MAX_PIXELS, RS_LDTK_MAX_PIXELS,
                               at, error) ||
            !rs_json_read_int(rs_json_get(tile, "t"), 0, G_MAXINT, &id, error) ||
            !rs_json_read_int(rs_json_get(tile, "f"), 0, 3, &flips, error))
            return FALSE;
        RsMapCell cell = {rs_map_catalogue_tile(reader->source->catalogue, tileset, id),
                          (flips & 1 ? RS_TURN_FLIP_X : 0) | (flips & 2 ? RS_TURN_FLIP_Y : 0)};
        double opacity = rs_ldtk_number(tile, "a", 1);
        place_tile(layer, (RsMapPlacement){cell, {at[0], at[1]}, CLAMP(opacity, 0, 1)},
                   tileset->tile_width, covered);
    }
    return TRUE;
}

static gboolean read_values(Reader *reader, RsJson instance, RsMapLayer *layer, GError **error)
{
    RsJson cells = rs_json_get(instance, "intGridCsv");
    if (!rs_source_count_layer(reader->source, layer->width, layer->height, error))
        return rs_json_locate(instance, error);
    if (!rs_json_require(instance, "intGridCsv", error) || !rs_json_check_list(cells, error))
        return FALSE;
    if (cJSON_GetArraySize(cells.node) != layer->width * layer->height)
        return rs_json_fail(cells, error, "the layer holds %d cells, but its size calls for %d",
                            cJSON_GetArraySize(cells.node), layer->width * layer->height);
    guint32 *to = layer->values = g_new0(guint32, (gsize)layer->width * layer->height);
    RS_JSON_EACH (cell, cells) {
        int value = 0;
        if (!rs_json_read_int(cell, 0, G_MAXINT, &value, error))
            return FALSE;
        *to++ = value;
    }
    RsJson declared =
        rs_ldtk_definition(reader->definitions, "layers", rs_json_get(instance, "layerDefUid"));
    RS_JSON_EACH (item, rs_json_get(declared, "intGridValues")) {
        const char *colour = rs_source_text(item, "color");
        RsMapValue value = {(int)rs_ldtk_number(item, "value", -1),
                            g_strdup(rs_source_text(item, "identifier"))};
        value.has_colour = colour && rs_text_parse_colour(colour, &value.colour);
        g_array_append_val(layer->value_names, value);
    }
    return TRUE;
}

static gboolean read_cells(Reader *reader, RsJson instance, RsMapLayer *layer, GError **error)
{
    int width = 0, height = 0;
    if (!rs_json_require(instance, "__cWid", error) ||
        !rs_json_require(instance, "__cHei", error) ||
        !rs_json_read_int(rs_json_get(instance, "__cWid"), 0, G_MAXINT, &width, error) ||
        !rs_json_read_int(rs_json_get(instance, "__cHei"), 0, G_MAXINT, &height, error))
        return FALSE;
    if (!rs_source_check_size(width, height, 0, error))
        return rs_json_locate(instance, error);
    layer->width = width;
    layer->height = height;
    RsJson tiles = rs_json_get(instance, "gridTiles");
    if (cJSON_GetArraySize(tiles.node) == 0)
        tiles = rs_json_get(instance, "autoLayerTiles");
    return (layer->type != RS_MAP_VALUE_LAYER || read_values(reader, instance, layer, error)) &&
           (cJSON_GetArraySize(tiles.node) == 0 ||
            read_tiles(reader, instance, tiles, layer, error));
}

static void read_layer(Reader *reader, RsJson instance, RsTileMap *map)
{
    const char *kind = rs_source_text(instance, "__type");
    RsMapLayerType type = g_strcmp0(kind, "IntGrid") == 0 ? RS_MAP_VALUE_LAYER : RS_MAP_TILE_LAYER;
    RsMapLayer *layer =
        rs_tile_map_add_layer(map, rs_source_text(instance, "__identifier"),
                              g_strcmp0(kind, "Entities") == 0 ? RS_MAP_OBJECT_LAYER : type);
    double opacity = rs_ldtk_number(instance, "__opacity", 1);
    layer->visible = !cJSON_IsFalse(rs_json_get(instance, "visible").node);
    layer->opacity = CLAMP(opacity, 0, 1);
    layer->offset = (RsPoint){(int)rs_ldtk_number(instance, "__pxTotalOffsetX", 0),
                              (int)rs_ldtk_number(instance, "__pxTotalOffsetY", 0)};
    layer->cell_width = layer->cell_height =
        read_pixels(instance, "__gridSize", 1, USUAL_CELL_SIDE);
    if (layer->type == RS_MAP_OBJECT_LAYER ||
        !read_cells(reader, instance, layer, &layer->problem) || map->width > 0)
        return;
    map->cell_width = map->cell_height = layer->cell_width;
    map->width = layer->width;
    map->height = layer->height;
}

static gboolean read_level(Reader *reader, RsJson level, GError **error)
{
    RsSource *source = reader->source;
    /* LDtk lists the highest layer first. */
    g_autoptr(GArray) instances = g_array_new(FALSE, FALSE, sizeof(RsJson));
    RS_JSON_EACH (instance, rs_json_get(level, "layerInstances")) {
        if (instances->len == RS_SOURCE_MAX_LAYERS)
            return rs_json_fail(instance, error, "a map may have %d layers", RS_SOURCE_MAX_LAYERS);
        g_array_prepend_val(instances, instance);
    }
    g_autoptr(RsTileMap) map = rs_tile_map_new(source->catalogue, USUAL_CELL_SIDE, USUAL_CELL_SIDE);
    const char *background = rs_source_text(level, "__bgColor");
    guint32 colour;
    if (background && rs_text_parse_colour(background, &colour))
        map->background = rs_pixel_from_colour(colour);
    RS_ARRAY_EACH (const RsJson, instance, instances)
        read_layer(reader, *instance, map);
    rs_tally_add(source->left_out, rs_source_text(level, "bgRelPath") != NULL, "background picture",
                 "", rs_source_text(level, "bgRelPath"));
    /* Levels that only stand in a row have -1. */
    rs_tally_add(source->left_out,
                 rs_ldtk_number(level, "worldX", -1) != -1 ||
                     rs_ldtk_number(level, "worldY", -1) != -1,
                 "place", "of levels in their world", rs_source_text(level, "identifier"));
    if (!rs_ldtk_read_fields(level, 1, map->properties, error))
        return FALSE;
    const RsSourceGrid *grid = rs_source_add_map(source, rs_source_text(level, "identifier"),
                                                 g_steal_pointer(&map), reader->choice, error);
    if (!grid)
        return rs_source_error_has_no_place(error) && rs_json_locate(level, error);
    for (guint i = 0; i < instances->len; i++) {
        if (!rs_ldtk_read_entities(source, reader->definitions, g_array_index(instances, RsJson, i),
                                   grid->map, grid->map->layers->pdata[i], error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_external_level(Reader *reader, RsJson reference, GError **error)
{
    g_autofree char *path =
        rs_source_add_part(reader->source, reader->source->path, reference.node->valuestring);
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
    g_autoptr(GHashTable) tilesets = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reader reader = {source, choice, rs_json_get(root, "defs"), tilesets, files};
    if (rs_json_get(root, "layerInstances").node)
        return read_level(&reader, root, error);
    if (!rs_ldtk_read_definitions(source, reader.definitions, error))
        return FALSE;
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
