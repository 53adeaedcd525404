/* The page on which the workspace's current room is painted. */
#pragma once

#include "editor/workspace.h"

GtkWidget *rs_room_page_new(RsWorkspace *workspace);
