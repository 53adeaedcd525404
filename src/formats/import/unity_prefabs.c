/* Puts the objects of prefabs in the place of their instances. A variant is a prefab whose root is
 * an instance. An instance that has no part in the tiles is not unpacked, and stays one object. */
#include "formats/import/unity.h"

#include "io/text.h"

typedef struct {
    RsSceneInstances *instances;
    RsUnityAssets *assets;
    GHashTable *plain; /* the guid of a prefab with no Tilemap -> its objects' ids (GPtrArray) */
} Unpacker;

/* The objects of one file. */
typedef struct {
    GPtrArray *all;        /* its own, and after them those of its instances */
    GHashTable *by_id;     /* those that its own may name */
    GHashTable *stand_ins; /* an instance -> the stripped objects (GPtrArray) of its parts */
} File;

static gboolean is_tilemap(gconstpointer object, gconstpointer unused)
{
    return rs_unity_is_tilemap(object);
}

static gboolean has_tilemap(GPtrArray *objects)
{
    return g_ptr_array_find_with_equal_func(objects, NULL, is_tilemap, NULL);
}

static RsUnityObject *follow(const File *file, const cJSON *body, const char *key)
{
    return g_hash_table_lookup(file->by_id, rs_unity_text(rs_scene_get(body, key), "fileID"));
}

static const char *guid_of(const RsUnityObject *instance)
{
    return rs_unity_text(rs_scene_get(instance->body, "m_SourcePrefab"), "guid");
}

/* A stripped object only names a part of an instance. Until that is unpacked, it is the instance.
 */
static void take_stand_ins(File *file, GPtrArray *objects)
{
    RS_PTR_ARRAY_EACH (RsUnityObject, object, objects) {
        if (rs_unity_is_instance(object))
            g_hash_table_insert(file->by_id, object->id, object);
    }
    RS_PTR_ARRAY_EACH (RsUnityObject, object, objects) {
        RsUnityObject *instance = follow(file, object->body, "m_PrefabInstance");
        object->is_removed = instance && rs_unity_is_instance(instance);
        g_hash_table_insert(file->by_id, object->id, object->is_removed ? instance : object);
        if (object->is_removed && !g_hash_table_contains(file->stand_ins, instance))
            g_hash_table_insert(file->stand_ins, instance, g_ptr_array_new());
        if (object->is_removed)
            g_ptr_array_add(g_hash_table_lookup(file->stand_ins, instance), object);
    }
}

static void link_objects(const File *file, guint count)
{
    for (guint i = 0; i < count; i++) {
        RsUnityObject *object = file->all->pdata[i];
        const cJSON *change = rs_scene_get(object->body, "m_Modification");
        object->owner = follow(file, object->body, "m_GameObject");
        if (rs_unity_is_transform(object) && object->owner)
            object->owner->parent = object;
        if (rs_unity_is_transform(object))
            object->parent = follow(file, object->body, "m_Father");
        else if (object->owner || change)
            object->parent = change ? follow(file, change, "m_TransformParent") : object->owner;
    }
}

static gboolean unpack_all(Unpacker *unpacker, GPtrArray *objects, GError **error);

/* `*parts` stays NULL for a prefab that cannot be read, and for a model. */
static gboolean load(Unpacker *unpacker, const RsUnityObject *instance, GPtrArray **parts,
                     GError **error)
{
    const RsErrorPlace from = {instance->path, instance->line, 1};
    const char *path = rs_unity_asset_path(unpacker->assets, guid_of(instance));
    g_autoptr(GError) problem = NULL;
    gsize size;
    g_autofree char *text =
        path && g_str_has_suffix(path, ".prefab") ? rs_text_load(path, &size, &problem) : NULL;
    if (text && g_str_has_prefix(text, "%YAML")) {
        if (!rs_scene_instances_enter(unpacker->instances, path, size, from, error) ||
            !(*parts = rs_unity_parse(text, path, error)) || !unpack_all(unpacker, *parts, error))
            return FALSE;
        rs_scene_instances_leave(unpacker->instances);
    } else if (!path) {
        const char *name = cJSON_GetStringValue(rs_unity_root_override(instance, "m_Name"));
        g_autofree char *cause =
            g_strdup_printf("no .meta file in the project has its guid, \"%s\"", guid_of(instance));
        rs_scene_instances_miss(unpacker->instances, from, name ? name : "prefab", cause);
    } else if (rs_importers_take(path)) {
        g_autofree char *name = g_filename_display_basename(path);
        rs_scene_instances_miss(unpacker->instances, from, name,
                                !g_str_has_suffix(path, ".prefab") ? "import that map itself"
                                : problem && problem->code == RS_ERROR_FILE
                                    ? rs_error_cause(problem)
                                    : "it is not text; set Asset Serialization to Force Text");
    }
    return TRUE;
}

static void add_id(GHashTable *by_id, const char *instance, const char *id, RsUnityObject *part)
{
    char *key = rs_unity_join_ids(instance, id);
    if (g_hash_table_contains(by_id, key))
        g_free(key);
    else
        g_hash_table_insert(by_id, key, part);
}

