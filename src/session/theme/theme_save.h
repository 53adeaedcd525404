/* Saves a document into its theme's folder. `root` is a library's. */
#pragma once

#include "session/theme/theme_document.h"

/* Whether saving makes a folder in `root`/themes: for a new theme, and for a bundled one, which is
 * never written to. */
gboolean rs_theme_save_makes_folder(const RsThemeDocument *document);

/* What rs_document_save() does for a theme, in the document's `root`: it saves it with a copy of
 * each sheet that was added, and refuses one that does not compile. */
gboolean rs_theme_save(RsDocument *base, GError **error);
/* What rs_theme_open() finds the saved theme by, with `root` as its base. The caller frees it. */
char *rs_theme_save_spec(const RsThemeDocument *document, const char *root);
/* The name that its file gives it, when it has been renamed since; else NULL. The caller frees it.
 */
char *rs_theme_save_former_name(const RsThemeDocument *document);
/* Gives it that name again, as an edit. */
void rs_theme_save_restore_name(RsThemeDocument *document);
/* The folder in `root`/themes for the theme in the folder `own` once it is called `name`. The
 * caller frees it. */
char *rs_theme_save_folder_for(const char *name, const char *root, const char *own);

/* Each of these writes a new theme into `root`/themes, changes no other, and returns the path of
 * its file, which the caller frees. */

/* The document as it stands, unsaved edits included, with its sheets. */
char *rs_theme_save_copy(RsThemeDocument *document, const char *name, const char *root,
                         GError **error);
/* A theme that extends the saved document, with copies of its sheets to paint over or replace. */
char *rs_theme_save_new_look(RsThemeDocument *document, const char *name, const char *root,
                             GError **error);
/* From a Tiled tileset, as `roomsmith theme new` makes it. `loss` gets
 * rs_theme_new_describe_loss(). */
char *rs_theme_save_from_tileset(const char *tileset, const char *root, char **loss,
                                 GError **error);
