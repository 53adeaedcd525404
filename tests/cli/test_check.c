#include "io/json.h"
#include "support/support.h"

#define ONE_WIDE "#+##\n#..#\n####\n"
#define TWO_WIDE "#++#\n#..#\n####\n"

/* The output of `check --json` as "file severity code x,y" lines. */
static char *digest(const char *output)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsJsonFile) file = rs_json_parse(output, strlen(output), "output", &error);
    assert_ok(error);
    GString *text = g_string_new(NULL);
    RsJson problems = rs_json_get(rs_json_root(file), "problems");
    ck_assert(cJSON_IsArray(problems.node));
    RS_JSON_EACH (problem, problems) {
        g_autofree char *name = g_path_get_basename(rs_json_get(problem, "file").node->valuestring);
        ck_assert(cJSON_IsString(rs_json_get(problem, "message").node));
        g_string_append_printf(text, "%s %s %s %d,%d\n", name,
                               rs_json_get(problem, "severity").node->valuestring,
                               rs_json_get(problem, "code").node->valuestring,
                               (int)rs_json_get(problem, "x").node->valuedouble,
                               (int)rs_json_get(problem, "y").node->valuedouble);
    }
    return g_string_free(text, FALSE);
}

static void assert_json(const char *path, int status, const char *expected)
{
    g_auto(Run) run = run_roomsmith("check", path, "--json");
    g_autofree char *got = digest(run.out);
    ck_assert_str_eq(got, expected);
    ck_assert_int_eq(run.status, status);
}

START_TEST(an_error_names_file_line_column_and_code)
{
    write_file("a.room", "name: Leaky\n---\n####\n#S..\n####\n");
    g_auto(Run) run = run_roomsmith("check", "a.room");
    ck_assert_int_eq(run.status, 1);
    ck_assert_str_eq(run.err, "a.room:4:4: error: the floor at 3,1 touches the outside; close the "
                              "outline with a wall or a door [open-outline]\n");
    assert_json("a.room", 1, "a.room error open-outline 3,1\n");
}
END_TEST

START_TEST(a_lone_door_width_is_a_warning_among_several_rooms)
{
    write_file("lib/a.room", ONE_WIDE);
    write_file("lib/b.room", "doors: any\n---\n###\n#.#\n###\n");
    write_file("lib/c.room", TWO_WIDE);
    assert_json("lib/c.room", 0, "");
    assert_json("lib", 0, "c.room warning door-width-unmatched 1,0\n");
    g_auto(Run) strict = run_roomsmith("check", "lib", "--strict");
    ck_assert_int_eq(strict.status, 1);
    write_file("lib/roomsmith.json", "{\"checks_off\": [\"door-width-unmatched\"]}");
    assert_json("lib", 0, "");
}
END_TEST

START_TEST(an_unreadable_room_is_reported_and_the_rest_are_checked)
{
    write_file("lib/a \"b\".room", "###\n#?#\n");
    write_file("lib/c.room", "#.#\n");
    assert_json("lib", 1, "a \"b\".room error unreadable 0,0\nc.room error open-outline 1,0\n");
    g_auto(Run) run = run_roomsmith("check", "lib");
    assert_contains(run.err, "lib/a \"b\".room:2:2: error: ");
}
END_TEST

START_TEST(a_theme_adds_its_unused_tiles_unless_a_room_pins_them)
{
    write_test_sheet("sheet.png", 64, 16);
    write_file("mine.json",
               "{\"tile_size\": [16, 16], \"sheets\": {\"s\": {\"image\": \"sheet.png\"}},\n"
               "\"tiles\": {\"a\": {\"at\": [0, 0]}, \"b\": {\"at\": [1, 0]},\n"
               "\"spare\": {\"at\": [2, 0]}}, \"markers\": {\"wall\": {\"tile\": \"a\"}}}");
    write_file("a.room", "pin: 0,0 mine b\n---\n###\n");
    g_auto(Run) run = run_roomsmith("check", "a.room", "--theme", "mine.json");
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(run.err, "mine.json:3:1: warning: no marker, rule, stamp or pin uses the tile "
                              "\"spare\"; use it or remove it [tile-unused]\n");
}
END_TEST

START_TEST(nothing_to_check_is_not_a_pass)
{
    write_file("empty/notes.txt", "");
    assert_json("empty", 1, "");
    assert_json("missing", 1, "");
    g_auto(Run) run = run_roomsmith("check");
    ck_assert_int_eq(run.status, 2);
}
END_TEST

START_TEST(the_bundled_library_is_clean_in_every_bundled_theme)
{
    g_auto(GStrv) themes = rs_theme_list(NULL);
    ck_assert_ptr_nonnull(themes[0]);
    for (GStrv theme = themes; *theme; theme++) {
        g_auto(Run) run =
            run_roomsmith("check", source_path("rooms"), "--theme", *theme, "--strict");
        ck_assert_msg(run.status == 0, "%s", run.err);
    }
}
END_TEST

START_TEST(the_reported_cases_hold)
{
    assert_json(shared_path("cases/rooms"), 1,
                "diagonal-gap.room error end-unreachable 5,2\n"
                "door-behind-pits.room error door-unreachable 3,0\n"
                "door-in-corner.room error door-in-corner 0,0\n"
                "open-outline.room error open-outline 6,1\n"
                "thick-walls.room warning door-width-unmatched 3,1\n"
                "thick-walls.room warning door-width-unmatched 3,5\n"
                "unknown-marker.room error unreadable 0,0\n");
}
END_TEST

TEST_SUITE(an_error_names_file_line_column_and_code,
           a_lone_door_width_is_a_warning_among_several_rooms,
           an_unreadable_room_is_reported_and_the_rest_are_checked,
           a_theme_adds_its_unused_tiles_unless_a_room_pins_them, nothing_to_check_is_not_a_pass,
           the_bundled_library_is_clean_in_every_bundled_theme, the_reported_cases_hold)
