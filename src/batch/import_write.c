/* The second step of an import: making rooms of the grids, and writing them. */
#include "base/error.h"
#include "batch/guard.h"
#include "batch/import_learn.h"
#include "formats/import/source.h"
#include "io/file.h"
#include "io/write.h"

#define SYMBOLS_NAMED 12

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

static RsRoom *make_room(const RsImportRoom *plan, const int *table, const RsMarkers *markers)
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
        rs_markers_unref(room->markers);
        room->markers = rs_markers_ref(markers);
    }
    for (int y = 0; y < part.height; y++) {
        const guint16 *row = plan->grid->cells + (gsize)(part.y + y) * plan->grid->width + part.x;
        for (int x = 0; x < part.width; x++)
            rs_room_set(room, x, y, (guint8)MAX(table[row[x]], RS_OUTSIDE));
    }
    return room;
}

RsRoom *rs_import_make_room(const RsImport *import, guint index, const RsLegend *legend,
                            const RsMarkers *markers)
{
    const RsImportRoom *plan = &g_array_index(import->rooms, RsImportRoom, index);
    g_autofree int *table = translate(plan->source, legend, markers);
    return make_room(plan, table, markers);
}

gboolean rs_import_check_mapped(const RsSource *source, const RsLegend *legend, GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    const RsSymbol *first = NULL;
    int count = 0;
    for (guint i = 0; i < source->symbols->len; i++) {
        const RsSymbol *symbol = rs_source_symbol(source, i);
        if (symbol->count == 0 || rs_legend_marker(legend, symbol) || count++ >= SYMBOLS_NAMED)
            continue;
        g_string_append_printf(list, "%s\"%s\"", first ? ", " : "", symbol->key);
        if (symbol->name)
            g_string_append_printf(list, " (%s)", symbol->name);
        first = first ? first : symbol;
    }
    if (count > SYMBOLS_NAMED)
        g_string_append_printf(list, " and %d more", count - SYMBOLS_NAMED);
    return !first ||
           rs_error_at(error, source->path, first->line, first->column,
                       "the legend has no marker for %s; name %s, or give \"*\" for the rest",
                       list->str, count > 1 ? "them" : "it");
}

/* What the rooms of one source in one folder are made with. A folder below the output folder may
 * have a marker set of its own. */
typedef struct {
    const RsSource *source;
    char *folder;
    RsMarkers *markers;
    int *table; /* NULL when these rooms cannot be written */
} Batch;

static void batch_clear(Batch *batch)
{
    g_clear_pointer(&batch->folder, g_free);
    g_clear_pointer(&batch->markers, rs_markers_unref);
    g_clear_pointer(&batch->table, g_free);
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
    for (guint i = 0; i < source->symbols->len; i++) {
        const RsSymbol *symbol = rs_source_symbol(source, i);
        if (table[i] < 0 && symbol->count > 0)
            return rs_error_at(error, batch->folder, 0, 0,
                               "the marker set of this folder lacks \"%s\", which %s needs; add it",
                               rs_legend_marker(legend, symbol), source->path);
    }
    batch->table = g_steal_pointer(&table);
    return TRUE;
}

static gboolean is_all_outside(const RsRoom *room)
{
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
    g_autoptr(RsMarkers) markers = rs_import_markers(import, legend, out, error);
    if (!markers || !rs_import_save_markers(markers, out, report->notes, error))
        return NULL;
    g_auto(Batch) batch = {0};
    for (guint i = 0; i < import->rooms->len; i++) {
        if (g_cancellable_set_error_if_cancelled(options->cancellable, error))
            return NULL;
        const RsImportRoom *plan = &g_array_index(import->rooms, RsImportRoom, i);
        g_autofree char *path = g_build_filename(out, plan->file, NULL);
        GError *problem = NULL;
        if (enter_batch(&batch, plan->source, legend, path, &problem) && batch.table) {
            g_autoptr(RsRoom) room = make_room(plan, batch.table, batch.markers);
            if (options->pins)
                rs_import_theme_pin(options->pins, i, room);
            if (!plan->is_piece || !is_all_outside(room))
                write_room(room, path, options->replace, report, &problem);
        }
        if (problem)
            g_ptr_array_add(report->problems, problem);
        if (options->progress)
            options->progress(i + 1, import->rooms->len, options->progress_data);
    }
    return g_steal_pointer(&report);
}

void rs_import_report_free(RsImportReport *report)
{
    if (!report)
        return;
    g_ptr_array_unref(report->written);
    g_ptr_array_unref(report->problems);
    g_ptr_array_unref(report->notes);
    g_free(report);
}
