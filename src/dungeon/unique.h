/* Rooms that stand at most once in a whole dungeon. Each seed deals them out among the levels, so
 * that a level can be built alone. A level gets those that it cannot do without first. */
#pragma once

#include "dungeon/plan.h"

typedef struct RsUnique RsUnique;

/* Sets `recipe->unique` if a rule makes a room unique, and refuses levels that need more such rooms
 * than there are. */
gboolean rs_unique_prepare(RsRecipe *recipe, GError **error);
void rs_unique_free(RsUnique *unique);

/* By stock index, the RsUse of each room in the level at `index`. NULL when no room is unique. The
 * caller frees it. */
guint8 *rs_unique_deal(const RsRecipe *recipe, guint index, guint32 seed);
