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

static RsLdtkOwner *new_owner(const char *name)
{
    RsLdtkOwner *owner = g_new(RsLdtkOwner, 1);
    *owner = (RsLdtkOwner){.name = g_strdup(name),
                           .colour = ENTITY_COLOUR,
                           .fields = g_ptr_array_new_with_free_func(free_field),
                           .by_name = g_hash_table_new(g_str_hash, g_str_equal)};
    return owner;
}

static void free_owner(gpointer data)
{
    RsLdtkOwner *owner = data;
    g_free(owner->name);
    g_ptr_array_unref(owner->fields);
    g_hash_table_unref(owner->by_name);
    g_free(owner->identifier);
    g_free(owner);
}

RsLdtkOwners *rs_ldtk_owners_new(void)
{
    RsLdtkOwners *owners = g_new(RsLdtkOwners, 1);
    /* No type of entity has a tab in it. */
    *owners = (RsLdtkOwners){new_owner("\tlevel"), new_owner("\tcollider"),
                             g_ptr_array_new_with_free_func(free_owner),
                             g_hash_table_new(g_str_hash, g_str_equal)};
    return owners;
}

void rs_ldtk_owners_free(gpointer data)
{
    RsLdtkOwners *owners = data;
    free_owner(owners->level);
    free_owner(owners->collider);
    g_ptr_array_unref(owners->entities);
    g_hash_table_unref(owners->by_name);
    g_free(owners);
}

const RsLdtkOwner *rs_ldtk_owners_find(const RsLdtkOwners *owners, const char *type)
{
    return g_hash_table_lookup(owners->by_name, type);
}

RsLdtkOwner *rs_ldtk_owners_add(RsLdtkOwners *owners, const char *type)
{
    RsLdtkOwner *owner = g_hash_table_lookup(owners->by_name, type);
    if (!owner) {
        owner = new_owner(type);
        g_ptr_array_add(owners->entities, owner);
        g_hash_table_insert(owners->by_name, owner->name, owner);
    }
    return owner;
}

static gboolean is_number(RsValueType type)
{
    return type == RS_VALUE_INT || type == RS_VALUE_FLOAT;
}

static void note_field(RsLdtkOwner *owner, const char *name, RsValueType type)
{
    RsLdtkField *field = g_hash_table_lookup(owner->by_name, name);
    if (!field) {
        field = g_new(RsLdtkField, 1);
        *field = (RsLdtkField){g_strdup(name), type};
        g_ptr_array_add(owner->fields, field);
        g_hash_table_insert(owner->by_name, field->name, field);
    } else if (field->type != type) {
        field->type = is_number(field->type) && is_number(type) ? RS_VALUE_FLOAT : RS_VALUE_STRING;
    }
}

void rs_ldtk_owner_note(RsLdtkOwner *owner, const GArray *properties)
{
    RS_ARRAY_EACH (const RsProperty, property, properties)
        note_field(owner, property->name, property->type);
}

static void merge_owner(RsLdtkOwner *owner, const RsLdtkOwner *more)
{
    for (guint i = 0; i < more->fields->len; i++) {
        const RsLdtkField *field = more->fields->pdata[i];
        note_field(owner, field->name, field->type);
    }
}

static int take_uid(GHashTable *uids, guint32 hash)
{
    while (!g_hash_table_add(uids, GUINT_TO_POINTER(FIRST_NAMED_UID + hash % NAMED_UIDS)))
        hash++;
    return (int)(FIRST_NAMED_UID + hash % NAMED_UIDS);
}

static void name_fields(RsLdtkOwner *owner, GHashTable *uids)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < owner->fields->len; i++)
        g_ptr_array_add(names, ((RsLdtkField *)owner->fields->pdata[i])->name);
    g_autoptr(GPtrArray) identifiers = rs_export_identifiers(names);
    for (guint i = 0; i < owner->fields->len; i++) {
        RsLdtkField *field = owner->fields->pdata[i];
        field->identifier = g_strdup(identifiers->pdata[i]);
        field->uid =
            take_uid(uids, rs_hash_cell(rs_hash_text(owner->name),
                                        (int)rs_hash_text(field->identifier), field->type));
    }
}

static void name_all(RsLdtkOwners *owners)
{
    g_autoptr(GHashTable) uids = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_ptr_array_add(names, "Collider");
    for (guint i = 0; i < owners->entities->len; i++)
        g_ptr_array_add(names, ((RsLdtkOwner *)owners->entities->pdata[i])->name);
    g_autoptr(GPtrArray) identifiers = rs_export_identifiers(names);
    owners->collider->identifier = g_strdup(identifiers->pdata[0]);
    owners->collider->uid = RS_LDTK_COLLIDER_ENTITY;
    name_fields(owners->level, uids);
    name_fields(owners->collider, uids);
    for (guint i = 0; i < owners->entities->len; i++) {
        RsLdtkOwner *owner = owners->entities->pdata[i];
        owner->identifier = g_strdup(identifiers->pdata[i + 1]);
        owner->uid = take_uid(uids, rs_hash_text(owner->name));
        name_fields(owner, uids);
    }
}

gpointer rs_ldtk_owners_join(const RsExportGroup *group, const GPtrArray *surveys)
{
    RsLdtkOwners *owners = rs_ldtk_owners_new();
    owners->collider->is_area = TRUE;
    note_field(owners->collider, "kind", RS_VALUE_STRING);
    note_field(owners->collider, "shape", RS_VALUE_STRING);
    for (guint i = 0; i < surveys->len; i++) {
        const RsLdtkOwners *survey = surveys->pdata[i];
        merge_owner(owners->level, survey->level);
        for (guint e = 0; e < survey->entities->len; e++) {
            const RsLdtkOwner *entity = survey->entities->pdata[e];
            merge_owner(rs_ldtk_owners_add(owners, entity->name), entity);
        }
    }
    name_all(owners);
    return owners;
}
