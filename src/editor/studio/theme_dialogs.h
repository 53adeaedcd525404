/* The studio's dialogs for a theme as a whole. */
#pragma once

#include "editor/workspace.h"
#include "session/theme/studio.h"

/* Asks for a picture to take the place of the sheet that shows, and about the tiles that changed.
 */
void rs_replace_sheet_dialog_open(GtkWidget *parent, RsStudio *studio);

/* Asks for a name, and opens a copy of the studio's theme; with `new_look`, a theme that shares its
 * rules and has sheets of its own. */
void rs_copy_dialog_open(GtkWidget *parent, RsWorkspace *workspace, RsStudio *studio,
                         gboolean new_look);
/* Says whether saving would rename one of the library's themes. If so, it asks whether to do that
 * or to save a new theme, and does it. */
gboolean rs_copy_dialog_ask_if_renamed(GtkWidget *parent, RsWorkspace *workspace, RsStudio *studio);
/* Opens the theme file `path`, which was just made, in the studio, and gives it to the library. */
gboolean rs_copy_dialog_adopt(RsWorkspace *workspace, RsStudio *studio, const char *path,
                              GError **error);
