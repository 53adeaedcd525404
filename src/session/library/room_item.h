/* One room of the open library, as lists show it. The catalog makes items and keeps them up to
 * date; everything else only reads them.
 *
 * Signal: "changed" ()  Its summary or its thumbnail is different. */
#pragma once

#include "batch/summary.h"

#include <glib-object.h>

#define RS_TYPE_ROOM_ITEM (rs_room_item_get_type())
G_DECLARE_FINAL_TYPE(RsRoomItem, rs_room_item, RS, ROOM_ITEM, GObject)

struct _RsRoomItem {
    GObject parent;
    RsLibraryEntry *entry;
    RsSummary *summary; /* NULL until the room has been read */
    gint64 modified;    /* its file's time, in microseconds */
    guint revision;     /* goes up whenever the room may look different */

    guint context;   /* a hash of the marker set and the settings that `summary` rests on */
    guint64 stamp;   /* tells the file that `summary` was made from; 0 when it is unknown */
    gboolean queued; /* it is waiting to be read */
};

RsRoomItem *rs_room_item_new(const RsLibraryEntry *entry);
void rs_room_item_changed(RsRoomItem *self);

/* The room's name, else its file's stem. The caller frees it. */
char *rs_room_item_title(RsRoomItem *self);

/* An entry that outlives its library, for another thread or a dialog. */
RsLibraryEntry *rs_room_entry_copy(const RsLibraryEntry *entry);
void rs_room_entry_free(gpointer entry);
/* Copies of the entries of a list of items. */
GPtrArray *rs_room_items_copy_entries(const GPtrArray *items);
