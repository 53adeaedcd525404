/* A theme with its pieces numbered as an earlier version of it had them, so that maps which were
 * written with that version still show the right art. */
#pragma once

#include "theme/theme.h"

/* The numbers that were given out: piece N is element N - 1, and lies on `atlas` in that place. */
typedef struct {
    GArray *pieces; /* RsPiece: only names and frames count. With the name "" its pixels do. */
    int columns;
    const RsImage *atlas; /* NULL when its tiles had another size */
} RsNumbering;

/* A theme that draws as `theme` does, under the given `id`. A piece keeps its earlier number while
 * it has the same name and as many frames. One that is gone stays on the atlas, `retired`, and new
 * ones come last. With no `earlier`, the numbers are those of `theme`. It fails when they run out.
 */
RsTheme *rs_theme_renumber(const RsTheme *theme, const char *id, const RsNumbering *earlier,
                           GError **error);

/* Frees what such a theme does not share with its `original`. For theme.c. */
void rs_theme_clear_renumbered(RsTheme *theme);
