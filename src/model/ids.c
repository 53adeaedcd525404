#include "model/ids.h"

#include "base/hash.h"

struct RsIds {
    const RsRoom *room;
    /* Every id that is given or derived -> the id of the entity that has it, or NULL while none
     * has. It borrows from the room and the entities. */
    GHashTable *owners;
    GHashTable *repeats; /* a derived id -> the last number put after it; or NULL */
    gboolean has_second_ids;
};

static gboolean is_id(const RsCellProperty *property)
{
    return property->is_reserved && g_str_equal(property->key, "id") && *property->value;
}

GHashTable *rs_room_given_ids(const RsRoom *room)
{
    GHashTable *ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RS_ARRAY_EACH (const RsCellProperty, property, room->properties)
        if (is_id(property))
            g_hash_table_add(ids, g_strdup(property->value));
    RS_ARRAY_EACH (const RsObject, object, room->objects)
        if (object->id)
            g_hash_table_add(ids, g_strdup(object->id));
    return ids;
}

const char *rs_ids_take_unique(GHashTable *taken, const char *wanted)
{
    /* A copy of "gate_2" is "gate_3". */
    const char *bar = strrchr(wanted, '_');
    guint64 number = 1;
    gboolean numbered = bar && g_ascii_string_to_unsigned(bar + 1, 10, 1, 1000000, &number, NULL);
    int stem = numbered ? (int)(bar - wanted) : (int)strlen(wanted);
    char *id = g_strdup(wanted);
    while (g_hash_table_contains(taken, id)) {
        g_free(id);
        id = g_strdup_printf("%.*s_%d", stem, wanted, (int)++number);
    }
    g_hash_table_add(taken, id);
    return id;
}

char *rs_room_give_id(RsRoom *room, const RsEntity *entity)
{
    if (entity->id_is_given)
        return g_strdup(entity->id);
    g_autoptr(GHashTable) taken = rs_room_given_ids(room);
    char *id = g_strdup(rs_ids_take_unique(taken, entity->type));
    if (entity->object)
        rs_object_set((RsObject *)entity->object, "id", id);
    else
        rs_room_put_property(room,
                             &(RsCellProperty){entity->cell.x, entity->cell.y, "id", id, TRUE});
    return id;
}

int rs_field_retarget(const RsField *field, char **text, RsRetarget retarget, gpointer data)
{
    g_auto(GStrv) items =
        field && field->type == RS_FIELD_REF ? rs_field_items(field, *text) : NULL;
    if (!items)
        return 0;
    int count = (int)g_strv_length(items), kept = 0;
    g_autofree const char **targets = g_new0(const char *, count + 1);
    gboolean changed = FALSE;
    for (int i = 0; i < count; i++) {
        const char *target = *items[i] ? retarget(items[i], data) : items[i];
        changed |= g_strcmp0(target, items[i]) != 0;
        if (target)
            targets[kept++] = target;
    }
    if (changed) {
        g_free(*text);
        *text = kept || field->is_list ? rs_field_join(field, targets) : NULL;
    }
    return count - kept;
}

static void retarget_values(GArray *values, const GPtrArray *fields, RsRetarget retarget,
                            gpointer data)
{
    for (guint i = values->len; i-- > 0;) {
        RsValue *value = &g_array_index(values, RsValue, i);
        rs_field_retarget(rs_fields_find(fields, value->key), &value->value, retarget, data);
        if (!value->value)
            g_array_remove_index(values, i);
    }
}

void rs_room_retarget(RsRoom *room, RsRetarget retarget, gpointer data)
{
    const RsKinds *kinds = room->markers->kinds;
    RS_ARRAY_EACH (RsObject, object, room->objects) {
        const RsKind *kind = rs_object_kind(object, kinds);
        if (kind)
            retarget_values(object->values, kind->fields, retarget, data);
    }
    retarget_values(room->extra_keys, kinds->room, retarget, data);
    for (guint i = room->properties->len; i-- > 0;) {
        RsCellProperty *at = &g_array_index(room->properties, RsCellProperty, i);
        rs_field_retarget(rs_room_property_field(room, at), &at->value, retarget, data);
        if (!at->value)
            g_array_remove_index(room->properties, i);
    }
}

