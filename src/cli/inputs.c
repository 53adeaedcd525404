#include "cli/inputs.h"

#include "cli/verb.h"

static void watch_library(RsWatch *watch, const RsLibrary *library)
{
    rs_watch_add_folder(watch, library->root);
    rs_watch_add_folder(watch, library->folder);
    for (guint i = 0; i < library->folders->len; i++) {
        g_autofree char *path =
            g_build_filename(library->folder, g_ptr_array_index(library->folders, i), NULL);
        rs_watch_add_folder(watch, path);
    }
    g_autofree char *markers = rs_library_find_file(library->folder, RS_MARKERS_FILE);
    if (markers)
        rs_watch_add_file(watch, markers);
}

GPtrArray *rs_inputs_open_libraries(char **paths, RsWatch *watch)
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
        if (watch)
            watch_library(watch, library);
    }
    return libraries;
}

static RsTheme *open_theme(const char *spec, const char *base, RsWatch *watch, GError **error)
{
    g_autofree char *path = rs_theme_find(spec, base, error);
    if (path && watch)
        rs_watch_add_file(watch, path);
    RsTheme *theme = path ? rs_theme_load(path, error) : NULL;
    for (guint i = 0; theme && watch && i < theme->files->len; i++)
        rs_watch_add_file(watch, g_ptr_array_index(theme->files, i));
    return theme;
}

/* A path on the command line counts from the current folder, and a name may be the library's. */
static const char *base_for_argument(const char *spec, const RsLibrary *library)
{
    g_autofree char *in_library = rs_theme_find(spec, library->root, NULL);
    g_autofree char *inside = g_build_filename(spec, RS_THEME_FILE, NULL);
    gboolean is_here =
        g_file_test(spec, G_FILE_TEST_IS_REGULAR) || g_file_test(inside, G_FILE_TEST_EXISTS);
    return is_here || !in_library ? NULL : library->root;
}

GPtrArray *rs_inputs_open_themes(char **specs, const RsLibrary *library, RsWatch *watch)
{
    const RsSettings *settings = &library->settings;
    char *only[] = {settings->theme, NULL};
    char **chosen = specs ? specs : settings->export_themes ? settings->export_themes : only;
    g_autoptr(GPtrArray) themes = g_ptr_array_new_with_free_func((GDestroyNotify)rs_theme_unref);
    for (; *chosen; chosen++) {
        g_autoptr(GError) error = NULL;
        const char *base = specs ? base_for_argument(*chosen, library) : library->root;
        RsTheme *theme = open_theme(*chosen, base, watch, &error);
        if (!theme) {
            rs_verb_fail(error);
            return NULL;
        }
        g_ptr_array_add(themes, theme);
    }
    return g_steal_pointer(&themes);
}

int rs_inputs_report(const GPtrArray *errors)
{
    for (guint i = 0; i < errors->len; i++)
        rs_verb_fail(g_ptr_array_index(errors, i));
    return errors->len > 0 ? RS_EXIT_BAD_INPUT : RS_EXIT_DONE;
}
