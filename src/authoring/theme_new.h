/* Makes a new theme's folder: from a sheet that holds a stock layout, or with a labelled blank
 * sheet for an artist to paint over. Either way the theme draws every room at once. */
#pragma once

#include "base/sheet_grid.h"
#include "model/markers.h"
#include "theme/layout.h"

#define RS_USUAL_LAYOUT "godot-12x4"

typedef struct {
    const char *name;       /* NULL for the folder's */
    const RsLayout *layout; /* of the walls; NULL for a tileset's Wang set, else RS_USUAL_LAYOUT */
    const char *sheet; /* a PNG or Tiled tileset to copy into the folder; NULL for a blank one */
    RsSheetGrid grid;  /* a field below 0 is guessed, and filled in */
    /* By built-in marker, its column and row on `sheet`: for walls, where the layout begins. A
     * marker whose column is below 0 gets a plain tile. */
    RsPoint places[RS_BUILT_IN_MARKERS];
    const char *wang_colour; /* of the walls; NULL for the first of the first set */
    RsPoint cell;            /* a map's cell in pixels; 0,0 for the sheet's tile, and filled in */
    gboolean key_given;      /* else `has_key` and `key` are guessed, and filled in */
    gboolean has_key;
    guint32 key;         /* 0xrrggbb that stands for transparency */
    gboolean offers_key; /* filled in: `key` may be one, and was not used */
    int animations;      /* filled in: how many of a tileset's became tiles */
    int shaped_tiles;    /* filled in: how many of a tileset's have collision shapes */
    gboolean has_offset; /* filled in: the tileset has a drawing offset */
} RsNewTheme;

/* Writes nothing unless the theme loads, and replaces no file. */
gboolean rs_theme_new_write(RsNewTheme *plan, const char *folder, GError **error);
/* Afterwards: sentences on what the tileset says and the theme does not, or NULL. The caller frees
 * it. */
char *rs_theme_new_describe_loss(const RsNewTheme *plan);
