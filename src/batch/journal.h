/* Rewrites many source files as one step: all of them or none.
 *
 * A journal with both sides of every file is saved first. Then each new file is written beside its
 * old one, and only when all are on disk do they take the old ones' places. A full disk or a
 * read-only folder therefore changes nothing, and after a kill or a power cut every file is the old
 * one or the new one, and the journal that is left can finish the job or take it back. */
#pragma once

#include <glib.h>

#define RS_JOURNAL_FILE ".roomsmith-journal"

typedef struct {
    char *path;
    GBytes *before, *after;
} RsRewrite;

/* An empty array of RsRewrite that frees what its elements point to. */
GArray *rs_rewrites_new(void);

static inline RsRewrite rs_rewrite_reversed(RsRewrite rewrite)
{
    return (RsRewrite){rewrite.path, rewrite.after, rewrite.before};
}

/* The files lie in or below the folder `root`, where the journal is kept until they are written.
 * The caller holds the lock on `root` (io/lock.h). It refuses when a file no longer holds `before`
 * as its turn comes, or an interrupted journal is still there.
 * Symbolic links and modes are kept. */
gboolean rs_journal_write(const char *root, const RsRewrite *rewrites, guint count, GError **error);

/* The path of the journal that an interrupted edit left at or above `folder`; or NULL. The
 * journal of an edit that is still running does not count. */
char *rs_journal_find(const char *folder);

typedef enum {
    RS_JOURNAL_FINISH,
    RS_JOURNAL_TAKE_BACK,
} RsJournalWay;

/* Brings every file of the journal `path` to one side, and removes the journal. It refuses, and
 * changes nothing, when a file has been edited since. `written`, which may be NULL, receives the
 * number of files that had to change. */
gboolean rs_journal_recover(const char *path, RsJournalWay way, guint *written, GError **error);
