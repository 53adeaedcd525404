/* Links with locks, one-way doors, secrets and passages; sockets; and the proof of a level. */
#include "check/check.h"
#include "dungeon/passages.h"
#include "dungeon/recipes.h"

#define DESIGN                                                                                \
    "'spent': ['small'], 'graph': {'rooms': [{'start': true}, {'gives': ['small']}, "         \
    "{'gives': ['crown']}, {}, {'end': true}], 'links': [[0, 1], "                            \
    "{'from': 0, 'to': 2, 'lock': 'small'}, {'from': 2, 'to': 1, 'one_way': true}, "          \
    "{'from': 1, 'to': 3, 'secret': true}, {'from': 0, 'to': 4, 'lock': 'crown', 'passage': " \
    "true}]}"
#define TWO_LOCKS                                                                       \
    "'spent': ['k'], 'graph': {'rooms': [{'gives': 'k'}, {}, {'end': true}], 'links': " \
    "[{'from': 0, 'to': 1, 'lock': 'k'}, {'from': 0, 'to': 2, 'lock': 'k'}]}"

static int stage_of(const RsLevel *level, int node)
{
    return g_array_index(level->rooms, RsLevelRoom, node).stage;
}

static int count_passages(const RsLevel *level)
{
    int count = 0;
    RS_ARRAY_EACH (const RsLink, link, level->links)
        count += link->kind.is_passage;
    return count;
}

START_TEST(gates_and_keys_stand_where_the_graph_says)
{
    static const char *const corridors[] = {"[0, 16]", "[0, 40]", "[3, 24]"};
    for (int width = 0; width < 3; width++) {
        write_box("box", "", 11, 9, width);
        write_recipe("{'rotate': true, 'corridor': %s, " DESIGN "}", corridors[width]);
        assert_sound(RECIPE_PATH, 4);
        g_autoptr(RsLevel) level = build_level(1);
        g_autoptr(GArray) problems = rs_check_room(level->room, 0);
        ck_assert_int_eq(problems->len, 0);
        ck_assert_int_eq(g_array_index(level->links, RsLink, 1).gate->len, MAX(width, 1));
        static const int stages[] = {0, 0, 1, 1, 2};
        for (int node = 0; node < 5; node++)
            ck_assert_int_eq(stage_of(level, node), stages[node]);
    }
}
END_TEST

START_TEST(a_one_way_door_on_a_shared_wall_faces_its_link)
{
    write_boxes(3);
    write_recipe(
        "{'corridor': [0, 0], 'graph': {'rooms': [{}, {}, {'end': true}], 'links': "
        "[{'from': 0, 'to': 1, 'one_way': true}, {'from': 1, 'to': 2, 'one_way': true}]}}");
    assert_sound(RECIPE_PATH, 12);
}
END_TEST

START_TEST(a_level_that_can_be_lost_is_refused_with_the_order)
{
    write_boxes(3);
    write_recipe("{" TWO_LOCKS "}");
    g_auto(Run) run = run_roomsmith("dungeon", RECIPE_PATH, "--out", "out");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "(node 0), then open the lock \"k\" at");
    assert_contains(run.err, "(link 0-1), and the end is out of reach [soft-lock]");
    ck_assert(!g_file_test("out/dungeon.json", G_FILE_TEST_EXISTS));
    g_autoptr(RsRecipe) recipe = load_recipe();
    g_autoptr(RsLevel) draft = rs_level_draft(recipe, 0, 1, NULL, NULL);
    ck_assert_int_eq(draft->proof->losing->len, 2);

    write_recipe("{'checks_off': ['soft-lock'], " TWO_LOCKS "}");
    g_autoptr(RsLevel) level = build_level(1);
    g_autoptr(GArray) problems = rs_check_room(level->room, 0);
    ck_assert_int_eq(problems->len, 0);
    write_recipe("{'checks_off': ['softlock'], " TWO_LOCKS "}");
    assert_refused("soft-lock");
}
END_TEST

