/* The keys that carry out one step of an order (check/proof.h) in grid mode. */
#pragma once

#include "play/locks.h"

typedef struct {
    RsPoint from; /* where the player stands to press it */
    char key;
} RsRouteMove;

/* The fewest moves (RsRouteMove, the first one last) that carry out `step`, which lies in `order`.
 * It uses up keys only where the order has by then. It keeps off secrets not yet found, and cells
 * that `shuns` names, unless there is no other way. NULL when there is none at all, or the step is
 * done already. */
GArray *rs_route_find(const RsGame *game, const GArray *order, const RsOrderStep *step,
                      gboolean (*shuns)(const RsGame *game, RsPoint cell));
