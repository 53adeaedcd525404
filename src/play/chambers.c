#include "play/chambers.h"

#include "play/course.h"

typedef struct {
    const RsBoard *board;
    RsChambers *chambers;
    GArray *queue; /* RsPoint */
    int *groups;   /* by chamber: one that it is joined to with no gate, or itself */
} Survey;

static int *label(const Survey *survey, RsPoint cell)
{
    return &survey->chambers->of_cell[cell.y * survey->board->room->width + cell.x];
}

static gboolean is_ground(const RsBoard *board, RsPoint cell)
{
    return rs_board_can_walk(board, cell) && rs_board_gate_at(board, cell) < 0;
}

static void claim(Survey *survey, RsPoint cell, int chamber)
{
    *label(survey, cell) = chamber;
    g_array_append_val(survey->queue, cell);
}

/* Gives the label of each queued cell from `first` on to the free ground that it leads to. With
 * `owners` it keeps to the cells of one node. */
static void spread(Survey *survey, guint first, const int *owners)
{
    int width = survey->board->room->width;
    for (guint i = first; i < survey->queue->len; i++) {
        RsPoint from = g_array_index(survey->queue, RsPoint, i);
        for (RsDirection way = RS_NORTH; way <= RS_WEST; way++) {
            RsPoint cell = rs_point_step(from, way);
            if (is_ground(survey->board, cell) && *label(survey, cell) < 0 &&
                (!owners || owners[cell.y * width + cell.x] == owners[from.y * width + from.x]))
                claim(survey, cell, *label(survey, from));
        }
    }
}

static void found(Survey *survey, RsPoint cell, int node, const int *owners)
{
    const RsLevel *level = survey->board->level;
    RsChamber chamber = {node,
                         level->links->len ? rs_level_placement(level, node)->bounds
                                           : rs_room_bounds(level->room),
                         .cell = cell, .ways = RS_ARRAY_NEW(RsChamberWay, NULL)};
    guint first = survey->queue->len;
    claim(survey, cell, (int)survey->chambers->all->len);
    g_array_append_val(survey->chambers->all, chamber);
    spread(survey, first, owners);
}

static void divide(Survey *survey)
{
    const RsLevel *level = survey->board->level;
    RsRect bounds = rs_room_bounds(level->room);
    if (level->links->len) {
        g_autofree int *owners = g_new0(int, bounds.width *bounds.height); /* the node, plus 1 */
        for (int node = 0; node < (int)level->rooms->len; node++) {
            const RsPlacement *placed = rs_level_placement(level, node);
            RS_RECT_EACH (cell, placed->bounds)
                if (is_ground(survey->board, cell) && rs_placement_owns(placed, cell))
                    owners[cell.y * bounds.width + cell.x] = node + 1;
        }
        /* A door alone, cut off from its room by another that shares the wall, is no chamber. */
        RS_RECT_EACH (cell, bounds)
            if (owners[cell.y * bounds.width + cell.x] && *label(survey, cell) < 0 &&
                rs_room_behaviour(level->room, cell.x, cell.y) == RS_FLOOR)
                found(survey, cell, owners[cell.y * bounds.width + cell.x] - 1, owners);
        spread(survey, 0, NULL);
    }
    RS_RECT_EACH (cell, bounds)
        if (*label(survey, cell) < 0 && is_ground(survey->board, cell))
            found(survey, cell, level->links->len ? rs_course_nearest_node(level, cell) : 0, NULL);
}

static void add_way(Survey *survey, int from, int to, int gate)
{
    if (from < 0 || to < 0 || from == to)
        return;
    GArray *ways = rs_chambers_get(survey->chambers, from)->ways;
    RS_ARRAY_EACH (const RsChamberWay, way, ways)
        if (way->to == to && way->gate == gate)
            return;
    g_array_append_vals(ways, &(RsChamberWay){to, gate}, 1);
}

