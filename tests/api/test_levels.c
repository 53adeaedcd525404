/* What libroomsmith says of a level, held against dungeon.json. */
#include "api/roomsmith.h"
#include "io/json.h"
#include "support/support.h"

#define RECIPE                                                                                 \
    "{'library': 'rooms', 'rotate': true, 'flip': true, 'levels': [{'rooms': 3}, {'spent': "   \
    "'small',"                                                                                 \
    "'graph': {'rooms': [{'name': 'in', 'gives': ['small']}, {'chance': 0}, {}, {}, {'end': "  \
    "true}],"                                                                                  \
    "'links': [[0, 1], {'from': 0, 'to': 2, 'lock': 'small'}, {'from': 2, 'to': 3, 'secret': " \
    "true},"                                                                                   \
    "{'from': 2, 'to': 4, 'passage': true, 'one_way': true}]}}]}"

static RoomsmithRecipe *parse_recipe(void)
{
    g_autofree char *text = g_strdelimit(g_strdup(RECIPE), "'", '"');
    write_file("game/rooms/hall.room", "tags: hall, lit\n---\n###+#####\n#.......#\n+.......+\n"
                                       "#.......#\n#.......#\n###+#####\n");
    write_file("game/a.dungeon.json", text);
    char *error = NULL;
    RoomsmithRecipe *recipe = roomsmith_recipe_parse(text, strlen(text), "game", &error);
    ck_assert_msg(recipe, "%s", error);
    return recipe;
}

static int number_of(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItem(object, key)->valueint;
}

static void assert_point(const cJSON *pair, RoomsmithPoint point)
{
    ck_assert(pair->child->valueint == point.x && pair->child->next->valueint == point.y);
}

static void assert_points(const cJSON *list, const RoomsmithPoint *points, int count)
{
    ck_assert_int_eq(cJSON_GetArraySize(list), count);
    for (int i = 0; i < count; i++)
        assert_point(cJSON_GetArrayItem(list, i), points[i]);
}

static void assert_rooms(const RoomsmithDungeon *dungeon, const cJSON *rooms)
{
    int index = 0;
    for (const cJSON *json = rooms->child; json; json = json->next, index++) {
        const RoomsmithPlacedRoom *room = roomsmith_dungeon_room(dungeon, 1, index);
        ck_assert(room->node == number_of(json, "node") && room->stage == number_of(json, "stage"));
        ck_assert(room->x == number_of(json, "x") && room->y == number_of(json, "y"));
        ck_assert(room->width == number_of(json, "width") &&
                  room->height == number_of(json, "height"));
        ck_assert_int_eq(room->rotation, number_of(json, "rotation"));
        ck_assert_int_eq(room->flipped, cJSON_IsTrue(cJSON_GetObjectItem(json, "flipped")));
        ck_assert_pstr_eq(room->name, cJSON_GetStringValue(cJSON_GetObjectItem(json, "name")));
        ck_assert_str_eq(room->file, "hall.room");
        ck_assert(g_str_equal(room->tags[1], "lit") && !room->tags[2]);
        ck_assert_int_eq(roomsmith_dungeon_room_at(dungeon, 1, room->x + 2, room->y + 2), index);
    }
    ck_assert(index == 4 && !roomsmith_dungeon_room(dungeon, 1, index));
}

static void assert_links(const RoomsmithDungeon *dungeon, const cJSON *links)
{
    int index = 0;
    for (const cJSON *json = links->child; json; json = json->next, index++) {
        const RoomsmithLink *link = roomsmith_dungeon_link(dungeon, 1, index);
        ck_assert_int_eq(roomsmith_dungeon_room(dungeon, 1, link->from)->node,
                         number_of(json, "from"));
        ck_assert_int_eq(roomsmith_dungeon_room(dungeon, 1, link->to)->node, number_of(json, "to"));
        ck_assert_pstr_eq(link->lock, index == 0 ? "small" : NULL);
        ck_assert(link->secret == (index == 1) && link->passage == (index == 2));
        ck_assert(link->one_way == (index == 2) && link->gate_count > 0);
        assert_points(cJSON_GetObjectItem(json, "path"), link->path, link->path_count);
        assert_points(cJSON_GetObjectItem(json, "gate"), link->gate, link->gate_count);
    }
    ck_assert(index == 3 && !roomsmith_dungeon_link(dungeon, 1, index));
}

