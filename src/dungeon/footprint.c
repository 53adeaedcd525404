#include "dungeon/footprint.h"

#include "check/gates.h"
#include "dungeon/stairs.h"
#include "model/door.h"
#include "model/flood.h"

/* `doors: any` wants this many wall cells on each side of a new door. */
#define JAMB 2

typedef struct {
    const RsRoom *room;
    RsRoom *sealed;
    guint8 *exterior; /* outside, and not in a courtyard */
    guint8 *core;
    RsFlood *steps; /* from the heart, with the outer doors sealed */
    GArray *ports;
    const guint8 *doubtful;
} Measure;

static gboolean is_set(const RsRoom *room, const guint8 *mask, RsPoint cell, gboolean beyond)
{
    return rs_rect_contains(rs_room_bounds(room), cell.x, cell.y)
               ? mask[cell.y * room->width + cell.x]
               : beyond;
}

static guint8 behaviour(const RsRoom *room, RsPoint cell)
{
    return rs_room_behaviour(room, cell.x, cell.y);
}

static guint8 *find_exterior(const RsRoom *room)
{
    RsRect bounds = rs_room_bounds(room), inner = rs_rect_grow(bounds, -1);
    guint8 *exterior = g_new0(guint8, room->width * room->height);
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(RsPoint));
    RS_RECT_EACH (cell, bounds) {
        if (!rs_rect_contains(inner, cell.x, cell.y) && behaviour(room, cell) == RS_OUTSIDE)
            g_array_append_val(open, cell);
    }
    while (open->len > 0) {
        RsPoint cell = g_array_index(open, RsPoint, open->len - 1);
        g_array_set_size(open, open->len - 1);
        if (is_set(room, exterior, cell, TRUE) || behaviour(room, cell) != RS_OUTSIDE)
            continue;
        exterior[cell.y * room->width + cell.x] = TRUE;
        for (RsDirection side = RS_NORTH; side <= RS_WEST; side++) {
            RsPoint next = rs_point_step(cell, side);
            g_array_append_val(open, next);
        }
    }
    return exterior;
}

static RsRoom *seal_outer_doors(const RsRoom *room, const GArray *doors)
{
    RsRoom *sealed = rs_room_copy(room);
    RS_ARRAY_EACH (const RsDoor, door, doors) {
        const RsPoint *cells = &g_array_index(door->cells, RsPoint, 0);
        gboolean outer = door->leads_out;
        for (guint c = 0; c < door->cells->len; c++)
            outer |= rs_room_touches(room, cells[c], RS_OUTSIDE);
        for (guint c = 0; outer && c < door->cells->len; c++)
            rs_room_set(sealed, cells[c].x, cells[c].y, RS_WALL);
    }
    return sealed;
}

static char *find_open_outline(const RsRoom *room)
{
    RsRect bounds = rs_room_bounds(room);
    RS_RECT_EACH (cell, bounds) {
        if (behaviour(room, cell) == RS_FLOOR && rs_room_touches(room, cell, RS_OUTSIDE))
            return g_strdup_printf("its outline is open at %d,%d", cell.x, cell.y);
    }
    return NULL;
}

/* One of its cells; -1,-1 when nothing can be walked on. */
static RsPoint find_largest_part(const RsRoom *room)
{
    g_auto(RsWalk) walk = {0};
    rs_walk_init(&walk, room);
    if (walk.part_count == 0)
        return (RsPoint){-1, -1};
    RsWalkRun run = walk.runs[rs_walk_largest_part(&walk)];
    return (RsPoint){run.left, run.y};
}

static gboolean is_doubtful(const Measure *measure, RsPoint cell)
{
    return measure->doubtful && is_set(measure->room, measure->doubtful, cell, FALSE);
}

static RsFloodAnswer ask_floor(RsPoint cell, gconstpointer room)
{
    return behaviour(room, cell) == RS_FLOOR ? RS_FLOOD_OPEN : RS_FLOOD_BLOCKED;
}

/* The floor just inside an outer door, in a room that has gates of its own; else NULL. A level that
 * started behind those could not be left. */
static RsFlood *find_entrance(const Measure *measure)
{
    const RsRoom *room = measure->sealed;
    RsRect bounds = rs_room_has_gates(measure->room) ? rs_room_bounds(room) : (RsRect){0};
    RS_RECT_EACH (cell, bounds) {
        for (RsDirection side = RS_NORTH; side <= RS_WEST; side++) {
            RsPoint door = rs_point_step(cell, side);
            if (rs_flood_steps(measure->steps, cell) < 0 ||
                behaviour(measure->room, door) != RS_DOOR || behaviour(room, door) != RS_WALL)
                continue;
            RsFlood *entrance = rs_flood_new(room);
            rs_flood_search(entrance, cell, G_MAXINT, RS_NORTH, ask_floor, room, NULL);
            return entrance;
        }
    }
    return NULL;
}

