/* Godot 4's scenes: each TileMapLayer, and each layer of an older TileMap, becomes a layer. */
#include "formats/import/godot.h"

#include "base/error.h"
#include "io/text.h"

#define FORMAT_BYTES 2

static void node_free(gpointer data)
{
    g_free(((RsGodotNode *)data)->path);
    g_free(data);
}

static RsPixel multiply(RsPixel a, RsPixel b)
{
    return (RsPixel){a.r * b.r / 255, a.g * b.g / 255, a.b * b.b / 255, a.a * b.a / 255};
}

static RsGodotNode *new_node(const RsGodotSection *section, const RsGodotNode *parent)
{
    const RsGodotNode above =
        parent ? *parent : (RsGodotNode){.affine = RS_AFFINE_NONE, TRUE, {255, 255, 255, 255}};
    const char *folder = rs_godot_head(section, "parent"), *name = rs_godot_head(section, "name");
    RsAffine own = rs_affine_new(rs_godot_pair(rs_godot_get(section, "position"), 0),
                                 rs_scene_number(rs_godot_get(section, "rotation"), 0),
                                 rs_godot_pair(rs_godot_get(section, "scale"), 1));
    RsGodotNode node = {
        section,
        parent,
        g_str_equal(folder, ".") || !*folder ? g_strdup(*folder ? name : "")
                                             : g_strconcat(folder, "/", name, NULL),
        rs_affine_join(above.affine, own),
        above.visible && rs_godot_flag(rs_godot_get(section, "visible"), TRUE),
        multiply(above.tint, rs_godot_colour(rs_godot_get(section, "modulate"))),
        rs_scene_number(rs_godot_get(section, "z_index"), 0) +
            (rs_godot_flag(rs_godot_get(section, "z_as_relative"), TRUE) ? above.z : 0)};
    return g_memdup2(&node, sizeof node);
}

/* An inherited or instanced layer has no type of its own. */
static gboolean is_layer(const RsGodotSection *section)
{
    return g_str_has_prefix(rs_godot_head(section, "type"), "TileMap") ||
           rs_godot_get(section, "tile_map_data");
}

static int compare_depths(gconstpointer first, gconstpointer second)
{
    const RsGodotNode *a = *(RsGodotNode *const *)first, *b = *(RsGodotNode *const *)second;
    return (a->z > b->z) - (a->z < b->z);
}

/* `layers` gets those that have tiles, the lowest first. */
static GPtrArray *list_nodes(const RsGodotFile *file, GPtrArray *layers)
{
    GPtrArray *nodes = g_ptr_array_new_with_free_func(node_free);
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
    RS_PTR_ARRAY_EACH (const RsGodotSection, section, file->sections) {
        if (!g_str_equal(section->tag, "node"))
            continue;
        RsGodotNode *parent = g_hash_table_lookup(by_path, rs_godot_head(section, "parent"));
        parent = parent || nodes->len == 0 ? parent : nodes->pdata[0];
        RsGodotNode *node = new_node(section, parent);
        if (parent)
            parent->has_children = TRUE;
        g_ptr_array_add(nodes, node);
        g_hash_table_insert(by_path, node->path, node);
        if (!is_layer(section))
            continue;
        g_ptr_array_add(layers, node);
        for (; node && !node->holds_tiles; node = (RsGodotNode *)node->parent)
            node->holds_tiles = TRUE;
    }
    g_ptr_array_sort(layers, compare_depths);
    return nodes;
}

static RsPoint cell_size(const RsGodotSection *tileset)
{
    RsMapPoint size = rs_godot_pair(rs_godot_get(tileset, "tile_size"), RS_SCENE_USUAL_TILE_SIDE);
    return (RsPoint){(int)CLAMP(size.x, 1, RS_SCENE_MAX_TILE_SIDE),
                     (int)CLAMP(size.y, 1, RS_SCENE_MAX_TILE_SIDE)};
}

/* A TileMapLayer's bytes, or a TileMap's 32-bit numbers as the same bytes. NULL for another format.
 */
static GByteArray *cell_bytes(const cJSON *data)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    if (rs_godot_is_call(data, "PackedByteArray") && cJSON_IsString(data->child)) {
        gsize size;
        g_autofree guint8 *all = g_base64_decode(data->child->valuestring, &size);
        if (size < FORMAT_BYTES || all[0] || all[1])
            return size == 0 ? g_steal_pointer(&bytes) : NULL;
        return g_byte_array_append(g_steal_pointer(&bytes), all + FORMAT_BYTES,
                                   size - FORMAT_BYTES);
    }
    const cJSON *item;
    cJSON_ArrayForEach (item, data) {
        if (!cJSON_IsRaw(item))
            return NULL;
        guint32 number = GUINT32_TO_LE((guint32)g_ascii_strtoll(item->valuestring, NULL, 10));
        g_byte_array_append(bytes, (const guint8 *)&number, sizeof number);
    }
    return g_steal_pointer(&bytes);
}

static void read_metadata(RsSource *source, const RsGodotSection *section, GPtrArray *properties)
{
    const cJSON *value, *values = section ? section->values : NULL;
    cJSON_ArrayForEach (value, values) {
        if (g_str_has_prefix(value->string, "metadata/") &&
            !g_str_has_prefix(value->string, "metadata/_"))
            rs_godot_set_property(source, properties, value->string + strlen("metadata/"), value,
                                  "");
    }
}

