/* Tiled's maps, as XML and as JSON. */
#include "formats/import/tiled.h"

#include <math.h>

#define MAX_GROUP_NAMES 120
#define USUAL_TILE_SIDE 16

/* What the groups around a layer give it. */
typedef struct {
    const char *name; /* or NULL */
    gboolean visible;
    double opacity;
    RsPixel tint;
    RsMapPoint offset;
    const GPtrArray *properties; /* or NULL */
    RsRect size;                 /* the map's */
    gboolean infinite;
} Group;

void rs_tiled_count_settings(const RsTiledReader *reader, RsTiledNode node)
{
    static const char *const keys[] = {"class", "backgroundcolor", "parallaxx",     "parallaxy",
                                       "mode",  "fillmode",        "tilerendersize"};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        rs_tally_add(reader->source->left_out,
                     rs_tiled_text(node, keys[i]) ||
                         cJSON_IsNumber(rs_json_get(node.json, keys[i]).node),
                     "setting", "of maps, layers or tilesets", keys[i]);
}

static gboolean enter(RsTiledNode node, Group *group, GError **error)
{
    double opacity = 1;
    RsMapPoint offset = {0};
    RsPixel tint, was = group->tint;
    if (!rs_tiled_number(node, "opacity", &opacity, error) ||
        !rs_tiled_number(node, "offsetx", &offset.x, error) ||
        !rs_tiled_number(node, "offsety", &offset.y, error))
        return FALSE;
    const double most = RS_TILED_MAX_COORDINATE;
    group->visible &= rs_tiled_flag(node, "visible", TRUE);
    group->opacity *= CLAMP(opacity, 0, 1);
    group->offset = (RsMapPoint){CLAMP(group->offset.x + offset.x, -most, most),
                                 CLAMP(group->offset.y + offset.y, -most, most)};
    if (rs_tiled_colour(node, "tintcolor", &tint))
        group->tint = rs_map_tint_join(was, tint);
    return TRUE;
}

static gboolean read_layer(RsTiledReader *reader, RsTiledNode node, RsMapLayerType type,
                           const Group *group, GError **error)
{
    if (reader->map->layers->len >= RS_SOURCE_MAX_LAYERS)
        return rs_tiled_fail(node, "a map may have " G_STRINGIFY(RS_SOURCE_MAX_LAYERS) " layers",
                             error);
    RsMapLayer *layer = rs_tile_map_add_layer(reader->map, group->name, type);
    layer->visible = group->visible;
    layer->opacity = group->opacity;
    layer->tint = group->tint;
    layer->offset = (RsPoint){(int)round(group->offset.x), (int)round(group->offset.y)};
    rs_map_properties_inherit(layer->properties, group->properties);
    if (type == RS_MAP_OBJECT_LAYER)
        return rs_tiled_read_objects(reader, node, group->offset, layer->objects, error);
    if (type == RS_MAP_TILE_LAYER) {
        rs_tiled_read_cells(reader, node, group->size, group->infinite, layer, &layer->problem);
        return TRUE;
    }
    const char *image = node.xml ? rs_tiled_text(rs_tiled_child(node, "image"), "source")
                                 : rs_tiled_text(node, "image");
    layer->image = image ? rs_source_add_part(reader->source, reader->source->path, image) : NULL;
    return TRUE;
}

/* The RsMapLayerType of a node, or -1. */
static int type_of(const char *kind)
{
    if (g_strcmp0(kind, "layer") == 0 || g_strcmp0(kind, "tilelayer") == 0)
        return RS_MAP_TILE_LAYER;
    if (g_strcmp0(kind, "objectgroup") == 0)
        return RS_MAP_OBJECT_LAYER;
    return g_strcmp0(kind, "imagelayer") == 0 ? RS_MAP_IMAGE_LAYER : -1;
}

/* Groups nest no deeper than XML and JSON may. */
static gboolean read_layers(RsTiledReader *reader, RsTiledNode parent, const Group *around,
                            GError **error)
{
    RS_TILED_EACH (node, parent, NULL, "layers") {
        const char *kind = node.xml ? rs_xml_name(node.xml) : rs_tiled_text(node, "type");
        int type = type_of(kind);
        if (type < 0 && g_strcmp0(kind, "group") != 0)
            continue;
        gboolean nested = around->name && strlen(around->name) < MAX_GROUP_NAMES;
        g_autofree char *name = g_strconcat(nested ? around->name : "", nested ? "/" : "",
                                            rs_tiled_text(node, "name"), NULL);
        g_autoptr(GPtrArray) properties = rs_map_properties_new();
        Group group = *around;
        group.name = name;
        group.properties = properties;
        rs_tiled_count_settings(reader, node);
        if (!enter(node, &group, error) || !rs_tiled_properties(node, properties, error) ||
            !rs_tiled_add_defaults(reader, rs_tiled_text(node, "class"), properties, error))
            return FALSE;
        if (around->properties)
            rs_map_properties_inherit(properties, around->properties);
        if (!(type < 0 ? read_layers(reader, node, &group, error)
                       : read_layer(reader, node, (RsMapLayerType)type, &group, error)))
            return FALSE;
    }
    return TRUE;
}

