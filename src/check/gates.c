#include "check/gates.h"

typedef struct {
    int from, to;
} Edge;

typedef struct {
    RsGates *gates;
    GHashTable *ids;     /* id -> RsEntity */
    GHashTable *names;   /* a key's name -> its place, plus one */
    GHashTable *gate_of; /* RsEntity -> its gate's place, plus one */
    GArray *edges;       /* Edge */
} Reading;

static int find_place(GHashTable *places, gconstpointer key)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(places, key)) - 1;
}

static void set_place(GHashTable *places, gconstpointer key, guint place)
{
    g_hash_table_insert(places, (gpointer)key, GUINT_TO_POINTER(place + 1));
}

static gpointer cell_key(const RsRoom *room, RsPoint cell)
{
    return GINT_TO_POINTER(cell.y * room->width + cell.x);
}

static gboolean is_walkable(const RsRoom *room, RsPoint cell)
{
    return rs_markers_walkable(room->markers, rs_room_get(room, cell.x, cell.y));
}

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

static int add_region(RsGates *gates, RsPoint cell, int gate, gboolean is_end)
{
    RsWalkRegion region = {cell, gate, is_end};
    g_array_append_val(gates->regions, region);
    return (int)gates->regions->len - 1;
}

static void set_apart(RsGates *gates, RsRoom *ground, RsPoint cell, int region)
{
    rs_room_set(ground, cell.x, cell.y, RS_WALL);
    set_place(gates->region_of_cell, cell_key(ground, cell), region);
}

static void find_regions(RsGates *gates)
{
    RsRoom ground = *gates->room;
    g_autofree guint8 *cells = g_memdup2(ground.cells, (gsize)ground.width * ground.height);
    ground.cells = cells;
    for (guint i = 0; i < gates->gates->len; i++) {
        RsGate *gate = &g_array_index(gates->gates, RsGate, i);
        gate->region = add_region(gates, gate->entity->cell, (int)i, FALSE);
        if (!gate->to)
            RS_ARRAY_EACH (const RsPoint, cell, gate->entity->door.cells)
                set_apart(gates, &ground, *cell, gate->region);
    }
    for (RsPoint end = {-1, 0}; rs_room_find_next(gates->room, RS_END, &end);) {
        set_apart(gates, &ground, end, add_region(gates, end, -1, TRUE));
        gates->has_end = TRUE;
    }
    rs_walk_init(&gates->walk, &ground);
    gates->region_of_part = g_new(int, gates->walk.run_count);
    for (int i = 0; i < gates->walk.run_count; i++) {
        const RsWalkRun *run = &gates->walk.runs[i];
        if (run->part == i)
            gates->region_of_part[i] = add_region(gates, (RsPoint){run->left, run->y}, -1, FALSE);
    }
}

static void add_edge(Reading *reading, int from, int to)
{
    Edge edge = {from, to};
    if (from >= 0 && to >= 0 && from != to && !rs_gates_region(reading->gates, from)->is_end)
        g_array_append_val(reading->edges, edge);
}

static void join_cell(Reading *reading, RsPoint cell, int region, const RsGate *gate)
{
    for (RsDirection side = RS_NORTH; side <= RS_WEST; side++) {
        int beside = rs_gates_region_at(reading->gates, rs_point_step(cell, side));
        add_edge(reading, region, beside);
        if (!gate || !gate->is_one_way || side == rs_direction_opposite(gate->direction))
            add_edge(reading, beside, region);
    }
}

static void join_gate(Reading *reading, const RsGate *gate)
{
    if (!gate->to) {
        RS_ARRAY_EACH (const RsPoint, cell, gate->entity->door.cells)
            join_cell(reading, *cell, gate->region, gate);
        return;
    }
    int from = rs_gates_region_at(reading->gates, gate->entity->cell);
    int to = rs_gates_region_at(reading->gates, gate->to->cell);
    add_edge(reading, from, gate->region);
    add_edge(reading, gate->region, from);
    add_edge(reading, gate->region, to);
    if (!gate->is_one_way)
        add_edge(reading, to, gate->region);
}

