/* Values as a room file has them: named texts. A field (field.h) gives one its type. */
#pragma once

#include "base/array.h"

typedef struct {
    char *key;
    char *value;
    int line, column; /* in the file as it was read, from 1; 0 for one that was set since */
} RsValue;

/* An empty array of RsValue that frees their texts. */
GArray *rs_values_new(void);
GArray *rs_values_copy(const GArray *values);
/* The first with that key, or NULL. */
const char *rs_values_get(const GArray *values, const char *key);
/* It keeps its place in the list. A NULL `value` removes it. */
void rs_values_set(GArray *values, const char *key, const char *value);

/* A list's items: "coins, 'red, ripe apple'". An item in single or double quotes may hold anything,
 * and a doubled quote stands for one. NULL when a quote is not closed. The caller frees it. */
GStrv rs_list_split(const char *text);
/* The reverse, for NULL-terminated `items`. The caller frees it. */
char *rs_list_join(const char *const *items);
