/* The sheets and tiles of a learned theme, named and defined as its rules come to use them. */
#pragma once

#include "authoring/learner.h"

typedef struct {
    RsLearner *learner;
    RsLearned *learned;
    cJSON *sheets, *tiles;
    GHashTable *sheet_names, *tile_names; /* those taken */
    GArray *pieces;                       /* int: looks that lie on no sheet of the maps */
    const char *pieces_sheet;             /* the new sheet for those, once there is one */
} RsLearnNames;

RsLearnNames rs_learn_names_begin(RsLearner *learner, RsLearned *learned, cJSON *theme);
/* Draws the sheet of pieces, and frees the rest. */
void rs_learn_names_end(RsLearnNames *names);

/* `wanted` in lower case with hyphens, and with a number if `taken` has it. It is added to `taken`,
 * and lasts as long as the learner. */
const char *rs_learn_name(RsLearner *learner, GHashTable *taken, const char *wanted);
/* The name of a sheet of the maps. */
const char *rs_learn_names_sheet(RsLearnNames *names, int place);
/* Adds a sheet with no margin, and takes `image`. */
const char *rs_learn_names_new_sheet(RsLearnNames *names, const char *wanted, RsImage *image);
/* The name of a look's tile, which is `wanted` if neither the map nor an earlier call named it.
 * Look 0 is a clear tile. */
const char *rs_learn_names_tile(RsLearnNames *names, int place, const char *wanted);
