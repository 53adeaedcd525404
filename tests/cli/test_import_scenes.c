/* Importing Unity's and Godot's scenes, and our own exports once they were edited. */

#include "learning.h"

#include "io/json.h"
#include "io/png_read.h"

/* A seed of the fuzzer is a scene, a form feed, and the file that the scene refers to. */
static RsImage *write_project(const char *seed, const char *scene, const char *other)
{
    g_autofree char *text = read_file(source_path(seed));
    g_auto(GStrv) halves = g_strsplit(text, "\f", 2);
    write_file(scene, halves[0]);
    write_file(other, halves[1]);
    write_test_sheet("Assets/sheet.png", 64, 64);
    return rs_png_load("Assets/sheet.png", NULL);
}

static char *import(const char *path, const char *legend)
{
    return learn(path, legend, NULL);
}

START_TEST(a_unity_prefab_gives_its_layers_flips_colliders_and_objects)
{
    g_autoptr(RsImage) sheet = write_project("tests/fuzz/inputs/unity/seed",
                                             "Assets/Rooms/a.prefab", "Assets/sheet.png.meta");
    write_file("Assets/Bat.prefab", "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n");
    write_file("Assets/Bat.prefab.meta", "fileFormatVersion: 2\r\nguid: cc\r\n");
    write_file("Assets/Tiles/t.asset",
               "%YAML 1.1\n--- !u!114 &11400000\nMonoBehaviour:\n  m_Name: Stone\n");
    write_file("Assets/Tiles/t.asset.meta", "fileFormatVersion: 2\nguid: bb\n");
    g_autofree char *said = import(
        "Assets", "{\"collider\": \"wall\", \"layer:Rocks\": \"door\", \"Stone\": \"floor\"}");
    assert_file_has("out/Rooms/a.room", "---\n##+\n...\n");
    assert_file_has("out/Rooms/a.room", "object: Bat 2,1 health=3 name=\"Bat (2)\"\n");
    assert_file_has("out/Rooms/a.room", "object: Trap 0,1 2x1 delay=0.5\n");
    assert_contains(said, "1 colour of single tiles (\"Rocks\")");
    assert_contains(said, "1 script field holding a list, a structure or an asset (\"targets\")");
    assert_contains(said, "1 file with no tiles (\"Bat.prefab\")");
    g_autoptr(RsImage) expected = rs_image_new(48, 32);
    const RsTurn turns[] = {RS_TURN_FLIP_X, RS_TURN_270, RS_TURN_NONE};
    for (int x = 0; x < 3; x++) {
        rs_image_draw(expected, 16 * x, 0, sheet, (RsRect){16, 32, 16, 16}, turns[x]);
        rs_image_draw(expected, 16 * x, 16, sheet, (RsRect){0, 0, 16, 16}, RS_TURN_NONE);
    }
    g_autoptr(RsImage) got = draw_learned("out/Rooms/a.room");
    assert_same_image(got, expected);
}
END_TEST

START_TEST(a_real_unity_room_comes_in_by_its_signs)
{
    g_autofree char *said = import(shared_path("data/maps/unity/Example2/Room templates"),
                                   "{\"collider\": \"wall\", \"layer:Floor\": \"floor\"}");
    assert_file_has("out/Room 1.room", "---\n########\n########\n#......#\n");
    assert_contains(said, "of 82 tiles");
    assert_contains(said, "2 scripts on the room or its layers");
}
END_TEST

