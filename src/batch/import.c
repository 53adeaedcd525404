/* The first step of an import: reading the sources, and naming the rooms to be. */
#include "batch/import.h"

#include "base/error.h"
#include "formats/import/other_formats.h"
#include "formats/import/source.h"
#include "io/file.h"
#include "io/text.h"
#include "model/library.h"

#define MAX_FOLDER_DEPTH 16
#define BEST_KIND 6

typedef struct {
    char *path;
    gboolean is_passed_over; /* its folder has files of a better kind */
    char *stem;              /* its rooms' place below the output folder */
} Input;

typedef struct {
    RsImport *import;
    const RsImportOptions *options;
    GHashTable *owners;    /* a room's file, case folded -> the path of its source */
    GHashTable *parts;     /* the canonical paths of the files that the sources use */
    GPtrArray *lone_parts; /* GError: for each file that only serves others */
    GHashTable *projects;  /* for RsSourceChoice */
    gint64 cell_count, layer_cell_count;
} Job;

static void input_clear(Input *input)
{
    g_free(input->path);
    g_free(input->stem);
}

static void room_clear(gpointer data)
{
    g_free(((RsImportRoom *)data)->file);
}

static void add_input(GArray *inputs, const char *path, const char *folders)
{
    g_autofree char *stem = rs_file_stem(path);
    g_autofree char *safe = rs_file_safe_name(stem);
    Input input = {g_strdup(path), FALSE, g_strconcat(folders, safe, NULL)};
    g_array_append_val(inputs, input);
}

static gboolean is_about_the_folder(const char *name)
{
    static const char *const names[] = {"readme",      "license",       "licence",
                                        "copying",     "legend.json",   RS_MARKERS_FILE,
                                        RS_KINDS_FILE, RS_SETTINGS_FILE};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_ascii_strncasecmp(name, names[i], strlen(names[i])) == 0)
            return TRUE;
    }
    return FALSE;
}

/* Links to folders are not followed. */
static void add_folder(GArray *inputs, const char *folder, const char *folders, GPtrArray *problems)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, &cause);
    if (!listing) {
        GError *problem = NULL;
        rs_error_file(&problem, folder, "read the folder", cause->message);
        g_ptr_array_add(problems, problem);
        return;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = g_dir_read_name(listing); name; name = g_dir_read_name(listing)) {
        if (*name != '.' && !is_about_the_folder(name))
            g_ptr_array_add(names, g_strdup(name));
    }
    rs_text_sort(names);
    RS_PTR_ARRAY_EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *below = g_strconcat(folders, name, "/", NULL);
        if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (rs_importers_take(name) || rs_other_formats_have_maps(name))
                add_input(inputs, path, folders);
        } else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            add_folder(inputs, path, below, problems);
        }
    }
}

/* The files that belong to maps, such as sheets and level files, and rooms imported earlier, look
 * like sources too. So of a folder's files only the best kind is taken. */
static int kind_of(const Input *input)
{
    static const char *const kinds[BEST_KIND] = {".png",  ".tsv",   ".csv",
                                                 ".json", ".ldtkl", ".room"};
    if (!rs_importers_take(input->path))
        return -1;
    g_autofree char *path = g_ascii_strdown(input->path, -1);
    int kind = 0;
    while (kind < (int)G_N_ELEMENTS(kinds) && !g_str_has_suffix(path, kinds[kind]))
        kind++;
    return kind == 1 ? 2 : kind; /* TSV and CSV are one kind */
}

static void add_folder_inputs(GArray *inputs, const char *folder, GPtrArray *problems)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Input));
    add_folder(found, folder, "", problems);
    int best = -1;
    for (guint i = 0; i < found->len; i++)
        best = MAX(best, kind_of(&g_array_index(found, Input, i)));
    RS_ARRAY_EACH (Input, input, found) {
        input->is_passed_over = kind_of(input) != best;
        g_array_append_val(inputs, *input);
    }
    if (found->len == 0) {
        GError *problem = NULL;
        rs_error_at(&problem, folder, 0, 0, "the folder holds no file to import");
        g_ptr_array_add(problems, problem);
    }
}

static char *plain_name(const RsSourceGrid *grid, guint number)
{
    if (!grid->file)
        return grid->name && *grid->name ? g_strdelimit(rs_file_safe_name(grid->name), " ", '-')
                                         : g_strdup_printf("%u", number);
    g_auto(GStrv) parts = g_strsplit(grid->file, "/", MAX_FOLDER_DEPTH);
    for (char **part = parts; *part; part++) {
        g_autofree char *unsafe = *part;
        *part = rs_file_safe_name(unsafe);
    }
    return g_strjoinv("/", parts);
}

