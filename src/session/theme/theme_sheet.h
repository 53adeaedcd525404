/* A document's sheets, and the tiles on them. */
#pragma once

#include "base/sheet_grid.h"
#include "session/theme/theme_document.h"

/* The sheets' names. The caller frees the list. */
GStrv rs_theme_sheet_list(const RsThemeDocument *document);
/* Adds the PNG `path` with the grid that it seems to have, and returns the sheet's name. The
 * caller frees that. */
char *rs_theme_sheet_add(RsThemeDocument *document, const char *path, GError **error);
/* Has tiles and layouts name the theme's only sheet, before it gets others. The caller commits. */
void rs_theme_sheet_name_only(RsThemeDocument *document);
/* The path of its picture. The caller frees it. */
char *rs_theme_sheet_path(const RsThemeDocument *document, const char *sheet);

RsSheetGrid rs_theme_sheet_grid(const RsThemeDocument *document, const char *sheet);
/* A map's cells follow the grid of a theme's only sheet, until their size is set apart. */
void rs_theme_sheet_set_grid(RsThemeDocument *document, const char *sheet, RsSheetGrid grid);

/* The size of a map's cell. Setting it leaves every sheet's grid as it is. */
RsPoint rs_theme_sheet_cell_size(const RsThemeDocument *document);
void rs_theme_sheet_set_cell_size(RsThemeDocument *document, RsPoint cell);
/* The colour 0xrrggbb that stands for transparency, if it has one. NULL sets none. */
gboolean rs_theme_sheet_key(const RsThemeDocument *document, const char *sheet, guint32 *key);
void rs_theme_sheet_set_key(RsThemeDocument *document, const char *sheet, const guint32 *key);

/* Its picture, without that colour. */
RsImage *rs_theme_sheet_load(const RsThemeDocument *document, const char *sheet, GError **error);
/* A text that changes when an edit changes what that gives. The caller frees it. */
char *rs_theme_sheet_version(const RsThemeDocument *document, const char *sheet);
/* Gives the sheet another picture. The caller commits. */
void rs_theme_sheet_set_picture(RsThemeDocument *document, const char *sheet, const char *path,
                                RsSheetGrid grid, const guint32 *key);

/* The sheet that a tile's entry, or a layout's, lies on. It borrows from the document's view. */
const char *rs_theme_sheet_of(const RsThemeDocument *document, const cJSON *entry);
/* The columns and rows that such an entry covers; empty when it is not placed by them. */
RsRect rs_theme_sheet_cells_of(const cJSON *entry);

/* The name of the tile on those cells, or for one cell of any that begins there. Where there is
 * none it adds one, named after `stem`, which the caller must use and commit. The caller frees the
 * name. */
char *rs_theme_sheet_tile_at(RsThemeDocument *document, const char *sheet, RsRect cells,
                             const char *stem);
