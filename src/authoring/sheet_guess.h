/* Guesses from its pixels how a sheet is cut into tiles. */
#pragma once

#include "base/sheet_grid.h"

/* The likeliest square grid of 8 to 256 pixels: one whose gaps are blank or repeat the tiles'
 * edges, else the one whose lines the picture changes on. It is 16 pixels when nothing tells. */
RsSheetGrid rs_sheet_grid_guess(const RsImage *sheet);

typedef enum {
    RS_KEY_NONE,
    RS_KEY_POSSIBLE, /* pure cyan or green: to offer */
    RS_KEY_LIKELY,   /* magenta: to use, and say so */
} RsKeyGuess;

/* Whether a sheet with no transparency has a colour that stands for it. `*key` gets 0xrrggbb. */
RsKeyGuess rs_sheet_key_guess(const RsImage *sheet, guint32 *key);
