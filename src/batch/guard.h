/* Knows a source file when it meets one, so that no output replaces it. It goes by what a file
 * holds and what it is called, and for a sheet by the themes near it, so the command need never
 * have read it. Safe from any thread. */
#pragma once

#include <glib.h>

typedef enum {
    RS_SOURCE_NONE,
    RS_SOURCE_ROOM,
    RS_SOURCE_THEME,
    RS_SOURCE_SHEET,
    RS_SOURCE_RECIPE,
    RS_SOURCE_MARKERS,
    RS_SOURCE_LEGEND,
    RS_SOURCE_SETTINGS, /* of a library, of the game, or its kinds */
} RsSourceKind;

/* Fails if the file `path` is a source, unless of the kind that the designer `asked` to replace. */
gboolean rs_guard_check(const char *path, RsSourceKind asked, GError **error);

/* Sets that error, and returns FALSE. `kind` may be RS_SOURCE_NONE when it is not known. */
gboolean rs_guard_refuse(const char *path, RsSourceKind kind, GError **error);

/* Writes an output that stands alone, unless it would replace a source. */
gboolean rs_guard_save(const char *path, const char *text, GError **error);
