/* The play page: a room or a dungeon as a game. */
#pragma once

#include "editor/workspace.h"

GtkWidget *rs_play_page_new(RsWorkspace *workspace);

/* Adds win.play-room, win.play-here and win.play-dungeon. */
void rs_play_actions_install(GtkApplicationWindow *window, RsWorkspace *workspace);
