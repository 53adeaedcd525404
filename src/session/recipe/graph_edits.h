/* What the graph editor does to the chosen graph. Each is one undo step, and chooses what the
 * designer will want to edit next. */
#pragma once

#include "session/recipe/recipe_editing.h"

/* It is linked to the chosen node, or else to the nearest, so that the graph stays in one piece.
 * With no `at` it gets a free place. */
void rs_graph_edit_add_node(RsRecipeEditing *editing, const RsPoint *at);
/* The chosen node or link. */
void rs_graph_edit_remove_chosen(RsRecipeEditing *editing);
void rs_graph_edit_toggle_link(RsRecipeEditing *editing, int a, int b);
/* Links the chosen node to the nodes that `text` numbers, and to no others. Links that stay keep
 * their kinds. `editor` is as for rs_json_document_commit(). */
void rs_graph_edit_set_neighbours(RsRecipeEditing *editing, const char *text, gconstpointer editor);

/* Gives the chosen node that key, or locks the chosen link with it. An empty `name` is a new one.
 */
void rs_graph_edit_drop_key(RsRecipeEditing *editing, const char *name);
/* The name for a new lock: a key that opens nothing yet, or a new one. The caller frees it. */
char *rs_graph_edit_lock_name(const RsRecipeEditing *editing);
void rs_graph_edit_set_spent(RsRecipeEditing *editing, const char *name, gboolean spent);

/* Gives the level a copy of the graph, for seeds to choose from. */
void rs_graph_edit_add_graph(RsRecipeEditing *editing);
