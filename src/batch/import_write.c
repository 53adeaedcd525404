/* The second step of an import: making rooms of the grids, and writing them. */
#include "base/error.h"
#include "base/hash.h"
#include "batch/guard.h"
#include "batch/import_learn.h"
#include "batch/import_room.h"
#include "formats/import/source.h"
#include "io/file.h"
#include "io/write.h"

/* The marker of each of the source's symbols, or -1. The caller frees it. */
static int *translate(const RsSource *source, const RsLegend *legend, const RsMarkers *markers)
{
    int *table = g_new(int, source->symbols->len);
    for (guint i = 0; i < source->symbols->len; i++) {
        const char *name = rs_legend_marker(legend, rs_source_symbol(source, i));
        table[i] = name ? rs_markers_by_name(markers, name) : -1;
    }
    return table;
}

/* Spaces that an editor left after the rows of a text grid do not widen the room. */
static RsRect without_padding(const RsImportRoom *plan, const int *table)
{
    RsRect part = plan->part;
    for (; !plan->is_piece && part.width > 1; part.width--) {
        for (int y = 0; y < part.height; y++) {
            guint16 cell = plan->grid->cells[y * plan->grid->width + part.width - 1];
            if (!rs_source_symbol(plan->source, cell)->hidden || table[cell] != RS_OUTSIDE)
                return part;
        }
    }
    return part;
}

/* `marks` and `report` may be NULL. */
static RsRoom *make_room(const RsImportRoom *plan, const int *table, const RsMarks *marks,
                         const RsMarkers *markers, RsImportReport *report)
{
    RsRect part = without_padding(plan, table);
    RsRoom *room;
    if (plan->is_piece) {
        room = rs_room_new(part.width, part.height, markers);
        g_strfreev(room->tags);
        room->tags = g_strdupv(plan->grid->header->tags);
    } else {
        room = rs_room_copy(plan->grid->header);
        rs_room_reframe(room, part);
        if (room->path)
            rs_import_rename_outcomes(room, table, markers);
        rs_markers_unref(room->markers);
        room->markers = rs_markers_ref(markers);
    }
    /* From its name, so that importing again gives the same room. */
    if (plan->is_piece || (!plan->grid->header_is_whole && room->seed == 0))
        room->seed = rs_hash_mix(rs_hash_text(plan->file)) % G_MAXINT32 + 1;
    RS_RECT_EACH (cell, part) {
        int place = cell.y * plan->grid->width + cell.x;
        int marker = marks && marks->is_whole ? -1 : table[plan->grid->cells[place]];
        if (marks && marks->cells[place])
            marker = rs_markers_by_name(markers, marks->cells[place]);
        rs_room_set(room, cell.x - part.x, cell.y - part.y, (guint8)MAX(marker, RS_OUTSIDE));
    }
    rs_import_add_rolls(room, plan, table, report ? report->left_out : NULL);
    rs_import_add_objects(room, plan, marks, report);
    return room;
}

RsRoom *rs_import_make_room(const RsImport *import, guint index, const RsLegend *legend,
                            const RsMarkers *markers)
{
    const RsImportRoom *plan = &g_array_index(import->rooms, RsImportRoom, index);
    g_autofree int *table = translate(plan->source, legend, markers);
    g_autoptr(RsMarks) marks = rs_signs_mark(legend, plan->source, plan->grid);
    return make_room(plan, table, marks, markers, NULL);
}

/* What the rooms of one source in one folder are made with. A folder below the output folder may
 * have a marker set of its own. */
typedef struct {
    const RsSource *source;
    char *folder;
    RsMarkers *markers;
    int *table;               /* NULL when these rooms cannot be written */
    const RsSourceGrid *grid; /* the one that `marks` is for */
    RsMarks *marks;
} Batch;

