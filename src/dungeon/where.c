#include "dungeon/where.h"

#include "io/text.h"
#include "model/entity.h"

static gboolean is_range(const cJSON *wanted)
{
    return cJSON_IsArray(wanted) && cJSON_IsNumber(wanted->child);
}

static gboolean check_value(RsJson wanted, GError **error)
{
    const cJSON *first = wanted.node->child;
    if (is_range(wanted.node))
        return (cJSON_GetArraySize(wanted.node) == 2 && cJSON_IsNumber(first->next) &&
                first->valuedouble <= first->next->valuedouble) ||
               rs_json_fail(wanted, error,
                            "a range is the least and then the most, such as [1, 3]");
    g_auto(GStrv) texts = NULL;
    return cJSON_IsNumber(wanted.node) || cJSON_IsBool(wanted.node) ||
           rs_json_read_strings(wanted, &texts, error);
}

static gboolean check_field(RsJson wanted, const RsStock *stock, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (int i = 0; i < stock->count; i++) {
        const RsRoom *room = stock->rooms[i].room;
        if (room && rs_room_value(room, wanted.node->string))
            return TRUE;
        g_autoptr(GArray) values = room ? rs_room_values(room) : NULL;
        for (guint v = 0; values && v < values->len; v++) {
            const char *name = g_array_index(values, RsProperty, v).name;
            if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
                g_ptr_array_add(names, g_strdup(name));
        }
    }
    if (names->len == 0)
        return rs_json_fail(wanted, error,
                            "no room has the field \"%s\": add it to a room's header",
                            wanted.node->string);
    return rs_json_fail_unknown(wanted, "room field", wanted.node->string,
                                (const char *const *)names->pdata, error);
}

gboolean rs_where_check(RsJson where, const RsStock *stock, GError **error)
{
    if (!rs_json_check_object(where, NULL, error))
        return FALSE;
    RS_JSON_EACH (wanted, where) {
        if (!check_value(wanted, error) || !check_field(wanted, stock, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean lies_between(const char *text, double least, double most)
{
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    return end != text && !*end && number >= least && number <= most;
}

static gboolean matches(const cJSON *wanted, const char *text)
{
    if (cJSON_IsBool(wanted))
        return rs_text_same(text, cJSON_IsTrue(wanted) ? "true" : "false");
    if (cJSON_IsNumber(wanted))
        return lies_between(text, wanted->valuedouble, wanted->valuedouble);
    if (is_range(wanted))
        return lies_between(text, wanted->child->valuedouble, wanted->child->next->valuedouble);
    for (const cJSON *one = wanted->child; one; one = one->next)
        if (matches(one, text))
            return TRUE;
    return cJSON_IsString(wanted) && rs_text_same(text, wanted->valuestring);
}

gboolean rs_where_holds(RsJson where, const RsRoom *room)
{
    g_autoptr(GArray) values = where.node ? rs_room_values(room) : NULL;
    RS_JSON_EACH (wanted, where) {
        /* A declared field is compared in its clean form, and a list by any of its items. */
        const RsProperty *typed = rs_properties_find(values, wanted.node->string);
        const char *text = typed ? typed->text : rs_room_value(room, wanted.node->string);
        g_auto(GStrv) items = typed && typed->field ? rs_field_items(typed->field, text) : NULL;
        gboolean holds = text ? matches(wanted.node, text) : cJSON_IsFalse(wanted.node);
        for (char **item = items; item && *item; item++)
            holds |= matches(wanted.node, *item);
        if (!holds)
            return FALSE;
    }
    return TRUE;
}
