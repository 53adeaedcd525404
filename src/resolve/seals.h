/* What walls up a finished room's doors, one at a time and in any order.
 *
 * To seal a door, apply its seal, and then each of its `with` whose doors are all sealed already.
 * The tiles are then those of the room with walls on all of these doors. Colliders are only added.
 */
#pragma once

#include "resolve/finished.h"

/* Of doors that are close together, in one room, beyond a few for each door. */
#define RS_SEALS_MAX_COMBINATIONS 4096

typedef struct {
    GArray *tiles;     /* RsPatchCell, by layer and then row by row */
    GArray *colliders; /* RsShape */
    /* Of a door's own seal: RsSeal, those with fewer doors first; NULL when there are none. */
    GArray *with;
    /* Of one in `with`: RsPoint, the first cell of each other door. It may be empty. */
    GArray *doors;
} RsSeal;

/* An RsSeal for each of `doors` (RsDoor), which are all of the room's; with NULL members for one
 * that does not lead out. `*complete` says whether every combination was within the limit. */
GArray *rs_finished_seals(const RsFinished *finished, const GArray *doors, gboolean *complete);
