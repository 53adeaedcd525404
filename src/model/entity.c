#include "model/entity.h"

#include "model/ids.h"

#include <math.h>

static void clear_property(RsProperty *property)
{
    g_free(property->owned);
}

static void clear_entity(RsEntity *entity)
{
    g_free(entity->id);
    g_array_unref(entity->properties);
    g_clear_pointer(&entity->door.cells, g_array_unref);
}

const RsProperty *rs_properties_find(const GArray *properties, const char *name)
{
    RS_ARRAY_EACH (const RsProperty, property, properties)
        if (g_str_equal(property->name, name))
            return property;
    return NULL;
}

/* Unlike a format's own keys, a property's name keeps its letter case. */
static void put(GArray *properties, RsProperty fresh)
{
    RsProperty *old = (RsProperty *)rs_properties_find(properties, fresh.name);
    if (old) {
        clear_property(old);
        *old = fresh;
    } else {
        g_array_append_val(properties, fresh);
    }
}

static RsValueType plain_type(const RsField *field)
{
    static const RsValueType types[RS_FIELD_ENUM + 1] = {[RS_FIELD_INT] = RS_VALUE_INT,
                                                         [RS_FIELD_FLOAT] = RS_VALUE_FLOAT,
                                                         [RS_FIELD_BOOL] = RS_VALUE_BOOL};
    return field->is_list ? RS_VALUE_STRING : types[field->type];
}

static void give_type(RsProperty *property, const RsField *field)
{
    char *clean = field && !property->field ? rs_field_clean(field, property->text, NULL) : NULL;
    if (!clean)
        return;
    g_free(property->owned);
    *property =
        (RsProperty){field->name, plain_type(field), clean, field, property->is_given, clean};
}

static RsProperty given(const char *name, const char *text, const RsField *field)
{
    RsProperty property = {name, RS_VALUE_STRING, text, .is_given = TRUE};
    give_type(&property, field);
    return property;
}

static void apply_fields(GArray *properties, const GPtrArray *fields)
{
    for (guint i = 0; i < fields->len; i++) {
        const RsField *field = fields->pdata[i];
        RsProperty *property = (RsProperty *)rs_properties_find(properties, field->name);
        RsProperty fallback = {field->name, plain_type(field), field->fallback, field};
        if (property)
            give_type(property, field);
        else if (field->fallback)
            g_array_append_val(properties, fallback);
    }
}

void rs_entity_set_json(RsEntity *entity, const cJSON *value)
{
    RsProperty property = {value->string, RS_VALUE_STRING, value->valuestring};
    if (cJSON_IsNumber(value)) {
        double number = value->valuedouble;
        g_auto(RsBuffer) text = {0};
        rs_buffer_number(&text, number);
        property.type =
            number == floor(number) && fabs(number) <= G_MAXINT32 ? RS_VALUE_INT : RS_VALUE_FLOAT;
        property.text = property.owned = g_strdup(rs_buffer_string(&text));
    } else if (!cJSON_IsString(value)) {
        property =
            (RsProperty){value->string, RS_VALUE_BOOL, cJSON_IsTrue(value) ? "true" : "false"};
    }
    put(entity->properties, property);
}

RsEntity rs_entity_on(const char *type, RsRect cells)
{
    return (RsEntity){.type = type,
                      .cell = {cells.x, cells.y},
                      .box = {cells.x, cells.y, cells.width, cells.height},
                      .facing = RS_NO_FACING,
                      .properties = RS_ARRAY_NEW(RsProperty, clear_property),
                      .collider = -1};
}

typedef struct {
    const RsRoom *room;
    const RsEntityTheme *theme;
    GArray *entities;
    GHashTable *properties; /* a cell's place in the grid -> GPtrArray of RsCellProperty; or NULL */
    RsIds *ids;
} Listing;

static GHashTable *index_properties(const RsRoom *room)
{
    if (!room->properties->len)
        return NULL;
    GHashTable *index = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    RS_ARRAY_EACH (RsCellProperty, property, room->properties) {
        if (!rs_rect_contains(rs_room_bounds(room), property->x, property->y))
            continue;
        gpointer cell = GINT_TO_POINTER(property->y * room->width + property->x);
        if (!g_hash_table_contains(index, cell))
            g_hash_table_insert(index, cell, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(index, cell), property);
    }
    return index;
}

