/* What nodes may ask for, what a seed chooses, and the rules of graphs and vaults. */
#include "recipes.h"

#define SEEDS 40
#define CHAIN "'links': [[0, 1], [1, 2], [2, 3], [3, 4]]"

#define EACH_LEVEL(level)                            \
    g_autoptr(RsRecipe) recipe = load_recipe();      \
    g_autoptr(GPtrArray) levels = build_all(recipe); \
    RS_PTR_ARRAY_EACH (const RsLevel, level, levels)

static GPtrArray *build_all(const RsRecipe *recipe)
{
    GPtrArray *levels = g_ptr_array_new_with_free_func((GDestroyNotify)rs_level_free);
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GError) error = NULL;
        g_ptr_array_add(levels, rs_level_build(recipe, 0, seed, NULL, &error));
        assert_ok(error);
    }
    return levels;
}

static int count_tag(const RsLevel *level, const char *tag)
{
    int count = 0;
    for (int node = 0; node < (int)level->rooms->len; node++)
        count += node_has_tag(level, node, tag);
    return count;
}

static void write_library(void)
{
    write_boxes(6);
    write_box("shop", "tags: shop", 9, 9, 1);
    write_box("lair", "tags: boss, hard\ndifficulty: 5", 11, 9, 1);
    write_box("nest", "tags: boss, hard\ndifficulty: 4", 9, 11, 1);
    write_box("nook", "tags: loot\ndifficulty: 1\nbiome: Crypt", 7, 7, 1);
    write_box("niche", "tags: loot\ndifficulty: 2\nbiome: sewer", 7, 9, 1);
}

START_TEST(an_optional_node_comes_by_chance_and_the_others_keep_their_numbers)
{
    write_library();
    write_recipe("{'graph': {'rooms': [{}, {'chance': 0.5}, {'chance': 0.9}, {'chance': 0}, "
                 "{'tags': ['shop'], 'end': true}], 'links': [[0, 1], [1, 2], [0, 3], [0, 4]]}}");
    int with = 0;
    EACH_LEVEL(level)
    {
        int last = (int)level->rooms->len - 1;
        ck_assert(rs_level_number(level, last) == 4 && node_has_tag(level, last, "shop"));
        ck_assert(level->end_node == last && (int)level->links->len == last);
        for (int node = 0; node < last; node++)
            ck_assert(rs_level_number(level, node) == node && node < 3);
        with += last > 1;
    }
    ck_assert(with > SEEDS / 4 && with < SEEDS * 3 / 4);
    assert_sound(RECIPE_PATH, 6);
}
END_TEST

START_TEST(a_node_that_others_depend_on_cannot_be_optional)
{
    write_library();
    write_recipe("{'graph': {'rooms': [{}, {'chance': 0.5}, {}], 'links': [[0, 1], [1, 2]]}}");
    assert_refused("node 2 can only be reached through a node with a \"chance\"");
    write_recipe("{'graph': {'rooms': [{}, {'chance': 0.5, 'end': true}], 'links': [[0, 1]]}}");
    assert_refused("node 1 is the start or the end");
}
END_TEST

START_TEST(a_node_narrows_its_rooms_and_their_turns)
{
    write_library();
    write_recipe(
        "{'rotate': true, 'flip': true, 'graph': {'rooms': [{'rooms': ['shop', 'nook.room']},"
        "{'avoid': ['boss', 'loot']}, {'where': {'difficulty': [2, 4]}, 'avoid': 'boss'},"
        "{'rotate': false, 'flip': false}, {'where': {'biome': ['crypt', 'ice']}}], " CHAIN "}}");
    int turned = 0;
    EACH_LEVEL(level)
    {
        ck_assert(node_has_tag(level, 0, "shop") || node_has_tag(level, 0, "loot"));
        ck_assert(!node_has_tag(level, 1, "boss") && !node_has_tag(level, 1, "loot"));
        ck_assert_str_eq(rs_level_placement(level, 2)->file, "niche.room");
        ck_assert_int_eq(g_array_index(level->rooms, RsLevelRoom, 3).turn, RS_TURN_NONE);
        ck_assert_str_eq(rs_level_placement(level, 4)->file, "nook.room");
        turned += g_array_index(level->rooms, RsLevelRoom, 2).turn != RS_TURN_NONE;
    }
    ck_assert_int_gt(turned, 0);
}
END_TEST

