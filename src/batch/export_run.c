/* Carries out an export's plan. */
#include "batch/export_run.h"

#include "base/parallel.h"
#include "io/file.h"

#include <errno.h>
#include <glib/gstdio.h>

/* Ids that could not be put on record are not given out. */
static gboolean write_tile_ids(RsExportRun *run)
{
    RsOutput *output = run->workers[0].output;
    for (guint i = 0; i < run->job->tile_ids->len; i++) {
        const RsTileIds *ids = run->job->tile_ids->pdata[i];
        g_autofree char *name = rs_tile_ids_file(ids);
        g_autoptr(GBytes) bytes = rs_tile_ids_print(ids);
        rs_buffer_bytes(rs_output_begin(output, name), bytes);
        if (rs_export_end_file(output, &run->report->errors).fate == RS_FILE_NOT_WRITTEN)
            return FALSE;
    }
    return TRUE;
}

static void write_files(RsExportRun *run)
{
    RsOutput *output = run->workers[0].output;
    for (guint i = 0; i < run->job->files->len && !rs_export_is_stopped(run); i++) {
        const RsExportFile *file = g_ptr_array_index(run->job->files, i);
        rs_buffer_bytes(rs_output_begin(output, file->name), file->bytes);
        rs_export_count_file(run, rs_export_end_file(output, &run->report->errors), file->name,
                             file->room_file);
    }
}

typedef struct {
    GHashTable *rooms;   /* the `file` of each room in the job -> its RsExportItem */
    GHashTable *folders; /* where another may lie */
} Presence;

static gboolean is_gone(const char *room_file, gpointer data)
{
    const Presence *presence = data;
    const RsExportItem *item = g_hash_table_lookup(presence->rooms, room_file);
    if (item)
        return item->is_passed_over;
    GHashTableIter folders;
    gpointer folder;
    g_hash_table_iter_init(&folders, presence->folders);
    while (g_hash_table_iter_next(&folders, &folder, NULL)) {
        g_autofree char *path = g_build_filename(folder, room_file, NULL);
        GStatBuf status;
        if (g_lstat(path, &status) == 0 || (errno != ENOENT && errno != ENOTDIR))
            return FALSE;
    }
    return TRUE;
}

/* A room is not gone just because only a part of its library is exported this time. */
static void prune(RsExportRun *run)
{
    const RsExport *job = run->job;
    g_autoptr(GHashTable) rooms = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RS_PTR_ARRAY_EACH (RsExportItem, item, job->items)
        g_hash_table_insert(rooms, item->file, item);
    for (guint i = 0; i < job->folders->len; i++) {
        char *folder = g_strdup(g_ptr_array_index(job->folders, i));
        while (g_hash_table_add(folders, folder))
            folder = g_path_get_dirname(folder);
    }
    if (job->folders->len > 0) /* a dungeon's levels lie in the output folder itself */
        g_hash_table_add(folders, g_strdup(job->options.out));
    run->report->removed = rs_export_record_prune(run->record, run->folder, is_gone,
                                                  &(Presence){rooms, folders}, run->report->errors);
}

static gboolean holds_sources(const RsExport *job)
{
    g_autofree char *whole = g_canonicalize_filename(job->options.out, NULL);
    g_autofree char *inside = g_strconcat(whole, G_DIR_SEPARATOR_S, NULL);
    for (guint i = 0; i < job->folders->len; i++) {
        const char *folder = g_ptr_array_index(job->folders, i);
        if (g_str_equal(folder, whole) || g_str_has_prefix(folder, inside))
            return TRUE;
    }
    return FALSE;
}

/* A dungeon is of no use in part, so one file that is in the way stops the job before it begins. */
static gboolean check_files(const RsExport *job, RsOutputFolder *folder, GPtrArray *errors)
{
    guint before = errors->len;
    for (guint i = 0; i < job->files->len; i++) {
        const RsExportFile *file = g_ptr_array_index(job->files, i);
        g_autofree char *path = g_build_filename(job->options.out, file->name, NULL);
        GError *error = NULL;
        if (file->earlier)
            rs_output_folder_own(folder, file->name, rs_fingerprint_of(file->earlier));
        if (!rs_file_holds(path, file->bytes) &&
            !rs_output_folder_check(folder, file->name, &error))
            g_ptr_array_add(errors, error);
    }
    return errors->len == before;
}

