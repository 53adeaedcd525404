#include "support/support.h"

#include <unistd.h>

#define HALL                                       \
    "Name : Great hall\r\ntags: Hall, dry\r\nby: " \
    "me\r\n---\r\n#+###\r\n+.~.#\r\n#...#\r\n#####\r\n"

static void write_library(void)
{
    write_file("hall.room", HALL);
    write_file("nook.room", "tags: small\n---\n#++#\n#S.#\n####\n");
    write_file("sub/leak.room", "###\n+..\n###\n");
}

static void assert_file(const char *path, const char *expected)
{
    g_autofree char *text = read_file(path);
    ck_assert_str_eq(text, expected);
}

START_TEST(each_filter_picks_its_rooms)
{
    static const char *const cases[][3] = {
        {"--tag", "HALL", "hall.room\n"},
        {"--tag", "!hall,!small", "sub/leak.room\n"},
        {"--marker", "~", "hall.room\n"},
        {"--marker", "!start", "hall.room\nsub/leak.room\n"},
        {"--search", "great DRY", "hall.room\n"},
        {"--size", "4+x-3", "nook.room\n"},
        {"--width", "3-4", "nook.room\nsub/leak.room\n"},
        {"--height", "4", "hall.room\n"},
        {"--doors", "2+", "hall.room\n"},
        {"--door-width", "2", "nook.room\n"},
        {"--door-side", "north,west", "hall.room\n"},
        {"--problem", "open-outline", "sub/leak.room\n"},
        {"--problem", "warning", "nook.room\n"},
        {"--problem", "any", "nook.room\nsub/leak.room\n"},
        {"--problem", "none", "hall.room\n"},
    };
    write_library();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Run) run = run_roomsmith("list", ".", cases[i][0], cases[i][1]);
        ck_assert_msg(run.status == 0 && g_str_equal(run.out, cases[i][2]), "%s %s: %s%s",
                      cases[i][0], cases[i][1], run.out, run.err);
    }
}
END_TEST

START_TEST(a_misspelt_filter_is_refused)
{
    static const char *const cases[][2] = {{"--doors", "many"},   {"--doors", "4-2"},
                                           {"--size", "9"},       {"--door-side", "up"},
                                           {"--problem", "open"}, {"--marker", "!pitt"}};
    write_library();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Run) run = run_roomsmith("edit", ".", "--add-tag", "x", cases[i][0], cases[i][1]);
        ck_assert_int_ne(run.status, 0);
        assert_contains(run.err, cases[i][1] + (cases[i][1][0] == '!'));
    }
    assert_file("hall.room", HALL);
}
END_TEST

START_TEST(rooms_are_listed_as_a_table_and_as_json)
{
    write_library();
    g_auto(Run) table = run_roomsmith("list", "nook.room", "--long");
    ck_assert_str_eq(table.out, "FILE       NAME  SIZE  DOORS  TAGS   PROBLEMS\n"
                                "nook.room        4x3   N2     small\n");
    g_auto(Run) json = run_roomsmith("list", "nook.room", "--json");
    ck_assert_str_eq(json.out,
                     "{\"rooms\": [\n  {\"file\":\"nook.room\",\"name\":null,\"tags\":[\"small\"],"
                     "\"width\":4,\"height\":3,\"doors\":[{\"x\":1,\"y\":0,\"facing\":\"north\","
                     "\"width\":2}],\"markers\":[\"wall\",\"floor\",\"door\",\"start\"],"
                     "\"problems\":[]}\n]}\n");
}
END_TEST

START_TEST(an_edit_touches_only_the_lines_it_must_and_a_dry_run_none)
{
    write_library();
    g_auto(Run) dry = run_roomsmith("edit", ".", "--replace", "pit=floor", "--dry-run");
    ck_assert_str_eq(dry.out, "hall.room: 1 cell\nWould change 1 of 3 rooms.\n");
    assert_file("hall.room", HALL);
    g_auto(Run) run = run_roomsmith("edit", ".", "--tag", "hall", "--replace", "pit=floor",
                                    "--remove-tag", "DRY", "--add-tag", "safe");
    ck_assert_str_eq(run.out, "hall.room: 1 cell, +safe, -dry\nChanged 1 of 1 room.\n");
    assert_file("hall.room", "Name : Great hall\r\ntags: Hall, safe\r\nby: me\r\n---\r\n"
                             "#+###\r\n+...#\r\n#...#\r\n#####\r\n");
    assert_file("sub/leak.room", "###\n+..\n###\n");
}
END_TEST

START_TEST(an_edit_warns_of_the_errors_that_it_brings)
{
    write_library();
    g_auto(Run) run = run_roomsmith("edit", "nook.room", "--replace", "wall=floor", "--dry-run");
    assert_contains(run.err, "nook.room: warning: after this edit, the floor at 0,0 touches");
}
END_TEST

START_TEST(one_unreadable_room_stops_the_edit)
{
    write_library();
    write_file("zz.room", "#?#\n");
    g_auto(Run) run = run_roomsmith("edit", ".", "--add-tag", "x");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "zz.room:1:2: error: ");
    assert_file("hall.room", HALL);
}
END_TEST

START_TEST(rooms_of_several_folders_are_edited_together_and_once)
{
    write_file("développement/部屋 1/a.room", "#~#\n");
    write_file("other/b.room", "#~#\n");
    ck_assert_int_eq(symlink("other", "link"), 0);
    g_auto(Run) run = run_roomsmith("edit", "développement", "other", "link", "--replace", "~=#");
    ck_assert_msg(run.status == 0, "%s", run.err);
    assert_file("développement/部屋 1/a.room", "###\n");
    assert_file("other/b.room", "###\n");
}
END_TEST

TEST_SUITE(each_filter_picks_its_rooms, a_misspelt_filter_is_refused,
           rooms_are_listed_as_a_table_and_as_json,
           an_edit_touches_only_the_lines_it_must_and_a_dry_run_none,
           an_edit_warns_of_the_errors_that_it_brings, one_unreadable_room_stops_the_edit,
           rooms_of_several_folders_are_edited_together_and_once)
