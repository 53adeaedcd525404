/* Each door cell's situation, which picks its role. This is the one thing about a tile that can
 * depend on cells far away: a door leads out through a wall of any thickness. */
#include "resolve/resolver.h"

#include "theme/roles.h"

static gboolean is_door(const RsRoom *room, RsPoint cell, RsDirection direction)
{
    return rs_room_behaviour_beside(room, cell, direction) == RS_DOOR;
}

guint8 rs_door_situation_in(const RsRoom *room, const RsDoor *door, RsPoint cell)
{
    static const RsDoorPart parts[2][2] = {{RS_DOOR_WHOLE, RS_DOOR_FIRST},
                                           {RS_DOOR_LAST, RS_DOOR_MIDDLE}};
    gboolean horizontal = door->facing == RS_NORTH || door->facing == RS_SOUTH;
    RsDirection before = horizontal ? RS_WEST : RS_NORTH;
    RsDirection leaf = horizontal ? RS_SOUTH : RS_WEST;
    if (door->leads_out)
        leaf = rs_direction_opposite(door->facing);
    RsDoorPart part =
        parts[is_door(room, cell, before)][is_door(room, cell, rs_direction_opposite(before))];
    return rs_roles_door_situation(door->facing, part, !door->leads_out, is_door(room, cell, leaf));
}

int rs_door_situation(const RsRoom *room, RsPoint cell)
{
    g_autoptr(GArray) doors = rs_room_doors_in(room, (RsRect){cell.x, cell.y, 1, 1});
    return rs_door_situation_in(room, &g_array_index(doors, RsDoor, 0), cell);
}

static void update_doors_in(RsResolver *resolver, RsRect region, RsRect *differs)
{
    const RsRoom *room = resolver->room;
    g_autoptr(GArray) doors = rs_room_doors_in(room, region);
    RS_ARRAY_EACH (const RsDoor, door, doors) {
        RS_ARRAY_EACH (const RsPoint, cell, door->cells) {
            guint8 *kept = &resolver->doors[cell->y * room->width + cell->x];
            guint8 situation = rs_door_situation_in(room, door, *cell);
            if (*kept != situation)
                *differs = rs_rect_union(*differs, (RsRect){cell->x, cell->y, 1, 1});
            *kept = situation;
        }
    }
}

/* Updates the door, if any, that looks through walls at the cell `from`. */
static void update_door_seeing(RsResolver *resolver, RsPoint from, RsDirection way, RsRect *differs)
{
    from = rs_room_through_walls(resolver->room, from, way);
    if (rs_room_behaviour(resolver->room, from.x, from.y) == RS_DOOR)
        update_doors_in(resolver, (RsRect){from.x, from.y, 1, 1}, differs);
}

RsRect rs_resolver_update_doors(RsResolver *resolver, RsRect changed)
{
    const RsRoom *room = resolver->room;
    changed = rs_rect_intersect(changed, rs_room_bounds(room));
    int right = changed.x + changed.width - 1, bottom = changed.y + changed.height - 1;
    for (int y = changed.y; y <= bottom; y++)
        memset(resolver->doors + y * room->width + changed.x, 0, changed.width);
    RsRect differs = {0};
    update_doors_in(resolver, changed, &differs);
    for (int x = changed.x; x <= right; x++) {
        update_door_seeing(resolver, (RsPoint){x, changed.y}, RS_NORTH, &differs);
        update_door_seeing(resolver, (RsPoint){x, bottom}, RS_SOUTH, &differs);
    }
    for (int y = changed.y; y <= bottom; y++) {
        update_door_seeing(resolver, (RsPoint){changed.x, y}, RS_WEST, &differs);
        update_door_seeing(resolver, (RsPoint){right, y}, RS_EAST, &differs);
    }
    return differs;
}
