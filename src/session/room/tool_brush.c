#include "session/room/tool.h"

const RsTool rs_tool_brush = {
    .name = "brush",
    .label = "Brush",
    .key = "b",
    .hint = "Right-click picks · right-drag takes a stamp",
    .kind = RS_TOOL_FREEHAND,
    .flags = RS_TOOL_USES_MARKER | RS_TOOL_USES_SIZE | RS_TOOL_USES_STAMP,
    .plan = rs_tool_plan_stroke,
};
