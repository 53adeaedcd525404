/* What LDtk and its loaders need of a project. test_export_formats.c has its picture and schema. */
#include "support/support.h"

static void export_and_judge(const char *sample, const char *verdict)
{
    need_program("/usr/bin/python3");
    g_auto(Run) export = run_roomsmith("export", "lib", "-t", "dungeon", "-f", "ldtk", "-o", "out");
    ck_assert_msg(export.status == 0, "%s", export.err);
    g_auto(Run) run = run_program("/usr/bin/python3", source_path("tests/cli/judge_ldtk.py"),
                                  "out/library.ldtk", sample);
    ck_assert_msg(run.status == 0, "%s", run.err);
    assert_contains(run.out, verdict);
}

/* Their doors and headers have other properties, some with names that are one identifier. */
static void write_unlike_rooms(void)
{
    write_file("lib/a.room", "by: me\na-b: 1\nat: 1,0 key=red\n---\n#+#\n#.#\n#+#\n#.#\n###\n");
    write_file("lib/b.room", "a_b: 2\nroomsmith-file: x\nat: 1,0 weight=3\n---\n#+#\n#S#\n###\n");
}

START_TEST(every_instance_has_every_field_of_its_definition)
{
    write_unlike_rooms();
    export_and_judge(NULL, "2 levels");
}
END_TEST

/* The second set of kinds gives the same names other meanings. */
static void write_objects(void)
{
    write_file("lib/kinds.json", "{\"enums\": {\"loot\": [\"coins\", \"red-key\"]},"
                                 " \"room\": {\"boss\": \"ref\", \"difficulty\": {\"type\": "
                                 "\"int\", \"default\": 1, \"max\": 5}},"
                                 " \"kinds\": {\"enemy\": {\"abstract\": true, \"fields\": "
                                 "{\"wave\": \"int\", \"patrol\": \"path\"}},"
                                 " \"grunt\": {\"extends\": \"enemy\", \"fields\": {\"tint\": "
                                 "\"colour\", \"post\": \"cell\"}},"
                                 " \"unused\": {}, \"Collider\": {\"shape\": \"area\"},"
                                 " \"lever\": {\"fields\": {\"opens\": {\"type\": \"ref\", \"to\": "
                                 "\"door\", \"list\": true},"
                                 " \"holds\": {\"type\": \"loot\", \"list\": true}}}}}");
    write_file(
        "lib/c.room",
        "format: 2\nboss: chief\nat: 1,0 id=gate\n"
        "object: grunt 1.5,1 id=chief facing=west wave=2 patrol=\"1,1 2.5,1\" tint=#cc444480 "
        "post=2,1\n"
        "object: grunt 1,1 wave=soon\nobject: Collider 1,1 3x2\n"
        "object: lever 1,1 opens=\"gate, gone\" holds=\"red-key, coins\"\n---\n#+##\n#..#\n####\n");
    write_file("lib/other/kinds.json", "{\"enums\": {\"loot\": [\"gem\"]}, \"kinds\": {\"lever\": "
                                       "{\"fields\": {\"holds\": \"loot\"}}}}");
    write_file("lib/other/d.room", "format: 2\nobject: lever 0,0 holds=gem\n---\n.\n");
}

static void assert_value(const char *project, const char *name, const char *type, const char *value)
{
    g_autofree char *pattern = g_strdup_printf(
        "\"%s\", \"__type\": \"%s\", \"defUid\": \\d+, \"__value\": \\Q%s", name, type, value);
    ck_assert_msg(g_regex_match_simple(pattern, project, 0, 0), "no %s", pattern);
}

START_TEST(objects_are_typed_entities)
{
    write_objects();
    export_and_judge(NULL, "2 levels");
    g_autofree char *project = read_file("out/library.ldtk");
    assert_value(project, "difficulty", "Int", "1,");
    assert_value(project, "boss", "EntityRef", "{");
    assert_value(project, "wave", "Int", "2,");
    assert_value(project, "wave_\\d+", "String", "\"soon\"");
    assert_value(project, "facing", "LocalEnum.direction", "\"west\"");
    assert_value(project, "tint", "Color", "\"#CC4444\"");
    assert_value(project, "post", "Point", "{\"cx\": 2, \"cy\": 1}");
    assert_value(project, "patrol", "Array<Point>",
                 "[{\"cx\": 1, \"cy\": 1}, {\"cx\": 2, \"cy\": 1}]");
    assert_value(project, "holds", "Array<LocalEnum.loot>", "[\"red_key\", \"coins\"]");
    assert_value(project, "holds_\\d+", "LocalEnum.loot_2", "\"gem\"");
    assert_value(project, "roomsmith_object", "String", "\"object: grunt 1.5,1 id=chief ");
    assert_value(project, "roomsmith_kinds", "String", "\"{");
    assert_contains(project, "\"px\": [40, 32], \"width\": 48, \"height\": 32");
    assert_contains(project, "\"__tags\": [\"grunt\", \"enemy\"]");
    assert_contains(project, "{\"identifier\": \"unused\"");
}
END_TEST

START_TEST(every_key_that_ldtk_writes_is_written)
{
    write_objects();
    write_unlike_rooms();
    export_and_judge(shared_path("data/maps/ldtk/Typical_TopDown_example.ldtk"), "4 levels");
}
END_TEST

START_TEST(level_files_lie_where_ldtk_keeps_them)
{
    write_unlike_rooms();
    for (int i = 0; i < 260; i++) {
        g_autofree char *path = g_strdup_printf("lib/deep/down/%d.room", i);
        write_file(path, "#+#\n");
    }
    export_and_judge(NULL, "262 levels");
    ck_assert(g_file_test("out/library/deep_down_7.ldtkl", G_FILE_TEST_EXISTS));
}
END_TEST

TEST_SUITE(objects_are_typed_entities, every_instance_has_every_field_of_its_definition,
           every_key_that_ldtk_writes_is_written, level_files_lie_where_ldtk_keeps_them)
