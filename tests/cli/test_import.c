#include "model/library.h"
#include "roll/roll.h"
#include "support/support.h"

#define assert_status(run, expected) \
    ck_assert_msg((run).status == (expected), "exit %d: %.2000s", (run).status, (run).err)

static RsRoom *load_room(const char *path)
{
    g_autoptr(GError) error = NULL;
    RsRoom *room = rs_room_load(path, NULL, &error);
    assert_ok(error);
    return room;
}

static const char *marker_at(const RsRoom *room, int x, int y)
{
    return room->markers->markers[rs_room_get(room, x, y)].name;
}

START_TEST(with_no_legend_the_symbols_are_listed_and_a_legend_proposed)
{
    write_file("a.txt", "xxx\n*\"x\n");
    g_auto(Run) run = run_roomsmith("import", "a.txt", "--out", "out");
    assert_status(run, 1);
    assert_contains(run.out, "4  \"x\"");
    assert_contains(run.err, "out/legend.json");
    assert_file_has("out/legend.json",
                    "{\n  \"x\": \"\",\n  \"\\\"\": \"\",\n  \"\\\\*\": \"\"\n}\n");
    g_auto(Run) blank =
        run_roomsmith("import", "a.txt", "--out", "out", "--legend", "out/legend.json");
    assert_status(blank, 1);
    ck_assert(!g_file_test("out/a.room", G_FILE_TEST_EXISTS));

    write_file("out/legend.json", "half filled in");
    g_auto(Run) again = run_roomsmith("import", "a.txt", "--out", "out");
    assert_contains(again.err, "out/legend-2.json");
    assert_file_has("out/legend.json", "half filled in");
}
END_TEST

START_TEST(a_file_with_an_unmapped_symbol_is_reported_and_the_rest_imported)
{
    write_file("a.txt", "##\n#?\n");
    write_file("b.txt", "#.\n");
    g_auto(Run) run = run_roomsmith("import", "a.txt", "gone.txt", "b.txt", "--out", "out",
                                    "--legend", "markers");
    assert_status(run, 1);
    assert_contains(run.err, "a.txt:2:2: error: the legend has no marker for \"?\"");
    assert_contains(run.err, "gone.txt: error");
    ck_assert(!g_file_test("out/a.room", G_FILE_TEST_EXISTS));
    assert_file_has("out/b.room", "#.\n");
}
END_TEST

START_TEST(an_existing_room_is_replaced_only_when_asked)
{
    write_file("a.txt", "#.\n");
    write_file("out/a.room", "~~\n");
    g_auto(Run) kept = run_roomsmith("import", "a.txt", "--out", "out", "--legend", "markers");
    assert_status(kept, 1);
    assert_contains(kept.err, "--replace");
    assert_file_has("out/a.room", "~~\n");
    g_auto(Run) asked =
        run_roomsmith("import", "a.txt", "--out", "out", "--legend", "markers", "--replace");
    assert_status(asked, 0);
    assert_file_has("out/a.room", "#.\n");
}
END_TEST

START_TEST(two_files_of_one_name_are_an_error_but_a_folder_keeps_them_apart)
{
    write_file("in/x/a.txt", "#\n");
    write_file("in/y/a.txt", ".\n");
    write_file("in/README.txt", "Not a room.\n");
    write_file("in/tileset.json", "{}");
    write_file("in/earlier.room", "#\n");
    g_auto(Run) files = run_roomsmith("import", "in/x/a.txt", "in/y/a.txt", "--out", "out",
                                      "--legend", "markers", "--replace");
    assert_status(files, 1);
    assert_contains(files.err, "in/x/a.txt would become a.room too");
    g_auto(Run) folder = run_roomsmith("import", "in", "--out", "out", "--legend", "markers");
    assert_status(folder, 0);
    assert_file_has("out/y/a.room", ".\n");
    assert_contains(folder.out, "Imported 2 rooms");
}
END_TEST

START_TEST(an_unknown_marker_is_an_error_at_its_place_in_the_legend)
{
    write_file("a.txt", "x\n");
    write_file("l.json", "{\n  \"x\": \"wal\"}");
    g_auto(Run) run = run_roomsmith("import", "a.txt", "--out", "out", "--legend", "l.json");
    assert_status(run, 1);
    assert_contains(run.err, "l.json:2:3: error: unknown marker \"wal\"");
    assert_contains(run.err, "did you mean \"wall\"?");
}
END_TEST

