#include "session/room/painter.h"

static RsGesture *constrained(RsGesture *gesture)
{
    int dx = gesture->to.x - gesture->from.x, dy = gesture->to.y - gesture->from.y;
    gboolean is_line = gesture->tool->flags & RS_TOOL_IS_LINE;
    int side = MAX(abs(dx), abs(dy));
    int width = is_line && 2 * abs(dx) < side ? 0 : side;
    int height = is_line && 2 * abs(dy) < side ? 0 : side;
    if (gesture->shift)
        gesture->to = (RsPoint){gesture->from.x + (dx < 0 ? -width : width),
                                gesture->from.y + (dy < 0 ? -height : height)};
    return gesture;
}

static void release(RsGesture *gesture)
{
    rs_painter_paint(constrained(gesture));
}

static void ghost(RsGesture *gesture, GArray *runs)
{
    rs_painter_plan(constrained(gesture), runs);
}

static RsRect frame(RsGesture *gesture)
{
    return rs_rect_between(gesture->from, constrained(gesture)->to);
}

const RsToolHooks rs_shape_hooks = {.release = release, .ghost = ghost, .frame = frame};
