/* Saves a draft into its theme's folder. `root` is the open library's. */
#pragma once

#include "edit/theme_draft.h"

/* Whether saving makes a folder in `root`/themes: for a new theme, and for a bundled one, which is
 * never written to. */
gboolean rs_theme_save_makes_folder(const RsThemeDraft *draft);
/* Whether another program has changed the file that a save would replace. */
gboolean rs_theme_save_would_overwrite(const RsThemeDraft *draft);

/* Saves the draft, with a copy of each sheet that was added to it. It refuses a draft that does not
 * compile. Returns what rs_theme_open() finds the theme by, with `root` as its base; the caller
 * frees that. */
char *rs_theme_save(RsThemeDraft *draft, const char *root, GError **error);
