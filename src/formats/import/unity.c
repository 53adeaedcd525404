/* Unity's prefabs and scenes: the Tilemaps become layers, and the other GameObjects objects. */
#include "formats/import/unity.h"

#include "base/error.h"
#include "io/text.h"

#include <math.h>

typedef struct {
    RsSource *source;
    RsUnityAssets *assets;
    GHashTable *components; /* a GameObject -> its components (GPtrArray) */
    GHashTable *holders;    /* the set of the Transforms at and above Tilemaps */
    GHashTable *parents;    /* the set of those that have a Transform or an instance below */
    RsAffine to_map;
} Scene;

static const RsUnityObject *owner_of(const RsUnityObject *component)
{
    return component ? component->owner : NULL;
}

/* The component of that type on the same GameObject, or NULL. */
static const RsUnityObject *beside(const Scene *scene, const RsUnityObject *component,
                                   const char *type)
{
    const GPtrArray *all = g_hash_table_lookup(scene->components, owner_of(component));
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

/* Of a Transform or a prefab instance. An unpacked instance has left its place to its root. */
static double part_of(const RsUnityObject *node, const char *key, const char *axis, double usual)
{
    g_autofree char *path = g_strconcat(key, ".", axis, NULL);
    return rs_unity_is_instance(node) && !node->top
               ? rs_scene_number(rs_unity_root_override(node, path), usual)
               : rs_unity_number(rs_scene_get(node->body, key), axis, usual);
}

static gboolean is_active(const RsUnityObject *node)
{
    gboolean active = TRUE;
    for (int depth = 0; node && depth < RS_SCENE_MAX_DEPTH; depth++, node = node->parent)
        active &= rs_scene_number(rs_unity_is_instance(node) && !node->top
                                      ? rs_unity_root_override(node, "m_IsActive")
                                      : rs_scene_get(body_of(node->owner), "m_IsActive"),
                                  1) != 0;
    return active;
}

static gboolean is_removed(const RsUnityObject *object)
{
    gboolean removed = FALSE;
    for (int depth = 0; object && depth < RS_SCENE_MAX_DEPTH; depth++, object = object->parent)
        removed |= object->is_removed;
    return removed;
}

static RsAffine world_of(const RsUnityObject *node)
{
    RsAffine world = RS_AFFINE_NONE;
    for (int depth = 0; node && depth < RS_SCENE_MAX_DEPTH; depth++) {
        RsMapPoint move = {part_of(node, "m_LocalPosition", "x", 0),
                           part_of(node, "m_LocalPosition", "y", 0)};
        RsMapPoint scale = {part_of(node, "m_LocalScale", "x", 1),
                            part_of(node, "m_LocalScale", "y", 1)};
        double x = part_of(node, "m_LocalRotation", "x", 0);
        double y = part_of(node, "m_LocalRotation", "y", 0);
        double z = part_of(node, "m_LocalRotation", "z", 0);
        double w = part_of(node, "m_LocalRotation", "w", 1);
        /* Half a turn about an axis in the plane is a mirror. */
        gboolean is_mirrored = hypot(x, y) > 0.999;
        double angle = 2 * (is_mirrored ? atan2(y, x) : atan2(z, w));
        scale.y *= is_mirrored ? -1 : 1;
        world = rs_affine_join(rs_affine_new(move, angle, scale), world);
        node = node->parent;
    }
    return world;
}

static RsUnityTilemap describe_tilemap(const Scene *scene, const RsUnityObject *object)
{
    const RsUnityObject *node = beside(scene, object, "Transform");
    const RsUnityObject *renderer = beside(scene, object, "TilemapRenderer");
    const RsUnityObject *collider = beside(scene, object, "TilemapCollider2D");
    RsUnityTilemap tilemap = {object,
                              rs_unity_text(body_of(owner_of(object)), "m_Name"),
                              world_of(node),
                              is_enabled(renderer) && is_active(node),
                              is_enabled(collider) &&
                                  rs_unity_number(collider->body, "m_IsTrigger", 0) == 0,
                              rs_unity_number(body_of(renderer), "m_SortingLayer", 0),
                              rs_unity_number(body_of(renderer), "m_SortingOrder", 0)};
    for (int depth = 0; node && depth < RS_SCENE_MAX_DEPTH; depth++) {
        g_hash_table_add(scene->holders, (gpointer)node);
        tilemap.depth += part_of(node, "m_LocalPosition", "z", 0);
        tilemap.grid = tilemap.grid ? tilemap.grid : body_of(beside(scene, node, "Grid"));
        node = node->parent;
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
    RsAffine own = rs_affine_join(world_of(node), (RsAffine){1, 0, 0, -1, offset.x, offset.y});
    rs_scene_set_box(object, box ? RS_MAP_RECTANGLE : RS_MAP_POINT, rs_unity_pair(box, "m_Size", 0),
                     rs_affine_join(scene->to_map, own));
}

static void read_components(const Scene *scene, const RsUnityObject *owner, RsMapObject *object)
{
    const GPtrArray *components = g_hash_table_lookup(scene->components, owner);
    for (guint i = 0; components && i < components->len; i++) {
        const RsUnityObject *component = components->pdata[i];
        if (g_str_equal(component->type, "MonoBehaviour"))
            rs_unity_read_fields(scene->source, component->body, object->properties);
        else if (!g_str_equal(component->type, "Transform") &&
                 !g_str_has_prefix(component->type, "Tilemap") &&
                 !(object->shape == RS_MAP_RECTANGLE &&
                   g_str_equal(component->type, "BoxCollider2D")))
            rs_tally_add(scene->source->left_out, 1, "component", "of objects", component->type);
    }
}

static void read_overrides(const Scene *scene, const RsUnityObject *instance, RsMapObject *object)
{
    g_autoptr(cJSON) fields = cJSON_CreateObject();
    const cJSON *item, *list = rs_unity_overrides(instance);
    cJSON_ArrayForEach (item, list) {
        const char *path = rs_unity_text(item, "propertyPath");
        const cJSON *value =
            rs_scene_get(item, *rs_unity_text(item, "value") ? "value" : "objectReference");
        rs_tally_add(scene->source->left_out, g_str_has_prefix(path, "m_Tile"), "override",
                     "of the tiles of a prefab that was not read", object->class_name);
        cJSON_AddItemToObject(fields, path, cJSON_Duplicate(value, TRUE));
    }
    rs_unity_read_fields(scene->source, fields, object->properties);
}

/* `node` is a Transform or an instance. */
static void read_object(const Scene *scene, const RsUnityObject *node, RsMapObject *object)
{
    const RsUnityObject *top = node->top ? node->top : node;
    const char *name = top->owner ? rs_unity_text(top->owner->body, "m_Name")
                                  : cJSON_GetStringValue(rs_unity_root_override(top, "m_Name"));
    const char *prefab =
        rs_unity_asset_name(scene->assets, rs_scene_get(node->body, "m_SourcePrefab"));
    place_object(scene, top, object);
    object->class_name = prefab ? g_strdup(prefab) : rs_scene_class_name(name ? name : "");
    object->name =
        name && *name && g_strcmp0(name, object->class_name) != 0 ? g_strdup(name) : NULL;
    object->visible = is_active(top);
    read_overrides(scene, top, object);
    read_components(scene, top->owner ? top->owner : top, object);
}

/* A GameObject that only groups others is none, and neither is a camera. */
static gboolean is_object(const Scene *scene, const RsUnityObject *node)
{
    const GPtrArray *components = g_hash_table_lookup(scene->components, node->owner);
    if (node->top || g_hash_table_contains(scene->holders, node))
        return node->top && node->is_object;
    if (!g_str_equal(node->type, "Transform") || !components)
        return rs_unity_is_instance(node);
    return !beside(scene, node, "Camera") &&
           (components->len > 1 || !(cJSON_GetArraySize(rs_scene_get(node->body, "m_Children")) ||
                                     g_hash_table_contains(scene->parents, node)));
}

/* Whether the Transform is the root of an instance that is an object. */
static gboolean tops_object(const RsUnityObject *node)
{
    const RsUnityObject *above = node->parent;
    for (int depth = 0; above && above->top == node && depth < RS_SCENE_MAX_DEPTH;
         depth++, above = above->parent) {
        if (above->is_object)
            return TRUE;
    }
    return FALSE;
}

static gboolean read_objects(const Scene *scene, const GPtrArray *all, RsTileMap *map,
                             GError **error)
{
    RsMapLayer *layer = rs_tile_map_add_layer(map, "Objects", RS_MAP_OBJECT_LAYER);
    RS_PTR_ARRAY_EACH (const RsUnityObject, node, all) {
        const char *name = rs_unity_text(body_of(node->owner), "m_Name");
        const RsUnityObject *transform = beside(scene, node, "Transform");
        rs_tally_add(scene->source->left_out,
                     g_str_equal(node->type, "MonoBehaviour") && transform &&
                         g_hash_table_contains(scene->holders, transform) &&
                         !tops_object(transform),
                     "script", "on the room or its layers", name);
        rs_tally_add(scene->source->left_out,
                     g_str_equal(node->type, "Camera") || g_str_equal(node->type, "RectTransform"),
                     "GameObject", "of a camera or the user interface", name);
        rs_tally_add(scene->source->left_out,
                     *rs_unity_text(rs_scene_get(node->body, "m_ParentPrefab"), "guid") != '\0',
                     "prefab instance", "saved before Unity 2018.3", NULL);
        if (!is_object(scene, node))
            continue;
        if (!rs_source_count_object(scene->source, error))
            return rs_error_locate(error, node->path, node->line, 1);
        read_object(scene, node, rs_map_object_add(layer->objects));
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
    const RsAffine to_pixels = {scale, 0, 0, -scale};
    scene->to_map = rs_affine_join(
        rs_scene_to_map(
            map,
            rs_affine_join(to_pixels, rs_affine_join(first->affine, rs_affine_invert(to_pixels)))),
        to_pixels);
    RS_ARRAY_EACH (const RsUnityTilemap, tilemap, tilemaps) {
        if (rs_unity_read_tilemap(scene->source, scene->assets, map, tilemap, scene->to_map, scale,
                                  error))
            continue;
        if (rs_source_error_has_no_place(error))
            rs_error_locate(error, tilemap->object->path, tilemap->object->line, 1);
        return NULL;
    }
    return g_steal_pointer(&map);
}

static gboolean read_unity(RsSource *source, const char *bytes, gsize size, RsSourceChoice choice,
                           GError **error)
{
    g_autofree char *text = rs_text_decode(bytes, size, source->path, NULL, NULL, error);
    g_autoptr(RsUnityAssets) assets = rs_unity_assets_new(source, choice.projects);
    g_auto(RsSceneInstances) instances = {source};
    g_autoptr(GPtrArray) parsed = text ? rs_unity_parse(text, source->path, error) : NULL;
    if (!parsed || !rs_unity_unpack(&instances, assets, parsed, error))
        return FALSE;
    g_autoptr(GHashTable) components =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) holders = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) parents = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    Scene scene = {source, assets, components, holders, parents};
    RS_PTR_ARRAY_EACH (RsUnityObject, object, parsed) {
        if (is_removed(object))
            continue;
        g_ptr_array_add(all, object);
        if (rs_unity_is_transform(object) || rs_unity_is_instance(object))
            g_hash_table_add(parents, object->parent);
        if (object->owner && !g_hash_table_contains(components, object->owner))
            g_hash_table_insert(components, object->owner, g_ptr_array_new());
        if (object->owner)
            g_ptr_array_add(g_hash_table_lookup(components, object->owner), object);
    }
    g_autoptr(GArray) tilemaps = g_array_new(FALSE, FALSE, sizeof(RsUnityTilemap));
    RS_PTR_ARRAY_EACH (const RsUnityObject, object, all) {
        if (!object->owner &&
            g_str_equal(rs_unity_text(object->body, "m_Name"), "Palette Settings") &&
            object->path == source->path) {
            source->only_part = "a Unity tile palette";
            return TRUE;
        }
        if (!rs_unity_is_tilemap(object))
            continue;
        RsUnityTilemap tilemap = describe_tilemap(&scene, object);
        g_array_append_val(tilemaps, tilemap);
    }
    if (tilemaps->len == 0)
        return rs_scene_instances_settle_empty(&instances,
                                               strstr(text, "unity3d.com")
                                                   ? "a Unity asset with no Tilemap"
                                                   : "a YAML file with no Unity Tilemap",
                                               error);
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
