/* The changes made to the open library's files, in order, for undo and redo. They are forgotten
 * when another library is opened. The session emits "history-changed" for it.
 *
 *     if (rs_library_history_begin(history, change))
 *         rs_library_history_end(history, rs_library_change_toggle(change, &error));
 *
 * The toggle between the two may run on another thread. */
#pragma once

#include "session/library/library_change.h"

typedef struct _RsSession RsSession;

typedef struct {
    RsSession *session;       /* it owns the history */
    char *folder;             /* of the library; NULL until one is open */
    GPtrArray *made;          /* RsLibraryChange */
    guint applied;            /* how many of them are */
    RsLibraryChange *current; /* begun and not ended, or NULL */
    guint serial;             /* goes up with each "history-changed" */
    gboolean was_undo;        /* the last change that ended was undone */
} RsLibraryHistory;

RsLibraryHistory *rs_library_history_new(RsSession *session);
void rs_library_history_free(RsLibraryHistory *self);

/* The change that undo, or redo, would toggle; borrowed, or NULL. */
RsLibraryChange *rs_library_history_to_undo(const RsLibraryHistory *self);
RsLibraryChange *rs_library_history_to_redo(const RsLibraryHistory *self);

/* `change` is one of those two, or a new one, which it takes. It returns FALSE while another change
 * is being made. */
gboolean rs_library_history_begin(RsLibraryHistory *self, RsLibraryChange *change);
/* If the change was `toggled`, the open rooms follow their files and the library is listed again.
 * A new change that was not is freed. */
void rs_library_history_end(RsLibraryHistory *self, gboolean toggled);
