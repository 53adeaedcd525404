#include "support/support.h"

#include "io/file.h"
#include "io/write.h"

#include <glib/gstdio.h>
#include <unistd.h>

START_TEST(a_save_keeps_the_link_and_the_mode)
{
    write_file("real/a.room", "old");
    ck_assert(g_chmod("real/a.room", 0664) == 0 && symlink("real/a.room", "link.room") == 0);
    ck_assert(rs_write_own("link.room", "new", 3, NULL));
    g_autofree char *text = read_file("real/a.room");
    ck_assert_str_eq(text, "new");
    ck_assert(g_file_test("link.room", G_FILE_TEST_IS_SYMLINK));
    GStatBuf status;
    ck_assert(g_stat("real/a.room", &status) == 0);
    ck_assert_int_eq(status.st_mode & 0777, 0664);
}
END_TEST

START_TEST(a_pipe_is_refused_and_not_waited_for)
{
    ck_assert(mkfifo("pipe.room", 0600) == 0);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(rs_file_read("pipe.room", NULL, &error));
    ck_assert_str_eq(error->message, "pipe.room: error: cannot read it: it is not a regular file");
}
END_TEST

START_TEST(a_safe_name_is_one_harmless_component)
{
    static const char *const cases[][2] = {
        {"../../etc", "_._.._etc"}, {"a\\b:c", "a_b_c"},  {"", "_"},       {"..", "__"},
        {"NUL.txt", "_NUL.txt"},    {"部屋 1", "部屋 1"}, {"a\nb", "a_b"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = rs_file_safe_name(cases[i][0]);
        ck_assert_str_eq(name, cases[i][1]);
    }
}
END_TEST

START_TEST(relative_paths_climb_and_descend)
{
    static const char *const cases[][3] = {{"a/b", "a/c/d.png", "../c/d.png"},
                                           {"a", "a", "."},
                                           {"/", "/x", "x"},
                                           {"a/b", ".", "../.."}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *way = rs_file_relative(cases[i][0], cases[i][1]);
        ck_assert_str_eq(way, cases[i][2]);
    }
}
END_TEST

START_TEST(a_created_file_replaces_nothing)
{
    g_autoptr(GBytes) first = g_bytes_new_static("a", 1), second = g_bytes_new_static("b", 1);
    ck_assert(rs_write_new("new/a", first, NULL));
    ck_assert(!rs_write_new("new/a", second, NULL) && rs_file_holds("new/a", first));
    ck_assert(!rs_file_holds("new/a", second));
    ck_assert_int_eq(symlink("nowhere", "link"), 0);
    ck_assert(!rs_write_new("link", first, NULL));
}
END_TEST

START_TEST(a_program_in_another_checkout_takes_that_checkouts_data)
{
    write_file("moved/src/meson.build", "");
    write_file("moved/rooms/markers.json", "{}");
    write_file("moved/themes/only-here/theme.json", "{\"format\": 99}");
    write_file("a.room", "#");
    g_auto(Run) copy =
        run_program("install", "-D", built_path("roomsmith"), "moved/build/roomsmith");
    g_auto(Run) run =
        run_program("moved/build/roomsmith", "check", "a.room", "--theme", "only-here");
    g_autofree char *said = g_strconcat(run.out, run.err, NULL);
    assert_contains(said, "moved/themes/only-here/theme.json");
}
END_TEST

TEST_SUITE(a_save_keeps_the_link_and_the_mode, a_pipe_is_refused_and_not_waited_for,
           a_safe_name_is_one_harmless_component, relative_paths_climb_and_descend,
           a_created_file_replaces_nothing, a_program_in_another_checkout_takes_that_checkouts_data)
