/* The search that grows a level: rooms are added one at a time at a free door, and loops are closed
 * on the way. Its time is in proportion to the rooms. */
#pragma once

#include "dungeon/rules.h"

/* A site of `count` rooms with up to `loops` loops. The start room is the first node, and an end
 * room that the rules ask for is the last. After a fixed amount of work it gives up. */
RsSite *rs_grow(const RsPlan *plan, const RsRules *rules, int count, int loops, RsRandom *random,
                GCancellable *cancellable, GError **error);
