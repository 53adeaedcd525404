#include "io/file.h"

#include "base/error.h"
#include "install_paths.h"
#include "io/system.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define MOST_LINKS 40
#define LONGEST_NAME 120

static char *read_open_file(int file, gsize *size, const char **reason)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        *reason = g_strerror(errno);
    else if (!S_ISREG(status.st_mode))
        *reason = S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file";
    else if (status.st_size > (gint64)RS_FILE_MAX_SIZE)
        *reason = "it is larger than the limit of 128 MB";
    if (*reason)
        return NULL;

    g_autofree char *bytes = g_malloc(status.st_size + 1);
    for (*size = 0; *size < (gsize)status.st_size;) {
        gssize got = read(file, bytes + *size, status.st_size - *size);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR) {
            *reason = g_strerror(errno);
            return NULL;
        }
        *size += MAX(got, 0);
    }
    bytes[*size] = '\0';
    return g_steal_pointer(&bytes);
}

char *rs_file_read(const char *path, gsize *size, GError **error)
{
    int file = g_open(path, O_RDONLY | RS_OPEN_FLAGS, 0);
    const char *reason = file < 0 ? g_strerror(errno) : NULL;
    if (file < 0 && errno == EACCES && g_file_test(path, G_FILE_TEST_IS_DIR))
        reason = "it is a folder";
    char *bytes = NULL;
    gsize read_size = 0;
    if (file >= 0) {
        bytes = read_open_file(file, &read_size, &reason);
        g_close(file, NULL);
    }
    if (!bytes)
        rs_error_file(error, path, "read it", reason);
    if (size)
        *size = read_size;
    return bytes;
}

GBytes *rs_file_read_bytes(const char *path, GError **error)
{
    gsize size = 0;
    char *bytes = rs_file_read(path, &size, error);
    return bytes ? g_bytes_new_take(bytes, size) : NULL;
}

gboolean rs_file_holds(const char *path, GBytes *bytes)
{
    g_autoptr(GBytes) held = rs_file_read_bytes(path, NULL);
    return held && g_bytes_equal(held, bytes);
}

char *rs_file_follow_links(const char *path)
{
    char *current = g_strdup(path);
    for (int i = 0; i < MOST_LINKS; i++) {
        g_autofree char *target = g_file_read_link(current, NULL);
        if (!target || !*target)
            break;
        g_autofree char *folder = g_path_get_dirname(current);
        g_free(current);
        current =
            g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
    }
    return current;
}

guint64 rs_file_time(const char *path)
{
    return path ? rs_system_time(path) : 0;
}

gboolean rs_file_is_same(const char *a, const char *b)
{
    g_autofree char *first = rs_system_identity(a), *second = rs_system_identity(b);
    return first && second && g_str_equal(first, second);
}

gboolean rs_file_make_folder(const char *path, GError **error)
{
    const char *problem = rs_system_path_problem(path);
    return (!problem && g_mkdir_with_parents(path, 0777) == 0) ||
           rs_error_file(error, path, "make the folder", problem ? problem : g_strerror(errno));
}

/* The names in the absolute path, after its root: "/", a drive, or a share. */
static GStrv components(const char *path, char **root)
{
    *root = g_canonicalize_filename(path, NULL);
    char *below = (char *)g_path_skip_root(*root);
    GStrv names = g_strsplit(below, "/", -1);
    *below = '\0';
    return names;
}

char *rs_file_relative(const char *from, const char *to)
{
    g_autofree char *our_root = NULL, *their_root = NULL;
    g_auto(GStrv) here = components(from, &our_root);
    g_auto(GStrv) there = components(to, &their_root);
    if (strspn(our_root, "/") < strlen(our_root) && !rs_system_same_name(our_root, their_root))
        return g_canonicalize_filename(to, NULL);
    int shared = 0;
    while (here[shared] && there[shared] && rs_system_same_name(here[shared], there[shared]))
        shared++;
    GString *way = g_string_new(NULL);
    for (int i = shared; here[i]; i++)
        g_string_append(way, way->len ? "/.." : "..");
    for (int i = shared; there[i]; i++)
        g_string_append_printf(way, "%s%s", way->len ? "/" : "", there[i]);
    if (!way->len)
        g_string_append_c(way, '.');
    return g_string_free(way, FALSE);
}

gboolean rs_file_stays_below(const char *relative)
{
    for (const char *part = relative;; part++) {
        gsize length = 0;
        while (part[length] && !G_IS_DIR_SEPARATOR(part[length]))
            length++;
        if (length <= 2 && strspn(part, ".") >= length)
            return FALSE;
        part += length;
        if (!*part)
            return !g_path_is_absolute(relative);
    }
}

char *rs_file_beside(const char *owner, const char *reference)
{
    g_autofree char *plain = g_strdelimit(g_strdup(reference), "\\", '/');
    g_autofree char *folder = g_path_get_dirname(owner);
    if (g_path_is_absolute(plain) || g_str_equal(folder, "."))
        return g_steal_pointer(&plain);
    return g_build_filename(folder, plain, NULL);
}

char *rs_file_stem(const char *path)
{
    char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    return name;
}

gboolean rs_file_is_reserved(const char *name)
{
    g_autofree char *stem = g_ascii_strdown(name, (gssize)strcspn(name, "."));
    if (strlen(g_strchomp(stem)) == 4 && g_ascii_isdigit(stem[3]))
        return g_str_has_prefix(stem, "com") || g_str_has_prefix(stem, "lpt");
    return g_strv_contains((const char *const[]){"con", "prn", "aux", "nul", NULL}, stem);
}

char *rs_file_safe_name(const char *text)
{
    g_autofree char *valid = g_strstrip(g_utf8_make_valid(text, -1));
    GString *name = g_string_new(NULL);
    for (const char *at = valid; *at && name->len < LONGEST_NAME; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        gboolean harmful = g_unichar_iscntrl(character) || strchr("/\\:*?\"<>|", *at) ||
                           (*at == '.' && (at == valid || !at[1]));
        g_string_append_unichar(name, harmful ? '_' : character);
    }
    if (!name->len || rs_file_is_reserved(name->str))
        g_string_prepend_c(name, '_');
    return g_string_free(name, FALSE);
}

static gboolean holds_bundled_data(const char *folder)
{
    g_autofree char *markers = g_build_filename(folder, "rooms", "markers.json", NULL);
    return g_file_test(markers, G_FILE_TEST_IS_REGULAR);
}

/* Beside the program first, so that an installation can be moved and a checkout needs none. */
static char *bundled_folder(void)
{
    const char *told = g_getenv("ROOMSMITH_DATA");
    if (told && *told)
        return g_strdup(told);
    g_autofree char *program = rs_system_program();
    static const char *const places[] = {"../../share/roomsmith", "../share/roomsmith", "../..",
                                         "../../..", "../../../.."};
    for (gsize i = 0; program && i < G_N_ELEMENTS(places); i++) {
        g_autofree char *folder = g_canonicalize_filename(places[i], program);
        g_autofree char *sources = g_build_filename(folder, "src", "meson.build", NULL);
        if (holds_bundled_data(folder) && (i < 2 || g_file_test(sources, G_FILE_TEST_EXISTS)))
            return g_steal_pointer(&folder);
    }
    gboolean use_checkout =
        !holds_bundled_data(RS_INSTALLED_DATA) && holds_bundled_data(RS_CHECKOUT);
    return g_strdup(use_checkout ? RS_CHECKOUT : RS_INSTALLED_DATA);
}

char *rs_file_bundled(const char *relative)
{
    g_autofree char *folder = bundled_folder();
    return g_build_filename(folder, relative, NULL);
}
