/* door-leads-nowhere: a door that opens onto neither the outside nor more of the room. */
#include "check/inspection.h"

static gboolean has_ground_on_one_side(const RsRoom *room, const RsDoor *door)
{
    guint sides = 0;
    RS_ARRAY_EACH (const RsPoint, cell, door->cells)
        for (RsDirection side = RS_NORTH; side <= RS_WEST; side++)
            sides |= rs_behaviour_is_ground(rs_room_behaviour_beside(room, *cell, side)) << side;
    return sides != 0 && (sides & (sides - 1)) == 0;
}

void rs_inspect_blind_doors(RsInspection *inspection)
{
    RS_ARRAY_EACH (const RsDoor, door, inspection->doors) {
        if (!door->leads_out && has_ground_on_one_side(inspection->room, door))
            rs_inspection_report(inspection, RS_PROBLEM_DOOR_LEADS_NOWHERE,
                                 g_array_index(door->cells, RsPoint, 0), "the door",
                                 "leads into a wall; cut it through, or paint wall over it");
    }
}
