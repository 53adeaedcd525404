/* The tile ids that an export folder has given out. Each tileset has a hidden file beside it,
 * tilesets/.NAME.ids, with its theme's path, its tiles in order, and their picture. */
#pragma once

#include "formats/export/export_room.h"

typedef struct {
    char *prefix;     /* the group's folder below the job's: "" or "THEME/" */
    RsTheme *theme;   /* renumbered; its id names the tileset */
    char *source;     /* which theme it is: a path from the group's folder, or one above */
    int first_pieces; /* and `extrude`: as in RsExportGroup */
    int extrude;
} RsTileIds;

typedef struct {
    const char *out;
    int extrude; /* or RS_EXTRUDE_DEFAULT, for what the folder has */
    gboolean renumber;
    GPtrArray *known; /* RsTileIds: those that the job has opened; it frees them */
    GPtrArray *notes; /* gains a sentence for each thing that the user should know */
} RsTileIdsRequest;

/* The ids for `theme` in the folder `prefix`, which belong to `request->known`. A theme whose name
 * another has taken there becomes NAME-2. */
const RsTileIds *rs_tile_ids_open(const RsTileIdsRequest *request, const char *prefix,
                                  const RsTheme *theme, GError **error);
void rs_tile_ids_free(RsTileIds *ids);

/* The file's name below the job's folder, and its bytes. The caller frees both. */
char *rs_tile_ids_file(const RsTileIds *ids);
GBytes *rs_tile_ids_print(const RsTileIds *ids);
