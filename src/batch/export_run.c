/* Carries out an export's plan. Workers share nothing that changes: each room has its own outcome,
 * and the outcomes are gathered in order afterwards. */
#include "base/error.h"
#include "base/parallel.h"
#include "batch/export_job.h"
#include "batch/export_record.h"
#include "batch/export_stamps.h"
#include "io/file.h"
#include "resolve/overhang.h"

#include <errno.h>
#include <glib/gstdio.h>

#define PROGRESS_INTERVAL (G_TIME_SPAN_SECOND / 20)

typedef enum {
    NOT_WRITTEN,
    WRITTEN,
    UNCHANGED
} Fate;

typedef struct {
    Fate fate;
    RsFingerprint print;
} Outcome;

typedef struct {
    RsOutput *output;
    RsExportRoom room;
} Worker;

typedef struct {
    RsExport *job;
    RsExportReport *report;
    RsOutputFolder *folder;
    RsExportRecord *record;
    Worker *workers;

    GCancellable *cancellable;
    RsProgress progress;
    gpointer progress_data;
    int done;
    guint total;
    gint64 next_progress;
    gboolean refused;

    /* The group being written. */
    RsPlannedGroup *group;
    Outcome *outcomes;      /* for each room, for each part */
    GPtrArray **errors;     /* for each room; NULL when it has none */
    gboolean *finished;     /* for each room */
    gboolean *seals_cut;    /* for each room */
    RsRoom **loaded;        /* for each room, from its survey until it is written */
    RsExportStamps *stamps; /* or NULL */
    const RsExporter *surveyor;
    gpointer *surveys; /* for each room */
} Run;

static void note(GPtrArray **errors, GError *error)
{
    if (!*errors)
        *errors = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
    g_ptr_array_add(*errors, error);
}

static Outcome end_file(RsOutput *output, GPtrArray **errors)
{
    Outcome outcome = {NOT_WRITTEN};
    gboolean changed;
    GError *error = NULL;
    if (rs_output_end(output, &outcome.print, &changed, &error))
        outcome.fate = changed ? WRITTEN : UNCHANGED;
    else
        note(errors, error);
    return outcome;
}

static void count_file(Run *run, Outcome outcome, const char *name, const char *room_file)
{
    run->report->written += outcome.fate == WRITTEN;
    run->report->unchanged += outcome.fate == UNCHANGED;
    if (room_file && outcome.fate != NOT_WRITTEN)
        rs_export_record_add(run->record, name, room_file, outcome.print);
}

static char *name_part(const Run *run, guint place, guint part)
{
    const RsExportPart *own = &g_array_index(run->group->parts, RsExportPart, part);
    return g_strconcat(run->group->prefix, own->names->pdata[place], own->suffix, NULL);
}

/* In a library, a room called markers.room must not become its markers.json. */
static gboolean check_name(const Run *run, const char *name, GError **error)
{
    if (!rs_export_record_is_shared(run->record))
        return TRUE;
    g_autofree char *base = g_path_get_basename(name);
    g_autofree char *path = g_build_filename(run->job->options.out, name, NULL);
    if (g_str_equal(base, RS_MARKERS_FILE) || g_str_equal(base, RS_KINDS_FILE) ||
        g_str_equal(base, RS_SETTINGS_FILE))
        return rs_error_at(error, path, 0, 0,
                           "a library reads a file of this name as a source; rename the room, or "
                           "export to another folder");
    return TRUE;
}

static void write_format(Run *run, Worker *worker, guint place, const RsExporter *exporter)
{
    const RsPlannedGroup *group = run->group;
    GError *error = NULL;
    if (exporter->check_room && !exporter->check_room(&worker->room, &error)) {
        note(&run->errors[place], error);
        return;
    }
    for (guint i = 0; i < group->parts->len && !rs_output_folder_is_stuck(run->folder); i++) {
        const RsExportPart *part = &g_array_index(group->parts, RsExportPart, i);
        if (part->exporter != exporter)
            continue;
        g_autofree char *name = name_part(run, place, i);
        if (!check_name(run, name, &error)) {
            note(&run->errors[place], g_steal_pointer(&error));
            continue;
        }
        exporter->write_room(&worker->room, part->part, rs_output_begin(worker->output, name));
        run->outcomes[place * group->parts->len + i] =
            end_file(worker->output, &run->errors[place]);
    }
    RS_ARRAY_EACH (const RsExportIndex, index, group->indexes)
        if (index->exporter == exporter)
            index->entries->pdata[place] = exporter->make_entry(&worker->room);
}