START_TEST(a_lock_with_no_key_is_unwinnable_or_a_warning)
{
    write_boxes(3);
    const char *links = "[{'from': 0, 'to': 1, 'lock': 'k'}, [0, 2]]";
    write_recipe("{'graph': {'rooms': [{}, {'end': true}, {}], 'links': %s}}", links);
    g_auto(Run) run = run_roomsmith("dungeon", RECIPE_PATH, "--out", "out");
    assert_contains(run.err, "can never be opened [unwinnable]");
    write_recipe("{'graph': {'rooms': [{}, {}, {'end': true}], 'links': %s}}", links);
    g_autoptr(RsLevel) level = build_level(1);
    ck_assert_int_eq(level->warnings->len, 1);
    assert_contains((char *)level->warnings->pdata[0], "node 1 can never be entered");
}
END_TEST

START_TEST(an_end_that_is_left_open_is_not_behind_a_secret)
{
    write_boxes(4);
    write_recipe("{'graph': {'rooms': 4, 'links': [[0, 1], {'from': 1, 'to': 2, 'secret': true}, "
                 "[2, 3]]}}");
    for (guint32 seed = 0; seed < 5; seed++) {
        g_autoptr(RsLevel) level = build_level(seed);
        ck_assert_int_le(level->end_node, 1);
    }
}
END_TEST

static void write_complete_graph(int nodes, const char *settings)
{
    g_autoptr(GString) links = g_string_new(NULL);
    for (int a = 0; a < nodes; a++)
        for (int b = a + 1; b < nodes; b++)
            g_string_append_printf(links, "%s[%d, %d]", links->len ? ", " : "", a, b);
    write_recipe("{%s 'corridor': [0, 60], 'graph': {'rooms': %d, 'links': [%s]}}", settings, nodes,
                 links->str);
}

START_TEST(auto_makes_as_few_passages_as_it_must)
{
    write_box("box", "", 11, 11, 0);
    for (int nodes = 4; nodes <= 5; nodes++) {
        write_complete_graph(nodes, "'passages': 'auto',");
        g_autoptr(RsLevel) level = build_level(1);
        ck_assert_int_eq(count_passages(level), nodes - 4);
        assert_sound(RECIPE_PATH, 1);
    }
    write_complete_graph(5, "");
    assert_refused("not planar");
    write_complete_graph(5, "'passages': 'yes',");
    assert_refused("\"auto\" or false");
}
END_TEST

/* A planar graph of N nodes has at most 3N - 6 links, and a complete one can keep as many. */
START_TEST(the_passages_of_a_complete_graph_are_the_fewest)
{
    for (int nodes = 6; nodes <= 8; nodes++) {
        write_complete_graph(nodes, "");
        g_autoptr(RsJsonFile) file = rs_json_load(RECIPE_PATH, NULL);
        RsJson level = {file, rs_json_get(rs_json_root(file), "levels").node->child};
        g_autoptr(RsGraph) graph = rs_graph_read(rs_json_get(level, "graph"), NULL);
        rs_passages_choose(graph, (const int[]){8, 8, 8, 8, 8, 8, 8, 8});
        int corridors = 0;
        for (int link = 0; link < graph->link_count; link++)
            corridors += !graph->kinds[link].is_passage;
        ck_assert_int_eq(corridors, 3 * nodes - 6);
    }
}
END_TEST

START_TEST(auto_relieves_a_node_with_too_few_doors)
{
    write_boxes(3);
    write_recipe("{'passages': 'auto', 'graph': {'rooms': 7, 'links': [[0, 1], [0, 2], [0, 3], "
                 "[0, 4], [0, 5], [0, 6]]}}");
    g_autoptr(RsLevel) level = build_level(1);
    ck_assert_int_eq(count_passages(level), 2);
    assert_sound(RECIPE_PATH, 3);
}
END_TEST

