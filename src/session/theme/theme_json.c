#include "session/theme/theme_json.h"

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

static const char *const ways[] = {RS_DRAWING_WAYS};
static const char *const drawing_keys[] = {RS_DRAWING_KEYS};

static gboolean has_way(const cJSON *entry)
{
    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++)
        if (cJSON_GetObjectItem(entry, ways[i]))
            return TRUE;
    return FALSE;
}

void rs_theme_json_drop_drawing(cJSON *entry)
{
    /* A face with no tiles of its own is cut from the layout's block. */
    if (!has_way(cJSON_GetObjectItem(entry, "face")))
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

static void extend_marker(cJSON *parent, const cJSON *child)
{
    if (has_way(child))
        rs_theme_json_drop_drawing(parent);
    for (const cJSON *member = child->child; member; member = member->next)
        rs_json_set(parent, member->string, cJSON_Duplicate(member, TRUE));
}

static void extend_section(cJSON *parent, const cJSON *child, gboolean by_key)
{
    for (const cJSON *entry = child->child; entry; entry = entry->next) {
        cJSON *old = cJSON_GetObjectItemCaseSensitive(parent, entry->string);
        if (!old)
            cJSON_AddItemToObject(parent, entry->string, cJSON_Duplicate(entry, TRUE));
        else if (by_key)
            extend_marker(old, entry);
        else
            cJSON_ReplaceItemViaPointer(parent, old, cJSON_Duplicate(entry, TRUE));
    }
}

static cJSON *extend_rules(const cJSON *parent, const cJSON *child)
{
    cJSON *rules = cJSON_CreateArray();
    for (const cJSON *rule = child->child; rule; rule = rule->next)
        if (!rs_theme_json_find_named(parent, rs_theme_json_text(rule, "name")) &&
            !cJSON_IsTrue(cJSON_GetObjectItem(rule, "off")))
            cJSON_AddItemToArray(rules, cJSON_Duplicate(rule, TRUE));
    for (const cJSON *rule = parent ? parent->child : NULL; rule; rule = rule->next) {
        const cJSON *own = rs_theme_json_find_named(child, rs_theme_json_text(rule, "name"));
        if (!cJSON_IsTrue(cJSON_GetObjectItem(own, "off")))
            cJSON_AddItemToArray(rules, cJSON_Duplicate(own ? own : rule, TRUE));
    }
    return rules;
}

void rs_theme_json_extend(cJSON *parent, const cJSON *child)
{
    for (const cJSON *member = child->child; member; member = member->next) {
        const char *key = member->string;
        if (g_ascii_strcasecmp(key, "rules") == 0)
            rs_json_set(parent, key, extend_rules(cJSON_GetObjectItem(parent, key), member));
        else if (cJSON_IsObject(member))
            extend_section(rs_theme_json_object(parent, key), member,
                           g_ascii_strcasecmp(key, "markers") == 0);
        else
            rs_json_set(parent, key, cJSON_Duplicate(member, TRUE));
    }
}
