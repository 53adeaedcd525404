/* Values of a recipe as they are typed in an entry. Text that makes no sense is kept as a text, so
 * that the recipe's reader names it. Empty text gives NULL, and NULL empty text. The caller frees
 * what each function returns. */
#pragma once

#include "io/json.h"

/* "0.5" or "0,5". */
cJSON *rs_typed_number_read(const char *text);
char *rs_typed_number_print(const cJSON *value);

/* A "where": "difficulty=3..5, biome=crypt|sewer, dark=true". */
cJSON *rs_typed_where_read(const char *text);
char *rs_typed_where_print(const cJSON *where);
