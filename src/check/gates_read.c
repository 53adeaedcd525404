#include "check/gates_read.h"

typedef struct {
    RsGates *gates;
    GHashTable *ids;     /* id -> RsEntity */
    GHashTable *names;   /* a key's name -> its place, plus one */
    GHashTable *gate_of; /* RsEntity -> its gate's place, plus one */
} Reading;

static gboolean is_true(const char *text)
{
    g_autofree char *clean =
        text ? rs_field_clean(&(RsField){.type = RS_FIELD_BOOL}, text, NULL) : NULL;
    return g_strcmp0(clean, "true") == 0;
}

static int name_key(Reading *reading, const char *name)
{
    GArray *names = reading->gates->names;
    if (!name || !*name)
        return RS_NO_LOCK;
    if (!g_hash_table_contains(reading->names, name)) {
        RsLockName fresh = {name, rs_tags_contain(reading->gates->room->spent, name)};
        set_place(reading->names, name, names->len);
        g_array_append_val(names, fresh);
    }
    return find_place(reading->names, name);
}

static RsGate *gate_for(Reading *reading, const RsEntity *entity)
{
    GArray *gates = reading->gates->gates;
    if (!g_hash_table_contains(reading->gate_of, entity)) {
        RsGate fresh = {entity, .lock = RS_NO_LOCK, .lever = RS_NO_LOCK};
        set_place(reading->gate_of, entity, gates->len);
        g_array_append_val(gates, fresh);
    }
    return &g_array_index(gates, RsGate, find_place(reading->gate_of, entity));
}

static void read_door_line(Reading *reading, const RsEntity *door, const RsCellProperty *at)
{
    if (g_str_equal(at->key, "lock") && *at->value)
        gate_for(reading, door)->lock = name_key(reading, at->value);
    if (g_str_equal(at->key, "secret") && is_true(at->value))
        gate_for(reading, door)->is_secret = TRUE;
    for (RsDirection side = RS_NORTH; g_str_equal(at->key, "one_way") && side <= RS_WEST; side++) {
        if (g_ascii_strcasecmp(at->value, rs_direction_name(side)) == 0) {
            gate_for(reading, door)->is_one_way = TRUE;
            gate_for(reading, door)->direction = side;
        }
    }
}

static void read_doors(Reading *reading)
{
    const RsRoom *room = reading->gates->room;
    g_autoptr(GHashTable) doors = g_hash_table_new(NULL, NULL);
    RS_ARRAY_EACH (RsEntity, entity, reading->gates->entities) {
        if (!entity->door.cells)
            break;
        RS_ARRAY_EACH (const RsPoint, cell, entity->door.cells)
            g_hash_table_insert(doors, cell_key(room, *cell), entity);
    }
    RS_ARRAY_EACH (const RsCellProperty, at, room->properties) {
        const RsEntity *door = g_hash_table_lookup(doors, cell_key(room, (RsPoint){at->x, at->y}));
        if (door && at->is_reserved && rs_rect_contains(rs_room_bounds(room), at->x, at->y))
            read_door_line(reading, door, at);
    }
}

static const RsEntity *passage_target(const Reading *reading, const RsEntity *entity)
{
    const RsRoom *room = reading->gates->room;
    const char *id = entity->object && rs_entity_is(entity, RS_KIND_PASSAGE)
                         ? rs_entity_text(entity, "to")
                         : NULL;
    const RsEntity *to = id ? g_hash_table_lookup(reading->ids, id) : NULL;
    return to && is_walkable(room, entity->cell) && is_walkable(room, to->cell) ? to : NULL;
}

static void read_passage(Reading *reading, const RsEntity *entity)
{
    const RsEntity *to = passage_target(reading, entity);
    if (!to || g_hash_table_contains(reading->gate_of, entity))
        return;
    gboolean is_pair = passage_target(reading, to) == entity;
    RsGate *gate = gate_for(reading, entity);
    gate->to = to;
    gate->is_one_way = !is_pair || is_true(rs_entity_text(entity, "one_way"));
    gate->is_secret = is_true(rs_entity_text(entity, "secret"));
    gate->lock = name_key(reading, rs_entity_text(entity, "lock"));
    if (!is_pair)
        return;
    set_place(reading->gate_of, to, reading->gates->gates->len - 1);
    gate->is_secret |= is_true(rs_entity_text(to, "secret"));
    if (gate->lock == RS_NO_LOCK)
        gate->lock = name_key(reading, rs_entity_text(to, "lock"));
    if (!gate->is_one_way && is_true(rs_entity_text(to, "one_way"))) {
        gate->is_one_way = TRUE;
        gate->entity = to;
        gate->to = entity;
    }
}

static void add_key(Reading *reading, const RsEntity *entity, RsPoint cell, int name)
{
    RsKey key = {entity, cell, .name = name};
    if (name != RS_NO_LOCK && is_walkable(reading->gates->room, cell))
        g_array_append_val(reading->gates->keys, key);
}

static void add_lever(Reading *reading, const RsEntity *lever, const char *id)
{
    GArray *names = reading->gates->names;
    const RsEntity *target = g_hash_table_lookup(reading->ids, id);
    if (!target || !(target->door.cells || g_hash_table_contains(reading->gate_of, target)))
        return;
    RsGate *gate = gate_for(reading, target);
    if (gate->lever == RS_NO_LOCK) {
        gate->lever = (int)names->len;
        g_array_append_vals(names, &(RsLockName){target->id, .is_lever = TRUE}, 1);
    }
    add_key(reading, lever, lever->cell, gate->lever);
    if (!is_walkable(reading->gates->room, lever->cell))
        for (RsDirection side = RS_NORTH; side <= RS_WEST; side++)
            add_key(reading, lever, rs_point_step(lever->cell, side), gate->lever);
}

/* A lever is anything whose `opens` refers to a gate, and a `lever` may call that field anything.
 */
static void read_key(Reading *reading, const RsEntity *entity)
{
    if (entity->object && rs_entity_is(entity, RS_KIND_KEY))
        add_key(reading, entity, entity->cell, name_key(reading, rs_entity_text(entity, "opens")));
    RS_ARRAY_EACH (const RsProperty, property, entity->properties) {
        if (!property->field || property->field->type != RS_FIELD_REF ||
            !(g_str_equal(property->name, "opens") || rs_entity_is(entity, "lever")))
            continue;
        g_auto(GStrv) ids = rs_field_items(property->field, property->text);
        for (char **id = ids; *id; id++)
            add_lever(reading, entity, *id);
    }
}

void rs_gates_read(RsGates *gates)
{
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) gate_of = g_hash_table_new(NULL, NULL);
    Reading reading = {gates, ids, names, gate_of};
    RS_ARRAY_EACH (RsEntity, entity, gates->entities)
        if (entity->id_is_given)
            g_hash_table_insert(ids, entity->id, entity);
    read_doors(&reading);
    RS_ARRAY_EACH (const RsEntity, entity, gates->entities)
        read_passage(&reading, entity);
    RS_ARRAY_EACH (const RsEntity, entity, gates->entities)
        read_key(&reading, entity);
}
