/* The small dialogs that ask for a name or a folder, and then change the library. `items` are the
 * selected RsRoomItem; those about folders ignore them, and use the folder being browsed. */
#pragma once

#include "editor/workspace.h"

/* Opens the room once it is made. */
void rs_name_dialog_new_room(GtkWidget *parent, RsWorkspace *workspace);

void rs_name_dialog_rename(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items);
void rs_name_dialog_move(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items);
void rs_name_dialog_new_folder(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items);
void rs_name_dialog_rename_folder(GtkWidget *parent, RsWorkspace *workspace,
                                  const GPtrArray *items);