START_TEST(a_godot_scene_gives_its_layers_flips_data_and_objects)
{
    g_autoptr(RsImage) sheet =
        write_project("tests/fuzz/inputs/godot/seed", "Assets/rooms/a.tscn", "Assets/a.tres");
    write_file("Assets/project.godot", "");
    g_autofree char *said = import("Assets/rooms/a.tscn",
                                   "{\"collider\": \"wall\", \"property:kind=lava\": \"pit\", "
                                   "\"tileset:sheet:4\": \"door\", \"tileset:Grass\": \"floor\"}");
    assert_file_has("out/a.room", "---\n##~~+\n.....\n.....\n.....\n");
    assert_file_has("out/a.room", "music: café \"two\"\n");
    assert_file_has("out/a.room",
                    "object: bat 1,2 health=3 loot=\"coin, key\" guards=Trap name=Bat2\n");
    assert_file_has("out/a.room", "object: Trap 2,1 2x1 id=Trap\n");
    assert_file_has("out/themes/look/theme.json", "250");
    assert_contains(said, "1 value of a type that no field has (\"notes\")");
    assert_contains(said, "1 node with no place in the room (\"Timer\")");
    g_autoptr(RsImage) expected = rs_image_new(80, 64);
    RS_RECT_EACH (at, ((RsRect){0, 0, 5, 4}))
        rs_image_draw(expected, 16 * at.x, 16 * at.y, sheet, (RsRect){3, 5, 16, 16}, RS_TURN_NONE);
    const RsTurn turns[] = {RS_TURN_FLIP_X, RS_TURN_90, RS_TURN_FLIP_X, RS_TURN_270};
    for (int x = 0; x < 4; x++)
        rs_image_draw(expected, 16 * x, 0, sheet, (RsRect){16, 0, 16, 16}, turns[x]);
    rs_image_draw(expected, 64, 0, sheet, (RsRect){0, 16, 16, 16}, RS_TURN_NONE);
    rs_image_draw(expected, 16, 32, sheet, (RsRect){32, 16, 16, 32}, RS_TURN_NONE);
    rs_image_draw(expected, 32, 32, sheet, (RsRect){32, 16, 16, 32}, RS_TURN_DIAGONAL);
    g_autoptr(RsImage) got = draw_learned("out/a.room");
    assert_same_image(got, expected);
}
END_TEST

START_TEST(the_layers_of_an_older_tile_map_are_read_with_no_tile_set)
{
    write_file("a.tscn", "[gd_scene format=3]\n[node name=\"Map\" type=\"TileMap\"]\nformat = 2\n"
                         "layer_0/name = \"Walls\"\n"
                         "layer_0/tile_data = PackedInt32Array(-1, 0, 0, 1, 65536, 0)\n");
    write_file("legend.json", "{\"layer:Walls\": \"wall\"}");
    g_auto(Run) run = run_roomsmith("import", "a.tscn", "--out", "out", "--legend", "legend.json");
    ck_assert_int_eq(run.status, 0);
    assert_file_has("out/a.room", "---\n#\n  #\n");
}
END_TEST

/* Replaces the first `old` in the file. */
static void change(const char *path, const char *old, const char *now)
{
    g_autofree char *text = read_file(path);
    g_autoptr(GString) changed = g_string_new(text);
    ck_assert(g_string_replace(changed, old, now, 1));
    write_file(path, changed->str);
}

START_TEST(a_scaled_tilemap_covers_more_cells_and_lists_and_prefabs_are_counted)
{
    g_autoptr(RsImage) sheet =
        write_project("tests/fuzz/inputs/unity/seed", "Assets/a.prefab", "Assets/sheet.png.meta");
    change("Assets/a.prefab", "  m_Father: {fileID: 11}\n",
           "  m_Father: {fileID: 11}\n  m_LocalScale: {x: 2, y: 1}\n");
    change("Assets/a.prefab", "health", "loot.Array.size");
    change("Assets/a.prefab", "m_AllTileFlags: 1}", "m_ObjectToInstantiate: {guid: cc}}");
    g_autofree char *said = import("Assets", "{\"layer:Rocks\": \"wall\", \"*\": \"floor\"}");
    assert_file_has("out/a.room", "---\n######\n ...\n");
    assert_contains(said, "1 tilt of whole layers, or scale of their art (\"Rocks\")");
    assert_contains(said, "\"loot.Array.size\"");
    assert_contains(said, "1 GameObject that a tile instantiates");
}
END_TEST

START_TEST(a_godot_layer_with_collisions_off_has_no_colliders)
{
    g_autoptr(RsImage) sheet =
        write_project("tests/fuzz/inputs/godot/seed", "Assets/a.tscn", "Assets/a.tres");
    change("Assets/a.tscn", "z_index = 1\n", "collision_enabled = false\ny_sort_enabled = true\n");
    change("Assets/a.tres", "2:1/0 = 0\n", "2:1/0 = 0\n2:1/0/z_index = 2\n");
    g_autofree char *said = import("Assets/a.tscn", "{\"collider\": \"wall\", \"*\": \"floor\"}");
    assert_file_has("out/a.room", "---\n.....\n");
    assert_contains(said, "1 setting of Godot's own on layers (\"y_sort_enabled\")");
    assert_contains(said, "1 setting of Godot's own on tiles (\"z_index\")");
}
END_TEST

