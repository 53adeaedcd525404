#include "session/room/tool.h"

const RsTool rs_tool_line = {
    .name = "line",
    .label = "Line",
    .key = "l",
    .hint = "Drag a line · Shift keeps it straight or diagonal",
    .kind = RS_TOOL_SHAPE,
    .flags = RS_TOOL_USES_MARKER | RS_TOOL_USES_SIZE | RS_TOOL_IS_LINE,
    .plan = rs_tool_plan_stroke,
};
