/* What is wrong with a room or a level, and where.
 *
 * Everything here only reads its room, so it is safe on any thread while nothing edits that room:
 * hand a worker an rs_room_copy(). `off` is the library's switched-off codes; the room's own
 * `checks_off` are added to it. Results are sorted lists of RsProblem. */
#pragma once

#include "check/problem.h"
#include "resolve/finished.h"

/* The codes that the cells next to a problem decide. */
#define RS_PROBLEMS_LOCAL \
    (RS_PROBLEM_BIT(RS_PROBLEM_OPEN_OUTLINE) | RS_PROBLEM_BIT(RS_PROBLEM_DOOR_IN_CORNER))

/* Every problem of the room's markers and objects, in any of its rolls. */
GArray *rs_check_room(const RsRoom *room, RsProblemSet off);
/* The same, for a caller that has the room's rs_room_doors() already. */
GArray *rs_check_room_and_doors(const RsRoom *room, const GArray *doors, RsProblemSet off);

/* Brings the local problems in `problems` up to date after the markers in `changed` were edited, at
 * a cost that does not grow with the room. The others, and all those of a room with rolls or parts,
 * stay until the next rs_check_room(). Returns whether the list changed. */
gboolean rs_check_region(const RsRoom *room, RsProblemSet off, RsRect changed, GArray *problems);

/* Adds what is wrong with the room in its theme: cells that are not drawn, and stale pins. */
void rs_check_finished(const RsFinished *finished, RsProblemSet off, GArray *problems);

/* Takes out each `property-unused` on a cell that the theme gives an entity. rs_check_finished()
 * does this too. */
void rs_check_excuse_properties(const RsFinished *finished, GArray *problems);

/* Adds a problem, on no cell, for each of `names` (which may be NULL) that is not a code. */
void rs_check_code_names(GStrv names, GArray *problems);
