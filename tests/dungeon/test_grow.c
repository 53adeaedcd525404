#include "recipes.h"

static void write_tagged_rooms(void)
{
    write_boxes(4);
    write_box("gate", "tags: start", 7, 9, 1);
    write_box("lair", "tags: boss", 13, 11, 1);
    write_box("down", "tags: stairs", 7, 7, 1);
    write_box("gold", "tags: treasure", 7, 7, 1);
    write_box("deep", "tags: deep", 9, 9, 1);
}

static int count_tagged(const RsLevel *level, const char *tag)
{
    int count = 0;
    for (guint node = 0; node < level->rooms->len; node++)
        count += node_has_tag(level, (int)node, tag);
    return count;
}

/* Gives the last of them in `neighbour`. */
static int count_links(const RsLevel *level, int node, int *neighbour)
{
    int count = 0;
    for (guint i = 0; i < level->links->len; i++) {
        const RsLink *link = &g_array_index(level->links, RsLink, i);
        if (link->from == node || link->to == node) {
            *neighbour = link->from + link->to - node;
            count++;
        }
    }
    return count;
}

static int depth_of(const RsLevel *level, int node)
{
    g_autofree int *depths = g_new0(int, level->rooms->len);
    depths[level->start_node] = 1;
    for (int depth = 1; !depths[node]; depth++) {
        for (guint i = 0; i < level->links->len; i++) {
            const RsLink *link = &g_array_index(level->links, RsLink, i);
            int *ends[] = {&depths[link->from], &depths[link->to]};
            for (int end = 0; end < 2; end++)
                if (*ends[end] == depth && !*ends[1 - end])
                    *ends[1 - end] = depth + 1;
        }
    }
    return depths[node] - 1;
}

START_TEST(grown_levels_are_sound)
{
    write_boxes(3);
    write_box("any", "", 10, 8, 0);
    write_box("wide", "", 11, 11, 3);
    write_room("closet", "#####", "#...+", "#####");
    write_room("adapter", "###+++###", "#.......#", "+.......+", "#.......#", "###+++###");
    write_recipe("{'architect': 'grow'}, {'rooms': 1}, {'rooms': 2}, {'rooms': 40, 'loops': 0.5, "
                 "'rotate': true}, {'corridor': [0, 0]}, {'corridor': [6, 6], 'flip': true}");
    assert_sound(RECIPE_PATH, 5);
}
END_TEST

START_TEST(loops_are_a_share_of_the_rooms)
{
    write_boxes(6);
    for (int tenths = 0; tenths <= 3; tenths++) {
        write_recipe("{'rooms': 50, 'loops': 0.%d}", tenths);
        g_autoptr(RsLevel) level = build_level(tenths);
        ck_assert_int_eq(level->links->len, 49 + 5 * tenths);
    }
}
END_TEST

START_TEST(rules_place_count_and_limit_rooms)
{
    write_tagged_rooms();
    write_recipe("{'rooms': 24, 'rules': [{'tag': 'start', 'place': 'start'}, {'tag': 'boss', "
                 "'place': 'before-end'}, {'tag': 'stairs', 'place': 'end'}, {'tag': 'treasure', "
                 "'least': 1, 'most': 2, 'place': 'dead-end'}, {'tag': 'deep', 'depth': [3, 4], "
                 "'count': 3}]}");
    for (guint32 seed = 0; seed < 25; seed++) {
        g_autoptr(RsLevel) level = build_level(seed);
        int neighbour;
        ck_assert(node_has_tag(level, level->start_node, "start"));
        ck_assert(node_has_tag(level, level->end_node, "stairs"));
        ck_assert_int_eq(count_links(level, level->end_node, &neighbour), 1);
        ck_assert(node_has_tag(level, neighbour, "boss"));
        ck_assert_int_eq(count_tagged(level, "start") + count_tagged(level, "boss") +
                             count_tagged(level, "stairs"),
                         3);
        ck_assert(count_tagged(level, "treasure") >= 1 && count_tagged(level, "treasure") <= 2);
        ck_assert_int_eq(count_tagged(level, "deep"), 3);
        for (int node = 0; node < 24; node++) {
            if (node_has_tag(level, node, "treasure"))
                ck_assert_int_eq(count_links(level, node, &neighbour), 1);
            if (node_has_tag(level, node, "deep"))
                ck_assert(depth_of(level, node) == 3 || depth_of(level, node) == 4);
        }
    }
}
END_TEST

