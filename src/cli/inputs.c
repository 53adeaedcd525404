#include "cli/inputs.h"

#include "cli/verb.h"

static void watch_file(RsMonitor *monitor, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    rs_monitor_add_folder(monitor, folder);
}

static void watch_library(RsMonitor *monitor, const RsLibrary *library)
{
    rs_monitor_add_folder(monitor, library->root);
    rs_monitor_add_folder(monitor, library->folder);
    for (guint i = 0; i < library->folders->len; i++) {
        g_autofree char *path =
            g_build_filename(library->folder, g_ptr_array_index(library->folders, i), NULL);
        rs_monitor_add_folder(monitor, path);
    }
    g_autofree char *markers = rs_library_find_file(library->folder, RS_MARKERS_FILE);
    if (markers)
        watch_file(monitor, markers);
    g_autofree char *kinds = rs_library_find_file(library->folder, RS_KINDS_FILE);
    if (kinds)
        watch_file(monitor, kinds);
}

GPtrArray *rs_inputs_open_libraries(char **paths, RsMonitor *monitor)
{
    GPtrArray *libraries = g_ptr_array_new_with_free_func((GDestroyNotify)rs_library_free);
    for (; *paths; paths++) {
        g_autoptr(GError) error = NULL;
        RsLibrary *library = rs_library_open(*paths, &error);
        if (!library) {
            rs_verb_fail(error);
            continue;
        }
        g_ptr_array_add(libraries, library);
        if (monitor)
            watch_library(monitor, library);
    }
    return libraries;
}

/* A theme that does not load has no list of files, but may be mended where it lies. */
static void watch_theme(RsMonitor *monitor, const RsTheme *theme, const char *spec,
                        const char *root)
{
    for (guint i = 0; theme && i < theme->files->len; i++)
        watch_file(monitor, g_ptr_array_index(theme->files, i));
    for (int i = 0; !theme && i < 2; i++) {
        g_autofree char *path = rs_theme_find(spec, i ? root : NULL, NULL);
        if (path)
            watch_file(monitor, path);
    }
}

GPtrArray *rs_inputs_open_themes(char **specs, const RsLibrary *library, RsMonitor *monitor)
{
    const RsSettings *settings = &library->settings;
    char *only[] = {settings->theme, NULL};
    char **chosen = specs ? specs : settings->export_themes ? settings->export_themes : only;
    g_autoptr(GPtrArray) themes = g_ptr_array_new_with_free_func((GDestroyNotify)rs_theme_unref);
    for (; *chosen; chosen++) {
        g_autoptr(GError) error = NULL;
        RsTheme *theme = specs ? rs_theme_open_for_library(library, *chosen, &error)
                               : rs_theme_open(*chosen, library->root, &error);
        if (monitor)
            watch_theme(monitor, theme, *chosen, library->root);
        if (!theme) {
            rs_verb_fail(error);
            return NULL;
        }
        g_ptr_array_add(themes, theme);
    }
    return g_steal_pointer(&themes);
}
