/* Objects through the command line: our JSON and CSV, and a dungeon's levels. */
#include "io/json.h"
#include "support/support.h"

#define FIXTURES "tests/fixtures/v2/"

static void copy_fixture(const char *name)
{
    g_autofree char *from = g_strconcat(FIXTURES, name, NULL);
    g_autofree char *to = g_strconcat("lib/", name, NULL);
    g_autofree char *text = read_file(source_path(from));
    write_file(to, text);
}

static void make_library(void)
{
    copy_fixture("kinds.json");
    copy_fixture("markers.json");
    copy_fixture("objects.room");
}

static void assert_schema_holds(const char *schema, const char *file)
{
    g_auto(Run) run =
        run_program("/usr/bin/python3", "-m", "jsonschema", "-i", file, source_path(schema));
    ck_assert_msg(run.status == 0, "%.2000s", run.err);
}

START_TEST(json_and_csv_carry_objects_typed)
{
    make_library();
    write_file("t/theme.json", "{\"extends\": \"dungeon\", \"kinds\": {"
                               "\"enemy\": {\"properties\": {\"prefab\": \"Foe\", \"wave\": 4}},"
                               "\"eel\": {\"properties\": {\"prefab\": \"Eel\"}, \"collider\": "
                               "{\"rect\": [2, 4, 12, 8]}}}}");
    g_auto(Run) run =
        run_roomsmith("export", "lib", "--theme", "./t", "--format", "json,csv", "--out", "out");
    ck_assert_msg(run.status == 0, "%s", run.err);
    g_autofree char *json = read_file("out/objects.json");
    g_strdelimit(json, "\"", '\'');
    assert_contains(json,
                    "'properties': {'difficulty': 3, 'focus': [4, 1], 'object': 'a big table'}");
    assert_contains(json, "{'type': 'door', 'id': 'gate', 'x': 136, 'y': 40,");
    assert_contains(json,
                    "'x': 40, 'y': 24, 'cell': [2, 1], 'properties': {'prefab': 'Foe', 'wave': 2, "
                    "'patrol': [[2, 1], [6, 1], [6, 3]]}}");
    assert_contains(json,
                    "'facing': 'west', 'colliders': [{'kind': 'object', 'rect': [66, 36, 12, 8]}], "
                    "'properties': {'prefab': 'Eel', 'wave': 4}}");
    assert_contains(
        json, "'x': 40, 'y': 32, 'cell': [1, 1], 'size': [48, 32], 'properties': {'starts': 2}");
    assert_contains(json, "'shape': 'polygon', 'points': [[16, 16], [64, 16], [16, 48]]");
    assert_contains(
        json, "'x': 32, 'y': 56, 'cell': [1, 3], 'properties': {'holds': ['coins', 'heart']}");
    g_autofree char *csv = read_file("out/objects.objects.csv");
    assert_contains(csv, "entity-id,1,,,,,,gate\n");
    assert_contains(csv, "entity,5,trigger,100,32,40,32,ellipse\n");
    assert_schema_holds("docs/schemas/finished-room.schema.json", "out/objects.json");
    assert_schema_holds("docs/schemas/library-index.schema.json", "out/library.index.json");
    assert_schema_holds("docs/schemas/theme.schema.json", "t/theme.json");
    assert_schema_holds("docs/schemas/kinds.schema.json", "lib/kinds.json");
}
END_TEST

START_TEST(a_level_keeps_objects_under_ids_of_its_own_with_the_kinds_beside_it)
{
    copy_fixture("kinds.json");
    write_file("lib/a.room", "format: 2\nat: 3,2 id=gate\nobject: lever 1,1 opens=gate\n"
                             "object: grunt 5,1 facing=east patrol=\"5,1 5,3\"\n---\n"
                             "##+####\n#..#..#\n+..+..+\n#..#..#\n####+##\n");
    write_file("lib/more/kinds.json", "{\"kinds\": {\"bat\": {\"fields\": {\"n\": \"int\"}}}}");
    write_file("lib/more/b.room",
               "format: 2\nobject: bat 2,2 n=3\n---\n##+##\n#...#\n+...+\n#...#\n##+##\n");
    write_file("d.dungeon.json",
               "{\"library\": \"lib\", \"levels\": [{\"architect\": \"grow\", \"rooms\": 12}]}");
    g_auto(Run) run = run_roomsmith("dungeon", "d.dungeon.json", "--seed", "3", "--out", "out");
    ck_assert_msg(run.status == 0, "%s", run.err);
    g_auto(Run) check = run_roomsmith("check", "out/level-1.room");
    ck_assert_msg(check.status == 0, "%s%s", check.out, check.err);

    g_autoptr(RsRoom) level = rs_room_load("out/level-1.room", NULL, NULL);
    guint expected = 0, plain = 0;
    RS_ARRAY_EACH (const RsPlacement, placement, level->placements) {
        plain += g_str_equal(placement->file, "a.room");
        expected += g_str_equal(placement->file, "a.room") ? 2 : 1;
    }
    ck_assert(plain >= 2 && plain < level->placements->len);
    ck_assert_uint_eq(level->objects->len, expected);
}
END_TEST

TEST_SUITE(json_and_csv_carry_objects_typed,
           a_level_keeps_objects_under_ids_of_its_own_with_the_kinds_beside_it)