/* Puts `*grown`, a copy of the room with the margin that its art needs, in the room's place. */
static gboolean add_margin(const RsExportItem *item, RsFinished **finished, RsRoom **grown,
                           GError **error)
{
    const RsRoom *room = (*finished)->room;
    const RsTheme *theme = (*finished)->theme;
    RsRect bounds = rs_finished_art_bounds(*finished);
    if (bounds.width == room->width && bounds.height == room->height)
        return TRUE;
    if (MAX(bounds.width, bounds.height) > RS_ROOM_MAX_SIDE)
        return rs_error_at(error, item->path ? item->path : item->file, 0, 0,
                           "with its margin this room would be %dx%d cells, and the limit is %d a "
                           "side; make it smaller, or export with --margin none",
                           bounds.width, bounds.height, RS_ROOM_MAX_SIDE);
    rs_finished_free(*finished);
    *grown = rs_room_copy(room);
    rs_room_reframe(*grown, bounds);
    *finished =
        rs_resolve_within(*grown, theme, (RsRect){-bounds.x, -bounds.y, room->width, room->height});
    return TRUE;
}

/* A room is read once, so that what is written is what was surveyed. NULL when it cannot be. */
static const RsRoom *read_room(Run *run, guint place)
{
    RsExportItem *item = g_ptr_array_index(run->group->items, place);
    if (run->errors[place])
        return NULL;
    if (run->loaded[place])
        return run->loaded[place];
    GError *error = item->problem ? g_error_copy(item->problem) : NULL;
    if (!error && item->room)
        return item->room;
    if (!error)
        run->loaded[place] = rs_export_item_load(run->job, item, &error);
    if (error)
        note(&run->errors[place], error);
    return run->loaded[place];
}

static void write_formats(Run *run, Worker *worker, guint place)
{
    for (int i = 0; rs_exporter(i); i++)
        if (run->group->formats >> i & 1)
            write_format(run, worker, place, rs_exporter(i));
}

static void survey_format(Run *run, Worker *worker, guint place)
{
    run->surveys[place] = run->surveyor->survey_room(&worker->room);
}

static void with_finished_room(Run *run, Worker *worker, guint place,
                               void (*use)(Run *, Worker *, guint))
{
    const RsRoom *room = read_room(run, place);
    if (!room)
        return;
    g_autoptr(RsFinished) finished = rs_resolve(room, run->group->shown.theme);
    g_autoptr(RsRoom) grown = NULL;
    GError *error = NULL;
    if (run->group->shown.margin &&
        !add_margin(run->group->items->pdata[place], &finished, &grown, &error)) {
        note(&run->errors[place], error);
        return;
    }
    rs_export_room_begin(&worker->room, &run->group->shown, place, finished);
    const RsExportItem *item = run->group->items->pdata[place];
    worker->room.rolled_from = item->has_seed ? item->file : NULL;
    use(run, worker, place);
    run->seals_cut[place] = worker->room.seals_cut;
    rs_export_room_end(&worker->room);
}

static void survey(guint place, guint worker, gpointer data)
{
    Run *run = data;
    with_finished_room(run, &run->workers[worker], place, survey_format);
}

static void survey_group(Run *run)
{
    RsPlannedGroup *group = run->group;
    g_autofree gpointer *all = run->surveys = g_new0(gpointer, group->items->len);
    rs_parallel_run(group->items->len, run->job->options.jobs, survey, run, run->cancellable);
    g_autoptr(GPtrArray) surveys = g_ptr_array_new_with_free_func(run->surveyor->free_survey);
    for (guint i = 0; i < group->items->len; i++)
        if (all[i])
            g_ptr_array_add(surveys, all[i]);
    group->shown.survey = run->surveyor->join_surveys(&group->shown, surveys);
}