static void batch_clear(Batch *batch)
{
    g_clear_pointer(&batch->folder, g_free);
    g_clear_pointer(&batch->markers, rs_markers_unref);
    g_clear_pointer(&batch->table, g_free);
    g_clear_pointer(&batch->marks, rs_marks_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, batch_clear)

static gboolean enter_batch(Batch *batch, const RsSource *source, const RsLegend *legend,
                            const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (batch->source == source && (!batch->table || g_str_equal(folder, batch->folder)))
        return TRUE;
    batch_clear(batch);
    batch->source = source;
    batch->folder = g_steal_pointer(&folder);
    if (!rs_import_check_mapped(source, legend, error))
        return FALSE;
    batch->markers = rs_markers_for_folder(batch->folder, error);
    if (!batch->markers)
        return FALSE;
    g_autofree int *table = translate(source, legend, batch->markers);
    gboolean by_signs = rs_signs_read_layers(legend, source);
    for (guint i = 0; i < source->symbols->len; i++) {
        const RsSymbol *symbol = rs_source_symbol(source, i);
        if (table[i] < 0 && symbol->count > 0 && !by_signs)
            return rs_error_at(error, batch->folder, 0, 0,
                               "the marker set of this folder lacks \"%s\", which %s needs; add it",
                               rs_legend_marker(legend, symbol), source->path);
    }
    batch->table = g_steal_pointer(&table);
    return TRUE;
}

/* Finds the grid's marks, and on first meeting it counts what it loses. `fitted` collects the keys
 * of the legend that fit something. */
static gboolean enter_grid(Batch *batch, const RsImportRoom *plan, const RsLegend *legend,
                           const RsImportOptions *options, GHashTable *fitted,
                           RsImportReport *report, GError **error)
{
    if (batch->grid == plan->grid && (batch->marks || !plan->grid->map))
        return TRUE;
    g_clear_pointer(&batch->marks, rs_marks_free);
    const RsMarks *marks = batch->marks = rs_signs_mark(legend, plan->source, plan->grid);
    if (batch->grid != plan->grid && plan->grid == plan->source->grids->pdata[0])
        rs_import_account_for_tiles(plan->source, legend, report);
    if (batch->grid != plan->grid)
        rs_import_account_for(plan->source, plan->grid, legend, options->keeps_art, report);
    batch->grid = plan->grid;
    if (!marks)
        return TRUE;
    GHashTableIter keys;
    g_hash_table_iter_init(&keys, marks->fitted);
    for (gpointer key; g_hash_table_iter_next(&keys, &key, NULL);)
        g_hash_table_add(fitted, key);
    RS_PTR_ARRAY_EACH (const char, name, marks->markers) {
        if (rs_markers_by_name(batch->markers, name) < 0) {
            g_clear_pointer(&batch->table, g_free);
            return rs_error_at(error, batch->folder, 0, 0,
                               "the marker set of this folder lacks \"%s\", which %s needs; add it",
                               name, plan->source->path);
        }
    }
    return TRUE;
}

gboolean rs_import_is_empty_piece(const RsImportRoom *plan, const RsRoom *room)
{
    if (!plan->is_piece || room->objects->len > 0)
        return FALSE;
    for (int i = 0; i < room->width * room->height; i++) {
        if (room->cells[i] != RS_OUTSIDE)
            return FALSE;
    }
    return TRUE;
}

static gboolean write_room(const RsRoom *room, const char *path, gboolean replace,
                           RsImportReport *report, GError **error)
{
    g_autoptr(GBytes) printed = rs_room_print_for(room, room->markers, path, error);
    if (!printed)
        return FALSE;
    gboolean exists = g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
    gboolean same = exists && rs_file_holds(path, printed);
    if (exists && !same && !replace) {
        report->in_the_way++;
        return rs_error_at(error, path, 0, 0,
                           "a different room exists here already, and was kept; replace it, or "
                           "import into another folder");
    }
    g_autoptr(GBytes) old = exists && !same ? rs_file_read_bytes(path, NULL) : NULL;
    if (!same && (!rs_guard_check(NULL, path, RS_SOURCE_ROOM, error) ||
                  !rs_write_source(path, old, printed, error)))
        return FALSE;
    g_ptr_array_add(report->written, g_strdup(path));
    return TRUE;
}

RsImportReport *rs_import_write(const RsImport *import, const RsLegend *legend, const char *out,
                                const RsImportOptions *options, GError **error)
{
    g_autoptr(RsImportReport) report = g_new0(RsImportReport, 1);
    report->written = g_ptr_array_new_with_free_func(g_free);
    report->problems = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
    report->notes = g_ptr_array_new_with_free_func(g_free);
    report->left_out = rs_tally_new();
    report->changed = rs_tally_new();
    rs_tally_merge(report->left_out, import->left_out);
    g_autoptr(GHashTable) fitted = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(RsMarkers) markers = rs_import_markers(import, legend, out, error);
    if (!markers || !rs_import_save_markers(markers, out, report->notes, error))
        return NULL;
    g_autoptr(GHashTable) parts = rs_import_list_parts(import);
    g_auto(Batch) batch = {0};
    for (guint i = 0; i < import->rooms->len; i++) {
        if (g_cancellable_set_error_if_cancelled(options->cancellable, error))
            return NULL;
        const RsImportRoom *plan = &g_array_index(import->rooms, RsImportRoom, i);
        g_autofree char *path = g_build_filename(out, plan->file, NULL);
        GError *problem = NULL;
        if (enter_batch(&batch, plan->source, legend, path, &problem) && batch.table &&
            enter_grid(&batch, plan, legend, options, fitted, report, &problem)) {
            g_autoptr(RsRoom) room =
                make_room(plan, batch.table, batch.marks, batch.markers, report);
            rs_import_follow_parts(room, plan, parts, out, report->left_out);
            if (options->pins)
                rs_import_theme_pin(options->pins, i, room);
            if (!rs_import_is_empty_piece(plan, room))
                write_room(room, path, options->replace, report, &problem);
        }
        if (problem)
            g_ptr_array_add(report->problems, problem);
        if (options->progress)
            options->progress(i + 1, import->rooms->len, options->progress_data);
    }
    if (report->written->len > 0)
        rs_import_warn_of_legend(import, legend, fitted, report->notes);
    rs_tally_add(report->left_out, import->problems->len + report->problems->len, "file",
                 "with an error", NULL);
    return g_steal_pointer(&report);
}

void rs_import_report_free(RsImportReport *report)
{
    if (!report)
        return;
    g_ptr_array_unref(report->written);
    g_ptr_array_unref(report->problems);
    g_ptr_array_unref(report->notes);
    rs_tally_free(report->left_out);
    rs_tally_free(report->changed);
    g_free(report);
}