START_TEST(custom_markers_are_added_where_the_rooms_land)
{
    write_file("a.txt", "wl\n");
    write_file("in/l.json", "{\"w\": \"water\", \"l\": \"lava\"}");
    write_file(
        "in/markers.json",
        "{\"markers\": [{\"character\": \"s\", \"name\": \"lava\", \"behaves_as\": \"pit\"}]}");
    write_file("out/markers.json",
               "{\"markers\": [ // mine\n{\"character\": \"W\", \"name\": \"web\"},\n]}");
    write_file("out/old.room", "Ws\n");
    g_auto(Run) run = run_roomsmith("import", "a.txt", "--out", "out", "--legend", "in/l.json");
    assert_status(run, 0);
    assert_file_has("out/markers.json", "// mine");
    g_autoptr(RsRoom) room = load_room("out/a.room");
    ck_assert_str_eq(marker_at(room, 0, 0), "water");
    ck_assert_str_eq(marker_at(room, 1, 0), "lava");
    ck_assert_int_eq(rs_room_behaviour(room, 1, 0), RS_PIT);
    g_autoptr(RsRoom) old = load_room("out/old.room");
    ck_assert_str_eq(marker_at(old, 0, 0), "web");
    ck_assert_str_eq(marker_at(old, 1, 0), "start");
}
END_TEST

START_TEST(wrong_usage_exits_with_2)
{
    g_auto(Run) no_out = run_roomsmith("import", "a.txt");
    assert_status(no_out, 2);
    g_auto(Run) split = run_roomsmith("import", "a.txt", "--out", "o", "--split", "0x3");
    assert_status(split, 2);
}
END_TEST

static void assert_same_room(const char *got_path, const char *expected_path)
{
    g_autoptr(RsRoom) got = load_room(got_path);
    g_autoptr(RsRoom) painted = load_room(expected_path);
    g_autoptr(RsRoom) expected = rs_roll(painted, painted->seed, NULL);
    g_clear_pointer(&got->source, g_bytes_unref);
    g_clear_pointer(&expected->source, g_bytes_unref);
    g_autoptr(GBytes) got_bytes = rs_room_print(got), expected_bytes = rs_room_print(expected);
    ck_assert_msg(g_bytes_equal(got_bytes, expected_bytes), "%s is not %s", got_path,
                  expected_path);
    for (int y = 0; y < got->height; y++) {
        for (int x = 0; x < got->width; x++) {
            ck_assert_str_eq(marker_at(got, x, y), marker_at(expected, x, y));
            ck_assert_int_eq(rs_room_behaviour(got, x, y), rs_room_behaviour(expected, x, y));
        }
    }
}

/* Exports the library, and imports the export folder with no legend. */
static void assert_round_trip(const char *folder, const char *format)
{
    g_autofree char *exported = g_strconcat("exported-", format, NULL);
    g_auto(Run) export = run_roomsmith("export", folder, "--theme", "dungeon", "--format", format,
                                       "--out", exported);
    assert_status(export, 0);
    g_auto(Run) import = run_roomsmith("import", exported, "--out", format);
    assert_status(import, 0);
    ck_assert_ptr_null(strstr(import.err, "left out"));
    g_autoptr(RsLibrary) library = rs_library_open(folder, NULL);
    ck_assert_uint_gt(library->entries->len, 1);
    for (guint i = 0; i < library->entries->len; i++) {
        const RsLibraryEntry *entry = rs_library_entry(library, i);
        g_autofree char *path = g_build_filename(format, entry->file, NULL);
        if (!g_str_has_prefix(entry->file, "parts/"))
            assert_same_room(path, entry->path);
    }
}

START_TEST(our_exports_come_back_whole_with_no_legend)
{
    write_file("lib/markers.json", "{\"markers\": [{\"character\": \"é\", \"name\": \"deep-lava\", "
                                   "\"behaves_as\": \"pit\"}]}");
    write_file("lib/halls/a b.room", "name: <A & \"B\"> 部屋\ntags: One, two\nseed: 4294967295\n"
                                     "origin: 1,2\nsize: 7x5\nend: amulet\ndoors: any\nauthor: me\n"
                                     "at: 3,1 key=red\n---\n\n ##+##\n #SéE#\n #####\n");
    write_file("lib/plain.room", "###\n#~#\n###\n");
    assert_round_trip("lib", "tmx");
    assert_round_trip("lib", "tmj");
    assert_round_trip("lib", "ldtk");
    assert_round_trip("lib", "csv");
}
END_TEST

static void write_library_with_objects(void)
{
    write_file("lib/kinds.json",
               "{\"format\": 1, \"enums\": {\"loot\": [\"coins\", \"red heart\"]},"
               "\"room\": {\"difficulty\": {\"type\": \"int\", \"default\": 1}}, \"kinds\": {"
               "\"grunt\": {\"fields\": {\"wave\": {\"type\": \"int\", \"default\": 1},"
               "\"patrol\": \"path\", \"home\": \"cell\", \"tint\": \"colour\", \"says\": \"text\","
               "\"asleep\": \"bool\"}}, \"trigger\": {\"shape\": \"area\"},"
               "\"lever\": {\"fields\": {\"opens\": \"ref\", \"wakes\": \"ref\"}},"
               "\"chest\": {\"fields\": {\"holds\": {\"type\": \"loot\", \"list\": true}}}}}");
    write_file("lib/a.room",
               "format: 2\ndifficulty: 3\nat: 3,0 id=gate\n"
               "object: grunt 2,1 id=boss facing=west wave=2 patrol=\"2,1 4,1 4.5,2\" home=1,2 "
               "tint=#cc444480 says=\"a, <b>\\nc\"\nobject: grunt 1,1\n"
               "object: trigger 1,1 3x2\nobject: trigger 1.5,1 2x1 ellipse\n"
               "object: trigger 1,1 polygon 0,0 2,0 1,1.5\n"
               "object: lever 4,2 opens=gate wakes=boss\n"
               "object: chest 1.5,2 holds=\"coins, red heart\"\n"
               "---\n###+##\n#....#\n#....#\n######\n");
    write_file("lib/plain.room", "###\n#.#\n###\n");
}

