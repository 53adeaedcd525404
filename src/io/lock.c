#include "io/lock.h"

#include "base/error.h"
#include "io/system.h"

#include <glib/gstdio.h>

#define RETRY_MICROSECONDS 2000

struct RsLock {
    int folder;    /* open, or -1 */
    RsLock *above; /* a share in the parent's lock, which keeps out whoever wants all of that */
};

static RsLock *lock_one(const char *folder, gboolean shared)
{
    g_autoptr(RsLock) lock = g_new0(RsLock, 1);
    return rs_system_lock(folder, shared, &lock->folder) ? g_steal_pointer(&lock) : NULL;
}

/* `folder` has no link in its path. */
static RsLock *lock_with_parents(const char *folder, gboolean shared)
{
    g_autoptr(RsLock) lock = lock_one(folder, shared);
    g_autofree char *parent = g_path_get_dirname(folder);
    if (lock && !g_str_equal(parent, folder) && !(lock->above = lock_with_parents(parent, TRUE)))
        return NULL;
    return g_steal_pointer(&lock);
}

static RsLock *lock_all(const char *path)
{
    g_autofree char *real =
        g_file_test(path, G_FILE_TEST_IS_DIR) ? rs_system_real_path(path) : NULL;
    return real ? lock_with_parents(real, FALSE) : lock_one(path, FALSE);
}

RsLock *rs_lock_take(const char *folder, int seconds, GError **error)
{
    gint64 end = g_get_monotonic_time() + seconds * G_TIME_SPAN_SECOND;
    RsLock *lock = NULL;
    while (!(lock = lock_all(folder)) && g_get_monotonic_time() < end)
        g_usleep(RETRY_MICROSECONDS);
    if (!lock)
        rs_error_file(error, folder, "write there",
                      "another edit is running; try again when it has finished");
    return lock;
}

RsLock *rs_lock_try(const char *folder)
{
    return g_file_test(folder, G_FILE_TEST_EXISTS) ? lock_one(folder, FALSE) : NULL;
}

void rs_lock_release(RsLock *lock)
{
    if (!lock)
        return;
    rs_lock_release(lock->above);
    if (lock->folder >= 0)
        g_close(lock->folder, NULL);
    g_free(lock);
}
