#include "dungeon/stairs.h"

#include "model/region.h"

typedef struct {
    RsLevel *level;
    const RsFlood *steps;
    gboolean is_gated;
    guint8 *objects, *refused; /* by cell */

    /* Of the place that is being tried. */
    RsFlood *round;
    RsPoint stairs;
    const RsPlacement *within; /* where a way round must lie; NULL for anywhere */
} Search;

static int index_of(const RsRoom *room, RsPoint cell)
{
    return cell.y * room->width + cell.x;
}

guint8 *rs_stairs_find_objects(const RsRoom *room)
{
    guint8 *taken = g_new0(guint8, (gsize)room->width * room->height);
    RS_ARRAY_EACH (const RsObject, object, room->objects) {
        if (object->shape != RS_OBJECT_POINT)
            continue;
        RsRect cells = rs_rect_intersect(rs_box_cells(object->box), rs_room_bounds(room));
        RS_RECT_EACH (cell, cells) {
            taken[index_of(room, cell)] = TRUE;
        }
    }
    return taken;
}

gboolean rs_stairs_is_plain(const RsRoom *room, RsPoint cell)
{
    const RsMarker *marker = &room->markers->markers[rs_room_get(room, cell.x, cell.y)];
    return marker->behaves_as == RS_FLOOR &&
           (!marker->entity || marker - room->markers->markers < RS_BUILT_IN_MARKERS);
}

static gboolean is_open(const Search *search, RsPoint cell)
{
    return rs_flood_steps(search->steps, cell) >= 0 &&
           (!search->within || rs_placement_owns(search->within, cell));
}

/* Whether the eight cells around show that one can step past. */
static gboolean is_plainly_aside(const Search *search)
{
    int gaps = 0;
    for (int side = RS_NORTH; side <= RS_WEST; side++) {
        RsDirection right = (RsDirection)((side + 1) % 4);
        RsPoint beside = rs_point_step(search->stairs, (RsDirection)side);
        gaps += is_open(search, beside) && !(is_open(search, rs_point_step(beside, right)) &&
                                             is_open(search, rs_point_step(search->stairs, right)));
    }
    return gaps <= 1;
}

static RsFloodAnswer ask_round(RsPoint cell, gconstpointer data)
{
    const Search *search = data;
    return is_open(search, cell) && !rs_point_equal(cell, search->stairs) ? RS_FLOOD_OPEN
                                                                          : RS_FLOOD_BLOCKED;
}

/* Behind an end that the designer painted there may be floor, but no door and no object. */
static gboolean is_in_the_way(Search *search)
{
    if (is_plainly_aside(search))
        return FALSE;
    const RsRoom *room = search->level->room;
    gboolean is_painted = rs_room_get(room, search->stairs.x, search->stairs.y) == RS_END;
    guint first = G_MAXUINT;
    RsPoint before = search->stairs;
    for (RsDirection side = RS_NORTH; side <= RS_WEST; side++) {
        RsPoint next = rs_point_step(search->stairs, side);
        if (is_open(search, next) && (guint)rs_flood_steps(search->steps, next) < first) {
            first = rs_flood_steps(search->steps, next);
            before = next;
        }
    }
    if (!search->round)
        search->round = rs_flood_new(room);
    rs_flood_search(search->round, before, G_MAXINT, RS_NORTH, ask_round, search, NULL);
    RsRect matters = !is_painted ? rs_rect_grow(rs_rect_between(search->stairs, search->stairs), 1)
                     : search->within ? search->within->bounds
                                      : rs_room_bounds(room);
    RS_RECT_EACH (cell, matters) {
        if (ask_round(cell, search) == RS_FLOOD_BLOCKED || rs_flood_steps(search->round, cell) >= 0)
            continue;
        if (is_painted ? rs_room_behaviour(room, cell.x, cell.y) == RS_DOOR ||
                             search->objects[index_of(room, cell)]
                       : rs_point_distance(cell, search->stairs) == 1)
            return TRUE;
    }
    return FALSE;
}

