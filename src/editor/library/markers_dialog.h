/* The editor of the marker set: the one in force for the current room, or for the folder being
 * browsed. */
#pragma once

#include "editor/workspace.h"

void rs_markers_dialog_open(GtkWidget *parent, RsWorkspace *workspace);
