/* Edits to a recipe's JSON. They cope with any JSON, right or wrong: the preview says what is. */
#pragma once

#include "dungeon/architect.h"

/* One grown level from the folder `library`, as the recipe is to name it. */
cJSON *rs_recipe_json_new(const char *library, const char *theme);

/* The member `key` as a list, which is made if it is missing or something else. */
cJSON *rs_recipe_json_list(cJSON *object, const char *key);
/* A string or a list of them as "a, b". The caller frees it. */
char *rs_recipe_json_join(const cJSON *value);
/* The same as a list, which may be empty. The caller frees it. */
GStrv rs_recipe_json_strings(const cJSON *value);
/* What stands between commas, without blanks around it or empty parts. The caller frees it. */
GStrv rs_recipe_json_split(const char *text);

int rs_recipe_json_level_count(const cJSON *recipe);
/* NULL when there is no such object. */
cJSON *rs_recipe_json_level(const cJSON *recipe, int index);
/* The level's member `key`, or else the recipe's; or NULL. */
const cJSON *rs_recipe_json_setting(const cJSON *recipe, int index, const char *key);

/* Adds a copy of the level at `index` after it, or a first level. */
void rs_recipe_json_add_level(cJSON *recipe, int index);
void rs_recipe_json_remove_level(cJSON *recipe, int index);
void rs_recipe_json_move_level(cJSON *recipe, int from, int to);

/* Drops the settings that the new architect has no use for, and gives `graph` one to start from. */
void rs_recipe_json_set_architect(cJSON *level, const RsArchitect *architect);

/* Whether one key of that name opens one lock in the level at `index`. */
gboolean rs_recipe_json_is_spent(const cJSON *recipe, int index, const char *name);
void rs_recipe_json_set_spent(cJSON *recipe, int index, const char *name, gboolean spent);

/* A level has one "graph", which counts as graph 0, or several "graphs". */
int rs_recipe_json_graph_count(const cJSON *level);
/* NULL when there is no such object. */
cJSON *rs_recipe_json_graph(const cJSON *level, int index);
/* The same, but what is missing or no object becomes an empty graph. */
cJSON *rs_recipe_json_make_graph(cJSON *level, int index);
/* Adds a copy of the graph at `index` as the last. */
void rs_recipe_json_add_graph(cJSON *level, int index);
void rs_recipe_json_remove_graph(cJSON *level, int index);
