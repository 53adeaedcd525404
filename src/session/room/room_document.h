/* An open room: a document of markers. "changed" comes at once, also in the middle of a step. */
#pragma once

#include "model/room_source.h"
#include "session/document/document.h"
#include "session/room/run.h"

#define RS_TYPE_ROOM_DOCUMENT (rs_room_document_get_type())
G_DECLARE_FINAL_TYPE(RsRoomDocument, rs_room_document, RS, ROOM_DOCUMENT, RsDocument)

/* Takes `room`, which counts as saved. */
RsRoomDocument *rs_room_document_new(RsRoom *room);

/* The same pointer for as long as the document lives. */
const RsRoom *rs_room_document_room(RsRoomDocument *self);

/* From now on its slots are bound to the parts that `source` has in the library at `root`, and not
 * to those in the files around it. Unless `quietly`, a room with slots says "changed". */
void rs_room_document_set_parts(RsRoomDocument *self, RsRoomSource *source, const char *root,
                                gboolean quietly);

/* Every edit between these two is one undo step, called `label`. They nest, and the outermost pair
 * counts. A step that changed nothing leaves no trace. */
void rs_room_document_begin(RsRoomDocument *self, const char *label);
void rs_room_document_end(RsRoomDocument *self);
/* Ends the step and takes its edits back. */
void rs_room_document_cancel(RsRoomDocument *self);

/* Paints runs (RsRun) in order, at a cost that does not grow with the room. Painting past the edge
 * grows the room, up to the largest size; erasing does not. A cell whose marker changes loses its
 * pins, and its properties unless it is still a door. Loose pins near new ground go too. A rolled
 * cell becomes plain under any marker, and a roll goes with its last cell. */
void rs_room_document_paint(RsRoomDocument *self, const GArray *runs);
/* Any other edit: takes `room`, an edited copy, as the step `label`. */
void rs_room_document_replace(RsRoomDocument *self, const char *label, RsRoom *room);
/* Cuts off the empty margin, unless that is all there is. */
void rs_room_document_trim(RsRoomDocument *self);
/* For a new room, whose size nobody chose: unless it is resized first, it is trimmed when it is
 * first saved with something in it. */
void rs_room_document_set_scratch(RsRoomDocument *self);
