/* A room in a grid or list: its thumbnail, name, measures and problems. A list view binds hundreds
 * of cards and shows a few dozen, so a card has no children and does its work only when drawn. */
#pragma once

#include "editor/workspace.h"
#include "session/library/room_item.h"

#define RS_TYPE_ROOM_CARD (rs_room_card_get_type())
G_DECLARE_FINAL_TYPE(RsRoomCard, rs_room_card, RS, ROOM_CARD, GtkWidget)

/* Makes a card for each RsRoomItem of a view. The thumbnail is `width` wide, and the text lies
 * under it or, with GTK_ORIENTATION_HORIZONTAL, beside it. */
GtkListItemFactory *rs_room_card_factory_new(RsWorkspace *workspace, GtkOrientation orientation,
                                             int width);

/* The card at a place in `view`, or NULL. */
RsRoomCard *rs_room_card_at(GtkWidget *view, double x, double y);
/* Its item's place in the view. */
guint rs_room_card_position(RsRoomCard *self);
