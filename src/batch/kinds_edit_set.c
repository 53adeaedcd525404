/* Sets the keys of kinds and fields. */
#include "batch/kinds_edit.h"

#include "base/error.h"
#include "batch/kinds_change.h"
#include "io/text.h"
#include "model/value.h"

cJSON *rs_kinds_edit_value(const RsField *field, const char *clean)
{
    g_auto(RsBuffer) text = {0};
    rs_field_write_json(field, clean, &text);
    return cJSON_Parse(rs_buffer_string(&text));
}

static gboolean is_key(const RsKindsEdit *edit, const char *key)
{
    return g_str_equal(edit->key, key);
}

static gboolean set_plain(cJSON *entry, const RsKindsEdit *edit, GError **error)
{
    const char *text = edit->text;
    int size[2];
    if (!text || !*text) {
        rs_json_set(entry, edit->key, NULL);
    } else if (is_key(edit, "abstract") || is_key(edit, "required")) {
        rs_json_set(entry, edit->key, g_str_equal(text, "true") ? cJSON_CreateTrue() : NULL);
    } else if (is_key(edit, "min") || is_key(edit, "max")) {
        const RsField number = {edit->key, RS_FIELD_FLOAT};
        g_autofree char *clean = rs_field_clean(&number, text, error);
        if (!clean)
            return FALSE;
        rs_json_set(entry, edit->key, rs_kinds_edit_value(&number, clean));
    } else if (is_key(edit, "size")) {
        if (!rs_text_parse_pair(text, 'x', &size[0], &size[1]))
            return rs_error_at(error, NULL, 0, 0, "\"%s\" is not a size, such as 3x2", text);
        rs_json_set(entry, edit->key, cJSON_CreateIntArray(size, 2));
    } else if ((is_key(edit, "on") || is_key(edit, "to")) && strchr(text, ',')) {
        g_auto(GStrv) words = rs_list_split(text);
        if (!words)
            return rs_error_at(error, NULL, 0, 0, "a quote in \"%s\" is not closed", text);
        rs_json_set_strings(entry, edit->key, words);
    } else {
        rs_json_set_text(entry, edit->key, text);
    }
    return TRUE;
}

gboolean rs_kinds_edit_set_kind(cJSON *entry, const RsKindsEdit *edit, GError **error)
{
    if (is_key(edit, "colour"))
        rs_json_set(entry, "color", NULL);
    return set_plain(entry, edit, error);
}

static cJSON *fields_of(cJSON *json, const char *kind)
{
    return kind ? rs_kinds_edit_section(rs_kinds_edit_entry(json, kind, NULL), "fields")
                : rs_kinds_edit_section(json, "room");
}

/* Takes `entry`. */
static void put_entry(cJSON *fields, const char *name, cJSON *entry)
{
    if (cJSON_GetObjectItemCaseSensitive(fields, name))
        cJSON_ReplaceItemInObjectCaseSensitive(fields, name, entry);
    else
        cJSON_AddItemToObject(fields, name, entry);
}

/* The field's entry as an object. */
static cJSON *open_entry(cJSON *json, const char *kind, const char *name)
{
    cJSON *old = rs_kinds_edit_entry(json, kind, name);
    if (cJSON_IsObject(old))
        return old;
    cJSON *entry = cJSON_CreateObject();
    rs_json_set_text(entry, "type", cJSON_GetStringValue(old));
    put_entry(fields_of(json, kind), name, entry);
    return entry;
}

/* An entry that says only a type is that type, and one that says nothing goes. */
static void close_entry(cJSON *json, const char *kind, const char *name)
{
    cJSON *entry = rs_kinds_edit_entry(json, kind, name), *fields = fields_of(json, kind);
    const cJSON *type = cJSON_GetObjectItem(entry, "type");
    if (type && cJSON_GetArraySize(entry) == 1)
        put_entry(fields, name, cJSON_CreateString(type->valuestring));
    else if (!entry->child)
        cJSON_Delete(cJSON_DetachItemViaPointer(fields, entry));
    if (kind && !fields->child)
        rs_json_set(rs_kinds_edit_entry(json, kind, NULL), "fields", NULL);
}

/* An unknown name gives a text, and the reader then refuses it. */
static void read_type(const RsKinds *kinds, const char *name, RsField *field)
{
    field->choices = rs_kinds_edit_enum(kinds, name);
    if (!field->choices && g_str_equal(name, rs_enum_direction.name))
        field->choices = &rs_enum_direction;
    field->type = field->choices ? RS_FIELD_ENUM : RS_FIELD_TEXT;
    for (RsFieldType type = 0; !field->choices && type < RS_FIELD_ENUM; type++)
        if (rs_text_same(name, rs_field_type_names[type]))
            field->type = type;
}

static void fit_entry(cJSON *entry, const RsField *old, const RsField *now)
{
    if (now->type > RS_FIELD_FLOAT) {
        rs_json_set(entry, "min", NULL);
        rs_json_set(entry, "max", NULL);
    }
    if (now->type != RS_FIELD_REF)
        rs_json_set(entry, "to", NULL);
    if (!old->fallback || !cJSON_GetObjectItem(entry, "default"))
        return;
    g_autofree char *clean = rs_kinds_change_value(NULL, old, now, old->fallback, NULL);
    rs_json_set(entry, "default", clean ? rs_kinds_edit_value(now, clean) : NULL);
}

/* Whether `kind` has the type of its field from `owner`. */
static gboolean takes_type(const cJSON *json, const RsKind *kind, const RsKindsEdit *edit)
{
    for (; kind && !g_str_equal(kind->name, edit->owner); kind = kind->parent) {
        const cJSON *entry = rs_kinds_edit_entry(json, kind->name, edit->name);
        if (cJSON_IsString(entry) || cJSON_GetObjectItem(entry, "type"))
            return FALSE;
    }
    return kind != NULL;
}

static void set_type(cJSON *json, const RsKinds *kinds, const RsField *field,
                     const RsKindsEdit *edit, cJSON *entry)
{
    RsField now = *field;
    g_autofree char *name = g_strdup(edit->text ? edit->text : "");
    now.is_list = g_str_has_suffix(name, "[]");
    name[strlen(name) - (now.is_list ? 2 : 0)] = '\0';
    read_type(kinds, name, &now);
    rs_json_set(entry, "type", cJSON_CreateString(name));
    rs_json_set(entry, "list", now.is_list ? cJSON_CreateTrue() : NULL);
    fit_entry(entry, field, &now);
    RS_PTR_ARRAY_EACH (const RsKind, kind, kinds->kinds) {
        cJSON *heir = rs_kinds_edit_entry(json, kind->name, edit->name);
        if (edit->owner && heir && heir != entry && takes_type(json, kind, edit))
            fit_entry(heir, rs_kind_field(kind, edit->name), &now);
    }
}

gboolean rs_kinds_edit_set_field(cJSON *json, const RsKinds *kinds, const RsField *field,
                                 const RsKindsEdit *edit, GError **error)
{
    cJSON *entry = open_entry(json, edit->owner, edit->name);
    if (is_key(edit, "type")) {
        set_type(json, kinds, field, edit, entry);
    } else if (is_key(edit, "default") && edit->text && *edit->text) {
        g_autofree char *clean = rs_field_clean_in_range(field, edit->text, error);
        if (!clean)
            return FALSE;
        rs_json_set(entry, "default", rs_kinds_edit_value(field, clean));
    } else if (!set_plain(entry, edit, error)) {
        return FALSE;
    }
    close_entry(json, edit->owner, edit->name);
    return TRUE;
}
