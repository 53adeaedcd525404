/* Saves a document into its theme's folder. `root` is the open library's. */
#pragma once

#include "session/theme/theme_document.h"

/* Whether saving makes a folder in `root`/themes: for a new theme, and for a bundled one, which is
 * never written to. */
gboolean rs_theme_save_makes_folder(const RsThemeDocument *document);
/* Whether another program has changed the file that a save would replace. */
gboolean rs_theme_save_would_overwrite(const RsThemeDocument *document);

/* Saves the document, with a copy of each sheet that was added to it. It refuses a document that
 * does not compile. Returns what rs_theme_open() finds the theme by, with `root` as its base; the
 * caller frees that. */
char *rs_theme_save(RsThemeDocument *document, const char *root, GError **error);
