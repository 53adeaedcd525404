/* The open library and the chosen theme, kept up to date with their files.
 *
 * Signals, with the arguments that follow the open library:
 *   "library-changed" ()           The old library stays valid until the handlers have run.
 *   "theme-changed" ()             The theme or its error is different.
 *   "files-changed" (GHashTable *) The set of paths that some program wrote, made or removed.
 *   "notice" (const char *)        Once: not every folder can be watched. */
#pragma once

#include "io/monitor.h"
#include "theme/theme.h"

#include <gio/gio.h>

#define RS_TYPE_OPEN_LIBRARY (rs_open_library_get_type())
G_DECLARE_FINAL_TYPE(RsOpenLibrary, rs_open_library, RS, OPEN_LIBRARY, GObject)

/* Read the fields freely; change them through the functions. */
struct _RsOpenLibrary {
    GObject parent;
    RsLibrary *library; /* NULL until one is open */
    char *digest;       /* of the library as it was listed */
    GCancellable *scan; /* of the listing under way on another thread, or NULL */
    char *spec;
    char *listed_spec; /* what the settings file named when it was last read */
    RsTheme *theme;
    GError *theme_error;
    GPtrArray *theme_files; /* absolute */
    RsMonitor *monitor;
};

RsOpenLibrary *rs_open_library_new(void);

/* Opens the folder at the absolute `path`. For a room it opens the library around it, which holds
 * only that room until another thread has listed the rest. `theme`, which may be NULL, serves if
 * the library names none. On failure nothing changes. */
gboolean rs_open_library_open(RsOpenLibrary *self, const char *path, const char *theme,
                              GError **error);
/* Lists the library again. On failure nothing changes. */
gboolean rs_open_library_rescan(RsOpenLibrary *self, GError **error);

/* Makes it the library's theme, in its settings file if it has one. It fails only when that cannot
 * be saved: a theme that does not load leaves the last good one, and an error to show. */
gboolean rs_open_library_set_theme(RsOpenLibrary *self, const char *spec, GError **error);
