/* Unity's prefabs and scenes: the Tilemaps become layers, and the other GameObjects objects. */
#include "formats/import/unity.h"

#include "base/error.h"
#include "io/text.h"

#include <math.h>

typedef struct {
    RsSource *source;
    RsUnityAssets *assets;
    GHashTable *by_id;      /* RsUnityObject */
    GHashTable *components; /* a GameObject -> its components (GPtrArray) */
    GHashTable *holders;    /* the set of the Transforms at and above Tilemaps */
    RsAffine to_map;
} Scene;

static const RsUnityObject *follow(const Scene *scene, const cJSON *body, const char *key)
{
    return g_hash_table_lookup(scene->by_id, rs_unity_text(rs_scene_get(body, key), "fileID"));
}

static const RsUnityObject *owner_of(const Scene *scene, const RsUnityObject *component)
{
    return component ? follow(scene, component->body, "m_GameObject") : NULL;
}

/* The component of that type on the same GameObject, or NULL. */
static const RsUnityObject *beside(const Scene *scene, const RsUnityObject *component,
                                   const char *type)
{
    const GPtrArray *all = g_hash_table_lookup(scene->components, owner_of(scene, component));
    for (guint i = 0; all && i < all->len; i++) {
        if (g_str_equal(((const RsUnityObject *)all->pdata[i])->type, type))
            return all->pdata[i];
    }
    return NULL;
}

static const cJSON *body_of(const RsUnityObject *object)
{
    return object ? object->body : NULL;
}

static gboolean is_enabled(const RsUnityObject *component)
{
    return component && rs_unity_number(component->body, "m_Enabled", 1) != 0;
}

/* What a prefab instance overrides first, or NULL. */
static const cJSON * override(const RsUnityObject *instance, const char *path)
{
    const cJSON *item,
        *list = rs_scene_get(rs_scene_get(instance->body, "m_Modification"), "m_Modifications");
    cJSON_ArrayForEach (item, list) {
        if (g_str_equal(rs_unity_text(item, "propertyPath"), path))
            return rs_scene_get(item, "value");
    }
    return NULL;
}

static gboolean is_instance(const RsUnityObject *object)
{
    return g_str_equal(object->type, "PrefabInstance");
}

/* Of a Transform or a prefab instance. A Transform of an instance only stands for it. */
static const RsUnityObject *parent_of(const Scene *scene, const RsUnityObject *node)
{
    if (is_instance(node))
        return follow(scene, rs_scene_get(node->body, "m_Modification"), "m_TransformParent");
    return follow(scene, node->body,
                  rs_scene_get(node->body, "m_Father") ? "m_Father" : "m_PrefabInstance");
}

static double part_of(const RsUnityObject *node, const char *key, const char *axis, double usual)
{
    g_autofree char *path = g_strconcat(key, ".", axis, NULL);
    return is_instance(node) ? rs_scene_number(override(node, path), usual)
                             : rs_unity_number(rs_scene_get(node->body, key), axis, usual);
}

static RsAffine world_of(const Scene *scene, const RsUnityObject *node)
{
    RsAffine world = RS_AFFINE_NONE;
    for (int depth = 0; node && depth < RS_SCENE_MAX_DEPTH; depth++) {
        RsMapPoint move = {part_of(node, "m_LocalPosition", "x", 0),
                           part_of(node, "m_LocalPosition", "y", 0)};
        RsMapPoint scale = {part_of(node, "m_LocalScale", "x", 1),
                            part_of(node, "m_LocalScale", "y", 1)};
        double angle = 2 * atan2(part_of(node, "m_LocalRotation", "z", 0),
                                 part_of(node, "m_LocalRotation", "w", 1));
        world = rs_affine_join(rs_affine_new(move, angle, scale), world);
        node = parent_of(scene, node);
    }
    return world;
}

static RsUnityTilemap describe_tilemap(const Scene *scene, const RsUnityObject *object)
{
    const RsUnityObject *node = beside(scene, object, "Transform");
    const RsUnityObject *renderer = beside(scene, object, "TilemapRenderer");
    const RsUnityObject *collider = beside(scene, object, "TilemapCollider2D");
    RsUnityTilemap tilemap = {object,
                              rs_unity_text(body_of(owner_of(scene, object)), "m_Name"),
                              world_of(scene, node),
                              is_enabled(renderer),
                              is_enabled(collider) &&
                                  rs_unity_number(collider->body, "m_IsTrigger", 0) == 0,
                              rs_unity_number(body_of(renderer), "m_SortingLayer", 0),
                              rs_unity_number(body_of(renderer), "m_SortingOrder", 0)};
    for (int depth = 0; node && depth < RS_SCENE_MAX_DEPTH; depth++) {
        g_hash_table_add(scene->holders, (gpointer)node);
        tilemap.visible &= rs_unity_number(body_of(owner_of(scene, node)), "m_IsActive", 1) != 0;
        tilemap.depth += part_of(node, "m_LocalPosition", "z", 0);
        tilemap.grid = tilemap.grid ? tilemap.grid : body_of(beside(scene, node, "Grid"));
        node = parent_of(scene, node);
    }
    return tilemap;
}