START_TEST(the_layers_of_an_older_tile_map_are_stacked_by_their_z_index)
{
    g_autoptr(RsImage) sheet =
        write_project("tests/fuzz/inputs/godot/seed", "Assets/a.tscn", "Assets/a.tres");
    write_file("Assets/a.tscn",
               "[gd_scene format=3]\n[ext_resource path=\"res://a.tres\" id=\"1\"]\n"
               "[node name=\"Map\" type=\"TileMap\"]\ntile_set = ExtResource(\"1\")\n"
               "layer_0/z_index = 1\nlayer_0/tile_data = PackedInt32Array(0, 65536, 0)\n"
               "layer_1/tile_data = PackedInt32Array(0, 0, 1)\n");
    g_free(import("Assets/a.tscn", "{\"*\": \"floor\"}"));
    g_autoptr(RsImage) expected = rs_image_new(16, 16);
    rs_image_draw(expected, 0, 0, sheet, (RsRect){16, 0, 16, 16}, RS_TURN_NONE);
    g_autoptr(RsImage) got = draw_learned("out/a.room");
    assert_same_image(got, expected);
}
END_TEST

START_TEST(what_holds_no_map_or_is_damaged_is_named)
{
    static const char *const cases[][3] = {
        {"a.asset", "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n", "a Unity asset with no Tilemap"},
        {"b.prefab", "%YAML 1.1\n--- !u!114 &1\nMonoBehaviour: {m_Name: Palette Settings}\n",
         "a Unity tile palette"},
        {"a.prefab", "\x01\x02\x03\x04\xff", "Force Text"},
        {"a.unity", "%YAML 1.1\n--- !u!1 &1\nGameObject:\n  a: {b: ]\n", "a.unity:4:10: error"},
        {"a.tscn", "[gd_scene format=3]\n[node name=\"A\"]\nx = Vector2(1,", "a.tscn:3:15: error"},
        {"b.tscn", "[gd_scene format=3]\n[node name=\"A\"]\n", "scene with no TileMapLayer"},
        {"c.tscn", "[gd_scene format=2]\n[node name=\"A\" type=\"TileMap\"]\n", "Godot 3"},
        {"d.tscn", "[gd_scene]\n[node name=\"A\"]\ntile_map_data = PackedByteArray(0, 0, 1)",
         "d.tscn:2:1: error: the tile data of \"A\" is cut short"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file(cases[i][0], cases[i][1]);
        g_auto(Run) run = run_roomsmith("import", cases[i][0], "--out", "out");
        ck_assert_int_eq(run.status, 1);
        assert_contains(run.err, cases[i][2]);
    }
}
END_TEST

static void export_library(const char *format)
{
    write_file(
        "lib/kinds.json",
        "{\"room\": {\"depth\": \"int\"}, \"enums\": {\"mood\": [\"calm\", \"very cross\"]},"
        "\"kinds\": {\"zone\": {\"shape\": \"area\"}, \"door\": {\"fields\": {\"cost\": \"int\"}},"
        "\"pen\": {\"shape\": \"area\", \"scene\": \"pen.tscn\"},"
        "\"grunt\": {\"fields\": {\"patrol\": \"path\", \"tint\": \"colour\", "
        "\"guards\": \"ref\", \"its-mood\": \"mood\"}}}}");
    write_file("lib/b.room", "###\n#.#\n###\n");
    write_file(
        "lib/a.room",
        "format: 2\ndepth: 1\nat: 3,0 id=gate\nat: 3,0 cost=2\n"
        "object: grunt 1,1 facing=west patrol=\"1.5,1 3,1\" tint=#11223380 "
        "guards=gate its-mood=calm\nobject: zone 2,1 2x1\n"
        "object: zone 1,1 3x1.5 ellipse\nobject: zone 1,1 2x2 ellipse\nobject: pen 1.25,1 2x2\n"
        "---\n###+##\n#....#\n#....#\n######\n");
    g_auto(Run) run =
        run_roomsmith("export", "lib", "--theme", "dungeon", "--format", format, "--out", "out");
    ck_assert_msg(run.status == 0, "%s", run.err);
    g_auto(Run) back = run_roomsmith("import", "out", "--out", "same");
    g_autofree char *original = read_file("lib/a.room");
    assert_file_has("same/a.room", strstr(original, "depth"));
    assert_contains(back.out, "Left out: nothing");
}

/* The first item, at any depth, that is called `name` and has the member `key`. */
static cJSON *find(cJSON *node, const char *name, const char *key)
{
    const char *own = cJSON_GetStringValue(cJSON_GetObjectItem(node, "__identifier"));
    cJSON *found = g_strcmp0(own, name) == 0 && cJSON_HasObjectItem(node, key) ? node : NULL;
    for (cJSON *child = node->child; child && !found; child = child->next)
        found = find(child, name, key);
    return found;
}

static void edit(cJSON *within, const char *name, const char *key, const char *json)
{
    cJSON *item = find(within, name, key);
    ck_assert_msg(item, "there is no %s", name);
    cJSON_ReplaceItemInObject(item, key, cJSON_Parse(json));
}

START_TEST(edits_made_in_ldtk_come_back_or_are_counted)
{
    export_library("ldtk");
    g_autoptr(GDir) listing = g_dir_open("out", 0, NULL);
    const char *name = g_dir_read_name(listing);
    while (!g_str_has_suffix(name, ".ldtk"))
        name = g_dir_read_name(listing);
    g_autofree char *path = g_build_filename("out", name, NULL);
    g_autofree char *text = read_file(path);
    g_autoptr(cJSON) project = cJSON_Parse(text);
    cJSON *grunt = find(project, "grunt", "px");
    g_autofree char *zone =
        g_strdup_printf("{\"entityIid\": \"%s\"}",
                        cJSON_GetObjectItem(find(project, "zone", "px"), "iid")->valuestring);
    edit(grunt, "grunt", "px", "[28, 40]");
    edit(grunt, "facing", "__value", "\"north\"");
    edit(grunt, "patrol", "__value", "[{\"cx\": 1, \"cy\": 2}, {\"cx\": 4, \"cy\": 2}]");
    edit(grunt, "tint", "__value", "\"#FF0000\"");
    edit(grunt, "guards", "__value", zone);
    edit(grunt, "its_mood", "__value", "\"very_cross\"");
    edit(project, "zone", "width", "64");
    edit(project, "depth", "__value", "4");
    edit(project, "door", "px", "[0, 0]");
    edit(project, "cost", "__value", "9");
    g_autofree char *edited = rs_json_print(project);
    write_file(path, edited);
    g_auto(Run) run = run_roomsmith("import", path, "--out", "back");
    const char *back = "back/a.room";
    g_autoptr(RsRoom) room = rs_room_load(back, NULL, NULL);
    assert_file_has(back,
                    "object: grunt 1.25,2 facing=north patrol=\"1,2 4,2\" tint=#ff0000 guards=");
    assert_file_has(back, " its-mood=\"very cross\"\nobject: zone 1,1 4x1 id=");
    assert_file_has(back, "depth: 4\n");
    ck_assert_str_eq(rs_object_get(&g_array_index(room->objects, RsObject, 0), "guards"),
                     g_array_index(room->objects, RsObject, 1).id);
    assert_contains(run.out, "1 move of entities that markers or the theme give (\"door\")");
    assert_contains(run.out, "1 field of entities that markers or the theme give (\"cost\")");
}
END_TEST

START_TEST(edits_made_in_godot_come_back)
{
    export_library("godot");
    g_autofree char *text = read_file("out/a.tscn");
    g_autoptr(GString) scene = g_string_new(text);
    ck_assert(
        g_string_replace(scene, "position = Vector2(24, 24)", "position = Vector2(40, 40)", 0));
    ck_assert(g_string_replace(scene, "\"calm\"", "\"very cross\"", 0));
    g_string_append(scene, "\n[node name=\"bat\" type=\"Marker2D\" parent=\"Actors\"]\n"
                           "position = Vector2(72, 40)\n");
    write_file("out/a.tscn", scene->str);
    g_auto(Run) run = run_roomsmith("import", "out/a.tscn", "--out", "back");
    assert_file_has("back/a.room",
                    "object: grunt 2,2 facing=west patrol=\"1.5,1 3,1\" tint=#11223380 "
                    "guards=gate its-mood=\"very cross\"\n");
    assert_contains(run.out, "Left out: nothing");
    assert_file_has("back/a.room", "object: bat 4,2\n");
}
END_TEST

TEST_SUITE(a_unity_prefab_gives_its_layers_flips_colliders_and_objects,
           a_real_unity_room_comes_in_by_its_signs,
           a_godot_scene_gives_its_layers_flips_data_and_objects,
           the_layers_of_an_older_tile_map_are_read_with_no_tile_set,
           a_scaled_tilemap_covers_more_cells_and_lists_and_prefabs_are_counted,
           a_godot_layer_with_collisions_off_has_no_colliders,
           the_layers_of_an_older_tile_map_are_stacked_by_their_z_index,
           what_holds_no_map_or_is_damaged_is_named, edits_made_in_ldtk_come_back_or_are_counted,
           edits_made_in_godot_come_back)
