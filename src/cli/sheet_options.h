/* The options that `export` and `dungeon` share: how tilesets and margins are written. */
#pragma once

#include "batch/export.h"
#include "cli/verb.h"

typedef struct {
    int extrude;           /* or RS_NOT_GIVEN */
    gboolean shared_tiles; /* or RS_NOT_GIVEN */
    char *margin;
    gboolean renumber;
} RsSheetOptions;

#define RS_SHEET_OPTIONS_INIT      \
    {                              \
        RS_NOT_GIVEN, RS_NOT_GIVEN \
    }

/* Their rows for a table of GOptionEntry. */
/* clang-format off */
#define RS_SHEET_OPTION_ENTRIES(given)                                                      \
    {"extrude", 0, 0, G_OPTION_ARG_INT, &(given).extrude,                                   \
     "Repeat each tile's edge pixels N times on the tileset, against seams", "N"},          \
    {"margin", 0, 0, G_OPTION_ARG_FILENAME, &(given).margin,                                \
     "With auto, add the empty cells that overhanging art needs", "auto|none"},             \
    {"shared-tiles", 0, 0, G_OPTION_ARG_NONE, &(given).shared_tiles,                        \
     "Write JSON's table of tiles once a theme, not in each room", NULL},                   \
    {"no-shared-tiles", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &(given).shared_tiles, \
     "Do not, whatever roomsmith.json says", NULL},                                         \
    {"renumber", 0, 0, G_OPTION_ARG_NONE, &(given).renumber,                                \
     "Forget the tile ids that the folder has given out", NULL}
/* clang-format on */

/* Puts those that were given into `options`. It reports a wrong value, and returns the exit status.
 */
int rs_sheet_options_apply(const RsVerb *verb, const RsSheetOptions *given,
                           RsExportOptions *options);

/* Prints the report's notes and errors, and returns the exit status. */
int rs_sheet_options_report(const RsExportReport *report);
