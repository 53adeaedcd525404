#include "session/theme/theme_json.h"

#include "theme/extends.h"
#include "theme/words.h"

const char *rs_theme_json_text(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
}

double rs_theme_json_number(const cJSON *object, const char *key, double otherwise)
{
    const cJSON *value = cJSON_GetObjectItem(object, key);
    return cJSON_IsNumber(value) ? value->valuedouble : otherwise;
}

RsPoint rs_theme_json_pair(const cJSON *object, const char *key, RsPoint otherwise)
{
    const cJSON *value = cJSON_GetObjectItem(object, key);
    if (cJSON_IsNumber(value))
        return (RsPoint){value->valueint, value->valueint};
    if (cJSON_GetArraySize(value) == 2)
        return (RsPoint){value->child->valueint, value->child->next->valueint};
    return otherwise;
}

void rs_theme_json_set_pair(cJSON *object, const char *key, RsPoint pair)
{
    rs_json_set(object, key, cJSON_CreateIntArray((int[]){pair.x, pair.y}, 2));
}

void rs_theme_json_set_number(cJSON *object, const char *key, double value, double otherwise)
{
    rs_json_set(object, key, value == otherwise ? NULL : cJSON_CreateNumber(value));
}

cJSON *rs_theme_json_object(cJSON *object, const char *key)
{
    cJSON *member = cJSON_GetObjectItem(object, key);
    return member ? member : cJSON_AddObjectToObject(object, key);
}

void rs_theme_json_drop_drawing(cJSON *entry)
{
    static const char *const drawing_keys[] = {RS_DRAWING_KEYS};
    /* A face with no tiles of its own is cut from the layout's block. */
    if (!rs_merged_count_ways((RsJson){.node = cJSON_GetObjectItem(entry, "face")}))
        rs_json_set(entry, "face", NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(drawing_keys); i++)
        rs_json_set(entry, drawing_keys[i], NULL);
}

cJSON *rs_theme_json_find_named(const cJSON *list, const char *name)
{
    for (cJSON *item = list && name ? list->child : NULL; item; item = item->next)
        if (g_strcmp0(rs_theme_json_text(item, "name"), name) == 0)
            return item;
    return NULL;
}
