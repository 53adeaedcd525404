#include "batch/kinds_change.h"

#include "io/text.h"

#include <math.h>

RsKindsChange *rs_kinds_change_new(const RsKinds *old, const cJSON *json, const char *path,
                                   GError **error)
{
    RsKinds *now = rs_kinds_edit_read(json, path, error);
    if (!now)
        return NULL;
    RsKindsChange *change = g_new(RsKindsChange, 1);
    *change = (RsKindsChange){rs_kinds_ref(old), now,
                              cJSON_Duplicate(cJSON_GetObjectItem(json, RS_KINDS_STEPS), TRUE)};
    return change;
}

void rs_kinds_change_free(RsKindsChange *change)
{
    if (!change)
        return;
    rs_kinds_unref(change->old);
    rs_kinds_unref(change->now);
    cJSON_Delete(change->steps);
    g_free(change);
}

static const char *text_of(const cJSON *step, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItem(step, key));
}

static gboolean changes(const cJSON *step, RsKindsPart part, const char *name)
{
    return name && g_strcmp0(text_of(step, "part"), rs_kinds_part_names[part]) == 0 &&
           g_strcmp0(text_of(step, "from"), name) == 0;
}

static gboolean is_of(const cJSON *step, const char *owner)
{
    const cJSON *of = cJSON_GetObjectItem(step, "of"), *name;
    cJSON_ArrayForEach (name, of)
        if (g_strcmp0(name->valuestring, owner) == 0)
            return TRUE;
    return !owner && cJSON_GetArraySize(of) == 0;
}

/* Follows a field or a value through the steps, and its owner with it. */
static const char *follow(const RsKindsChange *change, RsKindsPart part, const char *owner,
                          const char *name)
{
    const cJSON *steps = change ? change->steps : NULL, *step;
    cJSON_ArrayForEach (step, steps) {
        if (changes(step, part - 1, owner) && !(owner = text_of(step, "to")))
            break;
        if (changes(step, part, name) && is_of(step, owner))
            name = text_of(step, "to");
    }
    return name;
}

const char *rs_kinds_change_kind(const RsKindsChange *change, const char *kind)
{
    const cJSON *step;
    if (!rs_kinds_find_declared(change->old, kind))
        return kind;
    cJSON_ArrayForEach (step, change->steps)
        if (changes(step, RS_KINDS_KIND, kind))
            kind = text_of(step, "to");
    return kind;
}

const char *rs_kinds_change_field(const RsKindsChange *change, const char *kind, const char *field)
{
    return follow(change, RS_KINDS_FIELD, kind, field);
}

/* `now` is no list. */
static char *convert_item(const RsField *old, const RsField *now, const char *item, gboolean *loses)
{
    if (old->type == RS_FIELD_BOOL && now->type <= RS_FIELD_FLOAT)
        return g_strdup(g_str_equal(item, "true") ? "1" : "0");
    double number = old->type <= RS_FIELD_FLOAT ? g_ascii_strtod(item, NULL) : NAN;
    if (now->type == RS_FIELD_BOOL && !isnan(number)) {
        *loses |= number != 0 && number != 1;
        return g_strdup(number != 0 ? "true" : "false");
    }
    if (now->type == RS_FIELD_INT && fabs(number) < G_MAXINT32) {
        *loses |= number != round(number);
        return g_strdup_printf("%ld", lround(number));
    }
    return rs_field_clean(now, item, NULL);
}

char *rs_kinds_change_value(const RsKindsChange *change, const RsField *old, const RsField *now,
                            const char *text, gboolean *loses)
{
    gboolean unused = FALSE;
    loses = loses ? loses : &unused;
    g_autofree char *clean = rs_field_clean(old, text, NULL);
    if (!clean)
        return g_strdup(text);
    /* A path and a list of cells are written alike, and a text can hold a whole list. */
    gboolean is_whole = old->is_list != now->is_list &&
                        (old->is_list ? now->type == RS_FIELD_TEXT || now->type == RS_FIELD_PATH
                                      : old->type == RS_FIELD_TEXT || old->type == RS_FIELD_PATH) &&
                        !old->choices && old->type != now->type;
    char *whole = is_whole ? rs_field_clean(now, clean, NULL) : NULL;
    if (whole)
        return whole;
    RsField one = *now;
    one.is_list = FALSE;
    g_auto(GStrv) items = rs_field_items(old, clean);
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    for (GStrv item = items; *item; item++) {
        const char *name =
            old->choices ? follow(change, RS_KINDS_VALUE, old->choices->name, *item) : *item;
        char *converted = name && (now->is_list || now->type == RS_FIELD_TEXT || kept->len == 0)
                              ? convert_item(old, &one, name, loses)
                              : NULL;
        *loses |= !converted;
        if (converted)
            g_ptr_array_add(kept, converted);
    }
    guint count = kept->len;
    if (count == 0 && (*items || !now->is_list))
        return NULL;
    g_ptr_array_add(kept, NULL);
    RsField several = *now;
    several.is_list |= count > 1;
    g_autofree char *result = rs_field_join(&several, (const char *const *)kept->pdata);
    return g_str_equal(result, clean) && old->type == now->type ? g_strdup(text)
                                                                : g_steal_pointer(&result);
}

static gboolean fields_differ(const RsKindsChange *change, const char *kind,
                              const GPtrArray *fields, const GPtrArray *fresh)
{
    RS_PTR_ARRAY_EACH (const RsField, field, fields) {
        const RsField *now = rs_fields_find(fresh, field->name);
        if (g_strcmp0(rs_kinds_change_field(change, kind, field->name), field->name) != 0 ||
            (now && (now->type != field->type || now->is_list != field->is_list)))
            return TRUE;
        for (int i = 0; now && field->choices && field->choices->values[i]; i++) {
            const char *value = field->choices->values[i];
            if (!g_strv_contains(now->choices->values, value) ||
                g_strcmp0(follow(change, RS_KINDS_VALUE, field->choices->name, value), value) != 0)
                return TRUE;
        }
    }
    return FALSE;
}

gboolean rs_kinds_change_reaches_rooms(const RsKindsChange *change)
{
    RS_PTR_ARRAY_EACH (const RsKind, kind, change->old->kinds) {
        const RsKind *now = rs_kinds_find(change->now, kind->name);
        if (g_strcmp0(rs_kinds_change_kind(change, kind->name), kind->name) != 0 ||
            (now && fields_differ(change, kind->name, kind->fields, now->fields)))
            return TRUE;
    }
    return fields_differ(change, NULL, change->old->room, change->now->room);
}
