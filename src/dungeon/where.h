/* The "where" of a rule or a node: what it asks of a room's fields.
 *
 *   "where": {"difficulty": [3, 5], "biome": ["crypt", "sewer"], "dark": true} */
#pragma once

#include "dungeon/stock.h"
#include "io/json.h"

/* Refuses one that is malformed, or names a field that no room of `stock` has. */
gboolean rs_where_check(RsJson where, const RsStock *stock, GError **error);

/* Whether the room meets all of it. Every room meets one that is absent. */
gboolean rs_where_holds(RsJson where, const RsRoom *room);
