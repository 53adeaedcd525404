#include "model/entity.h"
#include "model/parts.h"
#include "model/region.h"
#include "roll/roll.h"
#include "support/support.h"

#include <math.h>

#define SEEDS 4000

static RsRoom *try_load(const char *text, GError **error)
{
    g_autofree char *markers = read_file(source_path("rooms/markers.json"));
    write_file("markers.json", markers);
    write_file("halls/a.room", text);
    return rs_room_load("halls/a.room", NULL, error);
}

static RsRoom *load(const char *text)
{
    g_autoptr(GError) error = NULL;
    RsRoom *room = try_load(text, &error);
    assert_ok(error);
    return room;
}

static char *text_of(const RsRoom *room)
{
    g_autoptr(GBytes) bytes = rs_room_print(room);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

/* The share of rolls whose text matches a pattern with * and ?. */
static void assert_share(const RsRoom *room, const char *pattern, double expected)
{
    int count = 0;
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(RsRoom) plain = rs_roll_anyway(room, seed);
        g_autofree char *text = text_of(plain);
        count += g_pattern_match_simple(pattern, text);
    }
    double spread = 4 * sqrt(expected * (1 - expected) / SEEDS);
    ck_assert_msg(fabs((double)count / SEEDS - expected) <= spread, "%s: %d of %d", pattern, count,
                  SEEDS);
}

START_TEST(each_all_and_chains_keep_their_odds)
{
    g_autoptr(RsRoom) room =
        load("format: 2\nroll: 3 each chest 1*0.5\nroll: 1 each obstacle floor*3\n"
             "roll: 2 all pit floor water*0\n---\n11223\n");
    assert_share(room, "*-\nO*", 0.25);
    assert_share(room, "*-\nOO*", 0.0625);
    assert_share(room, "*-\n??~~*", 0.5);
    assert_share(room, "*-\n??~.*", 0);
    assert_share(room, "*O\n", 0.25 / 3);
}
END_TEST

START_TEST(picks_and_shuffles_keep_their_odds)
{
    g_autoptr(RsRoom) room = load("format: 2\nroll: 3 pick 1-2 chest else floor\n"
                                  "roll: 456 shuffle water pit floor\n---\n33334456\n");
    assert_share(room, "*-\n....*", 0);
    assert_share(room, "*-\n*C*C*C*", 0);
    assert_share(room, "*-\n*C*C*", 0.5);
    assert_share(room, "*-\nC*", 1.5 / 4);
    assert_share(room, "*WW~.\n", 1.0 / 6);
    assert_share(room, "*-\n*W*~*W*", 0);
    ck_assert(rs_roll_count(room) == (4 + 6) * 6);
}
END_TEST

START_TEST(objects_and_parts_keep_their_odds)
{
    write_file("parts/a.room", "format: 2\ntags: part, altar\n---\nC~\n");
    write_file("parts/large.room", "format: 2\ntags: part, altar\n---\n###\n");
    write_file("parts/b.room", "format: 2\ntags: Altar, part\nsize: 1x2\n---\nW\n");
    g_autoptr(RsRoom) room =
        load("format: 2\nroll: 2 all pit floor\npart: 1,0 2x1 tag=altar turn=any chance=0.8\n"
             "object: grunt*3|eel|nothing 0,0 when=2:floor\n---\n2^^\n");
    assert_share(room, "*grunt 0,0\n*-\n.*", 0.3);
    assert_share(room, "*eel*", 0.1);
    assert_share(room, "*object*-\n~*", 0);
    assert_share(room, "*^^\n", 0.2);
    assert_share(room, "*~C\n", 0.2);
    assert_share(room, "*W^\n", 0.2);
}
END_TEST

START_TEST(an_edit_leaves_the_other_rolls_as_they_were)
{
    g_autoptr(RsRoom) room = load("format: 2\nroll: 1 each wall floor\nroll: 2 all pit floor\n"
                                  "object: a|b 1,1\n---\n1111\n2112\n");
    g_autoptr(RsRoom) edited = load(
        "format: 2\norigin: 1,1\nroll: 3 each pit floor\nroll: 2 all pit floor\n"
        "roll: 1 each wall floor\nobject: c|d 0,0\nobject: a|b 2,2\n---\n33333\n3#111\n12112\n");
    for (guint32 seed = 0; seed < 100; seed++) {
        g_autoptr(RsRoom) before = rs_roll(room, seed, NULL);
        g_autoptr(RsRoom) after = rs_roll(edited, seed, NULL);
        for (int i = 1; i < 8; i++)
            ck_assert_int_eq(before->cells[i], rs_room_get(after, i % 4 + 1, i / 4 + 1));
        ck_assert_str_eq(g_array_index(before->objects, RsObject, 0).kind,
                         g_array_index(after->objects, RsObject, 1).kind);
    }
}
END_TEST

START_TEST(each_use_of_a_part_has_ids_of_its_own)
{
    write_file("kinds.json", "{\"kinds\": {\"lever\": {\"fields\": {\"opens\": \"ref\"}}}}");
    write_file("parts/gate.room",
               "format: 2\ntags: part\nat: 1,0 id=gate\nobject: lever 0,0 opens=gate\n---\n.+\n");
    write_file("parts/two.room",
               "format: 2\ntags: part\npart: 0,0 2x1 room=parts\\gate.room\n---\n...\n");
    g_autoptr(RsRoom) room = load("format: 2\npart: 0,0 2x1 room=parts/gate.room\n"
                                  "part: 3,0 1x3 room=parts/two turn=90\n---\n....\n....\n....\n");
    g_autoptr(RsRoom) plain = rs_roll(room, 7, NULL);
    g_autofree char *text = text_of(plain);
    ck_assert_str_eq(
        text,
        "format: 2\nseed: 7\nat: 1,0 id=part_0_0_gate\nat: 3,1 id=part_3_0_part_0_0_gate\n"
        "object: lever 0,0 opens=part_0_0_gate\nobject: lever 3,0 opens=part_3_0_part_0_0_gate\n"
        "---\n.+..\n...+\n....\n");
}
END_TEST

