#include "io/lock.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define RETRY_MICROSECONDS 2000

struct RsLock {
    int folder;    /* open, or -1 */
    RsLock *above; /* a share in the parent's lock, which keeps out whoever wants all of that */
};

static RsLock *lock_one(const char *folder, int how)
{
    g_autoptr(RsLock) lock = g_new0(RsLock, 1);
    lock->folder = g_open(folder, O_RDONLY | O_NONBLOCK | O_CLOEXEC, 0);
    if (lock->folder >= 0 && flock(lock->folder, how | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return NULL;
    return g_steal_pointer(&lock);
}

/* It climbs by "..", which the system takes from where a symbolic link leads. */
static RsLock *lock_with_parents(const char *folder, int how)
{
    g_autoptr(RsLock) lock = lock_one(folder, how);
    g_autofree char *parent = g_build_filename(folder, "..", NULL);
    GStatBuf here, above;
    if (lock && g_stat(folder, &here) == 0 && g_stat(parent, &above) == 0 &&
        (here.st_ino != above.st_ino || here.st_dev != above.st_dev) &&
        !(lock->above = lock_with_parents(parent, LOCK_SH)))
        return NULL;
    return g_steal_pointer(&lock);
}

RsLock *rs_lock_take(const char *folder, int seconds, GError **error)
{
    gint64 end = g_get_monotonic_time() + seconds * G_TIME_SPAN_SECOND;
    RsLock *lock = NULL;
    while (!(lock = lock_with_parents(folder, LOCK_EX)) && g_get_monotonic_time() < end)
        g_usleep(RETRY_MICROSECONDS);
    if (!lock)
        rs_error_file(error, folder, "write there",
                      "another edit is running; try again when it has finished");
    return lock;
}

RsLock *rs_lock_try(const char *folder)
{
    return g_file_test(folder, G_FILE_TEST_EXISTS) ? lock_one(folder, LOCK_EX) : NULL;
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
