/* The actions of the room page, under the prefix "room". */
#pragma once

#include "editor/room/canvas.h"

/* Gives them to `page`, and keeps their states up to date. */
void rs_room_commands_install(GtkWidget *page, RsRoomEditing *editing, RsCanvas *canvas);
/* Adds actions that the page serves itself. */
void rs_room_commands_add(GtkWidget *page, const GActionEntry *entries, int count);
