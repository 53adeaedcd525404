#include "session/room/painter.h"

typedef struct {
    gboolean moving; /* the press was on the selection */
} State;

static void deselect(RsGesture *gesture)
{
    rs_selection_set(gesture->selection, (RsRect){0});
}

static void press(RsGesture *gesture)
{
    State *state = gesture->state;
    state->moving =
        rs_rect_contains(rs_selection_cells(gesture->selection), gesture->to.x, gesture->to.y);
    if (!state->moving)
        deselect(gesture);
}

static RsRect frame(RsGesture *gesture)
{
    RsPoint from = gesture->from, to = gesture->to;
    if (((State *)gesture->state)->moving)
        return rs_rect_shift(rs_selection_cells(gesture->selection), to.x - from.x, to.y - from.y);
    return rs_rect_between(from, to);
}

static void release(RsGesture *gesture)
{
    RsPoint from = gesture->from, to = gesture->to;
    if (((State *)gesture->state)->moving)
        rs_selection_move(gesture->selection, to.x - from.x, to.y - from.y);
    else
        rs_selection_set(gesture->selection, frame(gesture));
}

static void ghost(RsGesture *gesture, GArray *runs)
{
    const State *state = gesture->state;
    g_autoptr(RsRoom) clip = state && state->moving ? rs_selection_copy(gesture->selection) : NULL;
    if (clip)
        rs_runs_add_stamp(runs, clip, frame(gesture).x, frame(gesture).y);
}

static gboolean turn(RsGesture *gesture, RsTurn how)
{
    return rs_selection_turn(gesture->selection, how);
}

static void erase(RsGesture *gesture, const char *label)
{
    rs_selection_delete(gesture->selection, label);
}

const RsTool rs_tool_select = {
    .name = "select",
    .label = "Select",
    .key = "r",
    .hint = "Drag to select, then drag the selection to move it",
    .hooks = &(const RsToolHooks){.state_size = sizeof(State),
                                  .press = press,
                                  .release = release,
                                  .ghost = ghost,
                                  .frame = frame,
                                  .turn = turn,
                                  .erase = erase,
                                  .deselect = deselect},
};
