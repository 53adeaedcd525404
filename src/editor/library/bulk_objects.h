/* The Objects page of the bulk dialog: it turns a marker into objects, and sets a field. */
#pragma once

#include "batch/room_edit.h"
#include "editor/dialog.h"

typedef struct RsBulkObjects RsBulkObjects;

/* `sets` (RsMarkers) are those of the rooms. It calls `changed` when the page says something else.
 */
RsBulkObjects *rs_bulk_objects_new(RsDialog *dialog, GPtrArray *sets,
                                   void (*changed)(gpointer data), gpointer data);
void rs_bulk_objects_free(RsBulkObjects *page);

/* Appends its RsRoomEdit, which borrow from `words` and from the conditions `where`. */
gboolean rs_bulk_objects_read(RsBulkObjects *page, GArray *edits, GStringChunk *words,
                              GArray *where, GError **error);
