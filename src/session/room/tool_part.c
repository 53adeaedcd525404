/* Places the chosen part; with none chosen, selects and moves slots. */
#include "session/room/painter.h"
#include "session/room/slot_edits.h"

static RsRect frame(RsGesture *gesture)
{
    const RsRoom *part = gesture->painter->part;
    const RsPartSlot *slot = rs_painter_slot(gesture->painter);
    RsPoint from = gesture->from, to = gesture->to;
    if (part)
        return (RsRect){to.x - (part->width - 1) / 2, to.y - (part->height - 1) / 2, part->width,
                        part->height};
    return slot ? rs_rect_shift(slot->cells, to.x - from.x, to.y - from.y) : (RsRect){0};
}

/* As near as it can be while it stays on the grid. */
static RsRect landing(RsGesture *gesture)
{
    RsRect cells = frame(gesture);
    cells.x = MAX(MIN(cells.x, gesture->room->width - cells.width), 0);
    cells.y = MAX(MIN(cells.y, gesture->room->height - cells.height), 0);
    return cells;
}

static void press(RsGesture *gesture)
{
    if (!gesture->painter->part)
        rs_painter_select_slot(gesture->painter, rs_slot_at(gesture->room, gesture->to));
}

static void release(RsGesture *gesture)
{
    RsPainter *painter = gesture->painter;
    const RsPartSlot *selected = rs_painter_slot(painter);
    if (painter->part) {
        rs_slot_put(painter->document, "Place Part", RS_NO_SLOT,
                    &(RsPartSlot){landing(gesture), NULL, painter->part_file, RS_TURNS_NONE, 1});
        rs_painter_select_slot(painter, (int)gesture->room->slots->len - 1);
    } else if (selected && !rs_point_equal(gesture->from, gesture->to)) {
        RsPartSlot moved = *selected;
        moved.cells = landing(gesture);
        rs_slot_put(painter->document, "Move Part", painter->slot, &moved);
    }
}

static void ghost(RsGesture *gesture, GArray *runs)
{
    if (gesture->painter->part)
        rs_runs_add_stamp(runs, gesture->painter->part, landing(gesture).x, landing(gesture).y);
}

static gboolean turn(RsGesture *gesture, RsTurn how)
{
    RsPainter *painter = gesture->painter;
    const RsPartSlot *selected = rs_painter_slot(painter);
    if (!selected)
        return painter->part != NULL;
    RsPartSlot turned = *selected;
    rs_slot_set_turns(&turned, rs_turns_then(turned.turns, how));
    rs_slot_put(painter->document, "Turn Part", painter->slot, &turned);
    return TRUE;
}

static void erase(RsGesture *gesture, const char *label)
{
    if (rs_painter_slot(gesture->painter))
        rs_slot_delete(gesture->painter->document, label, gesture->painter->slot);
}

static void deselect(RsGesture *gesture)
{
    rs_painter_select_slot(gesture->painter, RS_NO_SLOT);
}

const RsTool rs_tool_part = {
    .name = "part",
    .label = "Parts",
    .key = "t",
    .hint = "Drag a part in · drag to move it · double-click to edit it",
    .hooks = &(const RsToolHooks){.press = press,
                                  .release = release,
                                  .ghost = ghost,
                                  .frame = landing,
                                  .turn = turn,
                                  .erase = erase,
                                  .deselect = deselect},
};
