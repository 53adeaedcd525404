/* The right button, whatever the tool: a click picks the marker, and a drag takes a stamp. */
#include "session/room/clip.h"
#include "session/room/painter.h"
#include "session/room/roll_edits.h"

static RsRect frame(RsGesture *gesture)
{
    return rs_rect_between(gesture->from, gesture->to);
}

static void release(RsGesture *gesture)
{
    const RsRoom *room = gesture->room;
    RsRect cells = rs_rect_intersect(frame(gesture), rs_room_bounds(room));
    guint8 marker = rs_rect_is_empty(cells) ? RS_OUTSIDE : rs_room_get(room, cells.x, cells.y);
    if (cells.width * cells.height > 1)
        rs_painter_choose_stamp(gesture->painter, rs_clip_take(room, cells));
    else if (marker == RS_OUTSIDE)
        rs_painter_choose_tool(gesture->painter, &rs_tool_eraser);
    else if (rs_roll_character_at(room, (RsPoint){cells.x, cells.y}))
        rs_painter_choose_roll(gesture->painter,
                               rs_roll_character_at(room, (RsPoint){cells.x, cells.y}));
    else
        rs_painter_choose_marker(gesture->painter, marker);
}

const RsTool rs_tool_pick = {.hooks = &(const RsToolHooks){.release = release, .frame = frame}};
