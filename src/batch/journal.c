#include "batch/journal.h"

#include "base/error.h"
#include "base/parallel.h"
#include "batch/journal_file.h"
#include "io/file.h"

#include <errno.h>
#include <glib/gstdio.h>

/* Syncing waits for the disk and not for a core, and many syncs at once share one wait. */
#define SYNC_JOBS 16

typedef struct {
    RsRewrite rewrite;
    char *target; /* the file itself, where the path is a symbolic link */
    char *staged; /* where the new file waits, beside `target` */
    gboolean due; /* it does not hold `after` yet */
    GError *error;
} Step;

static void clear_step(gpointer data)
{
    Step *step = data;
    g_free(step->target);
    g_free(step->staged);
    g_clear_error(&step->error);
}

static GArray *new_steps(const RsRewrite *rewrites, guint count, RsJournalWay way)
{
    GArray *steps = g_array_sized_new(FALSE, FALSE, sizeof(Step), count);
    g_array_set_clear_func(steps, clear_step);
    for (guint i = 0; i < count; i++) {
        Step step = {way == RS_JOURNAL_FINISH ? rewrites[i] : rs_rewrite_reversed(rewrites[i])};
        step.target = rs_file_follow_links(step.rewrite.path);
        g_autofree char *folder = g_path_get_dirname(step.target);
        g_autofree char *name = g_strdup_printf(".roomsmith-staged-%u", i);
        step.staged = g_build_filename(folder, name, NULL);
        g_array_append_val(steps, step);
    }
    return steps;
}

/* Finds which steps are due. Only an interrupted edit may find some done. */
static gboolean compare_with_disk(GArray *steps, gboolean interrupted, GError **error)
{
    for (guint i = 0; i < steps->len; i++) {
        Step *step = &g_array_index(steps, Step, i);
        const char *path = step->rewrite.path;
        g_autoptr(GBytes) now = rs_file_read_bytes(path, error);
        if (!now)
            return FALSE;
        step->due = !g_bytes_equal(now, step->rewrite.after);
        if (g_bytes_equal(now, step->rewrite.before) || (interrupted && !step->due))
            continue;
        if (interrupted)
            return rs_error_at(error, path, 0, 0,
                               "this file has changed since the interrupted edit; put it back, or "
                               "delete " RS_JOURNAL_FILE " to keep every file as it is now");
        return rs_error_at(error, path, 0, 0,
                           "this file has changed in the meantime, so nothing was written");
    }
    return TRUE;
}

static gboolean fail_step(const Step *step, int code, GError **error)
{
    return rs_error_file(error, step->rewrite.path, "write it", g_strerror(code));
}

static gboolean stage(const Step *step, GError **error)
{
    GStatBuf old;
    if (g_stat(step->target, &old) != 0 || g_access(step->target, W_OK) != 0)
        return fail_step(step, errno, error);
    gsize size = 0;
    const char *bytes = g_bytes_get_data(step->rewrite.after, &size);
    g_autoptr(GError) cause = NULL;
    if (!g_file_set_contents_full(step->staged, bytes, (gssize)size, G_FILE_SET_CONTENTS_DURABLE,
                                  0600, &cause))
        return rs_error_file(error, step->rewrite.path, "write it", rs_error_system_reason(cause));
    if (g_chmod(step->staged, (int)old.st_mode & 07777) != 0)
        return fail_step(step, errno, error);
    return TRUE;
}

static void stage_one(guint index, guint worker, gpointer steps)
{
    Step *step = &g_array_index((GArray *)steps, Step, index);
    if (step->due)
        stage(step, &step->error);
}

static void remove_staged(const GArray *steps)
{
    for (guint i = 0; i < steps->len; i++)
        g_unlink(g_array_index(steps, Step, i).staged);
}

static gboolean stage_all(GArray *steps, GError **error)
{
    remove_staged(steps);
    rs_parallel_run(steps->len, SYNC_JOBS, stage_one, steps, NULL);
    for (guint i = 0; i < steps->len; i++) {
        Step *step = &g_array_index(steps, Step, i);
        if (step->error) {
            remove_staged(steps);
            g_propagate_error(error, g_steal_pointer(&step->error));
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean commit_all(const GArray *steps, guint *written, GError **error)
{
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = &g_array_index(steps, Step, i);
        if (!step->due)
            continue;
        if (g_rename(step->staged, step->target) != 0)
            return fail_step(step, errno, error);
        if (written)
            ++*written;
    }
    return TRUE;
}

static gboolean remove_journal(const char *path, GError **error)
{
    return g_unlink(path) == 0 || rs_error_file(error, path, "remove it", g_strerror(errno));
}

gboolean rs_journal_recover(const char *path, RsJournalWay way, guint *written, GError **error)
{
    g_autoptr(GArray) rewrites = rs_journal_file_load(path, error);
    if (!rewrites)
        return FALSE;
    if (written)
        *written = 0;
    g_autoptr(GArray) steps = new_steps((RsRewrite *)rewrites->data, rewrites->len, way);
    return compare_with_disk(steps, TRUE, error) && stage_all(steps, error) &&
           commit_all(steps, written, error) && remove_journal(path, error);
}

gboolean rs_journal_write(const char *root, const RsRewrite *rewrites, guint count, GError **error)
{
    g_autofree char *left = rs_journal_find(root);
    if (left)
        return rs_error_at(error, left, 0, 0,
                           "an earlier bulk edit was interrupted; settle it first, with `roomsmith "
                           "edit --finish` or `--take-back`");
    if (count == 0)
        return TRUE;
    g_autofree char *path = g_build_filename(root, RS_JOURNAL_FILE, NULL);
    g_autoptr(GArray) steps = new_steps(rewrites, count, RS_JOURNAL_FINISH);
    if (!compare_with_disk(steps, FALSE, error) ||
        !rs_journal_file_save(path, rewrites, count, error))
        return FALSE;
    if (!stage_all(steps, error)) {
        remove_journal(path, NULL);
        return FALSE;
    }
    if (!commit_all(steps, NULL, error)) {
        /* Should this fail too, the journal stays for another try. */
        rs_journal_recover(path, RS_JOURNAL_TAKE_BACK, NULL, NULL);
        return FALSE;
    }
    return remove_journal(path, error);
}

char *rs_journal_find(const char *folder)
{
    g_autoptr(GFile) place = g_file_new_for_path(folder);
    while (place) {
        g_autofree char *path = g_build_filename(g_file_peek_path(place), RS_JOURNAL_FILE, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
        g_autoptr(GFile) below = place;
        place = g_file_get_parent(below);
    }
    return NULL;
}
