#include "session/library/open_library.h"

#include "io/file.h"
#include "io/text.h"
#include "session/signal.h"

G_DEFINE_FINAL_TYPE(RsOpenLibrary, rs_open_library, G_TYPE_OBJECT)

static void cancel_scan(RsOpenLibrary *self)
{
    g_cancellable_cancel(self->scan);
    g_clear_object(&self->scan);
}

static void rs_open_library_finalize(GObject *object)
{
    RsOpenLibrary *self = RS_OPEN_LIBRARY(object);
    cancel_scan(self);
    rs_monitor_free(self->monitor);
    g_clear_pointer(&self->library, rs_library_free);
    g_clear_pointer(&self->theme, rs_theme_unref);
    g_clear_error(&self->theme_error);
    g_ptr_array_unref(self->theme_files);
    g_free(self->digest);
    g_free(self->spec);
    g_free(self->listed_spec);
    G_OBJECT_CLASS(rs_open_library_parent_class)->finalize(object);
}

static void rs_open_library_class_init(RsOpenLibraryClass *class)
{
    G_OBJECT_CLASS(class)->finalize = rs_open_library_finalize;
    RS_SIGNAL(class, "library-changed", 0);
    RS_SIGNAL(class, "theme-changed", 0);
    RS_SIGNAL(class, "files-changed", 1, G_TYPE_POINTER);
    RS_SIGNAL(class, "notice", 1, G_TYPE_STRING);
}

static void watch_folders(RsOpenLibrary *self)
{
    const RsLibrary *library = self->library;
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < self->theme_files->len; i++)
        g_ptr_array_add(folders, g_path_get_dirname(self->theme_files->pdata[i]));
    RS_PTR_ARRAY_EACH (const RsMarkers, markers, library->marker_sets) {
        if (markers && markers->path)
            g_ptr_array_add(folders, g_path_get_dirname(markers->path));
        if (markers && markers->kinds->path)
            g_ptr_array_add(folders, g_path_get_dirname(markers->kinds->path));
    }
    g_ptr_array_add(folders, g_strdup(library->root));
    g_ptr_array_add(folders, g_strdup(library->folder));
    for (guint i = 0; i < library->folders->len; i++)
        g_ptr_array_add(folders,
                        g_canonicalize_filename(library->folders->pdata[i], library->folder));
    rs_monitor_set_folders(self->monitor, folders);
}

static void load_theme(RsOpenLibrary *self, const char *spec)
{
    rs_text_set(&self->spec, spec);
    g_clear_error(&self->theme_error);
    RsTheme *theme = rs_theme_open(self->spec, self->library->root, &self->theme_error);
    if (!theme && !self->theme)
        theme = rs_theme_open(RS_DEFAULT_THEME, NULL, NULL);
    if (theme) {
        g_clear_pointer(&self->theme, rs_theme_unref);
        self->theme = theme;
    }

    g_ptr_array_set_size(self->theme_files, 0);
    g_autofree char *file = rs_theme_find(self->spec, self->library->root, NULL);
    if (file)
        g_ptr_array_add(self->theme_files, g_canonicalize_filename(file, NULL));
    for (guint i = 0; self->theme && i < self->theme->files->len; i++)
        g_ptr_array_add(self->theme_files,
                        g_canonicalize_filename(self->theme->files->pdata[i], NULL));
}

static void add_text(GChecksum *sum, const char *text)
{
    g_checksum_update(sum, (const guchar *)(text ? text : ""), -1);
    g_checksum_update(sum, (const guchar *)"\n", 1);
}

static void add_texts(GChecksum *sum, GStrv texts)
{
    for (; texts && *texts; texts++)
        add_text(sum, *texts);
    add_text(sum, NULL);
}

/* Of everything but the theme's name, which has a signal of its own. */
static char *digest_of(const RsLibrary *library)
{
    const RsSettings *settings = &library->settings;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    g_autofree char *numbers = g_strdup_printf(
        "%d %d %d %d %d %d %d", settings->has_export_extrude, settings->export_extrude,
        settings->export_margin, settings->export_shared_tiles, settings->export_scale,
        settings->export_split_layers, settings->export_prune);
    add_text(sum, numbers);
    add_text(sum, library->root);
    add_text(sum, settings->export_out);
    add_texts(sum, settings->checks_off);
    add_texts(sum, settings->export_themes);
    add_texts(sum, settings->export_formats);
    for (guint i = 0; i < library->entries->len; i++)
        add_text(sum, rs_library_entry(library, i)->path);
    for (guint i = 0; i < library->folders->len; i++)
        add_text(sum, library->folders->pdata[i]);
    for (guint i = 0; i < library->problems->len; i++)
        add_text(sum, ((GError *)library->problems->pdata[i])->message);
    RS_PTR_ARRAY_EACH (const RsMarkers, set, library->marker_sets) {
        g_autofree char *text = set ? rs_markers_print(set->markers, set->count) : NULL;
        add_text(sum, text);
        add_text(sum, set ? set->kinds->path : NULL);
        add_text(sum, set ? set->kinds->text : NULL);
    }
    return g_strdup(g_checksum_get_string(sum));
}

/* Takes `library`, whose settings name a theme. */
static void take_library(RsOpenLibrary *self, RsLibrary *library, gboolean reload_theme)
{
    RsLibrary *old = self->library;
    self->library = library;
    g_free(self->digest);
    self->digest = digest_of(library);
    reload_theme |= self->theme_error || g_strcmp0(library->settings.theme, self->spec) != 0;
    if (reload_theme)
        load_theme(self, library->settings.theme);
    watch_folders(self);
    g_signal_emit_by_name(self, "library-changed");
    if (reload_theme)
        g_signal_emit_by_name(self, "theme-changed");
    rs_library_free(old);
}

