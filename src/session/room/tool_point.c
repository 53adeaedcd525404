/* While a field waits to be pointed at, whatever the tool: a click goes to that field. */
#include "base/error.h"
#include "session/room/painter.h"

static void press(RsGesture *gesture)
{
    RsPainter *painter = gesture->painter;
    g_autoptr(GError) error = NULL;
    if (!rs_pointing_click(painter->pointing, gesture->exact, &error))
        rs_painter_point(painter, NULL, NULL);
    else if (error)
        g_signal_emit_by_name(painter, "refused", painter->pointing->field->name,
                              rs_error_cause(error));
}

const RsTool rs_tool_point = {.hooks = &(const RsToolHooks){.press = press}};
