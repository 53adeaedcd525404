/* several-starts: every start after the first. */
#include "check/inspection.h"

void rs_inspect_starts(RsInspection *inspection)
{
    RsPoint cell = {-1, 0};
    for (int found = 0; rs_room_find_next(inspection->room, RS_START, &cell); found++)
        if (found > 0)
            rs_inspection_report(inspection, RS_PROBLEM_SEVERAL_STARTS, cell, "the start",
                                 "is not the only one; keep one and paint floor over the rest");
}
