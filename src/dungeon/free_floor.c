#include "dungeon/free_floor.h"

#include "dungeon/stairs.h"

/* What counts against a cell, beyond any distance. */
enum {
    CROWDED = 1 << 12,
    BEHIND_A_DOOR = 1 << 13,
    NOT_BARE = 1 << 14,
    IN_THE_WAY = 1 << 15,
    HAS_AN_ENTITY = 1 << 16,
    MAY_BE_THE_END = 1 << 17,
};
/* Further from a door than this is no better. */
#define FAR_ENOUGH 6

enum {
    HAS_OBJECT = 1,
    IS_TAKEN
};

struct RsFreeFloor {
    const RsLevel *level;
    guint8 *uses;          /* by cell */
    RsFlood *room, *front; /* a room's floor, and what of it lies before its inner doors */
    const RsPlacement *within;
    gboolean stops_at_doors;
};

RsFreeFloor *rs_free_floor_new(const RsLevel *level)
{
    RsFreeFloor *floor = g_new(RsFreeFloor, 1);
    *floor = (RsFreeFloor){level, rs_stairs_find_objects(level->room), rs_flood_new(level->room),
                           rs_flood_new(level->room)};
    floor->uses[level->start.y * level->room->width + level->start.x] = IS_TAKEN;
    return floor;
}

void rs_free_floor_free(RsFreeFloor *floor)
{
    g_free(floor->uses);
    rs_flood_free(floor->room);
    rs_flood_free(floor->front);
    g_free(floor);
}

static RsPoint through_door(const RsRoom *room, RsPoint cell, RsDirection side)
{
    while (rs_room_behaviour(room, cell.x, cell.y) == RS_DOOR)
        cell = rs_point_step(cell, side);
    return cell;
}

RsDirection rs_link_inwards(const RsLevel *level, const RsLink *link, gboolean at_to)
{
    const RsPoint *end = &g_array_index(link->path, RsPoint, at_to ? link->path->len - 1 : 0);
    const RsPlacement *placement = rs_level_placement(level, at_to ? link->to : link->from);
    RsDirection best = RS_NORTH;
    int most = -1;
    for (RsDirection side = RS_NORTH; side <= RS_WEST; side++) {
        if (link->path->len > 1 && rs_point_equal(rs_point_step(end[at_to ? -1 : 1], side), *end))
            return side;
        RsPoint inside = through_door(level->room, *end, side);
        guint8 behaviour = rs_room_behaviour(level->room, inside.x, inside.y);
        int score = rs_placement_owns(placement, inside)
                        ? rs_behaviour_is_ground(behaviour) + 2 * (behaviour == RS_FLOOR)
                        : 0;
        if (score > most) {
            most = score;
            best = side;
        }
    }
    return best;
}

static RsFloodAnswer ask(RsPoint cell, gconstpointer data)
{
    const RsFreeFloor *floor = data;
    guint8 behaviour = rs_room_behaviour(floor->level->room, cell.x, cell.y);
    return (behaviour == RS_FLOOR || (behaviour == RS_DOOR && !floor->stops_at_doors)) &&
                   rs_placement_owns(floor->within, cell)
               ? RS_FLOOD_OPEN
               : RS_FLOOD_BLOCKED;
}

static void flood_from(RsFreeFloor *floor, RsFlood *flood, RsPoint cell)
{
    floor->stops_at_doors = flood == floor->front;
    rs_flood_search(flood, cell, G_MAXINT, RS_NORTH, ask, floor, NULL);
}

/* Where the player comes into a room: the start, or behind its first door, or else its largest
 * part. */
