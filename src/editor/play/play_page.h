/* The play page: a room or a dungeon as a game. */
#pragma once

#include "editor/workspace.h"

GtkWidget *rs_play_page_new(RsWorkspace *workspace);

/* Adds win.play-room, win.play-here and win.play-dungeon. */
void rs_play_actions_install(GtkApplicationWindow *window, RsWorkspace *workspace);

/* Says which dungeon win.play-dungeon plays: the recipe at `path`, or `text` as if it were that
 * file, with that seed. Until then it is the library's default.dungeon.json or its first recipe. */
void rs_play_choose_dungeon(RsWorkspace *workspace, const char *path, const char *text,
                            guint32 seed);
