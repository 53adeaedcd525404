/* Widens doors along their walls, evenly where both sides have space. */
#include "batch/room_edit.h"
#include "model/door.h"
#include "roll/possible.h"

#define DOUBTFUL 255

typedef struct {
    RsRoom *room;
    const RsPossible *possible; /* NULL for a room that does not roll */
} Widening;

/* What the cell behaves as in every roll, or DOUBTFUL. */
static guint8 sure_behaviour(const Widening *widening, int x, int y)
{
    const RsMarkers *set = widening->room->markers;
    guint8 behaviour = rs_room_behaviour(widening->room, x, y);
    guint64 markers = widening->possible ? rs_possible_at(widening->possible, (RsPoint){x, y}) : 0;
    for (int i = 0; markers && i < set->count; i++)
        if (markers >> i & 1 && set->behaves_as[i] != behaviour)
            return DOUBTFUL;
    return behaviour;
}

/* A part could be laid over a door there. */
static gboolean is_in_slot(const RsRoom *room, RsRect cells)
{
    RS_ARRAY_EACH (const RsPartSlot, slot, room->slots)
        if (!rs_rect_is_empty(rs_rect_intersect(slot->cells, cells)))
            return TRUE;
    return FALSE;
}

/* The door's slice of wall `along` cells from its first: one cell wide and as deep as the door. */
static RsRect slice(const RsDoor *door, int along)
{
    RsRect bounds = door->bounds;
    if (door->facing == RS_NORTH || door->facing == RS_SOUTH)
        return (RsRect){bounds.x + along, bounds.y, 1, bounds.height};
    return (RsRect){bounds.x, bounds.y + along, bounds.width, 1};
}

static gboolean is_all_wall(const Widening *widening, RsRect cells)
{
    RS_RECT_EACH (at, cells)
        if (sure_behaviour(widening, at.x, at.y) != RS_WALL)
            return FALSE;
    return TRUE;
}

/* What lies just past the end of a slice. */
static guint8 past(const Widening *widening, RsRect cells, RsDirection direction)
{
    RsPoint step = rs_direction_step(direction);
    return sure_behaviour(widening, step.x > 0 ? cells.x + cells.width : cells.x + step.x,
                          step.y > 0 ? cells.y + cells.height : cells.y + step.y);
}

/* How many slices on one side can become door: each has floor behind it and the same beyond it as
 * the door has, and leaves a wall for the door's jamb. */
static int count_space(const Widening *widening, const RsDoor *door, int step, int wanted)
{
    int edge = step > 0 ? door->width - 1 : 0, space = 0;
    guint8 beyond = past(widening, slice(door, edge), door->facing);
    for (; space < wanted; space++) {
        RsRect next = slice(door, edge + step * (space + 1));
        if (!is_all_wall(widening, next) || is_in_slot(widening->room, next) ||
            past(widening, next, door->facing) != beyond ||
            past(widening, next, rs_direction_opposite(door->facing)) != RS_FLOOR ||
            !is_all_wall(widening, slice(door, edge + step * (space + 2))))
            break;
    }
    return space;
}

static gboolean widen(const Widening *widening, const RsDoor *door, int width)
{
    int missing = width - door->width;
    int space_before = count_space(widening, door, -1, missing);
    int space_after = count_space(widening, door, 1, missing);
    if (space_before + space_after < missing)
        return FALSE;
    int before = CLAMP(missing / 2, missing - space_after, space_before);
    RsPoint first = g_array_index(door->cells, RsPoint, 0);
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(RsCellCopy));
    RsRect cells = rs_rect_union(slice(door, -before), slice(door, width - before - 1));
    RS_RECT_EACH (at, cells)
        if (!rs_rect_contains(door->bounds, at.x, at.y))
            g_array_append_vals(pairs, &(RsCellCopy){first, at}, 1);
    rs_room_edit_copy_cells(widening->room, pairs);
    return TRUE;
}

gboolean rs_room_edit_widen_doors(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes,
                                  GError **error)
{
    g_autoptr(GArray) doors = rs_room_doors(room);
    g_autoptr(RsPossible) possible =
        room->rolls->len || room->slots->len ? rs_possible_new(room, NULL, TRUE, G_MAXINT64) : NULL;
    Widening widening = {room, possible};
    RS_ARRAY_EACH (const RsDoor, door, doors) {
        gboolean wanted = door->leads_out || edit->kind == RS_ROOM_EDIT_WIDEN_ALL_DOORS;
        if (door->width >= edit->amount || (wanted && widen(&widening, door, edit->amount)))
            continue;
        RsPoint cell = g_array_index(door->cells, RsPoint, 0);
        g_autofree char *why = wanted
                                   ? g_strdup_printf("its wall has no space for %d", edit->amount)
                                   : g_strdup("it is an inner door, and those were not asked for");
        g_ptr_array_add(notes,
                        g_strdup_printf("%s:%d:%d: warning: the door at %d,%d stays %d wide: %s",
                                        room->path ? room->path : "room", room->grid_line + cell.y,
                                        cell.x + 1, cell.x, cell.y, door->width, why));
    }
    return TRUE;
}
