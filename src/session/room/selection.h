/* The selected rectangle of a document. Once moved, turned or pasted it floats: until something
 * else changes the room, moving it on uncovers what it lay over. Each change is one undo step. */
#pragma once

#include "session/room/room_document.h"

typedef struct RsSelection RsSelection;

/* Borrows `document`. */
RsSelection *rs_selection_new(RsRoomDocument *document);
void rs_selection_free(RsSelection *selection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSelection, rs_selection_free)

/* Empty when nothing is selected. It stays on its cells when the room grows. */
RsRect rs_selection_cells(const RsSelection *selection);
/* Clipped to the room. */
void rs_selection_set(RsSelection *selection, RsRect cells);

/* What is selected, as a clip; NULL when nothing is. */
RsRoom *rs_selection_copy(const RsSelection *selection);

/* These do nothing while nothing is selected. */
void rs_selection_delete(RsSelection *selection, const char *label);
void rs_selection_move(RsSelection *selection, int dx, int dy);
/* About its middle. Returns whether anything was selected. */
gboolean rs_selection_turn(RsSelection *selection, RsTurn turn);

/* Puts a room's text with its top left at `at`, and selects it. */
gboolean rs_selection_paste(RsSelection *selection, const char *text, RsPoint at, GError **error);
