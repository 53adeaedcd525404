/* Two rooms' doors that a link makes into one. */
#pragma once

#include "dungeon/dungeon.h"

/* Gives each such door the properties of both. Where they differ the later room's stays, and the
 * level warns of the loss. `sources` has by node the room (RsRoom) that was painted there. */
void rs_shared_doors_merge(RsLevel *level, const GPtrArray *sources);
