/* Recipes written in a test, in which ' stands for ". Their library is the folder "rooms". */
#pragma once

#include "dungeon/dungeon.h"
#include "support/support.h"

#define RECIPE_PATH "test.dungeon.json"

/* Writes rooms/NAME.room. */
#define write_room(name, ...) write_room_rows(name, (const char *const[]){__VA_ARGS__, NULL})
void write_room_rows(const char *name, const char *const *rows);
/* A box with a door of `door_width` in the middle of each side, after the `header` lines. With a
 * width of 0 it has `doors: any`. */
void write_box(const char *name, const char *header, int width, int height, int door_width);
/* `count` boxes, all of different sizes, with doors one cell wide. */
void write_boxes(int count);

/* Writes RECIPE_PATH with these levels. */
void write_recipe(const char *levels, ...) G_GNUC_PRINTF(1, 2);
RsRecipe *load_recipe(void);
/* Its first level. */
RsLevel *build_level(guint32 seed);

/* The message with which the recipe is refused, before any seed is tried. */
void assert_refused(const char *part);

/* Writes the dungeons of the first seeds to "out/SEED", and has the benchmark's checker, which
 * shares no code with the architects, judge them. */
void assert_sound(const char *recipe, int seeds);
Run run_checker(const char *recipe, const char *folder);

int count_different_rooms(const RsLevel *level);
int count_marker(const RsLevel *level, guint8 marker);
gboolean node_has_tag(const RsLevel *level, int node, const char *tag);
