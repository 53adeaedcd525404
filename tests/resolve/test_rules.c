/* What roles, rules, stamps and pins draw, on rooms small enough to check by eye. */
#include "picture.h"

/* clang-format off */
START_TEST(wall_roles_follow_the_floor_and_fall_back)
{
    g_autoptr(RsTheme) theme = theme_with_tiles("N S E W d nw P",
        "'markers': {'wall': {'roles': {'north': 'N', 'south': 'S', 'east': 'E', 'west': 'W',"
        " 'north-west': 'nw', 'pillar': 'P', 'default': 'd'}}}");
    assert_layer(room_from_rows("######",
                                "#.~.##",
                                "+.#.##",
                                "#...##",
                                "######"), theme, "walls",
                 "nw N N N E d",
                 "W  - - - E d",
                 "-  - P - E d",
                 "W  - - - E d",
                 "S  S S S S d");
}
END_TEST

START_TEST(pit_roles_are_its_edges)
{
    g_autoptr(RsTheme) theme = theme_with_tiles("N W i d",
        "'markers': {'pit': {'roles': {'north': 'N', 'west': 'W', 'inner-north-west': 'i', 'default': 'd'}}}");
    assert_layer(room_from_rows(".~~",
                                "~~~",
                                "~~~"), theme, "ground",
                 "- N N",
                 "N i d",
                 "W d d");
}
END_TEST

START_TEST(doors_know_their_facing_width_and_depth)
{
    g_autoptr(RsTheme) theme = theme_with_tiles("l m r s w e v p",
        "'markers': {'door': {'roles': {'north-left': 'l', 'north-middle': 'm', 'north-right': 'r',"
        " 'south': 's', 'west': 'w', 'east': 'e', 'vertical': 'v', 'passage': 'p'}}}");
    assert_layer(room_from_rows("#+++####",
                                "#+++####",
                                "+...+.L#",
                                "##+#####"), theme, "walls",
                 "- p p p - - - -",
                 "- l m r - - - -",
                 "w - - - v - e -",
                 "- - s - - - - -");
}
END_TEST

START_TEST(an_unknown_marker_is_drawn_as_what_it_behaves_as_and_nothing_lies_under_another)
{
    g_autoptr(RsTheme) theme = theme_with_tiles("f p s c a",
        "'markers': {'floor': {'tile': 'f'}, 'pit': {'tile': 'p'}, 'start': {'tile': 's'},"
        " 'chest': {'tile': 'c', 'under': 'floor'}, 'amulet': {'tile': 'a'}}");
    assert_layer(room_from_rows(".SEWMC#"), theme, "ground", "f s f p f f -");
    assert_layer(room_from_rows(".SEWMC#"), theme, "detail", "- - - - - c -");
    assert_layer(room_from_rows("end: amulet", "---", "E"), theme, "ground", "a");
}
END_TEST

START_TEST(a_face_stands_on_open_ground_and_goes_on_above_a_door)
{
    g_autoptr(RsTheme) theme = theme_with_tiles("t f b",
        "'markers': {'wall': {'tile': 't', 'joins': ['wall', 'door'],"
        " 'face': {'height': 2, 'keep_top': true, 'roles': {'south': 'b', 'default': 'f'}}}}");
    assert_layer(room_from_rows("#####",
                                "#####",
                                "##+##",
                                "#...#",
                                "#.#.#",
                                "#...#",
                                "#####"), theme, "walls",
                 "t t t t t",
                 "t f f f t",
                 "t b - b t",
                 "t - - - t",
                 "t - t - t",
                 "t - - - t",
                 "t t t t t");
}
END_TEST

START_TEST(the_first_matching_rule_takes_the_cell)
{
    g_autoptr(RsTheme) theme = theme_with_tiles("a b c d",
        "'legend': {'w': 'water'}, 'rules': [{'pattern': 'w.?', 'tile': 'a'},"
        " {'pattern': '[#+] . !#', 'tile': 'b'}, {'on': 'chest', 'tile': 'none'},"
        " {'on': 'floor', 'every': [2, 1], 'tile': 'c'}, {'on': '!wall', 'tags': ['A', '!b'], 'tile': 'd'}]");
    assert_layer(room_from_rows("W.+..#.#~.C. ."), theme, "decor", "- a - b c - c - - - - - - -");
    assert_layer(room_from_rows("tags: a", "---", "~ #~"), theme, "decor", "d - - d");
    assert_layer(room_from_rows("tags: a, B", "---", "~ #~"), theme, "decor", "- - - -");
}
END_TEST

START_TEST(a_rule_may_keep_to_the_top_row)
{
    g_autoptr(RsTheme) theme =
        theme_with_tiles("a", "'rules': [{'pattern': ['_', '#', '?'], 'top_row': true, 'tile': 'a'}]");
    assert_layer(room_from_rows("# .", "###"), theme, "decor", "a - -", "- - -");
}
END_TEST

