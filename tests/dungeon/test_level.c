/* What every level gets, whoever built it. */
#include "dungeon/survey.h"
#include "io/file.h"
#include "recipes.h"
#include "resolve/finished.h"

#define ROW_OF_THREE "'links': [[0, 1], [1, 2]]}"

static void assert_from_cell(const RsLevel *level, int node, RsPoint cell, int x, int y)
{
    ck_assert_int_eq(rs_level_node_at(level, cell.x, cell.y), node);
    ck_assert(rs_point_equal(rs_level_cell_in_room(level, node, cell), (RsPoint){x, y}));
}

START_TEST(painted_starts_and_ends_count_only_in_the_start_and_end_rooms)
{
    write_room("both", "####+####", "#S......#", "+...E...+", "#.......#", "####+####");
    write_recipe("{'rotate': true, 'flip': true, 'graph': {'rooms': 3, " ROW_OF_THREE "}");
    for (guint32 seed = 0; seed < 16; seed++) {
        g_autoptr(RsLevel) level = build_level(seed);
        ck_assert(count_marker(level, RS_START) == 1 && count_marker(level, RS_END) == 1);
        assert_from_cell(level, 0, level->start, 1, 1);
        assert_from_cell(level, 2, level->end, 4, 2);
    }
}
END_TEST

START_TEST(a_node_can_be_the_start_or_the_end)
{
    write_boxes(3);
    write_recipe("{'graph': {'rooms': [{}, {'end': true}, {'start': true}], " ROW_OF_THREE "}");
    g_autoptr(RsLevel) level = build_level(1);
    ck_assert(level->start_node == 2 && level->end_node == 1);
}
END_TEST

START_TEST(an_end_that_is_cut_off_is_passed_over)
{
    write_room("moat", "####+####", "#....~~~#", "+....~E~+", "#....~~~#", "####+####");
    write_recipe("{'graph': {'rooms': 3, " ROW_OF_THREE "}");
    assert_sound(RECIPE_PATH, 4);
}
END_TEST

START_TEST(a_room_looks_as_it_does_alone)
{
    g_autoptr(RsTheme) theme = theme_from_text(
        "{'tile_size': [16, 16], 'sheets': {'s': {'image': 'sheet.png'}}, 'tiles': {"
        "'a': {'sheet': 's', 'at': [0, 0]}, 'b': {'sheet': 's', 'at': [1, 0]},"
        "'rug': {'sheet': 's', 'at': [2, 0]}}, 'markers': {'floor': {'tile': {'a': 1, 'b': 1}},"
        "'wall': {'tile': 'a'}, 'pit': {'tile': 'a'}, 'door': {'tile': 'a'}}}");
    write_box("hall", "seed: 77\norigin: 2,1\npin: 3,2 test rug\nat: 2,2 key=red", 9, 9, 1);
    write_recipe("{'graph': {'rooms': 3, " ROW_OF_THREE "}");
    g_autoptr(RsLevel) level = build_level(5);
    g_autoptr(GBytes) text = rs_room_print(level->room);
    g_autoptr(RsRoom) saved =
        rs_room_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), NULL, NULL, NULL);
    g_autoptr(RsRoom) room = rs_room_load("rooms/hall.room", NULL, NULL);
    g_autoptr(RsFinished) alone = rs_resolve(room, theme), placed = rs_resolve(saved, theme);
    RsRect bounds = rs_level_placement(level, 1)->bounds, floor = {1, 1, 7, 7};
    RS_RECT_EACH (cell, floor) {
        int there = (bounds.y + cell.y) * saved->width + bounds.x + cell.x;
        for (int layer = 0; layer < theme->layer_count; layer++)
            ck_assert_int_eq(placed->layers[layer][there],
                             alone->layers[layer][cell.y * 9 + cell.x]);
    }
    ck_assert_int_eq(saved->pins->len, 3);
    ck_assert_str_eq(property_at(saved, bounds.x + 2, bounds.y + 2, "key"), "red");
}
END_TEST

START_TEST(marker_sets_of_several_folders_are_united)
{
    write_file("rooms/a/markers.json", "{\"markers\": [{\"character\": \"X\", \"name\": \"lava\", "
                                       "\"colour\": \"#ff0000\", \"behaves_as\": \"pit\"}]}");
    write_file("rooms/b/markers.json", "{\"markers\": [{\"character\": \"X\", \"name\": \"moss\", "
                                       "\"colour\": \"#00ff00\", \"behaves_as\": \"floor\"}]}");
    write_room("a/one", "###+###", "#X....#", "+.....+", "###+###");
    write_room("b/two", "###+###", "#XX...#", "+.....+", "###+###");
    write_recipe("{'graph': {'rooms': 3, " ROW_OF_THREE "}");
    assert_sound(RECIPE_PATH, 2);
    g_autofree char *markers = read_file("out/0/markers.json");
    assert_contains(markers, "lava");
    assert_contains(markers, "moss");
}
END_TEST

