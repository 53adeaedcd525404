/* The sheets that exported rooms refer to. They lie in tilesets/, below their group's folder. */
#pragma once

#include "formats/export/exporter.h"

#define RS_TILESET_FOLDER "tilesets/"

/* How many tiles the theme's sheet has room for. */
int rs_export_tileset_size(const RsTheme *theme);

/* A sheet of the theme's tiles, with each one's edge pixels repeated `margin` times around it. */
typedef struct {
    int tile_width, tile_height;
    int margin, spacing; /* as Tiled means them */
    int columns, rows;
    int width, height; /* in pixels */
    char suffix[32];   /* what follows the theme's id in its file's name: ".png" or ".unity.png" */
} RsAtlas;

/* The sheet that rooms of that format refer to. Piece N is in place N - 1. */
RsAtlas rs_export_atlas(const RsExportGroup *group, const RsExporter *exporter);
/* The same with another grid, for a format that orders the tiles in its own way. */
RsAtlas rs_atlas_with_grid(RsAtlas atlas, int columns, int rows);
/* Where the tile in that place lies, without its extrusion. */
RsRect rs_atlas_rect(const RsAtlas *atlas, int place);
/* The PNG of the sheet. `tiles` has the same grid, with no margin or spacing. */
GBytes *rs_atlas_encode(const RsAtlas *atlas, const RsImage *tiles);

/* "markers-1a2b3c4d": named for its content, so that it does not matter which other marker sets go
 * to the same folder. The caller frees it. */
char *rs_export_tileset_name_markers(const RsMarkers *markers, const RsTheme *theme);

/* Adds tilesets/NAME + `suffix` to `files`. It takes `bytes`. */
void rs_export_tileset_add(GHashTable *files, const char *name, const char *suffix, GBytes *bytes);

/* Adds the picture of rs_export_atlas(). */
void rs_export_tileset_add_atlas(const RsExportGroup *group, const RsExporter *exporter,
                                 GHashTable *files);
/* The same for any format with no extrusion of its own: tilesets/THEME.png. */
void rs_export_tileset_add_theme(const RsExportGroup *group, GHashTable *files);
/* Adds tilesets/markers-1a2b3c4d.png for each marker set. With a `suffix`, it also adds the file
 * that `describe` makes for the sheet of that name. */
void rs_export_tileset_add_markers(const RsExportGroup *group, GHashTable *files,
                                   const char *suffix,
                                   GBytes *(*describe)(const RsTheme *, const RsMarkers *,
                                                       const char *name));
