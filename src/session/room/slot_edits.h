/* Making and changing a document's slots for parts. Each edit is one undo step. A slot is named by
 * its place in the room's `slots`. */
#pragma once

#include "session/room/room_document.h"

#define RS_NO_SLOT (-1)

/* The topmost slot on a cell, or RS_NO_SLOT. */
int rs_slot_at(const RsRoom *room, RsPoint cell);
/* Its tag after "#", or its file's stem. The caller frees it. */
char *rs_slot_title(const RsPartSlot *slot);
/* The part that the roll `seed` has there if it has any, and how it is turned; NULL for a slot with
 * a fault. */
const RsPart *rs_slot_part(const RsRoom *room, int place, guint32 seed, RsTurn *turn);

/* Copies `slot` to that place; for RS_NO_SLOT, to the end. */
void rs_slot_put(RsRoomDocument *document, const char *label, int place, const RsPartSlot *slot);
/* Gives `slot` other turns, and lays it on its side if its part then fits only so. */
void rs_slot_set_turns(RsPartSlot *slot, guint8 turns);
void rs_slot_delete(RsRoomDocument *document, const char *label, int place);
/* Paints what rs_slot_part() gives into the room, with its rolls and objects, in place of the slot.
 */
void rs_slot_detach(RsRoomDocument *document, int place, guint32 seed);

/* Writes `cells` as a new part of the library at `root`, and leaves a slot for it over floor. Undo
 * keeps the file. On failure nothing changes. */
gboolean rs_slot_make_part(RsRoomDocument *document, const char *root, RsRect cells,
                           const char *name, GError **error);