START_TEST(unsaved_rooms_stand_in_for_their_files)
{
    write_boxes(1);
    g_autoptr(RsRoom) edited = room_from_rows("#####", "+.~.+", "#...#", "#####");
    g_free(edited->path);
    edited->path = rs_file_beside(RECIPE_PATH, "rooms/../rooms/box-0.room");
    g_autoptr(GPtrArray) unsaved = g_ptr_array_new();
    g_ptr_array_add(unsaved, edited);
    g_autoptr(RsRoomSource) source = rs_room_source_new(unsaved);
    const char *text = "{\"library\": \"rooms\", \"levels\": [{\"rooms\": 2}]}";
    g_autoptr(RsRecipe) recipe = rs_recipe_parse(text, strlen(text), RECIPE_PATH, source, NULL);
    g_autoptr(RsLevel) level = rs_level_build(recipe, 0, 1, NULL, NULL);
    ck_assert_int_eq(count_marker(level, RS_PIT), 2);
}
END_TEST

START_TEST(a_survey_says_why_rooms_are_never_used)
{
    write_boxes(2);
    write_box("lair", "tags: boss", 9, 9, 1);
    write_box("odd", "", 9, 9, 5);
    write_room("open", "##+##", "#....", "#####");
    write_room("shut", "#####", "#...#", "#####");
    write_room("typo", "##?##");
    write_room("solid", "###", "###");
    write_recipe("{'avoid': 'boss', 'graph': {'rooms': ['box-0.room', {}, {}], " ROW_OF_THREE "},"
                 "{'architect': 'cellular', 'size': [12, 12], 'vaults': 3, 'avoid': 'boss'}");
    g_autoptr(RsRecipe) recipe = load_recipe();
    ck_assert_int_eq(recipe->warnings->len, 3);
    g_autoptr(RsSurvey) survey = rs_survey_run(recipe, 10, 3, NULL, NULL, NULL);
    g_autofree char *text = rs_survey_describe(survey);
    assert_contains(text, "0 of 3 seeds built");
    assert_contains(text, "seed 10: level 2: gave up");
    assert_contains(text, "lair.room: it has a tag that the level avoids");
    assert_contains(text, "odd.room: no other room has a door of the same width");
    assert_contains(text, "open.room: its outline is open at 4,1");
    assert_contains(text, "solid.room: it has no floor");
    assert_contains(text, "shut.room: it has no door");
    assert_contains(text, "typo.room: it cannot be read");
    ck_assert_int_eq(survey->unused->len, 6);
    const RsLevelSurvey *first = &g_array_index(survey->levels, RsLevelSurvey, 0);
    g_autoptr(RsLevel) longest = build_level(first->longest_seed);
    ck_assert_int_eq(longest->way, first->longest_way);
    ck_assert(first->shortest_way <= first->median_way && first->median_way <= first->longest_way);
}
END_TEST

START_TEST(a_build_can_be_cancelled)
{
    write_recipe("{'architect': 'drunkard'}");
    g_autoptr(RsRecipe) recipe = load_recipe();
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    g_cancellable_cancel(cancellable);
    ck_assert_ptr_null(rs_dungeon_build(recipe, 1, cancellable, &error));
    ck_assert(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
}
END_TEST

START_TEST(a_room_wider_than_the_limit_is_left_out_with_a_warning)
{
    write_boxes(3);
    write_box("widest", "", 512, 5, 1);
    write_box("too-wide", "", 513, 5, 1);
    write_recipe("{'graph': {'rooms': [{}, {}, {}], " ROW_OF_THREE "}");
    g_autoptr(RsRecipe) recipe = load_recipe();
    ck_assert_int_eq(recipe->warnings->len, 1);
    assert_contains((char *)recipe->warnings->pdata[0],
                    "too-wide.room: warning: left out because it is more than 512 cells across");
}
END_TEST

TEST_SUITE(painted_starts_and_ends_count_only_in_the_start_and_end_rooms,
           a_node_can_be_the_start_or_the_end, an_end_that_is_cut_off_is_passed_over,
           a_room_looks_as_it_does_alone, marker_sets_of_several_folders_are_united,
           unsaved_rooms_stand_in_for_their_files, a_survey_says_why_rooms_are_never_used,
           a_build_can_be_cancelled, a_room_wider_than_the_limit_is_left_out_with_a_warning)