static void list_neighbours(RsGates *gates, const GArray *edges)
{
    RsWalkRegion *regions = (RsWalkRegion *)gates->regions->data;
    RS_ARRAY_EACH (const Edge, edge, edges) {
        regions[edge->from].split++;
        regions[edge->to].last++;
    }
    int count = 0;
    RS_ARRAY_EACH (RsWalkRegion, region, gates->regions) {
        region->first = count += region->split;
        region->split = count;
        count += region->last;
        region->last = region->split;
    }
    gates->neighbours = g_new(int, count);
    RS_ARRAY_EACH (const Edge, edge, edges) {
        gates->neighbours[--regions[edge->from].first] = edge->to;
        gates->neighbours[regions[edge->to].last++] = edge->from;
    }
}

gboolean rs_room_may_have_gates(const RsRoom *room)
{
    return rs_room_format(room) == 2;
}

RsGates *rs_gates_new(const RsRoom *room)
{
    RsGates *gates = g_new(RsGates, 1);
    *gates = (RsGates){rs_room_entities(room),
                       RS_ARRAY_NEW(RsLockName, NULL),
                       RS_ARRAY_NEW(RsKey, NULL),
                       RS_ARRAY_NEW(RsGate, NULL),
                       RS_ARRAY_NEW(RsWalkRegion, NULL),
                       .room = room,
                       .region_of_cell = g_hash_table_new(NULL, NULL)};
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) gate_of = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) edges = RS_ARRAY_NEW(Edge, NULL);
    Reading reading = {gates, ids, names, gate_of, edges};
    RS_ARRAY_EACH (RsEntity, entity, gates->entities)
        if (entity->id_is_given)
            g_hash_table_insert(ids, entity->id, entity);
    read_doors(&reading);
    RS_ARRAY_EACH (const RsEntity, entity, gates->entities)
        read_passage(&reading, entity);
    RS_ARRAY_EACH (const RsEntity, entity, gates->entities)
        read_key(&reading, entity);

    find_regions(gates);
    RS_ARRAY_EACH (RsKey, key, gates->keys)
        key->region = rs_gates_region_at(gates, key->cell);
    RS_ARRAY_EACH (const RsGate, gate, gates->gates)
        join_gate(&reading, gate);
    for (int i = 0; i < (int)gates->regions->len; i++) {
        const RsWalkRegion *region = rs_gates_region(gates, i);
        if (region->is_end)
            join_cell(&reading, region->cell, i, NULL);
    }
    list_neighbours(gates, edges);
    RsPoint start;
    gates->start = rs_room_find_start(room, &start) ? rs_gates_region_at(gates, start) : -1;
    return gates;
}

void rs_gates_free(RsGates *gates)
{
    if (!gates)
        return;
    g_array_unref(gates->entities);
    g_array_unref(gates->names);
    g_array_unref(gates->keys);
    g_array_unref(gates->gates);
    g_array_unref(gates->regions);
    g_free(gates->neighbours);
    rs_walk_clear(&gates->walk);
    g_free(gates->region_of_part);
    g_hash_table_unref(gates->region_of_cell);
    g_free(gates);
}

int rs_gates_region_at(const RsGates *gates, RsPoint cell)
{
    if (!is_walkable(gates->room, cell))
        return -1;
    int region = find_place(gates->region_of_cell, cell_key(gates->room, cell));
    return region >= 0 ? region : gates->region_of_part[rs_walk_part_at(&gates->walk, cell)];
}

int rs_gates_door_at(const RsGates *gates, RsPoint cell)
{
    if (rs_room_behaviour(gates->room, cell.x, cell.y) != RS_DOOR)
        return -1;
    return rs_gates_region(gates, rs_gates_region_at(gates, cell))->gate;
}

int rs_gates_passage_at(const RsGates *gates, RsPoint cell, RsPoint *exit)
{
    for (int i = 0; i < (int)gates->gates->len; i++) {
        const RsGate *gate = rs_gates_gate(gates, i);
        if (!gate->to)
            continue;
        gboolean forwards = rs_point_equal(gate->entity->cell, cell);
        if (forwards || (!gate->is_one_way && rs_point_equal(gate->to->cell, cell))) {
            *exit = forwards ? gate->to->cell : gate->entity->cell;
            return i;
        }
    }
    return -1;
}