START_TEST(a_node_sets_its_own_spawns)
{
    write_library();
    write_recipe("{'spawns': 0.2, 'graph': {'rooms': [{}, {}, {}, {'tag': 'shop', 'spawns': 0},"
                 "{'room': 'lair', 'spawns': 1}], " CHAIN "}}");
    EACH_LEVEL(level)
    {
        int counts[6] = {0};
        RS_ARRAY_EACH (const RsPoint, spawn, level->spawns)
            counts[1 + rs_level_node_at(level, spawn->x, spawn->y)]++;
        ck_assert(counts[1 + 2] > 0 && counts[1 + 3] == 0 && counts[1 + 4] >= 9 * 7 - 2);
    }
}
END_TEST

START_TEST(a_level_chooses_among_graphs_by_weight)
{
    write_library();
    write_recipe("{'graphs': [{'rooms': 1, 'weight': 0}, {'rooms': 2, 'links': [[0, 1]]},"
                 "{'rooms': 3, 'links': [[0, 1], [1, 2]], 'weight': 4}]}");
    int counts[3] = {0};
    EACH_LEVEL(level)
    {
        ck_assert_int_eq(level->rooms->len, level->graph + 1);
        counts[level->graph]++;
    }
    ck_assert(counts[0] == 0 && counts[1] > 0 && counts[2] > 2 * counts[1]);
    assert_sound(RECIPE_PATH, 3);
}
END_TEST

START_TEST(a_room_count_may_be_a_range)
{
    write_library();
    for (const char *const *level_text =
             (const char *const[]){"'rooms'", "'architect': 'scatter', 'rooms'",
                                   "'architect': 'cellular', 'vaults'", NULL};
         *level_text; level_text++) {
        write_recipe("{%s: [2, 4]}", *level_text);
        int seen = 0;
        EACH_LEVEL(level)
        seen |= 1 << level->rooms->len;
        ck_assert_int_eq(seen, 1 << 2 | 1 << 3 | 1 << 4);
    }
}
END_TEST

START_TEST(a_graph_follows_the_rules)
{
    write_library();
    write_recipe(
        "{'graph': {'rooms': 8, 'links': [[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [1, 6], [2, 7]]},"
        "'rules': [{'tag': 'boss', 'place': 'end'}, {'tag': 'shop', 'count': 1, 'place': "
        "'dead-end'},"
        "{'tag': 'loot', 'most': 1}, {'where': {'difficulty': 2}, 'depth': [3, 9]},"
        "{'room': 'box-0', 'weight': 0}]}");
    int loot = 0;
    EACH_LEVEL(level)
    {
        ck_assert(level->end_node == 5 && node_has_tag(level, 5, "boss"));
        ck_assert(count_tag(level, "boss") == 1 && count_tag(level, "shop") == 1);
        ck_assert(node_has_tag(level, 6, "shop") || node_has_tag(level, 7, "shop"));
        ck_assert_int_le(count_tag(level, "loot"), 1);
        loot += count_tag(level, "loot");
        for (int node = 0; node < 8; node++) {
            const char *file = rs_level_placement(level, node)->file;
            ck_assert_str_ne(file, "box-0.room");
            ck_assert((node > 2 && node != 6) || !g_str_equal(file, "niche.room"));
        }
    }
    ck_assert_int_gt(loot, 0);
    write_recipe("{'graph': {'rooms': ['loot', 'loot'], 'links': [[0, 1]]}, 'rules': [{'tag': "
                 "'loot', 'most': 1}]}");
    assert_refused("nodes for the rule for \"loot\"");
}
END_TEST

