/* A level's objects as things, and the fields that the playtest reads (docs/playtest.md). */
#pragma once

#include "play/game.h"

/* Makes a thing of each object that it can, and lists the others as inert. What markers have
 * spawned by now gets the fields of its `at:` line. */
void rs_objects_spawn(RsGame *game);

/* The names in the thing's `holds`; NULL when it has no such list. The caller frees them. */
GStrv rs_objects_loot(const RsThing *thing);

/* "statue, torch": the kinds and the loot that do nothing on this level; or NULL. The caller frees
 * it. */
char *rs_objects_inert_names(const RsGame *game);
