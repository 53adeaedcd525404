/* What the canvas draws over a room: its frame, the tool's ghost, the selection and the problems.
 */
#pragma once

#include "editor/room/room_editing.h"
#include "editor/viewport.h"

typedef struct {
    gboolean finished; /* so markers that spawn something get a badge */
    gboolean colliders;
    RsRect resized; /* the bounds that an edge is being dragged to; else empty */
} RsOverlay;

void rs_overlay_draw(const RsRoomEditing *editing, const RsOverlay *overlay, RsViewport *view,
                     GtkSnapshot *snapshot);

/* Where the grip that resizes that side of `bounds` is drawn. */
graphene_rect_t rs_overlay_grip(RsViewport *view, RsRect bounds, RsDirection side);
