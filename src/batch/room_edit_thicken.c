/* Thickens a room's outline outwards, so that its floor stays as it was. */
#include "base/error.h"
#include "batch/room_edit.h"
#include "model/door.h"

static gboolean is_outline(const RsRoom *room, int x, int y)
{
    guint8 behaviour = rs_room_behaviour(room, x, y);
    return behaviour == RS_WALL || behaviour == RS_DOOR;
}

/* The grid that holds today's, and one more cell around each wall and door. */
static RsRect find_frame(const RsRoom *room)
{
    RsRect frame = rs_room_bounds(room);
    for (int y = 0; y < room->height; y++) {
        int step = y == 0 || y == room->height - 1 ? 1 : MAX(room->width - 1, 1);
        for (int x = 0; x < room->width; x += step)
            if (is_outline(room, x, y))
                frame = rs_rect_union(frame, (RsRect){x - 1, y - 1, 3, 3});
    }
    return frame;
}

static void coat_outline(RsRoom *room, const RsRoom *old)
{
    for (int y = 0; y < room->height; y++)
        for (int x = 0; x < room->width; x++)
            for (int near = 0; near < 9 && rs_room_get(room, x, y) == RS_OUTSIDE; near++)
                if (is_outline(old, x + near % 3 - 1, y + near / 3 - 1))
                    rs_room_set(room, x, y, RS_WALL);
}

static void extend_doors(RsRoom *room, const RsRoom *old)
{
    g_autoptr(GArray) doors = rs_room_doors(old);
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(RsCellCopy));
    RS_ARRAY_EACH (const RsDoor, door, doors) {
        RsPoint step = rs_direction_step(door->facing);
        for (guint c = 0; door->leads_out && c < door->cells->len; c++) {
            RsPoint cell = g_array_index(door->cells, RsPoint, c);
            if (rs_room_get(old, cell.x + step.x, cell.y + step.y) == RS_OUTSIDE)
                g_array_append_vals(pairs, &(RsCellCopy){cell, rs_point_add(cell, step)}, 1);
        }
    }
    rs_room_edit_copy_cells(room, pairs);
}

gboolean rs_room_edit_thicken_walls(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes,
                                    GError **error)
{
    for (int coat = 0; coat < edit->amount; coat++) {
        RsRect frame = find_frame(room);
        if (frame.width > RS_ROOM_MAX_SIDE || frame.height > RS_ROOM_MAX_SIDE)
            return rs_error_at(error, room->path, 0, 0,
                               "thicker walls would make the room larger than %dx%d",
                               RS_ROOM_MAX_SIDE, RS_ROOM_MAX_SIDE);
        rs_room_reframe(room, frame);
        g_autoptr(RsRoom) old = rs_room_copy(room);
        coat_outline(room, old);
        extend_doors(room, old);
    }
    return TRUE;
}