/* A name for the grid that no other of its file has. `taken` counts the uses of each. */
static char *name_grid(const RsSourceGrid *grid, guint number, GHashTable *taken)
{
    g_autofree char *plain = plain_name(grid, number);
    guint uses = 1;
    for (char *name = g_strdup(plain);; name = g_strdup_printf("%s-%u", plain, ++uses)) {
        g_autofree char *folded = rs_text_fold(name);
        guint before = GPOINTER_TO_UINT(g_hash_table_lookup(taken, folded));
        if (before == 0) {
            g_hash_table_insert(taken, rs_text_fold(plain), GUINT_TO_POINTER(uses));
            g_hash_table_insert(taken, g_steal_pointer(&folded), GUINT_TO_POINTER(1));
            return name;
        }
        uses = MAX(uses, before);
        g_free(name);
    }
}

static gboolean add_room(Job *job, GArray *rooms, RsImportRoom room, GError **error)
{
    g_array_append_val(rooms, room);
    const char *path = room.source->path;
    if (room.part.width > RS_ROOM_MAX_SIDE || room.part.height > RS_ROOM_MAX_SIDE)
        return rs_error_at(error, path, 0, 0,
                           "the grid is %dx%d cells, and a room may be %dx%d; split it",
                           room.part.width, room.part.height, RS_ROOM_MAX_SIDE, RS_ROOM_MAX_SIDE);
    if (job->import->rooms->len + rooms->len > RS_IMPORT_MAX_ROOMS)
        return rs_error_at(error, path, 0, 0,
                           "one import may make %d rooms; import less at a time, or split into "
                           "larger pieces",
                           RS_IMPORT_MAX_ROOMS);
    g_autofree char *folded = rs_text_fold(room.file);
    const char *owner = g_hash_table_lookup(job->owners, folded);
    return !owner || rs_error_at(error, path, 0, 0,
                                 "%s would become %s too; import the folder above both, or each "
                                 "into a folder of its own",
                                 owner, room.file);
}

static gboolean add_grid(Job *job, GArray *rooms, RsImportRoom room, const char *stem,
                         GError **error)
{
    RsRect whole = {0, 0, room.grid->width, room.grid->height};
    int width = job->options->split_width, height = job->options->split_height;
    if (width <= 0 || height <= 0) {
        room.part = whole;
        room.file = g_strconcat(stem, RS_ROOM_SUFFIX, NULL);
        return add_room(job, rooms, room, error);
    }
    room.is_piece = TRUE;
    width = MIN(width, whole.width);
    height = MIN(height, whole.height);
    for (int y = 0; y < whole.height; y += height) {
        for (int x = 0; x < whole.width; x += width) {
            room.part = rs_rect_intersect(whole, (RsRect){x, y, width, height});
            room.file = g_strdup_printf("%s/%d-%d.room", stem, x / width, y / height);
            if (!add_room(job, rooms, room, error))
                return FALSE;
        }
    }
    return TRUE;
}

static gboolean add_rooms(Job *job, const RsSource *source, const char *stem, GError **error)
{
    g_autoptr(GArray) rooms = RS_ARRAY_NEW(RsImportRoom, room_clear);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < source->grids->len; i++) {
        RsImportRoom room = {.source = source, .grid = source->grids->pdata[i]};
        g_autofree char *name = name_grid(room.grid, i + 1, taken);
        g_autofree char *below =
            room.grid->file ? g_strdup(name) : g_strjoin("/", stem, name, NULL);
        if (!add_grid(job, rooms, room, source->grids->len > 1 ? below : stem, error))
            return FALSE;
    }
    for (guint i = 0; i < rooms->len; i++)
        g_hash_table_insert(job->owners, rs_text_fold(g_array_index(rooms, RsImportRoom, i).file),
                            source->path);
    g_array_append_vals(job->import->rooms, rooms->data, rooms->len);
    g_array_set_clear_func(rooms, NULL);
    return TRUE;
}

