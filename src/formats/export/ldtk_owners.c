#include "formats/export/ldtk_owners.h"

#include "base/hash.h"
#include "formats/export/ldtk_defs.h"

#define FIRST_NAMED_UID 10000000
#define NAMED_UIDS (1U << 30)
#define ENTITY_COLOUR 0xF08A24

static void free_field(gpointer data)
{
    RsLdtkField *field = data;
    g_free(field->name);
    g_free(field->identifier);
    g_free(field);
}

static void free_enum(gpointer data)
{
    RsLdtkEnum *own = data;
    g_ptr_array_unref(own->values);
    g_free(own->identifier);
    g_free(own);
}

static RsLdtkOwner *new_owner(const char *name)
{
    RsLdtkOwner *owner = g_new0(RsLdtkOwner, 1);
    owner->name = g_strdup(name);
    owner->fields = g_ptr_array_new_with_free_func(free_field);
    return owner;
}

static void free_owner(gpointer data)
{
    RsLdtkOwner *owner = data;
    g_free(owner->name);
    g_ptr_array_unref(owner->fields);
    g_free(owner->identifier);
    g_free(owner->tags);
    g_free(owner);
}

RsLdtkOwners *rs_ldtk_owners_new(const RsKinds *kinds)
{
    RsLdtkOwners *owners = g_new(RsLdtkOwners, 1);
    /* No type of entity has a tab in it. */
    *owners = (RsLdtkOwners){new_owner("\tlevel"),
                             new_owner("\tcollider"),
                             g_ptr_array_new_with_free_func(free_owner),
                             g_hash_table_new(g_str_hash, g_str_equal),
                             g_ptr_array_new_with_free_func(free_enum),
                             g_ptr_array_new_with_free_func((GDestroyNotify)rs_kinds_unref)};
    if (kinds)
        g_ptr_array_add(owners->kinds, rs_kinds_ref(kinds));
    return owners;
}

void rs_ldtk_owners_free(gpointer data)
{
    RsLdtkOwners *owners = data;
    free_owner(owners->level);
    free_owner(owners->collider);
    g_ptr_array_unref(owners->entities);
    g_hash_table_unref(owners->by_name);
    g_ptr_array_unref(owners->enums);
    g_ptr_array_unref(owners->kinds);
    g_free(owners);
}

const RsLdtkOwner *rs_ldtk_owners_find(const RsLdtkOwners *owners, const char *type)
{
    return g_hash_table_lookup(owners->by_name, type);
}

static RsLdtkOwner *add_owner(RsLdtkOwners *owners, const RsLdtkOwner *like)
{
    RsLdtkOwner *owner = g_hash_table_lookup(owners->by_name, like->name);
    if (!owner) {
        owner = new_owner(like->name);
        g_ptr_array_add(owners->entities, owner);
        g_hash_table_insert(owners->by_name, owner->name, owner);
    }
    owner->kind = owner->kind ? owner->kind : like->kind;
    owner->is_area |= like->is_area;
    owner->is_door |= like->is_door;
    return owner;
}

RsLdtkOwner *rs_ldtk_owners_add(RsLdtkOwners *owners, const RsEntity *entity)
{
    return add_owner(owners,
                     &(RsLdtkOwner){(char *)entity->type, entity->kind,
                                    entity->shape != RS_OBJECT_POINT, entity->door.cells != NULL});
}

static gboolean is_same_enum(const RsEnum *a, const RsEnum *b)
{
    return a == b || (g_str_equal(a->name, b->name) && g_strv_equal(a->values, b->values));
}

gboolean rs_ldtk_field_holds(gconstpointer holder, gconstpointer held)
{
    const RsLdtkField *field = holder;
    const RsProperty *property = held;
    const RsField *a = field->declared, *b = property->field;
    if (!g_str_equal(field->name, property->name))
        return FALSE;
    if (!a || !b)
        return a == b;
    return a->type == b->type && a->is_list == b->is_list &&
           (!a->choices || is_same_enum(a->choices, b->choices));
}

