/* What the Import dialog shows of an import before it is written, and after. */
#pragma once

#include "batch/import_learn.h"

/* The room's part of its map, as the map's own tool draws it. NULL with no error when it has no
 * map, or nothing of it shows. */
RsImage *rs_import_result_draw(const RsImportRoom *room, RsMapPictures *pictures, GError **error);
/* A name for the theme that would be learned from the file or folder. The caller frees it. */
char *rs_import_result_theme_name(const char *path);
/* One of the bundled rooms: each `number` gives the next. NULL when there is none. */
RsRoom *rs_import_result_sample(guint number);
/* A line on what was learned, and one of advice if there is any. The caller frees it. */
char *rs_import_result_summary(const RsImportTheme *theme);
/* What was learned, changed and left out, and every problem and note; "" when there is nothing to
 * tell. `theme` may be NULL. The caller frees it. */
char *rs_import_result_account(const RsImport *import, const RsImportReport *report,
                               const RsImportTheme *theme, gboolean with_pins);
