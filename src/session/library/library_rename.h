/* New names for a tag, a tile and a theme, each planned as one RsLibraryChange together with all
 * that names them (session/library/references.h). `path` is the file of one of the library's
 * themes.
 */
#pragma once

#include "session/library/library_change.h"

/* Renaming a tag to one that rooms have already merges the two. */
RsLibraryChange *rs_library_plan_rename_tag(const char *root, const char *from, const char *to,
                                            GError **error);
/* The tile must be the theme's own. Themes that extend it follow. */
RsLibraryChange *rs_library_plan_rename_tile(const char *root, const char *path, const char *from,
                                             const char *to, GError **error);
/* A folder in `root`/themes follows the name. */
RsLibraryChange *rs_library_plan_rename_theme(const char *root, const char *path, const char *name,
                                              GError **error);
/* Whether the theme file is one that these can change. */
gboolean rs_library_owns_theme(const char *root, const char *path);
