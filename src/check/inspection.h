/* One run of the checks over one room: what they share, and the checks themselves. A new check is
 * one file, one line here and one row of the table in check.c. */
#pragma once

#include "check/problem.h"
#include "model/door.h"

typedef struct {
    const RsRoom *room;
    RsRect region;       /* the cells that a local check looks at */
    const GArray *doors; /* RsDoor: those with a cell in `region` */
    RsProblemSet off;
    GArray *problems;
    int counts[RS_PROBLEM_CODES];
} RsInspection;

/* Adds a problem, unless its code is off or the list has enough of them. Its message is "SUBJECT at
 * X,Y REST". */
void rs_inspection_report(RsInspection *inspection, RsProblemCode code, RsPoint cell,
                          const char *subject, const char *rest);

/* Whether a cell of the door is reported by rs_inspect_corners(). */
gboolean rs_inspection_door_is_in_corner(const RsRoom *room, const RsDoor *door);

/* Local: whether a cell has the problem depends only on the eight cells around it. */
void rs_inspect_outline(RsInspection *inspection);
void rs_inspect_corners(RsInspection *inspection);

void rs_inspect_blind_doors(RsInspection *inspection);
void rs_inspect_reach(RsInspection *inspection);
void rs_inspect_starts(RsInspection *inspection);
