/* A recipe, NAME.dungeon.json (docs/dungeons.md), with the rooms of its library read and ready.
 * It never changes once loaded, so threads may share it and build from it many times. */
#pragma once

#include "model/theme.h"

#define RS_RECIPE_SUFFIX ".dungeon.json"
#define RS_RECIPE_MAX_LEVELS 100

typedef struct {
    char *path;
    char *library;         /* the library's folder, as a path to open */
    GPtrArray *plans;      /* one for each level; dungeon/plan.h */
    struct RsStock *stock; /* dungeon/stock.h */
} RsRecipe;

/* Both refuse a recipe that no seed could satisfy, and say what would mend it. */
RsRecipe *rs_recipe_load(const char *path, GError **error);
/* Reads `bytes` as if they were the file `path`, which need not exist. */
RsRecipe *rs_recipe_parse(const void *bytes, gsize size, const char *path, GError **error);
RsRecipe *rs_recipe_ref(const RsRecipe *recipe);
void rs_recipe_unref(RsRecipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsRecipe, rs_recipe_unref)

/* Loads the theme of the level at `index`, from 0: a path from the recipe's folder, a theme of its
 * library, or a bundled one. Building a dungeon needs no theme. */
RsTheme *rs_recipe_open_theme(const RsRecipe *recipe, guint index, GError **error);
