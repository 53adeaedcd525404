/* A dungeon as part of an export job. */
#pragma once

#include "batch/export.h"
#include "dungeon/dungeon.h"

/* Adds each level as a room file, dungeon.json, and the marker set that the levels need. With
 * `themes` (RsTheme, by level), which may be NULL, each level is also exported in the job's
 * formats. A level that could not be read back stops the job. */
void rs_export_add_dungeon(RsExport *job, const RsRecipe *recipe, const RsDungeon *dungeon,
                           const GPtrArray *themes);

/* Adds `count` rolls of a room that was read from a file, as NAME-SEED.room, with its marker set
 * and kinds unless the folder has those already. */
void rs_export_add_rolls(RsExport *job, const RsRoom *room, guint32 seed, int count);
