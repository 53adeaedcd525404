/* The overrides of a prefab instance, applied to the objects of its prefab. */
#include "formats/import/unity.h"

/* Items of a Tilemap's arrays that no override mentions. */
#define SPARE_ITEMS 64

typedef struct {
    GHashTable *items; /* an array -> its items (GPtrArray), since cJSON walks to each */
    int spare;         /* how many items arrays may still gain */
} Arrays;

static cJSON *list_of(const RsUnityObject *instance, const char *key)
{
    return (cJSON *)rs_scene_get(rs_scene_get(instance->body, "m_Modification"), key);
}

const cJSON *rs_unity_overrides(const RsUnityObject *instance)
{
    return list_of(instance, "m_Modifications");
}

static const char *target_of(const cJSON *override)
{
    return rs_unity_text(rs_scene_get(override, "target"), "fileID");
}

/* A NULL `target` is any. */
static cJSON *find_override(const RsUnityObject *instance, const char *target, const char *path)
{
    cJSON *item, *list = list_of(instance, "m_Modifications");
    cJSON_ArrayForEach (item, list) {
        if (g_str_equal(rs_unity_text(item, "propertyPath"), path) &&
            (!target || g_str_equal(target_of(item), target)))
            return item;
    }
    return NULL;
}

/* Unity always overrides the name and all the angles of an instance's root, which tells it from
 * its children. */
const cJSON *rs_unity_root_override(const RsUnityObject *instance, const char *path)
{
    const cJSON *always = find_override(
        instance, NULL, g_str_has_prefix(path, "m_Local") ? "m_LocalEulerAnglesHint.x" : "m_Name");
    return rs_scene_get(find_override(instance, always ? target_of(always) : NULL, path), "value");
}

static cJSON *put(cJSON *object, const char *key, cJSON *value)
{
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    cJSON_AddItemToObject(object, key, value);
    return value;
}

static GPtrArray *items_of(Arrays *arrays, cJSON *array)
{
    GPtrArray *items = g_hash_table_lookup(arrays->items, array);
    if (!items) {
        g_hash_table_insert(arrays->items, array, items = g_ptr_array_new());
        for (cJSON *item = array->child; item; item = item->next)
            g_ptr_array_add(items, item);
    }
    return items;
}

/* Unity writes no override for what is 0 in a new item. */
static const char *new_item(const char *array)
{
    if (g_str_equal(array, "m_Tiles"))
        return "{\"first\": {\"x\": \"0\", \"y\": \"0\"}, \"second\": {\"m_TileIndex\": \"0\", "
               "\"m_TileSpriteIndex\": \"0\", \"m_TileMatrixIndex\": \"0\", "
               "\"m_TileColorIndex\": \"0\", \"m_TileObjectToInstantiateIndex\": \"0\"}}";
    return "{\"m_Data\": {\"e00\": \"0\", \"e11\": \"0\", "
           "\"r\": \"0\", \"g\": \"0\", \"b\": \"0\", \"a\": \"0\"}}";
}

static gboolean resize(Arrays *arrays, cJSON *array, double size)
{
    GPtrArray *items = items_of(arrays, array);
    if (size < 0 || size - items->len > arrays->spare)
        return FALSE;
    while (items->len > (guint)size)
        cJSON_Delete(
            cJSON_DetachItemViaPointer(array, g_ptr_array_steal_index(items, items->len - 1)));
    for (; items->len < (guint)size; arrays->spare--) {
        g_ptr_array_add(items, cJSON_Parse(new_item(array->string)));
        cJSON_AddItemToArray(array, items->pdata[items->len - 1]);
    }
    return TRUE;
}

/* A list on the way is only marked as filled, since no field holds one. */
static void set_value(cJSON *object, char **keys, const cJSON *override)
{
    for (; keys[1] && !g_str_equal(*keys, "Array"); keys++) {
        cJSON *inner = (cJSON *)rs_scene_get(object, *keys);
        object = cJSON_IsObject(inner) ? inner : put(object, *keys, cJSON_CreateObject());
    }
    const cJSON *reference = rs_scene_get(override, "objectReference");
    const char *text = rs_unity_text(override, "value");
    gboolean is_reference = !*text && reference && !cJSON_IsString(rs_scene_get(object, *keys));
    put(object, *keys, is_reference ? cJSON_Duplicate(reference, TRUE) : cJSON_CreateString(text));
}

