/* The colours by which the dungeon page tells a level's keys apart. A key named for a colour has
 * that one, and the others take those that are left. */
#pragma once

#include "session/recipe/drawn_graph.h"

typedef GHashTable RsKeyColours;

/* For the keys and locks of both. `level` may be NULL. Free it with g_hash_table_unref(). */
RsKeyColours *rs_key_colours_new(const RsDrawnGraph *drawn, const RsLevel *level);
/* As 0xrrggbb; white for a name that it does not have. */
guint32 rs_key_colours_get(RsKeyColours *colours, const char *name);