/* For rs_unity_find_part(). An instance that is not unpacked answers for its parts. */
static GHashTable *index_parts(const Unpacker *unpacker, const GPtrArray *parts)
{
    GHashTable *by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RS_PTR_ARRAY_EACH (RsUnityObject, part, parts) {
        if (!part->is_removed && !rs_unity_is_instance(part))
            add_id(by_id, "0", part->id, part);
    }
    RS_PTR_ARRAY_EACH (RsUnityObject, part, parts) {
        if (!rs_unity_is_instance(part) || part->top)
            continue;
        const GPtrArray *ids = g_hash_table_lookup(unpacker->plain, guid_of(part));
        for (guint i = 0; ids && i < ids->len; i++)
            add_id(by_id, part->id, ids->pdata[i], part);
        const cJSON *item, *list = rs_unity_overrides(part);
        cJSON_ArrayForEach (item, list)
            add_id(by_id, part->id, rs_unity_text(rs_scene_get(item, "target"), "fileID"), part);
    }
    return by_id;
}

/* The parts get the ids by which the file, and those that instance it, name them. */
static void take_parts(const Unpacker *unpacker, File *file, RsUnityObject *instance,
                       GPtrArray *parts)
{
    g_autoptr(GHashTable) by_id = index_parts(unpacker, parts);
    rs_unity_apply_overrides(unpacker->instances->source, instance, by_id);
    instance->top = instance;
    RS_PTR_ARRAY_EACH (RsUnityObject, part, parts) {
        g_autofree char *own = part->id;
        part->id = rs_unity_join_ids(instance->id, own);
        if (part->parent || part->is_removed ||
            !(rs_unity_is_transform(part) || rs_unity_is_instance(part)))
            continue;
        part->parent = instance;
        instance->top = part->top ? part->top : part;
    }
    const GPtrArray *stand_ins = g_hash_table_lookup(file->stand_ins, instance);
    for (guint i = 0; stand_ins && i < stand_ins->len; i++) {
        const RsUnityObject *stand_in = stand_ins->pdata[i];
        const cJSON *original = rs_scene_get(stand_in->body, "m_CorrespondingSourceObject");
        RsUnityObject *part = rs_unity_find_part(by_id, rs_unity_text(original, "fileID"));
        if (part)
            g_hash_table_insert(file->by_id, stand_in->id, part);
        if (part && !rs_unity_is_instance(part))
            rs_text_set(&part->id, stand_in->id);
    }
    g_ptr_array_extend_and_steal(file->all, parts);
}

static gboolean unpack(Unpacker *unpacker, File *file, RsUnityObject *instance, gboolean is_needed,
                       GError **error)
{
    const gboolean is_known = g_hash_table_contains(unpacker->plain, guid_of(instance));
    const GPtrArray *ids = g_hash_table_lookup(unpacker->plain, guid_of(instance));
    if (is_known && !(is_needed && ids))
        return rs_scene_instances_count(unpacker->instances, ids ? ids->len * sizeof(gint64) : 0,
                                        (RsErrorPlace){instance->path, instance->line, 1}, error);
    g_autoptr(GPtrArray) parts = NULL;
    if (!load(unpacker, instance, &parts, error))
        return FALSE;
    if (parts && (is_needed || has_tilemap(parts))) {
        take_parts(unpacker, file, instance, g_steal_pointer(&parts));
        return TRUE;
    }
    GPtrArray *found = parts ? g_ptr_array_new_with_free_func(g_free) : NULL;
    for (guint i = 0; parts && i < parts->len; i++)
        g_ptr_array_add(found, g_strdup(((RsUnityObject *)parts->pdata[i])->id));
    g_hash_table_insert(unpacker->plain, g_strdup(guid_of(instance)), found);
    return TRUE;
}

static gboolean is_base(const RsUnityObject *object)
{
    return rs_unity_is_instance(object) && !object->parent &&
           g_str_has_suffix(object->path, ".prefab");
}

static gboolean unpack_all(Unpacker *unpacker, GPtrArray *objects, GError **error)
{
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) stand_ins =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) holders = g_hash_table_new(NULL, NULL);
    File file = {objects, by_id, stand_ins};
    const guint count = objects->len;
    take_stand_ins(&file, objects);
    link_objects(&file, count);
    RS_PTR_ARRAY_EACH (RsUnityObject, object, objects) {
        RsUnityObject *above = rs_unity_is_tilemap(object) || is_base(object) ? object : NULL;
        while (above && g_hash_table_add(holders, above))
            above = above->parent;
    }
    for (guint i = 0; i < count; i++) {
        RsUnityObject *object = objects->pdata[i];
        const gboolean is_needed = g_hash_table_contains(holders, object);
        if (!rs_unity_is_instance(object))
            continue;
        /* Beside a room's own Tilemaps, one with tiles is a door or a platform too. */
        object->is_object = !is_needed && g_hash_table_size(holders) > 0;
        if (!unpack(unpacker, &file, object, is_needed, error))
            return FALSE;
    }
    link_objects(&file, count);
    return TRUE;
}

static void ids_free(gpointer ids)
{
    if (ids)
        g_ptr_array_unref(ids);
}

gboolean rs_unity_unpack(RsSceneInstances *instances, RsUnityAssets *assets, GPtrArray *objects,
                         GError **error)
{
    g_autoptr(GHashTable) plain = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, ids_free);
    return unpack_all(&(Unpacker){instances, assets, plain}, objects, error);
}