/* When no room's file may be written, its tilesets and the record would only be litter. Of a
 * dungeon's levels, which bring their own themes, one refusal is enough. */
static gboolean check_rooms(RsExportRun *run, const GPtrArray *groups)
{
    g_autoptr(GPtrArray) refusals = NULL;
    for (guint g = 0; g < groups->len; g++) {
        run->group = groups->pdata[g];
        guint parts = run->group->parts->len;
        for (guint i = 0; i < run->group->items->len * parts; i++) {
            const RsExportItem *item = run->group->items->pdata[i / parts];
            g_autofree char *name = rs_export_name_part(run, i / parts, i % parts);
            GError *error = NULL;
            if (!rs_export_check_name(run, name, &error) ||
                !rs_output_folder_check(run->folder, name, &error))
                rs_errors_add(&refusals, error);
            else if (!item->theme)
                return TRUE;
        }
    }
    if (!refusals)
        return TRUE;
    g_ptr_array_extend_and_steal(run->report->errors, g_steal_pointer(&refusals));
    return FALSE;
}

static void write_all(RsExportRun *run, const GPtrArray *groups)
{
    guint worker_count = rs_parallel_workers(run->job->items->len, run->job->options.jobs);
    run->workers = g_new0(RsExportWorker, worker_count);
    for (guint i = 0; i < worker_count; i++)
        run->workers[i].output = rs_output_new(run->folder);
    for (guint i = 0; i < groups->len; i++)
        run->total += ((RsPlannedGroup *)g_ptr_array_index(groups, i))->items->len;

    run->refused = !rs_export_is_stopped(run) && !write_tile_ids(run);
    write_files(run);
    for (guint i = 0; i < groups->len && !rs_export_is_stopped(run); i++)
        rs_export_write_group(run, g_ptr_array_index(groups, i));
    if (run->job->options.prune && !rs_export_is_stopped(run))
        prune(run);
    GError *error = NULL;
    if (!rs_export_record_save(run->record, run->workers[0].output, &error))
        g_ptr_array_add(run->report->errors, error);
    if (run->progress)
        run->progress(run->done, run->total, run->progress_data);

    for (guint i = 0; i < worker_count; i++) {
        rs_output_free(run->workers[i].output);
        rs_export_room_clear(&run->workers[i].room);
    }
    g_free(run->workers);
}

/* A bad room fails once in each theme, and a bad marker set once for each room. */
static void drop_repeated_errors(RsExportReport *report)
{
    g_autoptr(GPtrArray) all = report->errors;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    report->errors = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
    for (guint i = 0; i < all->len; i++) {
        const GError *error = g_ptr_array_index(all, i);
        if (g_hash_table_add(seen, error->message))
            g_ptr_array_add(report->errors, g_error_copy(error));
    }
}

RsExportReport *rs_export_run(RsExport *job, GCancellable *cancellable, RsProgress progress,
                              gpointer data)
{
    RsExportReport *report = g_new0(RsExportReport, 1);
    report->errors = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
    report->notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) groups = rs_export_plan(job, report);
    if (!groups)
        return report;
    GError *error = g_steal_pointer(&job->problem);
    g_autoptr(RsOutputFolder) folder =
        error ? NULL : rs_output_folder_open(job->options.out, &error);
    g_autoptr(RsExportRecord) record =
        folder ? rs_export_record_open(job->options.out, holds_sources(job), &error) : NULL;
    if (!record) {
        g_ptr_array_add(report->errors, error);
        return report;
    }
    rs_output_folder_protect(folder, job->sources);
    rs_export_record_vouch(record, folder);
    RsExportRun run = {job, report, folder, record, NULL, cancellable, progress, data};
    if (check_files(job, folder, report->errors) && check_rooms(&run, groups))
        write_all(&run, groups);
    report->cancelled = g_cancellable_is_cancelled(cancellable);
    drop_repeated_errors(report);
    return report;
}
