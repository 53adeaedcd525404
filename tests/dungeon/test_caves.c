/* The architects that dig into solid rock: scatter, drunkard and cellular. */
#include "recipes.h"

static gboolean is_open(const RsLevel *level, RsPoint from, RsPoint to)
{
    RsRect line = rs_rect_union((RsRect){from.x, from.y, 1, 1}, (RsRect){to.x, to.y, 1, 1});
    RS_RECT_EACH (cell, line) {
        if (rs_room_get(level->room, cell.x, cell.y) == RS_WALL)
            return FALSE;
    }
    return TRUE;
}

START_TEST(levels_of_rock_are_sound_and_need_no_library)
{
    write_recipe("{'architect': 'scatter'}, {'architect': 'drunkard'}, {'architect': 'cellular'},"
                 "{'architect': 'scatter', 'size': [30, 20], 'rooms': 12},"
                 "{'architect': 'scatter', 'size': [5, 5], 'rooms': 1},"
                 "{'architect': 'drunkard', 'size': [5, 5], 'stagger': 1},"
                 "{'architect': 'cellular', 'size': [5, 5]},"
                 "{'architect': 'cellular', 'size': [60, 30], 'rock': 0.62},"
                 "{'architect': 'cellular', 'size': [30, 30], 'rock': 0.6, 'passes': 0}");
    assert_sound(RECIPE_PATH, 6);
}
END_TEST

START_TEST(library_rooms_stay_whole_as_vaults_and_when_scattered)
{
    write_boxes(2);
    write_box("any", "", 8, 8, 0);
    write_room("thick", "#########", "###+++###", "##.....##", "##.S.E.##", "###+++###",
               "###+++###");
    write_recipe("{'architect': 'drunkard', 'vaults': 4, 'rotate': true},"
                 "{'architect': 'cellular', 'vaults': 6, 'flip': true},"
                 "{'architect': 'scatter', 'library_rooms': true, 'rooms': 8}");
    assert_sound(RECIPE_PATH, 8);
    g_autoptr(RsLevel) level = build_level(1);
    ck_assert_int_eq(count_different_rooms(level), 4);
}
END_TEST

START_TEST(miners_stop_when_the_share_is_open)
{
    write_recipe("{'architect': 'drunkard', 'size': [60, 40]}");
    g_autoptr(RsLevel) third = build_level(4);
    ck_assert_int_le(ABS(2400 - count_marker(third, RS_WALL) - 800), 1);
    write_recipe("{'architect': 'drunkard', 'size': [60, 40], 'open': 0.9, 'stagger': 5}");
    g_autoptr(RsLevel) most = build_level(4);
    ck_assert_int_eq(count_marker(most, RS_WALL), 240);
}
END_TEST

START_TEST(scattered_rooms_are_apart_and_joined_centre_to_centre)
{
    write_recipe("{'architect': 'scatter', 'rooms': 20}");
    for (guint32 seed = 0; seed < 20; seed++) {
        g_autoptr(RsLevel) level = build_level(seed);
        int sizes = 0;
        for (int node = 1; node < 20; node++) {
            RsRect room = rs_level_placement(level, node)->bounds;
            RsRect before = rs_level_placement(level, node - 1)->bounds;
            for (int other = 0; other < node; other++)
                ck_assert(!rs_rect_meets(room, rs_level_placement(level, other)->bounds));
            RsPoint a = rs_rect_centre(before), b = rs_rect_centre(room);
            RsPoint one = {a.x, b.y}, two = {b.x, a.y};
            ck_assert((is_open(level, a, one) && is_open(level, one, b)) ||
                      (is_open(level, a, two) && is_open(level, two, b)));
            sizes += room.width != before.width;
        }
        ck_assert_int_gt(sizes, 8);
    }
}
END_TEST

START_TEST(what_cannot_fit_says_so)
{
    write_recipe("{'architect': 'scatter', 'size': [20, 20], 'rooms': 17}");
    assert_refused("17 rooms of 5x5 or more cannot fit in 20x20");
    write_recipe("{'architect': 'drunkard', 'size': [10, 10], 'open': 0.9}");
    assert_refused("only 64 lie inside the border");
    write_recipe("{'architect': 'cellular', 'size': [5000, 10]}");
    assert_refused("4096");
    write_boxes(1);
    write_recipe("{'architect': 'cellular', 'size': [20, 20], 'vaults': 9}");
    g_autoptr(RsRecipe) recipe = load_recipe();
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(rs_dungeon_build(recipe, 1, NULL, &error));
    assert_contains(error->message, "of 9 would not fit");
}
END_TEST

TEST_SUITE(levels_of_rock_are_sound_and_need_no_library,
           library_rooms_stay_whole_as_vaults_and_when_scattered,
           miners_stop_when_the_share_is_open,
           scattered_rooms_are_apart_and_joined_centre_to_centre, what_cannot_fit_says_so)
