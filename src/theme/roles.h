/* Named roles: which one a cell has, and which stand in for one that a theme lacks. */
#pragma once

#include "base/grid.h"

typedef enum {
    RS_ROLES_WALL, /* by where the room's floor lies: "north" has floor to its south */
    RS_ROLES_EDGE, /* by the neighbours that do not join: "north" is a patch's north edge */
    RS_ROLES_DOOR, /* by facing, and by the cell's place in the door */
} RsRoleFamily;

typedef enum {
    RS_DOOR_WHOLE,
    RS_DOOR_FIRST, /* left or top */
    RS_DOOR_MIDDLE,
    RS_DOOR_LAST,
} RsDoorPart;

/* The situation of one door cell. `passage` is a cell in a thick wall that does not hold the leaf.
 */
static inline int rs_roles_door_situation(RsDirection facing, RsDoorPart part, gboolean inner,
                                          gboolean passage)
{
    return (int)facing | (int)part << 2 | inner << 4 | passage << 5;
}

/* One situation for all that have the same best role. Only a door's leaf that leads out has a role
 * for each facing. */
static inline int rs_roles_door_kin(int situation)
{
    return situation >> 4 ? (situation & ~2) | 1 << 4 : situation;
}

/* Every role of a family, "default" last. The caller frees the list. */
GStrv rs_roles_list(RsRoleFamily family);

/* The roles that suit a situation, best first and "default" last. The situation, below 256, is the
 * mask of floor and pit neighbours for walls, the mask of joined neighbours for edges, and
 * rs_roles_door_situation() for doors. The caller frees the list. */
GStrv rs_roles_for(RsRoleFamily family, int situation);

/* The lowest situation that is sure to have the same roles as `situation`. */
int rs_roles_plainest(RsRoleFamily family, int situation);
