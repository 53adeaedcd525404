/* Closes an outline: a gap in a wall is filled, and other open floor gets a wall around it. */
#include "base/error.h"
#include "batch/room_edit.h"
#include "model/door.h"

#define WIDEST_GAP 3

static gboolean is_open(const RsRoom *room, RsPoint cell)
{
    return rs_room_behaviour(room, cell.x, cell.y) == RS_FLOOR &&
           rs_room_touches(room, cell, RS_OUTSIDE);
}

/* The length of the run of plain, open floor between two walls that begins at `cell`; or 0. */
static int measure_gap(const RsRoom *room, RsPoint cell, RsDirection along)
{
    if (rs_room_behaviour_beside(room, cell, rs_direction_opposite(along)) != RS_WALL)
        return 0;
    int length = 0;
    for (; length < WIDEST_GAP && is_open(room, cell) &&
           rs_room_get(room, cell.x, cell.y) == RS_FLOOR;
         length++)
        cell = rs_point_step(cell, along);
    return rs_room_behaviour(room, cell.x, cell.y) == RS_WALL ? length : 0;
}

static void fill_gaps(RsRoom *room)
{
    RS_RECT_EACH (at, rs_room_bounds(room)) {
        for (RsDirection along = RS_EAST; along <= RS_SOUTH; along++) {
            RsPoint cell = at;
            for (int left = measure_gap(room, at, along); left > 0; left--) {
                rs_room_set(room, cell.x, cell.y, RS_WALL);
                cell = rs_point_step(cell, along);
            }
        }
    }
}

gboolean rs_room_edit_close_outline(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes,
                                    GError **error)
{
    fill_gaps(room);
    RsRect frame = rs_room_bounds(room);
    RS_RECT_EACH (at, rs_room_bounds(room))
        if (is_open(room, at))
            frame = rs_rect_union(frame, (RsRect){at.x - 1, at.y - 1, 3, 3});
    if (frame.width > RS_ROOM_MAX_SIDE || frame.height > RS_ROOM_MAX_SIDE)
        return rs_error_at(error, room->path, 0, 0,
                           "a closed outline would make the room larger than %dx%d",
                           RS_ROOM_MAX_SIDE, RS_ROOM_MAX_SIDE);
    rs_room_reframe(room, frame);
    g_autoptr(RsRoom) old = rs_room_copy(room);
    RS_RECT_EACH (at, rs_room_bounds(old)) {
        RsRect around = is_open(old, at) ? (RsRect){at.x - 1, at.y - 1, 3, 3} : (RsRect){0};
        /* A corner that would stand in front of a door is left out. */
        RS_RECT_EACH (near, around)
            if (rs_room_behaviour(old, near.x, near.y) == RS_OUTSIDE &&
                (rs_room_touches(old, near, RS_FLOOR) || !rs_room_touches(old, near, RS_DOOR)))
                rs_room_set(room, near.x, near.y, RS_WALL);
    }
    return TRUE;
}
