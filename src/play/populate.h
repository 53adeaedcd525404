/* What stands on a level when the player arrives. */
#pragma once

#include "play/game.h"

/* Names another table or thing for a marker or an object. */
#define RS_POPULATE_KIND_PROPERTY "kind"

/* The table that the marker at `marker` spawns from: the one named after its entity, or else after
 * the marker. NULL for a marker that spawns nothing in play. */
const RsTable *rs_populate_table(const RsGameData *data, const RsMarkers *markers, guint8 marker);

/* Puts a thing on each painted spawn marker, object and spawn place of the level. Each is rolled
 * from its own cell, so an edit elsewhere leaves it as it was. */
void rs_populate(RsGame *game);
