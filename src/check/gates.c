#include "check/gates.h"

#include "check/gates_read.h"

typedef struct {
    int from, to;
} Edge;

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

static void add_edge(const RsGates *gates, GArray *edges, int from, int to)
{
    Edge edge = {from, to};
    if (from >= 0 && to >= 0 && from != to && !rs_gates_region(gates, from)->is_end)
        g_array_append_val(edges, edge);
}

static void join_cell(const RsGates *gates, GArray *edges, RsPoint cell, int region,
                      const RsGate *gate)
{
    for (RsDirection side = RS_NORTH; side <= RS_WEST; side++) {
        int beside = rs_gates_region_at(gates, rs_point_step(cell, side));
        add_edge(gates, edges, region, beside);
        if (!gate || !gate->is_one_way || side == rs_direction_opposite(gate->direction))
            add_edge(gates, edges, beside, region);
    }
}

static void join_gate(const RsGates *gates, GArray *edges, const RsGate *gate)
{
    if (!gate->to) {
        RS_ARRAY_EACH (const RsPoint, cell, gate->entity->door.cells)
            join_cell(gates, edges, *cell, gate->region, gate);
        return;
    }
    int from = rs_gates_region_at(gates, gate->entity->cell);
    int to = rs_gates_region_at(gates, gate->to->cell);
    add_edge(gates, edges, from, gate->region);
    add_edge(gates, edges, gate->region, from);
    add_edge(gates, edges, gate->region, to);
    if (!gate->is_one_way)
        add_edge(gates, edges, to, gate->region);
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

static RsGates *read_gates(const RsRoom *room)
{
    RsGates *gates = g_new(RsGates, 1);
    *gates = (RsGates){rs_room_entities(room),
                       RS_ARRAY_NEW(RsLockName, NULL),
                       RS_ARRAY_NEW(RsKey, NULL),
                       RS_ARRAY_NEW(RsGate, NULL),
                       RS_ARRAY_NEW(RsWalkRegion, NULL),
                       .room = room,
                       .region_of_cell = g_hash_table_new(NULL, NULL)};
    rs_gates_read(gates);
    return gates;
}

gboolean rs_room_has_gates(const RsRoom *room)
{
    RS_ARRAY_EACH (const RsCellProperty, at, room->properties)
        if (at->is_reserved && g_str_equal(at->key, "lock") && *at->value &&
            rs_room_behaviour(room, at->x, at->y) == RS_DOOR)
            return TRUE;
    g_autoptr(RsGates) gates = rs_room_may_have_gates(room) ? read_gates(room) : NULL;
    return gates && gates->gates->len > 0;
}

RsGates *rs_gates_new(const RsRoom *room)
{
    RsGates *gates = read_gates(room);
    g_autoptr(GArray) edges = RS_ARRAY_NEW(Edge, NULL);
    find_regions(gates);
    RS_ARRAY_EACH (RsKey, key, gates->keys)
        key->region = rs_gates_region_at(gates, key->cell);
    RS_ARRAY_EACH (const RsGate, gate, gates->gates)
        join_gate(gates, edges, gate);
    for (int i = 0; i < (int)gates->regions->len; i++) {
        const RsWalkRegion *region = rs_gates_region(gates, i);
        if (region->is_end)
            join_cell(gates, edges, region->cell, i, NULL);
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
