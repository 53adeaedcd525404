#include "check/check.h"
#include "support/support.h"

/* "code x,y; code x,y" */
static void assert_list(const GArray *problems, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < problems->len; i++) {
        const RsProblem *problem = &g_array_index(problems, RsProblem, i);
        g_string_append_printf(text, "%s%s %d,%d", i > 0 ? "; " : "",
                               rs_problem_kind(problem->code)->code, problem->x, problem->y);
    }
    ck_assert_str_eq(text->str, expected);
}

static void assert_problems(const RsRoom *room, const char *expected)
{
    g_autoptr(GArray) problems = rs_check_room(room, 0);
    assert_list(problems, expected);
}

START_TEST(thin_walls_inner_doors_and_custom_markers_are_sound)
{
    // clang-format off
    g_autoptr(RsRoom) room = room_from_rows("##++#####",
                                            "#S..#C..#",
                                            "#.W.L.O.+",
                                            "#^..#..E#",
                                            "###~#####");
    // clang-format on
    assert_problems(room, "");
}
END_TEST

START_TEST(solid_rock_is_sound)
{
    g_autoptr(RsRoom) room = room_from_rows("###", "###");
    assert_problems(room, "");
}
END_TEST

START_TEST(doors_through_thick_walls_are_sound_cut_through_or_not)
{
    // clang-format off
    g_autoptr(RsRoom) room = room_from_rows("########",
                                            "###++###",
                                            "##....++",
                                            "##.S..##",
                                            "########",
                                            "########");
    // clang-format on
    assert_problems(room, "");
}
END_TEST

START_TEST(floor_that_touches_outside_is_open)
{
    // clang-format off
    g_autoptr(RsRoom) room = room_from_rows("###.###",
                                            "#.....#",
                                            "#...#C#",
                                            "##### #");
    // clang-format on
    assert_problems(room, "open-outline 3,0; open-outline 5,2");
}
END_TEST

START_TEST(doors_in_every_kind_of_corner_are_reported_once)
{
    // clang-format off
    g_autoptr(RsRoom) room = room_from_rows("###++   ",
                                            "#...#   ",
                                            "#...+###",
                                            "#.....##",
                                            "#.....##",
                                            "+#####+#",
                                            " #######");
    // clang-format on
    assert_problems(room, "door-in-corner 4,0; door-in-corner 4,2; door-in-corner 0,5; "
                          "door-in-corner 6,5");
}
END_TEST

START_TEST(door_into_an_inner_wall_leads_nowhere)
{
    // clang-format off
    g_autoptr(RsRoom) room = room_from_rows("########",
                                            "#..##..#",
                                            "#..+#..#",
                                            "#..##..#",
                                            "#......#",
                                            "########");
    // clang-format on
    assert_problems(room, "door-leads-nowhere 3,2");
}
END_TEST

START_TEST(door_behind_pits_is_unreachable_and_explains_its_pocket)
{
    // clang-format off
    g_autoptr(RsRoom) room = room_from_rows("###+###",
                                            "#.~.~.#",
                                            "#S~~~E#",
                                            "#.....#",
                                            "#######");
    // clang-format on
    assert_problems(room, "door-unreachable 3,0");
}
END_TEST

START_TEST(nobody_walks_between_diagonal_walls)
{
    // clang-format off
    g_autoptr(RsRoom) room = room_from_rows("######",
                                            "#S#..#",
                                            "#..#E#",
                                            "######");
    // clang-format on
    assert_problems(room, "end-unreachable 4,2");
}
END_TEST

START_TEST(with_no_start_the_largest_part_counts)
{
    // clang-format off
    g_autoptr(RsRoom) room = room_from_rows("##########",
                                            "#..#...~.#",
                                            "#..#...~.#",
                                            "##########");
    // clang-format on
    assert_problems(room, "floor-unreachable 1,1; floor-unreachable 8,1");
}
END_TEST

START_TEST(every_start_after_the_first_is_reported)
{
    g_autoptr(RsRoom) room = room_from_rows("#######", "#S.S.S#", "#######");
    assert_problems(room, "several-starts 3,1; several-starts 5,1");
}
END_TEST

START_TEST(room_and_library_switch_codes_off)
{
    g_autoptr(RsRoom) room =
        room_from_rows("checks-off: Several-Starts, open-outlin", "---", "#.###", "#SS#.", "#####");
    g_autoptr(GArray) problems = rs_check_room(room, RS_PROBLEM_BIT(RS_PROBLEM_OPEN_OUTLINE));
    assert_list(problems, "unknown-check -1,-1; floor-unreachable 4,1");
    assert_contains(g_array_index(problems, RsProblem, 0).message, "\"open-outline\"");
    ck_assert_int_eq(g_array_index(problems, RsProblem, 1).line, 4);
    ck_assert_int_eq(g_array_index(problems, RsProblem, 1).column, 5);
}
END_TEST

START_TEST(a_room_full_of_faults_gives_a_bounded_list)
{
    g_autoptr(RsRoom) room = rs_room_new(201, 201, NULL);
    for (int i = 0; i < 201 * 201; i += 2)
        room->cells[i] = RS_FLOOR;
    g_autoptr(GArray) problems = rs_check_room(room, 0);
    ck_assert_uint_eq(problems->len, 2 * RS_PROBLEMS_MAX_OF_CODE);
}
END_TEST

START_TEST(theme_reports_undrawn_cells_and_stale_pins)
{
    g_autoptr(RsTheme) theme =
        theme_from_text("{'tile_size': [16, 16], 'sheets': {'s': {'image': 'sheet.png'}},"
                        " 'tiles': {'slab': {'at': [0, 0]}, 'brick': {'at': [1, 0]}},"
                        " 'markers': {'floor': {'tile': 'slab'}, 'wall': {'tile': 'brick'}}}");
    g_autoptr(RsRoom) room = room_from_rows("pin: 1,1 test slabs", "pin: 4,1 test brick",
                                            "pin: 1,1 other gone", "---", "######", "#.~~.#");
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    g_autoptr(GArray) problems = rs_problems_new();
    rs_check_finished(finished, 0, problems);
    assert_list(problems, "pin-stale 1,1; cell-undrawn 2,1");
    assert_contains(g_array_index(problems, RsProblem, 0).message, "\"slab\"");
}
END_TEST

TEST_SUITE(thin_walls_inner_doors_and_custom_markers_are_sound, solid_rock_is_sound,
           doors_through_thick_walls_are_sound_cut_through_or_not,
           floor_that_touches_outside_is_open, doors_in_every_kind_of_corner_are_reported_once,
           door_into_an_inner_wall_leads_nowhere,
           door_behind_pits_is_unreachable_and_explains_its_pocket,
           nobody_walks_between_diagonal_walls, with_no_start_the_largest_part_counts,
           every_start_after_the_first_is_reported, room_and_library_switch_codes_off,
           a_room_full_of_faults_gives_a_bounded_list, theme_reports_undrawn_cells_and_stale_pins)