START_TEST(rooms_with_no_door_are_joined_by_passages)
{
    write_room("cell", "#####", "#...#", "#...#", "#####");
    write_recipe("{'passages': 'auto', 'graph': {'rooms': 3, 'links': [[0, 1], [1, 2], [2, 0]]}}");
    assert_sound(RECIPE_PATH, 3);
}
END_TEST

START_TEST(a_door_with_a_socket_meets_only_its_like)
{
    write_room("hall", "format: 2", "tags: start", "at: 6,2 socket=boss", "---", "###+###",
               "#.....#", "+..S..+", "#.....#", "###+###");
    write_room("lair", "format: 2", "tags: boss", "at: 0,2 socket=boss", "---", "#######",
               "#.....#", "+..E..#", "#.....#", "#######");
    write_recipe("{'rotate': true, 'corridor': [2, 6], 'graph': {'rooms': ['start', 'boss'], "
                 "'links': [[0, 1]]}}");
    for (guint32 seed = 0; seed < 12; seed++) {
        g_autoptr(RsLevel) level = build_level(seed);
        RsPoint door = g_array_index(g_array_index(level->links, RsLink, 0).path, RsPoint, 0);
        ck_assert_pstr_eq(property_at(level->room, door.x, door.y, "socket"), "boss");
    }
    write_recipe("{'graph': {'rooms': ['boss', 'start', 'boss'], 'links': [[0, 1], [1, 2]]}}");
    assert_refused("socket");
}
END_TEST

START_TEST(doors_that_become_one_keep_their_properties_or_warn)
{
    write_file("rooms/markers.json", "{\"format\": 1, \"markers\": [{\"character\": \"L\", "
                                     "\"name\": \"locked-door\", \"behaves_as\": \"door\"}]}");
    write_room("a", "tags: a", "at: 4,1 key=blue own=1", "---", "#####", "#S..+", "#####");
    write_room("b", "tags: b", "at: 0,1 key=red", "---", "#####", "L..E#", "#####");
    write_recipe("{'corridor': [0, 0], 'graph': {'rooms': ['a', 'b'], 'links': [[0, 1]]}}");
    g_autoptr(RsLevel) level = build_level(1);
    ck_assert_pstr_eq(property_at(level->room, 4, 1, "own"), "1");
    ck_assert_pstr_eq(property_at(level->room, 4, 1, "key"), "red");
    ck_assert_int_eq(level->warnings->len, 1);
    assert_contains((char *)level->warnings->pdata[0], "keeps key=red and loses key=blue");
}
END_TEST

START_TEST(a_long_graph_is_folded)
{
    write_boxes(6);
    g_autoptr(GString) links = g_string_new("[0, 1]");
    for (int node = 1; node < 299; node++)
        g_string_append_printf(links, ", [%d, %d]", node, node + 1);
    for (int node = 0; node < 300; node += 10)
        g_string_append_printf(links, ", [%d, %d]", node, node + 5);
    write_recipe("{'rotate': true, 'graph': {'rooms': 300, 'links': [%s]}}", links->str);
    g_autoptr(RsLevel) level = build_level(1);
    ck_assert_int_lt(MAX(level->room->width, level->room->height), 1000);
}
END_TEST

TEST_SUITE(gates_and_keys_stand_where_the_graph_says,
           a_one_way_door_on_a_shared_wall_faces_its_link,
           a_level_that_can_be_lost_is_refused_with_the_order,
           a_lock_with_no_key_is_unwinnable_or_a_warning,
           an_end_that_is_left_open_is_not_behind_a_secret, auto_makes_as_few_passages_as_it_must,
           the_passages_of_a_complete_graph_are_the_fewest, auto_relieves_a_node_with_too_few_doors,
           rooms_with_no_door_are_joined_by_passages, a_door_with_a_socket_meets_only_its_like,
           doors_that_become_one_keep_their_properties_or_warn, a_long_graph_is_folded)