static RsPoint find_entrance(RsFreeFloor *floor, int node)
{
    const RsLevel *level = floor->level;
    if (node == level->start_node)
        return level->start;
    floor->stops_at_doors = TRUE;
    RS_ARRAY_EACH (const RsLink, link, level->links) {
        gboolean at_to = link->to == node;
        if (link->kind.is_passage || !(at_to || link->from == node))
            continue;
        RsPoint door = g_array_index(link->path, RsPoint, at_to ? link->path->len - 1 : 0);
        RsPoint inside = through_door(level->room, door, rs_link_inwards(level, link, at_to));
        return ask(inside, floor) == RS_FLOOD_OPEN ? inside : door;
    }
    RsRect bounds = floor->within->bounds;
    RsPoint best = rs_rect_centre(bounds);
    int most = 0;
    flood_from(floor, floor->front, level->start);
    RS_RECT_EACH (cell, bounds) {
        if (ask(cell, floor) == RS_FLOOD_BLOCKED || rs_flood_steps(floor->front, cell) >= 0)
            continue;
        flood_from(floor, floor->front, cell);
        best = floor->front->count > most ? cell : best;
        most = MAX(most, floor->front->count);
    }
    return best;
}

static gboolean is_open(const RsFreeFloor *floor, RsPoint cell)
{
    return rs_flood_steps(floor->room, cell) >= 0 &&
           floor->uses[cell.y * floor->level->room->width + cell.x] != IS_TAKEN;
}

/* Whether the eight cells around fail to show that one can step past. */
static gboolean is_in_the_way(const RsFreeFloor *floor, RsPoint cell)
{
    int gaps = 0;
    for (int side = RS_NORTH; side <= RS_WEST; side++) {
        RsDirection right = (RsDirection)((side + 1) % 4);
        RsPoint beside = rs_point_step(cell, (RsDirection)side);
        gaps += is_open(floor, beside) && !(is_open(floor, rs_point_step(beside, right)) &&
                                            is_open(floor, rs_point_step(cell, right)));
    }
    return gaps != 1 && (gaps > 1 || !is_open(floor, rs_point_step(cell, RS_NORTH)));
}

static int price(const RsFreeFloor *floor, RsPoint cell, RsFloorWish wish)
{
    const RsRoom *room = floor->level->room;
    guint8 marker = rs_room_get(room, cell.x, cell.y);
    int cost = rs_point_distance(cell, rs_rect_centre(floor->within->bounds));
    int to_door = FAR_ENOUGH;
    gboolean is_crowded = FALSE;
    RsRect near = rs_rect_intersect(
        rs_rect_grow(rs_rect_between(cell, cell), wish == RS_FLOOR_ASIDE ? FAR_ENOUGH : 1),
        floor->within->bounds);
    RS_RECT_EACH (other, near) {
        gboolean is_taken = floor->uses[other.y * room->width + other.x] == IS_TAKEN;
        if (!is_taken && rs_room_behaviour(room, other.x, other.y) != RS_DOOR)
            continue;
        to_door = MIN(to_door, rs_point_distance(cell, other));
        is_crowded |= to_door <= 1;
    }
    if (wish == RS_FLOOR_ASIDE)
        cost += 4 * (FAR_ENOUGH - to_door) + (is_in_the_way(floor, cell) ? IN_THE_WAY : 0);
    return cost + (is_crowded ? CROWDED : 0) +
           (rs_flood_steps(floor->front, cell) < 0 ? BEHIND_A_DOOR : 0) +
           (marker != RS_FLOOR ? NOT_BARE : 0) +
           (!rs_stairs_is_plain(room, cell) || floor->uses[cell.y * room->width + cell.x]
                ? HAS_AN_ENTITY
                : 0) +
           (marker == RS_END ? MAY_BE_THE_END : 0);
}

gboolean rs_free_floor_take(RsFreeFloor *floor, int node, RsFloorWish wish, RsPoint *cell)
{
    const RsRoom *room = floor->level->room;
    floor->within = rs_level_placement(floor->level, node);
    RsPoint entrance = find_entrance(floor, node);
    flood_from(floor, floor->front, entrance);
    flood_from(floor, floor->room, entrance);
    int best = G_MAXINT;
    for (int i = 0; i < floor->room->count; i++) {
        int index = floor->room->queue[i];
        RsPoint here = {index % room->width, index / room->width};
        if (floor->uses[index] == IS_TAKEN || rs_room_behaviour(room, here.x, here.y) != RS_FLOOR)
            continue;
        int cost = price(floor, here, wish);
        if (cost < best) {
            best = cost;
            *cell = here;
        }
    }
    if (best < G_MAXINT)
        floor->uses[cell->y * room->width + cell->x] = IS_TAKEN;
    return best < G_MAXINT;
}
