/* Writes one group's rooms. Workers share nothing that changes: each room has its own outcome, and
 * the outcomes are gathered in order afterwards. */
#include "base/error.h"
#include "base/parallel.h"
#include "batch/export_run.h"
#include "resolve/overhang.h"

#define PROGRESS_INTERVAL (G_TIME_SPAN_SECOND / 20)

void rs_errors_add(GPtrArray **errors, GError *error)
{
    if (!*errors)
        *errors = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
    g_ptr_array_add(*errors, error);
}

RsFileOutcome rs_export_end_file(RsOutput *output, GPtrArray **errors)
{
    RsFileOutcome outcome = {RS_FILE_NOT_WRITTEN};
    gboolean changed;
    GError *error = NULL;
    if (rs_output_end(output, &outcome.print, &changed, &error))
        outcome.fate = changed ? RS_FILE_WRITTEN : RS_FILE_UNCHANGED;
    else
        rs_errors_add(errors, error);
    return outcome;
}

void rs_export_count_file(RsExportRun *run, RsFileOutcome outcome, const char *name,
                          const char *room_file)
{
    run->report->written += outcome.fate == RS_FILE_WRITTEN;
    run->report->unchanged += outcome.fate == RS_FILE_UNCHANGED;
    if (room_file && outcome.fate != RS_FILE_NOT_WRITTEN)
        rs_export_record_add(run->record, name, room_file, outcome.print);
}

char *rs_export_name_part(const RsExportRun *run, guint place, guint part)
{
    const RsExportPart *own = &g_array_index(run->group->parts, RsExportPart, part);
    return g_strconcat(run->group->prefix, own->names->pdata[place], own->suffix, NULL);
}

/* In a library, a room called markers.room must not become its markers.json. */
gboolean rs_export_check_name(const RsExportRun *run, const char *name, GError **error)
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

static void write_format(RsExportRun *run, RsExportWorker *worker, guint place,
                         const RsExporter *exporter)
{
    const RsPlannedGroup *group = run->group;
    GError *error = NULL;
    if (exporter->check_room && !exporter->check_room(&worker->room, &error)) {
        rs_errors_add(&run->errors[place], error);
        return;
    }
    for (guint i = 0; i < group->parts->len && !rs_output_folder_is_stuck(run->folder); i++) {
        const RsExportPart *part = &g_array_index(group->parts, RsExportPart, i);
        if (part->exporter != exporter)
            continue;
        g_autofree char *name = rs_export_name_part(run, place, i);
        if (!rs_export_check_name(run, name, &error)) {
            rs_errors_add(&run->errors[place], g_steal_pointer(&error));
            continue;
        }
        exporter->write_room(&worker->room, part->part, rs_output_begin(worker->output, name));
        RsFileOutcome now = rs_export_end_file(worker->output, &run->errors[place]);
        RsFileOutcome *kept = &run->outcomes[place * group->parts->len + i];
        if (now.fate == RS_FILE_WRITTEN || kept->fate == RS_FILE_NOT_WRITTEN)
            *kept = now;
    }
    RS_ARRAY_EACH (const RsExportIndex, index, group->indexes)
        if (index->exporter == exporter && !run->is_ahead)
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
static const RsRoom *read_room(RsExportRun *run, guint place)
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
        rs_errors_add(&run->errors[place], error);
    return run->loaded[place];
}

static void write_formats(RsExportRun *run, RsExportWorker *worker, guint place)
{
    for (int i = 0; rs_exporter(i); i++)
        if (run->group->formats >> i & 1)
            write_format(run, worker, place, rs_exporter(i));
}

static void survey_format(RsExportRun *run, RsExportWorker *worker, guint place)
{
    run->surveys[place] = run->surveyor->survey_room(&worker->room);
}

