/* The user's own copy of the bundled library, so that installed files are never edited. */
#pragma once

#include <glib.h>

/* Its folder, in rs_system_libraries_folder(); the copy is made if it is not there. Where that
 * cannot be written, it goes to a new temporary folder and `*temporary` is set. The caller frees
 * it. */
char *rs_starter_library(gboolean *temporary, GError **error);

/* Makes a library with no rooms in a new or empty `folder`, with or without the bundled markers and
 * kinds. */
gboolean rs_starter_new_library(const char *folder, gboolean markers, gboolean kinds,
                                GError **error);

/* Where the absolute `path` lies below the installed library; NULL for any other path, and in a
 * checkout, whose rooms are sources. The caller frees it. */
char *rs_starter_installed_part(const char *path);
