#include "batch/journal.h"

#include "base/error.h"
#include "base/parallel.h"
#include "batch/journal_file.h"
#include "io/file.h"
#include "io/lock.h"
#include "io/write.h"

#include <errno.h>
#include <glib/gstdio.h>

/* Syncing waits for the disk and not for a core, and many syncs at once share one wait. */
#define SYNC_JOBS 16

typedef struct {
    RsRewrite rewrite;
    char *staged; /* where the new file waits */
    gboolean due; /* it does not hold `after` yet */
    GError *error;
} Step;

static void clear_step(Step *step)
{
    g_free(step->staged);
    g_clear_error(&step->error);
}

static GArray *new_steps(const RsRewrite *rewrites, guint count, RsJournalWay way)
{
    GArray *steps = RS_ARRAY_NEW(Step, clear_step);
    for (guint i = 0; i < count; i++) {
        Step step = {way == RS_JOURNAL_FINISH ? rewrites[i] : rs_rewrite_reversed(rewrites[i])};
        step.staged = rs_write_staged_path(step.rewrite.path);
        g_array_append_val(steps, step);
    }
    return steps;
}

/* Finds which steps are due. Only an interrupted edit may find some done. */
static gboolean compare_with_disk(GArray *steps, gboolean interrupted, GError **error)
{
    RS_ARRAY_EACH (Step, step, steps) {
        const char *path = step->rewrite.path;
        step->due = !interrupted || !rs_file_holds(path, step->rewrite.after);
        if (!step->due || rs_write_expect(path, step->rewrite.before, interrupted ? NULL : error))
            continue;
        return interrupted &&
               rs_error_at(error, path, 0, 0,
                           "this file has changed since the interrupted edit; put it back, or "
                           "delete " RS_JOURNAL_FILE " to keep every file as it is now");
    }
    return TRUE;
}

/* Removes the staged files that a kill left there. */
static void sweep(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_prefix(name, RS_STAGED_PREFIX))
            (void)g_unlink(path);
    }
}

static void stage_one(guint index, guint worker, gpointer steps)
{
    Step *step = &g_array_index((GArray *)steps, Step, index);
    if (step->due)
        rs_write_stage(step->rewrite.path, step->staged, step->rewrite.after, &step->error);
}

/* A file that is reached by two paths has been replaced already when its second turn comes. */
static gboolean commit(Step *step)
{
    const RsRewrite *rewrite = &step->rewrite;
    return rs_write_commit(rewrite->path, step->staged, rewrite->before, &step->error) ||
           rs_file_holds(rewrite->path, rewrite->after);
}

/* A file that someone has saved since it was replaced stays theirs. */
static gboolean put_back(const Step *step)
{
    const RsRewrite *rewrite = &step->rewrite;
    return !step->due || !rs_file_holds(rewrite->path, rewrite->after) ||
           (rs_write_stage(rewrite->path, step->staged, rewrite->before, NULL) &&
            rs_write_commit(rewrite->path, step->staged, rewrite->after, NULL));
}

/* After a failure, `*restored` says whether every file that was replaced could be put back. */
static gboolean replace_all(GArray *steps, gboolean *restored, GError **error)
{
    rs_parallel_run(steps->len, SYNC_JOBS, stage_one, steps, NULL);
    Step *all = (Step *)steps->data, *end = all + steps->len, *failed = NULL, *next = all;
    for (Step *step = all; step < end && !failed; step++)
        failed = step->error ? step : NULL;
    while (next < end && !failed) {
        if (next->due && !commit(next))
            failed = next;
        else
            next++;
    }
    if (!failed)
        return TRUE;
    *restored = TRUE;
    for (Step *step = next; step < end; step++)
        (void)g_unlink(step->staged);
    for (Step *step = all; step < next; step++)
        *restored &= put_back(step);
    g_propagate_error(error, g_steal_pointer(&failed->error));
    return FALSE;
}

static gboolean remove_journal(const char *path, GError **error)
{
    return g_unlink(path) == 0 || rs_error_file(error, path, "remove it", g_strerror(errno));
}

gboolean rs_journal_recover(const char *path, RsJournalWay way, guint *written, GError **error)
{
    g_autofree char *root = g_path_get_dirname(path);
    g_autoptr(RsLock) lock = rs_lock_take(root, RS_LOCK_BRIEF_WAIT, error);
    g_autoptr(GArray) rewrites = lock ? rs_journal_file_load(path, error) : NULL;
    if (!rewrites)
        return FALSE;
    g_autoptr(GArray) steps = new_steps((RsRewrite *)rewrites->data, rewrites->len, way);
    g_autoptr(GHashTable) swept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < steps->len; i++) {
        char *folder = g_path_get_dirname(g_array_index(steps, Step, i).staged);
        if (g_hash_table_add(swept, folder))
            sweep(folder);
    }
    gboolean restored = FALSE;
    if (!compare_with_disk(steps, TRUE, error) || !replace_all(steps, &restored, error))
        return FALSE;
    guint count = 0;
    for (guint i = 0; i < steps->len; i++)
        count += g_array_index(steps, Step, i).due;
    if (written)
        *written = count;
    return remove_journal(path, error);
}

static char *find_journal(const char *folder)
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

gboolean rs_journal_write(const char *root, const RsRewrite *rewrites, guint count, GError **error)
{
    g_autofree char *left = find_journal(root);
    if (left)
        return rs_error_at(error, left, 0, 0,
                           "an earlier bulk edit was interrupted; settle it first, with `roomsmith "
                           "edit --finish` or `--take-back`");
    if (count == 0)
        return TRUE;
    sweep(root); /* of a journal that was never finished */
    g_autofree char *path = g_build_filename(root, RS_JOURNAL_FILE, NULL);
    g_autoptr(GArray) steps = new_steps(rewrites, count, RS_JOURNAL_FINISH);
    if (!compare_with_disk(steps, FALSE, error) ||
        !rs_journal_file_save(path, rewrites, count, error))
        return FALSE;
    gboolean restored = FALSE;
    if (replace_all(steps, &restored, error))
        return remove_journal(path, error);
    if (restored)
        remove_journal(path, NULL);
    return FALSE;
}

char *rs_journal_find(const char *folder)
{
    g_autofree char *path = find_journal(folder);
    g_autofree char *root = path ? g_path_get_dirname(path) : NULL;
    g_autoptr(RsLock) idle = root ? rs_lock_try(root) : NULL;
    return idle && g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}
