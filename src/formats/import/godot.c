/* Godot 4's scenes: each TileMapLayer, and each layer of an older TileMap, becomes a layer. */
#include "formats/import/godot.h"

#include "base/error.h"
#include "io/text.h"

#define FORMAT_BYTES 2

static int compare_depths(gconstpointer first, gconstpointer second)
{
    const RsGodotNode *a = *(RsGodotNode *const *)first, *b = *(RsGodotNode *const *)second;
    return (a->z > b->z) - (a->z < b->z);
}

/* The lowest first. */
static GPtrArray *list_layers(const GPtrArray *nodes)
{
    GPtrArray *layers = g_ptr_array_new();
    RS_PTR_ARRAY_EACH (RsGodotNode, node, nodes) {
        if (node->is_layer)
            g_ptr_array_add(layers, node);
    }
    g_ptr_array_sort(layers, compare_depths);
    return layers;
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
    g_autoptr(GPtrArray) values = rs_godot_values(section);
    RS_PTR_ARRAY_EACH (const cJSON, value, values) {
        const char *name = rs_godot_metadata_name(value);
        if (name)
            rs_godot_set_property(source, properties, name, value, "");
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
        rs_godot_tint(node->tint, rs_godot_get(section, "%smodulate", *prefix ? prefix : "self_"));
    if (node->parent)
        read_metadata(source, section, layer->properties);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(RsSceneTile));
    return rs_godot_read_cells(tiles, section, bytes->data, bytes->len, found, error) &&
           rs_scene_fill_layer(source, layer, found, rs_affine_join(to_map, node->affine), error);
}

/* `depths` gets the z_index of each new layer. */
static gboolean read_layers(RsSource *source, RsGodotTiles *tiles, RsTileMap *map,
                            const RsGodotNode *node, RsAffine to_map, GHashTable *depths,
                            GError **error)
{
    const gboolean is_older = g_str_equal(rs_godot_head(node->section, "type"), "TileMap");
    for (int i = 0; i <= (is_older ? RS_SOURCE_MAX_LAYERS : 0); i++) {
        g_autofree char *prefix = is_older ? g_strdup_printf("layer_%d/", i) : g_strdup("");
        if (is_older && !rs_godot_get(node->section, "%stile_data", prefix))
            continue;
        if (!read_layer(source, tiles, map, node, prefix, to_map, error))
            return FALSE;
        double z = node->z + rs_scene_number(rs_godot_get(node->section, "layer_%d/z_index", i), 0);
        g_hash_table_insert(
            depths, map->layers->pdata[map->layers->len - 1],
            GINT_TO_POINTER((int)CLAMP(z, -RS_SCENE_MAX_PIXELS, RS_SCENE_MAX_PIXELS)));
    }
    return TRUE;
}

static int compare_layers(gconstpointer first, gconstpointer second, gpointer depths)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(depths, *(gpointer const *)first)) -
           GPOINTER_TO_INT(g_hash_table_lookup(depths, *(gpointer const *)second));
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
    g_auto(RsSceneInstances) instances = {source};
    g_autoptr(RsGodotTree) tree = rs_godot_tree_new(&instances);
    g_autoptr(GPtrArray) nodes = rs_godot_tree_read(tree, file, error);
    if (!nodes)
        return FALSE;
    g_autoptr(GPtrArray) layers = list_layers(nodes);
    if (layers->len == 0)
        return rs_scene_instances_settle_empty(
            &instances, nodes->len > 0 ? "a Godot scene with no TileMapLayer" : "a Godot resource",
            error);
    RS_PTR_ARRAY_EACH (const RsGodotNode, node, layers) {
        const RsGodotFile *own = node->section->file;
        if (rs_scene_number(
                rs_scene_get(((RsGodotSection *)own->sections->pdata[0])->head, "format"), 3) < 3)
            return rs_error_at(error, own->path, 1, 1,
                               "this is a Godot 3 scene, which Roomsmith does not read; open it in "
                               "Godot 4 and save it");
    }
    g_autoptr(RsGodotTiles) tiles = rs_godot_tiles_new(source);
    const RsGodotNode *first = layers->pdata[0], *root = nodes->pdata[0];
    const RsGodotSection *tileset = rs_godot_tileset(tiles, first->section);
    g_autoptr(RsTileMap) map =
        rs_tile_map_new(source->catalogue, cell_size(tileset).x, cell_size(tileset).y);
    map->is_orthogonal = rs_scene_number(rs_godot_get(tileset, "tile_shape"), 0) == 0;
    const RsAffine to_map = rs_scene_to_map(map, first->affine);
    gboolean is_ours = read_root(source, tiles, root->section, layers, map);
    g_autoptr(GHashTable) depths = g_hash_table_new(NULL, NULL);
    RS_PTR_ARRAY_EACH (const RsGodotNode, node, layers) {
        if (!read_layers(source, tiles, map, node, to_map, depths, error))
            return rs_error_locate(error, node->section->file->path, node->section->line, 1);
        rs_tally_add(source->left_out,
                     !is_ours &&
                         rs_godot_flag(rs_godot_get(node->section, "y_sort_enabled"), FALSE),
                     "setting", "of Godot's own on layers", "y_sort_enabled");
    }
    g_ptr_array_sort_with_data(map->layers, compare_layers, depths);
    return rs_godot_read_objects(source, nodes, to_map, is_ours, map, error) &&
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
