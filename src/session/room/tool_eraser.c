#include "session/room/tool.h"

static void plan(const RsGesture *gesture, GArray *runs)
{
    RsGesture erasing = *gesture;
    erasing.marker = RS_OUTSIDE;
    rs_tool_plan_stroke(&erasing, runs);
}

const RsTool rs_tool_eraser = {
    .name = "eraser",
    .label = "Eraser",
    .key = "e",
    .hint = "Erased cells are outside the room",
    .flags = RS_TOOL_USES_SIZE,
    .hooks = &rs_freehand_hooks,
    .plan = plan,
};
