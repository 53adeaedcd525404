/* Turning, cropping and growing a room, with all that is attached to its cells. */
#include "model/room.h"

/* Says whether the cell lands inside `bounds`. */
static gboolean move_cell(const RsMove *move, RsRect bounds, int *x, int *y)
{
    RsRect cell = rs_move_rect(move, (RsRect){*x, *y, 1, 1});
    *x = cell.x;
    *y = cell.y;
    return rs_rect_contains(bounds, *x, *y);
}

/* The room still has its old cells, and `bounds` are its new ones. */
static void move_header(RsRoom *room, const RsMove *move, RsRect bounds)
{
    const RsKinds *kinds = room->markers->kinds;
    for (guint i = room->pins->len; i-- > 0;) {
        RsPin *pin = &g_array_index(room->pins, RsPin, i);
        rs_pin_turn(pin, move->turn);
        if (!move_cell(move, bounds, &pin->x, &pin->y))
            g_array_remove_index(room->pins, i);
    }
    for (guint i = room->properties->len; i-- > 0;) {
        RsCellProperty *property = &g_array_index(room->properties, RsCellProperty, i);
        rs_field_move(rs_room_property_field(room, property), move, &property->value);
        if (!move_cell(move, bounds, &property->x, &property->y))
            g_array_remove_index(room->properties, i);
    }
    RS_ARRAY_EACH (RsObject, object, room->objects)
        rs_object_move(object, kinds, move);
    guint kept = 0;
    RS_ARRAY_EACH (RsRolledCell, cell, room->rolled)
        if (move_cell(move, bounds, &cell->x, &cell->y))
            g_array_index(room->rolled, RsRolledCell, kept++) = *cell;
    g_array_set_size(room->rolled, kept);
    RS_ARRAY_EACH (RsPartSlot, slot, room->slots) {
        slot->cells = rs_move_rect(move, slot->cells);
        slot->turns = rs_turns_then(slot->turns, move->turn);
    }
    RS_ARRAY_EACH (RsValue, extra, room->extra_keys)
        rs_field_move(rs_kinds_room_field(kinds, extra->key), move, &extra->value);
    RS_ARRAY_EACH (RsPlacement, placement, room->placements) {
        placement->bounds = rs_move_rect(move, placement->bounds);
        move_cell(move, bounds, &placement->origin.x, &placement->origin.y);
        for (guint j = 0; placement->parts && j < placement->parts->len; j++) {
            RsRect *part = &g_array_index(placement->parts, RsRect, j);
            *part = rs_move_rect(move, *part);
        }
    }
    room->origin = rs_point_add(room->origin, rs_place_cell(move->shift));
}

static void move_room(RsRoom *room, const RsMove *move, guint8 *cells, int width, int height)
{
    move_header(room, move, (RsRect){0, 0, width, height});
    g_free(room->cells);
    room->cells = cells;
    room->width = width;
    room->height = height;
}

void rs_room_reframe(RsRoom *room, RsRect bounds)
{
    RsMove move = {RS_TURN_NONE, room->width, room->height, {-bounds.x, -bounds.y}};
    guint8 *cells = g_new0(guint8, (gsize)bounds.width * bounds.height);
    RsRect kept = rs_rect_intersect(bounds, rs_room_bounds(room));
    for (int y = kept.y; y < kept.y + kept.height; y++)
        memcpy(cells + (y - bounds.y) * bounds.width + (kept.x - bounds.x),
               room->cells + y * room->width + kept.x, kept.width);
    move_room(room, &move, cells, bounds.width, bounds.height);
}

RsRect rs_room_bounds_with(const RsRoom *room, RsRect cells)
{
    RsRect all = rs_rect_union(rs_room_bounds(room), cells);
    int x = MAX(all.x, room->width - RS_ROOM_MAX_SIDE);
    int y = MAX(all.y, room->height - RS_ROOM_MAX_SIDE);
    return (RsRect){x, y, MIN(all.x + all.width - x, RS_ROOM_MAX_SIDE),
                    MIN(all.y + all.height - y, RS_ROOM_MAX_SIDE)};
}

void rs_room_turn(RsRoom *room, RsTurn turn)
{
    RsMove move = {turn, room->width, room->height};
    RsRect bounds = rs_move_rect(&move, rs_room_bounds(room));
    guint8 *cells = g_new0(guint8, (gsize)bounds.width * bounds.height);
    RS_RECT_EACH (cell, rs_room_bounds(room)) {
        RsPoint to = rs_turn_point(turn, cell, room->width, room->height);
        cells[to.y * bounds.width + to.x] = rs_room_get(room, cell.x, cell.y);
    }
    move_room(room, &move, cells, bounds.width, bounds.height);
}
