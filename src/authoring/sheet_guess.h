/* Guesses from its pixels how a sheet is cut into tiles. */
#pragma once

#include "base/sheet_grid.h"

/* The likeliest square grid: one whose gaps are blank or repeat the tiles' edges, else the one
 * whose lines the picture changes on. It is 16 pixels when nothing tells. */
RsSheetGrid rs_sheet_grid_guess(const RsImage *sheet);
