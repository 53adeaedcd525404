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

/* What one job has learned of the themes around its outputs. */
typedef struct RsGuard RsGuard;

RsGuard *rs_guard_new(void);
void rs_guard_free(RsGuard *guard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsGuard, rs_guard_free)

/* Names sources that are in use, wherever they lie. Call it before threads share the guard. */
void rs_guard_protect(RsGuard *guard, const GPtrArray *paths);
/* Fails if `path` is one of those. */
gboolean rs_guard_check_in_use(const RsGuard *guard, const char *path, GError **error);

/* Fails if the file `path` is a source, unless of the kind that the designer `asked` to replace.
 * `guard` may be NULL for a single file. */
gboolean rs_guard_check(RsGuard *guard, const char *path, RsSourceKind asked, GError **error);

/* Writes an output that stands alone, unless it would replace a source. */
gboolean rs_guard_save(const char *path, const char *text, RsSourceKind asked, GError **error);
