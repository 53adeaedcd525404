/* What the files of the Unity importer share. */
#pragma once

#include "formats/import/scene.h"
#include "formats/import/scene_instances.h"

/* One object of a scene, prefab or asset. */
typedef struct RsUnityObject {
    char *id;         /* its fileID */
    const char *path; /* of its file; borrowed */
    int line;
    cJSON *root;
    const char *type; /* "Tilemap" */
    const cJSON *body;

    /* The rest is set by rs_unity_unpack(). A component's owner is its GameObject, or the instance
     * that it was added to. */
    struct RsUnityObject *owner;
    /* Of a Transform or an instance, the one above it; of a GameObject, its Transform; of another
     * component, its owner. */
    struct RsUnityObject *parent;
    struct RsUnityObject *top; /* of an unpacked instance: its prefab's root Transform */
    gboolean is_object;        /* of an unpacked instance: it is an object besides */
    gboolean is_removed;       /* with all that is below it */
} RsUnityObject;

/* In unity_assets.c. The objects (RsUnityObject) of a file's text. The array frees them. */
GPtrArray *rs_unity_parse(const char *text, const char *path, GError **error);

static inline gboolean rs_unity_is_instance(const RsUnityObject *object)
{
    return g_str_equal(object->type, "PrefabInstance");
}

static inline gboolean rs_unity_is_transform(const RsUnityObject *object)
{
    return g_str_equal(object->type, "Transform") || g_str_equal(object->type, "RectTransform");
}

static inline gboolean rs_unity_is_tilemap(const RsUnityObject *object)
{
    return g_str_equal(object->type, "Tilemap") && rs_scene_get(object->body, "m_Tiles");
}

/* These read the member `key`. */
static inline const char *rs_unity_text(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(rs_scene_get(object, key));
    return text ? text : "";
}

static inline double rs_unity_number(const cJSON *object, const char *key, double otherwise)
{
    return rs_scene_number(rs_scene_get(object, key), otherwise);
}

static inline RsMapPoint rs_unity_pair(const cJSON *object, const char *key, double otherwise)
{
    return (RsMapPoint){rs_unity_number(rs_scene_get(object, key), "x", otherwise),
                        rs_unity_number(rs_scene_get(object, key), "y", otherwise)};
}

/* The assets of the project around a source. `projects` is RsSourceChoice's, and may be NULL. */
typedef struct RsUnityAssets RsUnityAssets;
RsUnityAssets *rs_unity_assets_new(RsSource *source, GHashTable *projects);
void rs_unity_assets_free(RsUnityAssets *assets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsUnityAssets, rs_unity_assets_free)

/* Borrowed; NULL when it is not found. */
const char *rs_unity_asset_path(RsUnityAssets *assets, const char *guid);
/* A `reference` is a {fileID, guid}. The name of its file, borrowed; NULL when it is not found. */
const char *rs_unity_asset_name(RsUnityAssets *assets, const cJSON *reference);
/* Pixels a unit of a sprite; 0 when it is not found. */
double rs_unity_sprite_scale(RsUnityAssets *assets, const cJSON *reference);
/* The place in the catalogue of a tile asset that shows a sprite; 0 on failure. A tile whose files
 * are not found has no picture. */
guint32 rs_unity_tile(RsUnityAssets *assets, const RsTileMap *map, const cJSON *asset,
                      const cJSON *sprite, gboolean collides, GError **error);
/* Sets the plain fields of a script or a scripted asset, and counts the others. */
void rs_unity_read_fields(RsSource *source, const cJSON *body, GPtrArray *properties);

/* In unity_prefabs.c. Links a file's `objects`, and appends those of the prefabs that it needs for
 * its Tilemaps, as their instances override them. */
gboolean rs_unity_unpack(RsSceneInstances *instances, RsUnityAssets *assets, GPtrArray *objects,
                         GError **error);

/* In unity_overrides.c. The list of an instance's overrides, and the value that one gives its root;
 * or NULL. */
const cJSON *rs_unity_overrides(const RsUnityObject *instance);
const cJSON *rs_unity_root_override(const RsUnityObject *instance, const char *path);
/* The id that a part of a prefab has outside its instance, or the reverse. The caller frees it. */
char *rs_unity_join_ids(const char *instance, const char *part);
/* `by_id` holds a prefab's objects, each by its id joined with "0". */
RsUnityObject *rs_unity_find_part(GHashTable *by_id, const char *id);
/* Changes and removes those objects as the instance says, and counts what it cannot. */
void rs_unity_apply_overrides(RsSource *source, const RsUnityObject *instance, GHashTable *by_id);

/* In unity_tilemap.c. A Tilemap component, and what the scene says of it. */
typedef struct {
    const RsUnityObject *object;
    const char *name;
    RsAffine affine; /* to the scene's units */
    gboolean visible, collides;
    double sorting_layer, order, depth;
    const cJSON *grid; /* or NULL */
} RsUnityTilemap;

/* The pixels a unit of its commonest sprite; 0 when none is found. */
double rs_unity_tilemap_scale(RsUnityAssets *assets, const RsUnityTilemap *tilemap);
/* Adds its layer. `to_map` takes the scene's units to the map's pixels, `scale` of them a unit. */
gboolean rs_unity_read_tilemap(RsSource *source, RsUnityAssets *assets, RsTileMap *map,
                               const RsUnityTilemap *tilemap, RsAffine to_map, double scale,
                               GError **error);
