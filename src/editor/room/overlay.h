/* What the canvas draws over a room: its frame, its objects, the tool's ghost, the selection and
 * the problems.
 */
#pragma once

#include "editor/room/object_layer.h"
#include "editor/room/room_editing.h"
#include "editor/viewport.h"

/* In a `finished` view, markers that spawn something get a badge. `resized` is the bounds that an
 * edge is being dragged to; else empty. */
void rs_overlay_draw(const RsRoomEditing *editing, RsViewport *view, RsObjectLayer *objects,
                     GtkSnapshot *snapshot, gboolean finished, RsRect resized);

/* For a small view: only the objects, and what the tool is about to do. */
void rs_overlay_draw_bare(const RsRoomEditing *editing, RsViewport *view, RsObjectLayer *objects,
                          GtkSnapshot *snapshot);

/* Where the grip that resizes that side of `bounds` is drawn. */
graphene_rect_t rs_overlay_grip(RsViewport *view, RsRect bounds, RsDirection side);