START_TEST(a_bad_line_or_part_is_named_at_its_place)
{
    write_file("p/a.room", "format: 2\ntags: part, altar\n---\n..\n");
    write_file("p/ring.room", "format: 2\ntags: part\npart: 0,0 1x1 room=p/ring\n---\n.\n");
    write_file("p/broken.room", "format: 2\ntags: part, ruin\n---\n?\n");
    write_file("p/whole.room", "tags: part\n---\n.\n");
    static const char *const cases[][2] = {
        {"roll: 1 each flor pit", "2:7: error: the outcome \"flor\" is no marker's name and no "
                                  "roll's character; did you mean \"floor\"?"},
        {"roll: 1 each # pit", "did you mean \"wall\"?"},
        {"roll: 1 some pit", "2:9: error: each, all, pick or shuffle"},
        {"roll: 1 pick chest else floor", "2:14: error: a pick says how many"},
        {"roll: 1 pick 1 chest", "one for the rest"},
        {"roll: 12 shuffle pit", "an outcome for each of its characters"},
        {"roll: 1 each pit*0", "a weight above 0"},
        {"roll: 1 each 2\nroll: 2 all 1 pit", "2:7: error: this roll's outcomes lead back"},
        {"roll: 1 each pit\nroll: 1 all pit", "3:7: error: the character '1' is given twice"},
        {"part: 0,0 2x1 tag=altar chance=2", "2:25: error: a chance is from 0 to 1"},
        {"part: 0,0 2x1 tag=alter",
         "2:7: error: no part has the tag \"alter\"; did you mean \"altar\"?"},
        {"part: 0,0 1x2 tag=altar", "2:7: error: the part p/a.room is 2x1, and does not fit this "
                                    "slot of 1x2; give it turn=any"},
        {"part: 1,0 2x1 tag=altar", "does not fit in the room"},
        {"part: 0,0 1x1 room=p/ring.room", "in a circle"},
        {"part: 0,0 1x1 room=p/none.room", "there is no part p/none.room"},
        {"part: 0,0 1x1 room=../x.room", "outside the library"},
        {"part: 0,0 1x1 room=p/whole.room", "is no part"},
        {"part: 0,0 1x1 tag=ruin", "broken.room:4:1: error: unknown marker"},
        {"roll: 1 each pit\nobject: a 0,0 when=1:pit",
         "3:9: error: this has a bad when: '1' is not"},
        {"roll: 1 all pit\nobject: a 0,0 when=1:pitt", "did you mean \"pit\"?"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat("format: 2\n", cases[i][0], "\n---\n..\n..\n", NULL);
        g_autoptr(GError) error = NULL;
        ck_assert_ptr_null(rs_roll_own(try_load(text, &error), &error));
        assert_contains(error->message, cases[i][1]);
    }
}
END_TEST

#define ROLLING                                                                                 \
    "format: 2\nroll: M each obstacle 2*3\nroll: 2 all pit floor\nroll: 3 pick 1-2 chest else " \
    "floor\n"                                                                                   \
    "part: 1,0 2x1 tag=altar turn=none|flip-x chance=0.5 when=2:pit\nobject: a*3|nothing 0,1 "  \
    "when=2:floor\n---\nM..2\n33.#\n"

START_TEST(rolls_are_saved_turned_and_pasted_whole)
{
    g_autoptr(RsRoom) room = load(ROLLING);
    g_autoptr(RsRoom) pasted = rs_room_new(2, 4, room->markers);
    rs_region_copy(pasted, room, &(RsRegion){rs_room_bounds(room), RS_TURN_90});
    rs_room_turn(pasted, RS_TURN_270);
    g_autofree char *same = text_of(pasted);
    ck_assert_str_eq(same, ROLLING);

    g_autoptr(RsRoom) other = load("format: 2\nroll: 2 each water floor\n---\n2222\n2222\n2222\n");
    rs_region_copy(other, room, &(RsRegion){{0, 0, 1, 2}});
    g_autoptr(GArray) corner =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(RsPoint)), &(RsPoint){3, 2}, 1);
    rs_room_set_rolled(other, corner, 0);
    rs_room_set(other, 3, 2, rs_markers_by_name(other->markers, "monster"));
    g_autofree char *merged = text_of(other);
    ck_assert_str_eq(
        merged,
        "format: 2\nroll: 2 each water floor\nroll: 4 each obstacle 1*3\nroll: 1 all pit floor\n"
        "roll: 3 pick 1-2 chest else floor\nobject: a*3|nothing 0,1 "
        "when=1:floor\n---\n4222\n3222\n222M\n");
}
END_TEST

TEST_SUITE(each_all_and_chains_keep_their_odds, picks_and_shuffles_keep_their_odds,
           objects_and_parts_keep_their_odds, an_edit_leaves_the_other_rolls_as_they_were,
           each_use_of_a_part_has_ids_of_its_own, a_bad_line_or_part_is_named_at_its_place,
           rolls_are_saved_turned_and_pasted_whole)
