#include "session/room/owner.h"

#include "base/error.h"
#include "io/text.h"
#include "model/ids.h"
#include "model/reserved.h"
#include "session/room/object_outline.h"

static const RsField facing = {"facing", RS_FIELD_ENUM, &rs_enum_direction};
static const char *const reserved_keys[] = {"id", "lock", "one_way", "secret", "socket"};

RsOwner rs_owner_copy(const RsOwner *owner)
{
    return (RsOwner){owner->type, owner->places ? g_array_copy(owner->places) : NULL, owner->cell};
}

void rs_owner_clear(RsOwner *owner)
{
    g_clear_pointer(&owner->places, g_array_unref);
    owner->type = RS_OWNER_NONE;
}

gboolean rs_owner_equal(const RsOwner *a, const RsOwner *b)
{
    guint count = a->places ? a->places->len : 0;
    return a->type == b->type && rs_point_equal(a->cell, b->cell) &&
           count == (b->places ? b->places->len : 0) &&
           (!count || memcmp(a->places->data, b->places->data, count * sizeof(guint)) == 0);
}

static GPtrArray *objects_of(const RsOwner *owner, const RsRoom *room)
{
    GPtrArray *objects = g_ptr_array_new();
    for (guint i = 0; owner->places && i < owner->places->len; i++) {
        guint place = g_array_index(owner->places, guint, i);
        if (place < room->objects->len)
            g_ptr_array_add(objects, &g_array_index(room->objects, RsObject, place));
    }
    return objects;
}

/* A door's values may stand on any of its cells. */
static GArray *cells_of(const RsOwner *owner, const RsRoom *room)
{
    RsPoint cell = rs_point_add(owner->cell, room->origin);
    g_autoptr(GArray) doors = rs_room_doors_in(room, (RsRect){cell.x, cell.y, 1, 1});
    if (doors->len)
        return g_array_ref(g_array_index(doors, RsDoor, 0).cells);
    return g_array_append_val(g_array_new(FALSE, FALSE, sizeof(RsPoint)), cell);
}

static gboolean is_reserved(const RsField *field)
{
    return field == rs_reserved_field(field->name);
}

/* The last one counts. */
static RsCellProperty *property_of(const RsOwner *owner, const RsRoom *room, const RsField *field)
{
    g_autoptr(GArray) cells = cells_of(owner, room);
    RsCellProperty *found = NULL;
    RS_ARRAY_EACH (const RsPoint, cell, cells)
        RS_ARRAY_EACH (RsCellProperty, at, room->properties)
            if (at->x == cell->x && at->y == cell->y && !at->is_reserved == !is_reserved(field) &&
                g_str_equal(at->key, field->name))
                found = at;
    return found;
}

static void add_cell_fields(GPtrArray *fields, const RsOwner *owner, const RsRoom *room)
{
    RsPoint cell = rs_point_add(owner->cell, room->origin);
    const RsMarker *marker = &room->markers->markers[rs_room_get(room, cell.x, cell.y)];
    gboolean is_door = marker->behaves_as == RS_DOOR;
    const char *type = marker->entity ? marker->entity : is_door ? "door" : marker->name;
    const RsKind *kind = rs_kinds_find_declared(room->markers->kinds, type);
    if (kind)
        g_ptr_array_extend(fields, kind->fields, NULL, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(reserved_keys); i++) {
        const RsField *field = rs_reserved_field(reserved_keys[i]);
        if (is_door || (i == 0 && marker->entity) || property_of(owner, room, field))
            g_ptr_array_add(fields, (gpointer)field);
    }
}

static gboolean same_type(const RsField *a, const RsField *b)
{
    return b && a->type == b->type && a->is_list == b->is_list && a->choices == b->choices;
}

static void add_object_fields(GPtrArray *fields, const GPtrArray *objects, const RsRoom *room)
{
    const RsKinds *kinds = room->markers->kinds;
    const RsKind *first = rs_kinds_find(kinds, ((RsObject *)objects->pdata[0])->kind);
    for (guint i = 0; first && i < first->fields->len; i++) {
        const RsField *field = first->fields->pdata[i];
        gboolean is_shared = TRUE;
        RS_PTR_ARRAY_EACH (const RsObject, object, objects)
            is_shared &=
                same_type(field, rs_kind_field(rs_object_kind(object, kinds), field->name));
        if (is_shared)
            g_ptr_array_add(fields, (gpointer)field);
    }
    g_ptr_array_add(fields, (gpointer)&facing);
    if (objects->len == 1) {
        g_ptr_array_add(fields, (gpointer)rs_reserved_field("id"));
        rs_object_outline_add_fields(fields, room, objects->pdata[0]);
    }
}

GPtrArray *rs_owner_fields(const RsOwner *owner, const RsRoom *room)
{
    GPtrArray *fields = g_ptr_array_new();
    g_autoptr(GPtrArray) objects = objects_of(owner, room);
    if (owner->type == RS_OWNER_ROOM)
        g_ptr_array_extend(fields, room->markers->kinds->room, NULL, NULL);
    else if (owner->type == RS_OWNER_CELL)
        add_cell_fields(fields, owner, room);
    else if (objects->len)
        add_object_fields(fields, objects, room);
    return fields;
}

