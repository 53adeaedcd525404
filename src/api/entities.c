/* A finished room's entities and their typed fields. All is worked out at once, so that threads may
 * share it. */
#include "api/handles.h"

#include "resolve/entities.h"

typedef struct {
    RoomsmithField field;
    RoomsmithValue *values;
} Field;

typedef struct {
    RoomsmithEntity entity;
    const GArray *properties; /* RsProperty */
    Field *fields;            /* one for each */
    GArray *colliders;        /* RoomsmithCollider, or NULL */
} Entity;

struct RsApiEntities {
    GArray *found, *room_values;
    Entity *all;        /* the room itself, then its entities */
    GHashTable *places; /* an id -> its place in `all` */
    GPtrArray *blocks;
};

G_STATIC_ASSERT(sizeof(RoomsmithPlace) == sizeof(RsPlace));

static gpointer keep(RsApiEntities *entities, gpointer block)
{
    g_ptr_array_add(entities->blocks, block);
    return block;
}

static int place_of(const RsApiEntities *entities, const char *id)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(entities->places, id)) - 1;
}

/* Takes `text`. */
static RoomsmithValue make_value(RsApiEntities *entities, RsFieldType type, char *text)
{
    RoomsmithValue value = {keep(entities, text), .entity = -1};
    if (type == RS_FIELD_INT || type == RS_FIELD_FLOAT) {
        value.number = g_ascii_strtod(text, NULL);
    } else if (type == RS_FIELD_BOOL) {
        value.number = *text == 't';
    } else if (type == RS_FIELD_COLOUR) {
        guint64 colour = g_ascii_strtoull(text + 1, NULL, 16);
        value.number = (double)(strlen(text) == strlen("#rrggbb") ? colour << 8 | 0xff : colour);
    } else if (type == RS_FIELD_CELL || type == RS_FIELD_PATH) {
        GArray *places = rs_places_parse(text);
        value.cell_count = (int)places->len;
        value.cells = keep(entities, g_array_free(places, FALSE));
    } else if (type == RS_FIELD_REF) {
        value.entity = place_of(entities, text);
    }
    return value;
}

static Field make_field(RsApiEntities *entities, const RsProperty *property)
{
    static const RsField plain[] = {[RS_VALUE_STRING] = {.type = RS_FIELD_TEXT},
                                    [RS_VALUE_INT] = {.type = RS_FIELD_INT},
                                    [RS_VALUE_FLOAT] = {.type = RS_FIELD_FLOAT},
                                    [RS_VALUE_BOOL] = {.type = RS_FIELD_BOOL}};
    const RsField *field = property->field ? property->field : &plain[property->type];
    g_autofree char **items = rs_field_items(field, property->text);
    int count = (int)g_strv_length(items);
    RoomsmithValue *values = keep(entities, g_new(RoomsmithValue, count));
    for (int i = 0; i < count; i++)
        values[i] = make_value(entities, field->type, items[i]);
    return (Field){{property->name, rs_field_type_name(field), field->is_list, count}, values};
}

static void make_fields(RsApiEntities *entities, Entity *entity, const GArray *properties)
{
    entity->properties = properties;
    entity->fields = keep(entities, g_new(Field, properties->len));
    for (guint i = 0; i < properties->len; i++)
        entity->fields[i] = make_field(entities, &g_array_index(properties, RsProperty, i));
}

static RoomsmithEntity make_entity(RsApiEntities *entities, const RsEntity *from,
                                   const RsTheme *theme)
{
    RsPlace size = from->shape ? rs_entity_size(from, theme) : (RsPlace){0};
    GArray *corners = rs_entity_corners(from, theme);
    int count = corners ? (int)corners->len : 0;
    return (RoomsmithEntity){
        from->type,
        from->x,
        from->y,
        from->facing == RS_NO_FACING ? NULL : rs_direction_name(from->facing),
        from->door.width,
        from->id,
        {from->cell.x, from->cell.y},
        {from->middle.x, from->middle.y},
        rs_object_shape_name(from->shape),
        {size.x, size.y},
        count,
        corners ? keep(entities, g_array_free(corners, FALSE)) : NULL,
    };
}