static gboolean read_input(Job *job, const Input *input, GError **error)
{
    RsSourceChoice choice = {job->options->layers, job->options->split_width > 0,
                             job->options->every_layer, job->projects};
    g_autoptr(RsSource) source = rs_source_load(input->path, choice, error);
    if (!source)
        return FALSE;
    if (source->only_part) {
        GError *lone = NULL;
        rs_error_at(&lone, input->path, 0, 0,
                    "this is %s, which holds no room; import the map that uses it",
                    source->only_part);
        g_ptr_array_add(job->lone_parts, lone);
        g_autofree char *name = g_filename_display_basename(input->path);
        /* A scene might have been a room, which a tileset never is. */
        rs_tally_add(job->import->left_out, kind_of(input) == BEST_KIND, "file", "with no tiles",
                     name);
        return TRUE;
    }
    if (job->cell_count + source->cell_count > (gint64)RS_IMPORT_MAX_CELLS ||
        job->layer_cell_count + source->layer_cell_count > 2 * (gint64)RS_SOURCE_MAX_LAYER_CELLS)
        return rs_error_at(error, input->path, 0, 0,
                           "one import may hold %d cells; import this file by itself",
                           RS_IMPORT_MAX_CELLS);
    if (!add_rooms(job, source, input->stem, error))
        return FALSE;
    job->cell_count += source->cell_count;
    job->layer_cell_count += source->layer_cell_count;
    GHashTableIter parts;
    g_hash_table_iter_init(&parts, source->parts);
    for (gpointer part; g_hash_table_iter_next(&parts, &part, NULL);)
        g_hash_table_add(job->parts, part);
    g_ptr_array_add(job->import->sources, g_steal_pointer(&source));
    return TRUE;
}

/* A picture, tileset or level file that a map of this import uses is no source of its own. */
static void take_input(Job *job, const Input *input)
{
    g_autofree char *canonical = g_canonicalize_filename(input->path, NULL);
    g_autofree char *name = g_path_get_basename(input->path);
    GError *problem = NULL;
    if (g_hash_table_contains(job->parts, canonical))
        return;
    if (!input->is_passed_over && !read_input(job, input, &problem))
        g_ptr_array_add(job->import->problems, problem);
    /* Rooms in a folder of maps are usually those of an earlier import. */
    if (input->is_passed_over && !rs_room_is_file_name(name))
        rs_tally_add(job->import->left_out, 1, "file",
                     rs_importers_take(name) ? "of another kind than the rest of the folder"
                                             : "of a format that Roomsmith does not read",
                     name);
}

/* Maps come before what may be their parts. */
static int compare_inputs(gconstpointer first, gconstpointer second)
{
    return kind_of(second) - kind_of(first);
}

static int compare_symbols(gconstpointer first, gconstpointer second)
{
    const RsSymbol *a = first, *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return strcmp(a->key, b->key);
}

static void merge_symbols(RsImport *import)
{
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RS_PTR_ARRAY_EACH (const RsSource, source, import->sources) {
        for (guint j = 0; j < source->symbols->len; j++) {
            const RsSymbol *symbol = rs_source_symbol(source, j);
            if (symbol->hidden || symbol->count == 0)
                continue;
            char *identity = g_strjoin("\n", symbol->key, symbol->name ? symbol->name : "",
                                       symbol->stated, NULL);
            guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, identity));
            if (place > 0)
                g_array_index(import->symbols, RsSymbol, place - 1).count += symbol->count;
            else
                place = g_array_append_val(import->symbols, *symbol)->len;
            g_hash_table_insert(places, identity, GUINT_TO_POINTER(place));
        }
    }
    g_array_sort(import->symbols, compare_symbols);
}

RsImport *rs_import_read(const char *const *paths, const RsImportOptions *options, GError **error)
{
    g_autoptr(RsImport) import = g_new0(RsImport, 1);
    import->sources = g_ptr_array_new_with_free_func((GDestroyNotify)rs_source_free);
    import->problems = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
    import->symbols = g_array_new(FALSE, FALSE, sizeof(RsSymbol));
    import->rooms = RS_ARRAY_NEW(RsImportRoom, room_clear);
    import->left_out = rs_tally_new();
    g_autoptr(GArray) inputs = RS_ARRAY_NEW(Input, input_clear);
    for (const char *const *path = paths; *path; path++) {
        if (g_file_test(*path, G_FILE_TEST_IS_DIR))
            add_folder_inputs(inputs, *path, import->problems);
        else
            add_input(inputs, *path, "");
    }
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) parts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) lone_parts = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
    g_autoptr(GHashTable) projects = rs_source_projects_new();
    Job job = {import, options, owners, parts, lone_parts, projects};
    g_array_sort(inputs, compare_inputs);
    for (guint i = 0; i < inputs->len; i++) {
        if (g_cancellable_set_error_if_cancelled(options->cancellable, error))
            return NULL;
        take_input(&job, &g_array_index(inputs, Input, i));
        if (options->progress)
            options->progress(i + 1, inputs->len, options->progress_data);
    }
    if (import->sources->len == 0 && import->problems->len == 0)
        g_ptr_array_extend_and_steal(import->problems, g_steal_pointer(&lone_parts));
    merge_symbols(import);
    return g_steal_pointer(&import);
}

void rs_import_free(RsImport *import)
{
    if (!import)
        return;
    g_array_unref(import->rooms);
    g_array_unref(import->symbols);
    g_ptr_array_unref(import->problems);
    g_ptr_array_unref(import->sources);
    rs_tally_free(import->left_out);
    g_free(import);
}
