/* A copy of the studio's unsaved document in the user's state folder, so that it survives a crash.
 * There is one for each library, known by its `root`. */
#pragma once

#include "session/theme/theme_document.h"

/* A saved document empties the stash. */
gboolean rs_theme_stash_put(const RsThemeDocument *document, const char *root, GError **error);
void rs_theme_stash_drop(const char *root);
/* The stashed document, for the caller to free; or NULL. */
RsThemeDocument *rs_theme_stash_get(const char *root);
