/* A theme while the studio edits it: its JSON, compiled again after each edit, with undo.
 *
 * An edit changes `json` and then calls rs_theme_draft_commit(). Keys that no edit touches stay as
 * they are, and so do the file's comments. The other theme_*.c files here hold the edits. */
#pragma once

#include "base/json_original.h"
#include "edit/json_history.h"
#include "model/theme.h"

typedef struct {
    char *path;              /* the file that it is compiled as */
    RsJsonOriginal original; /* zeroed for a new theme */
    gboolean overtaken;      /* `json` stems from an older file than `original` */
    cJSON *json;             /* what the file will say */
    cJSON *inherited;        /* what the themes that it extends say, as one theme */
    cJSON *view;             /* `json` laid over `inherited`; replaced by each commit */
    RsTheme *theme;          /* the last state that compiled; never NULL */
    GError *error;           /* why this state does not, or NULL */

    RsJsonHistory history;
    GHashTable *made_tiles; /* the names of tiles to drop once nothing uses them */
} RsThemeDraft;

/* It fails when the theme does not load. */
RsThemeDraft *rs_theme_draft_open(const char *path, GError **error);
/* A theme that has no sheet and draws nothing, for the library whose root is `root`. */
RsThemeDraft *rs_theme_draft_new(const char *name, const char *root);
void rs_theme_draft_free(RsThemeDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsThemeDraft, rs_theme_draft_free)

/* Ends an edit of `json`, as one undo step. */
void rs_theme_draft_commit(RsThemeDraft *draft);
/* Compiles it again, because a sheet may have changed. */
void rs_theme_draft_compile(RsThemeDraft *draft);
/* `steps` is -1 for undo and 1 for redo. */
void rs_theme_draft_step(RsThemeDraft *draft, int steps);

void rs_theme_draft_set_name(RsThemeDraft *draft, const char *name);

/* The entry `name` of "sheets", "tiles" or "markers" as it counts, or NULL. It borrows from
 * `view`. */
const cJSON *rs_theme_draft_entry(const RsThemeDraft *draft, const char *section, const char *name);
/* The same entry in `json`, to edit: a copy of the inherited one or an empty one, if need be. */
cJSON *rs_theme_draft_own_entry(RsThemeDraft *draft, const char *section, const char *name);
/* `stem`, or else the first of "stem-2", "stem-3" and so on that `section` lacks. The caller frees
 * it. */
char *rs_theme_draft_free_name(const RsThemeDraft *draft, const char *section, const char *stem);
