#include "session/room/painter.h"

static void press(RsGesture *gesture)
{
    if (rs_rect_contains(rs_room_bounds(gesture->room), gesture->to.x, gesture->to.y))
        g_signal_emit_by_name(gesture->painter, "inspect", gesture->to.x, gesture->to.y);
}

const RsTool rs_tool_inspect = {
    .name = "inspect",
    .label = "Inspect",
    .key = "i",
    .hint = "Click a cell to pin a tile or edit its properties",
    .hooks = &(const RsToolHooks){.press = press},
};