START_TEST(our_exports_come_back_with_their_objects_and_kinds)
{
    write_library_with_objects();
    g_autoptr(RsKinds) expected = rs_kinds_load("lib/kinds.json", NULL);
    static const char *const formats[] = {"tmx", "tmj", "ldtk", "csv", "unity", "godot"};
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        assert_round_trip("lib", formats[i]);
        g_autofree char *path = g_build_filename(formats[i], "kinds.json", NULL);
        g_autoptr(RsKinds) got = rs_kinds_load(path, NULL);
        ck_assert(got && cJSON_Compare(got->json, expected->json, TRUE));
    }
}
END_TEST

START_TEST(objects_edited_or_added_in_tiled_come_back)
{
    write_library_with_objects();
    g_auto(Run) export =
        run_roomsmith("export", "lib", "--theme", "dungeon", "--format", "tmx", "--out", "out");
    g_autofree char *text = read_file("out/a.tmx");
    g_autoptr(GString) map = g_string_new(text);
    ck_assert(g_string_replace(map, "\"wave\" type=\"int\" value=\"1\"",
                               "\"wave\" type=\"int\" value=\"7\"", 0));
    g_string_replace(map, "</map>",
                     "<objectgroup><object type=\"bat\" x=\"40\" y=\"24\"/></objectgroup></map>",
                     0);
    write_file("out/a.tmx", map->str);
    g_auto(Run) import = run_roomsmith("import", "out/a.tmx", "--out", "back");
    assert_status(import, 0);
    assert_file_has("back/a.room", "object: grunt 1,1 wave=7\n");
    assert_file_has("back/a.room", "object: bat 2,1\n");
}
END_TEST

START_TEST(the_bundled_library_survives_each_round_trip)
{
    assert_round_trip(source_path("rooms"), "tmx");
    assert_round_trip(source_path("rooms"), "tmj");
    assert_round_trip(source_path("rooms"), "ldtk");
    assert_round_trip(source_path("rooms"), "godot");
}
END_TEST

START_TEST(an_export_that_tiled_saved_again_comes_back_too)
{
    need_program("tiled");
    write_file("lib/markers.json", "{\"markers\": [{\"character\": \"L\", \"name\": \"lava\"}]}");
    write_file("lib/a.room", "name: A\nseed: 9\n---\n#L+\n #S\n");
    g_auto(Run) export =
        run_roomsmith("export", "lib", "--theme", "dungeon", "--format", "tmj", "--out", "out");
    assert_status(export, 0);
    g_auto(Run) tiled = run_program("env", "HOME=.", "QT_QPA_PLATFORM=offscreen", "tiled",
                                    "--export-map", "out/a.tmj", "out/a.tmx");
    assert_status(tiled, 0);
    g_auto(Run) import = run_roomsmith("import", "out/a.tmx", "--out", "back");
    assert_status(import, 0);
    assert_same_room("back/a.room", "lib/a.room");
}
END_TEST

START_TEST(other_tools_files_import_cell_for_cell)
{
    need_program("/usr/bin/python3");
    g_auto(Run) run = run_program("/usr/bin/python3", source_path("tests/cli/judge_import.py"),
                                  built_path("roomsmith"), shared_path("data"));
    assert_status(run, 0);
}
END_TEST

TEST_SUITE(with_no_legend_the_symbols_are_listed_and_a_legend_proposed,
           a_file_with_an_unmapped_symbol_is_reported_and_the_rest_imported,
           an_existing_room_is_replaced_only_when_asked,
           two_files_of_one_name_are_an_error_but_a_folder_keeps_them_apart,
           an_unknown_marker_is_an_error_at_its_place_in_the_legend,
           custom_markers_are_added_where_the_rooms_land, wrong_usage_exits_with_2,
           our_exports_come_back_whole_with_no_legend,
           our_exports_come_back_with_their_objects_and_kinds,
           objects_edited_or_added_in_tiled_come_back, the_bundled_library_survives_each_round_trip,
           an_export_that_tiled_saved_again_comes_back_too, other_tools_files_import_cell_for_cell)
