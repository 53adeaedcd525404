/* A folder of src/ includes only those above it (docs/architecture.md). */
#include "support/support.h"

static const char *const order[] = {"base",  "io",     "model",   "roll",      "theme",   "resolve",
                                    "check", "render", "formats", "authoring", "dungeon", "play",
                                    "batch", "api",    "session", "cli",       "editor",  NULL};

static int level_of(const char *folder)
{
    for (int i = 0; order[i]; i++)
        if (g_str_equal(order[i], folder))
            return i;
    return -1;
}

static gboolean may_include(const char *folder, const char *header)
{
    g_autofree char *first = g_strndup(header, strcspn(header, "/."));
    if (g_strv_contains(
            (const char *const[]){"gtk", "gdk", "gsk", "adwaita", "cairo", "pango", NULL}, first))
        return g_str_equal(folder, "editor");
    if (g_str_has_prefix(header, ".."))
        return FALSE;
    if (g_str_equal(first, "cli"))
        return g_str_equal(folder, "cli");
    return !strchr(header, '/') || level_of(first) <= level_of(folder);
}

/* Returns how many includes it read. */
static int check_tree(const char *folder, const char *path)
{
    int count = 0;
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        ck_assert_msg(folder || level_of(name) >= 0 || strchr(name, '.'), "%s has no place", child);
        count += check_tree(folder ? folder : name, child);
    }
    if (!g_str_has_suffix(path, ".c") && !g_str_has_suffix(path, ".h"))
        return count;
    g_autofree char *text = read_file(path);
    for (const char *at = text; (at = strstr(at, "#include ")); count++) {
        at += strlen("#include \"");
        g_autofree char *header = g_strndup(at, strcspn(at, "\">"));
        ck_assert_msg(may_include(folder, header), "%s includes %s", path, header);
    }
    return count;
}

START_TEST(a_folder_includes_only_those_above_it)
{
    ck_assert(!may_include("model", "resolve/finished.h") && !may_include("session", "gtk/gtk.h") &&
              !may_include("editor", "cli/verb.h"));
    ck_assert_int_gt(check_tree(NULL, source_path("src")), 300);
}
END_TEST

static void include_headers(GString *source, const char *path)
{
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        if (g_str_has_suffix(name, ".h") && !g_str_equal(name, "precompiled.h"))
            g_string_append_printf(source, "#include \"%s\"\n", child);
        include_headers(source, child);
    }
}

static Run compile(const char *source)
{
    write_file("all.c", source);
    const char *script = "cc -std=c17 -D_DEFAULT_SOURCE -fsyntax-only -Werror -I\"$0\" all.c "
                         "$(pkg-config --cflags libadwaita-1 libcjson libxml-2.0)";
    return run_program("sh", "-c", script, source_path("src"));
}

START_TEST(all_headers_compile_together)
{
    need_program("cc");
    need_program("pkg-config");
    g_autoptr(GString) source = g_string_new(NULL);
    include_headers(source, source_path("src"));
    g_auto(Run) run = compile(source->str);
    ck_assert_msg(run.status == 0, "%.3000s", run.err);
    g_auto(Run) clash = compile(g_string_append(source, "typedef int RsRoom;\n")->str);
    assert_contains(clash.err, "RsRoom");
}
END_TEST

START_TEST(the_command_line_links_no_gtk)
{
    need_program("ldd");
    g_auto(Run) run = run_program("ldd", built_path("roomsmith"));
    assert_contains(run.out, "libglib");
    ck_assert_ptr_null(strstr(run.out, "libgtk"));
}
END_TEST

TEST_SUITE(a_folder_includes_only_those_above_it, all_headers_compile_together,
           the_command_line_links_no_gtk)
