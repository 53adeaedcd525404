/* The controls around the canvas. Each follows the room being edited by itself. */
#pragma once

#include "editor/room/room_editing.h"

GtkWidget *rs_tool_strip_new(void);
GtkWidget *rs_palette_new(RsRoomEditing *editing);
/* A click on a problem makes the workspace show its cell. */
GtkWidget *rs_problem_list_new(RsRoomEditing *editing);

/* The room's name, tags, seed and size. What is typed counts once the focus leaves the field. */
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

/* The rows of "key = value" for the marked cell. */
GtkWidget *rs_property_list_new(RsRoomEditing *editing);
void rs_property_list_update(GtkWidget *list);
