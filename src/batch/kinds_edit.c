/* Adds, renames and removes. kinds_edit_set.c changes what a kind or a field says. */
#include "batch/kinds_edit.h"

#include "base/error.h"
#include "io/text.h"

const char *const rs_kinds_part_names[] = {"kind", "field", "enum", "value"};

typedef struct {
    cJSON *json;
    const RsKinds *kinds; /* what it said before the edit */
    const RsKindsEdit *edit;
    const char *to; /* the new name; NULL for a removal */
    cJSON *of;      /* of the step */
} Editing;

RsKinds *rs_kinds_edit_read(const cJSON *json, const char *path, GError **error)
{
    g_autoptr(cJSON) plain = cJSON_Duplicate(json, TRUE);
    rs_json_set(plain, RS_KINDS_STEPS, NULL);
    return rs_kinds_from_json(plain, path, error);
}

cJSON *rs_kinds_edit_section(cJSON *parent, const char *key)
{
    cJSON *section = cJSON_GetObjectItem(parent, key);
    return section ? section : cJSON_AddObjectToObject(parent, key);
}

static cJSON *fields_of(const cJSON *json, const char *kind)
{
    return kind ? cJSON_GetObjectItem(rs_kinds_edit_entry(json, kind, NULL), "fields")
                : cJSON_GetObjectItem(json, "room");
}

cJSON *rs_kinds_edit_entry(const cJSON *json, const char *kind, const char *field)
{
    return field ? cJSON_GetObjectItemCaseSensitive(fields_of(json, kind), field)
                 : cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItem(json, "kinds"), kind);
}

const RsEnum *rs_kinds_edit_enum(const RsKinds *kinds, const char *name)
{
    RS_PTR_ARRAY_EACH (const RsEnum, choices, kinds->enums)
        if (g_str_equal(choices->name, name))
            return choices;
    return NULL;
}

void rs_kinds_edit_rename_member(cJSON *member, const char *name)
{
    g_autoptr(cJSON) holder = cJSON_CreateString(name);
    char *old = member->string;
    member->string = holder->valuestring;
    holder->valuestring = old;
}

static void rename_or_remove(cJSON *parent, cJSON *item, const char *to)
{
    if (!to)
        cJSON_Delete(cJSON_DetachItemViaPointer(parent, item));
    else if (cJSON_IsArray(parent))
        cJSON_SetValuestring(item, to);
    else
        rs_kinds_edit_rename_member(item, to);
}

/* A field that only changes its parent's has no type, and needs the rest of that one. */
static void hand_down_members(const cJSON *parent, cJSON *child)
{
    for (const cJSON *member = parent->child; member; member = member->next) {
        cJSON *own = cJSON_GetObjectItemCaseSensitive(child, member->string);
        if (!own)
            cJSON_AddItemToObject(child, member->string, cJSON_Duplicate(member, TRUE));
        else if (!cJSON_IsObject(own) || cJSON_GetObjectItem(own, "type"))
            continue;
        else if (cJSON_IsString(member))
            cJSON_AddStringToObject(own, "type", member->valuestring);
        else
            hand_down_members(member, own);
    }
}

void rs_kinds_edit_hand_down(const cJSON *parent, cJSON *child)
{
    for (const cJSON *member = parent->child; member; member = member->next) {
        cJSON *own = cJSON_GetObjectItem(child, member->string);
        if (!own && !rs_text_same(member->string, "abstract") &&
            !rs_text_same(member->string, "comment"))
            cJSON_AddItemToObject(child, member->string, cJSON_Duplicate(member, TRUE));
        else if (cJSON_IsObject(own) && (rs_text_same(member->string, "fields") ||
                                         rs_text_same(member->string, "properties")))
            hand_down_members(member, own);
    }
}

/* Visits every field that has an entry of its own, in kinds and in "room". */
static void each_field(Editing *editing, void (*visit)(Editing *, const RsField *, cJSON *entry))
{
    const GPtrArray *kinds = editing->kinds->kinds;
    for (guint i = 0; i <= kinds->len; i++) {
        const RsKind *kind = i < kinds->len ? kinds->pdata[i] : NULL;
        const GPtrArray *fields = kind ? kind->fields : editing->kinds->room;
        RS_PTR_ARRAY_EACH (const RsField, field, fields) {
            cJSON *entry =
                rs_kinds_edit_entry(editing->json, kind ? kind->name : NULL, field->name);
            if (entry)
                visit(editing, field, entry);
        }
    }
}

