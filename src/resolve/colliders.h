/* A finished room's colliders, worked out when asked for. */
#pragma once

#include "resolve/finished.h"

/* The colliders (RsShape, in the room's pixels) of the cells in `region`. Rectangles that continue
 * each other are merged. The shapes borrow from the theme. */
GArray *rs_finished_colliders(const RsFinished *finished, RsRect region);

/* The colliders that walls on `cells` (RsPoint) would have: what seals a door. `patch` is
 * rs_finished_seal() of the same cells. */
GArray *rs_finished_seal_colliders(const RsFinished *finished, const GArray *cells,
                                   const GArray *patch);
