/* The rooms that a level would take but its architect cannot use, by reason. Rooms that the recipe
 * itself keeps out, by tags or rules, are not among them. */
#pragma once

#include "dungeon/recipe.h"

typedef struct {
    const char *reason; /* a phrase about one room: "it has no floor" */
    GPtrArray *files;   /* in the library */
} RsUnusable;

/* RsUnusable for the level at `index`, the commonest reason first. It borrows from the recipe. */
GArray *rs_unusable_find(const RsRecipe *recipe, guint index);

/* "3 of 74 rooms cannot be used", and a line for each reason; NULL when all can. The caller frees
 * it. */
char *rs_unusable_describe(const RsRecipe *recipe, guint index);
