#include "batch/output.h"

#include "base/error.h"
#include "batch/guard.h"
#include "io/file.h"
#include "io/system.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <libdeflate.h>
#include <unistd.h>

#define BLOCK_SIZE (64 * 1024)

struct RsOutputFolder {
    char *path;
    RsGuard *guard;
    GHashTable *own; /* the name of an earlier output -> its RsFingerprint */
    int stuck;
};

struct RsOutput {
    RsOutputFolder *folder;
    RsBuffer buffer;
    GString *path;
    gsize name_at; /* in `path` */
    int old;       /* the file that is there, while it matches what came so far; else -1 */
    gint64 old_size;
    gboolean replaces; /* a file is there */
    int staged;        /* the new file, or -1 */
    char *staged_path; /* NULL while it has no name */
    RsFingerprint print;
    GError *error;
};

RsOutputFolder *rs_output_folder_open(const char *path, GError **error)
{
    if (!rs_file_make_folder(path, error))
        return NULL;
    if (g_access(path, W_OK) != 0) {
        rs_error_file(error, path, "write to the folder", g_strerror(errno));
        return NULL;
    }
    RsOutputFolder *folder = g_new0(RsOutputFolder, 1);
    folder->path = g_strdup(path);
    folder->guard = rs_guard_new();
    folder->own = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return folder;
}

void rs_output_folder_free(RsOutputFolder *folder)
{
    rs_guard_free(folder->guard);
    g_hash_table_unref(folder->own);
    g_free(folder->path);
    g_free(folder);
}

void rs_output_folder_protect(RsOutputFolder *folder, const GPtrArray *paths)
{
    rs_guard_protect(folder->guard, paths);
}

void rs_output_folder_own(RsOutputFolder *folder, const char *name, RsFingerprint print)
{
    g_hash_table_insert(folder->own, g_strdup(name), g_memdup2(&print, sizeof print));
}

gboolean rs_output_folder_is_stuck(const RsOutputFolder *folder)
{
    return g_atomic_int_get(&folder->stuck);
}

RsFingerprint rs_fingerprint_of(GBytes *bytes)
{
    gsize size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    return (RsFingerprint){size, libdeflate_crc32(0, data, size)};
}

static gboolean has_fingerprint(const char *path, RsFingerprint print)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return file && g_mapped_file_get_length(file) == print.size &&
           libdeflate_crc32(0, g_mapped_file_get_contents(file), print.size) == print.checksum;
}

gboolean rs_output_folder_check(const RsOutputFolder *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    const RsFingerprint *print = g_hash_table_lookup(folder->own, name);
    return rs_guard_check_in_use(folder->guard, path, error) &&
           ((print && has_fingerprint(path, *print)) ||
            rs_guard_check(folder->guard, path, RS_SOURCE_NONE, error));
}

gboolean rs_output_folder_remove(RsOutputFolder *folder, const char *name, RsFingerprint print,
                                 gboolean *removed, GError **error)
{
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    GStatBuf status;
    *removed = FALSE;
    if (!rs_file_stays_below(name) || g_lstat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        !rs_guard_check_in_use(folder->guard, path, NULL) || !has_fingerprint(path, print))
        return TRUE;
    if (g_unlink(path) != 0)
        return rs_error_file(error, path, "remove it", g_strerror(errno));
    *removed = TRUE;
    g_autofree char *parent = g_strdup(name);
    for (char *slash; (slash = strrchr(parent, '/'));) {
        *slash = '\0';
        g_autofree char *emptied = g_build_filename(folder->path, parent, NULL);
        if (g_rmdir(emptied) != 0)
            break;
    }
    return TRUE;
}

static void close_file(int *file)
{
    if (*file >= 0)
        g_close(*file, NULL);
    *file = -1;
}

static void fail(RsOutput *output, int reason)
{
    if (reason == ENOSPC || reason == EDQUOT || reason == EROFS)
        g_atomic_int_set(&output->folder->stuck, TRUE);
    rs_error_file(&output->error, output->path->str, "write it", g_strerror(reason));
}

static char *staged_path_in(const char *parent)
{
    return g_strdup_printf("%s/.roomsmith-%08x%08x.tmp", parent, g_random_int(),
                           (guint32)g_get_monotonic_time());
}

/* A file with no name leaves nothing behind after a kill, and is quicker to put in place. */
static int create_staged(RsOutput *output, const char *parent)
{
    int file = rs_system_open_nameless(parent);
    if (file >= 0)
        return file;
    g_autofree char *path = staged_path_in(parent);
    file = g_open(path, O_CREAT | O_EXCL | O_WRONLY | RS_OPEN_FLAGS, 0666);
    if (file >= 0)
        output->staged_path = g_steal_pointer(&path);
    return file;
}

