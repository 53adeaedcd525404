#include "session/room/tool.h"

const RsTool rs_tool_line = {
    .name = "line",
    .label = "Line",
    .key = "l",
    .hint = "Drag a line · Shift keeps it straight or diagonal",
    .flags = RS_TOOL_USES_MARKER | RS_TOOL_USES_SIZE | RS_TOOL_IS_LINE,
    .hooks = &rs_shape_hooks,
    .plan = rs_tool_plan_stroke,
};