static void with_finished_room(RsExportRun *run, RsExportWorker *worker, guint place,
                               void (*use)(RsExportRun *, RsExportWorker *, guint))
{
    const RsRoom *room = read_room(run, place);
    if (!room)
        return;
    g_autoptr(RsFinished) finished = rs_resolve(room, run->group->shown.theme);
    g_autoptr(RsRoom) grown = NULL;
    GError *error = NULL;
    if (run->group->shown.margin &&
        !add_margin(run->group->items->pdata[place], &finished, &grown, &error)) {
        rs_errors_add(&run->errors[place], error);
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
    RsExportRun *run = data;
    with_finished_room(run, &run->workers[worker], place, survey_format);
}

static void survey_group(RsExportRun *run)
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

static void export_unless_current(RsExportRun *run, RsExportWorker *worker, guint place)
{
    const RsExportItem *item = run->group->items->pdata[place];
    guint parts = run->group->parts->len;
    RsFileOutcome *outcomes = run->outcomes + (gsize)place * parts;
    g_autofree RsFingerprint *prints = g_new0(RsFingerprint, parts);
    RsStampedRoom room = {FALSE, prints};
    if (run->stamps && rs_export_stamps_recall(run->stamps, place, &room)) {
        run->seals_cut[place] = room.seals_cut;
        for (guint i = 0; !item->is_passed_over && i < parts; i++)
            outcomes[i] = (RsFileOutcome){RS_FILE_UNCHANGED, prints[i]};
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

/* These rooms get their turn again, since a room must be stamped before it is read. That turn also
 * reports their errors. */
static void write_ahead(RsExportRun *run)
{
    guint parts = run->group->parts->len;
    run->is_ahead = TRUE;
    for (guint place = 0; place < run->group->items->len; place++) {
        const RsExportItem *item = run->group->items->pdata[place];
        if (!item->is_first || g_cancellable_is_cancelled(run->cancellable))
            continue;
        with_finished_room(run, &run->workers[0], place, write_formats);
        g_clear_pointer(&run->loaded[place], rs_room_free);
        if (!rs_output_folder_is_stuck(run->folder))
            g_clear_pointer(&run->errors[place], g_ptr_array_unref);
        for (guint i = 0; i < parts; i++) {
            g_autofree char *name = rs_export_name_part(run, place, i);
            if (run->outcomes[place * parts + i].fate == RS_FILE_WRITTEN)
                rs_output_folder_own(run->folder, name, run->outcomes[place * parts + i].print);
        }
    }
    run->is_ahead = FALSE;
}

static void work(guint place, guint worker, gpointer data)
{
    RsExportRun *run = data;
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

gboolean rs_export_is_stopped(const RsExportRun *run)
{
    return run->refused || rs_output_folder_is_stuck(run->folder) ||
           g_cancellable_is_cancelled(run->cancellable);
}

static void gather_outcomes(RsExportRun *run)
{
    const RsPlannedGroup *group = run->group;
    for (guint place = 0; place < group->items->len; place++) {
        const RsExportItem *item = g_ptr_array_index(group->items, place);
        for (guint i = 0; i < group->parts->len; i++) {
            g_autofree char *name = rs_export_name_part(run, place, i);
            rs_export_count_file(run, run->outcomes[place * group->parts->len + i], name,
                                 item->file);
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

static void write_index(RsExportRun *run, const RsExportIndex *index)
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
    rs_export_count_file(run, rs_export_end_file(output, &run->report->errors), index->name,
                         owner ? owner->file : NULL);
}

void rs_export_write_group(RsExportRun *run, RsPlannedGroup *group)
{
    guint count = group->items->len;
    run->group = group;
    run->outcomes = g_new0(RsFileOutcome, (gsize)count * group->parts->len);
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
    else
        write_ahead(run);
    if ((run->stamps = rs_export_stamps_open(run->job, group)))
        rs_export_stamps_compare(run->stamps, run->cancellable);
    rs_parallel_run(count, run->job->options.jobs, work, run, run->cancellable);
    g_clear_pointer(&run->stamps, rs_export_stamps_close);
    gather_outcomes(run);
    for (guint i = 0; i < group->indexes->len && !rs_export_is_stopped(run); i++)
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
