#define _GNU_SOURCE /* for O_TMPFILE */

#include "io/system.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <sys/file.h>
#include <unistd.h>

char *rs_system_identity(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    return g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

guint64 rs_system_time(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    return status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
}

static guint64 nanoseconds(struct timespec time)
{
    return (guint64)time.tv_sec * 1000000000 + time.tv_nsec;
}

gboolean rs_system_stamp(const char *path, RsFileStamp *stamp)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return FALSE;
    guint64 changed = nanoseconds(status.st_ctim);
    *stamp = (RsFileStamp){{status.st_ino, status.st_size, nanoseconds(status.st_mtim), changed},
                           rs_system_settled((gint64)(changed / 1000))};
    return TRUE;
}

char *rs_system_real_path(const char *path)
{
    return realpath(path, NULL);
}

char *rs_system_listed_path(const char *path)
{
    return g_canonicalize_filename(path, NULL);
}

gboolean rs_system_same_name(gconstpointer a, gconstpointer b)
{
    return g_str_equal(a, b);
}

guint rs_system_hash_name(gconstpointer name)
{
    return g_str_hash(name);
}

const char *rs_system_path_problem(const char *path)
{
    return NULL;
}

char *rs_system_program(void)
{
    return g_file_read_link("/proc/self/exe", NULL);
}

char *rs_system_libraries_folder(void)
{
    return g_build_filename(g_get_user_data_dir(), "roomsmith", NULL);
}

gboolean rs_system_replace(const char *staged, const char *target)
{
    return g_rename(staged, target) == 0;
}

void rs_system_sync_folder(const char *folder)
{
    int opened = g_open(folder, O_RDONLY | O_CLOEXEC, 0);
    if (opened >= 0) {
        (void)g_fsync(opened);
        g_close(opened, NULL);
    }
}

int rs_system_open_nameless(const char *folder)
{
#ifdef O_TMPFILE
    static gsize has_proc; /* 1 more than the answer */
    if (g_once_init_enter(&has_proc))
        g_once_init_leave(&has_proc, 1 + g_file_test("/proc/self/fd", G_FILE_TEST_IS_DIR));
    return has_proc > 1 ? g_open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;
#else
    return -1;
#endif
}

gboolean rs_system_name_file(int file, const char *path)
{
    char own[40];
    g_snprintf(own, sizeof own, "/proc/self/fd/%d", file);
    return linkat(AT_FDCWD, own, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

gboolean rs_system_lock(const char *path, gboolean shared, int *file)
{
    *file = g_open(path, O_RDONLY | RS_OPEN_FLAGS, 0);
    return *file < 0 || flock(*file, (shared ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0 ||
           errno != EWOULDBLOCK;
}

RsTrashResult rs_system_trash(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return g_file_trash(file, NULL, NULL) ? RS_TRASH_DONE : RS_TRASH_NONE;
}

gboolean rs_system_show(const char *path)
{
    return FALSE;
}
