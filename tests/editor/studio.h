/* Steps that the studio's window tests share. */
#pragma once

#include "driver.h"

#define COLUMNS 12
#define ROWS 10
#define THEME_FILE "lib/themes/caves/theme.json"

guint32 colour_of(int column, int row);
/* Tiles of 16 pixels with 1 between them, each of one colour. */
void write_sheet(const char *path);

/* Clicks a cell of a fitted picture. */
void click_in(Driver *driver, const char *name, RsPoint cells, int column, int row);
void click_tile(Driver *driver, int column, int row);
void wait_for_sample(Driver *driver, int x, int y, guint32 colour);

/* The studio on the library "lib", which has the room hall.room. */
Driver *open_studio(void);
void begin_with(Driver *driver, const char *sheet);
/* The same with THEME_FILE as the library's theme. It has such a sheet, the tiles "brick", "slab",
 * "hole" and "gate" on 0,0 to 3,0, and `rest`, in which ' stands for ". */
Driver *open_studio_on(const char *rest);
