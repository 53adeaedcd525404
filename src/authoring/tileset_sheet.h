/* A Tiled tileset as a theme's sheet. A collection of images is packed onto one. */
#pragma once

#include "theme/tileset.h"

typedef struct {
    RsImage *image;
    RsSheetGrid grid;
    RsPoint cell;                    /* the size that suits a map's cells */
    char *image_file, *tileset_file; /* from the theme's folder */
    GArray *places;                  /* for a collection: each tile's cells (RsRect) */
} RsTilesetSheet;

void rs_tileset_sheet_clear(RsTilesetSheet *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsTilesetSheet, rs_tileset_sheet_clear)

/* Fills a zeroed `sheet`. `files` takes what the theme's folder must hold, as a new path from that
 * folder and new GBytes: the tileset and its images, as they lie to each other, and a packed sheet.
 */
gboolean rs_tileset_sheet_make(const RsTileset *tileset, RsTilesetSheet *sheet, GHashTable *files,
                               GError **error);
/* Adds to a theme's `tiles` each animation as "tile-ID", and each image of a collection under its
 * file's name. `name` is the sheet's. Returns the number of animations. */
int rs_tileset_sheet_add_tiles(const RsTileset *tileset, const RsTilesetSheet *sheet,
                               const char *name, cJSON *tiles);
