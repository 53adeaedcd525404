/* A room's doors. Door cells that touch by a side are one door. */
#pragma once

#include "model/room.h"

typedef struct {
    GArray *cells; /* RsPoint, row by row */
    RsRect bounds;
    /* The way out, or away from the only side that has floor. A door between two floors faces
     * north in a wall that runs east to west, and west in the other kind. */
    RsDirection facing;
    int width;          /* its run along the wall */
    gboolean leads_out; /* only outside, or walls and then outside, lie beyond it */
    gboolean has_floor; /* floor or pit lies behind it; FALSE for a door in a corner */
} RsDoor;

/* Every door (RsDoor), in the order of their first cells. The array frees their cells. */
GArray *rs_room_doors(const RsRoom *room);
/* The same for the doors that have a cell in `region`, at a cost that does not grow with the room.
 */
GArray *rs_room_doors_in(const RsRoom *room, RsRect region);

/* Whether one of the four cells beside `cell` behaves as `behaviour`. */
static inline gboolean rs_room_touches(const RsRoom *room, RsPoint cell, guint8 behaviour)
{
    for (RsDirection side = RS_NORTH; side <= RS_WEST; side++)
        if (rs_room_behaviour_beside(room, cell, side) == behaviour)
            return TRUE;
    return FALSE;
}