/* Whether a gate stands between the cell and every door that leads out. `gates` may be NULL. */
static gboolean is_shut_in(const RsGates *gates, RsPoint cell)
{
    if (!gates)
        return FALSE;
    RS_ARRAY_EACH (const RsEntity, entity, gates->entities)
        if (entity->door.cells && entity->door.leads_out &&
            rs_gates_region_at(gates, entity->cell) == rs_gates_region_at(gates, cell))
            return FALSE;
    return TRUE;
}

/* Fills in `steps` too. Gives -1,-1 for a room with no floor. */
static RsPoint find_heart(Measure *measure)
{
    const RsRoom *room = measure->sealed;
    RsRect bounds = rs_room_bounds(room);
    RsPoint heart;
    gboolean start = rs_room_find_start(room, &heart) && !is_doubtful(measure, heart);
    if (!start)
        heart = find_largest_part(room);
    if (heart.x < 0)
        return heart;
    rs_flood_search(measure->steps, heart, G_MAXINT, RS_NORTH, NULL, NULL, NULL);
    if (start)
        return heart;
    g_autofree guint8 *objects = rs_stairs_find_objects(room);
    g_autoptr(RsFlood) entrance = find_entrance(measure);
    g_autoptr(RsGates) gates =
        rs_room_has_gates(measure->room) ? rs_gates_new(measure->room) : NULL;
    int best = G_MAXINT;
    heart = (RsPoint){-1, -1};
    RS_RECT_EACH (cell, bounds) {
        if (rs_flood_steps(entrance ? entrance : measure->steps, cell) < 0 ||
            behaviour(room, cell) != RS_FLOOR)
            continue;
        gboolean plain = rs_room_get(room, cell.x, cell.y) == RS_FLOOR &&
                         !objects[cell.y * room->width + cell.x];
        int cost = rs_point_distance(cell, rs_rect_centre(bounds)) +
                   (plain ? 0 : RS_ROOM_MAX_SIDE) +
                   (is_doubtful(measure, cell) ? 2 * RS_ROOM_MAX_SIDE : 0) +
                   (is_shut_in(gates, cell) ? 4 * RS_ROOM_MAX_SIDE : 0);
        if (cost < best) {
            best = cost;
            heart = cell;
        }
    }
    return heart;
}

static gboolean any_around(const RsRoom *room, const guint8 *mask, RsRect rect, gboolean beyond)
{
    RsRect around = rs_rect_grow(rect, 1);
    RS_RECT_EACH (cell, around) {
        if (is_set(room, mask, cell, beyond))
            return TRUE;
    }
    return FALSE;
}

static void find_core(Measure *measure)
{
    const RsRoom *room = measure->sealed;
    RsRect bounds = rs_room_bounds(room);
    RS_RECT_EACH (cell, bounds) {
        measure->core[cell.y * room->width + cell.x] =
            behaviour(room, cell) > RS_WALL ||
            !any_around(room, measure->exterior, (RsRect){cell.x, cell.y, 1, 1}, TRUE);
    }
}

/* A spur of wall that stands away from the core needs its own, or a neighbour could cover it. */
static void add_spurs_to_core(Measure *measure)
{
    const RsRoom *room = measure->room;
    RsRect bounds = rs_room_bounds(room);
    g_autofree guint8 *before = g_memdup2(measure->core, (gsize)room->width * room->height);
    RS_RECT_EACH (cell, bounds) {
        int index = cell.y * room->width + cell.x;
        if (!before[index] && !measure->exterior[index] &&
            !any_around(room, before, (RsRect){cell.x, cell.y, 1, 1}, FALSE))
            measure->core[index] = TRUE;
    }
}

/* How many cells of `row` behave as `kind`. */
static int count_in(const RsRoom *room, RsRect row, guint8 kind)
{
    int count = 0;
    RS_RECT_EACH (cell, row) {
        count += behaviour(room, cell) == kind;
    }
    return count;
}

static RsRect outermost_row(RsRect bounds, RsDirection facing)
{
    if (facing == RS_NORTH || facing == RS_SOUTH)
        return (RsRect){bounds.x, bounds.y + (facing == RS_SOUTH ? bounds.height - 1 : 0),
                        bounds.width, 1};
    return (RsRect){bounds.x + (facing == RS_EAST ? bounds.width - 1 : 0), bounds.y, 1,
                    bounds.height};
}

