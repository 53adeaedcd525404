/* Where starts and ends stand. */
#include "dungeon/manifest.h"
#include "io/json.h"
#include "model/door.h"
#include "model/flood.h"
#include "recipes.h"

static RsFloodAnswer ask_past_stairs(RsPoint cell, gconstpointer room)
{
    guint8 marker = rs_room_get(room, cell.x, cell.y);
    return marker != RS_END && rs_markers_walkable(((const RsRoom *)room)->markers, marker)
               ? RS_FLOOD_OPEN
               : RS_FLOOD_BLOCKED;
}

static void assert_every_door_is_reached_past_the_stairs(const RsLevel *level)
{
    g_autoptr(RsFlood) flood = rs_flood_new(level->room);
    rs_flood_search(flood, level->start, G_MAXINT, RS_NORTH, ask_past_stairs, level->room, NULL);
    RS_ARRAY_EACH (const RsLink, link, level->links)
        RS_ARRAY_EACH (const RsPoint, cell, link->path)
            ck_assert_int_ge(rs_flood_steps(flood, *cell), 0);
}

#define END_IN_THE_MIDDLE                                                        \
    "'graph': {'rooms': ['a.room', {'room': 'b.room', 'end': true}, 'c.room'], " \
    "'links': [[0, 1], [1, 2]]}"

static void write_outer_rooms(void)
{
    write_room("a", "#####", "#S..+", "#####");
    write_room("c", "#####", "+...#", "#####");
}

START_TEST(stairs_keep_out_of_the_way_through_the_end_room)
{
    write_outer_rooms();
    write_room("b", "#######", "#...###", "+.....+", "#######");
    write_recipe("{'rotate': true, 'flip': true, " END_IN_THE_MIDDLE "}");
    for (guint32 seed = 0; seed < 20; seed++) {
        g_autoptr(RsLevel) level = build_level(seed);
        assert_every_door_is_reached_past_the_stairs(level);
        ck_assert_int_eq(level->end_node, 1);
        ck_assert_int_eq(level->warnings->len, 0);
    }
}
END_TEST

START_TEST(an_end_room_that_is_all_passage_gets_a_niche)
{
    write_outer_rooms();
    write_room("b", "#####", "+...+", "#####");
    write_recipe("{'corridor': [0, 0], 'rotate': true, " END_IN_THE_MIDDLE "}");
    for (guint32 seed = 0; seed < 8; seed++) {
        g_autoptr(RsLevel) level = build_level(seed);
        assert_every_door_is_reached_past_the_stairs(level);
        ck_assert_int_eq(level->end_node, 1);
        ck_assert(!rs_room_touches(level->room, level->end, RS_OUTSIDE));
        assert_contains((char *)level->warnings->pdata[0], "niche");
    }
}
END_TEST

START_TEST(a_painted_end_moves_only_when_it_bars_a_door)
{
    write_outer_rooms();
    write_room("b", "#######", "#...###", "+....E+", "#######");
    write_recipe("{" END_IN_THE_MIDDLE "}");
    g_autoptr(RsLevel) moved = build_level(1);
    assert_every_door_is_reached_past_the_stairs(moved);
    assert_contains((char *)moved->warnings->pdata[0], "b.room would bar the way on");

    write_room("b", "#######", "#.#####", "#E#####", "+.....+", "#######");
    g_autoptr(RsLevel) kept = build_level(1);
    ck_assert(rs_point_equal(rs_level_cell_in_room(kept, 1, kept->end), (RsPoint){1, 2}));
}
END_TEST

static void write_kinds(void)
{
    write_file("rooms/kinds.json",
               "{\"kinds\": {\"urn\": {}, \"sign\": {\"fields\": {\"to\": \"ref\"}},"
               "\"beacon\": {\"fields\": {\"to\": {\"type\": \"ref\", \"required\": true}}}}}");
}

START_TEST(stairs_and_spawns_stand_on_no_object)
{
    write_kinds();
    write_room("a", "format: 2", "object: urn 3,2", "object: urn 1,1", "object: urn 1,3",
               "object: urn 5,1", "object: urn 5,3", "---", "#######", "#.....#", "+.....+",
               "#.....#", "#######");
    write_recipe("{'spawns': 1, 'graph': {'rooms': 3, 'links': [[0, 1], [1, 2]]}}");
    for (guint32 seed = 0; seed < 8; seed++) {
        g_autoptr(RsLevel) level = build_level(seed);
        ck_assert(level->room->objects->len == 15 && level->spawns->len > 0);
        RS_ARRAY_EACH (const RsObject, urn, level->room->objects) {
            RsPoint cell = {(int)urn->box.x, (int)urn->box.y};
            ck_assert(!rs_point_equal(cell, level->start) && !rs_point_equal(cell, level->end));
            RS_ARRAY_EACH (const RsPoint, spawn, level->spawns)
                ck_assert(!rs_point_equal(cell, *spawn));
        }
    }
}
END_TEST

