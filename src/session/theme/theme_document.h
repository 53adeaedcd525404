/* A theme while the studio edits it: its JSON, compiled again after each edit, with undo.
 *
 * An edit changes `parent.json` and then calls rs_theme_document_commit(). Keys that no edit
 * touches stay as they are, and so do the file's comments. The other theme_*.c files here hold the
 * edits. */
#pragma once

#include "session/document/json_document.h"
#include "theme/theme.h"

#define RS_TYPE_THEME_DOCUMENT (rs_theme_document_get_type())
G_DECLARE_FINAL_TYPE(RsThemeDocument, rs_theme_document, RS, THEME_DOCUMENT, RsJsonDocument)

/* The path, below a library's root, of a theme that was never saved. No file is made there. */
#define RS_NEW_THEME_FILE RS_THEMES_FOLDER "/.new/" RS_THEME_FILE

struct _RsThemeDocument {
    RsJsonDocument parent;
    GPtrArray *ancestors; /* cJSON: the themes that it extends, nearest first */
    cJSON *inherited;     /* what the themes that it extends say, as one theme */
    cJSON *view;          /* `json` laid over `inherited`; replaced by each commit */
    RsTheme *theme;       /* the last state that compiled; never NULL */
    GError *error;        /* why this state does not, or NULL */

    GHashTable *made_tiles; /* the names of tiles to drop once nothing uses them */
};

/* It fails when the theme does not load. */
RsThemeDocument *rs_theme_document_open(const char *path, GError **error);
/* A theme that has no sheet and draws nothing, for the library whose root is `root`. */
RsThemeDocument *rs_theme_document_new(const char *name, const char *root);

/* Ends an edit of `json`, as one undo step. */
void rs_theme_document_commit(RsThemeDocument *document);
/* Compiles it again, because a sheet may have changed. */
void rs_theme_document_compile(RsThemeDocument *document);

void rs_theme_document_set_name(RsThemeDocument *document, const char *name);

/* The entry `name` of "sheets", "tiles" or "markers" as it counts, or NULL. It borrows from
 * `view`. */
const cJSON *rs_theme_document_entry(const RsThemeDocument *document, const char *section,
                                     const char *name);
/* The same entry in `json`, to edit: a copy of the inherited one or an empty one, if need be. */
cJSON *rs_theme_document_own_entry(RsThemeDocument *document, const char *section,
                                   const char *name);
/* `stem`, or else the first of "stem-2", "stem-3" and so on that `section` lacks. The caller frees
 * it. */
char *rs_theme_document_free_name(const RsThemeDocument *document, const char *section,
                                  const char *stem);
