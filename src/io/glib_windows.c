/* A name in brackets calls GLib's own function. */
#include "io/glib_windows.h"

#include <errno.h>
#include <io.h>
#include <windows.h>

#define RENAME_TRIES 50
#define RENAME_PAUSE (20 * G_TIME_SPAN_MILLISECOND)

char *rs_windows_slashes(char *path)
{
    return path ? g_strdelimit(path, "\\", '/') : NULL;
}

wchar_t *rs_windows_wide(const char *path)
{
    wchar_t *wide = g_utf8_to_utf16(path, -1, NULL, NULL, NULL);
    return wide ? wide : g_new0(wchar_t, 1);
}

char *rs_windows_narrow(const wchar_t *path)
{
    char *narrow = g_utf16_to_utf8(path, -1, NULL, NULL, NULL);
    return narrow ? rs_windows_slashes(narrow) : g_strdup("");
}

/* The system also knows what "/rooms" and "D:rooms" mean, and that ".." stops at a share. */
char *rs_windows_canonicalize(const char *path, const char *base)
{
    gboolean is_rooted = g_path_is_absolute(path) || (g_ascii_isalpha(*path) && path[1] == ':');
    g_autofree char *joined = g_build_filename(is_rooted ? "" : base ? base : ".", path, NULL);
    g_autofree wchar_t *wide = rs_windows_wide(joined);
    DWORD size = GetFullPathNameW(wide, 0, NULL, NULL);
    g_autofree wchar_t *full = g_new0(wchar_t, size + 1);
    GetFullPathNameW(wide, size, full, NULL);
    char *whole = rs_windows_narrow(full);
    const char *below = g_path_skip_root(whole);
    if (!below || g_str_has_prefix(whole, "//./")) { /* not valid, or named like a device */
        g_free(whole);
        return rs_windows_slashes((g_canonicalize_filename)(path, base));
    }
    whole[0] = g_ascii_toupper(whole[0]);
    if (*below && g_str_has_suffix(below, "/"))
        whole[strlen(whole) - 1] = '\0';
    return whole;
}

const char *rs_windows_peek_path(GFile *file)
{
    if (!g_object_get_data(G_OBJECT(file), "rs-path"))
        g_object_set_data_full(G_OBJECT(file), "rs-path", g_file_get_path(file), g_free);
    return g_object_get_data(G_OBJECT(file), "rs-path");
}

/* Files that a cloud drive keeps are reparse points too, but stand for no other name. */
static gboolean is_link(const char *path)
{
    g_autofree wchar_t *wide = rs_windows_wide(path);
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(wide, &found);
    if (search == INVALID_HANDLE_VALUE)
        return FALSE;
    FindClose(search);
    return found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           IsReparseTagNameSurrogate(found.dwReserved0);
}

gboolean rs_windows_file_test(const char *path, GFileTest test)
{
    return (g_file_test)(path, test) || (test & G_FILE_TEST_IS_SYMLINK && is_link(path));
}

int rs_windows_access(const char *path, int mode)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR) ? 0 : (g_access)(path, mode);
}

int rs_windows_rename(const char *from, const char *to)
{
    for (int tries = 1; (g_rename)(from, to) != 0; tries++) {
        int failure = errno;
        gboolean is_read_only = g_access(to, W_OK) != 0 && errno == EACCES;
        errno = failure;
        if (failure == ENOENT || is_read_only || tries == RENAME_TRIES)
            return -1;
        g_usleep(RENAME_PAUSE);
    }
    return 0;
}
