/* Finds the tiles of one sheet again on another, by their pixels. */
#pragma once

#include "base/sheet_grid.h"

typedef struct {
    RsImage *image;
    RsSheetGrid grid;
    RsPoint count; /* columns and rows */
    int *looks;    /* row by row: a number that cells with the same pixels share, on both sheets */
} RsMatchedSheet;

typedef struct {
    RsMatchedSheet before, after;
    int blank; /* the look of an empty cell */
} RsSheetMatch;

/* Takes both images. The new one is cut into tiles of the old size, with the margin and spacing
 * under which most of them are found again. */
RsSheetMatch *rs_sheet_match_new(RsImage *before, RsSheetGrid grid, RsImage *after);
void rs_sheet_match_free(RsSheetMatch *match);

/* -1 off the sheet. */
int rs_sheet_match_look(const RsMatchedSheet *sheet, RsPoint cell);
/* The cell of the new sheet, nearest to `near`, that has that look. */
gboolean rs_sheet_match_find(const RsSheetMatch *match, int look, RsPoint near, RsPoint *found);
/* The likeliest place of a cell that was repainted: a cell that the old sheet lacks and that is
 * much like it, else `otherwise`. */
RsPoint rs_sheet_match_suggest(const RsSheetMatch *match, RsPoint cell, RsPoint otherwise);
/* Where the top left of the old sheet's `pixels` lies on the new, on or off its grid. */
gboolean rs_sheet_match_find_pixels(const RsSheetMatch *match, RsRect pixels, RsPoint *found);
