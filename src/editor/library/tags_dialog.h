/* Gives tags to many rooms, or takes them away. */
#pragma once

#include "editor/workspace.h"

/* `items` are RsRoomItem. */
void rs_tags_dialog_open(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items);
