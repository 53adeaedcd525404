#include "recipes.h"

#define RING "{'rooms': 4, 'links': [[0, 1], [1, 2], [2, 3], [3, 0]]}"
#define PAIR "{'rooms': 2, 'links': [[0, 1]]}"
/* Three loops that share links, a triangle among them, and two branches. */
#define WEB                                                                                    \
    "{'rooms': 11, 'links': [[0, 1], [1, 2], [2, 3], [3, 0], [2, 4], [4, 3], [1, 5], [5, 6], " \
    "[6, 7], [7, 0], [6, 8], [8, 9], [4, 10]]}"

static void write_thick_room(void)
{
    write_room("thick", "###########", "####+++####", "##.......##", "#+.......+#", "#+.......+#",
               "#+.......+#", "##.......##", "####+++####", "####+++####");
}

START_TEST(loops_close_with_fixed_doors)
{
    write_boxes(6);
    write_recipe("{'graph': " WEB ", 'corridor': [2, 8]}, {'graph': " WEB ", 'corridor': [0, 12]},"
                 "{'graph': " RING ", 'corridor': [0, 0]}, {'graph': " RING ", 'corridor': [1, 1]},"
                 "{'graph': " WEB ", 'corridor': [10, 20]}");
    assert_sound(RECIPE_PATH, 8);
}
END_TEST

START_TEST(doors_are_cut_where_a_room_allows_any)
{
    write_box("small", "", 8, 9, 0);
    write_box("large", "", 14, 11, 0);
    write_room("bent", "doors: any", "---", "#############", "#...........#", "#...........#",
               "#.....~~....#", "#.....#######", "#.....#", "#.....#", "#.....#", "#.....#",
               "#######");
    write_room("stout", "doors: any", "---", "###########", "###########", "##.......##",
               "##.......##", "##.......##", "##.......##", "###########", "###########");
    write_recipe("{'graph': " WEB ", 'corridor': [0, 0], 'rotate': true},"
                 "{'graph': " WEB ", 'corridor': [2, 2], 'flip': true},"
                 "{'graph': " WEB ", 'corridor': [3, 9], 'rotate': true, 'flip': true}");
    assert_sound(RECIPE_PATH, 8);
}
END_TEST

START_TEST(a_cut_door_keeps_two_cells_from_a_corner)
{
    write_box("tiny", "", 5, 5, 0);
    write_recipe("{'graph': " PAIR ", 'corridor': [0, 0]}");
    for (guint32 seed = 0; seed < 10; seed++) {
        g_autoptr(RsLevel) level = build_level(seed);
        ck_assert_int_eq(level->room->width * level->room->height, 9 * 5);
        ck_assert_int_eq(rs_room_get(level->room, level->room->width / 2, level->room->height / 2),
                         RS_DOOR);
    }
}
END_TEST

START_TEST(wide_doors_link_through_thick_walls)
{
    write_thick_room();
    write_box("thin", "", 11, 9, 3);
    write_recipe("{'graph': " RING ", 'corridor': [0, 0]}, {'graph': " RING ", 'corridor': [2, 2]},"
                 "{'graph': " WEB ", 'corridor': [0, 12]},"
                 "{'graph': " WEB ", 'corridor': [4, 30], 'rotate': true, 'flip': true}");
    assert_sound(RECIPE_PATH, 6);
}
END_TEST

START_TEST(only_doors_of_equal_width_are_linked)
{
    write_box("narrow", "", 9, 9, 1);
    write_box("double", "", 10, 12, 2);
    write_box("grand", "", 12, 12, 4);
    write_room("mixed", "##+###++###", "#.........#", "#.........+", "+.........+", "#.........#",
               "#.........#", "##++++##+##");
    write_recipe("{'graph': " WEB ", 'corridor': [0, 24], 'rotate': true, 'flip': true}");
    assert_sound(RECIPE_PATH, 12);
}
END_TEST

START_TEST(rooms_without_corners_are_closed)
{
    write_room("round", "  ##+##", " #.....#", "#.......#", "+.......+", "#...#~#.#", " #..#.##",
               "  ##+##");
    write_room("spur", "   ###+###", "####.....#", "   +.....+", "   #.....~", "   ###+###");
    write_recipe("{'graph': " WEB ", 'rotate': true}");
    assert_sound(RECIPE_PATH, 8);
}
END_TEST

START_TEST(a_room_repeats_only_when_it_has_to)
{
    write_boxes(10);
    write_box("only", "tags: shrine", 9, 7, 1);
    write_recipe("{'graph': " WEB "}, {'graph': {'rooms': [{}, {}, {}, {}, {}, {}, {}, {}, {}, {},"
                 "{'tags': ['shrine']}], 'links': [[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [5, 6],"
                 "[6, 7], [7, 8], [8, 9], [9, 10]]}}");
    g_autoptr(RsRecipe) recipe = load_recipe();
    for (guint32 seed = 0; seed < 40; seed++) {
        g_autoptr(RsLevel) level = rs_level_build(recipe, seed % 2, seed, NULL, NULL);
        ck_assert_int_eq(count_different_rooms(level), 11);
    }
}
END_TEST

START_TEST(a_small_library_is_used_whole)
{
    write_boxes(5);
    write_recipe("{'graph': " WEB "}");
    for (guint32 seed = 0; seed < 20; seed++) {
        g_autoptr(RsLevel) level = build_level(seed);
        ck_assert_int_eq(count_different_rooms(level), 5);
    }
}
END_TEST