/* A ref to a kind that goes may name its children. */
static void follow_kind_in_ref(Editing *editing, const RsField *field, cJSON *entry)
{
    const char *name = editing->edit->name;
    if (!cJSON_GetObjectItem(entry, "to") || !field->to || !g_strv_contains(field->to, name))
        return;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const char *const *word = field->to; *word; word++)
        if (!g_str_equal(*word, name) || editing->to)
            g_strv_builder_add(builder, g_str_equal(*word, name) ? editing->to : *word);
    for (const cJSON *child = editing->of->child; child && !editing->to; child = child->next)
        g_strv_builder_add(builder, child->valuestring);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    if (g_strv_length(words) == 1)
        rs_json_set_text(entry, "to", words[0]);
    else
        rs_json_set_strings(entry, "to", words);
}

static void change_kind(Editing *editing)
{
    cJSON *entry = rs_kinds_edit_entry(editing->json, editing->edit->name, NULL);
    RS_PTR_ARRAY_EACH (const RsKind, kind, editing->kinds->kinds)
        if (kind->parent && g_str_equal(kind->parent->name, editing->edit->name))
            cJSON_AddItemToArray(editing->of, cJSON_CreateString(kind->name));
    each_field(editing, follow_kind_in_ref);
    for (const cJSON *name = editing->of->child; name; name = name->next) {
        cJSON *child = rs_kinds_edit_entry(editing->json, name->valuestring, NULL);
        rs_json_set_text(child, "extends", editing->to);
        if (!editing->to)
            rs_kinds_edit_hand_down(entry, child);
    }
    rename_or_remove(cJSON_GetObjectItem(editing->json, "kinds"), entry, editing->to);
}

static void change_own_field(Editing *editing, const char *kind)
{
    cJSON *entry = rs_kinds_edit_entry(editing->json, kind, editing->edit->name);
    if (entry)
        rename_or_remove(fields_of(editing->json, kind), entry, editing->to);
    if (entry && kind && !fields_of(editing->json, kind)->child)
        rs_json_set(rs_kinds_edit_entry(editing->json, kind, NULL), "fields", NULL);
}

static void change_field(Editing *editing)
{
    if (!editing->edit->owner) {
        change_own_field(editing, NULL);
        return;
    }
    RS_PTR_ARRAY_EACH (const RsKind, kind, editing->kinds->kinds) {
        if (rs_kind_is(kind, editing->edit->owner)) {
            change_own_field(editing, kind->name);
            cJSON_AddItemToArray(editing->of, cJSON_CreateString(kind->name));
        }
    }
}

/* The fields of an enum that goes keep their values, as texts. */
static void follow_enum(Editing *editing, const RsField *field, cJSON *entry)
{
    cJSON *type = cJSON_IsString(entry) ? entry : cJSON_GetObjectItem(entry, "type");
    if (type && field->choices == rs_kinds_edit_enum(editing->kinds, editing->edit->name))
        cJSON_SetValuestring(type, editing->to ? editing->to : "text");
}

static void change_enum(Editing *editing)
{
    cJSON *enums = cJSON_GetObjectItem(editing->json, "enums");
    each_field(editing, follow_enum);
    rename_or_remove(enums, cJSON_GetObjectItemCaseSensitive(enums, editing->edit->name),
                     editing->to);
}

static void follow_value(Editing *editing, const RsField *field, cJSON *entry)
{
    if (field->choices != rs_kinds_edit_enum(editing->kinds, editing->edit->owner) ||
        !field->fallback || !cJSON_GetObjectItem(entry, "default"))
        return;
    g_auto(GStrv) items = rs_field_items(field, field->fallback);
    g_autofree const char **kept = g_new0(const char *, g_strv_length(items) + 1);
    for (guint i = 0, count = 0; items[i]; i++)
        if ((kept[count] = g_str_equal(items[i], editing->edit->name) ? editing->to : items[i]))
            count++;
    g_autofree char *clean = rs_field_join(field, kept);
    if (!g_str_equal(clean, field->fallback))
        rs_json_set(entry, "default", *kept ? rs_kinds_edit_value(field, clean) : NULL);
}

