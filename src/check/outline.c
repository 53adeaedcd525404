/* open-outline: floor with nothing between it and the outside. */
#include "check/inspection.h"

static void inspect_cell(RsInspection *inspection, int x, int y)
{
    const RsRoom *room = inspection->room;
    if (rs_room_behaviour(room, x, y) == RS_FLOOR &&
        rs_room_touches(room, (RsPoint){x, y}, RS_OUTSIDE))
        rs_inspection_report(inspection, RS_PROBLEM_OPEN_OUTLINE, (RsPoint){x, y}, "the floor",
                             "touches the outside; close the outline with a wall or a door");
}

/* Whether row `y` has outside in the region's columns or next to them, within the grid. */
static gboolean row_has_outside(const RsRoom *room, RsRect region, int y)
{
    if (y < 0 || y >= room->height)
        return TRUE;
    int left = MAX(region.x - 1, 0), right = MIN(region.x + region.width + 1, room->width);
    return memchr(room->cells + y * room->width + left, RS_OUTSIDE, right - left) != NULL;
}

static void inspect_row(RsInspection *inspection, int y)
{
    const RsRoom *room = inspection->room;
    const guint8 *row = room->cells + y * room->width;
    const guint8 *above = row - room->width, *below = row + room->width;
    int left = MAX(inspection->region.x, 1);
    int right = MIN(inspection->region.x + inspection->region.width, room->width - 1);
    for (int x = left; x < right; x++)
        if (row[x] && !(above[x] && below[x] && row[x - 1] && row[x + 1]))
            inspect_cell(inspection, x, y);
}

void rs_inspect_outline(RsInspection *inspection)
{
    const RsRoom *room = inspection->room;
    RsRect region = inspection->region;
    int right = region.x + region.width;
    for (int y = region.y; y < region.y + region.height; y++) {
        if (y == 0 || y == room->height - 1 || room->width < 3) {
            for (int x = region.x; x < right; x++)
                inspect_cell(inspection, x, y);
            continue;
        }
        if (region.x == 0)
            inspect_cell(inspection, 0, y);
        if (row_has_outside(room, region, y - 1) || row_has_outside(room, region, y) ||
            row_has_outside(room, region, y + 1))
            inspect_row(inspection, y);
        if (right == room->width)
            inspect_cell(inspection, right - 1, y);
    }
}
