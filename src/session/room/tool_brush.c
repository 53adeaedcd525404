#include "session/room/painter.h"

static void dab(const RsGesture *gesture, int x, int y, GArray *runs)
{
    const RsRoom *stamp = gesture->stamp;
    int size = gesture->size, back = (size - 1) / 2;
    if (stamp)
        rs_runs_add_stamp(runs, stamp, x - (stamp->width - 1) / 2, y - (stamp->height - 1) / 2);
    else
        rs_runs_add_rect(runs, (RsRect){x - back, y - back, size, size}, gesture->marker);
}

/* `step` of `steps` along `distance`, rounded to the nearest cell. */
static int along(int distance, int step, int steps)
{
    int cells = (int)((2 * (gint64)abs(distance) * step + steps) / (2 * (gint64)steps));
    return distance < 0 ? -cells : cells;
}

void rs_tool_plan_stroke(const RsGesture *gesture, GArray *runs)
{
    int dx = gesture->to.x - gesture->from.x, dy = gesture->to.y - gesture->from.y;
    int steps = MAX(abs(dx), abs(dy));
    dab(gesture, gesture->from.x, gesture->from.y, runs);
    for (int step = 1; step <= steps; step++)
        dab(gesture, gesture->from.x + along(dx, step, steps),
            gesture->from.y + along(dy, step, steps), runs);
}

static void drag(RsGesture *gesture)
{
    gesture->from = gesture->last;
    rs_painter_paint(gesture);
}

static void press(RsGesture *gesture)
{
    rs_room_document_begin(gesture->painter->document, gesture->tool->label);
    (gesture->shift ? drag : rs_painter_paint)(gesture);
}

static void end(RsGesture *gesture, gboolean cancelled)
{
    RsRoomDocument *document = gesture->painter->document;
    (cancelled ? rs_room_document_cancel : rs_room_document_end)(document);
}

static void ghost(RsGesture *gesture, GArray *runs)
{
    gesture->from = gesture->shift ? gesture->last : gesture->to;
    if (!gesture->pressed)
        rs_painter_plan(gesture, runs);
}

const RsToolHooks rs_freehand_hooks = {.press = press, .drag = drag, .end = end, .ghost = ghost};

const RsTool rs_tool_brush = {
    .name = "brush",
    .label = "Brush",
    .key = "b",
    .hint = "Right-click picks · right-drag takes a stamp",
    .flags = RS_TOOL_USES_MARKER | RS_TOOL_USES_SIZE | RS_TOOL_USES_STAMP,
    .hooks = &rs_freehand_hooks,
    .plan = rs_tool_plan_stroke,
};
