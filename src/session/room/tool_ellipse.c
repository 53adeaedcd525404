#include "session/room/tool.h"

#include <math.h>

/* How many cells of `row` lie between the box's side and the ellipse. */
static int inset(RsRect box, int row)
{
    if (row < 0 || row >= box.height)
        return box.width;
    double height = (2.0 * row + 1 - box.height) / box.height;
    double half_width = box.width / 2.0 * sqrt(1 - height * height);
    return MIN((int)floor(box.width / 2.0 - half_width + 0.5), (box.width - 1) / 2);
}

/* The outline has no diagonal gaps, so that as a wall it closes a room. */
static void plan(const RsGesture *gesture, GArray *runs)
{
    RsRect box = rs_rect_between(gesture->from, gesture->to);
    for (int row = 0; row < box.height; row++) {
        int outer = inset(box, row), y = box.y + row;
        int above = inset(box, row - 1), below = inset(box, row + 1);
        int inner = MAX(outer, MAX(above, below)) + 1;
        if (gesture->filled || 2 * inner >= box.width) {
            rs_runs_add(runs, box.x + outer, y, box.width - 2 * outer, gesture->marker);
        } else {
            rs_runs_add(runs, box.x + outer, y, inner - outer, gesture->marker);
            rs_runs_add(runs, box.x + box.width - inner, y, inner - outer, gesture->marker);
        }
    }
}

const RsTool rs_tool_ellipse = {
    .name = "ellipse",
    .label = "Ellipse",
    .key = "o",
    .hint = "Drag from corner to corner · Shift makes a circle",
    .flags = RS_TOOL_USES_MARKER | RS_TOOL_USES_FILLED,
    .hooks = &rs_shape_hooks,
    .plan = plan,
};