static void apply_cell(const Listing *listing, RsEntity *entity, RsPoint cell)
{
    const RsRoom *room = listing->room;
    const GPtrArray *here =
        listing->properties ? g_hash_table_lookup(listing->properties,
                                                  GINT_TO_POINTER(cell.y * room->width + cell.x))
                            : NULL;
    for (guint i = 0; here && i < here->len; i++) {
        const RsCellProperty *at = here->pdata[i];
        if (at->is_reserved && g_str_equal(at->key, "id"))
            rs_ids_give(listing->ids, entity, at->value);
        else
            put(entity->properties,
                given(at->key, at->value,
                      at->is_reserved ? rs_room_property_field(room, at) : NULL));
    }
}

/* `own_type` is what it is called with no theme, which its id and kind go by. */
static void finish(const Listing *listing, RsEntity *entity, const char *own_type)
{
    const RsKinds *kinds = listing->room->markers->kinds;
    if (!entity->object && !(entity->kind = rs_kinds_find_declared(kinds, own_type)))
        entity->kind = rs_kinds_find_declared(kinds, entity->type);
    if (entity->kind)
        apply_fields(entity->properties, entity->kind->fields);
    if (entity->kind && !entity->scene)
        entity->scene = entity->kind->scene;
    if (!entity->id)
        rs_ids_derive(listing->ids, entity, own_type);
}

static void dress(const Listing *listing, RsEntity *entity, int marker)
{
    if (listing->theme)
        listing->theme->dress(entity, marker, listing->theme->data);
}

/* Takes the door's cells. */
static void add_door(Listing *listing, RsDoor *door)
{
    const RsRoom *room = listing->room;
    guint8 marker = RS_DOOR;
    RS_ARRAY_EACH (const RsPoint, cell, door->cells)
        marker = MAX(marker, rs_room_get(room, cell->x, cell->y));
    const RsMarker *painted = &room->markers->markers[marker];
    const char *plain = room->markers->markers[RS_DOOR].entity;

    RsEntity entity = rs_entity_on(plain ? plain : "door", door->bounds);
    const char *type = entity.type;
    entity.cell = g_array_index(door->cells, RsPoint, 0);
    entity.facing = (int)door->facing;
    entity.door = *door;
    door->cells = NULL;
    dress(listing, &entity, RS_DOOR);
    if (marker != RS_DOOR) {
        if (painted->entity && !g_str_equal(painted->entity, "door"))
            type = entity.type = painted->entity;
        put(entity.properties, (RsProperty){"marker", RS_VALUE_STRING, painted->name});
        dress(listing, &entity, marker);
    }
    RS_ARRAY_EACH (const RsPoint, cell, entity.door.cells)
        apply_cell(listing, &entity, *cell);
    finish(listing, &entity, type);
    g_array_append_val(listing->entities, entity);
}

static void add_marker(Listing *listing, guint8 marker, RsPoint cell)
{
    const RsRoom *room = listing->room;
    const RsMarker *painted = &room->markers->markers[marker];
    const char *type = painted->entity ? painted->entity : painted->name;
    RsEntity entity = rs_entity_on(type, (RsRect){cell.x, cell.y, 1, 1});
    if (marker == RS_END)
        put(entity.properties,
            (RsProperty){"kind", RS_VALUE_STRING, room->end_is_amulet ? "amulet" : "stairs"});
    dress(listing, &entity, marker);
    apply_cell(listing, &entity, cell);
    finish(listing, &entity, type);
    g_array_append_val(listing->entities, entity);
}

