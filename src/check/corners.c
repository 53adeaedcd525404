/* door-in-corner: a door where two walls meet, which nobody can walk straight through. */
#include "check/inspection.h"

/* Of four cells, a bit each: those that have a behaviour for sure, and those that may. */
typedef struct {
    guint sure, maybe;
} Sides;

static void see(Sides *sides, int side, guint behaviours, guint wanted)
{
    sides->sure |= behaviours & ~wanted ? 0 : 1U << side;
    sides->maybe |= behaviours & wanted ? 1U << side : 0;
}

static gboolean may_be(Sides sides, guint these)
{
    return !(sides.sure & ~these) && !(these & ~sides.maybe);
}

gboolean rs_door_may_be_in_corner(guint8 around[3][3])
{
    /* Bit N of each is RsDirection N; for `diagonal`, what lies between N and the next. */
    Sides ground = {0}, outside = {0}, door = {0}, diagonal = {0};
    for (int side = 0; side < 4; side++) {
        RsPoint beside = rs_point_step((RsPoint){1, 1}, side);
        RsPoint across = rs_point_step(beside, (side + 1) % 4);
        see(&ground, side, around[beside.y][beside.x], 1 << RS_FLOOR | 1 << RS_PIT);
        see(&outside, side, around[beside.y][beside.x], 1 << RS_OUTSIDE);
        see(&door, side, around[beside.y][beside.x], 1 << RS_DOOR);
        see(&diagonal, side, around[across.y][across.x], 1 << RS_FLOOR | 1 << RS_PIT);
    }
    for (int side = 0; side < 4; side++) {
        guint corner = 1U << side, both_sides = corner | 1U << (side + 1) % 4;
        gboolean tip_of_outline = !ground.sure && (outside.maybe & both_sides) == both_sides;
        gboolean corner_of_floor = !ground.sure && may_be(diagonal, corner);
        gboolean juts_into_floor = may_be(ground, both_sides) && diagonal.maybe & corner;
        if (tip_of_outline || (!door.sure && (corner_of_floor || juts_into_floor)))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_in_corner(const RsRoom *room, RsPoint cell)
{
    guint8 around[3][3];
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            around[y][x] = 1 << rs_room_behaviour(room, cell.x + x - 1, cell.y + y - 1);
    return rs_door_may_be_in_corner(around);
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
