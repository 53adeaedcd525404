/* Bringing rooms into the library, with a legend that is filled in beside a preview. */
#pragma once

#include "editor/workspace.h"

/* Asks for files, or for a folder of them, and then opens the dialog. */
void rs_import_dialog_choose(RsWorkspace *workspace, gboolean folder);
/* `paths` is NULL-terminated, and holds at least one. */
void rs_import_dialog_open(GtkWidget *parent, RsWorkspace *workspace, const char *const *paths);
