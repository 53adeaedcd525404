#include "io/write.h"

#include "base/error.h"
#include "io/file.h"
#include "io/lock.h"

#include <errno.h>
#include <glib/gstdio.h>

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

char *rs_write_stage(const char *path, GBytes *bytes, const char *id, gboolean durable,
                     GError **error)
{
    g_autofree char *target = rs_file_follow_links(path);
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *staged = g_strdup_printf("%s/.roomsmith-staged-%s", folder, id);
    GStatBuf old;
    gboolean exists = g_stat(target, &old) == 0;
    int mode = exists ? (int)(old.st_mode & 07777) : 0666;
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autoptr(GError) failure = NULL;
    if (exists && !S_ISREG(old.st_mode)) {
        rs_error_file(error, path, "save it", "it is not a regular file");
    } else if (exists && g_access(target, W_OK) != 0) {
        rs_error_file(error, path, "save it", g_strerror(errno));
    } else if (!g_file_set_contents_full(staged, size ? data : "", (gssize)size,
                                         durable ? G_FILE_SET_CONTENTS_DURABLE : 0, mode,
                                         &failure)) {
        (void)g_unlink(staged);
        rs_error_file(error, path, "save it", rs_error_system_reason(failure));
    } else {
        if (exists)
            (void)g_chmod(staged, mode); /* the umask took bits away */
        return g_steal_pointer(&staged);
    }
    return NULL;
}

gboolean rs_write_commit(const char *path, const char *staged, GBytes *expected, GError **error)
{
    g_autofree char *target = rs_file_follow_links(path);
    if (rs_write_expect(path, expected, error) &&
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
    g_autofree char *id = g_uuid_string_random();
    g_autoptr(RsLock) lock = rs_lock_take(folder, RS_LOCK_BRIEF_WAIT, error);
    g_autofree char *staged = lock ? rs_write_stage(path, bytes, id, TRUE, error) : NULL;
    return staged && rs_write_commit(path, staged, expected, error);
}
