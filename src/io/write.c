#include "io/write.h"

#include "base/error.h"
#include "io/file.h"
#include "io/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

gboolean rs_write_expect(const char *path, GBytes *expected, GError **error)
{
    if (expected ? rs_file_holds(path, expected) : !g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    rs_error_at(error, path, 0, 0, "%s, so nothing was written",
                expected ? "this file has changed in the meantime" : "this file exists already");
    if (error)
        (*error)->code = RS_ERROR_CHANGED;
    return FALSE;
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
    GStatBuf old;
    gboolean exists = g_stat(path, &old) == 0;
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

gboolean rs_write_commit(const char *path, const char *staged, GBytes *expected, GError **error)
{
    g_autofree char *target = rs_file_follow_links(path);
    /* A symbolic link may have led here from a folder that has another lock. */
    g_autoptr(RsLock) lock = rs_lock_take(target, RS_LOCK_BRIEF_WAIT, error);
    if (lock && rs_write_expect(path, expected, error) &&
        (g_rename(staged, target) == 0 || rs_error_file(error, path, "save it", g_strerror(errno))))
        return TRUE;
    (void)g_unlink(staged);
    return FALSE;
}

gboolean rs_write_source(const char *path, GBytes *expected, GBytes *bytes, GError **error)
{
    g_autofree char *target = rs_file_follow_links(path);
    g_autofree char *folder = g_path_get_dirname(target);
    if (!rs_write_expect(path, expected, error) || !rs_file_make_folder(folder, error))
        return FALSE;
    g_autofree char *staged = rs_write_staged_path(path);
    g_autoptr(RsLock) lock = rs_lock_take(folder, RS_LOCK_BRIEF_WAIT, error);
    if (!lock || !rs_write_stage(path, staged, bytes, error) ||
        !rs_write_commit(path, staged, expected, error))
        return FALSE;
    int renamed_in = g_open(folder, O_RDONLY | O_CLOEXEC, 0);
    if (renamed_in >= 0) {
        (void)g_fsync(renamed_in);
        g_close(renamed_in, NULL);
    }
    return TRUE;
}