RsIds *rs_ids_new(const RsRoom *room)
{
    RsIds *ids = g_new(RsIds, 1);
    *ids = (RsIds){room, g_hash_table_new(g_str_hash, g_str_equal)};
    RS_ARRAY_EACH (const RsCellProperty, property, room->properties)
        if (is_id(property))
            g_hash_table_insert(ids->owners, property->value, NULL);
    RS_ARRAY_EACH (const RsObject, object, room->objects)
        if (object->id)
            g_hash_table_insert(ids->owners, object->id, NULL);
    return ids;
}

void rs_ids_free(RsIds *ids)
{
    g_hash_table_unref(ids->owners);
    g_clear_pointer(&ids->repeats, g_hash_table_unref);
    g_free(ids);
}

void rs_ids_give(RsIds *ids, RsEntity *entity, const char *id)
{
    if (!*id || g_hash_table_lookup(ids->owners, id))
        return;
    ids->has_second_ids |= entity->id != NULL;
    entity->id = entity->id ? entity->id : g_strdup(id);
    entity->id_is_given = TRUE;
    g_hash_table_insert(ids->owners, (gpointer)id, entity->id);
}

static guint32 hash_number(guint32 hash, double cells)
{
    return rs_hash_mix(hash * 31 + (guint32)(gint64)(cells * 1000 + (cells < 0 ? -0.25 : 0.25)));
}

/* Cells, paths and refs are left out: growing the room, or renaming a target, changes them. */
static guint32 hash_object(const RsEntity *entity, RsPoint origin)
{
    RsBox box = entity->box;
    guint32 hash = hash_number(entity->facing + 1, rs_place_round(box.x - origin.x));
    hash = hash_number(hash, rs_place_round(box.y - origin.y));
    hash = hash_number(hash_number(hash, box.width), box.height);
    RS_ARRAY_EACH (const RsValue, value, entity->object->values) {
        const RsField *field = rs_kind_field(entity->kind, value->key);
        gboolean counts = !field || (!rs_field_moves(field) && field->type != RS_FIELD_REF);
        hash +=
            rs_hash_mix(rs_hash_text(value->key) * 31 + (counts ? rs_hash_text(value->value) : 0));
    }
    return hash;
}

void rs_ids_derive(RsIds *ids, RsEntity *entity, const char *type)
{
    RsPoint origin = ids->room->origin;
    GString *id = g_string_append_c(g_string_append(g_string_sized_new(32), type), '_');
    if (entity->object) {
        guint32 hash = hash_object(entity, origin);
        for (int shift = 28; shift >= 0; shift -= 4)
            g_string_append_c(id, "0123456789abcdef"[hash >> shift & 15]);
    } else {
        rs_place_append(
            id, '_',
            (RsPlace){(double)entity->cell.x - origin.x, (double)entity->cell.y - origin.y});
    }
    gpointer plain = NULL;
    if (g_hash_table_lookup_extended(ids->owners, id->str, &plain, NULL)) {
        ids->repeats = ids->repeats ? ids->repeats : g_hash_table_new(NULL, NULL);
        int number = MAX(GPOINTER_TO_INT(g_hash_table_lookup(ids->repeats, plain)), 1);
        while (g_hash_table_contains(ids->owners, id->str))
            g_string_printf(id, "%s_%d", (char *)plain, ++number);
        g_hash_table_insert(ids->repeats, plain, GINT_TO_POINTER(number));
    }
    entity->id = g_string_free(id, FALSE);
    g_hash_table_add(ids->owners, entity->id);
}

static const char *first_id(const char *id, gpointer owners)
{
    const char *first = g_hash_table_lookup(owners, id);
    return first ? first : id;
}

void rs_ids_settle_refs(const RsIds *ids, GArray *entities)
{
    for (guint i = 0; ids->has_second_ids && i < entities->len; i++) {
        RS_ARRAY_EACH (RsProperty, property, g_array_index(entities, RsEntity, i).properties) {
            if (property->owned && property->field) {
                rs_field_retarget(property->field, &property->owned, first_id, ids->owners);
                property->text = property->owned;
            }
        }
    }
}
