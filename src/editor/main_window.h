/* The editor's window: the header bar, the pages, and the messages of the workspace. */
#pragma once

#include "editor/workspace.h"

#include <adwaita.h>

#define RS_TYPE_MAIN_WINDOW (rs_main_window_get_type())
G_DECLARE_FINAL_TYPE(RsMainWindow, rs_main_window, RS, MAIN_WINDOW, AdwApplicationWindow)

/* Borrows `workspace`, in which nothing need be open yet. */
GtkWindow *rs_main_window_new(GtkApplication *application, RsWorkspace *workspace);
/* Once a library is open. With `may_welcome`, it tells a newcomer how to begin. */
void rs_main_window_present(RsMainWindow *self, gboolean may_welcome);