static cJSON *values_of(const Editing *editing)
{
    return cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItem(editing->json, "enums"),
                                            editing->edit->owner);
}

static void change_value(Editing *editing)
{
    cJSON *values = values_of(editing), *value = values->child;
    while (!g_str_equal(value->valuestring, editing->edit->name))
        value = value->next;
    each_field(editing, follow_value);
    rename_or_remove(values, value, editing->to);
    cJSON_AddItemToArray(editing->of, cJSON_CreateString(editing->edit->owner));
}

static void change(Editing *editing)
{
    static void (*const changes[])(Editing *) = {change_kind, change_field, change_enum,
                                                 change_value};
    cJSON *steps = cJSON_GetObjectItem(editing->json, RS_KINDS_STEPS), *step = cJSON_CreateObject();
    cJSON_AddItemToArray(steps ? steps : cJSON_AddArrayToObject(editing->json, RS_KINDS_STEPS),
                         step);
    rs_json_set_text(step, "part", rs_kinds_part_names[editing->edit->part]);
    rs_json_set_text(step, "from", editing->edit->name);
    rs_json_set_text(step, "to", editing->to);
    editing->of = cJSON_AddArrayToObject(step, "of");
    changes[editing->edit->part](editing);
}

static void add(const Editing *editing)
{
    const RsKindsEdit *edit = editing->edit;
    cJSON *json = editing->json;
    if (edit->part == RS_KINDS_KIND)
        cJSON_AddObjectToObject(rs_kinds_edit_section(json, "kinds"), edit->name);
    else if (edit->part == RS_KINDS_ENUM)
        cJSON_AddArrayToObject(rs_kinds_edit_section(json, "enums"), edit->name);
    else if (edit->part == RS_KINDS_VALUE)
        cJSON_AddItemToArray(values_of(editing), cJSON_CreateString(edit->name));
    else
        cJSON_AddStringToObject(
            edit->owner
                ? rs_kinds_edit_section(rs_kinds_edit_entry(json, edit->owner, NULL), "fields")
                : rs_kinds_edit_section(json, "room"),
            edit->name, edit->text);
}

/* The names of one part, NULL-terminated. `with_heirs` adds the fields of the owner's children. */
static GPtrArray *list_names(const RsKinds *kinds, RsKindsPart part, const char *owner,
                             gboolean with_heirs)
{
    GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    RS_PTR_ARRAY_EACH (const RsKind, kind, kinds->kinds) {
        if (part == RS_KINDS_KIND && !kind->is_built_in)
            g_ptr_array_add(names, (gpointer)kind->name);
        if (part != RS_KINDS_FIELD || !owner ||
            !(with_heirs ? rs_kind_is(kind, owner) : g_str_equal(kind->name, owner)))
            continue;
        RS_PTR_ARRAY_EACH (const RsField, field, kind->fields)
            g_ptr_array_add(names, (gpointer)field->name);
    }
    for (guint i = 0; part == RS_KINDS_FIELD && !owner && i < kinds->room->len; i++)
        g_ptr_array_add(names, (gpointer)((const RsField *)kinds->room->pdata[i])->name);
    RS_PTR_ARRAY_EACH (const RsEnum, choices, kinds->enums) {
        if (part == RS_KINDS_ENUM)
            g_ptr_array_add(names, (gpointer)choices->name);
        for (int i = 0;
             part == RS_KINDS_VALUE && g_str_equal(choices->name, owner) && choices->values[i]; i++)
            g_ptr_array_add(names, (gpointer)choices->values[i]);
    }
    return names;
}