static gboolean is_number(RsValueType type)
{
    return type == RS_VALUE_INT || type == RS_VALUE_FLOAT;
}

static void note_field(RsLdtkOwner *owner, const RsProperty *property)
{
    guint place;
    if (!g_ptr_array_find_with_equal_func(owner->fields, property, rs_ldtk_field_holds, &place)) {
        RsLdtkField *field = g_new(RsLdtkField, 1);
        *field = (RsLdtkField){g_strdup(property->name), property->field, property->type};
        g_ptr_array_add(owner->fields, field);
        return;
    }
    RsLdtkField *field = owner->fields->pdata[place];
    if (field->type != property->type)
        field->type =
            is_number(field->type) && is_number(property->type) ? RS_VALUE_FLOAT : RS_VALUE_STRING;
}

void rs_ldtk_owner_note(RsLdtkOwner *owner, const GArray *properties)
{
    RS_ARRAY_EACH (const RsProperty, property, properties)
        note_field(owner, property);
}

static void merge_owner(RsLdtkOwner *owner, const RsLdtkOwner *more)
{
    for (guint i = 0; i < more->fields->len; i++) {
        const RsLdtkField *field = more->fields->pdata[i];
        note_field(owner, &(RsProperty){field->name, field->type, .field = field->declared});
    }
}

static void declare_fields(RsLdtkOwner *owner, const GPtrArray *fields)
{
    for (guint i = 0; i < fields->len; i++) {
        const RsField *field = fields->pdata[i];
        note_field(owner, &(RsProperty){field->name, .field = field});
    }
}

static const RsLdtkEnum *add_enum(RsLdtkOwners *owners, const RsEnum *declared)
{
    for (guint i = 0; i < owners->enums->len; i++)
        if (is_same_enum(((RsLdtkEnum *)owners->enums->pdata[i])->declared, declared))
            return owners->enums->pdata[i];
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (const char *const *value = declared->values; *value; value++)
        g_ptr_array_add(values, (gpointer)*value);
    RsLdtkEnum *own = g_new(RsLdtkEnum, 1);
    *own = (RsLdtkEnum){declared, rs_export_identifiers(values)};
    g_ptr_array_add(owners->enums, own);
    return own;
}

static void declare_kinds(RsLdtkOwners *owners, RsKinds *kinds)
{
    if (g_ptr_array_find(owners->kinds, kinds, NULL))
        return;
    g_ptr_array_add(owners->kinds, rs_kinds_ref(kinds));
    declare_fields(owners->level, kinds->room);
    for (guint i = 0; i < kinds->enums->len; i++)
        add_enum(owners, kinds->enums->pdata[i]);
    for (guint i = 0; i < kinds->kinds->len; i++) {
        const RsKind *kind = kinds->kinds->pdata[i];
        if (!kind->is_abstract && !kind->is_built_in)
            declare_fields(
                add_owner(owners, &(RsLdtkOwner){(char *)kind->name, kind, kind->is_area}),
                kind->fields);
    }
}

static int take_uid(GHashTable *uids, guint32 hash)
{
    while (!g_hash_table_add(uids, GUINT_TO_POINTER(FIRST_NAMED_UID + hash % NAMED_UIDS)))
        hash++;
    return (int)(FIRST_NAMED_UID + hash % NAMED_UIDS);
}

static char *list_tags(const RsLdtkOwner *owner)
{
    g_autoptr(GPtrArray) tags = g_ptr_array_new_with_free_func(g_free);
    for (const RsKind *kind = owner->kind; kind; kind = kind->parent)
        g_ptr_array_add(tags, rs_export_identifier(kind->name));
    if (owner->name[0] != '\t' && !rs_kind_is(owner->kind, owner->name))
        g_ptr_array_add(tags, rs_export_identifier(owner->name));
    if (owner->is_door && !g_ptr_array_find_with_equal_func(tags, "door", g_str_equal, NULL))
        g_ptr_array_add(tags, g_strdup("door"));
    g_ptr_array_add(tags, NULL);
    g_auto(RsBuffer) out = {0};
    rs_export_json_strings((GStrv)tags->pdata, &out);
    return g_strdup(rs_buffer_string(&out));
}

