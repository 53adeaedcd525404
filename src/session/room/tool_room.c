#include "session/room/tool.h"

static void plan_click(const RsRoom *room, RsPoint cell, GArray *runs)
{
    if (rs_room_get(room, cell.x, cell.y) == RS_WALL)
        rs_runs_add(runs, cell.x, cell.y, 1, RS_DOOR);
    else if (rs_room_behaviour(room, cell.x, cell.y) == RS_DOOR)
        rs_runs_add(runs, cell.x, cell.y, 1, RS_WALL);
}

/* The new outline is built only on empty cells, and old outlines give way inside it. */
static guint8 merged(const RsRoom *room, RsRect inside, int x, int y)
{
    guint8 old = rs_room_get(room, x, y);
    if (!rs_rect_contains(inside, x, y))
        return old == RS_OUTSIDE ? RS_WALL : old;
    gboolean gives_way =
        old == RS_OUTSIDE || old == RS_WALL || rs_room_behaviour(room, x, y) == RS_DOOR;
    return gives_way ? RS_FLOOR : old;
}

static void plan(const RsGesture *gesture, GArray *runs)
{
    RsRect box = rs_rect_between(gesture->from, gesture->to);
    if (box.width == 1 && box.height == 1) {
        plan_click(gesture->room, gesture->to, runs);
        return;
    }
    RsRect inside = rs_rect_grow(box, -1);
    box = rs_rect_intersect(box, gesture->limit);
    RS_RECT_EACH (cell, box)
        rs_runs_add(runs, cell.x, cell.y, 1, merged(gesture->room, inside, cell.x, cell.y));
}

const RsTool rs_tool_room = {
    .name = "room",
    .label = "Room",
    .key = "m",
    .hint = "Drag out a room · click a wall for a door",
    .flags = RS_TOOL_READS_ROOM,
    .hooks = &rs_shape_hooks,
    .plan = plan,
};