START_TEST(tags_mean_nothing_without_rules)
{
    write_tagged_rooms();
    write_recipe("{'rooms': 45}");
    g_autoptr(RsLevel) level = build_level(1);
    ck_assert_int_gt(count_tagged(level, "start"), 1);
    ck_assert_int_gt(count_tagged(level, "treasure"), 2);
}
END_TEST

START_TEST(weights_set_how_often_a_room_comes)
{
    write_box("common", "tags: common", 9, 9, 1);
    write_box("rare", "tags: rare", 9, 9, 1);
    write_box("never", "", 9, 9, 1);
    write_recipe("{'rooms': 200, 'rules': [{'tag': 'common', 'weight': 3}, {'room': 'never', "
                 "'weight': 0}]}");
    g_autoptr(RsLevel) level = build_level(1);
    ck_assert_int_eq(count_different_rooms(level), 2);
    ck_assert_int_le(ABS(count_tagged(level, "rare") - 50), 6);
}
END_TEST

START_TEST(no_room_repeats_while_another_is_unused)
{
    write_boxes(16);
    write_recipe("{'rooms': 16}");
    for (guint32 seed = 0; seed < 25; seed++) {
        g_autoptr(RsLevel) level = build_level(seed);
        ck_assert_int_eq(count_different_rooms(level), 16);
    }
}
END_TEST

START_TEST(impossible_rules_are_refused)
{
    write_tagged_rooms();
    write_room("cell", "tags: cell", "---", "#####", "#...+", "#####");
    static const char *const cases[][2] = {
        {"{'tag': 'bos'}", "did you mean \"boss\"?"},
        {"{'most': 1}", "either a \"tag\" or a \"room\""},
        {"{'tag': 'boss', 'least': 3, 'most': 2}", "\"least\" is more than \"most\""},
        {"{'tag': 'boss', 'count': 11}", "the rules need 11 rooms"},
        {"{'tag': 'cell', 'place': 'before-end'}", "needs a room with two doors"},
        {"{'tag': 'boss', 'place': 'end'}, {'tag': 'stairs', 'place': 'end'}", "two rules claim"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_recipe("{'rooms': 10, 'rules': [%s]}", cases[i][0]);
        assert_refused(cases[i][1]);
    }
}
END_TEST

START_TEST(growth_that_runs_out_of_doors_gives_up)
{
    write_room("cell", "#####", "#...+", "#####");
    write_recipe("{'rooms': 5, 'rotate': true}");
    g_autoptr(RsRecipe) recipe = load_recipe();
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(rs_dungeon_build(recipe, 1, NULL, &error));
    assert_contains(error->message, "gave up after 2 of 5 rooms");
}
END_TEST

START_TEST(a_level_beyond_the_size_limit_is_refused_early)
{
    write_room("bar", "#####", "+...+", "#####");
    write_recipe("{'rooms': 10000, 'corridor': [500, 500], 'loops': 0}");
    g_autoptr(RsRecipe) recipe = load_recipe();
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(rs_dungeon_build(recipe, 1, NULL, &error));
    assert_contains(error->message, "over the limit of 4096 cells a side");
}
END_TEST

TEST_SUITE(grown_levels_are_sound, loops_are_a_share_of_the_rooms,
           rules_place_count_and_limit_rooms, tags_mean_nothing_without_rules,
           weights_set_how_often_a_room_comes, no_room_repeats_while_another_is_unused,
           impossible_rules_are_refused, growth_that_runs_out_of_doors_gives_up,
           a_level_beyond_the_size_limit_is_refused_early)