static int compare_tilemaps(gconstpointer first, gconstpointer second)
{
    const RsUnityTilemap *a = first, *b = second;
    if (a->sorting_layer != b->sorting_layer)
        return a->sorting_layer < b->sorting_layer ? -1 : 1;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return (a->depth < b->depth) - (a->depth > b->depth);
}

/* Its place, and its area if it has a box collider and no sprite. */
static void place_object(const Scene *scene, const RsUnityObject *node, RsMapObject *object)
{
    const cJSON *box = beside(scene, node, "SpriteRenderer")
                           ? NULL
                           : body_of(beside(scene, node, "BoxCollider2D"));
    RsMapPoint offset = rs_unity_pair(box, "m_Offset", 0);
    RsAffine own =
        rs_affine_join(world_of(scene, node), (RsAffine){1, 0, 0, -1, offset.x, offset.y});
    rs_scene_set_box(object, box ? RS_MAP_RECTANGLE : RS_MAP_POINT, rs_unity_pair(box, "m_Size", 0),
                     rs_affine_join(scene->to_map, own));
}

static void read_instance(const Scene *scene, const RsUnityObject *instance, RsMapObject *object)
{
    const char *name = cJSON_GetStringValue(override(instance, "m_Name"));
    const char *prefab =
        rs_unity_asset_name(scene->assets, rs_scene_get(instance->body, "m_SourcePrefab"));
    object->class_name = prefab ? g_strdup(prefab) : rs_scene_class_name(name ? name : "");
    object->name = g_strdup(name);
    g_autoptr(cJSON) fields = cJSON_CreateObject();
    const cJSON *item,
        *list = rs_scene_get(rs_scene_get(instance->body, "m_Modification"), "m_Modifications");
    cJSON_ArrayForEach (item, list) {
        const char *path = rs_unity_text(item, "propertyPath");
        rs_tally_add(scene->source->left_out, g_str_has_prefix(path, "m_Tile"), "override",
                     "of the tiles of a nested prefab", object->class_name);
        if (*rs_unity_text(item, "value"))
            cJSON_AddStringToObject(fields, path, rs_unity_text(item, "value"));
    }
    rs_unity_read_fields(scene->source, fields, object->properties);
}

static void read_game_object(const Scene *scene, const RsUnityObject *owner, RsMapObject *object)
{
    const GPtrArray *components = g_hash_table_lookup(scene->components, owner);
    object->name = g_strdup(rs_unity_text(owner->body, "m_Name"));
    object->class_name = rs_scene_class_name(object->name);
    object->visible = rs_unity_number(owner->body, "m_IsActive", 1) != 0;
    RS_PTR_ARRAY_EACH (const RsUnityObject, component, components) {
        if (g_str_equal(component->type, "MonoBehaviour"))
            rs_unity_read_fields(scene->source, component->body, object->properties);
        else if (!g_str_equal(component->type, "Transform") &&
                 !(object->shape == RS_MAP_RECTANGLE &&
                   g_str_equal(component->type, "BoxCollider2D")))
            rs_tally_add(scene->source->left_out, 1, "component", "of objects", component->type);
    }
}

/* A GameObject that only groups others is none, and neither is a camera. */
static gboolean is_object(const Scene *scene, const RsUnityObject *node)
{
    const GPtrArray *components = g_hash_table_lookup(scene->components, owner_of(scene, node));
    if (g_hash_table_contains(scene->holders, node))
        return FALSE;
    if (!g_str_equal(node->type, "Transform") || !components)
        return is_instance(node);
    return !beside(scene, node, "Camera") &&
           (components->len > 1 || !cJSON_GetArraySize(rs_scene_get(node->body, "m_Children")));
}

static gboolean read_objects(const Scene *scene, const GPtrArray *all, RsTileMap *map,
                             GError **error)
{
    RsMapLayer *layer = rs_tile_map_add_layer(map, "Objects", RS_MAP_OBJECT_LAYER);
    RS_PTR_ARRAY_EACH (const RsUnityObject, node, all) {
        const char *name = rs_unity_text(body_of(owner_of(scene, node)), "m_Name");
        rs_tally_add(scene->source->left_out,
                     g_str_equal(node->type, "MonoBehaviour") &&
                         g_hash_table_contains(scene->holders, beside(scene, node, "Transform")),
                     "script", "on the room or its layers", name);
        rs_tally_add(scene->source->left_out,
                     g_str_equal(node->type, "Camera") || g_str_equal(node->type, "RectTransform"),
                     "GameObject", "of a camera or the user interface", name);
        if (!is_object(scene, node))
            continue;
        if (!rs_source_count_object(scene->source, error))
            return rs_error_locate(error, scene->source->path, node->line, 1);
        RsMapObject *object = rs_map_object_add(layer->objects);
        place_object(scene, node, object);
        if (is_instance(node))
            read_instance(scene, node, object);
        else
            read_game_object(scene, owner_of(scene, node), object);
        if (object->name && (!*object->name || g_strcmp0(object->name, object->class_name) == 0))
            g_clear_pointer(&object->name, g_free);
    }
    return TRUE;
}

