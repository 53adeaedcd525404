#include "session/library/library_change.h"

#include "base/error.h"
#include "io/file.h"
#include "io/lock.h"
#include "io/system.h"
#include "io/write.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>

static void clear_step(RsLibraryStep *step)
{
    g_free(step->from);
    g_free(step->to);
    g_bytes_unref(step->bytes);
}

RsLibraryChange *rs_library_change_new(const char *root, const char *label_format, ...)
{
    RsLibraryChange *change = g_new0(RsLibraryChange, 1);
    change->label = RS_FORMAT_ARGUMENTS(label_format);
    change->root = g_strdup(root);
    change->rewrites = rs_rewrites_new();
    change->steps = RS_ARRAY_NEW(RsLibraryStep, clear_step);
    return change;
}

void rs_library_change_free(RsLibraryChange *change)
{
    if (!change)
        return;
    g_free(change->root);
    g_free(change->label);
    g_strfreev(change->concerned);
    g_array_unref(change->rewrites);
    g_array_unref(change->steps);
    g_free(change);
}

void rs_library_change_rewrite(RsLibraryChange *change, const char *path, GBytes *before,
                               GBytes *after)
{
    if (g_bytes_equal(before, after))
        return;
    RsRewrite rewrite = {g_strdup(path), g_bytes_ref(before), g_bytes_ref(after)};
    g_array_append_val(change->rewrites, rewrite);
}

void rs_library_change_create(RsLibraryChange *change, const char *path, GBytes *bytes)
{
    RsLibraryStep step = {.to = g_strdup(path), .bytes = g_bytes_ref(bytes)};
    g_array_append_val(change->steps, step);
}

void rs_library_change_move(RsLibraryChange *change, const char *from, const char *to)
{
    RsLibraryStep step = {.from = g_strdup(from), .to = g_strdup(to), .precious = TRUE};
    g_array_append_val(change->steps, step);
}

void rs_library_change_move_folder(RsLibraryChange *change, const char *from, const char *to)
{
    RsLibraryStep step = {.from = g_strdup(from), .to = g_strdup(to), .is_folder = TRUE};
    g_array_append_val(change->steps, step);
}

gboolean rs_library_change_is_empty(const RsLibraryChange *change)
{
    return change->rewrites->len == 0 && change->steps->len == 0;
}

static gboolean holds(const char *folder, const char *path)
{
    return folder && g_str_has_prefix(path, folder) && G_IS_DIR_SEPARATOR(path[strlen(folder)]);
}

gboolean rs_library_change_touches(const RsLibraryChange *change, const char *path)
{
    RS_ARRAY_EACH (const RsRewrite, rewrite, change->rewrites)
        if (g_str_equal(rewrite->path, path))
            return TRUE;
    RS_ARRAY_EACH (const RsLibraryStep, step, change->steps)
        if (holds(step->from, path) || holds(step->to, path))
            return TRUE;
    return FALSE;
}

static gboolean move(const char *from, const char *to, GError **error)
{
    /* Where letter case does not count, the new name looks taken by the file itself. */
    if (rs_system_same_name(from, to))
        return g_rename(from, to) == 0 || rs_error_file(error, from, "move it", g_strerror(errno));
    g_autoptr(GFile) source = g_file_new_for_path(from);
    g_autoptr(GFile) target = g_file_new_for_path(to);
    g_autoptr(GError) cause = NULL;
    if (g_file_move(source, target, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, &cause))
        return TRUE;
    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_EXISTS))
        return rs_error_at(error, to, 0, 0, "this name is taken; rename what has it first");
    return rs_error_file(error, from, "move it", cause->message);
}

static gboolean trash(const char *root, const char *path, GError **error)
{
    RsTrashResult result = rs_system_trash(path);
    if (result != RS_TRASH_NONE)
        return result == RS_TRASH_DONE ||
               rs_error_file(error, path, "move it to the trash", "that was cancelled");

    g_autofree char *folder = g_build_filename(root, RS_LIBRARY_TRASH, NULL);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *target = g_build_filename(folder, name, NULL);
    for (int number = 2; g_file_test(target, G_FILE_TEST_EXISTS); number++) {
        g_free(target);
        target = g_strdup_printf("%s" G_DIR_SEPARATOR_S "%d-%s", folder, number, name);
    }
    return rs_file_make_folder(folder, error) && move(path, target, error);
}

/* The step keeps the file as it now stands, so that edits made since it was created come back. */
static gboolean discard(const char *root, RsLibraryStep *step, const char *path, GError **error)
{
    GBytes *bytes = rs_file_read_bytes(path, error);
    if (!bytes)
        return FALSE;
    step->precious = step->precious || !g_bytes_equal(bytes, step->bytes);
    g_bytes_unref(step->bytes);
    step->bytes = bytes;
    if (step->precious)
        return trash(root, path, error);
    return g_remove(path) == 0 || rs_error_file(error, path, "remove it", g_strerror(errno));
}

static gboolean take_step(const char *root, RsLibraryStep *step, gboolean back, GError **error)
{
    const char *from = back ? step->to : step->from;
    const char *to = back ? step->from : step->to;
    if (from && to)
        return move(from, to, error);
    if (!step->is_folder)
        return to ? rs_write_new(to, step->bytes, error) : discard(root, step, from, error);
    if (to)
        return g_mkdir(to, 0777) == 0 || rs_error_file(error, to, "create it", g_strerror(errno));
    return g_rmdir(from) == 0 || rs_error_file(error, from, "remove it", g_strerror(errno));
}

static RsLibraryStep *step_in_order(RsLibraryChange *change, guint index, gboolean back)
{
    return &g_array_index(change->steps, RsLibraryStep,
                          back ? change->steps->len - 1 - index : index);
}

static gboolean take_steps(RsLibraryChange *change, gboolean back, GError **error)
{
    for (guint done = 0; done < change->steps->len; done++) {
        if (take_step(change->root, step_in_order(change, done, back), back, error))
            continue;
        while (done-- > 0)
            take_step(change->root, step_in_order(change, done, back), !back, NULL);
        return FALSE;
    }
    return TRUE;
}

static gboolean rewrite_files(RsLibraryChange *change, gboolean back, GError **error)
{
    guint count = change->rewrites->len;
    if (count == 0)
        return TRUE;
    g_autofree RsRewrite *rewrites = g_memdup2(change->rewrites->data, count * sizeof(RsRewrite));
    for (guint i = 0; back && i < count; i++)
        rewrites[i] = rs_rewrite_reversed(rewrites[i]);
    return rs_journal_write(change->root, rewrites, count, error);
}

gboolean rs_library_change_toggle(RsLibraryChange *change, GError **error)
{
    gboolean back = change->applied;
    gboolean (*first)(RsLibraryChange *, gboolean, GError **) = back ? take_steps : rewrite_files;
    gboolean (*second)(RsLibraryChange *, gboolean, GError **) = back ? rewrite_files : take_steps;
    g_autoptr(RsLock) lock = rs_lock_take(change->root, RS_LOCK_BRIEF_WAIT, error);
    if (!lock || !first(change, back, error))
        return FALSE;
    if (!second(change, back, error)) {
        first(change, !back, NULL);
        return FALSE;
    }
    change->applied = !back;
    return TRUE;
}
