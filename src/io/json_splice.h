/* Writes changes into a JSON text that a person typed, and leaves the rest as it is: comments,
 * layout, key order and the spelling of numbers. */
#pragma once

#include "io/json.h"

/* A text that reads as `wanted` and differs from the UTF-8 `text` only where the values do. A
 * comment moves with the member after it. The caller frees the result. */
char *rs_json_splice(const char *text, const cJSON *wanted);