/* The farthest floor of the room `node`, or of the level for -1. Plain floor comes before any that
 * has something on it, and an end painted in that room before both. */
static RsPoint find_farthest(const Search *search, int node)
{
    const RsRoom *room = search->level->room;
    const RsPlacement *placement = node < 0 ? NULL : rs_level_placement(search->level, node);
    RsRect bounds = placement ? placement->bounds : rs_room_bounds(room);
    RsPoint farthest = {-1, -1};
    gint64 best = 0;
    RS_RECT_EACH (cell, bounds) {
        gint64 score = rs_flood_steps_inside(search->steps, cell);
        if (score <= 0 || rs_room_behaviour(room, cell.x, cell.y) != RS_FLOOR)
            continue;
        gboolean is_painted = placement && rs_room_get(room, cell.x, cell.y) == RS_END;
        score += (gint64)(rs_stairs_is_plain(room, cell) + is_painted) << 32;
        if (score > best && !search->refused[index_of(room, cell)] &&
            (is_painted || !search->objects[index_of(room, cell)]) &&
            (!placement || rs_placement_owns(placement, cell))) {
            best = score;
            farthest = cell;
        }
    }
    return farthest;
}

static RsPoint find_aside(Search *search, int node, gboolean stays_in_room)
{
    const RsLevel *level = search->level;
    memset(search->refused, FALSE, (gsize)level->room->width * level->room->height);
    for (;;) {
        RsPoint cell = search->stairs = find_farthest(search, node);
        if (cell.x < 0)
            return cell;
        int owner = node >= 0 ? node : rs_level_node_at(level, cell.x, cell.y);
        search->within = stays_in_room && owner >= 0 ? rs_level_placement(level, owner) : NULL;
        gboolean is_in_corridor = stays_in_room && owner < 0 && level->links->len > 0;
        if (!is_in_corridor && !is_in_the_way(search))
            return cell;
        search->refused[index_of(level->room, cell)] = TRUE;
    }
}

static RsPoint find_end(Search *search)
{
    RsLevel *level = search->level;
    int node = level->end_node;
    RsPoint end = find_aside(search, node, node >= 0 || search->is_gated);
    if (node >= 0)
        return end.x >= 0 || search->is_gated ? end : find_aside(search, node, FALSE);
    node = rs_level_node_at(level, end.x, end.y);
    RsPoint in_room = node >= 0 ? find_aside(search, node, search->is_gated) : end;
    return rs_room_get(level->room, in_room.x, in_room.y) == RS_END ? in_room : end;
}

RsPoint rs_stairs_find_end(RsLevel *level, const RsFlood *steps, gboolean is_gated)
{
    const RsRoom *room = level->room;
    g_autofree guint8 *objects = rs_stairs_find_objects(room);
    g_autofree guint8 *refused = g_malloc((gsize)room->width * room->height);
    Search search = {level, steps, is_gated, objects, refused};
    RsPoint end = find_end(&search);
    g_clear_pointer(&search.round, rs_flood_free);
    if (level->end_node < 0 || end.x < 0 || rs_room_get(room, end.x, end.y) == RS_END)
        return end;
    const RsPlacement *placement = rs_level_placement(level, level->end_node);
    RS_RECT_EACH (cell, placement->bounds) {
        if (rs_room_get(room, cell.x, cell.y) == RS_END && rs_flood_steps(steps, cell) > 0) {
            g_ptr_array_add(
                level->warnings,
                g_strdup_printf("the end that is painted in %s would bar the way on, so "
                                "it stands at %d,%d",
                                placement->file, end.x, end.y));
            break;
        }
    }
    return end;
}