START_TEST(a_stamp_keeps_to_its_ground_and_inside_the_room)
{
    g_autoptr(RsTheme) theme = theme_from_text(
        "{'sheets': {'s': {'image': 'sheet.png'}}, 'tiles': {'t': {'at': [0, 0], 'size': [2, 2]},"
        " 'r': {'at': [4, 4]}}, 'rules': [{'on': 'any', 'tile': 'r'}],"
        " 'stamps': [{'tile': 't', 'size': [2, 1], 'on': 'any', 'solid': true}]}");
    assert_layer(room_from_rows("##.. .",
                                "..#~.#",
                                "...  .",
                                ".#.##."), theme, "decor",
                 "r r r r     - r",
                 "r r t t@1,0 r r",
                 "r r r -     - r",
                 "r r r r     r r");
    assert_layer(room_from_rows("..", "##"), theme, "decor-up1", "t@0,-1 t@1,-1", "- -");
}
END_TEST

START_TEST(a_pin_counts_for_its_theme_alone)
{
    g_autoptr(RsTheme) theme = theme_with_tiles("f w x",
        "'name': 'Crypt', 'markers': {'floor': {'tile': 'f'}, 'wall': {'tile': 'w'}}");
    static const char pins[] = "pin: 0,0 TEST x\npin: 1,0 crypt x\npin: 2,0 other x\n"
                               "pin: 3,0 crypt gone\npin: 4,0 crypt x\npin: 9,9 crypt x\n---";
    assert_layer(room_from_rows(pins, "....#"), theme, "ground", "x x f f -");
    assert_layer(room_from_rows(pins, "....#"), theme, "walls", "- - - - x");
}
END_TEST

START_TEST(a_rotated_and_mirrored_match_turns_its_tile)
{
    g_autoptr(RsTheme) theme = theme_with_tiles("a",
        "'rules': [{'pattern': ['?#~', '?S?', '? ? ?'], 'rotate': true, 'mirror': 'x', 'tile': 'a'}]");
    for (int turn = 0; turn < 8; turn++) {
        g_autoptr(RsRoom) room = room_from_rows(".#~", ".S.", "...");
        rs_room_turn(room, turn);
        g_autoptr(RsFinished) finished = rs_resolve(room, theme);
        ck_assert_int_eq(finished->layers[0][4], turn << 13 | 1);
    }
}
END_TEST
/* clang-format on */

static int count_named(const RsFinished *finished, const char *layer, const char *name)
{
    int count = 0;
    for (int i = 0; i < finished->width * finished->height; i++)
        count += g_str_equal(piece_name(finished, layer, i % finished->width, i / finished->width),
                             name);
    return count;
}

START_TEST(weights_and_chances_come_out_in_proportion)
{
    g_autoptr(RsTheme) theme =
        theme_with_tiles("a b c", "'markers': {'floor': {'tile': {'a': 1.5, 'b': 0.5}}},"
                                  " 'rules': [{'chance': 0.1, 'tile': 'c'}]");
    g_autoptr(RsRoom) room = rs_room_new(200, 200, NULL);
    memset(room->cells, RS_FLOOR, 40000);
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    ck_assert_double_eq_tol(count_named(finished, "ground", "b"), 10000, 300);
    ck_assert_double_eq_tol(count_named(finished, "decor", "c"), 4000, 200);
}
END_TEST

START_TEST(stamps_never_overlap)
{
    g_autoptr(RsTheme) theme = theme_from_text(
        "{'sheets': {'s': {'image': 'sheet.png'}}, 'tiles': {'a': {'at': [0, 0], 'size': [3, 2]},"
        " 'b': {'at': [4, 4], 'size': [1, 2]}}, 'stamps': [{'tile': 'a'}, {'tile': 'b', 'layer': "
        "'detail'}]}");
    g_autoptr(RsRoom) room = random_room(5, 300, 240, RS_DOOR);
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    int whole = count_named(finished, "decor", "a");
    ck_assert_int_gt(whole, 200);
    ck_assert_int_eq(count_named(finished, "decor", "a@2,-1"), whole);
    ck_assert_int_eq(300 * 240 - count_named(finished, "decor", "-"), 6 * whole);
    for (int i = 0; i < 300 * 240; i++) {
        int stamps = !!finished->layers[0][i] + !!finished->layers[1][i];
        if (stamps > (room->cells[i] == RS_FLOOR))
            ck_abort_msg("cell %d has %d stamps", i, stamps);
    }
}
END_TEST

TEST_SUITE(wall_roles_follow_the_floor_and_fall_back, pit_roles_are_its_edges,
           doors_know_their_facing_width_and_depth,
           an_unknown_marker_is_drawn_as_what_it_behaves_as_and_nothing_lies_under_another,
           a_face_stands_on_open_ground_and_goes_on_above_a_door,
           the_first_matching_rule_takes_the_cell, a_rule_may_keep_to_the_top_row,
           a_stamp_keeps_to_its_ground_and_inside_the_room, a_pin_counts_for_its_theme_alone,
           a_rotated_and_mirrored_match_turns_its_tile, weights_and_chances_come_out_in_proportion,
           stamps_never_overlap)
