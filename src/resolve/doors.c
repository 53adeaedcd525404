/* Each door cell's situation, which picks its role. This is the one thing about a tile that can
 * depend on cells far away: a door leads out through a wall of any thickness. */
#include "resolve/resolver.h"

#include "model/door.h"
#include "theme/roles.h"

static gboolean is_door(const RsRoom *room, RsPoint cell, RsDirection direction)
{
    return rs_room_behaviour_beside(room, cell, direction) == RS_DOOR;
}

static guint8 situation_of(const RsRoom *room, const RsDoor *door, RsPoint cell)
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

static RsRect update_doors_in(RsResolver *resolver, RsRect region)
{
    const RsRoom *room = resolver->room;
    g_autoptr(GArray) doors = rs_room_doors_in(room, region);
    RsRect differs = {0};
    RS_ARRAY_EACH (const RsDoor, door, doors) {
        for (guint j = 0; j < door->cells->len; j++) {
            RsPoint cell = g_array_index(door->cells, RsPoint, j);
            guint8 *kept = &resolver->doors[cell.y * room->width + cell.x];
            guint8 situation = situation_of(room, door, cell);
            if (*kept != situation)
                differs = rs_rect_union(differs, (RsRect){cell.x, cell.y, 1, 1});
            *kept = situation;
        }
    }
    return differs;
}

/* Updates the door, if any, that looks through walls at the cell `from`. */
static RsRect update_door_seeing(RsResolver *resolver, RsPoint from, RsDirection direction)
{
    from = rs_room_through_walls(resolver->room, from, direction);
    if (rs_room_behaviour(resolver->room, from.x, from.y) != RS_DOOR)
        return (RsRect){0};
    return update_doors_in(resolver, (RsRect){from.x, from.y, 1, 1});
}

RsRect rs_resolver_update_doors(RsResolver *resolver, RsRect changed)
{
    const RsRoom *room = resolver->room;
    changed = rs_rect_intersect(changed, rs_room_bounds(room));
    int right = changed.x + changed.width - 1, bottom = changed.y + changed.height - 1;
    for (int y = changed.y; y <= bottom; y++)
        memset(resolver->doors + y * room->width + changed.x, 0, changed.width);
    RsRect differs = update_doors_in(resolver, changed);
    for (int x = changed.x; x <= right; x++) {
        differs =
            rs_rect_union(differs, update_door_seeing(resolver, (RsPoint){x, changed.y}, RS_NORTH));
        differs =
            rs_rect_union(differs, update_door_seeing(resolver, (RsPoint){x, bottom}, RS_SOUTH));
    }
    for (int y = changed.y; y <= bottom; y++) {
        differs =
            rs_rect_union(differs, update_door_seeing(resolver, (RsPoint){changed.x, y}, RS_WEST));
        differs =
            rs_rect_union(differs, update_door_seeing(resolver, (RsPoint){right, y}, RS_EAST));
    }
    return differs;
}
