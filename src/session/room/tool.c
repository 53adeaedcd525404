#include "session/room/tool.h"

const RsTool *const *rs_tools(void)
{
    static const RsTool *const tools[] = {
        &rs_tool_room,
        &rs_tool_brush,
        &rs_tool_eraser,
        &rs_tool_line,
        &rs_tool_rectangle,
        &rs_tool_ellipse,
        &rs_tool_fill,
        &rs_tool_select,
        &rs_tool_inspect,
        &rs_tool_object,
        &rs_tool_part,
        &rs_tool_decorate,
        NULL,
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
