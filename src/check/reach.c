/* door-, end-, object- and floor-unreachable: what cannot be walked to from the start,
 * or from the largest walkable part of a room that has none. Every gate counts as open, and
 * passages lead both ways. */
#include "check/inspection.h"
#include "check/walk.h"

typedef struct {
    RsInspection *inspection;
    const RsWalk *walk;
    int home;
    guint8 *reported; /* for each part */
    const char *complaint;
} Reach;

/* Whether the cell is cut off. Its pocket then needs no report of its own. */
static gboolean claim_pocket(Reach *reach, RsPoint cell)
{
    int part = rs_walk_part_at(reach->walk, cell);
    reach->reported[part] = TRUE;
    return part != reach->home;
}

static void inspect_doors(Reach *reach)
{
    RsInspection *inspection = reach->inspection;
    RS_ARRAY_EACH (const RsDoor, door, inspection->doors) {
        RsPoint cell = g_array_index(door->cells, RsPoint, 0);
        if (claim_pocket(reach, cell) && !rs_inspection_door_is_in_corner(inspection->room, door))
            rs_inspection_report(inspection, RS_PROBLEM_DOOR_UNREACHABLE, cell, "the door",
                                 reach->complaint);
    }
}

static void inspect_ends(Reach *reach)
{
    RsPoint cell = {-1, 0};
    while (rs_room_find_next(reach->inspection->room, RS_END, &cell))
        if (claim_pocket(reach, cell))
            rs_inspection_report(reach->inspection, RS_PROBLEM_END_UNREACHABLE, cell, "the end",
                                 reach->complaint);
}

static void inspect_objects(Reach *reach)
{
    const RsRoom *room = reach->inspection->room;
    const GArray *entities = room->objects->len ? rs_inspection_entities(reach->inspection) : NULL;
    for (guint i = 0; entities && i < entities->len; i++) {
        const RsEntity *entity = &g_array_index(entities, RsEntity, i);
        if (entity->object && entity->shape == RS_OBJECT_POINT &&
            rs_markers_walkable(room->markers, rs_room_get(room, entity->cell.x, entity->cell.y)) &&
            rs_walk_part_at(reach->walk, entity->cell) != reach->home)
            rs_inspection_report_line(
                reach->inspection, RS_PROBLEM_OBJECT_UNREACHABLE, entity,
                (RsErrorPlace){NULL, entity->object->line, entity->object->column}, "%s",
                reach->complaint);
    }
}

/* Pockets with a door are claimed by now, so the first cell of each one left is floor. */
static void inspect_pockets(Reach *reach)
{
    for (int i = 0; i < reach->walk->run_count; i++) {
        const RsWalkRun *run = &reach->walk->runs[i];
        if (run->part == i && i != reach->home && !reach->reported[i])
            rs_inspection_report(reach->inspection, RS_PROBLEM_FLOOR_UNREACHABLE,
                                 (RsPoint){run->left, run->y}, "the floor", reach->complaint);
    }
}

static void join_passages(RsWalk *walk, const RsGates *gates)
{
    g_autoptr(GArray) ends = RS_ARRAY_NEW(RsPoint, NULL);
    RS_ARRAY_EACH (const RsGate, gate, gates->gates)
        if (gate->to)
            g_array_append_vals(ends, (RsPoint[]){gate->entity->cell, gate->to->cell}, 2);
    rs_walk_join(walk, ends);
}

void rs_inspect_reach(RsInspection *inspection)
{
    g_auto(RsWalk) walk;
    rs_walk_init(&walk, inspection->room);
    if (walk.part_count > 1 && rs_inspection_gates(inspection))
        join_passages(&walk, rs_inspection_gates(inspection));
    if (walk.part_count < 2)
        return;
    g_autofree guint8 *reported = g_malloc0(walk.run_count);
    Reach reach = {inspection, &walk, .reported = reported};
    RsPoint start;
    if (rs_room_find_start(inspection->room, &start)) {
        reach.home = rs_walk_part_at(&walk, start);
        reach.complaint = "cannot be reached from the start; paint floor up to it, or wall over it";
    } else {
        reach.home = rs_walk_largest_part(&walk);
        reach.complaint = "is cut off from the main floor; paint floor up to it, or wall over it";
    }
    inspect_doors(&reach);
    inspect_ends(&reach);
    inspect_objects(&reach);
    inspect_pockets(&reach);
}
