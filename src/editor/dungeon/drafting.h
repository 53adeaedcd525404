/* What the parts of the dungeon page share: the recipe being edited, the seed, the chosen level and
 * node, and the preview, which is built again on another thread after every change.
 *
 * Signals, none with arguments:
 *   "replaced"  The recipe or the chosen level is another one, or was changed in a way that forms
 *               do not know of. They must be filled in afresh.
 *   "changed"   Anything changed: an edit, the seed, a save. It follows "replaced" too.
 *   "built"     There is a new preview. The old one stays valid until the handlers have run.
 *   "selected"  The chosen node is another one. */
#pragma once

#include "edit/dungeon_preview.h"
#include "edit/json_draft.h"
#include "editor/workspace.h"

#define RS_TYPE_DRAFTING (rs_drafting_get_type())
G_DECLARE_FINAL_TYPE(RsDrafting, rs_drafting, RS, DRAFTING, GObject)

/* Read the fields freely; change them through the functions. */
struct _RsDrafting {
    GObject parent;
    RsWorkspace *workspace;
    GPtrArray *paths;   /* of the library's recipes, and of any other that is open; sorted */
    char *path;         /* of the one that shows */
    RsJsonDraft *draft; /* NULL when that is no JSON */
    GError *error;      /* why */
    guint filling;      /* counts "replaced" */
    guint32 seed;
    int level;
    int node;                  /* or -1 */
    RsDungeonPreview *preview; /* NULL until the first is built */
    GCancellable *building;    /* NULL unless one is being built */

    GHashTable *open; /* by path; one with unsaved edits stays when another shows */
    struct RsMonitor *monitor;
    char *folder; /* of the library that `paths` is of */
    gboolean shown, stale;
};

RsDrafting *rs_drafting_new(RsWorkspace *workspace);
/* Returns `self`, with a reference that lasts as long as the GObject `borrower`. */
RsDrafting *rs_drafting_lend(RsDrafting *self, gpointer borrower);
RsDrafting *rs_drafting_lent_to(gpointer borrower);
/* Nothing is built while the page is hidden. */
void rs_drafting_set_shown(RsDrafting *self, gboolean shown);

/* `path` must not be one of its own strings. */
void rs_drafting_open(RsDrafting *self, const char *path);
/* Writes a new recipe there and opens it. Both report their own failure. */
void rs_drafting_create(RsDrafting *self, const char *path);
void rs_drafting_save(RsDrafting *self);

void rs_drafting_set_seed(RsDrafting *self, guint32 seed);
void rs_drafting_set_level(RsDrafting *self, int level);
void rs_drafting_set_node(RsDrafting *self, int node);

/* The chosen level in the draft, to read or edit; or NULL. Ask afresh for each edit. */
cJSON *rs_drafting_level_json(RsDrafting *self);
/* The chosen level of the preview, or NULL. */
const RsPreviewLevel *rs_drafting_built_level(RsDrafting *self);

/* Ends an edit of the draft by a form; see rs_json_draft_commit() for `editor`. */
void rs_drafting_commit(RsDrafting *self, gconstpointer editor);
/* Ends an edit after which the forms are filled in afresh, for `level`. */
void rs_drafting_restructure(RsDrafting *self, int level);
/* Undo for -1, redo for 1. */
void rs_drafting_step(RsDrafting *self, int steps);