/* The path is as "m_Color.r", "m_Tiles.Array.size" or "m_Tiles.Array.data[3].first.x". */
static gboolean apply(Arrays *arrays, const RsUnityObject *object, const cJSON *override)
{
    g_auto(GStrv) keys = g_strsplit(rs_unity_text(override, "propertyPath"), ".", 8);
    cJSON *body = (cJSON *)object->body;
    if (!*keys || !cJSON_IsObject(body))
        return FALSE;
    cJSON *array = (cJSON *)rs_scene_get(body, *keys);
    if (!g_str_equal(object->type, "Tilemap") || g_strcmp0(keys[1], "Array") != 0) {
        g_hash_table_remove(arrays->items, array);
        set_value(body, keys, override);
        return TRUE;
    }
    if (!cJSON_IsArray(array)) /* an empty one may be "{}" */
        array = put(body, *keys, cJSON_CreateArray());
    if (g_strcmp0(keys[2], "size") == 0)
        return resize(arrays, array, rs_unity_number(override, "value", -1));
    if (!keys[2] || !g_str_has_prefix(keys[2], "data[") || !keys[3])
        return FALSE;
    /* Unity keeps the overrides of items that are gone. */
    const GPtrArray *items = items_of(arrays, array);
    guint64 index = g_ascii_strtoull(keys[2] + strlen("data["), NULL, 10);
    if (index < items->len && cJSON_IsObject(items->pdata[index]))
        set_value(items->pdata[index], keys + 3, override);
    return TRUE;
}

char *rs_unity_join_ids(const char *instance, const char *part)
{
    guint64 id =
        (guint64)g_ascii_strtoll(instance, NULL, 10) ^ (guint64)g_ascii_strtoll(part, NULL, 10);
    return g_strdup_printf("%" G_GUINT64_FORMAT, id & G_MAXINT64);
}

RsUnityObject *rs_unity_find_part(GHashTable *by_id, const char *id)
{
    g_autofree char *key = rs_unity_join_ids(id, "0");
    return g_hash_table_lookup(by_id, key);
}

/* An instance that is not unpacked takes the override as one of its own. */
static gboolean pass_on(const RsUnityObject *instance, const cJSON *override)
{
    cJSON *list = list_of(instance, "m_Modifications");
    if (!cJSON_IsArray(list))
        return FALSE;
    g_autofree char *target = rs_unity_join_ids(instance->id, target_of(override));
    cJSON_Delete(cJSON_DetachItemViaPointer(
        list, find_override(instance, target, rs_unity_text(override, "propertyPath"))));
    cJSON *own = cJSON_Duplicate(override, TRUE);
    cJSON_AddStringToObject(put(own, "target", cJSON_CreateObject()), "fileID", target);
    return cJSON_AddItemToArray(list, own);
}

static void remove_parts(RsSource *source, const RsUnityObject *instance, const char *key,
                         GHashTable *by_id)
{
    const cJSON *item, *list = list_of(instance, key);
    cJSON_ArrayForEach (item, list) {
        const char *id = rs_unity_text(item, "fileID");
        RsUnityObject *part = rs_unity_find_part(by_id, id);
        g_autofree char *inner = part ? rs_unity_join_ids(part->id, id) : NULL;
        if (part && rs_unity_is_instance(part) && !find_override(part, inner, "m_Name"))
            rs_tally_add(source->left_out, 1, "removal", "of a part of an object", NULL);
        else if (part)
            (g_str_equal(part->type, "GameObject") && part->parent ? part->parent : part)
                ->is_removed = TRUE;
    }
}

void rs_unity_apply_overrides(RsSource *source, const RsUnityObject *instance, GHashTable *by_id)
{
    const cJSON *item, *list = rs_unity_overrides(instance);
    g_autoptr(GHashTable) items =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    Arrays arrays = {items, cJSON_GetArraySize(list) + SPARE_ITEMS};
    for (int sizes = TRUE; sizes >= FALSE; sizes--) {
        cJSON_ArrayForEach (item, list) {
            const char *path = rs_unity_text(item, "propertyPath");
            if (g_str_has_suffix(path, ".Array.size") != sizes)
                continue;
            const RsUnityObject *part = rs_unity_find_part(by_id, target_of(item));
            if (!part ||
                !(rs_unity_is_instance(part) ? pass_on(part, item) : apply(&arrays, part, item)))
                rs_tally_add(source->left_out, 1, "override",
                             "of something that was not found in its prefab", path);
        }
    }
    remove_parts(source, instance, "m_RemovedComponents", by_id);
    remove_parts(source, instance, "m_RemovedGameObjects", by_id);
}