/* `prefix` is "" for a TileMapLayer, and "layer_0/" and so on for a TileMap. */
static gboolean read_layer(RsSource *source, RsGodotTiles *tiles, RsTileMap *map,
                           const RsGodotNode *node, const char *prefix, RsAffine to_map,
                           GError **error)
{
    const RsGodotSection *section = node->section;
    const char *own = cJSON_GetStringValue(rs_godot_get(section, "%sname", prefix));
    const char *path = *node->path ? node->path : rs_godot_head(section, "name");
    g_autofree char *name = own && *own ? g_strconcat(path, "/", own, NULL) : g_strdup(path);
    g_autoptr(GByteArray) bytes =
        cell_bytes(rs_godot_get(section, "%s%s", prefix, *prefix ? "tile_data" : "tile_map_data"));
    if (!bytes)
        return rs_error_at(error, NULL, 0, 0, "the tile data of \"%s\" is of an unknown format",
                           name);
    RsMapLayer *layer = rs_tile_map_add_layer(map, name, RS_MAP_TILE_LAYER);
    RsPoint size = cell_size(rs_godot_tileset(tiles, section));
    layer->cell_width = size.x;
    layer->cell_height = size.y;
    layer->visible =
        node->visible && rs_godot_flag(rs_godot_get(section, "%senabled", prefix), TRUE);
    layer->tint =
        multiply(node->tint,
                 rs_godot_colour(rs_godot_get(section, "%smodulate", *prefix ? prefix : "self_")));
    if (node->parent)
        read_metadata(source, section, layer->properties);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(RsSceneTile));
    return rs_godot_read_cells(tiles, section, bytes->data, bytes->len, found, error) &&
           rs_scene_fill_layer(source, layer, found, rs_affine_join(to_map, node->affine), error);
}

static gboolean read_layers(RsSource *source, RsGodotTiles *tiles, RsTileMap *map,
                            const RsGodotNode *node, RsAffine to_map, GError **error)
{
    if (!g_str_equal(rs_godot_head(node->section, "type"), "TileMap"))
        return read_layer(source, tiles, map, node, "", to_map, error);
    const cJSON *value;
    cJSON_ArrayForEach (value, node->section->values) {
        if (!g_str_has_suffix(value->string, "/tile_data"))
            continue;
        g_autofree char *prefix =
            g_strndup(value->string, strlen(value->string) - strlen("tile_data"));
        if (!read_layer(source, tiles, map, node, prefix, to_map, error))
            return FALSE;
    }
    return TRUE;
}

/* Our exports state their size, and keep their marker set with its TileSet. */
static gboolean read_root(RsSource *source, RsGodotTiles *tiles, const RsGodotSection *root,
                          const GPtrArray *layers, RsTileMap *map)
{
    const cJSON *value, *exported = rs_godot_get(root, "metadata/properties");
    RsMapPoint size = rs_godot_pair(rs_godot_get(root, "metadata/size"), 0);
    if (!cJSON_IsObject(exported) || size.x < 1 || size.y < 1) {
        read_metadata(source, root, map->properties);
        return FALSE;
    }
    map->width = (int)size.x;
    map->height = (int)size.y;
    RS_PTR_ARRAY_EACH (const RsGodotNode, node, layers)
        read_metadata(source, rs_godot_tileset(tiles, node->section), map->properties);
    static const char *const ours[] = {"roomsmith_header", "roomsmith_kinds"};
    for (gsize i = 0; i < G_N_ELEMENTS(ours); i++)
        rs_godot_set_property(source, map->properties, ours[i],
                              rs_godot_get(root, "metadata/%s", ours[i]), "");
    cJSON_ArrayForEach (value, exported)
        rs_godot_set_property(source, map->properties, value->string, value, "");
    return TRUE;
}

static gboolean read_godot(RsSource *source, const char *bytes, gsize size, RsSourceChoice choice,
                           GError **error)
{
    g_autofree char *text = rs_text_decode(bytes, size, source->path, NULL, NULL, error);
    g_autoptr(RsGodotFile) file = text ? rs_godot_parse(text, source->path, error) : NULL;
    if (!file)
        return FALSE;
    g_autoptr(GPtrArray) layers = g_ptr_array_new();
    g_autoptr(GPtrArray) nodes = list_nodes(file, layers);
    if (layers->len == 0) {
        source->only_part =
            nodes->len > 0 ? "a Godot scene with no TileMapLayer" : "a Godot resource";
        return TRUE;
    }
    if (rs_scene_number(rs_scene_get(((RsGodotSection *)file->sections->pdata[0])->head, "format"),
                        3) < 3)
        return rs_error_at(error, source->path, 1, 1,
                           "this is a Godot 3 scene, which Roomsmith does not read; open it in "
                           "Godot 4 and save it");
    g_autoptr(RsGodotTiles) tiles = rs_godot_tiles_new(source, file);
    const RsGodotNode *first = layers->pdata[0], *root = nodes->pdata[0];
    const RsGodotSection *tileset = rs_godot_tileset(tiles, first->section);
    const RsAffine to_map = rs_affine_invert(first->affine);
    g_autoptr(RsTileMap) map =
        rs_tile_map_new(source->catalogue, cell_size(tileset).x, cell_size(tileset).y);
    map->is_orthogonal = rs_scene_number(rs_godot_get(tileset, "tile_shape"), 0) == 0;
    gboolean is_ours = read_root(source, tiles, root->section, layers, map);
    RS_PTR_ARRAY_EACH (const RsGodotNode, node, layers) {
        if (!read_layers(source, tiles, map, node, to_map, error))
            return rs_error_locate(error, source->path, node->section->line, 1);
    }
    return rs_godot_read_objects(source, file, nodes, to_map, is_ours, map, error) &&
           rs_scene_add_map(source, g_steal_pointer(&map), choice, error);
}

static gboolean is_godot(const char *start)
{
    return g_str_has_prefix(start, "[gd_");
}

const RsImporter rs_importer_godot = {
    .extensions = "tscn",
    .recognises = is_godot,
    .read = read_godot,
};
