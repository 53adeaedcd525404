#include "io/system.h"

#include "io/file.h"
#include "io/text.h"

#include <io.h>
#include <windows.h>

#include <shellapi.h>

#define LONGEST_PATH 32768
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define MICROSECONDS_BEFORE_1970 11644473600000000

/* Opens a file or folder for questions only, which stands in nobody's way. */
static HANDLE open_to_ask(const char *path)
{
    g_autofree wchar_t *wide = rs_windows_wide(path);
    return CreateFileW(wide, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static gboolean describe(const char *path, BY_HANDLE_FILE_INFORMATION *facts)
{
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return FALSE;
    gboolean done = GetFileInformationByHandle(file, facts);
    CloseHandle(file);
    return done;
}

char *rs_system_identity(const char *path)
{
    BY_HANDLE_FILE_INFORMATION facts;
    if (describe(path, &facts) && (facts.nFileIndexHigh || facts.nFileIndexLow))
        return g_strdup_printf("%lu:%lu:%lu", facts.dwVolumeSerialNumber, facts.nFileIndexHigh,
                               facts.nFileIndexLow);
    /* Some network and cloud drives do not number their files. */
    g_autofree char *real = rs_system_real_path(path);
    return real ? g_utf8_casefold(real, -1) : NULL;
}

guint64 rs_system_time(const char *path)
{
    BY_HANDLE_FILE_INFORMATION facts;
    if (!describe(path, &facts))
        return 0;
    FILETIME time = facts.ftLastWriteTime;
    return ((guint64)time.dwHighDateTime << 32 | time.dwLowDateTime) / 10 -
           MICROSECONDS_BEFORE_1970;
}

gboolean rs_system_stamp(const char *path, RsFileStamp *stamp)
{
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return FALSE;
    BY_HANDLE_FILE_INFORMATION facts;
    FILE_BASIC_INFO times;
    gboolean done = GetFileInformationByHandle(file, &facts) &&
                    GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
    CloseHandle(file);
    if (!done)
        return FALSE;
    /* FAT keeps no time of change. */
    gint64 changed = MAX(times.ChangeTime.QuadPart, times.LastWriteTime.QuadPart);
    *stamp = (RsFileStamp){{(guint64)facts.nFileIndexHigh << 32 | facts.nFileIndexLow,
                            (guint64)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
                            times.LastWriteTime.QuadPart, times.ChangeTime.QuadPart},
                           rs_system_settled(changed / 10 - MICROSECONDS_BEFORE_1970)};
    return TRUE;
}

char *rs_system_real_path(const char *path)
{
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    g_autofree wchar_t *wide = g_new(wchar_t, LONGEST_PATH);
    DWORD length = GetFinalPathNameByHandleW(file, wide, LONGEST_PATH, 0);
    CloseHandle(file);
    if (length == 0 || length >= LONGEST_PATH)
        return rs_system_listed_path(path);
    g_autofree char *real = rs_windows_narrow(wide);
    if (g_str_has_prefix(real, "//?/UNC/"))
        return g_strconcat("//", real + strlen("//?/UNC/"), NULL);
    return g_strdup(real + strlen("//?/"));
}

char *rs_system_listed_path(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    const char *below = g_path_skip_root(whole);
    if (!below)
        return g_steal_pointer(&whole);
    GString *listed = g_string_new_len(whole, below - whole);
    g_auto(GStrv) names = g_strsplit(below, "/", -1);
    for (char **name = names; *name; name++) {
        gsize start = listed->len;
        g_autofree wchar_t *wide = rs_windows_wide(g_string_append(listed, *name)->str);
        WIN32_FIND_DATAW found;
        HANDLE search = strpbrk(*name, "*?") ? INVALID_HANDLE_VALUE : FindFirstFileW(wide, &found);
        if (search != INVALID_HANDLE_VALUE) {
            g_autofree char *spelled = rs_windows_narrow(found.cFileName);
            g_string_append(g_string_truncate(listed, start), spelled);
            FindClose(search);
        }
        if (name[1])
            g_string_append_c(listed, '/');
    }
    return g_string_free(listed, FALSE);
}

gboolean rs_system_same_name(gconstpointer a, gconstpointer b)
{
    g_autofree wchar_t *first = rs_windows_wide(a), *second = rs_windows_wide(b);
    return CompareStringOrdinal(first, -1, second, -1, TRUE) == CSTR_EQUAL;
}

guint rs_system_hash_name(gconstpointer name)
{
    g_autofree char *folded = rs_text_fold(name);
    return g_str_hash(folded);
}

/* Windows would write to a device, or after a colon to a hidden stream of another file. */
const char *rs_system_path_problem(const char *path)
{
    gboolean has_drive = g_ascii_isalpha(path[0]) && path[1] == ':';
    g_auto(GStrv) names = g_strsplit_set(has_drive ? path + 2 : path, "/\\", -1);
    for (char **name = names; *name; name++) {
        if (rs_file_is_reserved(*name))
            return "Windows keeps names such as con, nul and com1 for devices";
        if (strpbrk(*name, ":*?\"<>|"))
            return "a name on Windows cannot hold any of : * ? \" < > |";
    }
    return NULL;
}

/* GLib keeps pointers to the functions of the error domain, so the DLL is never unloaded. */
__attribute__((constructor)) static HMODULE own_module(void)
{
    static const wchar_t inside = 0;
    HMODULE module = NULL;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       &inside, &module);
    return module;
}

char *rs_system_program(void)
{
    g_autofree wchar_t *wide = g_new(wchar_t, LONGEST_PATH);
    return GetModuleFileNameW(own_module(), wide, LONGEST_PATH) ? rs_windows_narrow(wide) : NULL;
}

/* Explorer hides the folder for programs' data. */
char *rs_system_libraries_folder(void)
{
    const char *documents = g_get_user_special_dir(G_USER_DIRECTORY_DOCUMENTS);
    return g_build_filename(documents ? documents : g_get_home_dir(), "Roomsmith", NULL);
}

/* GLib does not sync the files that it writes on Windows. */
gboolean rs_system_replace(const char *staged, const char *target)
{
    int file = g_open(staged, O_WRONLY | RS_OPEN_FLAGS, 0);
    if (file >= 0) {
        int failure = _commit(file) == 0 ? 0 : errno;
        g_close(file, NULL);
        errno = failure;
        if (failure)
            return FALSE;
    }
    return g_rename(staged, target) == 0;
}

/* A folder cannot be synced by itself. NTFS journals its renames. */
void rs_system_sync_folder(const char *folder)
{
}

int rs_system_open_nameless(const char *folder)
{
    return -1;
}

gboolean rs_system_name_file(int file, const char *path)
{
    errno = ENOSYS;
    return FALSE;
}

/* Windows cannot lock a folder, and a lock on a file would keep its readers out. So each stands for
 * one byte, chosen by its identity, of an empty file in the user's data folder. */
gboolean rs_system_lock(const char *path, gboolean shared, int *file)
{
    g_autofree char *identity = rs_system_identity(path);
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "roomsmith", NULL);
    g_autofree char *locks = g_build_filename(folder, "locks", NULL);
    *file = identity && g_mkdir_with_parents(folder, 0777) == 0
                ? g_open(locks, O_RDWR | O_CREAT | RS_OPEN_FLAGS, 0666)
                : -1;
    if (*file < 0)
        return TRUE;
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, identity, -1);
    digest[15] = '\0';
    guint64 byte = g_ascii_strtoull(digest, NULL, 16);
    OVERLAPPED place = {.Offset = (DWORD)byte, .OffsetHigh = (DWORD)(byte >> 32)};
    DWORD how = LOCKFILE_FAIL_IMMEDIATELY | (shared ? 0 : LOCKFILE_EXCLUSIVE_LOCK);
    return LockFileEx((HANDLE)_get_osfhandle(*file), how, 0, 1, 0, &place) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

