/* A recipe, NAME.dungeon.json (docs/dungeons.md), with the rooms of its library read and ready.
 * It never changes once loaded, so threads may share it and build from it many times. */
#pragma once

#include "model/room_source.h"
#include "theme/theme.h"

#define RS_RECIPE_SUFFIX ".dungeon.json"
/* The one that the editor takes, where a library has several. */
#define RS_DEFAULT_RECIPE "default" RS_RECIPE_SUFFIX
#define RS_RECIPE_MAX_LEVELS 100
/* Of all the levels together. */
#define RS_RECIPE_MAX_CELLS (2 * 4096 * 4096)

typedef struct {
    char *path;
    char *library;           /* the library's folder, as a path to open */
    GPtrArray *plans;        /* one for each level; dungeon/plan.h */
    struct RsStock *stock;   /* dungeon/stock.h */
    struct RsUnique *unique; /* dungeon/unique.h; or NULL */
    GPtrArray *warnings;     /* whole lines about idle settings and rooms that were left out */
} RsRecipe;

/* This and rs_recipe_parse() refuse a recipe that no seed could satisfy, and say what would mend
 * it. */
RsRecipe *rs_recipe_load(const char *path, GError **error);

/* Reads `bytes` as if they were the file `path`, which need not exist. Its rooms come from
 * `source`. */
RsRecipe *rs_recipe_parse(const void *bytes, gsize size, const char *path,
                          const RsRoomSource *source, GError **error);

void rs_recipe_unref(RsRecipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsRecipe, rs_recipe_unref)

/* Loads the theme of the level at `index`, from 0: a path from the recipe's folder, a theme of its
 * library, or a bundled one. Building a dungeon needs no theme. */
RsTheme *rs_recipe_open_theme(const RsRecipe *recipe, guint index, GError **error);
/* The file that it would load. The caller frees it. */
char *rs_recipe_find_theme(const RsRecipe *recipe, guint index, GError **error);
