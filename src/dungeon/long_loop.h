/* Long loops for `grow`: a ring of rooms that leaves a room near the start and comes back to it. */
#pragma once

#include "dungeon/growth.h"

/* Adds a loop of `length` rooms, the one that it leaves included, and first such a room if there is
 * none. It adds at most `spare` rooms. A shortcut is a loop whose last link only leads back. */
gboolean rs_long_loop_grow(RsGrowth *growth, int length, int spare, gboolean is_shortcut);
