#include "support/support.h"

#include "base/hash.h"
#include "io/text.h"

static RsRoom *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    RsRoom *room = rs_room_parse(text, strlen(text), "a.room", NULL, &error);
    assert_ok(error);
    return room;
}

static char *printed(const RsRoom *room)
{
    g_autoptr(GBytes) bytes = rs_room_print(room);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

/* All that a room says, whatever its source looked like. */
static char *meaning(const RsRoom *room)
{
    g_autoptr(RsRoom) copy = rs_room_copy(room);
    g_clear_pointer(&copy->source, g_bytes_unref);
    return printed(copy);
}

static const char *const as_people_save_them[] = {
    "###\n#.#\n###\n",
    "###\n#.#\n###",
    "\n\n ##  \n#.#\t\n###\n\n\n",
    "\xef\xbb\xbfNAME : Hall\r\n\r\nSeed:7\r\nmood: grim\r\n---\r\n\r\n###  \r\n#se\r\n###\r\n\r\n",
    "---\ntags: a ,B,, a\nseed: 0\n---\n###\n#.#\n###\n",
    "name: No rule\r###\r#.#\r###\r",
    "size: 5x5\nat: 1, 1 text=Keep out key=red\npin: 1,2 a b\n---\n\n###\n#.#\n",
    "size: 3x3\n---\n\n\n###\n#.#\n###\n",
    "size: 4x3\n",
};

START_TEST(an_untouched_room_saves_as_the_same_bytes)
{
    for (gsize i = 0; i < G_N_ELEMENTS(as_people_save_them); i++) {
        g_autoptr(RsRoom) room = parse(as_people_save_them[i]);
        g_autofree char *text = printed(room);
        ck_assert_str_eq(text, as_people_save_them[i]);
    }
}
END_TEST

START_TEST(painting_one_cell_changes_one_line)
{
    for (gsize i = 0; i < G_N_ELEMENTS(as_people_save_them) - 1; i++) {
        g_autoptr(RsRoom) room = parse(as_people_save_them[i]);
        rs_room_set(room, 1, 1, RS_PIT);
        g_autofree char *text = printed(room);
        g_auto(GStrv) before = g_strsplit_set(as_people_save_them[i], "\r\n", -1);
        g_auto(GStrv) after = g_strsplit_set(text, "\r\n", -1);
        ck_assert_int_eq(g_strv_length(after), g_strv_length(before));
        int changed = 0;
        for (int line = 0; before[line]; line++)
            changed += !g_str_equal(before[line], after[line]);
        ck_assert_int_eq(changed, 1);
    }
}
END_TEST

static void edit_at_random(RsRoom *room, RsRandom *random)
{
    static const char *const words[] = {"a", "two words", "x=\"y\"\\", "é", "", "line\nbreak"};
    const char *word = words[rs_random_between(random, 0, G_N_ELEMENTS(words) - 1)];
    int x = rs_random_between(random, 0, room->width - 1);
    int y = rs_random_between(random, 0, room->height - 1);
    gboolean coin = rs_random_between(random, 0, 1);
    switch (rs_random_between(random, 0, 8)) {
    case 0:
        rs_room_reframe(room,
                        (RsRect){x - 2, y - 2, room->width + coin, MAX(room->height - coin, 1)});
        break;
    case 1:
        rs_room_turn(room, rs_random_between(random, 0, 7));
        break;
    case 2:
        rs_room_set_tag(room, word, coin);
        break;
    case 3:
        rs_room_set_pin(room, x, y, "crypt", coin ? word : NULL);
        break;
    case 4:
        rs_room_set_property(room, x, y, "key", coin ? word : NULL);
        break;
    case 5:
        room->seed = coin * x;
        break;
    case 6:
        memset(room->cells + y * room->width, RS_OUTSIDE, room->width);
        break;
    default:
        rs_room_set(room, x, y, rs_random_between(random, RS_OUTSIDE, RS_END));
    }
}

static int compare_lines(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Pins may come back in another order. */
static char *meaning_in_any_order(const RsRoom *room)
{
    g_autofree char *text = meaning(room);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    guint header = 0;
    while (!g_str_equal(lines[header], "---"))
        header++;
    qsort(lines, header, sizeof *lines, compare_lines);
    return g_strjoinv("\n", lines);
}

START_TEST(any_edits_come_back_from_a_save)
{
    RsRandom random = rs_random_new(1, 0);
    for (int round = 0; round < 400; round++) {
        g_autoptr(RsRoom) room =
            parse(as_people_save_them[round % G_N_ELEMENTS(as_people_save_them)]);
        for (int save = 0; save < 4; save++) {
            for (int edits = rs_random_between(&random, 1, 4); edits > 0; edits--)
                edit_at_random(room, &random);
            g_autofree char *text = printed(room);
            g_autofree char *expected = meaning_in_any_order(room);
            rs_room_free(room);
            room = parse(text);
            g_autofree char *got = meaning_in_any_order(room);
            ck_assert_str_eq(got, expected);
        }
    }
}
END_TEST

START_TEST(utf16_is_read_and_written_back)
{
    static const char text[] = "name: 部屋\r\n---\r\n#S#\r\n";
    for (int encoding = RS_ENCODING_UTF16LE_BOM; encoding <= RS_ENCODING_UTF16BE; encoding++) {
        g_autoptr(GBytes) bytes = rs_text_encode(text, strlen(text), encoding);
        g_autoptr(RsRoom) room =
            rs_room_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, NULL, NULL);
        ck_assert_str_eq(room->name, "部屋");
        ck_assert_int_eq(rs_room_get(room, 1, 0), RS_START);
        g_autoptr(GBytes) again = rs_room_print(room);
        ck_assert(g_bytes_equal(again, bytes));
    }
}
END_TEST

START_TEST(repeated_byte_order_marks_count_as_one)
{
    static const char text[] = "\xef\xbb\xbf\xef\xbb\xbfname: Hall\n---\n#S#\n";
    for (int encoding = RS_ENCODING_UTF8; encoding <= RS_ENCODING_UTF16BE; encoding++) {
        g_autoptr(GBytes) bytes = rs_text_encode(text, strlen(text), encoding);
        g_autoptr(GError) error = NULL;
        g_autoptr(RsRoom) room = rs_room_parse(g_bytes_get_data(bytes, NULL),
                                               g_bytes_get_size(bytes), "a.room", NULL, &error);
        assert_ok(error);
        g_autofree char *got = meaning(room);
        ck_assert_str_eq(got, "format: 1\nname: Hall\n---\n#S#\n");
    }
}
END_TEST

START_TEST(a_room_as_typed_equals_the_clean_one)
{
    g_autoptr(RsRoom) room = parse(as_people_save_them[3]);
    g_autofree char *text = meaning(room);
    ck_assert_str_eq(text, "format: 1\nname: Hall\nseed: 7\nmood: grim\n---\n###\n#SE\n###\n");
    ck_assert_int_eq(room->grid_line, 7);
}
END_TEST

START_TEST(each_fault_is_named_at_its_place)
{
    static const char *const cases[][2] = {
        {"####\n#S.?\n", "a.room:2:4: error: unknown marker '?'; use one of # wall, . floor"},
        {"#\t#\n", "a.room:1:2: error: there is a tab"},
        {"#\xc2\xa0#\n", "a.room:1:2: error: unknown marker U+00A0"},
        {"name: a\nName: b\n---\n#\n", "a.room:2:1: error: duplicate key \"name\""},
        {"format: 3\n---\n#\n", "newer Roomsmith"},
        {"seed: -1\n---\n#\n", "a.room:1:7: error: seed is \"-1\""},
        {"seed: 4294967296\n---\n#\n", "a.room:1:7: error: seed"},
        {"name Hall\n---\n#\n", "a.room:1:1: error: a header line is"},
        {"pin: 1,1 crypt\n---\n#\n", "a.room:1:6: error: pin"},
        {"size: 4097x1\n---\n#\n", "limit of 4096x4096"},
        {"size: 2x2\n---\n###\n", "a.room:3:3: error: this row is longer than the 2"},
        {"size: 2x1\n---\n#\n#\n", "a.room:4:1: error: there are more rows"},
        {"#\n<<<<<<< HEAD\n.\n=======\n~\n>>>>>>> b\n", "a.room:2:1: error: a merge conflict"},
        {"name: a\n---\n\n", "error: there is no grid"},
        {"", "a.room:1:1: error: there is no grid"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        ck_assert_ptr_null(rs_room_parse(cases[i][0], strlen(cases[i][0]), "a.room", NULL, &error));
        assert_contains(error->message, cases[i][1]);
    }
}
END_TEST

START_TEST(pins_and_properties_move_with_their_cells)
{
    g_autoptr(RsRoom) room =
        room_from_rows("pin: 1,0 crypt a", "at: 2,1 key=red", "---", "#S#", "##+");
    rs_room_reframe(room, (RsRect){-1, 0, 4, 2});
    rs_room_turn(room, RS_TURN_90);
    g_autofree char *text = meaning(room);
    ck_assert_str_eq(text, "format: 1\nsize: 2x4\norigin: 1,0\npin: 1,2 crypt a\nat: 0,3 key=red\n"
                           "---\n\n##\n#S\n+#\n");
}
END_TEST

START_TEST(the_version_1_room_opens_whole)
{
    const char *path = source_path("tests/fixtures/v1/everything.room");
    g_autoptr(RsRoom) room = rs_room_load(path, NULL, NULL);
    g_autofree char *file = read_file(path);
    g_autofree char *text = meaning(room);
    ck_assert_str_eq(text, file);
    ck_assert(room->seed == 4000000000U && room->doors_any && room->end_is_amulet);
    ck_assert_int_eq(rs_room_get(room, 2, 2), RS_START);
    ck_assert_str_eq(g_array_index(room->pins, RsPin, 1).tile, "odd \"tile\"");
    ck_assert_str_eq(property_at(room, 2, 2, "text"), "Keep out");
    const RsPlacement *placed = &g_array_index(room->placements, RsPlacement, 0);
    ck_assert(placed->parts->len == 2 && rs_tags_contain(placed->tags, "WET ROOM"));
    ck_assert_int_eq(room->extra_keys->len, 1);
}
END_TEST

TEST_SUITE(an_untouched_room_saves_as_the_same_bytes, painting_one_cell_changes_one_line,
           any_edits_come_back_from_a_save, repeated_byte_order_marks_count_as_one,
           utf16_is_read_and_written_back, a_room_as_typed_equals_the_clean_one,
           each_fault_is_named_at_its_place, pins_and_properties_move_with_their_cells,
           the_version_1_room_opens_whole)
