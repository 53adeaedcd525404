#include "theme/extends.h"

#include "base/array.h"
#include "theme/words.h"

RsMerged rs_merged_of(RsJson object)
{
    return (RsMerged){.count = object.node != NULL, .parts = {object}};
}

RsJson rs_merged_get(const RsMerged *merged, const char *key)
{
    for (int i = 0; i < merged->count; i++) {
        RsJson value = rs_json_get(merged->parts[i], key);
        if (value.node)
            return value;
    }
    return (RsJson){merged->parts[0].file, NULL};
}

int rs_merged_count_ways(RsJson object)
{
    static const char *const ways[] = {RS_DRAWING_WAYS};
    int count = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++)
        count += rs_json_get(object, ways[i]).node != NULL;
    return count;
}

RsMerged rs_merged_drawing(const RsMerged *merged)
{
    RsMerged drawing = *merged;
    for (drawing.count = 1; drawing.count <= merged->count; drawing.count++)
        if (rs_merged_count_ways(drawing.parts[drawing.count - 1]))
            return drawing;
    drawing.count = 0;
    return drawing;
}

GArray *rs_merged_members(const RsMerged *merged, const char *key)
{
    GArray *members = g_array_new(FALSE, TRUE, sizeof(RsMerged));
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = merged->count; i-- > 0;) {
        RS_JSON_EACH (part, rs_json_get(merged->parts[i], key)) {
            if (!part.node->string)
                break;
            guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, part.node->string));
            if (!place) {
                place = g_array_set_size(members, members->len + 1)->len;
                g_hash_table_insert(places, part.node->string, GUINT_TO_POINTER(place));
            }
            RsMerged *member = &g_array_index(members, RsMerged, place - 1);
            member->count = MIN(member->count + 1, RS_EXTENDS_MAX);
            memmove(member->parts + 1, member->parts, (member->count - 1) * sizeof(RsJson));
            member->parts[0] = part;
            member->name = part.node->string;
        }
    }
    return members;
}

static const char *name_of(RsJson item)
{
    return cJSON_GetStringValue(rs_json_get(item, "name").node);
}

GArray *rs_merged_items(const RsMerged *merged, const char *key)
{
    GArray *items = g_array_new(FALSE, TRUE, sizeof(RsJson));
    for (int i = merged->count; i-- > 0;) {
        guint added = 0;
        RS_JSON_EACH (item, rs_json_get(merged->parts[i], key)) {
            const char *name = name_of(item);
            guint place = name ? added : items->len;
            while (place < items->len &&
                   g_strcmp0(name_of(g_array_index(items, RsJson, place)), name) != 0)
                place++;
            if (place < items->len)
                g_array_index(items, RsJson, place) = item;
            else
                g_array_insert_vals(items, added++, &item, 1);
        }
    }
    for (guint i = items->len; i-- > 0;)
        if (cJSON_IsTrue(rs_json_get(g_array_index(items, RsJson, i), "off").node))
            g_array_remove_index(items, i);
    return items;
}

static cJSON *flatten_marker(const RsMerged *marker)
{
    static const char *const drawing_keys[] = {RS_DRAWING_KEYS};
    cJSON *flat = cJSON_CreateObject();
    for (int i = marker->count; i-- > 0;)
        RS_JSON_EACH (member, marker->parts[i])
            if (member.node->string)
                rs_json_set(flat, member.node->string, cJSON_Duplicate(member.node, TRUE));
    RsMerged drawing = rs_merged_drawing(marker);
    for (gsize i = 0; drawing.count && i < G_N_ELEMENTS(drawing_keys); i++)
        if (!rs_merged_get(&drawing, drawing_keys[i]).node)
            rs_json_set(flat, drawing_keys[i], NULL);
    return flat;
}

static cJSON *flatten_key(const RsMerged *themes, const char *key)
{
    const cJSON *nearest = rs_merged_get(themes, key).node;
    if (g_ascii_strcasecmp(key, "rules") == 0 || g_ascii_strcasecmp(key, "stamps") == 0) {
        g_autoptr(GArray) items = rs_merged_items(themes, key);
        cJSON *list = cJSON_CreateArray();
        for (guint i = 0; i < items->len; i++)
            cJSON_AddItemToArray(list, cJSON_Duplicate(g_array_index(items, RsJson, i).node, TRUE));
        return list;
    }
    if (!cJSON_IsObject(nearest))
        return cJSON_Duplicate(nearest, TRUE);
    g_autoptr(GArray) members = rs_merged_members(themes, key);
    cJSON *object = cJSON_CreateObject();
    RS_ARRAY_EACH (const RsMerged, member, members)
        cJSON_AddItemToObject(object, member->name,
                              g_ascii_strcasecmp(key, "markers") == 0
                                  ? flatten_marker(member)
                                  : cJSON_Duplicate(member->parts[0].node, TRUE));
    return object;
}

cJSON *rs_extends_flatten(const cJSON *own, const GPtrArray *ancestors)
{
    RsMerged themes = rs_merged_of((RsJson){.node = own});
    for (guint i = 0; ancestors && i < ancestors->len && themes.count < RS_EXTENDS_MAX; i++)
        themes.parts[themes.count++].node = ancestors->pdata[i];
    cJSON *flat = cJSON_CreateObject();
    for (int i = themes.count; i-- > 0;)
        RS_JSON_EACH (member, themes.parts[i])
            if (!cJSON_GetObjectItem(flat, member.node->string))
                rs_json_set(flat, member.node->string, flatten_key(&themes, member.node->string));
    return flat;
}
