/* A small library for window tests: the room HALL, in a theme of flat colours. */
#pragma once

#include "driver.h"

#define HALL "library/hall.room"
#define HALL_ROWS "#########\n#S......#\n#.......#\n#......E#\n#########\n"
#define FLAT_THEME "library/themes/flat/theme.json"
#define FLAT_WALL 0x0000ffU
#define FLAT_FLOOR 0x00ff00U
#define FLAT_SPARE 0xff00ffU /* the tile "spare", which only a pin gives */

void write_hall(void);
void write_flat_sheet(guint32 wall);
void write_flat_theme(void);
/* write_hall(), and the editor on it. */
Driver *start_on_hall(void);

/* Presses Ctrl+S, and waits until HALL holds `part`. */
void expect_saved(Driver *driver, const char *part);
void expect_colour(Driver *driver, int x, int y, guint32 colour);
