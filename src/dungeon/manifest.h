/* dungeon.json: what a game needs to know of a dungeon besides its levels' markers. */
#pragma once

#include "dungeon/dungeon.h"

#define RS_MANIFEST_FILE "dungeon.json"

/* "level-1.room" for index 0. The caller frees it. */
char *rs_manifest_level_file(guint index);

GBytes *rs_manifest_print(const RsDungeon *dungeon);
