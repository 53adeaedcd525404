#include "check/check.h"
#include "support/support.h"

#define GRID "---\n#########\n#S....#.#\n#...W.###\n#.......+\n#########\n"

/* Every problem but the pocket's, as it is printed. */
static char *problems_of(const char *header)
{
    g_autoptr(RsMarkers) markers = rs_markers_for_folder(source_path("tests/fixtures/v2"), NULL);
    g_autofree char *text = g_strconcat(header, "\n" GRID, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(RsRoom) room = rs_room_parse(text, strlen(text), "a.room", markers, &error);
    assert_ok(error);
    g_autoptr(GArray) problems = rs_check_room(room, RS_PROBLEM_BIT(RS_PROBLEM_FLOOR_UNREACHABLE));
    GString *all = g_string_new(NULL);
    RS_ARRAY_EACH (const RsProblem, problem, problems) {
        g_autofree char *line = rs_problem_print(problem, "");
        g_string_append_printf(all, "%s\n", line);
    }
    return g_string_free(all, FALSE);
}

START_TEST(each_mistake_is_one_problem_at_its_place)
{
    static const char *const cases[][4] = {
        {"object: grnut 2,1", ":2:9: error", "did you mean \"grunt\"?", "unknown-kind"},
        {"object: enemy 2,1", ":2:9: error", "abstract", "unknown-kind"},
        {"object: grunt 2,1 wav=2", ":2:19: error", "did you mean \"wave\"?", "bad-field"},
        {"object: grunt 2,1 wave=two", ":2:19:", "\"two\" is not a whole number", "bad-field"},
        {"object: grunt 2,1 wave=0", ":2:19:", "0 is out of range; the least is 1", "bad-field"},
        {"object: grunt 2,1 wave=2 wave=3", ":2:26:", "twice", "bad-field"},
        {"object: grunt 2,1 id=a id=b", ":2:24:", "twice", "bad-field"},
        {"object: grunt 2,1 facing=wets", ":2:19:", "did you mean \"west\"?", "bad-field"},
        {"object: grunt 2,1 patrol=1,5,2,5", ":2:19:", "not a row of cells", "bad-field"},
        {"object: chest 2,1 holds=coins, hart", ":2:19:", "did you mean \"heart\"?", "bad-field"},
        {"object: lever 2,1", ":2:9:", "lacks its field \"opens\"", "bad-field"},
        {"object: lever 2,1 id=me opens=me", ":2:25:", "it must name a door", "bad-field"},
        {"difficulty: 6", ":2:13:", "the most is 5", "bad-field"},
        {"at: 8,3 speed=0,5", ":2:9:", "not a number, such as 1.5", "bad-field"},
        {"at: 8,3 one_way=up", ":2:9:", "use one of: north", "bad-field"},
        {"object: lever 2,1 opens=gaet\nat: 8,3 id=gate", ":2:19:", "did you mean \"gate\"?",
         "dangling-ref"},
        {"object: lever 2,1 opens=gate\nat: 3,3 id=gate\nchecks-off: property-unused",
         ":2:19:", "nothing has that id", "dangling-ref"},
        {"object: grunt 2,1 id=gate\nat: 8,3 id=gate", ":2:9:", "as the door at 8,3",
         "duplicate-id"},
        {"object: grunt 4,2", ":2:9: error", "stands on water at 4,2", "object-misplaced"},
        {"object: eel 2,1", ":2:9: error", "belongs on water", "object-misplaced"},
        {"object: grunt 40,-2", ":2:9: error", "stands on outside", "object-misplaced"},
        {"object: grunt 7,1", ":2:9: warning", "from the start", "object-unreachable"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *header = g_strconcat("format: 2\n", cases[i][0], NULL);
        g_autofree char *found = problems_of(header);
        for (int part = 1; part < 4; part++)
            assert_contains(found, cases[i][part]);
        ck_assert_msg(strchr(found, '\n')[1] == '\0', "%s", found);
    }
}
END_TEST

START_TEST(a_sound_encounter_has_no_problem)
{
    g_autofree char *found =
        problems_of("format: 2\nat: 8,3 id=gate mine=1\nobject: eel 4,2\nobject: eel 4,2 wave=2\n"
                    "object: trigger -5,-5 30x30\nobject: lever 0.75,1 opens=gate\nmood: grim");
    ck_assert_str_eq(found, "");
}
END_TEST

START_TEST(only_a_line_that_reads_like_ours_needs_format_2)
{
    static const char *const ours[] = {"object: grunt 2,1", "at: 8,3 id=gate", "tags: part",
                                       "at: 8,3 one_way=east"};
    for (gsize i = 0; i < G_N_ELEMENTS(ours); i++) {
        g_autofree char *found = problems_of(ours[i]);
        assert_contains(found, "add the line format: 2 [needs-format-2]");
    }
    g_autofree char *found = problems_of("object: to win\nat: 8,3 secret=plans");
    ck_assert_str_eq(found, "");
}
END_TEST

TEST_SUITE(each_mistake_is_one_problem_at_its_place, a_sound_encounter_has_no_problem,
           only_a_line_that_reads_like_ours_needs_format_2)
