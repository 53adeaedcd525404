#include "io/process.h"

#include "io/text.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

static UINT shell_code_page;

static void restore_code_page(void)
{
    fflush(stdout);
    SetConsoleOutputCP(shell_code_page);
}

/* Messages are in UTF-8 already. GLib's own handlers would convert them to the code page. */
static void print_out(const char *text)
{
    fputs(text, stdout);
}

static void print_error(const char *text)
{
    fputs(text, stderr);
}

char **rs_process_start(char **argv)
{
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    g_set_print_handler(print_out);
    g_set_printerr_handler(print_error);
    shell_code_page = GetConsoleOutputCP();
    if (shell_code_page && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_code_page);
    /* GLib would otherwise start a bus daemon, which nothing here needs. */
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
    return g_win32_get_command_line();
}

/* Adds what `pattern` matches below `prefix`, which is "" or ends where a name begins. As in a Unix
 * shell, the matches are sorted, and hidden names need their dot. */
static void add_matches(GPtrArray *paths, const char *prefix, const char *pattern)
{
    const char *name = pattern + strcspn(pattern, "*?");
    if (!*name) {
        g_autofree char *path = g_strconcat(prefix, pattern, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            g_ptr_array_add(paths, g_steal_pointer(&path));
        return;
    }
    while (name > pattern && !strchr("/:", name[-1]))
        name--;
    const char *rest = name + strcspn(name, "/");
    g_autofree char *folder = g_strdup_printf("%s%.*s", prefix, (int)(name - pattern), pattern);
    g_autofree char *wanted = g_utf8_casefold(name, rest - name);
    g_autoptr(GDir) listing = g_dir_open(*folder ? folder : ".", 0, NULL);
    g_autoptr(GPtrArray) matches = g_ptr_array_new_with_free_func(g_free);
    for (const char *entry; listing && (entry = g_dir_read_name(listing));) {
        g_autofree char *folded = rs_text_fold(entry);
        if ((*entry != '.' || *wanted == '.') && g_pattern_match_simple(wanted, folded))
            g_ptr_array_add(matches, g_strconcat(folder, entry, NULL));
    }
    rs_text_sort(matches);
    for (guint i = 0; i < matches->len; i++)
        add_matches(paths, matches->pdata[i], rest);
}

gboolean rs_process_parse(GOptionContext *context, int *argc, char ***argv, GError **error)
{
    /* Only this call takes the arguments as UTF-8. */
    g_auto(GStrv) left = g_strdupv(*argv);
    if (!g_option_context_parse_strv(context, &left, error))
        return FALSE;
    GPtrArray *paths = g_ptr_array_new();
    for (char **path = left; *path; path++) {
        guint before = paths->len;
        if (strpbrk(rs_windows_slashes(*path), "*?"))
            add_matches(paths, "", *path);
        if (paths->len == before)
            g_ptr_array_add(paths, g_strdup(*path));
    }
    *argc = (int)paths->len;
    g_ptr_array_add(paths, NULL);
    *argv = (char **)g_ptr_array_free(paths, FALSE);
    return TRUE;
}

/* Windows ends a program without a signal. Unsaved work is in drafts by then. */
void rs_process_on_terminate(GSourceFunc function, gpointer data)
{
}
