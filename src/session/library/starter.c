#include "session/library/starter.h"

#include "base/error.h"
#include "io/file.h"
#include "io/system.h"
#include "io/write.h"
#include "model/kinds.h"
#include "session/library/engines.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>

static gboolean copy_tree(const char *from, const char *to, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (!g_file_test(from, G_FILE_TEST_IS_DIR)) {
        g_autoptr(GBytes) bytes = rs_file_read_bytes(from, error);
        return bytes && rs_write_new(to, bytes, error);
    }
    g_autoptr(GDir) dir = g_dir_open(from, 0, &failure);
    if (!dir)
        return rs_error_file(error, from, "read the folder", failure->message);
    if (!rs_file_make_folder(to, error))
        return FALSE;
    for (const char *name; (name = g_dir_read_name(dir));) {
        g_autofree char *source = g_build_filename(from, name, NULL);
        g_autofree char *target = g_build_filename(to, name, NULL);
        if (!copy_tree(source, target, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean start_settings(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, RS_SETTINGS_FILE, NULL);
    RsSettings settings = {0};
    gboolean done =
        !g_file_test(path, G_FILE_TEST_EXISTS) || rs_settings_load(&settings, path, error);
    rs_engines_start_settings(&settings);
    done = done && rs_settings_save(&settings, path, error);
    rs_settings_clear(&settings);
    return done;
}

/* The copy gets its name only when it is whole. */
static char *copy_into(const char *parent, GError **error)
{
    g_autofree char *folder = g_build_filename(parent, "My rooms", NULL);
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        return g_steal_pointer(&folder);
    g_autofree char *bundled = rs_file_bundled("rooms");
    g_autofree char *name = g_uuid_string_random();
    g_autofree char *partial = g_strconcat(parent, G_DIR_SEPARATOR_S ".", name, NULL);
    if (!copy_tree(bundled, partial, error) || !start_settings(partial, error))
        return NULL;
    int failure = g_rename(partial, folder) == 0 ? 0 : errno;
    if (failure && !g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        rs_error_file(error, folder, "make the folder", g_strerror(failure));
        return NULL;
    }
    return g_steal_pointer(&folder);
}

char *rs_starter_library(gboolean *temporary, GError **error)
{
    g_autofree char *data = rs_system_libraries_folder();
    char *folder = copy_into(data, NULL);
    *temporary = !folder;
    if (folder)
        return folder;
    g_autofree char *scratch = g_dir_make_tmp("roomsmith-XXXXXX", error);
    return scratch ? copy_into(scratch, error) : NULL;
}

static gboolean copy_bundled(const char *name, const char *folder, GError **error)
{
    g_autofree char *bundled = rs_file_bundled("rooms");
    g_autofree char *source = g_build_filename(bundled, name, NULL);
    g_autofree char *target = g_build_filename(folder, name, NULL);
    return !g_file_test(source, G_FILE_TEST_EXISTS) || copy_tree(source, target, error);
}

gboolean rs_starter_new_library(const char *folder, gboolean markers, gboolean kinds,
                                GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (listing && g_dir_read_name(listing))
        return rs_error_at(error, folder, 0, 0,
                           "this folder is not empty; choose another name, or use Open Library");
    return rs_file_make_folder(folder, error) && start_settings(folder, error) &&
           (!markers || copy_bundled(RS_MARKERS_FILE, folder, error)) &&
           (!kinds ||
            (copy_bundled(RS_KINDS_FILE, folder, error) && copy_bundled("icons", folder, error)));
}

char *rs_starter_installed_part(const char *path)
{
    g_autofree char *checkout_mark = rs_file_bundled("meson.build");
    if (g_file_test(checkout_mark, G_FILE_TEST_EXISTS))
        return NULL;
    g_autofree char *bundled = rs_file_bundled("rooms");
    g_autoptr(GFile) library = g_file_new_for_path(bundled);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return g_file_equal(library, file) ? g_strdup("") : g_file_get_relative_path(library, file);
}
