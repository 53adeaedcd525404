#include "dungeon/level.h"

#include "model/door.h"
#include "model/flood.h"

static void clear_room(gpointer room)
{
    g_free(((RsLevelRoom *)room)->name);
}

static void clear_link(gpointer link)
{
    g_array_unref(((RsLink *)link)->path);
}

RsLevel *rs_level_new_for_room(RsRoom *room)
{
    RsLevel *level = g_new0(RsLevel, 1);
    level->room = room;
    level->rooms = RS_ARRAY_NEW(RsLevelRoom, clear_room);
    level->links = RS_ARRAY_NEW(RsLink, clear_link);
    level->spawns = g_array_new(FALSE, FALSE, sizeof(RsPoint));
    level->warnings = g_ptr_array_new_with_free_func(g_free);
    level->end_node = -1;
    return level;
}

RsLevel *rs_level_new(const RsPlan *plan, RsPoint size, guint8 fill)
{
    RsLevel *level = rs_level_new_for_room(rs_room_new(size.x, size.y, plan->stock->markers));
    memset(level->room->cells, fill, (gsize)size.x * size.y);
    level->room->name = g_strdup_printf("Level %d", plan->number);
    rs_room_set_tag(level->room, RS_LEVEL_TAG, TRUE);
    level->theme = g_strdup(plan->theme);
    level->architect = plan->architect->name;
    return level;
}

void rs_level_free(RsLevel *level)
{
    if (!level)
        return;
    rs_room_free(level->room);
    g_array_unref(level->rooms);
    g_array_unref(level->links);
    g_array_unref(level->spawns);
    g_ptr_array_unref(level->warnings);
    g_free(level->theme);
    g_free(level);
}

void rs_level_add_room(RsLevel *level, RsPlacement placement, RsTurn turn)
{
    RsLevelRoom room = {.turn = turn};
    g_array_append_val(level->rooms, room);
    g_array_append_val(level->room->placements, placement);
}

RsLink *rs_level_add_link(RsLevel *level, int from, int to, const RsPoint *points, int count)
{
    RsLink link = {from, to, g_array_new(FALSE, FALSE, sizeof(RsPoint)), 1};
    RsPoint cell = points[0];
    g_array_append_val(link.path, cell);
    for (int i = 1; i < count; i++) {
        while (!rs_point_equal(cell, points[i])) {
            cell = rs_point_add(cell, rs_point_towards(cell, points[i]));
            g_array_append_val(link.path, cell);
        }
    }
    g_array_append_val(level->links, link);
    return &g_array_index(level->links, RsLink, level->links->len - 1);
}

int rs_level_node_at(const RsLevel *level, int x, int y)
{
    for (int node = (int)level->rooms->len; node-- > 0;)
        if (rs_placement_owns(rs_level_placement(level, node), (RsPoint){x, y}))
            return node;
    return -1;
}

RsPoint rs_level_cell_in_room(const RsLevel *level, int node, RsPoint cell)
{
    RsRect bounds = rs_level_placement(level, node)->bounds;
    RsTurn turn = g_array_index(level->rooms, RsLevelRoom, node).turn;
    RsTurn back = turn == RS_TURN_90 ? RS_TURN_270 : turn == RS_TURN_270 ? RS_TURN_90 : turn;
    return rs_turn_point(back, (RsPoint){cell.x - bounds.x, cell.y - bounds.y}, bounds.width,
                         bounds.height);
}

/* Whether the cell is floor with nothing on it. */
static gboolean is_plain(const RsLevel *level, RsPoint cell)
{
    const RsMarker *marker =
        &level->room->markers->markers[rs_room_get(level->room, cell.x, cell.y)];
    return marker->behaves_as == RS_FLOOR &&
           (!marker->entity || marker - level->room->markers->markers < RS_BUILT_IN_MARKERS);
}

/* The farthest floor of the room `node`, or of the level for -1. Plain floor comes before any that
 * has something on it, and an end painted in that room before both. */
static RsPoint find_farthest(const RsLevel *level, const RsFlood *steps, int node)
{
    const RsRoom *room = level->room;
    RsRect bounds = node < 0 ? rs_room_bounds(room) : rs_level_placement(level, node)->bounds;
    RsPoint farthest = {-1, -1};
    gint64 best = 0;
    RS_RECT_EACH (cell, bounds) {
        gint64 score = rs_flood_steps_inside(steps, cell);
        if (score <= 0 || rs_room_behaviour(room, cell.x, cell.y) != RS_FLOOR ||
            (node >= 0 && !rs_placement_owns(rs_level_placement(level, node), cell)))
            continue;
        int rank =
            is_plain(level, cell) + (node >= 0 && rs_room_get(room, cell.x, cell.y) == RS_END);
        score += (gint64)rank << 32;
        if (score > best) {
            best = score;
            farthest = cell;
        }
    }
    return farthest;
}