static int group_of(Survey *survey, int chamber)
{
    while (survey->groups[chamber] != chamber)
        chamber = survey->groups[chamber] = survey->groups[survey->groups[chamber]];
    return chamber;
}

static void join(Survey *survey, int a, int b)
{
    add_way(survey, a, b, -1);
    add_way(survey, b, a, -1);
    survey->groups[group_of(survey, a)] = group_of(survey, b);
}

/* The chamber of `node` on or beside a link's last cell, or -1. */
static int chamber_by(const Survey *survey, RsPoint door, int node)
{
    for (int side = -1; side <= (int)RS_WEST; side++) {
        int chamber = rs_chambers_at(survey->chambers, side < 0 ? door : rs_point_step(door, side));
        if (chamber >= 0 && rs_chambers_get(survey->chambers, chamber)->node == node)
            return chamber;
    }
    return -1;
}

static void join_link(Survey *survey, const RsLink *link)
{
    const RsPoint *path = (const RsPoint *)link->path->data;
    for (guint i = 0; i < link->path->len; i++)
        if (!is_ground(survey->board, path[i]) ||
            (i && rs_point_distance(path[i - 1], path[i]) > 1))
            return;
    int from = chamber_by(survey, path[0], link->from);
    int to = chamber_by(survey, path[link->path->len - 1], link->to);
    if (from >= 0 && to >= 0)
        join(survey, from, to);
}

/* Chambers that touch, and that links do not join some other way. */
static void join_neighbours(Survey *survey)
{
    RS_ARRAY_EACH (const RsPoint, cell, survey->queue) {
        int here = *label(survey, *cell);
        for (RsDirection way = RS_EAST; way <= RS_SOUTH; way++) {
            int there = rs_chambers_at(survey->chambers, rs_point_step(*cell, way));
            if (there >= 0 && there != here && group_of(survey, here) != group_of(survey, there))
                join(survey, here, there);
        }
    }
}

static void join_gate(Survey *survey, int index)
{
    const RsChambers *chambers = survey->chambers;
    const RsGate *gate = rs_gates_gate(survey->board->gates, index);
    if (gate->to) {
        int from = rs_chambers_at(chambers, gate->entity->cell);
        int to = rs_chambers_at(chambers, gate->to->cell);
        add_way(survey, from, to, index);
        if (!gate->is_one_way)
            add_way(survey, to, from, index);
        return;
    }
    g_autoptr(GArray) entries = RS_ARRAY_NEW(int, NULL);
    g_autoptr(GArray) exits = RS_ARRAY_NEW(int, NULL);
    RS_ARRAY_EACH (const RsPoint, cell, gate->entity->door.cells) {
        for (RsDirection side = RS_NORTH; side <= RS_WEST; side++) {
            int chamber = rs_chambers_at(chambers, rs_point_step(*cell, side));
            if (chamber < 0)
                continue;
            g_array_append_val(exits, chamber);
            if (!gate->is_one_way || side == rs_direction_opposite(gate->direction))
                g_array_append_val(entries, chamber);
        }
    }
    RS_ARRAY_EACH (const int, from, entries)
        RS_ARRAY_EACH (const int, to, exits)
            add_way(survey, *from, *to, index);
}

/* Whether ways lead to each chamber, whatever their gates. The caller frees it. */
static guint8 *find_reached(const Survey *survey, RsPoint start)
{
    const RsChambers *chambers = survey->chambers;
    guint8 *reached = g_malloc0(chambers->all->len);
    g_autoptr(GArray) queue = RS_ARRAY_NEW(int, NULL);
    int first = rs_chambers_at(chambers, start);
    for (RsDirection way = RS_NORTH; first < 0 && way <= RS_WEST; way++)
        first = rs_chambers_at(chambers, rs_point_step(start, way));
    reached[first] = TRUE;
    g_array_append_val(queue, first);
    for (guint i = 0; i < queue->len; i++) {
        const GArray *ways = rs_chambers_get(chambers, g_array_index(queue, int, i))->ways;
        RS_ARRAY_EACH (const RsChamberWay, way, ways) {
            if (!reached[way->to])
                g_array_append_val(queue, way->to);
            reached[way->to] = TRUE;
        }
    }
    return reached;
}

