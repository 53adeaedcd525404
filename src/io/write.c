#include "io/write.h"

#include "base/error.h"
#include "io/file.h"
#include "io/lock.h"
#include "io/system.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

gboolean rs_write_expect(const char *path, GBytes *expected, GError **error)
{
    if (expected ? rs_file_holds(path, expected) : !g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    return rs_error_set(error, RS_ERROR_CHANGED, (RsErrorPlace){path},
                        expected ? "this file has changed in the meantime, so nothing was written"
                                 : "this file exists already, so nothing was written");
}

char *rs_write_staged_path(const char *path)
{
    g_autofree char *target = rs_file_follow_links(path);
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *id = g_uuid_string_random();
    return g_strconcat(folder, "/" RS_STAGED_PREFIX, id, NULL);
}

gboolean rs_write_stage(const char *path, const char *staged, GBytes *bytes, GError **error)
{
    const char *problem = rs_system_path_problem(path);
    if (problem)
        return rs_error_file(error, path, "write it", problem);
    GStatBuf old;
    gboolean exists = g_stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return rs_error_file(error, path, "write it", "it is not a regular file");
    if (exists && g_access(path, W_OK) != 0)
        return rs_error_file(error, path, "write it", g_strerror(errno));
    int mode = exists ? (int)(old.st_mode & 07777) : 0666;
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autoptr(GError) failure = NULL;
    if (!g_file_set_contents_full(staged, size ? data : "", (gssize)size,
                                  G_FILE_SET_CONTENTS_DURABLE, mode, &failure)) {
        (void)g_unlink(staged);
        return rs_error_file(error, path, "write it", rs_error_system_reason(failure));
    }
    if (exists)
        (void)g_chmod(staged, mode); /* the umask took bits away */
    return TRUE;
}

/* g_file_replace_contents() is no use here: for a link, or in a read-only folder, it truncates the
 * file in place. */
static gboolean move_in(const char *path, const char *staged, GError **error)
{
    g_autofree char *target = rs_file_follow_links(path);
    if (rs_system_replace(staged, target))
        return TRUE;
    rs_error_file(error, path, "save it", g_strerror(errno));
    (void)g_unlink(staged);
    return FALSE;
}

gboolean rs_write_commit(const char *path, const char *staged, GBytes *expected, GError **error)
{
    g_autofree char *target = rs_file_follow_links(path);
    /* A symbolic link may have led here from a folder that has another lock. */
    g_autoptr(RsLock) lock = rs_lock_take(target, RS_LOCK_BRIEF_WAIT, error);
    if (lock && rs_write_expect(path, expected, error))
        return move_in(path, staged, error);
    (void)g_unlink(staged);
    return FALSE;
}

/* Makes a rename last. Not every file system can, so it never fails. */
static gboolean sync_folder(const char *folder)
{
    rs_system_sync_folder(folder);
    return TRUE;
}

gboolean rs_write_source(const char *path, GBytes *expected, GBytes *bytes, GError **error)
{
    g_autofree char *staged = rs_write_staged_path(path);
    g_autofree char *folder = g_path_get_dirname(staged);
    if (!rs_write_expect(path, expected, error) || !rs_file_make_folder(folder, error))
        return FALSE;
    g_autoptr(RsLock) lock = rs_lock_take(folder, RS_LOCK_BRIEF_WAIT, error);
    return lock && rs_write_stage(path, staged, bytes, error) &&
           rs_write_commit(path, staged, expected, error) && sync_folder(folder);
}

gboolean rs_write_own(const char *path, const void *bytes, gsize size, GError **error)
{
    g_autofree char *staged = rs_write_staged_path(path);
    g_autofree char *folder = g_path_get_dirname(staged);
    g_autoptr(GBytes) all = g_bytes_new_static(bytes, size);
    return rs_file_make_folder(folder, error) && rs_write_stage(path, staged, all, error) &&
           move_in(path, staged, error) && sync_folder(folder);
}

gboolean rs_write_new(const char *path, GBytes *bytes, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (!rs_file_make_folder(folder, error))
        return FALSE;
    const char *problem = rs_system_path_problem(path);
    if (problem)
        return rs_error_file(error, path, "create it", problem);
    if (g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return rs_error_file(error, path, "create it", g_strerror(EEXIST));
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autoptr(GError) failure = NULL;
    return g_file_set_contents(path, size ? data : "", (gssize)size, &failure) ||
           rs_error_file(error, path, "create it", rs_error_system_reason(failure));
}