START_TEST(vaults_follow_the_rules)
{
    write_library();
    write_recipe("{'architect': 'drunkard', 'vaults': 4, 'rules': [{'tag': 'shop', 'count': 1},"
                 "{'where': {'difficulty': [4, 5]}, 'weight': 0}, {'tag': 'loot', 'most': 1, "
                 "'weight': 50}]}");
    int loot = 0;
    EACH_LEVEL(level)
    {
        ck_assert(count_tag(level, "shop") == 1 && count_tag(level, "hard") == 0);
        ck_assert_int_le(count_tag(level, "loot"), 1);
        loot += count_tag(level, "loot");
    }
    ck_assert_int_gt(loot, SEEDS * 9 / 10);
    write_recipe(
        "{'architect': 'drunkard', 'vaults': 4, 'rules': [{'tag': 'shop', 'place': 'end'}]}");
    assert_refused("drunkard has no use for a rule's \"place\"");
}
END_TEST

START_TEST(a_unique_room_stands_once_in_the_whole_dungeon)
{
    write_library();
    write_recipe("{'rooms': 14, 'rules': [{'tag': 'boss', 'unique': true}, {'tag': 'loot', "
                 "'unique': true}]},"
                 "{'graph': {'rooms': [{}, {}, {}, {}, 'lair.room'], " CHAIN "}},"
                 "{'architect': 'cellular', 'vaults': 3},"
                 "{'rooms': 4, 'rules': [{'tag': 'boss', 'place': 'end'}]}");
    g_autoptr(RsRecipe) recipe = load_recipe();
    int all_loot = 0;
    for (guint32 seed = 0; seed < 20; seed++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(RsDungeon) dungeon = rs_dungeon_build(recipe, seed, NULL, &error);
        assert_ok(error);
        g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
        RS_PTR_ARRAY_EACH (const RsLevel, level, dungeon->levels) {
            all_loot += count_tag(level, "loot");
            for (int node = 0; node < (int)level->rooms->len; node++)
                if (node_has_tag(level, node, "boss") || node_has_tag(level, node, "loot"))
                    ck_assert(g_hash_table_add(seen, rs_level_placement(level, node)->file));
        }
    }
    ck_assert_int_gt(all_loot, 5);
#define BOSS_LEVEL "{'rooms': 3, 'rules': [{'tag': 'boss', 'place': 'end', 'unique': true}]}"
    write_recipe(BOSS_LEVEL "," BOSS_LEVEL "," BOSS_LEVEL);
    assert_refused("level 3: the levels so far need more rooms like lair.room");
}
END_TEST

START_TEST(a_near_miss_of_a_tag_or_field_is_named)
{
    write_library();
    write_recipe("{'avoid': ['bos'], 'graph': {'rooms': [{'avoid': 'Loot'}, {'avoid': 'shopp'}], "
                 "'links': [[0, 1]]}}");
    g_autoptr(RsRecipe) recipe = load_recipe();
    ck_assert_int_eq(recipe->warnings->len, 2);
    assert_contains((char *)recipe->warnings->pdata[0],
                    ":2:2: warning: \"avoid\" names the tag \"bos\", which no room has (did you "
                    "mean \"boss\"?)");
    assert_contains((char *)recipe->warnings->pdata[1], "did you mean \"shop\"?");
    write_recipe("{'rules': [{'where': {'biome': 'cript'}, 'most': 1}]}");
    g_autoptr(RsRecipe) idle = load_recipe();
    assert_contains((char *)idle->warnings->pdata[0], "no room meets the rule for \"biome\"");
    write_recipe("{'rules': [{'where': {'dificulty': 3}, 'most': 1}]}");
    assert_refused("did you mean \"difficulty\"?");
}
END_TEST

TEST_SUITE(an_optional_node_comes_by_chance_and_the_others_keep_their_numbers,
           a_node_that_others_depend_on_cannot_be_optional,
           a_node_narrows_its_rooms_and_their_turns, a_node_sets_its_own_spawns,
           a_level_chooses_among_graphs_by_weight, a_room_count_may_be_a_range,
           a_graph_follows_the_rules, vaults_follow_the_rules,
           a_unique_room_stands_once_in_the_whole_dungeon, a_near_miss_of_a_tag_or_field_is_named)