static void export_unless_current(Run *run, Worker *worker, guint place)
{
    const RsExportItem *item = run->group->items->pdata[place];
    guint parts = run->group->parts->len;
    Outcome *outcomes = run->outcomes + (gsize)place * parts;
    g_autofree RsFingerprint *prints = g_new0(RsFingerprint, parts);
    RsStampedRoom room = {FALSE, prints};
    if (run->stamps && rs_export_stamps_recall(run->stamps, place, &room)) {
        run->seals_cut[place] = room.seals_cut;
        for (guint i = 0; !item->is_passed_over && i < parts; i++)
            outcomes[i] = (Outcome){UNCHANGED, prints[i]};
        g_atomic_int_add(&run->report->current, !item->is_passed_over);
        return;
    }
    with_finished_room(run, worker, place, write_formats);
    g_clear_pointer(&run->loaded[place], rs_room_free);
    for (guint i = 0; i < parts; i++)
        prints[i] = outcomes[i].print;
    room.seals_cut = run->seals_cut[place];
    if (run->stamps && !run->errors[place] && !rs_output_folder_is_stuck(run->folder))
        rs_export_stamps_note(run->stamps, place, &room);
}

static void work(guint place, guint worker, gpointer data)
{
    Run *run = data;
    if (rs_output_folder_is_stuck(run->folder))
        return;
    export_unless_current(run, &run->workers[worker], place);
    run->finished[place] = !rs_output_folder_is_stuck(run->folder);
    guint done = g_atomic_int_add(&run->done, 1) + 1;
    if (worker == 0 && run->progress && g_get_monotonic_time() >= run->next_progress) {
        run->next_progress = g_get_monotonic_time() + PROGRESS_INTERVAL;
        run->progress(done, run->total, run->progress_data);
    }
}

static gboolean is_stopped(const Run *run)
{
    return run->refused || rs_output_folder_is_stuck(run->folder) ||
           g_cancellable_is_cancelled(run->cancellable);
}

static void gather_outcomes(Run *run)
{
    const RsPlannedGroup *group = run->group;
    for (guint place = 0; place < group->items->len; place++) {
        const RsExportItem *item = g_ptr_array_index(group->items, place);
        for (guint i = 0; i < group->parts->len; i++) {
            g_autofree char *name = name_part(run, place, i);
            count_file(run, run->outcomes[place * group->parts->len + i], name, item->file);
        }
        if (run->seals_cut[place])
            g_ptr_array_add(
                run->report->notes,
                g_strdup_printf("%s has too many doors close together; its seals are right "
                                "for a few of them at once, but not for all",
                                item->file));
        if (run->errors[place])
            g_ptr_array_extend_and_steal(run->report->errors, run->errors[place]);
        else
            run->report->rooms += run->finished[place] && !item->is_passed_over;
        run->report->used_parts |= item->used_parts;
    }
}

static void write_index(Run *run, const RsExportIndex *index)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    for (guint i = 0; i < index->entries->len; i++)
        if (index->entries->pdata[i])
            g_ptr_array_add(entries, index->entries->pdata[i]);
    const RsPlannedGroup *group = run->group;
    if (group->shown.lone && entries->len == 0)
        return;
    RsOutput *output = run->workers[0].output;
    index->exporter->write_index(&group->shown, entries, rs_output_begin(output, index->name));
    const RsExportItem *owner = group->shown.lone ? g_ptr_array_index(group->items, 0) : NULL;
    count_file(run, end_file(output, &run->report->errors), index->name,
               owner ? owner->file : NULL);
}

