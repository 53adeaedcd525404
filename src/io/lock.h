/* Advisory locks on folders. They leave no file in them, and the system releases them when the
 * process ends. Two locks of one process exclude each other too. On a file system that has no
 * locks, every lock is granted. */
#pragma once

#include <glib.h>

/* How long a save waits for another writer, in seconds: short enough for a window to bear. */
#define RS_LOCK_BRIEF_WAIT 2

typedef struct RsLock RsLock;

/* Locks `folder` and all below it against other writers, however they spell it and whichever folder
 * above or below it they ask for. It waits for up to `seconds`, and then fails. It takes a single
 * file too. */
RsLock *rs_lock_take(const char *folder, int seconds, GError **error);

/* Locks `folder` alone, or a file, without waiting; NULL when it is locked or missing. It holds up
 * no writer above `folder`, so it may be kept for long. Write into that folder with rs_write_own().
 */
RsLock *rs_lock_try(const char *folder);

void rs_lock_release(RsLock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsLock, rs_lock_release)
