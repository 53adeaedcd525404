/* What the parts of the dungeon page share: the recipe being edited, the seed, the chosen level and
 * node, and the preview, which is built again on another thread after every change.
 *
 * Signals:
 *   "replaced"  The recipe or the chosen level is another one, or was changed in a way that forms
 *               do not know of. They must be filled in afresh.
 *   "changed"   Anything changed: an edit, the seed, a save. It follows "replaced" too.
 *   "built"     There is a new preview. The old one stays valid until the handlers have run.
 *   "selected"  The chosen node, link or step is another one.
 *   "graph-edited"  There is a new `drawn`, after an edit of the graph.
 *   "room-wanted" (const char *, const RsPoint *)  A part asks to show that room, at a cell or
 * NULL. */
#pragma once

#include "session/document/json_document.h"
#include "session/recipe/drawn_graph.h"
#include "session/recipe/dungeon_preview.h"
#include "session/recipe/key_colours.h"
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
    int graph;                 /* among the level's "graphs" */
    RsDrawnGraph *drawn;       /* that graph; empty for a level that has none */
    RsKeyColours *key_colours; /* of `drawn` and the built level */
    int node, link;            /* or -1, as one of them always is */
    int step;                  /* of the level's losing order, or -1 */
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
void rs_recipe_editing_set_link(RsRecipeEditing *self, int link);
void rs_recipe_editing_set_step(RsRecipeEditing *self, int step);
void rs_recipe_editing_set_graph(RsRecipeEditing *self, int graph);
/* The chosen node of `drawn`, or NULL: a room of any level can be chosen. */
const RsDrawnNode *rs_recipe_editing_node(const RsRecipeEditing *self);

/* The chosen level in the document, to read or edit; or NULL. Ask afresh for each edit. */
cJSON *rs_recipe_editing_level_json(RsRecipeEditing *self);
/* The chosen level of the preview, or NULL. */
const RsPreviewLevel *rs_recipe_editing_built_level(RsRecipeEditing *self);

/* Ends an edit after which the forms are filled in afresh, for `level`. */
void rs_recipe_editing_restructure(RsRecipeEditing *self, int level);

/* The chosen graph in the document, to edit. It is made if the level lacks one. */
cJSON *rs_recipe_editing_graph_json(RsRecipeEditing *self);
/* Ends an edit of it. `editor` is as for rs_json_document_commit(). */
void rs_recipe_editing_commit_graph(RsRecipeEditing *self, gconstpointer editor);
/* What is wrong with it, or NULL. */
const RsFault *rs_recipe_editing_graph_fault(const RsRecipeEditing *self);
/* Whether the level of the preview follows it, and not another of the level's graphs. */
gboolean rs_recipe_editing_shows_graph(RsRecipeEditing *self);