static gboolean check_known(const RsKinds *kinds, RsKindsPart part, const char *owner,
                            const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = list_names(kinds, part, owner, FALSE);
    if (g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        return TRUE;
    g_autofree char *hint = names->len ? rs_error_suggest(name, (const char *const *)names->pdata)
                                       : g_strdup("none is declared");
    return rs_error_at(error, NULL, 0, 0, "unknown %s \"%s\"; %s", rs_kinds_part_names[part], name,
                       hint);
}

static gboolean check_free(const RsKinds *kinds, const RsKindsEdit *edit, const char *name,
                           GError **error)
{
    if (!*name || g_str_equal(name, "comment"))
        return rs_error_at(error, NULL, 0, 0, "this %s needs another name",
                           rs_kinds_part_names[edit->part]);
    gboolean any_case = edit->part == RS_KINDS_FIELD && !edit->owner;
    g_autoptr(GPtrArray) names = list_names(kinds, edit->part, edit->owner, TRUE);
    RS_PTR_ARRAY_EACH (const char, other, names)
        if (g_str_equal(other, name) || (any_case && rs_text_same(other, name) &&
                                         !(name == edit->text && g_str_equal(other, edit->name))))
            return rs_error_at(error, NULL, 0, 0, "the %s \"%s\" exists already",
                               rs_kinds_part_names[edit->part], other);
    return TRUE;
}

/* Only the kind that brings a field in can do more than give it a default. */
static gboolean check_declares(const Editing *editing, GError **error)
{
    const RsKindsEdit *edit = editing->edit;
    if (edit->part != RS_KINDS_FIELD || !edit->owner ||
        (edit->verb == RS_KINDS_SET && g_str_equal(edit->key, "default")))
        return TRUE;
    const RsKind *kind = rs_kinds_find(editing->kinds, edit->owner), *first = kind;
    while (rs_kind_field(first->parent, edit->name))
        first = first->parent;
    if (rs_kinds_edit_entry(editing->json, edit->owner, edit->name) &&
        (first == kind || edit->verb == RS_KINDS_SET))
        return TRUE;
    if (!rs_kinds_edit_entry(editing->json, first->name, edit->name))
        return rs_error_at(error, NULL, 0, 0, "the field \"%s\" is built in", edit->name);
    return rs_error_at(error, NULL, 0, 0, "%s has \"%s\" from %s; change %s.%s", kind->name,
                       edit->name, first->name, first->name, edit->name);
}

static gboolean make(Editing *editing, GError **error)
{
    const RsKindsEdit *edit = editing->edit;
    const RsKinds *kinds = editing->kinds;
    if (edit->owner && !check_known(kinds, edit->part - 1, NULL, edit->owner, error))
        return FALSE;
    if (edit->verb == RS_KINDS_ADD) {
        if (!check_free(kinds, edit, edit->name, error))
            return FALSE;
        add(editing);
        return TRUE;
    }
    if (!check_known(kinds, edit->part, edit->owner, edit->name, error) ||
        !check_declares(editing, error))
        return FALSE;
    if (edit->verb == RS_KINDS_SET && edit->part == RS_KINDS_KIND)
        return rs_kinds_edit_set_kind(rs_kinds_edit_entry(editing->json, edit->name, NULL), edit,
                                      error);
    if (edit->verb == RS_KINDS_SET)
        return rs_kinds_edit_set_field(
            editing->json, kinds,
            rs_fields_find(edit->owner ? rs_kinds_find(kinds, edit->owner)->fields : kinds->room,
                           edit->name),
            edit, error);
    if (g_strcmp0(editing->to, edit->name) == 0)
        return TRUE;
    if (editing->to && !check_free(kinds, edit, editing->to, error))
        return FALSE;
    change(editing);
    return TRUE;
}

cJSON *rs_kinds_edit_apply(const cJSON *json, const RsKindsEdit *edit, GError **error)
{
    g_autoptr(cJSON) copy = cJSON_Duplicate(json, TRUE);
    g_autoptr(RsKinds) before = rs_kinds_edit_read(json, NULL, error);
    Editing editing = {copy, before, edit, edit->verb == RS_KINDS_RENAME ? edit->text : NULL};
    if (edit->verb == RS_KINDS_RENAME && !edit->text)
        editing.to = "";
    g_autoptr(RsKinds) after =
        before && make(&editing, error) ? rs_kinds_edit_read(copy, NULL, error) : NULL;
    if (after)
        return g_steal_pointer(&copy);
    rs_error_locate(error, NULL, 0, 0);
    return NULL;
}
