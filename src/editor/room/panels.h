/* The controls around the canvas. Each follows the room being edited by itself. */
#pragma once

#include "editor/room/room_editing.h"

GtkWidget *rs_tool_strip_new(void);
/* The markers; or, while the object tool is chosen, the kinds. */
GtkWidget *rs_palette_new(RsRoomEditing *editing);
gboolean rs_palette_is_searched(GtkWidget *palette);
/* The theme's sheets, for the decoration brush. */
GtkWidget *rs_tile_picker_new(RsRoomEditing *editing);
/* A click on a problem makes the workspace show its cell, and selects its object. */
GtkWidget *rs_problem_list_new(RsRoomEditing *editing);

/* The selected objects and their fields. */
GtkWidget *rs_object_form_new(RsRoomEditing *editing);
/* The button whose menu labels, colours and hides objects. It shows once the room has any. */
GtkWidget *rs_object_menu_new(RsRoomEditing *editing);
/* A control for each field of an owner in the session's room. Show it anew after every change. */
GtkWidget *rs_field_rows_new(RsRoomEditing *editing);
void rs_field_rows_show(GtkWidget *rows, const RsOwner *owner);

/* The room's name, tags, seed, size and fields. What is typed counts once the focus leaves the
 * field. */
GtkWidget *rs_room_form_new(RsRoomEditing *editing);

/* The marked cell: why it looks as it does, its properties and its pin. `finished` gives the
 * finished room in the workspace's theme, or NULL. */
typedef const RsFinished *(*RsFinishedFunc)(gpointer data);
GtkWidget *rs_cell_form_new(RsRoomEditing *editing, RsFinishedFunc finished, gpointer data);
/* After the mark moved. */
void rs_cell_form_update(GtkWidget *form);
/* The tiles on a cell from the top down, each with the rule or role that gave it. The caller frees
 * it. */
char *rs_cell_describe(const RsFinished *finished, RsPoint cell, const char *separator);

/* The rows of "key = value" for those of the marked cell's properties that have no field. */
GtkWidget *rs_property_list_new(RsRoomEditing *editing);
void rs_property_list_update(GtkWidget *list);
