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

START_TEST(inner_doors_are_widened_on_request_and_noted_otherwise)
{
    g_autoptr(RsRoom) room = room_from_rows("#######", "#.....#", "###+###", "#.....#", "#######");
    ck_assert_uint_eq(apply(room, (RsRoomEdit){RS_ROOM_EDIT_WIDEN_DOORS, .amount = 3}), 1);
    ck_assert_uint_eq(apply(room, (RsRoomEdit){RS_ROOM_EDIT_WIDEN_ALL_DOORS, .amount = 3}), 0);
    assert_rows(room, "#######", "#.....#", "##+++##", "#.....#", "#######");
}
END_TEST

START_TEST(an_outline_is_closed_at_its_gaps_or_around_its_floor)
{
    g_autoptr(RsRoom) room = room_from_rows("##.###", "#....#", "#....#", "#....#");
    apply(room, (RsRoomEdit){RS_ROOM_EDIT_CLOSE_OUTLINE});
    assert_rows(room, "######", "#....#", "#....#", "#....#", "######");
    for (guint32 seed = 0; seed < 50; seed++) {
        g_autoptr(RsRoom) jumble = random_room(seed, 13, 9, RS_BUILT_IN_MARKERS);
        apply(jumble, (RsRoomEdit){RS_ROOM_EDIT_CLOSE_OUTLINE});
        g_autoptr(GArray) open = rs_check_room(jumble, ~RS_PROBLEM_BIT(RS_PROBLEM_OPEN_OUTLINE));
        ck_assert_uint_eq(open->len, 0);
    }
}
END_TEST

START_TEST(header_keys_are_set_and_removed_and_seeds_differ)
{
    write_file("lib/a.room", "Name :  Hall\nmood: grim\nat: 1,0 key=red\n---\n#+#\n");
    write_file("lib/b.room", "#+#\n");
    g_auto(Run) run = run_roomsmith("edit", "lib", "--set", "doors=any", "--set", "MOOD=", "--set",
                                    "note=a=b: c", "--set", "at=1,0 size=big", "--reseed");
    ck_assert_msg(run.status == 0, "%s", run.err);
    g_autoptr(RsRoom) a = rs_room_load("lib/a.room", NULL, NULL),
                      b = rs_room_load("lib/b.room", NULL, NULL);
    ck_assert(a->doors_any && b->doors_any && a->seed && b->seed && a->seed != b->seed);
    ck_assert(property_at(a, 1, 0, "key") && property_at(a, 1, 0, "size"));
    g_autofree char *text = read_file("lib/a.room");
    ck_assert(strstr(text, "Name :  Hall\n") && strstr(text, "note: a=b: c\n") &&
              !strstr(text, "grim"));
    g_auto(Run) bad = run_roomsmith("edit", "lib", "--set", "doors=some");
    ck_assert_int_eq(bad.status, 1);
    assert_contains(bad.err, "must be any or painted");
}
END_TEST

TEST_SUITE(inner_doors_are_widened_on_request_and_noted_otherwise,
           an_outline_is_closed_at_its_gaps_or_around_its_floor,
           header_keys_are_set_and_removed_and_seeds_differ,
           markers_are_replaced_by_name_or_character,
           unknown_markers_and_tags_of_two_lines_are_refused,
           doors_widen_evenly_or_away_from_a_corner, a_door_with_no_space_stays_and_is_noted,
           walls_thicken_outwards_and_take_doors_and_pins_along,
           reshaping_keeps_every_bundled_room_sound_and_its_doors_apart)
