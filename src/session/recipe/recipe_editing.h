/* What the parts of the dungeon page share: the recipe being edited, the seed, the chosen level and
 * node, and the preview, which is built again on another thread after every change.
 *
 * Signals:
 *   "replaced"  The recipe or the chosen level is another one, or was changed in a way that forms
 *               do not know of. They must be filled in afresh.
 *   "changed"   Anything changed: an edit, the seed, a save. It follows "replaced" too.
 *   "built"     There is a new preview. The old one stays valid until the handlers have run.
 *   "selected"  The chosen node is another one.
 *   "room-wanted" (const char *, const RsPoint *)  A part asks to show that room, at a cell or
 * NULL. */
#pragma once

#include "session/document/json_document.h"
#include "session/recipe/dungeon_preview.h"
#include "session/session.h"

#define RS_TYPE_RECIPE_EDITING (rs_recipe_editing_get_type())
G_DECLARE_FINAL_TYPE(RsRecipeEditing, rs_recipe_editing, RS, RECIPE_EDITING, GObject)

/* Read the fields freely; change them through the functions. */
struct _RsRecipeEditing {
    GObject parent;
    RsSession *session;
    GPtrArray *paths;         /* of the library's recipes, and of any other that is open; sorted */
    char *path;               /* of the one that shows */
    RsJsonDocument *document; /* NULL when that is no JSON */
    GError *error;            /* why */
    guint filling;            /* counts "replaced" */
    guint32 seed;
    int level;
    int node;                  /* or -1 */
    RsDungeonPreview *preview; /* NULL until the first is built */
    GCancellable *building;    /* NULL unless one is being built */

    char *folder; /* of the library that `paths` is of */
    gboolean shown, stale;
};

/* The paths of the recipes in `library`. The caller frees the array. */
GPtrArray *rs_recipe_editing_list(const RsLibrary *library);

RsRecipeEditing *rs_recipe_editing_new(RsSession *session);
/* Returns `self`, with a reference that lasts as long as the GObject `borrower`. */
RsRecipeEditing *rs_recipe_editing_lend(RsRecipeEditing *self, gpointer borrower);
RsRecipeEditing *rs_recipe_editing_lent_to(gpointer borrower);
/* Nothing is built while the page is hidden. */
void rs_recipe_editing_set_shown(RsRecipeEditing *self, gboolean shown);

/* `path` may be its own `path`, but none of `paths`. */
void rs_recipe_editing_open(RsRecipeEditing *self, const char *path);
/* Opens the recipe, and first writes a new one there if there is none. */
gboolean rs_recipe_editing_create(RsRecipeEditing *self, const char *path, GError **error);

void rs_recipe_editing_set_seed(RsRecipeEditing *self, guint32 seed);
void rs_recipe_editing_set_level(RsRecipeEditing *self, int level);
void rs_recipe_editing_set_node(RsRecipeEditing *self, int node);

/* The chosen level in the document, to read or edit; or NULL. Ask afresh for each edit. */
cJSON *rs_recipe_editing_level_json(RsRecipeEditing *self);
/* The chosen level of the preview, or NULL. */
const RsPreviewLevel *rs_recipe_editing_built_level(RsRecipeEditing *self);

/* Ends an edit after which the forms are filled in afresh, for `level`. */
void rs_recipe_editing_restructure(RsRecipeEditing *self, int level);
