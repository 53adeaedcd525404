/* The window's own actions: opening, saving all, pages, themes, style and help. */
#pragma once

#include "editor/workspace.h"

void rs_window_actions_install(GtkApplicationWindow *window, RsWorkspace *workspace);
