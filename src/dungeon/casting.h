/* Sees to it that a room repeats only when it has to.
 *
 * As many rooms as possible are each held for a node of their own. A node may then take any room
 * that leaves as many held. */
#pragma once

#include "dungeon/demand.h"

typedef struct RsCasting RsCasting;

/* The nodes late in `order`, which are the easiest to place, hold rooms first. It borrows all. */
RsCasting *rs_casting_new(const RsDemand *demand, const RsPlan *plan, const int *order,
                          RsRandom *random);
void rs_casting_free(RsCasting *casting);

/* Whether every node could have a room of its own. */
gboolean rs_casting_is_distinct(const RsCasting *casting);

/* Some of the rooms that the node may take, the least used first. With `may_repeat` those include
 * ones that repeat although they need not. */
RsShortlist rs_casting_offer(RsCasting *casting, int node, gboolean may_repeat);

void rs_casting_take(RsCasting *casting, int node, const RsStockRoom *room);
void rs_casting_give_back(RsCasting *casting, int node);
