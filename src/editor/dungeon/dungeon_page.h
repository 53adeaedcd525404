/* The dungeon page: a recipe's levels as they are built, with a form for each and a graph editor.
 */
#pragma once

#include "editor/workspace.h"

GtkWidget *rs_dungeon_page_new(RsWorkspace *workspace);