static void write_staged(RsOutput *output, const char *bytes, gsize size)
{
    if (output->staged < 0) {
        g_autofree char *parent = g_path_get_dirname(output->path->str);
        output->staged = create_staged(output, parent);
        if (output->staged < 0 && errno == ENOENT && g_mkdir_with_parents(parent, 0777) == 0)
            output->staged = create_staged(output, parent);
        if (output->staged < 0)
            fail(output, errno);
    }
    while (size > 0 && !output->error) {
        gssize done = write(output->staged, bytes, size);
        if (done < 0 && errno != EINTR)
            fail(output, errno);
        bytes += MAX(done, 0);
        size -= MAX(done, 0);
    }
}

/* Gives a nameless file its name, or a temporary one when that is taken. */
static gboolean name_staged(RsOutput *output)
{
    if (rs_system_name_file(output->staged, output->path->str))
        return TRUE;
    if (errno != EEXIST)
        return FALSE;
    g_autofree char *parent = g_path_get_dirname(output->path->str);
    output->staged_path = staged_path_in(parent);
    return rs_system_name_file(output->staged, output->staged_path);
}

static void publish_staged(RsOutput *output)
{
    if (!output->staged_path && !name_staged(output)) {
        fail(output, errno);
        return;
    }
    /* A network file system may tell of a full disk only now. */
    if (!g_close(output->staged, NULL) ||
        (output->staged_path && g_rename(output->staged_path, output->path->str) != 0))
        fail(output, errno);
    else
        g_clear_pointer(&output->staged_path, g_free);
    output->staged = -1;
}

static void compare_with_old(RsOutput *output, const char *bytes, gsize size)
{
    output->print.size += size;
    output->print.checksum = libdeflate_crc32(output->print.checksum, bytes, size);
    char block[BLOCK_SIZE];
    for (gsize at = 0; at < size && output->old >= 0;) {
        gssize got = read(output->old, block, MIN(size - at, sizeof block));
        if (got <= 0 || memcmp(block, bytes + at, got) != 0)
            close_file(&output->old);
        at += MAX(got, 0);
    }
}

static void drain(const char *bytes, gsize size, gpointer data)
{
    RsOutput *output = data;
    if (output->error)
        return;
    compare_with_old(output, bytes, size);
    write_staged(output, bytes, size);
}

RsOutput *rs_output_new(RsOutputFolder *folder)
{
    RsOutput *output = g_new(RsOutput, 1);
    *output = (RsOutput){.folder = folder, .path = g_string_new(NULL), .old = -1, .staged = -1};
    output->buffer = (RsBuffer){.drain = drain, .drain_data = output};
    return output;
}

void rs_output_free(RsOutput *output)
{
    rs_buffer_clear(&output->buffer);
    g_string_free(output->path, TRUE);
    g_free(output);
}

static void open_old(RsOutput *output)
{
    const char *path = output->path->str;
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return;
    output->replaces = TRUE;
    if (!S_ISREG(status.st_mode)) {
        rs_error_file(&output->error, path, "write it",
                      S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file");
    } else {
        output->old = g_open(path, O_RDONLY | RS_OPEN_FLAGS, 0);
        output->old_size = status.st_size;
    }
}

RsBuffer *rs_output_begin(RsOutput *output, const char *name)
{
    g_string_assign(output->path, output->folder->path);
    if (!g_str_has_suffix(output->path->str, "/"))
        g_string_append_c(output->path, '/');
    output->name_at = output->path->len;
    output->replaces = FALSE;
    g_string_append(output->path, name);
    output->print = (RsFingerprint){0};
    output->buffer.length = 0;
    const char *problem = rs_file_stays_below(name) ? rs_system_path_problem(output->path->str)
                                                    : "its name leads out of the folder";
    if (problem)
        rs_error_file(&output->error, output->path->str, "write it", problem);
    else
        open_old(output);
    return &output->buffer;
}

gboolean rs_output_end(RsOutput *output, RsFingerprint *print, gboolean *changed, GError **error)
{
    compare_with_old(output, rs_buffer_string(&output->buffer), output->buffer.length);
    gboolean same = output->old >= 0 && (guint64)output->old_size == output->print.size;
    close_file(&output->old);
    if (!same && !output->error && output->replaces)
        rs_output_folder_check(output->folder, output->path->str + output->name_at, &output->error);
    if (!same && !output->error)
        write_staged(output, output->buffer.bytes, output->buffer.length);
    if (!same && !output->error)
        publish_staged(output);
    close_file(&output->staged);
    if (output->staged_path)
        (void)g_unlink(output->staged_path);
    g_clear_pointer(&output->staged_path, g_free);
    if (print)
        *print = output->print;
    if (changed)
        *changed = !same;
    if (!output->error)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&output->error));
    return FALSE;
}
