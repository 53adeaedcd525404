/* The long loops, locks and secrets that `grow` and `grid` make by themselves. */
#include "recipes.h"

#define SEEDS 25
#define FAR 1000

/* By node, the links from `from`, by links that are open with the `keys` (NULL for all) and other
 * than `without`. The caller frees it. */
static int *walk(const RsLevel *level, int from, GHashTable *keys, const RsLink *without)
{
    int *depths = g_new(int, level->rooms->len);
    for (int node = 0; node < (int)level->rooms->len; node++)
        depths[node] = node == from ? 0 : FAR;
    for (guint round = 0; round < level->rooms->len; round++) {
        RS_ARRAY_EACH (const RsLink, link, level->links) {
            if (link == without || link->kind.is_secret ||
                (keys && link->kind.lock && !g_hash_table_contains(keys, link->kind.lock)))
                continue;
            depths[link->to] = MIN(depths[link->to], depths[link->from] + 1);
            if (!link->kind.is_one_way)
                depths[link->from] = MIN(depths[link->from], depths[link->to] + 1);
        }
    }
    return depths;
}

/* Each key is found only once the one before it is held, and the end only with the last. */
static void assert_keys_come_in_turn(const RsLevel *level, int count)
{
    g_autoptr(GHashTable) held = g_hash_table_new(g_str_hash, g_str_equal);
    ck_assert_int_eq(level->keys->len, count);
    for (int turn = 0; turn <= count; turn++) {
        g_autofree int *depths = walk(level, level->start_node, held, NULL);
        ck_assert((depths[level->end_node] < FAR) == (turn == count));
        RS_ARRAY_EACH (const RsLevelKey, key, level->keys)
            if (depths[rs_level_node_at(level, key->at.x, key->at.y)] < FAR)
                g_hash_table_add(held, key->name);
        ck_assert_int_eq(g_hash_table_size(held), MIN(turn + 1, count));
    }
}

static void assert_kinds(const RsLevel *level, int locks, int one_ways, int secrets)
{
    RS_ARRAY_EACH (const RsLink, link, level->links) {
        locks -= link->kind.lock != NULL;
        one_ways -= link->kind.is_one_way;
        secrets -= link->kind.is_secret;
    }
    ck_assert(locks == 0 && one_ways == 0 && secrets == 0);
}

START_TEST(every_lock_must_be_opened_and_its_key_comes_first)
{
    write_boxes(8);
    write_box("module", "", 7, 5, 1);
    write_recipe(
        "{'rooms': 16, 'loops': 0.4, 'locks': 3, 'secrets': 1, 'shortcuts': 1},"
        "{'rooms': 8, 'locks': 6},"
        "{'architect': 'grid', 'module': [7, 5], 'size': [4, 4], 'rooms': 14, 'loops': 0.3,"
        " 'locks': 2, 'secrets': 2}");
    g_autoptr(RsRecipe) recipe = load_recipe();
    static const int wanted[][3] = {{3, 1, 1}, {6, 0, 0}, {2, 0, 2}};
    for (guint32 seed = 0; seed < 3 * SEEDS; seed++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(RsLevel) level = rs_level_build(recipe, seed % 3, seed, NULL, &error);
        assert_ok(error);
        const int *counts = wanted[seed % 3];
        assert_kinds(level, counts[0], counts[1], counts[2]);
        assert_keys_come_in_turn(level, counts[0]);
    }
}
END_TEST

START_TEST(a_long_loop_comes_back_near_the_start)
{
    write_boxes(8);
    write_recipe("{'rooms': 20, 'loops': 0.3, 'long_loops': 1, 'loop_rooms': 9}");
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(RsLevel) level = build_level(seed);
        g_autofree int *depths = walk(level, level->start_node, NULL, NULL);
        gboolean found = FALSE;
        RS_ARRAY_EACH (const RsLink, link, level->links) {
            g_autofree int *round = walk(level, link->from, NULL, link);
            found |= round[link->to] == 8 && depths[link->to] <= 1;
        }
        ck_assert(found);
    }
    assert_sound(RECIPE_PATH, 3);
}
END_TEST

START_TEST(a_shortcut_leads_from_far_out_back_to_the_start)
{
    write_boxes(8);
    write_recipe("{'rooms': 14, 'shortcuts': 1, 'loop_rooms': 7}");
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(RsLevel) level = build_level(seed);
        g_autofree int *depths = walk(level, level->start_node, NULL, NULL);
        assert_kinds(level, 0, 1, 0);
        RS_ARRAY_EACH (const RsLink, link, level->links)
            if (link->kind.is_one_way)
                ck_assert(depths[link->to] <= 1 && depths[link->from] == depths[link->to] + 6);
    }
}
END_TEST

START_TEST(too_few_rooms_for_the_design_are_refused)
{
    write_boxes(4);
    write_recipe("{'rooms': 3, 'locks': 3}");
    assert_refused("its settings need 4 rooms or more");
    write_recipe("{'rooms': [8, 20], 'long_loops': 2}");
    assert_refused("its settings need 11 rooms or more");
}
END_TEST

TEST_SUITE(every_lock_must_be_opened_and_its_key_comes_first, a_long_loop_comes_back_near_the_start,
           a_shortcut_leads_from_far_out_back_to_the_start,
           too_few_rooms_for_the_design_are_refused)
