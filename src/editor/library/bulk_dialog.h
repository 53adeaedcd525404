/* Edits many rooms at once, after showing each one before and after. */
#pragma once

#include "editor/workspace.h"

/* `items` are RsRoomItem. */
void rs_bulk_dialog_open(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items);
