/* The library page's actions on its selected rooms and its chosen folder: the group "rooms". */
#pragma once

#include "editor/workspace.h"

/* `selection` is of RsRoomItem, and lives as long as `page`. */
void rs_room_actions_install(GtkWidget *page, RsWorkspace *workspace, GtkSelectionModel *selection);
/* Enables those that apply, after another folder was chosen. */
void rs_room_actions_update(GtkWidget *page);

/* The selected items, in the order they are shown. The array holds a reference to each. */
GPtrArray *rs_room_actions_selected(GtkSelectionModel *selection);
