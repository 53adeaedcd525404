/* A JSON file as it was last read or saved, so that the next save keeps its comments, layout and
 * encoding wherever the values stay. A zeroed one stands for a file that is not there yet. */
#pragma once

#include "io/json.h"
#include "io/text.h"

typedef struct {
    char *text;
    RsEncoding encoding;
} RsJsonOriginal;

void rs_json_original_clear(RsJsonOriginal *original);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsJsonOriginal, rs_json_original_clear)

/* Reads the file into a zeroed `original`, and returns its object for the caller to edit and free.
 */
cJSON *rs_json_original_load(RsJsonOriginal *original, const char *path, GError **error);

/* The bytes of the file that says `json`. */
GBytes *rs_json_original_print(const RsJsonOriginal *original, const cJSON *json);
