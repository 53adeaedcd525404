/* Rolls through the command line. */
#include "support/support.h"

static void make_library(void)
{
    static const char *const names[] = {"kinds.json", "markers.json", "rolls.room", "altar.room"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *from = g_strconcat("tests/fixtures/v2/", names[i], NULL);
        g_autofree char *to = g_strconcat("lib/", names[i], NULL);
        g_autofree char *text = read_file(source_path(from));
        write_file(to, text);
    }
}

#define assert_runs(...)                                          \
    G_STMT_START                                                  \
    {                                                             \
        g_auto(Run) ran = run_roomsmith(__VA_ARGS__);             \
        ck_assert_msg(ran.status == 0, "%s%s", ran.out, ran.err); \
    }                                                             \
    G_STMT_END

static gboolean are_same(const char *first, const char *second)
{
    g_autofree char *a = read_file(first);
    g_autofree char *b = read_file(second);
    return g_str_equal(a, b);
}

START_TEST(an_export_of_rolls_is_the_export_of_the_plain_rooms)
{
    make_library();
    assert_runs("roll", "lib/rolls.room", "--seed", "5", "--runs", "3", "--out", "plain");
    assert_runs("check", "plain");
    assert_runs("export", "plain", "-t", "dungeon", "-f", "json", "-o", "expected");
    assert_runs("export", "lib", "-t", "dungeon", "-f", "json", "--rolls", "3", "-o", "several");
    assert_runs("export", "lib", "-t", "dungeon", "-f", "json,ldtk", "-o", "own");
    g_autofree char *own = read_file("own/rolls.json");
    g_autofree char *expected = read_file("expected/rolls-5.json");
    ck_assert_str_eq(own, expected);
    ck_assert(are_same("several/rolls-7.json", "expected/rolls-7.json"));
    ck_assert(!are_same("several/rolls-7.json", "several/rolls-6.json"));
    g_autofree char *index = read_file("several/library.index.json");
    assert_contains(index, "{\"file\": \"rolls-6.json\", \"room\": \"rolls.room\", \"seed\": 6,");
    g_autofree char *ldtk = read_file("own/library.ldtk");
    ck_assert(!strstr(index, "altar") && !strstr(ldtk, "\"altar\"") &&
              !g_file_test("own/altar.json", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(check_shows_a_roll_that_has_the_problem)
{
    write_file("a.room",
               "format: 2\nroll: 1 each wall floor*999\n---\n#####\n#S1E#\n#.1.#\n#####\n");
    g_auto(Run) run = run_roomsmith("check", "--json", "a.room");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.out,
                    "\"code\":\"end-unreachable\",\"x\":3,\"y\":1,\"line\":5,\"column\":4,");
    assert_contains(run.out, "\"example\":[\"#####\",\"#S#E#\",\"#.#.#\",\"#####\"]}");
}
END_TEST

START_TEST(each_placement_in_a_dungeon_rolls_afresh)
{
    write_file("lib/well.room", "format: 2\ntags: part, well\ndoors: any\n---\n~\n");
    write_file("lib/a.room", "format: 2\nroll: 1 each pit floor\npart: 3,3 1x1 tag=well\n---\n"
                             "###+###\n#11.11#\n#.....#\n+.....+\n#.....#\n#11.11#\n###+###\n");
    write_file("lib/b.room", "format: 2\nroll: 1 all wall floor\n---\n#####\n+.1.+\n#####\n");
    write_file("d.dungeon.json",
               "{\"library\": \"lib\", \"levels\": [{\"architect\": \"grow\", \"rooms\": 8}]}");
    g_auto(Run) run = run_roomsmith("dungeon", "d.dungeon.json", "--out", "out");
    ck_assert_msg(run.status == 0, "%s", run.err);
    assert_contains(run.err, "in some rolls the door at");
    ck_assert(!strstr(run.err, "well"));
    assert_runs("check", "--strict", "out/level-1.room");
    g_autoptr(RsRoom) level = rs_room_load("out/level-1.room", NULL, NULL);
    guint counts = 0;
    RS_ARRAY_EACH (const RsPlacement, placement, level->placements) {
        int pits = 0;
        RS_RECT_EACH (cell, placement->bounds)
            pits += rs_room_get(level, cell.x, cell.y) == RS_PIT;
        counts |= 1U << pits;
        ck_assert_int_eq(rs_room_get(level, placement->bounds.x + 3, placement->bounds.y + 3),
                         RS_PIT);
    }
    ck_assert_int_ge(__builtin_popcount(counts), 3);
}
END_TEST

START_TEST(a_playtest_rolls_its_room)
{
    write_file("a.room", "format: 2\nroll: 1 all wall floor\n---\n#####\n#S1E#\n#####\n");
    g_autoptr(GHashTable) outcomes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char seed[] = "1"; *seed <= '8'; (*seed)++) {
        g_auto(Run) run = run_roomsmith("play", "a.room", "--seed", seed, "--keys", "ll");
        g_hash_table_add(outcomes, g_strdup(strstr(run.out, "victory") ? "won" : "not"));
    }
    ck_assert_uint_eq(g_hash_table_size(outcomes), 2);
}
END_TEST

TEST_SUITE(an_export_of_rolls_is_the_export_of_the_plain_rooms,
           check_shows_a_roll_that_has_the_problem, each_placement_in_a_dungeon_rolls_afresh,
           a_playtest_rolls_its_room)
