/* One YAML document as a tree. Every scalar is a string, as it was written, and an alias is null.
 */
#pragma once

#include "io/json.h"

/* `text` begins on line `first_line` of `path`, which errors name. An empty document gives null.
 * The caller frees the tree. */
cJSON *rs_yaml_parse(const char *text, gsize length, const char *path, int first_line,
                     GError **error);
