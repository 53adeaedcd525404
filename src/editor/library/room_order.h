/* The orders that the library's rooms can be shown in. */
#pragma once

#include <gtk/gtk.h>

/* Sorts RsRoomItem by "name", "size", "doors" or "changed"; NULL for "file", the order that they
 * already have. */
GtkSorter *rs_room_order_sorter_new(const char *order);
