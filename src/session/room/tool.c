#include "session/room/tool.h"

#include <stdlib.h>

const RsTool rs_tool_select = {
    .name = "select",
    .label = "Select",
    .key = "r",
    .hint = "Drag to select, then drag the selection to move it",
    .kind = RS_TOOL_SELECT,
};

const RsTool rs_tool_inspect = {
    .name = "inspect",
    .label = "Inspect",
    .key = "i",
    .hint = "Click a cell to pin a tile or edit its properties",
    .kind = RS_TOOL_INSPECT,
};

const RsTool *const *rs_tools(void)
{
    static const RsTool *const tools[] = {
        &rs_tool_room,    &rs_tool_brush, &rs_tool_eraser, &rs_tool_line,    &rs_tool_rectangle,
        &rs_tool_ellipse, &rs_tool_fill,  &rs_tool_select, &rs_tool_inspect, NULL,
    };
    return tools;
}

const RsTool *rs_tool_find(const char *name)
{
    for (const RsTool *const *tool = rs_tools(); *tool; tool++)
        if (g_str_equal((*tool)->name, name))
            return *tool;
    return NULL;
}

static void dab(const RsGesture *gesture, int x, int y, GArray *runs)
{
    const RsRoom *stamp = gesture->stamp;
    int size = gesture->size, back = (size - 1) / 2;
    if (stamp)
        rs_runs_add_stamp(runs, stamp, x - (stamp->width - 1) / 2, y - (stamp->height - 1) / 2);
    else
        rs_runs_add_rect(runs, (RsRect){x - back, y - back, size, size}, gesture->marker);
}

/* `step` of `steps` along `distance`, rounded to the nearest cell. */
static int along(int distance, int step, int steps)
{
    int cells = (int)((2 * (gint64)abs(distance) * step + steps) / (2 * (gint64)steps));
    return distance < 0 ? -cells : cells;
}

void rs_tool_plan_stroke(const RsGesture *gesture, GArray *runs)
{
    int dx = gesture->to.x - gesture->from.x, dy = gesture->to.y - gesture->from.y;
    int steps = MAX(abs(dx), abs(dy));
    dab(gesture, gesture->from.x, gesture->from.y, runs);
    for (int step = 1; step <= steps; step++)
        dab(gesture, gesture->from.x + along(dx, step, steps),
            gesture->from.y + along(dy, step, steps), runs);
}
