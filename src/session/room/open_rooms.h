/* The rooms that are open, by their absolute paths. It keeps a draft of each one that has unsaved
 * edits, at most RS_DRAFT_DELAY_MS old, and settles what other programs did to their files.
 *
 * Signals, with the arguments that follow the list of open rooms:
 *   "room-changed" (const char *)   The room at that path settled.
 *   "room-saved" (const char *)     ...and has no unsaved edits.
 *   "conflict" (RsRoomDocument *)       It has unsaved edits and its file changed too. Answer with
 *                                   rs_room_document_reload() or rs_room_document_keep().
 *   "trouble" (const GError *)      A file cannot be reloaded, or a draft cannot be written. */
#pragma once

#include "session/room/room_document.h"

#define RS_DRAFT_DELAY_MS 1000

#define RS_TYPE_OPEN_ROOMS (rs_open_rooms_get_type())
G_DECLARE_FINAL_TYPE(RsOpenRooms, rs_open_rooms, RS, OPEN_ROOMS, GObject)

/* Rooms that are still unsaved when it is freed leave their drafts in `drafts_folder`. */
RsOpenRooms *rs_open_rooms_new(const char *drafts_folder);

/* The list of open rooms owns the documents that these return. */
RsRoomDocument *rs_open_rooms_open(RsOpenRooms *self, const char *path, GError **error);
RsRoomDocument *rs_open_rooms_find(RsOpenRooms *self, const char *path);
/* Sorted by path. The caller frees the array. */
GPtrArray *rs_open_rooms_unsaved(RsOpenRooms *self);
/* Opens what ended editors left unsaved below `library`. The caller frees the array. */
GPtrArray *rs_open_rooms_recover(RsOpenRooms *self, const char *library);

/* Saves a room to its own file. When that changed behind its back, it emits "conflict" instead and
 * returns FALSE without an error. */
gboolean rs_open_rooms_save(RsOpenRooms *self, RsRoomDocument *document, GError **error);
/* Saves it as another file, which it belongs to from then on. */
gboolean rs_open_rooms_save_as(RsOpenRooms *self, RsRoomDocument *document, const char *path,
                               GError **error);
/* Follows a renamed file. A NULL `to` closes the room and gives up its edits. */
void rs_open_rooms_move(RsOpenRooms *self, const char *from, const char *to);
/* Brings every open room up to date with its file and its marker set. */
void rs_open_rooms_refresh(RsOpenRooms *self);
