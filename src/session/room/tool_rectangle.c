#include "session/room/tool.h"

static void plan(const RsGesture *gesture, GArray *runs)
{
    RsRect box = rs_rect_between(gesture->from, gesture->to);
    for (int row = 0; row < box.height; row++) {
        if (gesture->filled || row == 0 || row == box.height - 1 || box.width < 3) {
            rs_runs_add(runs, box.x, box.y + row, box.width, gesture->marker);
        } else {
            rs_runs_add(runs, box.x, box.y + row, 1, gesture->marker);
            rs_runs_add(runs, box.x + box.width - 1, box.y + row, 1, gesture->marker);
        }
    }
}

const RsTool rs_tool_rectangle = {
    .name = "rectangle",
    .label = "Rectangle",
    .key = "p",
    .hint = "Drag from corner to corner · Shift makes a square",
    .flags = RS_TOOL_USES_MARKER | RS_TOOL_USES_FILLED,
    .hooks = &rs_shape_hooks,
    .plan = plan,
};
