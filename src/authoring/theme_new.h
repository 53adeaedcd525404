/* Makes a new theme's folder: from a sheet that holds a stock layout, or with a labelled blank
 * sheet for an artist to paint over. Either way the theme draws every room at once. */
#pragma once

#include "base/sheet_grid.h"
#include "model/markers.h"
#include "theme/layout.h"

typedef struct {
    const char *name;       /* NULL for the folder's */
    const RsLayout *layout; /* of the walls */
    const char *sheet;      /* a PNG to copy into the folder; NULL for a blank one */
    RsSheetGrid grid;       /* a field below 0 is guessed, and filled in */
    /* By built-in marker, its column and row on `sheet`: for walls, where the layout begins. A
     * marker whose column is below 0 gets a plain tile. */
    RsPoint places[RS_BUILT_IN_MARKERS];
} RsNewTheme;

/* Writes nothing unless the theme loads, and replaces no file. */
gboolean rs_theme_new_write(RsNewTheme *plan, const char *folder, GError **error);
