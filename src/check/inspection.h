/* One run of the checks over one room: what they share, and the checks themselves. A new check is
 * one file, one line here and one row of the table in check.c. */
#pragma once

#include "base/error.h"
#include "check/problem.h"
#include "check/proof.h"
#include "model/entity.h"

typedef struct {
    const RsRoom *room;
    RsRect region;       /* the cells that a local check looks at */
    const GArray *doors; /* RsDoor: those with a cell in `region` */
    RsProblemSet off;
    GArray *problems;
    int counts[RS_PROBLEM_CODES];

    /* Private. */
    GArray *entities;
    GHashTable *entity_at;
    RsGates *gates;
} RsInspection;

/* The room's entities, and the one that a marker gives on a cell, or NULL. They last until
 * rs_inspection_clear(). */
const GArray *rs_inspection_entities(RsInspection *inspection);
const RsEntity *rs_inspection_entity_at(RsInspection *inspection, RsPoint cell);
/* The same for its gates; NULL for a room that can have none. */
const RsGates *rs_inspection_gates(RsInspection *inspection);
void rs_inspection_clear(RsInspection *inspection);

/* Adds a problem, unless its code is off or the list has enough of them. Its message is "SUBJECT at
 * X,Y REST". */
void rs_inspection_report(RsInspection *inspection, RsProblemCode code, RsPoint cell,
                          const char *subject, const char *rest);
/* The same for a header line at `place`, whose line is 0 when it is not known. The message is "the
 * TYPE at X,Y ...", or with no `entity` "the room ...". */
void rs_inspection_report_line(RsInspection *inspection, RsProblemCode code, const RsEntity *entity,
                               RsErrorPlace place, const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Whether a cell of the door is reported by rs_inspect_corners(). */
gboolean rs_inspection_door_is_in_corner(const RsRoom *room, const RsDoor *door);

/* The same for a door cell amid cells, row by row, that each have a bit for each behaviour that
 * they can have. */
gboolean rs_door_may_be_in_corner(guint8 around[3][3]);

/* Local: whether a cell has the problem depends only on the eight cells around it. */
void rs_inspect_outline(RsInspection *inspection);
void rs_inspect_corners(RsInspection *inspection);

void rs_inspect_blind_doors(RsInspection *inspection);
void rs_inspect_reach(RsInspection *inspection);
void rs_inspect_winnable(RsInspection *inspection);
void rs_inspect_starts(RsInspection *inspection);
void rs_inspect_objects(RsInspection *inspection);
void rs_inspect_fields(RsInspection *inspection);
void rs_inspect_format(RsInspection *inspection);

/* It looks at the room as it is written, and not at each of its rolls. */
void rs_inspect_near_misses(RsInspection *inspection);