/* g_file_trash() has the system ask about every file, and does not tell "No" from a failure. Here
 * it asks only before it would delete a file for good. */
RsTrashResult rs_system_trash(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree wchar_t *wide = rs_windows_wide(g_strdelimit(whole, "/", '\\'));
    wchar_t volume[MAX_PATH];
    if (!GetVolumePathNameW(wide, volume, MAX_PATH) || GetDriveTypeW(volume) != DRIVE_FIXED)
        return RS_TRASH_NONE;
    g_autofree wchar_t *list = wcscpy(g_new0(wchar_t, wcslen(wide) + 2), wide);
    SHFILEOPSTRUCTW operation = {.wFunc = FO_DELETE,
                                 .pFrom = list,
                                 .fFlags = FOF_ALLOWUNDO | FOF_NOCONFIRMATION | FOF_SILENT |
                                           FOF_NOERRORUI | FOF_WANTNUKEWARNING};
    int failure = SHFileOperationW(&operation);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return RS_TRASH_DONE;
    return operation.fAnyOperationsAborted || failure == ERROR_CANCELLED ? RS_TRASH_REFUSED
                                                                         : RS_TRASH_NONE;
}

/* GIO knows no program for a folder on Windows. */
gboolean rs_system_show(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree wchar_t *wide = rs_windows_wide(g_strdelimit(whole, "/", '\\'));
    return (INT_PTR)ShellExecuteW(NULL, NULL, wide, NULL, NULL, SW_SHOWNORMAL) > 32;
}
