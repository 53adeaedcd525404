/* The list beside the room page: narrow and searchable, it follows and sets the current room. */
#pragma once

#include "editor/workspace.h"

GtkWidget *rs_room_list_new(RsWorkspace *workspace);
