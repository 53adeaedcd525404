/* A bulk edit: planned in memory, previewed, then written to all of its rooms or to none. Each call
 * blocks, and may be made on any one thread. */
#pragma once

#include "batch/journal.h"
#include "batch/room_edit.h"
#include "model/library.h"

#define RS_BULK_UNDO_FILE ".roomsmith-undo"

/* A room that the edit changes. */
typedef struct {
    char *file;         /* as in the library's entry */
    RsMarkers *markers; /* to parse either side with, for a preview; NULL if it is no room */
    RsRewrite rewrite;  /* the path, and the file's bytes before and after */
    char *description;  /* "12 cells, 13x9 to 15x11, +dark" */
} RsBulkChange;

/* A room that has notes, whether or not it changes. */
typedef struct {
    char *file, *path;
    guint first_note, note_count;
} RsBulkShortfall;

typedef struct {
    char *root;         /* where the journal goes */
    GArray *changes;    /* RsBulkChange, in the order of the rooms; unchanged rooms are left out */
    GPtrArray *notes;   /* warnings: what was done only in part, and errors that the edit brings */
    GArray *shortfalls; /* RsBulkShortfall: the same by room, in the order of the rooms */
} RsBulk;

/* Reads `rooms` (const RsLibraryEntry *), which lie in or below the folder `root`, and makes the
 * edits in order. Nothing is written. One room that cannot be read or edited fails the plan. */
RsBulk *rs_bulk_plan(const char *root, const GPtrArray *rooms, const RsRoomEdit *edits,
                     int edit_count, GError **error);
void rs_bulk_free(RsBulk *bulk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsBulk, rs_bulk_free)

/* How many of its changes are of rooms. */
guint rs_bulk_count_rooms(const RsBulk *bulk);

/* It goes through rs_journal_write(), so the caller holds the lock on `root`, and it refuses when
 * a room has changed in the meantime. */
gboolean rs_bulk_apply(const RsBulk *bulk, GError **error);
/* Keeps both sides of an edit that was applied in the root's RS_BULK_UNDO_FILE, a journal that
 * rs_journal_recover() can take back. */
gboolean rs_bulk_keep_undo(const RsBulk *bulk, GError **error);
