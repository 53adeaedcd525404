/* A document's sheets, and the tiles on them. */
#pragma once

#include "base/sheet_grid.h"
#include "session/theme/theme_document.h"

/* The sheets' names. The caller frees the list. */
GStrv rs_theme_sheet_list(const RsThemeDocument *document);
/* Adds the PNG `path` with the grid that it seems to have, and returns the sheet's name. The
 * caller frees that. */
char *rs_theme_sheet_add(RsThemeDocument *document, const char *path, GError **error);
/* The path of its picture. The caller frees it. */
char *rs_theme_sheet_path(const RsThemeDocument *document, const char *sheet);

RsSheetGrid rs_theme_sheet_grid(const RsThemeDocument *document, const char *sheet);
/* The tile size of a theme's only sheet is the theme's too. */
void rs_theme_sheet_set_grid(RsThemeDocument *document, const char *sheet, RsSheetGrid grid);

/* The sheet that a tile's entry, or a layout's, lies on. It borrows from the document's view. */
const char *rs_theme_sheet_of(const RsThemeDocument *document, const cJSON *entry);
/* The columns and rows that such an entry covers; empty when it is not placed by them. */
RsRect rs_theme_sheet_cells_of(const cJSON *entry);

/* The name of the tile on those cells, or for one cell of any that begins there. Where there is
 * none it adds one, named after `stem`, which the caller must use and commit. The caller frees the
 * name. */
char *rs_theme_sheet_tile_at(RsThemeDocument *document, const char *sheet, RsRect cells,
                             const char *stem);
