/* The search that lays a graph's rooms out. */
#pragma once

#include "dungeon/demand.h"

/* A site with a room for every node and a corridor for every link. After a fixed amount of work it
 * gives up, and names the part that would not fit. */
RsSite *rs_arrange(const RsPlan *plan, const RsDemand *demand, RsRandom *random,
                   GCancellable *cancellable, GError **error);