static void measure(Survey *survey, const guint8 *reached)
{
    const RsLevel *level = survey->board->level;
    GArray *all = survey->chambers->all;
    g_autofree int *parts = g_new0(int, level->rooms->len + 1);
    g_autofree int *numbers = g_new0(int, level->rooms->len + 1);
    g_autofree RsRect *bounds = g_new0(RsRect, all->len);
    RS_ARRAY_EACH (const RsPoint, cell, survey->queue) {
        int index = *label(survey, *cell);
        RsChamber *chamber = rs_chambers_get(survey->chambers, index);
        bounds[index] = rs_rect_union(bounds[index], (RsRect){cell->x - 1, cell->y - 1, 3, 3});
        if (rs_board_is_end(survey->board, *cell) &&
            (!chamber->has_end || rs_point_equal(*cell, level->end))) {
            chamber->has_end = TRUE;
            chamber->end = *cell;
        }
    }
    for (guint i = 0; i < all->len; i++)
        parts[g_array_index(all, RsChamber, i).node] += reached[i];
    for (guint i = 0; i < all->len; i++) {
        RsChamber *chamber = &g_array_index(all, RsChamber, i);
        chamber->part = reached[i] && parts[chamber->node] > 1 ? ++numbers[chamber->node] : 0;
        if (chamber->part)
            chamber->bounds = rs_rect_intersect(bounds[i], rs_room_bounds(level->room));
    }
}

static void claim_surroundings(Survey *survey, const guint8 *reached)
{
    const RsRoom *room = survey->board->room;
    for (guint i = 0; i < survey->queue->len; i++) {
        RsPoint from = g_array_index(survey->queue, RsPoint, i);
        if (!reached[*label(survey, from)] || rs_room_behaviour(room, from.x, from.y) == RS_WALL)
            continue;
        for (RsDirection way = RS_NORTH; way <= RS_WEST; way++) {
            RsPoint cell = rs_point_step(from, way);
            if (rs_room_get(room, cell.x, cell.y) != RS_OUTSIDE && *label(survey, cell) < 0)
                claim(survey, cell, *label(survey, from));
        }
    }
}

static void chamber_clear(RsChamber *chamber)
{
    g_array_unref(chamber->ways);
}

RsChambers *rs_chambers_new(const RsBoard *board, RsPoint start)
{
    gsize cells = (gsize)board->room->width * board->room->height;
    RsChambers *chambers = g_new(RsChambers, 1);
    *chambers =
        (RsChambers){board->room, RS_ARRAY_NEW(RsChamber, chamber_clear), g_new(int, cells)};
    memset(chambers->of_cell, -1, cells * sizeof(int));
    g_autoptr(GArray) queue = RS_ARRAY_NEW(RsPoint, NULL);
    Survey survey = {board, chambers, queue};
    divide(&survey);
    if (!is_ground(board, start) && !rs_room_touches(board->room, start, RS_FLOOR))
        found(&survey, start, MAX(0, rs_course_nearest_node(board->level, start)), NULL);

    g_autofree int *groups = survey.groups = g_new(int, chambers->all->len);
    for (int i = 0; i < (int)chambers->all->len; i++)
        groups[i] = i;
    RS_ARRAY_EACH (const RsLink, link, board->level->links)
        join_link(&survey, link);
    join_neighbours(&survey);
    for (int gate = 0; gate < rs_board_gate_count(board); gate++)
        join_gate(&survey, gate);
    g_autofree guint8 *reached = find_reached(&survey, start);
    measure(&survey, reached);
    claim_surroundings(&survey, reached);
    return chambers;
}

void rs_chambers_free(RsChambers *chambers)
{
    g_array_unref(chambers->all);
    g_free(chambers->of_cell);
    g_free(chambers);
}
