/* Where a room is painted: one viewport, or several that move together. It takes the pointer and
 * the keyboard cursor to the painter. The signal "moved" says that the zoom may be different. */
#pragma once

#include "editor/room/room_editing.h"
#include "editor/viewport.h"

#define RS_TYPE_CANVAS (rs_canvas_get_type())
#define RS_CANVAS_ROLLS 12
G_DECLARE_FINAL_TYPE(RsCanvas, rs_canvas, RS, CANVAS, GtkGrid)

RsCanvas *rs_canvas_new(RsRoomEditing *editing);

/* Shows the view, grid and colliders that the preferences name. The views are
 * "markers", "finished", "both", "themes" and "rolls". */
void rs_canvas_update_view(RsCanvas *self);
/* After the painter's document became another. */
void rs_canvas_show_room(RsCanvas *self);
/* As for rs_viewport_room_changed(). */
void rs_canvas_room_changed(RsCanvas *self, const RsRect *cells);
void rs_canvas_redraw(RsCanvas *self);

/* The viewport that the pointer was over last. */
RsViewport *rs_canvas_viewport(RsCanvas *self);
