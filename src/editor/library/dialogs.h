/* The library's dialogs, a file each. `items` are the selected RsRoomItem. */
#pragma once

#include "editor/workspace.h"

/* Edits many rooms at once, after showing each one before and after. */
void rs_bulk_dialog_open(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items);
/* Every problem of the library in the current theme, as `roomsmith check` finds them, and which
 * checks the library switches off. */
void rs_check_dialog_open(GtkWidget *parent, RsWorkspace *workspace);
/* Draws rooms on a labelled contact sheet, themes side by side. */
void rs_contact_sheet_dialog_open(GtkWidget *parent, RsWorkspace *workspace,
                                  const GPtrArray *items);
/* Gives tags to many rooms, or takes them away. */
void rs_tags_dialog_open(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items);
/* The editor of the marker set: the one in force for the current room, or for the folder being
 * browsed. */
void rs_markers_dialog_open(GtkWidget *parent, RsWorkspace *workspace);
/* The same for kinds, their fields, enums and the fields of rooms. */
void rs_kinds_dialog_open(GtkWidget *parent, RsWorkspace *workspace);
/* Bringing rooms into the library, with a legend that is filled in beside a preview. Asks for
 * files, or for a folder of them, and then opens the dialog. */
void rs_import_dialog_choose(RsWorkspace *workspace, gboolean folder);
/* `paths` is NULL-terminated, and holds at least one. */
void rs_import_dialog_open(GtkWidget *parent, RsWorkspace *workspace, const char *const *paths);
/* The small dialogs that ask for a name or a folder, and then change the library. `items` are the
 * selected RsRoomItem; those about folders ignore them, and use the folder being browsed. Opens the
 * room once it is made. */
void rs_name_dialog_new_room(GtkWidget *parent, RsWorkspace *workspace);

void rs_name_dialog_rename(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items);
void rs_name_dialog_move(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items);
void rs_name_dialog_new_folder(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items);
void rs_name_dialog_rename_folder(GtkWidget *parent, RsWorkspace *workspace,
                                  const GPtrArray *items);
void rs_name_dialog_rename_tag(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items);
/* `theme` is the file of a saved theme. */
void rs_name_dialog_rename_tile(GtkWidget *parent, RsWorkspace *workspace, const char *theme,
                                const char *tile);
/* Makes a library, and opens it. */
void rs_new_library_dialog_open(GtkWidget *parent, RsWorkspace *workspace);
