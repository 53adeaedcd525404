/* Reading and changing a theme's JSON as its author wrote it. */
#pragma once

#include "base/grid.h"
#include "io/json.h"

/* The member's text, or NULL. `object` may be NULL, here and below. */
const char *rs_theme_json_text(const cJSON *object, const char *key);
double rs_theme_json_number(const cJSON *object, const char *key, double otherwise);
/* Reads a pair, which one number may stand for. */
RsPoint rs_theme_json_pair(const cJSON *object, const char *key, RsPoint otherwise);
void rs_theme_json_set_pair(cJSON *object, const char *key, RsPoint pair);
/* Leaves the member out when `value` is `otherwise`. */
void rs_theme_json_set_number(cJSON *object, const char *key, double value, double otherwise);
/* The member, which is added as an empty object when it is missing. */
cJSON *rs_theme_json_object(cJSON *object, const char *key);

/* Removes the keys that say how a marker or a rule is drawn. */
void rs_theme_json_drop_drawing(cJSON *entry);
/* The item of `list` with that "name", or NULL. */
cJSON *rs_theme_json_find_named(const cJSON *list, const char *name);