START_TEST(a_reference_to_a_start_that_is_dropped_is_cut)
{
    write_kinds();
    write_room("a", "format: 2", "at: 1,1 id=home", "object: sign 2,1 to=home",
               "object: beacon 3,1 to=home", "---", "#######", "#S....#", "+.....+", "#######");
    write_recipe("{'graph': {'rooms': 2, 'links': [[0, 1]]}}");
    g_autoptr(RsLevel) level = build_level(1);
    const RsObject *objects = (const RsObject *)level->room->objects->data;
    ck_assert_int_eq(level->room->objects->len, 3);
    ck_assert_str_eq(rs_object_get(&objects[0], "to"), "room0_home");
    ck_assert_str_eq(rs_object_get(&objects[1], "to"), "room0_home");
    ck_assert_ptr_null(rs_object_get(&objects[2], "to"));
    assert_contains((char *)level->warnings->pdata[0], "a beacon is left out");
}
END_TEST

START_TEST(a_level_does_not_start_behind_a_rooms_own_gate)
{
    write_room("a", "format: 2", "at: 2,2 lock=cage", "object: key 1,1 opens=cage", "---",
               "#########", "+.#.....#", "#.+.....#", "#.#.....#", "#########");
    write_recipe("{'flip': true, 'graph': {'rooms': 2, 'links': [[0, 1]]}}");
    g_autoptr(RsLevel) level = build_level(1);
    ck_assert_int_eq(rs_level_cell_in_room(level, 0, level->start).x, 1);
}
END_TEST

START_TEST(a_vault_with_a_gate_does_not_draw_the_end_out_of_the_cave)
{
    write_room("a", "format: 2", "at: 2,2 lock=cage", "object: key 1,1 opens=cage", "---", "#####",
               "+.#.#", "#.+.#", "#####");
    write_recipe("{'architect': 'cellular', 'vaults': 1}");
    int in_cave = 0;
    for (guint32 seed = 0; seed < 8; seed++) {
        g_autoptr(RsLevel) level = build_level(seed);
        in_cave += level->end_node < 0;
    }
    ck_assert_int_gt(in_cave, 4);
}
END_TEST

static RsPoint point_of(const cJSON *level, const char *key)
{
    const cJSON *pair = cJSON_GetObjectItem(level, key);
    return (RsPoint){pair->child->valueint, pair->child->next->valueint};
}

START_TEST(offsets_put_each_start_under_the_end_above)
{
    write_boxes(4);
    write_recipe("{'rooms': 5}, {'architect': 'drunkard'}, {'rooms': 3}");
    g_autoptr(RsRecipe) recipe = load_recipe();
    g_autoptr(RsDungeon) dungeon = rs_dungeon_build(recipe, 5, NULL, NULL);
    g_autoptr(GBytes) text = rs_manifest_print(dungeon);
    g_autoptr(cJSON) json =
        cJSON_ParseWithLength(g_bytes_get_data(text, NULL), g_bytes_get_size(text));
    const cJSON *above = cJSON_GetObjectItem(json, "levels")->child;
    ck_assert(rs_point_equal(point_of(above, "offset"), (RsPoint){0, 0}));
    for (; above->next; above = above->next)
        ck_assert(rs_point_equal(
            rs_point_add(point_of(above, "offset"), point_of(above, "end")),
            rs_point_add(point_of(above->next, "offset"), point_of(above->next, "start"))));
}
END_TEST

TEST_SUITE(a_vault_with_a_gate_does_not_draw_the_end_out_of_the_cave,
           a_level_does_not_start_behind_a_rooms_own_gate,
           stairs_keep_out_of_the_way_through_the_end_room,
           an_end_room_that_is_all_passage_gets_a_niche,
           a_painted_end_moves_only_when_it_bars_a_door, stairs_and_spawns_stand_on_no_object,
           a_reference_to_a_start_that_is_dropped_is_cut,
           offsets_put_each_start_under_the_end_above)
