/* Which of the catalog's rooms a list shows, and in what order. */
#pragma once

#include "batch/filter.h"

#include <gtk/gtk.h>

/* Sorts RsRoomItem by "name", "size", "doors" or "changed"; NULL for "file", the order that they
 * already have. */
GtkSorter *rs_room_order_sorter_new(const char *order);

/* Makes `model`, a list of the catalog's items, show those that `filter` picks, or all of them
 * when that is NULL. It borrows `filter`: call it again after changing that, and on "summarised".
 */
void rs_room_order_filter(GtkFilterListModel *model, const RsFilter *filter);
