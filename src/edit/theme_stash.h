/* A copy of the studio's unsaved draft in the user's state folder, so that it survives a crash.
 * There is one for each library, known by its `root`. */
#pragma once

#include "edit/theme_draft.h"

/* A saved draft empties the stash. */
gboolean rs_theme_stash_put(const RsThemeDraft *draft, const char *root, GError **error);
void rs_theme_stash_drop(const char *root);
/* The stashed draft, for the caller to free; or NULL. */
RsThemeDraft *rs_theme_stash_get(const char *root);