static gboolean opens_onto_heart(const Measure *measure, const RsDoor *door)
{
    for (guint i = 0; i < door->cells->len; i++)
        if (rs_flood_steps(measure->steps, rs_point_walk(g_array_index(door->cells, RsPoint, i),
                                                         door->facing, -1)) >= 0)
            return TRUE;
    return FALSE;
}

static const char *find_socket(const RsRoom *room, const RsDoor *door)
{
    RS_ARRAY_EACH (const RsCellProperty, at, room->properties)
        if (at->is_reserved && *at->value && g_str_equal(at->key, "socket") &&
            rs_rect_contains(door->bounds, at->x, at->y))
            return at->value;
    return NULL;
}

static void add_painted_port(Measure *measure, const RsDoor *door)
{
    const RsRoom *room = measure->room;
    RsRect row = outermost_row(door->bounds, door->facing);
    RsPort port = {.mouth = row,
                   .facing = door->facing,
                   .width = row.width * row.height,
                   .socket = find_socket(room, door)};
    if (!door->leads_out || !opens_onto_heart(measure, door) ||
        count_in(room, row, RS_DOOR) != port.width)
        return;
    while (count_in(room, rs_rect_walk(port.mouth, port.facing, 1), RS_OUTSIDE) < port.width) {
        port.mouth = rs_rect_walk(port.mouth, port.facing, 1);
        port.tunnel++;
    }
    port.depth = port.tunnel + door->bounds.width * door->bounds.height / port.width;
    for (int deep = 1; deep < port.depth; deep++) {
        RsRect inside = rs_rect_walk(port.mouth, port.facing, -deep);
        RS_RECT_EACH (cell, inside) {
            measure->core[cell.y * room->width + cell.x] = TRUE;
        }
    }
    g_array_append_val(measure->ports, port);
}

/* How thick the wall is where `doors: any` may cut a door at `cell`; else 0. */
static int cut_depth(const Measure *measure, RsPoint cell, RsDirection facing)
{
    const RsRoom *room = measure->room;
    const int run = 2 * JAMB + 1;
    if (!is_set(room, measure->exterior, rs_point_step(cell, facing), TRUE))
        return 0;
    RsRect row = rs_lane_across(cell, facing, run);
    if (count_in(room, rs_rect_walk(row, facing, 1), RS_OUTSIDE) != run)
        return 0;
    int depth = 0;
    while (count_in(room, rs_rect_walk(row, facing, -depth), RS_WALL) == run)
        depth++;
    RsPoint behind = rs_point_walk(cell, facing, -depth);
    return rs_flood_steps(measure->steps, behind) >= 0 && behaviour(room, behind) == RS_FLOOR &&
                   !is_doubtful(measure, behind) &&
                   !is_doubtful(measure, rs_point_step(behind, facing))
               ? depth
               : 0;
}

static void add_cut_ports(Measure *measure, RsDirection facing)
{
    gboolean across = facing == RS_NORTH || facing == RS_SOUTH;
    const RsRoom *room = measure->room;
    int lines = across ? room->height : room->width, length = across ? room->width : room->height;
    for (int line = 0; line < lines; line++) {
        RsPort port = {.facing = facing, .width = 1, .cut = TRUE};
        for (int along = 0; along <= length; along++) {
            RsPoint cell = across ? (RsPoint){along, line} : (RsPoint){line, along};
            int depth = behaviour(room, cell) == RS_WALL ? cut_depth(measure, cell, facing) : 0;
            if (depth != port.depth) {
                if (port.depth > 0)
                    g_array_append_val(measure->ports, port);
                port.mouth = (RsRect){0};
                port.depth = depth;
            }
            if (depth > 0)
                port.mouth = rs_rect_union(port.mouth, (RsRect){cell.x, cell.y, 1, 1});
        }
    }
}

/* A corridor could not leave a door that has the room's own core beside it. */
static void drop_hemmed_in_ports(Measure *measure)
{
    for (guint i = measure->ports->len; i-- > 0;) {
        const RsPort *port = &g_array_index(measure->ports, RsPort, i);
        if (!port->cut && any_around(measure->room, measure->core,
                                     rs_rect_walk(port->mouth, port->facing, 1), FALSE))
            g_array_remove_index(measure->ports, i);
    }
    g_array_set_size(measure->ports, MIN(measure->ports->len, RS_MAX_PORTS));
}

