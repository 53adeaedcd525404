/* The parts of the dungeon page. Each follows an RsRecipeEditing, to which it keeps a reference. */
#pragma once

#include "dungeon/architect.h"
#include "session/recipe/recipe_editing.h"

#include <adwaita.h>

/* level_view.c: the chosen level as it was built, with what went wrong and a line about it. */
GtkWidget *rs_level_view_new(RsRecipeEditing *editing);

/* level_list.c: a row for each level, to choose from. */
GtkWidget *rs_level_list_new(RsRecipeEditing *editing);

/* level_form.c: the architect, theme and settings of the chosen level. */
GtkWidget *rs_level_form_new(RsRecipeEditing *editing);

/* setting_control.c: the control for a setting of the chosen level; NULL for a graph or rules. It
 * holds until "replaced". */
GtkWidget *rs_setting_control_new(RsRecipeEditing *editing, const RsSetting *setting);

/* rule_list.c: a card for each rule of the chosen level. It holds until "replaced". */
GtkWidget *rs_rule_list_new(RsRecipeEditing *editing);

/* graph_editor.c: the chosen level's graph and its chosen node. It hides when there is none. */
GtkWidget *rs_graph_editor_new(RsRecipeEditing *editing);

/* survey_dialog.c: tries the recipe of the preview over many seeds. */
void rs_survey_dialog_open(GtkWidget *parent, RsRecipeEditing *editing);
