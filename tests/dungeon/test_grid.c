/* The `grid` architect. */
#include "dungeon/unusable.h"
#include "recipes.h"

#define GRID "'architect': 'grid', 'module': [7, 5], "

static void write_modules(void)
{
    write_box("one", "", 7, 5, 1);
    write_room("wide", "###+######+###", "#............#", "+............+", "#............#",
               "###+######+###");
    write_room("bent", "###+######+###", "#............#", "+............+", "#............#",
               "#.....####+###", "#.....#", "#.....#", "+.....+", "#.....#", "###+###");
}

START_TEST(rooms_of_every_shape_stand_side_by_side_within_the_bounds)
{
    write_modules();
    write_box("any", "", 14, 10, 0);
    write_recipe("{" GRID
                 "'size': [5, 5], 'rooms': 9, 'loops': 0.3, 'flip': true, 'corridor': [1, 1]}");
    assert_sound(RECIPE_PATH, 8);
    g_autoptr(RsLevel) level = build_level(1);
    ck_assert_int_eq(count_different_rooms(level), 4);
}
END_TEST

START_TEST(a_full_grid_keeps_its_size)
{
    write_modules();
    write_recipe("{" GRID "'size': [4, 4], 'rooms': 16}");
    for (guint32 seed = 0; seed < 20; seed++) {
        g_autoptr(RsLevel) level = build_level(seed);
        ck_assert(level->room->width == 28 && level->room->height == 20);
        ck_assert_int_eq(count_marker(level, RS_OUTSIDE), 0);
    }
}
END_TEST

START_TEST(only_doors_that_line_up_are_linked)
{
    write_room("high", "#######", "+.....+", "#.....#", "#.....#", "#######");
    write_room("low", "#######", "#.....#", "#.....#", "+.....+", "#######");
    write_recipe("{" GRID "'size': [4, 1], 'rooms': 4}");
    for (guint32 seed = 0; seed < 8; seed++) {
        g_autoptr(RsLevel) level = build_level(seed);
        ck_assert_int_eq(count_different_rooms(level), 1);
    }
}
END_TEST

START_TEST(a_level_that_descends_never_leads_up)
{
    write_box("one", "", 7, 5, 1);
    write_room("ledge", "#######", "#.....#", "+.....+", "#.....#", "#######");
    write_recipe("{" GRID "'size': [4, 4], 'rooms': [6, 16], 'descend': true}");
    for (guint32 seed = 0; seed < 30; seed++) {
        g_autoptr(RsLevel) level = build_level(seed);
        ck_assert_int_eq(rs_level_placement(level, level->start_node)->bounds.y, 0);
        ck_assert_int_eq(rs_level_placement(level, level->end_node)->bounds.y, 15);
        for (int node = level->end_node; node != level->start_node;) {
            const RsLink *link = &g_array_index(level->links, RsLink, node - 1);
            ck_assert_int_eq(link->to, node);
            ck_assert_int_le(rs_level_placement(level, link->from)->bounds.y,
                             rs_level_placement(level, node)->bounds.y);
            node = link->from;
        }
    }
}
END_TEST

START_TEST(rooms_that_are_no_modules_are_counted)
{
    write_modules();
    write_box("odd-1", "", 8, 5, 1);
    write_box("odd-2", "", 7, 7, 1);
    write_box("huge", "", 35, 5, 1);
    write_box("unwanted", "tags: draft", 9, 9, 1);
    write_recipe("{" GRID "'size': [4, 4], 'rooms': 5, 'avoid': 'draft'}");
    g_autoptr(RsRecipe) recipe = load_recipe();
    g_autoptr(GArray) unusable = rs_unusable_find(recipe, 0);
    ck_assert_int_eq(unusable->len, 2);
    ck_assert_int_eq(g_array_index(unusable, RsUnusable, 0).files->len, 2);
    g_auto(Run) run = run_roomsmith("dungeon", RECIPE_PATH, "--out", "out");
    ck_assert_str_eq(run.err, "level 1: note: 3 of 7 rooms cannot be used\n"
                              "  odd-1.room and 1 more: its size is not a whole number of modules\n"
                              "  huge.room: it is larger than the grid\n");
}
END_TEST

START_TEST(what_no_seed_could_build_is_refused)
{
    write_box("odd", "tags: boss", 8, 5, 1);
    write_recipe("{" GRID "'rooms': 3}");
    assert_refused("odd.room is left out because its size is not a whole number of modules");
    write_modules();
    write_recipe("{" GRID "'size': [2, 2], 'rooms': [3, 5]}");
    assert_refused("5 rooms cannot fit in 2x2 modules");
    write_recipe("{" GRID "'rules': [{'tag': 'boss', 'place': 'end'}]}");
    assert_refused("odd.room cannot be used: its size is not a whole number of modules");
}
END_TEST

TEST_SUITE(rooms_of_every_shape_stand_side_by_side_within_the_bounds, a_full_grid_keeps_its_size,
           only_doors_that_line_up_are_linked, a_level_that_descends_never_leads_up,
           rooms_that_are_no_modules_are_counted, what_no_seed_could_build_is_refused)
