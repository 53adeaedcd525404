/* An open room: its markers, its undo steps, and how it stands to its file.
 *
 * Signals, with the arguments that follow the document:
 *   "changed" (const RsRect *)  Markers or pins in those cells changed; with NULL, anything may
 * have. It comes at once, also in the middle of a step. "settled" ()                A step ended,
 * was undone or redone, or the room was saved, reloaded or renamed. */
#pragma once

#include "session/room/run.h"

#include <glib-object.h>

#define RS_TYPE_ROOM_DOCUMENT (rs_room_document_get_type())
G_DECLARE_FINAL_TYPE(RsRoomDocument, rs_room_document, RS, ROOM_DOCUMENT, GObject)

/* Takes `room`, which counts as saved. */
RsRoomDocument *rs_room_document_new(RsRoom *room);

/* The same pointer for as long as the document lives. */
const RsRoom *rs_room_document_room(RsRoomDocument *self);
/* The room's name, else its file's stem. The caller frees it. */
char *rs_room_document_title(RsRoomDocument *self);

/* Every edit between these two is one undo step, called `label`. They nest, and the outermost pair
 * counts. A step that changed nothing leaves no trace. */
void rs_room_document_begin(RsRoomDocument *self, const char *label);
void rs_room_document_end(RsRoomDocument *self);
/* Ends the step and takes its edits back. */
void rs_room_document_cancel(RsRoomDocument *self);

/* Paints runs (RsRun) in order, at a cost that does not grow with the room. Painting past the edge
 * grows the room, up to the largest size; erasing does not. A cell whose marker changes loses its
 * pins, and its properties unless it is still a door. */
void rs_room_document_paint(RsRoomDocument *self, const GArray *runs);
/* Any other edit: takes `room`, an edited copy, as the step `label`. */
void rs_room_document_replace(RsRoomDocument *self, const char *label, RsRoom *room);
/* Cuts off the empty margin, unless that is all there is. */
void rs_room_document_trim(RsRoomDocument *self);
/* For a new room, whose size nobody chose: unless it is resized first, it is trimmed when it is
 * first saved with something in it. */
void rs_room_document_set_scratch(RsRoomDocument *self);

/* The step's label, or NULL when there is none. */
const char *rs_room_document_undo_label(RsRoomDocument *self);
const char *rs_room_document_redo_label(RsRoomDocument *self);
void rs_room_document_undo(RsRoomDocument *self);
void rs_room_document_redo(RsRoomDocument *self);

gboolean rs_room_document_is_unsaved(RsRoomDocument *self);
/* With a NULL `path`, to the room's own file. On failure no edit is lost. */
gboolean rs_room_document_save(RsRoomDocument *self, const char *path, GError **error);
/* After its file was renamed. */
void rs_room_document_set_path(RsRoomDocument *self, const char *path);
/* Moves the room and its undo steps to another marker set, marker by marker. */
void rs_room_document_set_markers(RsRoomDocument *self, const RsMarkers *markers);

typedef enum {
    RS_DISK_SAME,
    RS_DISK_CHANGED,
    RS_DISK_GONE,
} RsDiskState;

/* Whether the file still holds what was last read from it or saved to it. */
RsDiskState rs_room_document_disk_state(RsRoomDocument *self);
/* Takes what the file holds now, as a step that can be undone. On failure nothing changes. */
gboolean rs_room_document_reload(RsRoomDocument *self, GError **error);
/* Keeps the room as it is here although the file changed or went: it counts as unsaved. */
void rs_room_document_keep(RsRoomDocument *self);
