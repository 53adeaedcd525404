#include "base/hash.h"
#include "model/entity.h"
#include "model/ids.h"
#include "model/region.h"
#include "support/support.h"

#define GRID "---\n#########\n#.......#\n#...W...+\n#.......#\n#########\n"

static RsRoom *try_parse(const char *text, GError **error)
{
    g_autoptr(RsMarkers) markers = rs_markers_for_folder(source_path("tests/fixtures/v2"), NULL);
    return rs_room_parse(text, strlen(text), "a.room", markers, error);
}

static RsRoom *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    RsRoom *room = try_parse(text, &error);
    assert_ok(error);
    return room;
}

static RsRoom *sample(void)
{
    g_autofree char *text = read_file(source_path("tests/fixtures/v2/objects.room"));
    return parse(text);
}

static char *saved(const RsRoom *room)
{
    g_autoptr(GBytes) bytes = rs_room_print(room);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static char *meaning(const RsRoom *room)
{
    RsRoom plain = *room;
    plain.source = NULL;
    return saved(&plain);
}

static void assert_same_room(const RsRoom *a, const RsRoom *b)
{
    g_autofree char *first = meaning(a);
    g_autofree char *second = meaning(b);
    ck_assert_str_eq(first, second);
}

static RsObject *object_at(const RsRoom *room, guint place)
{
    return &g_array_index(room->objects, RsObject, place);
}

static char *properties_of(const GArray *properties)
{
    g_auto(RsBuffer) out = {0};
    RS_ARRAY_EACH (const RsProperty, property, properties) {
        rs_buffer_format(&out, "%s%s=", out.length ? " " : "", property->name);
        rs_property_write_json(property, &out);
    }
    return g_strdup(rs_buffer_string(&out));
}

static void assert_entity(const RsRoom *room, guint place, const char *expected)
{
    g_autoptr(GArray) entities = rs_room_entities(room);
    g_autofree char *text = properties_of(g_array_index(entities, RsEntity, place).properties);
    ck_assert_str_eq(text, expected);
}

START_TEST(declared_values_are_typed_and_have_their_defaults)
{
    g_autoptr(RsRoom) room = sample();
    assert_entity(room, 0, "view=[7, 2] lock=\"mine\" speed=0.5");
    assert_entity(room, 1, "wave=2 patrol=[[2, 1], [6, 1], [6, 3]]");
    assert_entity(room, 2, "wave=1");
    assert_entity(room, 7, "holds=[\"coins\", \"heart\"]");
    assert_entity(room, 8,
                  "says=\"Two\\nlines, \\\"quoted\\\"\" pages=[\"a, b\", \"c\"] lit=true "
                  "tint=\"#ff000080\" points=\"north\" marks=[[1, 1], [2, 2]] "
                  "routes=[[[1, 1], [2, 1]], [[3, 3]]] about=[\"gate\", \"switch\"]");
    g_autoptr(GArray) values = rs_room_values(room);
    g_autofree char *text = properties_of(values);
    ck_assert_str_eq(text, "difficulty=3 focus=[4, 1] object=\"a big table\"");
}
END_TEST

START_TEST(an_object_as_typed_equals_the_clean_one)
{
    g_autoptr(RsRoom) typed =
        parse("\xef\xbb\xbfObject : chest  1.50 , +3\tholds=Coins,heart,  facing=WEST \r\n"
              "object: trigger 1,1 3 X 2 starts=2.0\r\nobject: grunt 2,1 patrol=2,1; 6,1, 6, 3\r\n"
              "Format: 2\r\n" GRID);
    assert_entity(typed, 1, "holds=[\"coins\", \"heart\"]");
    assert_entity(typed, 2, "starts=2");
    assert_entity(typed, 3, "patrol=[[2, 1], [6, 1], [6, 3]] wave=1");
    ck_assert(object_at(typed, 0)->box.x == 1.5 && object_at(typed, 0)->facing == RS_WEST);
    ck_assert(object_at(typed, 1)->box.width == 3 && object_at(typed, 1)->box.height == 2);
}
END_TEST

START_TEST(a_bad_line_is_named_at_its_place)
{
    static const char *const cases[][2] = {
        {"object: grunt", "2:14: error: an object's place in cells follows its kind"},
        {"object: 2,1 grunt", "2:9: error: object is \"2,1 grunt\" but must be a kind, a place"},
        {"object: grunt 1,5,3", "2:15: error: an object's place"},
        {"object: grunt 2000000,1", "2:15: error: an object's place"},
        {"object: trigger 1,1 0x2", "2:21: error: an area's width and height are above 0"},
        {"object: trigger 1,1 polygon 0,0 1,1", "2:29: error: a polygon has 3 to 1000 corners"},
        {"object: grunt 2,1 wave = 2", "2:19: error: this is no size"},
        {"object: sign 2,1 says=\"é lit=true", "2:23: error: this quote is not closed"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat("format: 2\n", cases[i][0], "\n" GRID, NULL);
        g_autoptr(GError) error = NULL;
        ck_assert_ptr_null(try_parse(text, &error));
        assert_contains(error->message, cases[i][1]);
    }
}
END_TEST

START_TEST(a_bad_kinds_file_is_named_at_its_place)
{
    static const char *const cases[][2] = {
        {"{'format': 2}", "newer"},
        {"{'kinds': {'a': {'fields': {'x': 'flaot'}}}}",
         "1:29: error: unknown type \"flaot\"; did you mean \"float\"?"},
        {"{'kinds': {'enemy': {}, 'a': {'extends': 'enemey'}}}", "did you mean \"enemy\"?"},
        {"{'kinds': {'a': {'extends': 'b'}, 'b': {'extends': 'a'}}}", "goes in a circle"},
        {"{'kinds': {'a b': {}}}", "a name is one word"},
        {"{'kinds': {'a': {'fields': {'id': 'int'}}}}", "every object has that already"},
        {"{'room': {'Seed': 'int'}}", "header has that key already"},
        {"{'room': {'n': {'type': 'int', 'default': 9, 'max': 5}}}",
         "9 is out of range; the most is 5"},
        {"{'room': {'n': {'type': 'int', 'default': [1]}}}", "not one value of the type int"},
        {"{'room': {'n': {'type': 'text', 'min': 1}}}", "only an int or a float has a range"},
        {"{'enums': {'e': ['a', 'a']}}", "duplicate value \"a\""},
        {"{'enums': {'e': ['coins']}, 'room': {'n': {'type': 'e', 'default': 'coin'}}}",
         "did you mean \"coins\"?"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdelimit(g_strdup(cases[i][0]), "'", '"');
        g_autoptr(GError) error = NULL;
        ck_assert_ptr_null(rs_kinds_parse(text, strlen(text), "kinds.json", &error));
        assert_contains(error->message, cases[i][1]);
    }
}
END_TEST

START_TEST(moving_to_format_2_gives_no_old_line_a_new_meaning)
{
    static const char old[] =
        "tags: part, big\nobject: grunt 2,1\nRoll (own): x\nat: 8,2 id=7 key=red\n" GRID;
    g_autoptr(RsRoom) room = parse(old);
    ck_assert(rs_room_format(room) == 1 && !room->objects->len && !room->is_part);
    assert_entity(room, 0, "id=\"7\" key=\"red\" speed=0.5");
    g_array_append_vals(room->objects, (RsObject[]){rs_object_new("eel", (RsPlace){4, 2})}, 1);
    g_autofree char *text = saved(room);
    ck_assert(g_str_has_prefix(text, "format: 2\ntags: part (own), big\n"));
    g_autoptr(RsRoom) back = parse(text);
    ck_assert(back->objects->len == 1 && !back->is_part && rs_tags_contain(back->tags, "part"));
    ck_assert_str_eq(rs_room_value(back, "object"), "grunt 2,1");
    ck_assert_str_eq(rs_room_value(back, "Roll (own)"), "x");
    assert_entity(back, 0, "id=\"7\" key=\"red\" speed=0.5");

    g_array_set_size(back->objects, 0);
    g_autofree char *undone = saved(back);
    g_autoptr(RsRoom) again = parse(undone);
    g_array_set_size(room->objects, 0);
    ck_assert(g_str_has_prefix(undone, "format: 1\n"));
    ck_assert_str_eq(rs_room_value(again, "object"), "grunt 2,1");
    ck_assert(!again->objects->len && rs_tags_contain(again->tags, "part"));
}
END_TEST

START_TEST(moving_one_object_changes_one_line)
{
    g_autoptr(RsRoom) room = sample();
    g_autofree char *before = saved(room);
    ck_assert_uint_eq(strlen(before), g_bytes_get_size(room->source));
    rs_object_move(object_at(room, 1), room->markers->kinds, &(RsMove){.shift = {1.25, -1}});
    g_autoptr(GString) expected = g_string_new(before);
    ck_assert_uint_eq(g_string_replace(expected, "eel 4,2 ", "eel 5.25,1 ", 0), 1);
    g_autofree char *after = saved(room);
    ck_assert_str_eq(after, expected->str);
}
END_TEST

START_TEST(a_turn_takes_places_facings_and_paths_along)
{
    g_autoptr(RsRoom) room = sample();
    rs_room_turn(room, RS_TURN_90);
    g_autofree char *text = meaning(room);
    assert_contains(text, "focus: 3,4\n");
    assert_contains(text, "at: 2,8 view=2,7\n");
    assert_contains(text, "object: grunt 3,2 wave=2 patrol=\"3,2 3,6 1,6\"\n"
                          "object: eel 2,4 facing=north\n"
                          "object: trigger 2,1 2x3 starts=2\n"
                          "object: trigger 2,5 2x2.5 ellipse\n"
                          "object: trigger 2,1 polygon 2,0 2,3 0,0\n");
    assert_contains(text, "object: chest 1,1.5 ");
    assert_contains(text, " points=east marks=\"3,1 2,2\" routes=\"'3,1 3,2', '1,3'\"");
}
END_TEST

static char *random_text(RsRandom *random)
{
    static const char *const bits[] = {"a",  " ",  ",", "'",  "\"", "\\",
                                       "\n", "\r", "=", "\t", "é",  "n"};
    GString *text = g_string_new(NULL);
    for (int i = rs_random_between(random, 0, 5); i > 0; i--)
        g_string_append(text, bits[rs_random_between(random, 0, G_N_ELEMENTS(bits) - 1)]);
    return g_string_free(text, FALSE);
}

static RsPlace random_place(RsRandom *random)
{
    double x = rs_random_between(random, -3000, 12000) / 1000.0;
    return (RsPlace){x, rs_random_between(random, -2, 7) / 3.0};
}

static RsObject random_sign(RsRandom *random, int number)
{
    RsObject object = rs_object_new("sign", random_place(random));
    RsPlace corners[3];
    for (gsize i = 0; i < G_N_ELEMENTS(corners); i++) {
        corners[i] = random_place(random);
        corners[i].y = rs_place_round(corners[i].y);
    }
    object.shape = rs_random_between(random, RS_OBJECT_POINT, RS_OBJECT_POLYGON);
    if (object.shape == RS_OBJECT_POLYGON)
        rs_object_set_polygon(&object, corners, G_N_ELEMENTS(corners));
    else if (object.shape)
        object.box.width = rs_random_between(random, 1, 50) / 10.0;
    object.facing = rs_random_between(random, RS_NO_FACING, RS_WEST);
    g_autofree char *first = random_text(random);
    g_autofree char *second = random_text(random);
    g_autofree char *pages = rs_list_join((const char *const[]){first, second, NULL});
    g_auto(GStrv) items = rs_list_split(pages);
    ck_assert(items &&
              g_strv_equal((const char *const *)items, (const char *const[]){first, second, NULL}));
    g_autoptr(GString) marks = g_string_new(NULL);
    rs_place_append(marks, ',', random_place(random));
    g_autofree char *id = g_strdup_printf("%d%s", number, first);
    rs_object_set(&object, "id", id);
    rs_object_set(&object, "says", second);
    rs_object_set(&object, "pages", pages);
    rs_object_set(&object, "marks", marks->str);
    rs_object_set(&object, "about", "gate, switch");
    return object;
}

START_TEST(saving_turning_and_pasting_give_the_same_room)
{
    for (guint32 seed = 0; seed < 150; seed++) {
        RsRandom random = rs_random_new(seed, 0);
        g_autoptr(RsRoom) room = sample();
        for (int i = 0; i < 4; i++)
            g_array_append_vals(room->objects, (RsObject[]){random_sign(&random, i)}, 1);
        g_autofree char *text = saved(room);
        g_autoptr(RsRoom) back = parse(text);
        assert_same_room(back, room);
        ck_assert_str_eq(rs_object_get(object_at(back, 9), "says"),
                         rs_object_get(object_at(room, 9), "says"));

        RsTurn turn = rs_random_between(&random, 0, 7);
        for (int i = 0; i < 4; i++)
            rs_room_turn(back, turn);
        assert_same_room(back, room);

        rs_room_turn(back, turn);
        g_autoptr(RsRoom) pasted = rs_room_copy(back);
        memset(pasted->cells, RS_OUTSIDE, (gsize)pasted->width * pasted->height);
        rs_region_clear(pasted, rs_room_bounds(pasted));
        ck_assert(!pasted->objects->len && !pasted->properties->len);
        rs_region_copy(pasted, room, &(RsRegion){rs_room_bounds(room), turn});
        assert_same_room(pasted, back);
    }
}
END_TEST

START_TEST(a_copy_gets_ids_of_its_own_and_its_references_follow)
{
    g_autoptr(RsRoom) room = parse("format: 2\nat: 8,2 id=gate\nobject: lever 7,3 opens=gate\n"
                                   "object: lever 1,1 id=far opens=gate\n" GRID);
    g_autoptr(RsRoom) source = rs_room_copy(room);
    rs_region_copy(room, source, &(RsRegion){{7, 2, 2, 2}, RS_TURN_FLIP_X, {0, 2}});
    rs_region_copy(room, source, &(RsRegion){{1, 1, 1, 1}, .at = {2, 1}});
    g_autofree char *text = meaning(room);
    assert_contains(text, "at: 0,2 id=gate_2\n");
    assert_contains(text,
                    "object: lever 1,3 opens=gate_2\nobject: lever 2,1 id=far_2 opens=gate\n");
}
END_TEST

START_TEST(what_needs_a_target_that_stayed_behind_is_left_out_and_named)
{
    g_autoptr(RsRoom) room = parse("format: 2\nat: 8,2 id=gate\nobject: lever 7,3 id=a opens=gate\n"
                                   "object: sign 1,1 id=b about=\"a, b\"\n" GRID);
    g_autoptr(RsRoom) level = parse(GRID);
    rs_room_set(level, 8, 2, RS_WALL);
    g_autoptr(GPtrArray) left_out = g_ptr_array_new_with_free_func(g_free);
    rs_region_copy(level, room, &(RsRegion){rs_room_bounds(room), 0, {0}, TRUE, "r1_", left_out});
    g_autofree char *text = meaning(level);
    assert_contains(text, "format: 2\nobject: sign 1,1 id=r1_b about=r1_b\n---");
    ck_assert_uint_eq(left_out->len, 2);
    assert_contains((char *)left_out->pdata[0], "a lever is left out");
}
END_TEST

static GHashTable *ids_of(const RsRoom *room)
{
    GHashTable *ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) entities = rs_room_entities(room);
    RS_ARRAY_EACH (const RsEntity, entity, entities)
        ck_assert_msg(g_hash_table_add(ids, g_strdup(entity->id)), "%s twice", entity->id);
    return ids;
}

START_TEST(ids_are_unique_and_stay_while_other_things_are_edited)
{
    g_autoptr(RsRoom) room =
        parse("format: 2\nobject: grunt 2,1\nobject: grunt 2,1 wave=2 patrol=2,1\nobject: eel 4,2\n"
              "object: eel 4,2\nobject: eel 4,2 id=x\nobject: eel 4,2 id=x\n"
              "object: chest 1,1 id=door_8_2\n" GRID);
    g_autoptr(GHashTable) before = ids_of(room);
    g_array_remove_index(room->objects, 0);
    rs_room_reframe(room, (RsRect){-3, -2, 20, 20});
    g_autoptr(GHashTable) after = ids_of(room);
    ck_assert_uint_eq(g_hash_table_size(after), 7);
    g_autofree const char **ids = (const char **)g_hash_table_get_keys_as_array(after, NULL);
    for (int i = 0; ids[i]; i++)
        ck_assert_msg(g_hash_table_contains(before, ids[i]), "%s is new", ids[i]);
}
END_TEST

START_TEST(two_doors_that_become_one_answer_to_both_ids)
{
    g_autoptr(RsRoom) room =
        parse("format: 2\nat: 8,2 id=a\nat: 8,2 id=b\nobject: lever 1,1 opens=b\n" GRID);
    assert_entity(room, 1, "opens=\"a\"");
}
END_TEST

START_TEST(a_target_is_given_an_id_when_it_needs_one)
{
    g_autoptr(RsRoom) room = parse("object: mine\n" GRID);
    g_autoptr(GArray) entities = rs_room_entities(room);
    g_autofree char *id = rs_room_give_id(room, &g_array_index(entities, RsEntity, 0));
    g_autofree char *text = saved(room);
    ck_assert_str_eq(text, "format: 2\nobject (own): mine\nat: 8,2 id=door\n" GRID);
}
END_TEST

TEST_SUITE(declared_values_are_typed_and_have_their_defaults,
           an_object_as_typed_equals_the_clean_one, a_bad_line_is_named_at_its_place,
           a_bad_kinds_file_is_named_at_its_place,
           moving_to_format_2_gives_no_old_line_a_new_meaning, moving_one_object_changes_one_line,
           a_turn_takes_places_facings_and_paths_along,
           saving_turning_and_pasting_give_the_same_room,
           a_copy_gets_ids_of_its_own_and_its_references_follow,
           what_needs_a_target_that_stayed_behind_is_left_out_and_named,
           ids_are_unique_and_stay_while_other_things_are_edited,
           two_doors_that_become_one_answer_to_both_ids, a_target_is_given_an_id_when_it_needs_one)
