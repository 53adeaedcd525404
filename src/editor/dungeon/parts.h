/* The parts of the dungeon page. Each follows an RsRecipeEditing, to which it keeps a reference. */
#pragma once

#include "dungeon/architect.h"
#include "session/recipe/recipe_editing.h"

#include <adwaita.h>

/* level_view.c: the chosen level as it was built, with what went wrong and a line about it. */
GtkWidget *rs_level_view_new(RsRecipeEditing *editing);

/* level_report.c: its soft-lock step by step, its warnings, and the rooms that it cannot use. */
GtkWidget *rs_level_report_new(RsRecipeEditing *editing);

/* level_list.c: a row for each level, to choose from. */
GtkWidget *rs_level_list_new(RsRecipeEditing *editing);

/* level_form.c: the architect, theme and settings of the chosen level. */
GtkWidget *rs_level_form_new(RsRecipeEditing *editing);

/* setting_control.c: the control for a setting of the chosen level; NULL for a graph or rules. It
 * holds until "replaced". */
GtkWidget *rs_setting_control_new(RsRecipeEditing *editing, const RsSetting *setting);

/* rule_list.c: a card for each rule of the chosen level. It holds until "replaced". */
GtkWidget *rs_rule_list_new(RsRecipeEditing *editing);

/* graph_editor.c: the chosen level's graph, with the three parts below. It hides when there is
 * none. */
GtkWidget *rs_graph_editor_new(RsRecipeEditing *editing);

/* node_form.c and link_form.c: the chosen node, and the chosen link. */
GtkWidget *rs_node_form_new(RsRecipeEditing *editing);
GtkWidget *rs_link_form_new(RsRecipeEditing *editing);

/* key_shelf.c: the graph's keys, each kept or spent. One is dragged as a GtkStringObject with its
 * name, which is empty for a new key. */
GtkWidget *rs_key_shelf_new(RsRecipeEditing *editing);

/* survey_dialog.c: tries the recipe of the preview over many seeds. */
void rs_survey_dialog_open(GtkWidget *parent, RsRecipeEditing *editing);