/* The lowest Tilemap that has sprites gives the map its cells and its pixels. */
static RsTileMap *read_layers(Scene *scene, const GArray *tilemaps, GError **error)
{
    const RsUnityTilemap *first = &g_array_index(tilemaps, RsUnityTilemap, 0);
    double scale = 0;
    RS_ARRAY_EACH (const RsUnityTilemap, tilemap, tilemaps) {
        if (scale == 0 && (scale = rs_unity_tilemap_scale(scene->assets, tilemap)) > 0)
            first = tilemap;
    }
    RsMapPoint size = rs_unity_pair(first->grid, "m_CellSize", 1);
    RsMapPoint gap = rs_unity_pair(first->grid, "m_CellGap", 0);
    scale = scale > 0 ? scale : RS_SCENE_USUAL_TILE_SIDE / MAX(size.x, 0.001);
    g_autoptr(RsTileMap) map = rs_tile_map_new(
        scene->source->catalogue, (int)lround(CLAMP(size.x * scale, 1, RS_SCENE_MAX_TILE_SIDE)),
        (int)lround(CLAMP(size.y * scale, 1, RS_SCENE_MAX_TILE_SIDE)));
    map->is_orthogonal = rs_unity_number(first->grid, "m_CellLayout", 0) == 0;
    map->draws_up = rs_unity_number(body_of(beside(scene, first->object, "TilemapRenderer")),
                                    "m_SortOrder", 0) < 2;
    rs_tally_add(scene->source->left_out, gap.x != 0 || gap.y != 0, "gap", "between cells", NULL);
    scene->to_map =
        rs_affine_join((RsAffine){scale, 0, 0, -scale}, rs_affine_invert(first->affine));
    RS_ARRAY_EACH (const RsUnityTilemap, tilemap, tilemaps) {
        if (rs_unity_read_tilemap(scene->source, scene->assets, map, tilemap, scene->to_map, scale,
                                  error))
            continue;
        if (rs_source_error_has_no_place(error))
            rs_error_locate(error, scene->source->path, tilemap->object->line, 1);
        return NULL;
    }
    return g_steal_pointer(&map);
}

static gboolean read_unity(RsSource *source, const char *bytes, gsize size, RsSourceChoice choice,
                           GError **error)
{
    g_autofree char *text = rs_text_decode(bytes, size, source->path, NULL, NULL, error);
    g_autoptr(GPtrArray) all = text ? rs_unity_parse(text, source->path, error) : NULL;
    if (!all)
        return FALSE;
    g_autoptr(RsUnityAssets) assets = rs_unity_assets_new(source, choice.projects);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) components =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) holders = g_hash_table_new(NULL, NULL);
    Scene scene = {source, assets, by_id, components, holders};
    RS_PTR_ARRAY_EACH (RsUnityObject, object, all)
        g_hash_table_insert(by_id, object->id, object);
    RS_PTR_ARRAY_EACH (RsUnityObject, object, all) {
        gpointer owner = (gpointer)owner_of(&scene, object);
        if (owner && !g_hash_table_contains(components, owner))
            g_hash_table_insert(components, owner, g_ptr_array_new());
        if (owner)
            g_ptr_array_add(g_hash_table_lookup(components, owner), object);
    }
    g_autoptr(GArray) tilemaps = g_array_new(FALSE, FALSE, sizeof(RsUnityTilemap));
    RS_PTR_ARRAY_EACH (const RsUnityObject, object, all) {
        if (!g_str_equal(object->type, "Tilemap") || !rs_scene_get(object->body, "m_Tiles"))
            continue;
        RsUnityTilemap tilemap = describe_tilemap(&scene, object);
        g_array_append_val(tilemaps, tilemap);
    }
    if (tilemaps->len == 0) {
        source->only_part = strstr(text, "unity3d.com") ? "a Unity asset with no Tilemap"
                                                        : "a YAML file with no Unity Tilemap";
        return TRUE;
    }
    g_array_sort(tilemaps, compare_tilemaps);
    g_autoptr(RsTileMap) map = read_layers(&scene, tilemaps, error);
    return map && read_objects(&scene, all, map, error) &&
           rs_scene_add_map(source, g_steal_pointer(&map), choice, error);
}

static gboolean is_unity(const char *start)
{
    return g_str_has_prefix(start, "%YAML");
}

const RsImporter rs_importer_unity = {
    .extensions = "prefab unity",
    .recognises = is_unity,
    .read = read_unity,
};