static void write_group(Run *run, RsPlannedGroup *group)
{
    guint count = group->items->len;
    run->group = group;
    run->outcomes = g_new0(Outcome, (gsize)count * group->parts->len);
    run->errors = g_new0(GPtrArray *, count);
    run->finished = g_new0(gboolean, count);
    run->seals_cut = g_new0(gboolean, count);
    run->loaded = g_new0(RsRoom *, count);
    run->surveyor = NULL;
    for (int i = 0; rs_exporter(i); i++)
        if (group->formats >> i & 1 && rs_exporter(i)->survey_room)
            run->surveyor = rs_exporter(i);
    if (run->surveyor)
        survey_group(run);
    if ((run->stamps = rs_export_stamps_open(run->job, group)))
        rs_export_stamps_compare(run->stamps, run->cancellable);
    rs_parallel_run(count, run->job->options.jobs, work, run, run->cancellable);
    g_clear_pointer(&run->stamps, rs_export_stamps_close);
    gather_outcomes(run);
    for (guint i = 0; i < group->indexes->len && !is_stopped(run); i++)
        write_index(run, &g_array_index(group->indexes, RsExportIndex, i));
    g_array_set_size(group->indexes, 0);
    if (run->surveyor)
        run->surveyor->free_survey(g_steal_pointer(&group->shown.survey));
    for (guint i = 0; i < count; i++)
        g_clear_pointer(&run->loaded[i], rs_room_free);
    g_free(run->loaded);
    g_free(run->outcomes);
    g_free(run->errors);
    g_free(run->finished);
    g_free(run->seals_cut);
}

/* Ids that could not be put on record are not given out. */
static gboolean write_tile_ids(Run *run)
{
    RsOutput *output = run->workers[0].output;
    for (guint i = 0; i < run->job->tile_ids->len; i++) {
        const RsTileIds *ids = run->job->tile_ids->pdata[i];
        g_autofree char *name = rs_tile_ids_file(ids);
        g_autoptr(GBytes) bytes = rs_tile_ids_print(ids);
        rs_buffer_bytes(rs_output_begin(output, name), bytes);
        if (end_file(output, &run->report->errors).fate == NOT_WRITTEN)
            return FALSE;
    }
    return TRUE;
}

static void write_files(Run *run)
{
    RsOutput *output = run->workers[0].output;
    for (guint i = 0; i < run->job->files->len && !is_stopped(run); i++) {
        const RsExportFile *file = g_ptr_array_index(run->job->files, i);
        rs_buffer_bytes(rs_output_begin(output, file->name), file->bytes);
        count_file(run, end_file(output, &run->report->errors), file->name, file->room_file);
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
static void prune(Run *run)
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
static gboolean check_rooms(Run *run, const GPtrArray *groups)
{
    g_autoptr(GPtrArray) refusals = NULL;
    for (guint g = 0; g < groups->len; g++) {
        run->group = groups->pdata[g];
        guint parts = run->group->parts->len;
        for (guint i = 0; i < run->group->items->len * parts; i++) {
            const RsExportItem *item = run->group->items->pdata[i / parts];
            g_autofree char *name = name_part(run, i / parts, i % parts);
            GError *error = NULL;
            if (!check_name(run, name, &error) ||
                !rs_output_folder_check(run->folder, name, &error))
                note(&refusals, error);
            else if (!item->theme)
                return TRUE;
        }
    }
    if (!refusals)
        return TRUE;
    g_ptr_array_extend_and_steal(run->report->errors, g_steal_pointer(&refusals));
    return FALSE;
}

static void write_all(Run *run, const GPtrArray *groups)
{
    guint worker_count = rs_parallel_workers(run->job->items->len, run->job->options.jobs);
    run->workers = g_new0(Worker, worker_count);
    for (guint i = 0; i < worker_count; i++)
        run->workers[i].output = rs_output_new(run->folder);
    for (guint i = 0; i < groups->len; i++)
        run->total += ((RsPlannedGroup *)g_ptr_array_index(groups, i))->items->len;

    run->refused = !is_stopped(run) && !write_tile_ids(run);
    write_files(run);
    for (guint i = 0; i < groups->len && !is_stopped(run); i++)
        write_group(run, g_ptr_array_index(groups, i));
    if (run->job->options.prune && !is_stopped(run))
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
    Run run = {job, report, folder, record, NULL, cancellable, progress, data};
    if (check_files(job, folder, report->errors) && check_rooms(&run, groups))
        write_all(&run, groups);
    report->cancelled = g_cancellable_is_cancelled(cancellable);
    drop_repeated_errors(report);
    return report;
}