GPtrArray *rs_owner_stray_keys(const RsOwner *owner, const RsRoom *room)
{
    GPtrArray *keys = g_ptr_array_new();
    g_autoptr(GPtrArray) objects = objects_of(owner, room);
    RS_PTR_ARRAY_EACH (const RsObject, object, objects) {
        const RsKind *kind = rs_object_kind(object, room->markers->kinds);
        RS_ARRAY_EACH (const RsValue, value, object->values)
            if (!rs_kind_field(kind, value->key) && !g_str_equal(value->key, facing.name) &&
                !g_ptr_array_find_with_equal_func(keys, value->key, g_str_equal, NULL))
                g_ptr_array_add(keys, value->key);
    }
    return keys;
}

static RsValue *header_line(const RsRoom *room, const RsField *field)
{
    RS_ARRAY_EACH (RsValue, line, room->extra_keys)
        if (rs_text_same(line->key, field->name))
            return line;
    return NULL;
}

char *rs_owner_value(const RsOwner *owner, const RsRoom *room, const RsField *field,
                     gboolean *mixed)
{
    g_autoptr(GPtrArray) objects = objects_of(owner, room);
    const RsValue *line = owner->type == RS_OWNER_ROOM ? header_line(room, field) : NULL;
    const RsCellProperty *at =
        owner->type == RS_OWNER_CELL ? property_of(owner, room, field) : NULL;
    const char *text = line ? line->value : at ? at->value : NULL, *shared = NULL;
    gboolean differs = FALSE;
    for (guint i = 0; i < objects->len; i++) {
        const RsObject *object = objects->pdata[i];
        const RsField *own =
            rs_kind_field(rs_object_kind(object, room->markers->kinds), field->name);
        const char *given = rs_object_get(object, field->name);
        const char *in_force = given || !own ? given : own->fallback;
        differs |= i > 0 && g_strcmp0(in_force, shared) != 0;
        shared = in_force;
        text = given ? given : text;
    }
    if (mixed)
        *mixed = differs;
    if (objects->len && rs_object_outline_has(field))
        return rs_object_outline_value(objects->pdata[0], field);
    return differs ? NULL : g_strdup(text);
}

static void set_header(RsRoom *room, const RsField *field, const char *text)
{
    const RsValue *line = header_line(room, field);
    g_autofree char *key = g_strdup(line ? line->key : field->name);
    rs_values_set(room->extra_keys, key, text);
}

static void set_property(const RsOwner *owner, RsRoom *room, const RsField *field, const char *text)
{
    g_autoptr(GArray) cells = cells_of(owner, room);
    const RsCellProperty *old = property_of(owner, room, field);
    RsPoint home = old ? (RsPoint){old->x, old->y} : g_array_index(cells, RsPoint, 0);
    RS_ARRAY_EACH (const RsPoint, cell, cells)
        if (!text || rs_point_equal(*cell, home))
            rs_room_put_property(room, &(RsCellProperty){cell->x, cell->y, (char *)field->name,
                                                         (char *)text, is_reserved(field)});
}

static gboolean set_value(const RsOwner *owner, RsRoom *room, const RsField *field,
                          const char *text, GError **error)
{
    g_autoptr(GPtrArray) objects = objects_of(owner, room);
    if (owner->type == RS_OWNER_ROOM)
        set_header(room, field, text);
    else if (owner->type == RS_OWNER_CELL)
        set_property(owner, room, field, text);
    RS_PTR_ARRAY_EACH (RsObject, object, objects) {
        if (rs_object_outline_has(field))
            return rs_object_outline_set(object, room, field, text, error);
        rs_object_set(object, field->name, text);
    }
    return TRUE;
}

typedef struct {
    const char *old, *fresh;
    int followers;
} Renaming;

static const char *follow(const char *id, gpointer data)
{
    Renaming *renaming = data;
    if (!g_str_equal(id, renaming->old))
        return id;
    renaming->followers++;
    return renaming->fresh;
}

static gboolean set_id(const RsOwner *owner, RsRoom *room, const RsField *field, const char *text,
                       GError **error)
{
    g_autofree char *old = rs_owner_value(owner, room, field, NULL);
    g_autofree char *stripped = g_strstrip(g_strdup(text ? text : ""));
    const char *id = *stripped ? stripped : NULL;
    g_autoptr(GHashTable) before = rs_room_given_ids(room);
    if (id && g_strcmp0(id, old) != 0 && g_hash_table_contains(before, id))
        return rs_error_at(error, NULL, 0, 0, "something else in the room is called \"%s\"", id);
    set_value(owner, room, field, id, NULL);
    g_autoptr(GHashTable) after = rs_room_given_ids(room);
    Renaming renaming = {old, id};
    if (old && !g_hash_table_contains(after, old))
        rs_room_retarget(room, follow, &renaming);
    if (!id && renaming.followers)
        return rs_error_at(error, NULL, 0, 0, "a reference names \"%s\", so it needs an id", old);
    return TRUE;
}

gboolean rs_owner_set(const RsOwner *owner, RsRoom *room, const RsField *field, const char *text,
                      GError **error)
{
    if (field == rs_reserved_field("id"))
        return set_id(owner, room, field, text, error);
    /* A door that is not secret says nothing, and so needs no newer format. */
    if (is_reserved(field) && field->type == RS_FIELD_BOOL && g_strcmp0(text, "false") == 0)
        text = NULL;
    return set_value(owner, room, field, text, error);
}