static void add_markers(Listing *listing)
{
    const RsRoom *room = listing->room;
    guint64 themed = listing->theme ? listing->theme->markers : 0;
    guint8 spawns[RS_MARKERS_MAX];
    for (int marker = 0; marker < room->markers->count; marker++)
        spawns[marker] = room->markers->behaves_as[marker] != RS_DOOR &&
                         (room->markers->markers[marker].entity || themed >> marker & 1);
    const guint8 *cells = room->cells;
    for (int i = 0, area = room->width * room->height; i < area; i++)
        if (spawns[cells[i]])
            add_marker(listing, cells[i], (RsPoint){i % room->width, i / room->width});
}

static void add_object(Listing *listing, const RsObject *object)
{
    RsEntity entity = rs_entity_on(object->kind, (RsRect){0});
    entity.kind = rs_object_kind(object, listing->room->markers->kinds);
    entity.object = object;
    entity.cell = rs_place_cell((RsPlace){object->box.x, object->box.y});
    entity.shape =
        !object->shape && entity.kind && entity.kind->is_area ? RS_OBJECT_RECTANGLE : object->shape;
    entity.box = object->box;
    entity.facing = object->facing;
    dress(listing, &entity, -1);
    RS_ARRAY_EACH (const RsValue, value, object->values)
        put(entity.properties, given(value->key, value->value, NULL));
    if (object->id)
        rs_ids_give(listing->ids, &entity, object->id);
    finish(listing, &entity, object->kind);
    g_array_append_val(listing->entities, entity);
}

GArray *rs_room_entities_themed(const RsRoom *room, const RsEntityTheme *theme)
{
    g_autoptr(GHashTable) properties = index_properties(room);
    g_autoptr(RsIds) ids = rs_ids_new(room);
    g_autoptr(GArray) doors = rs_room_doors(room);
    GArray *entities =
        g_array_sized_new(FALSE, FALSE, sizeof(RsEntity), doors->len + room->objects->len + 2);
    g_array_set_clear_func(entities, (GDestroyNotify)clear_entity);
    Listing listing = {room, theme, entities, properties, ids};
    RS_ARRAY_EACH (RsDoor, door, doors)
        add_door(&listing, door);
    add_markers(&listing);
    RS_ARRAY_EACH (const RsObject, object, room->objects)
        add_object(&listing, object);
    guint own = entities->len;
    if (theme)
        theme->add(entities, theme->data);
    for (; own < entities->len; own++) {
        RsEntity *entity = &g_array_index(entities, RsEntity, own);
        apply_cell(&listing, entity, entity->cell);
        finish(&listing, entity, entity->type);
    }
    rs_ids_settle_refs(ids, entities);
    return entities;
}

GArray *rs_room_entities(const RsRoom *room)
{
    return rs_room_entities_themed(room, NULL);
}

const char *rs_entity_text(const RsEntity *entity, const char *name)
{
    const RsProperty *property = rs_properties_find(entity->properties, name);
    return property ? property->text : NULL;
}

const RsEntity *rs_entities_find(const GArray *entities, const char *id)
{
    RS_ARRAY_EACH (const RsEntity, entity, entities)
        if (g_str_equal(entity->id, id))
            return entity;
    return NULL;
}

gboolean rs_entity_is(const RsEntity *entity, const char *name)
{
    return g_str_equal(entity->type, name) || rs_kind_is(entity->kind, name) ||
           (entity->door.cells && g_str_equal(name, "door"));
}

GArray *rs_room_values(const RsRoom *room)
{
    const RsKinds *kinds = room->markers->kinds;
    GArray *values = RS_ARRAY_NEW(RsProperty, clear_property);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    RS_ARRAY_EACH (const RsValue, extra, room->extra_keys) {
        const RsField *field = rs_kinds_room_field(kinds, extra->key);
        const char *name = field ? field->name : extra->key;
        if (g_hash_table_add(seen, (gpointer)name))
            g_array_append_vals(values, (RsProperty[]){given(name, extra->value, NULL)}, 1);
    }
    apply_fields(values, kinds->room);
    return values;
}

void rs_property_write_json(const RsProperty *property, RsBuffer *out)
{
    if (property->field)
        rs_field_write_json(property->field, property->text, out);
    else
        rs_buffer_format(out, property->type == RS_VALUE_STRING ? "%j" : "%s", property->text);
}
