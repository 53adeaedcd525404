/* The markers.json that imported rooms need where they land. */
#include "batch/import_room.h"

#include "base/error.h"
#include "formats/import/source.h"
#include "io/file.h"
#include "io/write.h"
#include "model/library.h"

/* A set being put together. Its markers borrow their strings from the sets in `held`. */
typedef struct {
    const RsMarkers *base;
    gboolean keep_cases; /* rooms that are there already may type a marker in its other case */
    RsMarker markers[RS_MARKERS_MAX];
    int count;
    GPtrArray *held;
} GrownSet;

static gboolean set_has(const GrownSet *grown, const char *name, gunichar character)
{
    for (int i = 0; i < grown->count; i++) {
        if (g_strcmp0(grown->markers[i].name, name) == 0 ||
            grown->markers[i].character == character)
            return TRUE;
    }
    return character && grown->keep_cases && rs_markers_by_character(grown->base, character) >= 0;
}

static gunichar free_character(const GrownSet *grown, gunichar wanted)
{
    /* More than a full set and the other cases of its letters. */
    static const char spare[] = "ABCDFGHIJKLMNOPQRTUVWXYZ0123456789!$%&()/;?@[]^_{|}";
    for (guint i = 0; set_has(grown, NULL, wanted); i++)
        wanted = i < strlen(spare) ? (gunichar)spare[i] : 0x2460 + i;
    return wanted;
}

/* It takes `set`, which may be NULL. */
static const RsMarker *find_in(GrownSet *grown, RsMarkers *set, const char *name)
{
    if (!set)
        return NULL;
    g_ptr_array_add(grown->held, set);
    int place = rs_markers_by_name(set, name);
    return place < 0 ? NULL : &set->markers[place];
}

static RsMarkers *markers_beside(const char *path)
{
    g_autofree char *folder = path ? g_path_get_dirname(path) : NULL;
    return folder ? rs_markers_for_folder(folder, NULL) : NULL;
}

static const RsMarker *find_definition(GrownSet *grown, const RsSource *source,
                                       const RsLegend *legend, const char *name)
{
    g_autofree char *bundled = rs_file_bundled("rooms/" RS_MARKERS_FILE);
    const RsMarker *marker = NULL;
    GHashTableIter sets;
    g_hash_table_iter_init(&sets, source->marker_sets);
    for (gpointer set; !marker && g_hash_table_iter_next(&sets, NULL, &set);)
        marker = find_in(grown, rs_markers_ref(set), name);
    if (!marker)
        marker = find_in(grown, markers_beside(rs_legend_path(legend)), name);
    if (!marker)
        marker = find_in(grown, markers_beside(source->path), name);
    return marker ? marker : find_in(grown, markers_beside(bundled), name);
}

static gboolean add_marker(GrownSet *grown, const RsSource *source, const RsLegend *legend,
                           const char *name, GError **error)
{
    if (!name || set_has(grown, name, 0))
        return TRUE;
    const RsMarker *marker = find_definition(grown, source, legend, name);
    if (marker && grown->count < RS_MARKERS_MAX) {
        grown->markers[grown->count] = *marker;
        grown->markers[grown->count].character = free_character(grown, marker->character);
        grown->count++;
        return TRUE;
    }
    const char *known[RS_MARKERS_MAX + 1] = {0};
    for (int i = 0; i < grown->count; i++)
        known[i] = grown->markers[i].name;
    g_autofree char *hint = rs_error_suggest(name, known);
    g_autofree char *what =
        marker ? g_strdup_printf("the marker \"%s\" does not fit: a set may have %d", name,
                                 RS_MARKERS_MAX - 1)
               : g_strdup_printf("unknown marker \"%s\", which no " RS_MARKERS_FILE " defines; %s",
                                 name, hint);
    for (int i = 0; i < rs_legend_count(legend); i++) {
        if (g_strcmp0(name, rs_legend_get(legend, rs_legend_key(legend, i))) == 0)
            return rs_legend_fail(legend, name, error, what);
    }
    return rs_error_at(error, source->path, 0, 0, "%s", what);
}

static gboolean add_markers(GrownSet *grown, const RsSource *source, const RsLegend *legend,
                            GError **error)
{
    gboolean by_signs = rs_signs_read_layers(legend, source);
    RS_PTR_ARRAY_EACH (const RsSymbol, symbol, source->symbols) {
        if (!by_signs && (symbol->count > 0 || symbol->is_outcome) &&
            !add_marker(grown, source, legend, rs_legend_marker(legend, symbol), error))
            return FALSE;
    }
    RS_PTR_ARRAY_EACH (const RsSourceGrid, grid, source->grids) {
        g_autoptr(RsMarks) marks = rs_signs_mark(legend, source, grid);
        for (guint i = 0; marks && i < marks->markers->len; i++) {
            if (!add_marker(grown, source, legend, marks->markers->pdata[i], error))
                return FALSE;
        }
    }
    return TRUE;
}

RsMarkers *rs_import_markers(const RsImport *import, const RsLegend *legend, const char *out,
                             GError **error)
{
    g_autoptr(RsMarkers) base = rs_markers_for_folder(out, error);
    if (!base)
        return NULL;
    g_autoptr(GPtrArray) held = g_ptr_array_new_with_free_func((GDestroyNotify)rs_markers_unref);
    g_autoptr(RsLibrary) library = rs_library_open(out, NULL);
    GrownSet grown = {.base = base,
                      .keep_cases = library && library->entries->len > 0,
                      .count = base->count,
                      .held = held};
    memcpy(grown.markers, base->markers, sizeof grown.markers);
    RS_PTR_ARRAY_EACH (const RsSource, source, import->sources) {
        if (!add_markers(&grown, source, legend, error))
            return NULL;
    }
    g_autoptr(RsKinds) kinds = rs_import_kinds(import, legend, base->kinds, error);
    if (!kinds || grown.count == base->count)
        return kinds ? rs_markers_with_kinds(base, kinds) : NULL;
    g_autofree char *text = rs_markers_print(grown.markers, grown.count);
    g_autofree char *path = g_build_filename(out, RS_MARKERS_FILE, NULL);
    g_autoptr(RsMarkers) markers = rs_markers_parse(text, strlen(text), path, error);
    return markers ? rs_markers_with_kinds(markers, kinds) : NULL;
}

gboolean rs_import_save_markers(const RsMarkers *markers, const char *out, GPtrArray *notes,
                                GError **error)
{
    g_autoptr(RsMarkers) base = rs_markers_for_folder(out, error);
    if (!base || !rs_import_save_kinds(markers->kinds, base->kinds, out, notes, error))
        return FALSE;
    if (base->count >= markers->count)
        return TRUE;
    g_autofree char *path = g_build_filename(out, RS_MARKERS_FILE, NULL);
    g_autoptr(GBytes) old = rs_file_read_bytes(path, NULL);
    g_autoptr(GBytes) bytes = rs_markers_reprint(path, markers->markers, markers->count);
    if (!rs_write_source(path, old, bytes, error))
        return FALSE;
    GString *note = g_string_new(NULL);
    g_string_printf(note, "%s: note: added", path);
    for (int i = base->count; i < markers->count; i++)
        g_string_append_printf(note, "%s %s", i > base->count ? "," : "", markers->markers[i].name);
    g_ptr_array_add(notes, g_string_free(note, FALSE));
    return TRUE;
}
