/* The library in the window: the page with its grid of rooms, and the window's actions that work
 * on the whole library. */
#pragma once

#include "editor/workspace.h"

GtkWidget *rs_library_page_new(RsWorkspace *workspace);

/* Adds new-room, import, import-folder, export, export-as, export-on-save, contact-sheet,
 * check-library, edit-markers, and show-file, which opens a path (a byte string) in its own
 * program. */
void rs_library_actions_install(GtkApplicationWindow *window, RsWorkspace *workspace);
