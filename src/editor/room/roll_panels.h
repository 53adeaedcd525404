/* The room page's controls for rolls and parts. Each follows the room being edited by itself. */
#pragma once

#include "editor/room/canvas.h"

/* Adds the actions of rolls and parts to the page's "room" group. */
void rs_roll_commands_install(GtkWidget *page, RsRoomEditing *editing, RsCanvas *canvas);

/* Changes the roll that has `character`; for 0, makes the selected cells roll. */
void rs_roll_dialog_open(GtkWidget *parent, RsRoomEditing *editing, gunichar character);
/* The kinds and the `when` of the selected objects. */
void rs_roll_dialog_open_objects(GtkWidget *parent, RsRoomEditing *editing);

/* Rows of a name, one of `names`, and its weight. It copies `count` RsOdds to begin with. */
GtkWidget *rs_odds_list_new(const char *const *names, const RsOdds *odds, guint count);
/* Appends them to an array of RsOdds. */
void rs_odds_list_read(GtkWidget *list, GArray *odds);

/* Has a drop-down offer "Always" and the room's `when`s, and shows `when`, which may be NULL. */
void rs_when_choice_show(GtkDropDown *choice, const RsRoom *room, const char *when);
/* Borrowed; NULL for always. */
const char *rs_when_choice_get(GtkDropDown *choice);

/* How many rooms it can be, the buttons that show them, and the rooms that use a part. */
GtkWidget *rs_roll_bar_new(RsRoomEditing *editing);
/* Thumbnails of the library's parts, to click or to drag onto `canvas`. */
GtkWidget *rs_part_palette_new(RsRoomEditing *editing, RsCanvas *canvas);
/* The selected slot. */
GtkWidget *rs_slot_form_new(RsRoomEditing *editing);
/* A button whose menu opens the rooms that use a part. A NULL `path` hides it. */
GtkWidget *rs_part_users_new(RsWorkspace *workspace);
void rs_part_users_show(GtkWidget *button, const char *path);
