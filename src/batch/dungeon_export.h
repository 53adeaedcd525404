/* A dungeon as part of an export job. */
#pragma once

#include "batch/export.h"
#include "dungeon/dungeon.h"

/* Adds each level as a room file, dungeon.json, and the marker set that the levels need. With
 * `drawn`, each level is also exported in the job's formats, in its own theme. It fails, and adds
 * nothing, when a level's theme is missing. */
gboolean rs_export_add_dungeon(RsExport *job, const RsRecipe *recipe, const RsDungeon *dungeon,
                               gboolean drawn, GError **error);