/* Whether the wall on that side of `floor` can be opened onto nothing else. */
static gboolean has_space_for_niche(const RsRoom *room, RsPoint floor, RsDirection side)
{
    RsPoint niche = rs_point_step(floor, side), back = rs_point_step(niche, side);
    RsRect around = rs_rect_union(
        rs_rect_between(niche, back),
        rs_rect_between(rs_point_step(back, (side + 1) % 4), rs_point_step(back, (side + 3) % 4)));
    RS_RECT_EACH (cell, around) {
        if (rs_room_behaviour(room, cell.x, cell.y) > RS_WALL)
            return FALSE;
    }
    return rs_room_get(room, niche.x, niche.y) == RS_WALL && around.x >= 0 && around.y >= 0 &&
           MAX(back.x, back.y) < RS_ROOM_MAX_SIDE;
}

gboolean rs_stairs_cut_niche(RsLevel *level, const RsFlood *steps)
{
    RsRoom *room = level->room;
    const RsPlacement *placement = rs_level_placement(level, level->end_node);
    RsPoint niche = {-1, -1};
    int best = -1;
    RS_RECT_EACH (cell, placement->bounds) {
        for (RsDirection side = RS_NORTH; side <= RS_WEST; side++) {
            if (rs_flood_steps(steps, cell) > best && rs_placement_owns(placement, cell) &&
                rs_room_behaviour(room, cell.x, cell.y) == RS_FLOOR &&
                has_space_for_niche(room, cell, side)) {
                best = rs_flood_steps(steps, cell);
                niche = rs_point_step(cell, side);
            }
        }
    }
    if (best < 0)
        return FALSE;
    g_ptr_array_add(
        level->warnings,
        g_strdup_printf("%s has no floor that is out of the way, so the end stands in a "
                        "niche in its wall at %d,%d",
                        placement->file, niche.x, niche.y));
    RsRect around = rs_rect_grow(rs_rect_between(niche, niche), 1);
    rs_room_reframe(room, rs_room_bounds_with(room, around));
    RS_RECT_EACH (cell, around) {
        if (rs_room_get(room, cell.x, cell.y) == RS_OUTSIDE)
            rs_room_set(room, cell.x, cell.y, RS_WALL);
    }
    rs_room_set(room, niche.x, niche.y, RS_FLOOR);
    level->end = niche;
    return TRUE;
}

/* Whether the cell is about to gain or lose a start or end. */
static gboolean will_change(const RsLevel *level, int x, int y)
{
    guint8 marker = rs_room_get(level->room, x, y);
    return rs_point_equal(level->start, (RsPoint){x, y}) != (marker == RS_START) ||
           rs_point_equal(level->end, (RsPoint){x, y}) != (marker == RS_END);
}

/* A copy with an id prefix, even an empty one, cuts each reference that has no target. */
static void cut_dangling_references(RsLevel *level)
{
    RsRoom *room = level->room;
    g_autoptr(RsRoom) before = rs_room_copy(room);
    rs_region_clear(room, rs_room_bounds(room));
    rs_region_copy(room, before,
                   &(RsRegion){rs_room_bounds(room), .is_painted = TRUE, .id_prefix = "",
                               .left_out = level->warnings});
}

void rs_stairs_paint(RsLevel *level)
{
    RsRoom *room = level->room;
    gboolean drops_id = FALSE;
    for (guint i = room->pins->len; i-- > 0;) {
        const RsPin *pin = &g_array_index(room->pins, RsPin, i);
        if (will_change(level, pin->x, pin->y))
            g_array_remove_index(room->pins, i);
    }
    for (guint i = room->properties->len; i-- > 0;) {
        const RsCellProperty *property = &g_array_index(room->properties, RsCellProperty, i);
        if (!will_change(level, property->x, property->y))
            continue;
        drops_id |= property->is_reserved && g_str_equal(property->key, "id");
        g_array_remove_index(room->properties, i);
    }
    for (int i = 0; i < room->width * room->height; i++)
        if (room->cells[i] == RS_START || room->cells[i] == RS_END)
            room->cells[i] = RS_FLOOR;
    rs_room_set(room, level->start.x, level->start.y, RS_START);
    rs_room_set(room, level->end.x, level->end.y, RS_END);
    if (drops_id)
        cut_dangling_references(level);
}
