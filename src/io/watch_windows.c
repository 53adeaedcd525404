/* No folder gets a watch, so all are polled. A watch holds its folder open, and Windows then
 * refuses to rename those above it. A listing tells each file's size and time, so polling opens no
 * file. */
#include "io/watch.h"

#include "io/system.h"

#include <windows.h>

int rs_watch_open(GSource *source)
{
    return -1;
}

void rs_watch_close(int queue)
{
}

int rs_watch_add(int queue, const char *folder)
{
    return RS_WATCH_NONE;
}

void rs_watch_remove(int queue, int watch)
{
}

void rs_watch_read(int queue, RsWatchFunc function, gpointer data)
{
}

gpointer rs_watch_stamp(const char *path)
{
    g_autofree char *identity = rs_system_identity(path);
    if (!identity)
        return NULL;
    guint64 time = g_file_test(path, G_FILE_TEST_IS_DIR) ? 0 : rs_system_time(path);
    return GSIZE_TO_POINTER((gsize)g_str_hash(identity) * 1000003 + time + 1);
}

static gpointer stamp_of_entry(const char *path, const WIN32_FIND_DATAW *entry)
{
    if (entry->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
        IsReparseTagNameSurrogate(entry->dwReserved0))
        return rs_watch_stamp(path);
    if (entry->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
        return GSIZE_TO_POINTER(1);
    FILETIME time = entry->ftLastWriteTime;
    gsize stamp = (gsize)time.dwHighDateTime << 32 | time.dwLowDateTime;
    return GSIZE_TO_POINTER(stamp * 1000003 + entry->nFileSizeLow + 2);
}

void rs_watch_list(const char *folder, gboolean with_plain, RsWatchEntryFunc function,
                   gpointer data)
{
    g_autofree char *pattern = g_build_filename(folder, "*", NULL);
    g_autofree wchar_t *wide = rs_windows_wide(pattern);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileExW(wide, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL,
                                     FIND_FIRST_EX_LARGE_FETCH);
    if (search == INVALID_HANDLE_VALUE)
        return;
    do {
        g_autofree char *name = rs_windows_narrow(entry.cFileName);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (*name != '.')
            function(path, stamp_of_entry(path, &entry), FALSE, data);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}
