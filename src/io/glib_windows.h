/* The build puts this before every file on Windows. It replaces the calls of GLib that behave
 * otherwise there, so that the rest of the code is written once:
 *
 * - Every path that GLib hands out has "/" between its parts, which Windows accepts too. So paths
 *   can be compared and split as text, and read the same in outputs on every system.
 * - An absolute path begins with its drive, in upper case.
 * - g_file_test() knows links and junctions.
 * - g_access() ignores a folder's read-only mark, which Windows sets on Documents and its like.
 * - g_rename() waits a moment for a reader, such as a virus scanner, to close the file. */
#ifndef RS_GLIB_WINDOWS_H
#define RS_GLIB_WINDOWS_H

#include <gio/gio.h>
#include <glib/gstdio.h>

#ifdef G_OS_WIN32

/* Changes `path`, which may be NULL, in place. */
char *rs_windows_slashes(char *path);
/* To and from the system's UTF-16. Text that is not valid gives an empty path. */
wchar_t *rs_windows_wide(const char *path);
char *rs_windows_narrow(const wchar_t *path);

char *rs_windows_canonicalize(const char *path, const char *base);
const char *rs_windows_peek_path(GFile *file);
gboolean rs_windows_file_test(const char *path, GFileTest test);
int rs_windows_access(const char *path, int mode);
int rs_windows_rename(const char *from, const char *to);

#undef G_DIR_SEPARATOR
#undef G_DIR_SEPARATOR_S
#undef G_IS_DIR_SEPARATOR
#define G_DIR_SEPARATOR '/'
#define G_DIR_SEPARATOR_S "/"
#define G_IS_DIR_SEPARATOR(c) ((c) == '/' || (c) == '\\')

#define g_access(...) rs_windows_access(__VA_ARGS__)
#define g_build_filename(...) rs_windows_slashes(g_build_filename(__VA_ARGS__))
#define g_dir_make_tmp(...) rs_windows_slashes(g_dir_make_tmp(__VA_ARGS__))
#define g_file_get_path(...) rs_windows_slashes(g_file_get_path(__VA_ARGS__))
#define g_file_get_relative_path(...) rs_windows_slashes(g_file_get_relative_path(__VA_ARGS__))
#define g_filename_from_uri(...) rs_windows_slashes(g_filename_from_uri(__VA_ARGS__))
#define g_get_current_dir() rs_windows_slashes(g_get_current_dir())
#define g_path_get_dirname(...) rs_windows_slashes(g_path_get_dirname(__VA_ARGS__))
#define g_canonicalize_filename(...) rs_windows_canonicalize(__VA_ARGS__)
#define g_file_peek_path(...) rs_windows_peek_path(__VA_ARGS__)
#define g_file_test(...) rs_windows_file_test(__VA_ARGS__)
#define g_rename(...) rs_windows_rename(__VA_ARGS__)

#endif
#endif
