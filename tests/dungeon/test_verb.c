/* `roomsmith dungeon`, the bundled recipes, and the checker that judges them. */
#include "dungeon/architect.h"
#include "recipes.h"

#define DEFAULT_RECIPE source_path("rooms/default.dungeon.json")

START_TEST(every_architect_has_a_sound_bundled_example)
{
    for (const RsArchitect *const *architect = rs_architects; *architect; architect++) {
        g_autofree char *file = g_strdup_printf("rooms/%s" RS_RECIPE_SUFFIX, (*architect)->name);
        assert_sound(source_path(file), 2);
        g_auto(Run) run = run_roomsmith("dungeon", source_path(file), "--runs", "30", "--json");
        ck_assert_msg(run.status == 0 && !*run.err, "%s%s", run.out, run.err);
        assert_contains(run.out, (*architect)->name);
    }
}
END_TEST

START_TEST(the_examples_with_keys_and_loops_are_sound)
{
    assert_sound(source_path("rooms/keys" RS_RECIPE_SUFFIX), 3);
    assert_sound(source_path("rooms/loops" RS_RECIPE_SUFFIX), 4);
}
END_TEST

START_TEST(levels_are_plain_rooms_that_pass_check_in_their_own_themes)
{
    assert_sound(DEFAULT_RECIPE, 3);
    g_auto(Run) run =
        run_roomsmith("dungeon", DEFAULT_RECIPE, "--out", "drawn", "--format", "json");
    ck_assert_int_eq(run.status, 0);
    static const char *const themes[] = {"dungeon", "forest", "station"};
    for (guint i = 0; i < G_N_ELEMENTS(themes); i++) {
        g_autofree char *room = g_strdup_printf("drawn/level-%u.room", i + 1);
        g_auto(Run) check = run_roomsmith("check", room);
        ck_assert_msg(check.status == 0, "%s%s", check.out, check.err);
        g_auto(Run) export = run_roomsmith("export", room, "--theme", themes[i], "--format", "json",
                                           "--out", "again");
        ck_assert_int_eq(export.status, 0);
        g_autofree char *first_path = g_strdup_printf("drawn/level-%u.json", i + 1);
        g_autofree char *second_path = g_strdup_printf("again/level-%u.json", i + 1);
        g_autofree char *first = read_file(first_path), *second = read_file(second_path);
        ck_assert(g_str_equal(first, second));
    }
}
END_TEST

START_TEST(a_seed_gives_the_same_bytes_even_when_written_into_the_library)
{
    write_boxes(4);
    write_recipe("{'rooms': 9}, {'architect': 'cellular', 'vaults': 1}");
    static const char *const runs[][2] = {{"7", "rooms"}, {"7", "same"}, {"8", "other"}};
    for (guint i = 0; i < G_N_ELEMENTS(runs); i++) {
        g_auto(Run) run =
            run_roomsmith("dungeon", RECIPE_PATH, "--seed", runs[i][0], "--out", runs[i][1]);
        ck_assert_msg(run.status == 0 && !*run.err, "%s", run.err);
    }
    static const char *const files[] = {"level-1.room", "level-2.room", "dungeon.json"};
    for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
        for (guint r = 0; r < G_N_ELEMENTS(runs); r++) {
            g_autofree char *path = g_build_filename(runs[r][1], files[i], NULL);
            g_ptr_array_add(texts, read_file(path));
        }
        ck_assert(g_str_equal(texts->pdata[0], texts->pdata[1]));
        ck_assert(!g_str_equal(texts->pdata[0], texts->pdata[2]));
    }
}
END_TEST

START_TEST(a_designers_room_is_not_written_over)
{
    write_box("level-1", "name: Mine", 9, 9, 1);
    write_recipe("{'rooms': 3}");
    g_auto(Run) run = run_roomsmith("dungeon", RECIPE_PATH, "--out", "rooms");
    ck_assert_int_eq(run.status, 1);
    g_autofree char *text = read_file("rooms/level-1.room");
    assert_contains(text, "name: Mine");
}
END_TEST

START_TEST(mistakes_name_their_place_and_write_nothing)
{
    static const char *const cases[][2] = {
        {"{'architect': 'drunkerd'}", ":2:2: error: unknown architect \"drunkerd\""},
        {"{'architect': 'cellular', 'syze': [9, 9]}", "did you mean \"size\"?"},
        {"{'architect': 'cellular', 'theme': 'nowhere'}", ":2:1: error: level 1: "},
        {"{'architect': 'graph'}", "needs a \"graph\""},
        {"{'corridor': [8, 2]}", "write [2, 8]"},
        {"{'rooms': 5}", "the library \"rooms\" is needed"},
        {"", "from 1 to 100 levels"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_recipe("%s", cases[i][0]);
        g_auto(Run) run = run_roomsmith("dungeon", RECIPE_PATH, "--seed", "1", "--out", "out");
        ck_assert_int_eq(run.status, 1);
        assert_contains(run.err, cases[i][1]);
        ck_assert(!g_file_test("out", G_FILE_TEST_EXISTS));
    }
    g_auto(Run) nowhere = run_roomsmith("dungeon", RECIPE_PATH);
    ck_assert_int_eq(nowhere.status, 2);
    write_file(RECIPE_PATH, "{\"format\": 2, \"levels\": []}");
    assert_refused("format");
}
END_TEST

START_TEST(a_version_1_recipe_opens_whole)
{
    const char *path = source_path("tests/fixtures/v1/dungeon/every-key.dungeon.json");
    g_auto(Run) run = run_roomsmith("dungeon", path, "--runs", "3");
    ck_assert_msg(run.status == 0 && !*run.err, "%s%s", run.out, run.err);
    assert_contains(run.out, "level 5 (cellular): 0 failures");
}
END_TEST

static void assert_checker_finds(const char *sound, const char *old, const char *new,
                                 const char *fault)
{
    g_autoptr(GString) text = g_string_new(sound);
    ck_assert_int_eq(g_string_replace(text, old, new, 1), 1);
    write_file("out/0/level-1.room", text->str);
    g_auto(Run) run = run_checker(RECIPE_PATH, "out/0");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.out, fault);
}

START_TEST(the_checker_finds_broken_levels)
{
    write_room("hall", "#######", "+.....+", "#.....#", "#######");
    write_recipe("{'corridor': [0, 0], 'graph': {'rooms': 2, 'links': [[0, 1]]}}");
    assert_sound(RECIPE_PATH, 1);
    g_autofree char *sound = read_file("out/0/level-1.room");
    assert_checker_finds(sound, "\n#############", "\n##.##########", "open at");
    assert_checker_finds(sound, "+", "#", "a path is blocked");
    assert_checker_finds(sound, ".#.", "...", "unequal doors");
    assert_checker_finds(sound, "..", ".~", "floor at");
    assert_checker_finds(sound, "S", ".", "not one start");
}
END_TEST

TEST_SUITE(every_architect_has_a_sound_bundled_example, the_examples_with_keys_and_loops_are_sound,
           levels_are_plain_rooms_that_pass_check_in_their_own_themes,
           a_seed_gives_the_same_bytes_even_when_written_into_the_library,
           a_designers_room_is_not_written_over, mistakes_name_their_place_and_write_nothing,
           a_version_1_recipe_opens_whole, the_checker_finds_broken_levels)
