/* The rooms that are open, by their absolute paths. It keeps a draft of each one that has unsaved
 * edits, at most RS_DRAFT_DELAY_MS old, and settles what other programs did to their files.
 *
 * Signals, with the arguments that follow the desk:
 *   "room-changed" (const char *)   The room at that path settled.
 *   "room-saved" (const char *)     ...and has no unsaved edits.
 *   "conflict" (RsDocument *)       It has unsaved edits and its file changed too. Answer with
 *                                   rs_document_reload() or rs_document_keep().
 *   "trouble" (const GError *)      A file cannot be reloaded, or a draft cannot be written. */
#pragma once

#include "edit/document.h"

#define RS_DRAFT_DELAY_MS 1000

#define RS_TYPE_DESK (rs_desk_get_type())
G_DECLARE_FINAL_TYPE(RsDesk, rs_desk, RS, DESK, GObject)

/* Rooms that are still unsaved when it is freed leave their drafts in `drafts_folder`. */
RsDesk *rs_desk_new(const char *drafts_folder);

/* The desk owns the documents that these return. */
RsDocument *rs_desk_open(RsDesk *self, const char *path, GError **error);
RsDocument *rs_desk_find(RsDesk *self, const char *path);
/* Sorted by path. The caller frees the array. */
GPtrArray *rs_desk_unsaved(RsDesk *self);
/* Opens what ended editors left unsaved below `library`. The caller frees the array. */
GPtrArray *rs_desk_recover(RsDesk *self, const char *library);

/* Saves a room to its own file. When that changed behind its back, it emits "conflict" instead and
 * returns FALSE without an error. */
gboolean rs_desk_save(RsDesk *self, RsDocument *document, GError **error);
/* Saves it as another file, which it belongs to from then on. */
gboolean rs_desk_save_as(RsDesk *self, RsDocument *document, const char *path, GError **error);
/* Follows a renamed file. A NULL `to` closes the room and gives up its edits. */
void rs_desk_move(RsDesk *self, const char *from, const char *to);
/* Brings every open room up to date with its file and its marker set. */
void rs_desk_refresh(RsDesk *self);
