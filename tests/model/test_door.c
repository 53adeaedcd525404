#include "support/support.h"

#include "model/door.h"

static void assert_doors(RsRoom *owned, const char *expected)
{
    g_autoptr(RsRoom) room = owned;
    g_autoptr(GArray) doors = rs_room_doors(room);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < doors->len; i++) {
        const RsDoor *door = &g_array_index(doors, RsDoor, i);
        g_string_append_printf(text, "%d,%d %s %d %s%s; ", door->bounds.x, door->bounds.y,
                               rs_direction_name(door->facing), door->width,
                               door->leads_out ? "out" : "inner", door->has_floor ? "" : " bare");
    }
    ck_assert_str_eq(text->str, expected);
}

/* clang-format off */
START_TEST(doors_face_out_through_walls_of_any_thickness)
{
    assert_doors(room_from_rows("#########",
                                "###+++###",
                                "#+.....++",
                                "##.....++",
                                "###+L+###",
                                "###+++###"),
                 "3,1 north 3 out; 1,2 west 1 out; 7,2 east 2 out; 3,4 south 3 out; ");
}
END_TEST

START_TEST(a_door_between_floors_is_inner_though_its_wall_reaches_outside)
{
    assert_doors(room_from_rows("#######",
                                "#..+..#",
                                "#+##+##",
                                "#..####",
                                "####.##",
                                "#######"),
                 "3,1 west 1 inner; 1,2 north 1 inner; 4,2 south 1 inner; ");
}
END_TEST

START_TEST(a_door_into_a_notch_leads_out_and_one_in_a_corner_has_no_floor)
{
    assert_doors(room_from_rows("+## ###",
                                "#.+ #.#",
                                "#.###.#",
                                "#######"),
                 "0,0 north 1 out bare; 2,1 east 1 out; ");
}
END_TEST
/* clang-format on */

TEST_SUITE(doors_face_out_through_walls_of_any_thickness,
           a_door_between_floors_is_inner_though_its_wall_reaches_outside,
           a_door_into_a_notch_leads_out_and_one_in_a_corner_has_no_floor)