static RsPoint find_end(const RsLevel *level, const RsFlood *steps)
{
    RsPoint end = find_farthest(level, steps, level->end_node);
    if (level->end_node >= 0)
        return end;
    int node = rs_level_node_at(level, end.x, end.y);
    RsPoint in_room = node >= 0 ? find_farthest(level, steps, node) : end;
    return rs_room_get(level->room, in_room.x, in_room.y) == RS_END ? in_room : end;
}

/* Whether the cell is about to gain or lose a start or end. */
static gboolean will_change(const RsLevel *level, int x, int y)
{
    guint8 marker = rs_room_get(level->room, x, y);
    return rs_point_equal(level->start, (RsPoint){x, y}) != (marker == RS_START) ||
           rs_point_equal(level->end, (RsPoint){x, y}) != (marker == RS_END);
}

static void paint_start_and_end(RsLevel *level)
{
    RsRoom *room = level->room;
    for (guint i = room->pins->len; i-- > 0;) {
        const RsPin *pin = &g_array_index(room->pins, RsPin, i);
        if (will_change(level, pin->x, pin->y))
            g_array_remove_index(room->pins, i);
    }
    for (guint i = room->properties->len; i-- > 0;) {
        const RsCellProperty *property = &g_array_index(room->properties, RsCellProperty, i);
        if (will_change(level, property->x, property->y))
            g_array_remove_index(room->properties, i);
    }
    for (int i = 0; i < room->width * room->height; i++)
        if (room->cells[i] == RS_START || room->cells[i] == RS_END)
            room->cells[i] = RS_FLOOR;
    rs_room_set(room, level->start.x, level->start.y, RS_START);
    rs_room_set(room, level->end.x, level->end.y, RS_END);
}

static gboolean can_spawn(const RsLevel *level, const RsFlood *steps, RsPoint cell)
{
    return rs_flood_steps_inside(steps, cell) > RS_SPAWN_DISTANCE &&
           !rs_point_equal(level->end, cell) && is_plain(level, cell) &&
           !rs_room_touches(level->room, cell, RS_DOOR);
}

/* One place from each equal stretch of the floor, read row by row, so that they are spread out. */
static void choose_spawns(RsLevel *level, const RsPlan *plan, const RsFlood *steps,
                          RsRandom *random)
{
    RsRect bounds = rs_room_bounds(level->room);
    g_autofree int *cells = g_new(int, bounds.width *bounds.height);
    gint64 count = 0;
    RS_RECT_EACH (cell, bounds) {
        if (can_spawn(level, steps, cell))
            cells[count++] = cell.y * bounds.width + cell.x;
    }
    int wanted = rs_plan_share_of(plan, &rs_setting_spawns, (int)count);
    for (int i = 0; i < wanted; i++) {
        int cell = cells[rs_random_between(random, (int)(count * i / wanted),
                                           (int)(count * (i + 1) / wanted) - 1)];
        RsPoint spawn = {cell % bounds.width, cell / bounds.width};
        g_array_append_val(level->spawns, spawn);
    }
}

static gboolean finish(RsLevel *level, const RsPlan *plan, RsRandom *random, GError **error)
{
    g_autoptr(RsFlood) steps = rs_flood_new(level->room);
    rs_flood_search(steps, level->start, G_MAXINT, RS_NORTH, NULL, NULL, NULL);
    level->end = find_end(level, steps);
    if (level->end.x < 0)
        return rs_plan_fail(
            plan, error, "there is no floor for the end beside the start: make the level larger");
    level->way = rs_flood_steps_inside(steps, level->end);
    level->start_node = rs_level_node_at(level, level->start.x, level->start.y);
    level->end_node = rs_level_node_at(level, level->end.x, level->end.y);
    paint_start_and_end(level);
    choose_spawns(level, plan, steps, random);
    return TRUE;
}

RsLevel *rs_level_build(const RsRecipe *recipe, guint index, guint32 seed,
                        GCancellable *cancellable, GError **error)
{
    const RsPlan *plan = g_ptr_array_index(recipe->plans, index);
    RsRandom random = rs_random_new(seed, index);
    guint32 room_seed = rs_random_next(&random) >> 1;
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;
    g_autoptr(RsLevel) level = plan->architect->build(plan, &random, cancellable, error);
    if (!level || !finish(level, plan, &random, error))
        return NULL;
    level->room->seed = room_seed;
    level->room->end_is_amulet = index + 1 == recipe->plans->len;
    return g_steal_pointer(&level);
}
