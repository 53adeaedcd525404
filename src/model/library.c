#include "model/library.h"

#include "base/error.h"
#include "io/file.h"
#include "io/system.h"
#include "io/text.h"
#include "model/kinds.h"

#include <errno.h>
#include <glib/gstdio.h>

static gboolean holds_file(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* The nearest folder at or above `folder` that holds `name`, spelled as `folder` when it is that.
 */
static char *find_holder(const char *folder, const char *name)
{
    g_autofree char *current = g_canonicalize_filename(folder, NULL);
    for (gboolean first = TRUE;; first = FALSE) {
        if (holds_file(first ? folder : current, name))
            return g_strdup(first ? folder : current);
        g_autofree char *parent = g_path_get_dirname(current);
        if (holds_file(current, RS_SETTINGS_FILE) || g_str_equal(parent, current))
            return NULL;
        g_free(current);
        current = g_steal_pointer(&parent);
    }
}

static char *join(const char *folder, const char *name)
{
    if (!*folder || g_str_equal(folder, "."))
        return g_strdup(name);
    return g_strconcat(folder, g_str_has_suffix(folder, "/") ? "" : "/", name, NULL);
}

char *rs_library_find_file(const char *folder, const char *name)
{
    g_autofree char *holder = find_holder(folder, name);
    return holder ? join(holder, name) : NULL;
}

gboolean rs_library_save_settings(const RsLibrary *library, GError **error)
{
    g_autofree char *path = join(library->root, RS_SETTINGS_FILE);
    return rs_settings_save(&library->settings, path, error);
}

/* An entry with no file yet: the marker set for `folder`, or why there is none. */
static RsLibraryEntry markers_for(RsLibrary *library, const char *folder)
{
    GError *problem = NULL;
    RsMarkers *markers = rs_markers_for_folder(folder, &problem);
    g_ptr_array_add(markers ? library->marker_sets : library->problems,
                    markers ? (gpointer)markers : (gpointer)problem);
    return (RsLibraryEntry){.markers = markers, .problem = problem};
}

static void add_entry(RsLibrary *library, RsLibraryEntry entry, char *file)
{
    entry.file = file;
    entry.parts = library->parts;
    entry.path = join(library->folder, file);
    g_array_append_val(library->entries, entry);
}

/* A folder to scan, with the marker set of the folder above it. */
typedef struct {
    char *file;
    RsLibraryEntry inherited;
} Visit;

typedef struct {
    RsLibrary *library;
    GHashTable *visited;
    /* Links wait for the end, so that a folder that is reached both ways goes by its real name. */
    GQueue folders, links;
} Scan;

static int compare_visits(gconstpointer a, gconstpointer b, gpointer unused)
{
    return strcmp(((const Visit *)a)->file, ((const Visit *)b)->file);
}

static void consider_folder(Scan *scan, const char *file, RsLibraryEntry inherited)
{
    g_autofree char *path = join(scan->library->folder, file);
    if (!g_file_test(path, G_FILE_TEST_IS_DIR) || holds_file(path, RS_EXPORT_RECORD))
        return;
    Visit *visit = g_new(Visit, 1);
    *visit = (Visit){g_strdup(file), inherited};
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        g_queue_insert_sorted(&scan->links, visit, compare_visits, NULL);
    else
        g_queue_push_tail(&scan->folders, visit);
}

static void scan_folder(Scan *scan, const Visit *visit)
{
    RsLibrary *library = scan->library;
    gboolean is_top = !*visit->file;
    g_autofree char *path = is_top ? g_strdup(library->folder) : join(library->folder, visit->file);
    char *identity = rs_system_identity(path);
    if (identity && !g_hash_table_add(scan->visited, identity))
        return;
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    if (!listing) {
        GError *problem = NULL;
        rs_error_file(&problem, path, "list the folder", g_strerror(errno));
        g_ptr_array_add(library->problems, problem);
        add_entry(library, (RsLibraryEntry){.problem = problem}, g_strdup(visit->file));
        return;
    }
    g_ptr_array_add(library->folders, g_strdup(visit->file));
    RsLibraryEntry entry = visit->inherited;
    if (is_top || holds_file(path, RS_MARKERS_FILE) || holds_file(path, RS_KINDS_FILE) ||
        holds_file(path, RS_SETTINGS_FILE))
        entry = markers_for(library, path);
    for (const char *name; (name = g_dir_read_name(listing));) {
        if (*name == '.')
            continue;
        g_autofree char *file = join(visit->file, name);
        if (rs_room_is_file_name(name))
            add_entry(library, entry, g_steal_pointer(&file));
        else
            consider_folder(scan, file, entry);
    }
}

static int compare_entries(gconstpointer a, gconstpointer b)
{
    return strcmp(((const RsLibraryEntry *)a)->file, ((const RsLibraryEntry *)b)->file);
}

static void scan_library(RsLibrary *library)
{
    g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Scan scan = {library, visited, G_QUEUE_INIT, G_QUEUE_INIT};
    scan_folder(&scan, &(Visit){""});
    while (scan.folders.length || scan.links.length) {
        g_autofree Visit *visit =
            g_queue_pop_head(scan.folders.length ? &scan.folders : &scan.links);
        scan_folder(&scan, visit);
        g_free(visit->file);
    }
    g_array_sort(library->entries, compare_entries);
    rs_text_sort(library->folders);
}

static void clear_entry(RsLibraryEntry *entry)
{
    g_free(entry->file);
    g_free(entry->path);
}

/* Settings saved below the marker set or the kinds would mark a root that cuts the rooms off from
 * them. */
static char *root_without_settings(const char *folder)
{
    g_autofree char *markers = find_holder(folder, RS_MARKERS_FILE);
    const char *lowest = markers ? markers : folder;
    char *kinds = find_holder(lowest, RS_KINDS_FILE);
    return kinds ? kinds : g_strdup(lowest);
}

char *rs_library_root_of(const char *folder)
{
    char *root = find_holder(folder, RS_SETTINGS_FILE);
    return root ? root : root_without_settings(folder);
}

RsLibrary *rs_library_open(const char *path, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0) {
        rs_error_file(error, path, "open it", g_strerror(errno));
        return NULL;
    }
    g_autoptr(RsLibrary) library = g_new0(RsLibrary, 1);
    library->entries = RS_ARRAY_NEW(RsLibraryEntry, clear_entry);
    library->folders = g_ptr_array_new_with_free_func(g_free);
    library->marker_sets = g_ptr_array_new_with_free_func((GDestroyNotify)rs_markers_unref);
    library->problems = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
    library->settings.export_scale = 1;

    library->folder = S_ISDIR(status.st_mode) ? g_strdup(path) : g_path_get_dirname(path);
    library->root = find_holder(library->folder, RS_SETTINGS_FILE);
    if (library->root) {
        g_autofree char *settings = join(library->root, RS_SETTINGS_FILE);
        if (!rs_settings_load(&library->settings, settings, error))
            return NULL;
    } else {
        library->root = root_without_settings(library->folder);
    }
    library->parts = rs_parts_new(library->root, NULL);
    if (S_ISDIR(status.st_mode))
        scan_library(library);
    else
        add_entry(library, markers_for(library, library->folder), g_path_get_basename(path));
    return g_steal_pointer(&library);
}

void rs_library_free(RsLibrary *library)
{
    if (!library)
        return;
    g_free(library->folder);
    g_free(library->root);
    rs_parts_free(library->parts);
    rs_settings_clear(&library->settings);
    g_array_unref(library->entries);
    g_ptr_array_unref(library->folders);
    g_ptr_array_unref(library->marker_sets);
    g_ptr_array_unref(library->problems);
    g_free(library);
}

RsRoom *rs_library_load_room(const RsLibraryEntry *entry, GError **error)
{
    if (entry->problem) {
        g_propagate_error(error, g_error_copy(entry->problem));
        return NULL;
    }
    RsRoom *room = rs_room_load(entry->path, entry->markers, error);
    if (room && entry->parts)
        rs_parts_bind(entry->parts, room);
    else if (room)
        rs_room_bind_alone(room, NULL);
    return room;
}
