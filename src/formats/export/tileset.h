/* The sheets that exported rooms refer to. They lie in tilesets/, below their group's folder. */
#pragma once

#include "formats/export/export_room.h"

#define RS_TILESET_FOLDER "tilesets/"

/* How many tiles the theme's sheet has room for. */
int rs_export_tileset_size(const RsTheme *theme);

/* "markers-1a2b3c4d": named for its content, so that it does not matter which other marker sets go
 * to the same folder. The caller frees it. */
char *rs_export_tileset_name_markers(const RsMarkers *markers, const RsTheme *theme);

/* Adds tilesets/NAME + `suffix` to `files`. It takes `bytes`. */
void rs_export_tileset_add(GHashTable *files, const char *name, const char *suffix, GBytes *bytes);

/* Adds tilesets/THEME.png. */
void rs_export_tileset_add_theme(const RsExportGroup *group, GHashTable *files);
/* Adds tilesets/markers-1a2b3c4d.png for each marker set. With a `suffix`, it also adds the file
 * that `describe` makes for the sheet of that name. */
void rs_export_tileset_add_markers(const RsExportGroup *group, GHashTable *files,
                                   const char *suffix,
                                   GBytes *(*describe)(const RsTheme *, const RsMarkers *,
                                                       const char *name));