static void read_look(RsTiledReader *reader, RsTiledNode root)
{
    RsTileMap *map = reader->map;
    const char *orientation = rs_tiled_text(root, "orientation");
    const char *order = rs_tiled_text(root, "renderorder");
    map->is_orthogonal = !orientation || g_str_equal(orientation, "orthogonal");
    map->draws_leftwards = order && strstr(order, "left");
    map->draws_up = order && strstr(order, "up");
    rs_tiled_colour(root, "backgroundcolor", &map->background);
    reader->is_isometric = g_strcmp0(orientation, "isometric") == 0;
    if (!map->is_orthogonal)
        rs_source_note(reader->source,
                       "the map is %s; its cells were taken in rows and columns as stored",
                       orientation);
}

static gboolean read_map(RsSource *source, RsTiledNode root, RsSourceChoice choice, GError **error)
{
    Group group = {.visible = TRUE,
                   .opacity = 1,
                   .tint = rs_pixel_from_colour(0xffffff),
                   .infinite = rs_tiled_flag(root, "infinite", FALSE)};
    int cell_width = 0, cell_height = 0;
    if (!rs_tiled_int(root, "width", 0, RS_TILED_MAX_COORDINATE, &group.size.width, error) ||
        !rs_tiled_int(root, "height", 0, RS_TILED_MAX_COORDINATE, &group.size.height, error) ||
        !rs_tiled_int(root, "tilewidth", 0, RS_TILED_MAX_PIXELS, &cell_width, error) ||
        !rs_tiled_int(root, "tileheight", 0, RS_TILED_MAX_PIXELS, &cell_height, error))
        return FALSE;
    g_auto(RsTiledReader) reader = rs_tiled_reader_begin(source);
    reader.map = rs_tile_map_new(source->catalogue, cell_width ? cell_width : USUAL_TILE_SIDE,
                                 cell_height ? cell_height : USUAL_TILE_SIDE);
    reader.root = root;
    reader.projects = choice.projects;
    read_look(&reader, root);
    rs_tiled_count_settings(&reader, root);
    RS_TILED_EACH (tileset, root, "tileset", "tilesets") {
        if (!rs_tiled_add_tileset(&reader, tileset, error))
            return FALSE;
    }
    if (!rs_tiled_properties(root, reader.map->properties, error) ||
        !rs_tiled_add_defaults(&reader, rs_tiled_text(root, "class"), reader.map->properties,
                               error) ||
        !read_layers(&reader, root, &group, error))
        return FALSE;
    for (guint i = 0; !group.infinite && i < reader.map->layers->len; i++) {
        const RsMapLayer *layer = reader.map->layers->pdata[i];
        reader.map->width = MAX(reader.map->width, layer->width);
        reader.map->height = MAX(reader.map->height, layer->height);
    }
    return rs_source_add_map(source, NULL, g_steal_pointer(&reader.map), choice, error) ||
           (rs_source_error_has_no_place(error) && rs_tiled_locate(root, error));
}

/* Whether `kind` is that of a file which only maps use. */
static gboolean is_part(RsSource *source, const char *kind)
{
    if (g_strcmp0(kind, "tileset") == 0)
        source->only_part = "a Tiled tileset";
    else if (g_strcmp0(kind, "template") == 0)
        source->only_part = "a Tiled template";
    return source->only_part != NULL;
}

static gboolean read_tmx(RsSource *source, const char *bytes, gsize size, RsSourceChoice choice,
                         GError **error)
{
    g_autoptr(RsXmlFile) file = rs_xml_parse(bytes, size, source->path, error);
    if (!file)
        return FALSE;
    const RsXml *root = xmlDocGetRootElement(file);
    if (g_str_equal(rs_xml_name(root), "map"))
        return read_map(source, (RsTiledNode){.xml = root}, choice, error);
    return is_part(source, rs_xml_name(root)) ||
           rs_xml_fail(root, error, "this is a <%s>, not a Tiled <map>, so it holds no grid",
                       rs_xml_name(root));
}

static gboolean read_tmj(RsSource *source, const char *bytes, gsize size, RsSourceChoice choice,
                         GError **error)
{
    g_autoptr(RsJsonFile) file = rs_json_parse(bytes, size, source->path, error);
    if (!file)
        return FALSE;
    RsJson root = rs_json_root(file);
    if (rs_json_get(root, "layers").node)
        return read_map(source, (RsTiledNode){.json = root}, choice, error);
    /* Early tilesets did not say what they were. */
    gboolean has_tiles = rs_json_get(root, "tilewidth").node && rs_json_get(root, "name").node;
    return is_part(source, has_tiles ? "tileset" : rs_source_text(root, "type")) ||
           rs_json_fail(root, error,
                        "this is no Tiled map and no LDtk project, so it holds no grid");
}

static gboolean is_xml(const char *start)
{
    return g_str_has_prefix(start, "<?xml") || g_str_has_prefix(start, "<map") ||
           g_str_has_prefix(start, "<tileset") || g_str_has_prefix(start, "<template");
}

static gboolean is_json(const char *start)
{
    return g_str_has_prefix(start, "{\"") && strstr(start, "\":");
}

const RsImporter rs_importer_tmx = {
    .extensions = "tmx",
    .recognises = is_xml,
    .read = read_tmx,
};

const RsImporter rs_importer_tmj = {
    .extensions = "tmj json",
    .recognises = is_json,
    .read = read_tmj,
};