RsApiEntities *rs_api_entities_new(const RsFinished *finished)
{
    GArray *found = rs_finished_entities(finished);
    RsApiEntities *entities = g_new(RsApiEntities, 1);
    *entities = (RsApiEntities){
        found, rs_room_values(finished->room), g_new0(Entity, found->len + 1),
        g_hash_table_new(g_str_hash, g_str_equal), g_ptr_array_new_with_free_func(g_free)};
    for (guint i = 0; i < found->len; i++)
        g_hash_table_insert(entities->places, g_array_index(found, RsEntity, i).id,
                            GUINT_TO_POINTER(i + 1));
    make_fields(entities, entities->all, entities->room_values);
    for (guint i = 0; i < found->len; i++) {
        const RsEntity *from = &g_array_index(found, RsEntity, i);
        Entity *entity = &entities->all[i + 1];
        entity->entity = make_entity(entities, from, finished->theme);
        make_fields(entities, entity, from->properties);
        g_autoptr(GArray) shapes = rs_entity_colliders(from, finished->theme);
        entity->colliders = shapes ? rs_api_colliders(shapes) : NULL;
    }
    return entities;
}

void rs_api_entities_free(RsApiEntities *entities)
{
    for (guint i = 0; i <= entities->found->len; i++)
        g_clear_pointer(&entities->all[i].colliders, g_array_unref);
    g_free(entities->all);
    g_ptr_array_unref(entities->blocks);
    g_hash_table_unref(entities->places);
    g_array_unref(entities->room_values);
    g_array_unref(entities->found);
    g_free(entities);
}

static const Entity *entity_at(const RoomsmithFinished *finished, int index)
{
    const RsApiEntities *entities = finished->entities;
    return rs_api_within(index, entities->found->len) ? &entities->all[index + 1] : NULL;
}

static const Entity *owner_at(const RoomsmithFinished *finished, int index)
{
    return index == ROOMSMITH_ROOM ? finished->entities->all : entity_at(finished, index);
}

const RoomsmithEntity *roomsmith_finished_entity(const RoomsmithFinished *finished, int index)
{
    const Entity *entity = entity_at(finished, index);
    return entity ? &entity->entity : NULL;
}

int roomsmith_finished_find_entity(const RoomsmithFinished *finished, const char *id)
{
    return place_of(finished->entities, id);
}

bool roomsmith_finished_entity_is(const RoomsmithFinished *finished, int index, const char *kind)
{
    return entity_at(finished, index) &&
           rs_entity_is(&g_array_index(finished->entities->found, RsEntity, index), kind);
}

const RoomsmithCollider *roomsmith_finished_entity_collider(const RoomsmithFinished *finished,
                                                            int index, int collider)
{
    const Entity *entity = entity_at(finished, index);
    return entity && entity->colliders && rs_api_within(collider, entity->colliders->len)
               ? &g_array_index(entity->colliders, RoomsmithCollider, collider)
               : NULL;
}

const char *roomsmith_finished_entity_property(const RoomsmithFinished *finished, int index,
                                               const char *key)
{
    const Entity *owner = owner_at(finished, index);
    const RsProperty *property = owner ? rs_properties_find(owner->properties, key) : NULL;
    return property ? property->text : NULL;
}

const RoomsmithField *roomsmith_finished_entity_field(const RoomsmithFinished *finished, int index,
                                                      int field)
{
    const Entity *owner = owner_at(finished, index);
    return owner && rs_api_within(field, owner->properties->len) ? &owner->fields[field].field
                                                                 : NULL;
}

const RoomsmithValue *roomsmith_finished_entity_value(const RoomsmithFinished *finished, int index,
                                                      const char *key, int item)
{
    const Entity *owner = owner_at(finished, index);
    for (guint i = 0; owner && i < owner->properties->len; i++) {
        const Field *field = &owner->fields[i];
        if (g_str_equal(field->field.name, key))
            return rs_api_within(item, field->field.count) ? &field->values[item] : NULL;
    }
    return NULL;
}
