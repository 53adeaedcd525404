#include "batch/room_edit.h"
#include "check/check.h"
#include "model/door.h"
#include "model/library.h"
#include "support/support.h"

/* Returns the number of notes. */
static guint apply(RsRoom *room, RsRoomEdit edit)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    rs_room_edit_apply(&edit, room, notes, &error);
    assert_ok(error);
    return notes->len;
}

#define assert_rows(room, ...) assert_row_list((room), (const char *const[]){__VA_ARGS__, NULL})
static void assert_row_list(const RsRoom *room, const char *const *rows)
{
    ck_assert_int_eq(room->height, g_strv_length((GStrv)rows));
    for (int y = 0; y < room->height; y++) {
        g_autoptr(GString) row = g_string_new(NULL);
        rs_room_append_row(room, y, row);
        ck_assert_str_eq(row->str, rows[y]);
    }
}

START_TEST(markers_are_replaced_by_name_or_character)
{
    g_autoptr(RsRoom) room = room_from_rows("#~.M#");
    apply(room, (RsRoomEdit){RS_ROOM_EDIT_REPLACE, "pit", "water"});
    apply(room, (RsRoomEdit){RS_ROOM_EDIT_REPLACE, "M", "."});
    assert_rows(room, "#W..#");
}
END_TEST

START_TEST(unknown_markers_and_tags_of_two_lines_are_refused)
{
    g_autoptr(RsRoom) room = room_from_rows("#~#");
    g_autoptr(GError) error = NULL;
    ck_assert(!rs_room_edit_apply(&(RsRoomEdit){RS_ROOM_EDIT_REPLACE, "pit", "lava"}, room, NULL,
                                  &error));
    assert_contains(error->message, "\"lava\" is not one of this room's markers");
    ck_assert(
        !rs_room_edit_apply(&(RsRoomEdit){RS_ROOM_EDIT_ADD_TAG, "a\nseed: 4"}, room, NULL, NULL));
}
END_TEST

START_TEST(doors_widen_evenly_or_away_from_a_corner)
{
    // clang-format off
    g_autoptr(RsRoom) room = room_from_rows("###L###",
                                            "###L###",
                                            "+.....#",
                                            "#.....#",
                                            "#.....#",
                                            "#####+#");
    ck_assert_uint_eq(apply(room, (RsRoomEdit){RS_ROOM_EDIT_WIDEN_DOORS, .amount = 3}), 0);
    assert_rows(room, "##LLL##",
                      "##LLL##",
                      "+.....#",
                      "+.....#",
                      "+.....#",
                      "###+++#");
    // clang-format on
}
END_TEST

START_TEST(a_door_with_no_space_stays_and_is_noted)
{
    g_autoptr(RsRoom) room = room_from_rows("#+#+##+#", "#....~.#", "########");
    ck_assert_uint_eq(apply(room, (RsRoomEdit){RS_ROOM_EDIT_WIDEN_DOORS, .amount = 2}), 2);
    assert_rows(room, "#+#++#+#", "#....~.#", "########");
}
END_TEST

START_TEST(walls_thicken_outwards_and_take_doors_and_pins_along)
{
    // clang-format off
    g_autoptr(RsRoom) room = room_from_rows("pin: 1,1 crypt slab", "---",
                                            "#+#  ",
                                            "#.#  ",
                                            "#.###",
                                            "#...+",
                                            "#####");
    apply(room, (RsRoomEdit){RS_ROOM_EDIT_THICKEN_WALLS, .amount = 1});
    assert_rows(room, "##+##  ",
                      "##+##  ",
                      "##.####",
                      "##.####",
                      "##...++",
                      "#######",
                      "#######");
    // clang-format on
    ck_assert_int_eq(g_array_index(room->pins, RsPin, 0).x, 2);
    ck_assert_int_eq(room->origin.y, 1);
}
END_TEST

START_TEST(reshaping_keeps_every_bundled_room_sound_and_its_doors_apart)
{
    g_autoptr(RsLibrary) library = rs_library_open(source_path("rooms"), NULL);
    for (guint i = 0; i < library->entries->len; i++) {
        g_autoptr(RsRoom) room = rs_library_load_room(rs_library_entry(library, i), NULL);
        g_autoptr(GArray) before = rs_room_doors(room);
        apply(room, (RsRoomEdit){RS_ROOM_EDIT_WIDEN_DOORS, .amount = 2 + (int)i % 3});
        apply(room, (RsRoomEdit){RS_ROOM_EDIT_THICKEN_WALLS, .amount = 2});
        g_autoptr(GArray) after = rs_room_doors(room);
        g_autoptr(GArray) problems = rs_check_room(room, 0);
        ck_assert_msg(problems->len == 0 && after->len == before->len, "%s", room->path);
    }
}
END_TEST

TEST_SUITE(markers_are_replaced_by_name_or_character,
           unknown_markers_and_tags_of_two_lines_are_refused,
           doors_widen_evenly_or_away_from_a_corner, a_door_with_no_space_stays_and_is_noted,
           walls_thicken_outwards_and_take_doors_and_pins_along,
           reshaping_keeps_every_bundled_room_sound_and_its_doors_apart)