/* The theme chosen here stands, also if it could not be saved, until the file names a new one. */
static void settle_theme(RsOpenLibrary *self, RsSettings *settings)
{
    gboolean is_new = settings->theme && g_strcmp0(settings->theme, self->listed_spec) != 0;
    g_free(self->listed_spec);
    self->listed_spec = settings->theme;
    settings->theme = g_strdup(is_new ? self->listed_spec : self->spec);
}

static void scan_in_thread(GTask *task, gpointer source, gpointer folder, GCancellable *cancellable)
{
    g_task_return_pointer(task, rs_library_open(folder, NULL), (GDestroyNotify)rs_library_free);
}

static void on_scanned(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(RsLibrary) library = g_task_propagate_pointer(G_TASK(result), NULL);
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return;
    RsOpenLibrary *self = data;
    g_clear_object(&self->scan);
    if (!library)
        return;
    g_autofree char *digest = digest_of(library);
    settle_theme(self, &library->settings);
    if (!g_str_equal(digest, self->digest) || !g_str_equal(library->settings.theme, self->spec))
        take_library(self, g_steal_pointer(&library), FALSE);
}

static void start_scan(RsOpenLibrary *self)
{
    cancel_scan(self);
    self->scan = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->scan, on_scanned, self);
    g_task_set_task_data(task, g_strdup(self->library->folder), g_free);
    g_task_run_in_thread(task, scan_in_thread);
}

static gboolean lies_at(gconstpointer file, gconstpointer place)
{
    return g_str_has_prefix(file, place) && strchr("/", ((const char *)file)[strlen(place)]);
}

static gboolean is_theme_file(RsOpenLibrary *self, const char *path)
{
    if (self->theme_error)
        return !rs_room_is_file_name(path);
    GEqualFunc matches = g_file_test(path, G_FILE_TEST_EXISTS) ? g_str_equal : lies_at;
    return g_ptr_array_find_with_equal_func(self->theme_files, path, matches, NULL);
}

static gboolean may_change_listing(RsOpenLibrary *self, const char *path)
{
    return rs_room_is_file_name(path) || g_str_has_suffix(path, ".json") ||
           rs_monitor_has_folder(self->monitor, path) || g_file_test(path, G_FILE_TEST_IS_DIR);
}

static void switch_theme(RsOpenLibrary *self, const char *spec)
{
    load_theme(self, spec);
    rs_text_set(&self->library->settings.theme, self->spec);
    watch_folders(self);
    g_signal_emit_by_name(self, "theme-changed");
}

static void on_files_changed(GHashTable *paths, gpointer data)
{
    RsOpenLibrary *self = data;
    gboolean theme = FALSE, listing = FALSE;
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, paths);
    for (gpointer path; g_hash_table_iter_next(&iter, &path, NULL);) {
        theme = theme || is_theme_file(self, path);
        listing = listing || may_change_listing(self, path);
    }
    if (theme)
        switch_theme(self, self->spec);
    if (listing)
        start_scan(self);
    g_signal_emit_by_name(self, "files-changed", paths);
    g_autoptr(GError) warning = rs_monitor_take_warning(self->monitor);
    if (warning)
        g_signal_emit_by_name(self, "notice", warning->message);
}

static void rs_open_library_init(RsOpenLibrary *self)
{
    self->theme_files = g_ptr_array_new_with_free_func(g_free);
    self->monitor = rs_monitor_new(on_files_changed, self);
}

RsOpenLibrary *rs_open_library_new(void)
{
    return g_object_new(RS_TYPE_OPEN_LIBRARY, NULL);
}

/* Makes the library of one room the first entry of the library at its root. */
static void widen_to_root(RsLibrary *library)
{
    RsLibraryEntry *entry = &g_array_index(library->entries, RsLibraryEntry, 0);
    g_free(entry->file);
    entry->file = rs_file_relative(library->root, entry->path);
    rs_text_set(&library->folder, library->root);
}

gboolean rs_open_library_open(RsOpenLibrary *self, const char *path, const char *theme,
                              GError **error)
{
    RsLibrary *library = rs_library_open(path, error);
    if (!library)
        return FALSE;
    gboolean is_room = !g_file_test(path, G_FILE_TEST_IS_DIR);
    if (is_room)
        widen_to_root(library);
    rs_text_set(&self->listed_spec, library->settings.theme);
    if (!library->settings.theme) {
        g_autofree char *found = theme ? rs_theme_find(theme, library->root, NULL) : NULL;
        library->settings.theme = g_strdup(found ? theme : RS_DEFAULT_THEME);
    }
    cancel_scan(self);
    take_library(self, library, TRUE);
    if (is_room)
        start_scan(self);
    return TRUE;
}

gboolean rs_open_library_rescan(RsOpenLibrary *self, GError **error)
{
    RsLibrary *library = rs_library_open(self->library->folder, error);
    if (!library)
        return FALSE;
    cancel_scan(self);
    settle_theme(self, &library->settings);
    take_library(self, library, FALSE);
    return TRUE;
}

gboolean rs_open_library_set_theme(RsOpenLibrary *self, const char *spec, GError **error)
{
    gboolean is_new = g_strcmp0(spec, self->spec) != 0;
    switch_theme(self, spec);
    g_autofree char *settings = g_build_filename(self->library->root, RS_SETTINGS_FILE, NULL);
    if (!is_new || !g_file_test(settings, G_FILE_TEST_EXISTS))
        return TRUE;
    gboolean saved = rs_library_save_settings(self->library, error);
    if (self->scan) /* it may have read the old settings */
        start_scan(self);
    return saved;
}