START_TEST(nodes_get_the_tags_and_rooms_they_ask_for)
{
    write_boxes(4);
    write_box("halls/lair", "tags: Boss, large\nname: The Lair", 13, 13, 1);
    write_box("den", "tags: boss", 7, 9, 1);
    write_recipe("{'avoid': 'boss', 'graph': {'rooms': [{'name': 'in'}, ['BOSS', 'large'], "
                 "'den.room', {'room': 'the lair'}, {}], 'links': [['in', 1], [1, 2], [2, 3], "
                 "[3, 4]]}}");
    g_autoptr(RsLevel) level = build_level(3);
    ck_assert_str_eq(g_array_index(level->rooms, RsLevelRoom, 0).name, "in");
    ck_assert_str_eq(rs_level_placement(level, 1)->file, "halls/lair.room");
    ck_assert_str_eq(rs_level_placement(level, 2)->file, "den.room");
    ck_assert_str_eq(rs_level_placement(level, 3)->file, "halls/lair.room");
    ck_assert(!node_has_tag(level, 0, "boss") && !node_has_tag(level, 4, "boss"));
}
END_TEST

START_TEST(layouts_differ_from_seed_to_seed_and_are_compact)
{
    write_boxes(8);
    write_recipe("{'graph': " WEB ", 'corridor': [2, 8]}");
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    int cells = 0, empty = 0;
    for (guint32 seed = 0; seed < 30; seed++) {
        g_autoptr(RsLevel) level = build_level(seed);
        int size = level->room->width * level->room->height;
        ck_assert(g_hash_table_add(seen, g_bytes_new(level->room->cells, size)));
        cells += size;
        empty += count_marker(level, RS_OUTSIDE);
    }
    ck_assert_int_lt(empty, cells * 6 / 10);
}
END_TEST

START_TEST(a_search_that_gives_up_names_the_part)
{
    write_boxes(1);
    write_recipe("{'corridor': [0, 0], 'graph': {'rooms': 5, 'links': [[0, 1], [1, 2], [2, 3], "
                 "[3, 4], [4, 2]]}}");
    g_autoptr(RsRecipe) recipe = load_recipe();
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(rs_dungeon_build(recipe, 1, NULL, &error));
    ck_assert_msg(g_regex_match_simple("json:2:1: error: level 1: gave up: node [234] .*loop",
                                       error->message, 0, 0),
                  "%s", error->message);
}
END_TEST

START_TEST(impossible_graphs_are_refused_at_once)
{
    write_boxes(2);
    write_box("wide", "tags: wide", 9, 9, 3);
    static const char *const cases[][2] = {
        {"{'rooms': 4, 'links': [[0, 1], [2, 3]]}",
         "not connected: no links lead from node 0 to node 2"},
        {"{'rooms': 6, 'links': [[0, 3], [0, 4], [0, 5], [1, 3], [1, 4], [1, 5], [2, 3], [2, 4], "
         "[2, 5]]}",
         "not planar: the link from node "},
        {"{'rooms': 6, 'links': [[3, 0], [3, 1], [3, 2], [3, 4], [3, 5]]}",
         "node 3 has 5 links, but no room that it can use has more than 4 doors"},
        {"{'rooms': [{}, {'name': 'x', 'tags': 'wyde'}], 'links': [[0, 1]]}",
         "node 1 (\"x\") asks for the tag \"wyde\", which no room has"},
        {"{'rooms': ['box-0.room', 'wide'], 'links': [[0, 1]]}",
         "doors are 1 wide, and those of node 1 are 3 wide"},
        {"{'rooms': ['box-9.room']}", "node 0 asks for the room \"box-9.room\""},
        {"{'rooms': 2, 'links': [[0, 2]]}", "there is no node 2"},
        {"{'rooms': 2, 'links': [[0, 1], [1, 1]]}", "node 1 is linked to itself"},
        {"{'rooms': 2, 'links': [[0, 1], [1, 0]]}", "linked twice"},
        {"{'rooms': 1001}", "1000"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_recipe("{'graph': %s}", cases[i][0]);
        assert_refused(cases[i][1]);
    }
}
END_TEST

START_TEST(the_published_graphs_are_laid_out)
{
    static const char *const names[] = {"9vertices", "17vertices", "41vertices", "backtracking"};
    g_autoptr(GString) levels = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *file = g_strdup_printf("data/graphs/%s.json", names[i]);
        g_autofree char *graph = read_file(shared_path(file));
        g_string_append_printf(levels, "%s{\"graph\": %s}", i ? "," : "", graph);
    }
    static const char *const libraries[][2] = {{"data/graphs/rooms-any-door", "0, 0"},
                                               {"cases/fixed-doors", "2, 8"}};
    for (guint i = 0; i < G_N_ELEMENTS(libraries); i++) {
        g_autofree char *text = g_strdup_printf(
            "{\"library\": \"%s\", \"corridor\": [%s], \"rotate\": true, \"levels\": [%s]}",
            shared_path(libraries[i][0]), libraries[i][1], levels->str);
        write_file(RECIPE_PATH, text);
        assert_sound(RECIPE_PATH, 2);
    }
}
END_TEST

TEST_SUITE(loops_close_with_fixed_doors, doors_are_cut_where_a_room_allows_any,
           a_cut_door_keeps_two_cells_from_a_corner, wide_doors_link_through_thick_walls,
           only_doors_of_equal_width_are_linked, rooms_without_corners_are_closed,
           a_room_repeats_only_when_it_has_to, a_small_library_is_used_whole,
           nodes_get_the_tags_and_rooms_they_ask_for,
           layouts_differ_from_seed_to_seed_and_are_compact, a_search_that_gives_up_names_the_part,
           impossible_graphs_are_refused_at_once, the_published_graphs_are_laid_out)
