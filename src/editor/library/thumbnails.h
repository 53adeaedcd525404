/* Small pictures of the library's rooms in the current theme, unsaved edits included. They are made
 * on other threads, those asked for in the latest frame first, and kept in a cache of bounded size.
 */
#pragma once

#include "session/session.h"

#include <gtk/gtk.h>

#define RS_THUMBNAILS_MAX_BYTES (40 * 1024 * 1024)

typedef struct RsThumbnails RsThumbnails;

/* It borrows `session`. No thread starts until a picture is asked for. */
RsThumbnails *rs_thumbnails_new(RsSession *session);
void rs_thumbnails_free(RsThumbnails *self);

/* The latest picture of the room that fits `box`, in the screen's own pixels; borrowed, or NULL.
 * When it is missing or out of date a new one is begun, and the item says "changed" once that is
 * there. Call it while drawing, with the frame's time, so that only what shows is made. */
GdkTexture *rs_thumbnails_get(RsThumbnails *self, RsRoomItem *item, RsPoint box, gint64 frame);
/* The picture is no longer waited for. */
void rs_thumbnails_withdraw(RsThumbnails *self, RsRoomItem *item, RsPoint box);
