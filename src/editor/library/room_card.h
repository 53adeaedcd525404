/* A room in a grid or list: its thumbnail, name, measures and problems. A list view binds hundreds
 * of cards and shows a few dozen, so a card has no children and does its work only when drawn. */
#pragma once

#include "editor/workspace.h"

/* Makes a card for each RsRoomItem of a view. The thumbnail is `width` wide, and the text lies
 * under it or, with GTK_ORIENTATION_HORIZONTAL, beside it. */
GtkListItemFactory *rs_room_card_factory_new(RsWorkspace *workspace, GtkOrientation orientation,
                                             int width);

/* The position of the item whose card is at a place in `view`, or GTK_INVALID_LIST_POSITION. */
guint rs_room_card_position_at(GtkWidget *view, double x, double y);