static void finish_owner(RsLdtkOwners *owners, RsLdtkOwner *owner, GHashTable *uids)
{
    owner->tags = list_tags(owner);
    g_snprintf(owner->colour, sizeof owner->colour, "#%06X",
               owner->kind ? owner->kind->colour : ENTITY_COLOUR);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < owner->fields->len; i++)
        g_ptr_array_add(names, ((RsLdtkField *)owner->fields->pdata[i])->name);
    g_autoptr(GPtrArray) identifiers = rs_export_identifiers(names);
    for (guint i = 0; i < owner->fields->len; i++) {
        RsLdtkField *field = owner->fields->pdata[i];
        if (field->declared && field->declared->choices)
            field->choices = add_enum(owners, field->declared->choices);
        field->identifier = g_strdup(identifiers->pdata[i]);
        field->uid = take_uid(uids, rs_hash_cell(rs_hash_text(owner->name),
                                                 (int)rs_hash_text(field->identifier),
                                                 field->declared ? -1 : (int)field->type));
    }
}

static void name_entities(RsLdtkOwners *owners, GHashTable *uids)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_ptr_array_add(names, "Collider");
    for (guint i = 0; i < owners->entities->len; i++)
        g_ptr_array_add(names, ((RsLdtkOwner *)owners->entities->pdata[i])->name);
    g_autoptr(GPtrArray) identifiers = rs_export_identifiers(names);
    for (guint i = 0; i < names->len; i++) {
        RsLdtkOwner *owner = i ? owners->entities->pdata[i - 1] : owners->collider;
        owner->identifier = g_strdup(identifiers->pdata[i]);
        owner->uid = i ? take_uid(uids, rs_hash_text(owner->name)) : RS_LDTK_COLLIDER_ENTITY;
        finish_owner(owners, owner, uids);
    }
}

static void name_enums(RsLdtkOwners *owners, GHashTable *uids)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < owners->enums->len; i++)
        g_ptr_array_add(names, (gpointer)((RsLdtkEnum *)owners->enums->pdata[i])->declared->name);
    g_autoptr(GPtrArray) identifiers = rs_export_identifiers(names);
    for (guint i = 0; i < names->len; i++) {
        RsLdtkEnum *own = owners->enums->pdata[i];
        own->identifier = g_strdup(identifiers->pdata[i]);
        own->uid = take_uid(uids, rs_hash_mix(rs_hash_text(own->identifier)));
    }
}

gpointer rs_ldtk_owners_join(const RsExportGroup *group, const GPtrArray *surveys)
{
    RsLdtkOwners *owners = rs_ldtk_owners_new(NULL);
    owners->collider->is_area = TRUE;
    note_field(owners->collider, &(RsProperty){"kind"});
    note_field(owners->collider, &(RsProperty){"shape"});
    /* Declared fields come first, so that they keep their names. */
    for (guint i = 0; i < surveys->len; i++)
        declare_kinds(owners, ((const RsLdtkOwners *)surveys->pdata[i])->kinds->pdata[0]);
    for (guint i = 0; i < surveys->len; i++) {
        const RsLdtkOwners *survey = surveys->pdata[i];
        merge_owner(owners->level, survey->level);
        for (guint e = 0; e < survey->entities->len; e++)
            merge_owner(add_owner(owners, survey->entities->pdata[e]), survey->entities->pdata[e]);
    }
    g_autoptr(GHashTable) uids = g_hash_table_new(NULL, NULL);
    finish_owner(owners, owners->level, uids);
    name_entities(owners, uids);
    name_enums(owners, uids);
    return owners;
}
