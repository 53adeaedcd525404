/* What a game needs of a scene. test_export_formats.c has its picture, and scripts/consumers runs
 * Godot itself. */
#include "support/support.h"

static void export_library(const char *theme)
{
    g_auto(Run) run = run_roomsmith("export", "lib", "-t", theme, "-f", "godot,json", "-o", "out");
    ck_assert_msg(run.status == 0, "%s", run.err);
}

START_TEST(navigation_joins_what_can_be_walked_and_walls_stop_light)
{
    need_program("/usr/bin/python3");
    g_autofree char *markers = read_file(source_path("rooms/" RS_MARKERS_FILE));
    write_file("lib/" RS_MARKERS_FILE, markers);
    write_file("lib/solid.room", "##\n");
    write_file("lib/doors.room", "#++#+#\n+....#\n#.O~.+\n##+###\n#...#\n#####\n");
    for (int seed = 0; seed < 12; seed++) {
        g_autoptr(RsRoom) room = random_room(seed, 9 + seed, 14, RS_MARKERS_MAX);
        g_autofree char *path = g_strdup_printf("lib/%d.room", seed);
        g_autoptr(GError) error = NULL;
        save_room(room, path, &error);
        assert_ok(error);
    }
    export_library("dungeon");
    g_auto(Run) run =
        run_program("/usr/bin/python3", "-B", source_path("tests/cli/judge_godot.py"), "out");
    ck_assert_msg(run.status == 0, "%s", run.err);
    assert_contains(run.out, "14 scenes");
}
END_TEST

START_TEST(tall_tiles_sort_by_their_feet_and_what_is_above_after_all_of_them)
{
    rs_theme_unref(
        theme_from_text("{'tile_size': [8, 8], 'sheets': {'s': {'image': 'sheet.png'}},"
                        " 'tiles': {'a': {'at': [0, 0]}, 'tower': {'at': [1, 0], 'size': [1, 3]}},"
                        " 'markers': {'floor': {'tile': 'a'}, 'wall': {'tile': 'tower'}},"
                        " 'rules': [{'on': 'floor', 'layer': 'above', 'tile': 'a'}]}"));
    write_file("lib/a.room", ".\n.\n#\n");
    export_library("test");
    g_autofree char *scene = read_file("out/a.tscn");
    const char *sorted = "\" type=\"TileMapLayer\" parent=\".\"]\nz_index = 10\n"
                         "y_sort_enabled = true\ny_sort_origin = ";
    const char *const layers[][2] = {
        {"walls_up1", "8\n"}, {"walls_up2", "16\n"}, {"above", "88\n"}};
    for (gsize i = 0; i < G_N_ELEMENTS(layers); i++) {
        g_autofree char *node = g_strconcat(layers[i][0], sorted, layers[i][1], NULL);
        assert_contains(scene, node);
    }
}
END_TEST

TEST_SUITE(navigation_joins_what_can_be_walked_and_walls_stop_light,
           tall_tiles_sort_by_their_feet_and_what_is_above_after_all_of_them)
