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

START_TEST(every_key_that_ldtk_writes_is_written)
{
    write_unlike_rooms();
    export_and_judge(shared_path("data/maps/ldtk/Typical_TopDown_example.ldtk"), "2 levels");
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

TEST_SUITE(every_instance_has_every_field_of_its_definition, every_key_that_ldtk_writes_is_written,
           level_files_lie_where_ldtk_keeps_them)
