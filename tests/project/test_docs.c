#include "support/support.h"

START_TEST(the_tutorials_commands_run)
{
    g_autofree char *page = read_file(source_path("docs/tutorial.md"));
    g_auto(GStrv) parts = g_strsplit(page, "```sh\n", -1);
    g_autoptr(GString) script = g_string_new(NULL);
    for (char **part = parts + 1; *part; part++)
        g_string_append_len(script, *part, strstr(*part, "```") - *part);
    g_autofree char *path = g_strconcat(built_path("."), ":", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, TRUE);
    g_auto(Run) run = run_program("sh", "-ec", script->str);
    ck_assert_msg(run.status == 0, "%.3000s", run.err);
    static const char *const promised[] = {
        "pictures/dungeon/hall.png", "pictures/forest/hall.png", "maps/hall.tmx",
        "contact-sheet.png",         "rolls/guardroom-3.png",    "game/levels/level-1.tscn",
        "dungeon/level-1.png"};
    for (gsize i = 0; i < G_N_ELEMENTS(promised); i++)
        ck_assert_msg(g_file_test(promised[i], G_FILE_TEST_EXISTS), "%s is missing", promised[i]);
}
END_TEST

/* By the anchors that GitHub gives to headings. */
static gboolean has_heading(const char *path, const char *anchor)
{
    g_autofree char *page = read_file(path);
    for (const char *at = page; (at = strstr(at, "# "));) {
        g_autoptr(GString) name = g_string_new(NULL);
        for (at += 2; *at && *at != '\n'; at++) {
            if (g_ascii_isalnum(*at) || strchr(" -_", *at))
                g_string_append_c(name, *at == ' ' ? '-' : g_ascii_tolower(*at));
        }
        if (g_str_equal(name->str, anchor))
            return TRUE;
    }
    return FALSE;
}

/* Returns how many links it followed. */
static int follow_links(const char *path)
{
    g_autofree char *page = read_file(path);
    g_autofree char *folder = g_path_get_dirname(path);
    int count = 0;
    for (const char *at = page; (at = strstr(at, "](")); count++) {
        at += 2;
        g_autofree char *link = g_strndup(at, strcspn(at, "#)"));
        g_autofree char *target = g_build_filename(folder, link, NULL);
        ck_assert_msg(strstr(link, "://") || g_file_test(target, G_FILE_TEST_EXISTS),
                      "%s links to %s", path, link);
        at += strlen(link);
        if (*at == '#' && !strstr(link, "://")) {
            g_autofree char *anchor = g_strndup(at + 1, strcspn(at + 1, ")"));
            ck_assert_msg(has_heading(*link ? target : path, anchor), "%s links to %s#%s", path,
                          link, anchor);
        }
    }
    return count;
}

START_TEST(the_readme_lists_every_page_and_no_link_is_broken)
{
    g_autofree char *readme = read_file(source_path("README.md"));
    int links = follow_links(source_path("README.md"));
    g_autoptr(GDir) pages = g_dir_open(source_path("docs"), 0, NULL);
    for (const char *name; (name = g_dir_read_name(pages));) {
        g_autofree char *page = g_strconcat("docs/", name, NULL);
        if (g_str_has_suffix(name, ".md")) {
            ck_assert_msg(strstr(readme, page), "the README does not list %s", page);
            links += follow_links(source_path(page));
        }
    }
    ck_assert_int_gt(links, 40);
}
END_TEST

TEST_SUITE(the_tutorials_commands_run, the_readme_lists_every_page_and_no_link_is_broken)
