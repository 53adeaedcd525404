/* Copies of unsaved rooms, so that work survives a crash. Each running editor writes into a folder
 * of its own and holds a lock on it; the drafts in a folder that nobody holds can be recovered. */
#pragma once

#include "session/room/room_document.h"

typedef struct RsDrafts RsDrafts;

/* Nothing is made below `folder` before the first draft. */
RsDrafts *rs_drafts_new(const char *folder);
/* Waits for what is being written. Drafts that were not dropped stay, for the next start. */
void rs_drafts_free(RsDrafts *drafts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsDrafts, rs_drafts_free)

/* Both work on another thread, in the order in which they were called. */
void rs_drafts_write(RsDrafts *drafts, const RsRoom *room);
void rs_drafts_drop(RsDrafts *drafts, const char *path);
/* The first failure to write a draft, once; else NULL. The caller frees it. */
GError *rs_drafts_take_error(RsDrafts *drafts);

typedef struct {
    RsRoomDocument *document; /* unsaved; where the file can be read, one undo leads back to it */
    gboolean file_changed;    /* since the draft was written */
} RsRecovered;

/* Takes over what ended editors left of rooms below `library`, other than those whose paths are
 * keys of `skip` (which may be NULL). A draft that cannot be read is left where it is. The array
 * (RsRecovered) owns the documents. */
GArray *rs_drafts_recover(RsDrafts *drafts, const char *library, GHashTable *skip);