START_TEST(a_level_has_what_the_manifest_has)
{
    RoomsmithRecipe *recipe = parse_recipe();
    RoomsmithDungeon *dungeon = roomsmith_recipe_assemble(recipe, 9, NULL);
    roomsmith_recipe_free(recipe);
    g_auto(Run) run =
        run_roomsmith("dungeon", "game/a.dungeon.json", "--seed", "9", "--out", "out");
    g_autoptr(RsJsonFile) file = rs_json_load("out/dungeon.json", NULL);
    ck_assert_msg(file, "%s", run.err);
    const cJSON *json = cJSON_GetArrayItem(rs_json_get(rs_json_root(file), "levels").node, 1);
    const RoomsmithLevel *level = roomsmith_dungeon_describe(dungeon, 1);
    ck_assert_str_eq(level->exit, "amulet");
    ck_assert_int_eq(level->way, number_of(json, "way"));
    assert_point(cJSON_GetObjectItem(json, "start"), level->start);
    assert_point(cJSON_GetObjectItem(json, "end"), level->end);
    assert_point(cJSON_GetObjectItem(json, "offset"), level->offset);
    assert_rooms(dungeon, cJSON_GetObjectItem(json, "rooms"));
    assert_links(dungeon, cJSON_GetObjectItem(json, "links"));
    const RoomsmithKey *key = roomsmith_dungeon_key(dungeon, 1, 0);
    ck_assert(g_str_equal(key->name, "small") && key->spent &&
              !roomsmith_dungeon_key(dungeon, 1, 1));
    assert_point(cJSON_GetObjectItem(cJSON_GetObjectItem(json, "keys")->child, "at"), key->at);
    ck_assert_int_eq(roomsmith_dungeon_room_at(dungeon, 1, -1, 0), -1);
    roomsmith_dungeon_free(dungeon);
}
END_TEST

START_TEST(a_level_is_built_alone_and_its_copy_can_be_changed)
{
    RoomsmithRecipe *recipe = parse_recipe();
    ck_assert_int_eq(roomsmith_recipe_level_count(recipe), 2);
    RoomsmithDungeon *whole = roomsmith_recipe_assemble(recipe, 4, NULL);
    RoomsmithDungeon *alone = roomsmith_recipe_assemble_level(recipe, 1, 4, NULL);
    ck_assert(!roomsmith_dungeon_level(alone, 0) && !roomsmith_dungeon_room(alone, 0, 0));
    RoomsmithRoom *copy = roomsmith_room_copy(roomsmith_dungeon_level(alone, 1));
    roomsmith_dungeon_free(alone);
    const RoomsmithRoom *level = roomsmith_dungeon_level(whole, 1);
    for (int y = 0; y <= roomsmith_room_height(level); y++)
        for (int x = 0; x <= roomsmith_room_width(level); x++)
            ck_assert_str_eq(roomsmith_room_marker(copy, x, y), roomsmith_room_marker(level, x, y));
    RoomsmithPoint gate = roomsmith_dungeon_link(whole, 1, 0)->gate[0];
    ck_assert(roomsmith_room_set_marker(copy, gate.x, gate.y, "wall"));
    ck_assert_str_eq(roomsmith_room_marker(level, gate.x, gate.y), "door");

    char *error = NULL;
    ck_assert_ptr_null(roomsmith_recipe_assemble_level(recipe, 2, 4, &error));
    assert_contains(error, "there is no level 2");
    roomsmith_free(error);
    ck_assert_ptr_null(roomsmith_recipe_parse("{\n}", 3, NULL, &error));
    assert_contains(error, "recipe:1:1: error:");
    roomsmith_free(error);
    roomsmith_room_free(copy);
    roomsmith_dungeon_free(whole);
    roomsmith_recipe_free(recipe);
}
END_TEST

TEST_SUITE(a_level_has_what_the_manifest_has, a_level_is_built_alone_and_its_copy_can_be_changed)
