/* The pass that io/json.c makes before cJSON sees a text. */
#pragma once

#include <glib.h>

/* Checks that `text` is one JSON value, and overwrites its comments and trailing commas with
 * spaces. Returns the byte offset (guint32) of every value in the order they are written; for a
 * member, that of its key. */
GArray *rs_json_scan(char *text, const char *path, GError **error);
