/* door-in-corner: a door where two walls meet, which nobody can walk straight through. */
#include "check/inspection.h"

/* Bit N of each: what lies in RsDirection N; for `diagonal_ground`, between N and the next. */
typedef struct {
    guint ground, outside, door, diagonal_ground;
} Surroundings;

static Surroundings look_around(const RsRoom *room, RsPoint cell)
{
    Surroundings around = {0};
    for (RsDirection side = RS_NORTH; side <= RS_WEST; side++) {
        guint8 beside = rs_room_behaviour_beside(room, cell, side);
        guint8 diagonal = rs_room_behaviour_beside(room, rs_point_step(cell, side), (side + 1) % 4);
        around.ground |= rs_behaviour_is_ground(beside) << side;
        around.outside |= (beside == RS_OUTSIDE) << side;
        around.door |= (beside == RS_DOOR) << side;
        around.diagonal_ground |= rs_behaviour_is_ground(diagonal) << side;
    }
    return around;
}

static gboolean is_in_corner(const RsRoom *room, RsPoint cell)
{
    Surroundings around = look_around(room, cell);
    for (int side = 0; side < 4; side++) {
        guint corner = 1U << side, both_sides = corner | 1U << (side + 1) % 4;
        gboolean tip_of_outline = !around.ground && (around.outside & both_sides) == both_sides;
        gboolean corner_of_floor = !around.ground && around.diagonal_ground == corner;
        gboolean juts_into_floor = around.ground == both_sides && around.diagonal_ground & corner;
        if (tip_of_outline || (!around.door && (corner_of_floor || juts_into_floor)))
            return TRUE;
    }
    return FALSE;
}

gboolean rs_inspection_door_is_in_corner(const RsRoom *room, const RsDoor *door)
{
    for (guint i = 0; i < door->cells->len; i++)
        if (is_in_corner(room, g_array_index(door->cells, RsPoint, i)))
            return TRUE;
    return FALSE;
}

void rs_inspect_corners(RsInspection *inspection)
{
    RS_ARRAY_EACH (const RsDoor, door, inspection->doors) {
        RS_ARRAY_EACH (const RsPoint, cell, door->cells) {
            if (rs_rect_contains(inspection->region, cell->x, cell->y) &&
                is_in_corner(inspection->room, *cell))
                rs_inspection_report(inspection, RS_PROBLEM_DOOR_IN_CORNER, *cell, "the door",
                                     "is in a corner; move it into a straight stretch of wall");
        }
    }
}
