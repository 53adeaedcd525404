/* Edits of rooms that roll, and of parts. */
#include "batch/room_edit.h"
#include "roll/roll.h"
#include "support/support.h"

static RsRoom *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsMarkers) markers = rs_markers_for_folder(source_path("rooms"), NULL);
    RsRoom *room = rs_room_parse(text, strlen(text), "a.room", markers, &error);
    assert_ok(error);
    return room;
}

/* The caller frees the edited room's text. */
static char *edited(const char *text, RsRoomEdit edit)
{
    g_autoptr(RsRoom) room = parse(text);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    ck_assert(rs_room_edit_apply(&edit, room, notes, NULL));
    g_autoptr(GBytes) bytes = rs_room_print(room);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

START_TEST(a_replaced_marker_is_replaced_in_outcomes_and_whens)
{
    g_autofree char *text =
        edited("format: 2\nroll: 1 all pit*2 floor\nobject: bat 0,0 when=1:pit\n---\n1~\n",
               (RsRoomEdit){RS_ROOM_EDIT_REPLACE, "pit", "water"});
    ck_assert_str_eq(
        text, "format: 2\nroll: 1 all water*2 floor\nobject: bat 0,0 when=1:water\n---\n1W\n");
}
END_TEST

START_TEST(an_object_stays_in_the_same_rolls_when_two_outcomes_become_one)
{
    const char *before = "format: 2\nroll: 1 all pit floor\nobject: bat 0,0 when=1:pit\n"
                         "object: rat 1,0 when=1:floor\n---\n1.\n";
    g_autofree char *text = edited(before, (RsRoomEdit){RS_ROOM_EDIT_REPLACE, "pit", "floor"});
    g_autoptr(RsRoom) old = parse(before), fresh = parse(text);
    for (guint32 seed = 0; seed < 30; seed++) {
        g_autoptr(RsRoom) was = rs_roll(old, seed, NULL), now = rs_roll(fresh, seed, NULL);
        ck_assert_int_eq(rs_room_get(now, 0, 0), RS_FLOOR);
        ck_assert_uint_eq(now->objects->len, 1);
        ck_assert_str_eq(g_array_index(now->objects, RsObject, 0).kind,
                         g_array_index(was->objects, RsObject, 0).kind);
    }
}
END_TEST

#define ROLLS                                                                                    \
    "format: 2\nroll: 1 all door locked-door\nroll: 2 each wall obstacle\nroll: 3 each floor*9 " \
    "pit\n"

START_TEST(a_rolled_door_grows_as_a_whole_and_only_onto_sure_floor)
{
    const char *room = ROLLS "---\n##212##\n#3....#\n#######\n";
    g_autofree char *wide = edited(room, (RsRoomEdit){RS_ROOM_EDIT_WIDEN_DOORS, .amount = 4});
    assert_contains(wide, "---\n##1111#\n#3....#\n");
    g_autofree char *thick = edited(room, (RsRoomEdit){RS_ROOM_EDIT_THICKEN_WALLS, .amount = 1});
    assert_contains(thick, "---\n####1####\n###212###\n##3....##\n");
}
END_TEST

START_TEST(thicker_walls_move_a_slot_and_leave_a_part_alone)
{
    RsRoomEdit thicken = {RS_ROOM_EDIT_THICKEN_WALLS, .amount = 2};
    g_autofree char *user = edited("format: 2\npart: 1,1 1x1 tag=a\n---\n###\n#.#\n###\n", thicken);
    assert_contains(user, "part: 3,3 1x1 tag=a\n");
    const char *part = "format: 2\ntags: part, a\n---\n#.\n";
    g_autofree char *thick = edited(part, thicken);
    g_autofree char *closed = edited(part, (RsRoomEdit){RS_ROOM_EDIT_CLOSE_OUTLINE});
    ck_assert_str_eq(thick, part);
    ck_assert_str_eq(closed, part);
}
END_TEST

TEST_SUITE(a_replaced_marker_is_replaced_in_outcomes_and_whens,
           an_object_stays_in_the_same_rolls_when_two_outcomes_become_one,
           a_rolled_door_grows_as_a_whole_and_only_onto_sure_floor,
           thicker_walls_move_a_slot_and_leave_a_part_alone)
