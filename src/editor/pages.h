/* What the window is made of. Each page has a folder of its own. */
#pragma once

#include "editor/workspace.h"

/* The page on which the workspace's current room is painted. */
GtkWidget *rs_room_page_new(RsWorkspace *workspace);
/* The list beside the room page: narrow and searchable, it follows and sets the current room. */
GtkWidget *rs_room_list_new(RsWorkspace *workspace);
/* The theme studio's page. It edits the workspace's theme, or a new one begun from a sheet. */
GtkWidget *rs_studio_page_new(RsWorkspace *workspace);
/* The dungeon page: a recipe's levels as they are built, with a form for each and a graph editor.
 */
GtkWidget *rs_dungeon_page_new(RsWorkspace *workspace);
/* The library in the window: the page with its grid of rooms, and the window's actions that work
 * on the whole library. */
GtkWidget *rs_library_page_new(RsWorkspace *workspace);

/* Adds new-room, import, import-folder, export, export-as, export-on-save, contact-sheet,
 * check-library, edit-markers, edit-kinds, and show-file, which opens a path (a byte string) in its
 * own program. */
void rs_library_actions_install(GtkApplicationWindow *window, RsWorkspace *workspace);
/* The play page: a room or a dungeon as a game. */
GtkWidget *rs_play_page_new(RsWorkspace *workspace);

/* Adds win.play-room, win.play-here, win.play-dungeon, and win.replay-soft-lock, which takes a
 * level of the dungeon page, from 0. */
void rs_play_actions_install(GtkApplicationWindow *window, RsWorkspace *workspace);
