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

START_TEST(objects_are_typed_nodes_and_instances)
{
    const char *sample = source_path("scripts/consumer_checks/sample/scenes");
    g_auto(Run) run = run_roomsmith("export", sample, "-t", "dungeon", "-f", "godot", "-o", "out");
    ck_assert_msg(run.status == 0, "%s", run.err);
    g_autofree char *scene = read_file("out/ambush.tscn");
    const char *const parts[] = {
        "[ext_resource type='PackedScene' path='res://grunt.tscn' id='scene_1']",
        "node_paths=PackedStringArray('patrol', 'guards') instance=ExtResource('scene_1')]",
        "\nwave = 2\nspeed = 1.5\ntint = Color(0.8, ",
        "\nholds = ['coins', 'key']\npatrol = NodePath('../../Paths/patrol_1')\n",
        "\nguards = NodePath('../door_1')\npost = Vector2i(3, 4)\n",
        "{'facing': 'west', 'wave': 1, 'speed': 2.0}",
        "0, 0, 0, 0, 40, 40, 0, 0, 0, 0, 104, 40, 0, 0, 0, 0, 104, 72)",
        "[node name='trigger_7' type='Area2D' parent='Entities']",
        "size = Vector2(48, 32)",
        "radius = 16\n",
        "polygon = PackedVector2Array(-24, -16, 24, -16, -24, 16)",
        "'difficulty': 3}",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *part = g_strdelimit(g_strdup(parts[i]), "'", '"');
        assert_contains(scene, part);
    }
}
END_TEST

START_TEST(a_theme_gives_a_kind_its_scene_or_collider)
{
    rs_theme_unref(
        theme_from_text("{'tile_size': [8, 8], 'sheets': {'s': {'image': 'sheet.png'}},"
                        " 'tiles': {'a': {'at': [0, 0]}}, 'markers': {'floor': {'tile': 'a'}},"
                        " 'kinds': {'grunt': {'scene': 'foes/imp.tscn'}, 'crate': {'collider': "
                        "{'rect': [1, 2, 6, 5]}}}}"));
    write_file("lib/kinds.json",
               "{\"kinds\": {\"grunt\": {\"scene\": \"res://grunt.tscn\"}, \"crate\": {}}}");
    write_file("lib/a.room", "format: 2\nobject: grunt 0,0\nobject: crate 1,0\n---\n..\n");
    export_library("test");
    g_autofree char *scene = read_file("out/a.tscn");
    assert_contains(scene, "path=\"res://foes/imp.tscn\"");
    assert_contains(scene, "parent=\"Entities/crate_2\"]\nposition = Vector2(-12, -4)\n");
    assert_contains(scene, "vertices = PackedVector2Array(3, 3, 5, 3, 5, 5, 3, 5)");
    assert_contains(scene, "polygon = PackedVector2Array(9, 2, 15, 2, 15, 7, 9, 7)");
}
END_TEST

TEST_SUITE(a_theme_gives_a_kind_its_scene_or_collider, objects_are_typed_nodes_and_instances,
           navigation_joins_what_can_be_walked_and_walls_stop_light,
           tall_tiles_sort_by_their_feet_and_what_is_above_after_all_of_them)
