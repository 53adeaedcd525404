/* Small pictures of the library's rooms in the current theme, unsaved edits included. They are made
 * on other threads, those asked for in the latest frame first, and kept in a cache of bounded size.
 */
#pragma once

#include "editor/library/room_item.h"
#include "editor/workspace.h"

#define RS_THUMBNAILS_MAX_BYTES (40 * 1024 * 1024)

#define RS_TYPE_THUMBNAILS (rs_thumbnails_get_type())
G_DECLARE_FINAL_TYPE(RsThumbnails, rs_thumbnails, RS, THUMBNAILS, GObject)

/* The workspace's one cache, which the workspace owns. */
RsThumbnails *rs_thumbnails_for(RsWorkspace *workspace);

/* The latest picture of the room that fits `box`, in the screen's own pixels; borrowed, or NULL.
 * When it is missing or out of date a new one is begun, and the item says "changed" once that is
 * there. Call it while drawing, with the frame's time, so that only what shows is made. */
GdkTexture *rs_thumbnails_get(RsThumbnails *self, RsRoomItem *item, RsPoint box, gint64 frame);
/* The picture is no longer waited for. */
void rs_thumbnails_withdraw(RsThumbnails *self, RsRoomItem *item, RsPoint box);