/* Clears the mask. */
static GArray *cut_into_rects(guint8 *mask, int width, int height)
{
    GArray *rects = g_array_new(FALSE, FALSE, sizeof(RsRect));
    for (int index = 0; index < width * height; index++) {
        if (!mask[index])
            continue;
        RsRect rect = {index % width, index / width, 0, 0};
        while (rect.x + rect.width < width && mask[index + rect.width])
            rect.width++;
        for (guint8 *row = mask + index; rect.y + rect.height < height; row += width) {
            if (memchr(row, FALSE, rect.width))
                break;
            memset(row, FALSE, rect.width);
            rect.height++;
        }
        g_array_append_val(rects, rect);
    }
    return rects;
}

static RsFootprint *make_footprint(Measure *measure, const GArray *doors)
{
    const RsRoom *room = measure->room;
    measure->ports = g_array_new(FALSE, FALSE, sizeof(RsPort));
    find_core(measure);
    for (guint i = 0; i < doors->len; i++)
        add_painted_port(measure, &g_array_index(doors, RsDoor, i));
    for (RsDirection facing = RS_NORTH; room->doors_any && facing <= RS_WEST; facing++)
        add_cut_ports(measure, facing);
    add_spurs_to_core(measure);
    drop_hemmed_in_ports(measure);

    GArray *core = cut_into_rects(measure->core, room->width, room->height);
    RsFootprint *footprint = g_new0(RsFootprint, 1);
    footprint->width = room->width;
    footprint->height = room->height;
    footprint->core_count = core->len;
    footprint->core = (RsRect *)g_array_free(core, FALSE);
    footprint->port_count = measure->ports->len;
    footprint->ports = (RsPort *)g_array_free(measure->ports, FALSE);
    for (int i = 0; i < footprint->core_count; i++)
        footprint->extent = rs_rect_union(footprint->extent, rs_rect_grow(footprint->core[i], 1));
    return footprint;
}

RsFootprint *rs_footprint_measure(const RsRoom *room, const guint8 *doubtful, RsRoom **sealed,
                                  RsPoint *heart, char **why_not)
{
    *why_not = find_open_outline(room);
    if (*why_not)
        return NULL;
    g_autoptr(GArray) doors = rs_room_doors(room);
    g_autofree guint8 *exterior = find_exterior(room);
    g_autofree guint8 *core = g_new(guint8, room->width * room->height);
    *sealed = seal_outer_doors(room, doors);
    g_autoptr(RsFlood) steps = rs_flood_new(*sealed);
    Measure measure = {room, *sealed, exterior, core, steps, NULL, doubtful};
    *heart = find_heart(&measure);
    if (heart->x >= 0)
        return make_footprint(&measure, doors);
    *why_not = g_strdup("it has no floor");
    return NULL;
}

static RsDirection turn_direction(RsTurn turn, RsDirection direction)
{
    RsPoint step = rs_turn_point(turn, rs_direction_step(direction), 1, 1);
    if (step.x != 0)
        return step.x > 0 ? RS_EAST : RS_WEST;
    return step.y > 0 ? RS_SOUTH : RS_NORTH;
}

RsFootprint *rs_footprint_turn(const RsFootprint *plain, RsTurn turn)
{
    int width = plain->width, height = plain->height;
    RsFootprint *turned = g_memdup2(plain, sizeof *plain);
    turned->turn = turn;
    turned->width = turn & RS_TURN_DIAGONAL ? height : width;
    turned->height = turn & RS_TURN_DIAGONAL ? width : height;
    turned->extent = rs_turn_rect(turn, plain->extent, width, height);
    turned->core = g_new(RsRect, plain->core_count);
    for (int i = 0; i < plain->core_count; i++)
        turned->core[i] = rs_turn_rect(turn, plain->core[i], width, height);
    turned->ports = g_new(RsPort, plain->port_count);
    for (int i = 0; i < plain->port_count; i++) {
        turned->ports[i] = plain->ports[i];
        turned->ports[i].mouth = rs_turn_rect(turn, plain->ports[i].mouth, width, height);
        turned->ports[i].facing = turn_direction(turn, plain->ports[i].facing);
    }
    return turned;
}

void rs_footprint_free(RsFootprint *footprint)
{
    if (!footprint)
        return;
    g_free(footprint->core);
    g_free(footprint->ports);
    g_free(footprint);
}

GArray *rs_footprint_parts(const RsRoom *room)
{
    g_autofree guint8 *mask = g_memdup2(room->cells, (gsize)room->width * room->height);
    return cut_into_rects(mask, room->width, room->height);
}

int rs_footprint_capacity(const RsFootprint *footprint, guint64 widths)
{
    int capacity = 0;
    for (int i = 0; i < footprint->port_count; i++) {
        const RsPort *port = &footprint->ports[i];
        if (rs_port_bit(port) & widths)
            capacity += port->cut ? (port->mouth.width * port->mouth.height + 1) / 2 : 1;
    }
    return capacity;
}
