/* Importing tiles that lie in other files: Unity's nested prefabs and variants, and Godot's
 * instanced and inherited scenes. */

#include "learning.h"

#include "io/png_read.h"

#define HEAD "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
#define INSTANCE(id, guid, parent)                                                \
    "--- !u!1001 &" #id "\nPrefabInstance:\n  m_SourcePrefab: {guid: " guid "}\n" \
    "  m_Modification:\n    m_TransformParent: {fileID: " #parent "}\n    m_Modifications:\n"
#define SET(target, path, value) \
    "    - {target: {fileID: " #target "}, propertyPath: '" path "', value: " #value "}\n"
#define STAND_IN(type, id, instance, original)                                             \
    "--- !u!4 &" #id " stripped\n" type ":\n  m_PrefabInstance: {fileID: " #instance "}\n" \
    "  m_CorrespondingSourceObject: {fileID: " #original "}\n"

static void write_prefab(const char *name, const char *text)
{
    g_autofree char *path = g_strdup_printf("Assets/%s.prefab", name);
    g_autofree char *meta = g_strconcat(path, ".meta", NULL);
    g_autofree char *guid = g_strdup_printf("fileFormatVersion: 2\nguid: %s\n", name);
    write_file(path, text);
    write_file(meta, guid);
}

/* "Room" is the fuzzer's seed: the Grid 11 at 10,20 with cells of 2, the Tilemaps Rocks (23, of
 * the GameObject 20) and Ground (33), the instance 40 of the prefab "cc", and a Trap. */
static void write_room_prefab(void)
{
    g_autofree char *text = read_file(source_path("tests/fuzz/inputs/unity/seed"));
    g_auto(GStrv) halves = g_strsplit(text, "\f", 2);
    write_prefab("Room", halves[0]);
    write_prefab("cc", HEAD "--- !u!4 &1\nTransform: {}\n--- !u!114 &2\nMonoBehaviour: {}\n");
    write_file("Assets/sheet.png.meta", halves[1]);
    write_test_sheet("Assets/sheet.png", 64, 64);
}

/* It returns what the import printed. */
static char *import(const char *path)
{
    return learn(path,
                 "{\"layer:Rocks\": \"wall\", \"layer:Walls\": \"wall\", "
                 "\"layer:Bars\": \"door\", \"*\": \"floor\"}",
                 "--replace");
}

static void assert_refused(const char *path, const char *message)
{
    g_auto(Run) run = run_roomsmith("import", path, "--out", "out");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, message);
}

START_TEST(a_unity_scene_has_the_tiles_of_its_instances_where_they_stand)
{
    write_room_prefab();
    // clang-format off
    write_file("Assets/A.unity", HEAD
               INSTANCE(100, "Room", 0) SET(11, "m_LocalPosition.x", 0)
               INSTANCE(200, "Room", 0) SET(11, "m_LocalPosition.x", 8)
               SET(11, "m_LocalPosition.y", 18) SET(11, "m_LocalRotation.x", 1)
               SET(11, "m_LocalRotation.w", 0));
    // clang-format on
    g_autofree char *said = import("Assets");
    assert_file_has("out/A.room", "---\n###\n... ...\n    ###\n");
    assert_file_has("out/A.room", "object: cc 2,1 health=3");
    assert_file_has("out/A.room", "object: cc 6,1 health=3");
    assert_file_has("out/Room.room", "---\n###\n...\n");
    assert_contains(said, "Imported 2 rooms");
}
END_TEST

START_TEST(a_variant_paints_erases_and_moves_what_its_base_has)
{
    write_room_prefab();
    // clang-format off
    write_prefab("Hall", HEAD INSTANCE(64, "Room", 0)
                 SET(33, "m_Tiles.Array.data[3].first.y", -2)
                 SET(33, "m_Tiles.Array.data[3].second.m_TileSpriteIndex", 1)
                 SET(33, "m_Tiles.Array.size", 4)
                 SET(23, "m_Tiles.Array.size", 1)
                 SET(23, "m_Tiles.Array.data[2].first.x", 9)
                 SET(53, "delay", 2) SET(42, "health", 7) SET(999, "m_Enabled", 0)
                 STAND_IN("Transform", 75, 64, 11)
                 "--- !u!1 &1\nGameObject: {m_Name: Chest}\n"
                 "--- !u!4 &2\nTransform:\n  m_GameObject: {fileID: 1}\n  m_Father: {fileID: 75}\n"
                 "  m_LocalPosition: {x: 0.5, y: -1.5}\n");
    // clang-format on
    g_autofree char *said = import("Assets/Hall.prefab");
    assert_file_has("out/Hall.room", "object: Chest 1,2\nobject: cc 2,1 health=7 name=\"Bat (2)\"\n"
                                     "object: Trap 0,1 2x1 delay=2\n---\n#\n...\n .\n");
    assert_contains(said, "1 override of something that was not found in its prefab");
    g_autoptr(RsImage) sheet = rs_png_load("Assets/sheet.png", NULL);
    g_autoptr(RsImage) expected = rs_image_new(48, 48);
    rs_image_draw(expected, 0, 0, sheet, (RsRect){16, 32, 16, 16}, RS_TURN_FLIP_X);
    rs_image_draw(expected, 16, 32, sheet, (RsRect){16, 32, 16, 16}, RS_TURN_NONE);
    for (int x = 0; x < 3; x++)
        rs_image_draw(expected, 16 * x, 16, sheet, (RsRect){0, 0, 16, 16}, RS_TURN_NONE);
    g_autoptr(RsImage) got = draw_learned("out/Hall.room");
    assert_same_image(got, expected);
}
END_TEST

/* It names the parts of the base by their ids, each XOR that of the base's instance. */
START_TEST(a_variant_of_a_variant_hides_and_removes)
{
    write_room_prefab();
    write_prefab("Hall", HEAD INSTANCE(64, "Room", 0) SET(53, "delay", 2));
    // clang-format off
    write_prefab("Ruin", HEAD INSTANCE(7, "Hall", 0) SET(84, "m_IsActive", 0)
                 "    m_RemovedComponents: [{fileID: 116}]\n");
    write_prefab("Yard", HEAD INSTANCE(7, "Hall", 0) "    m_RemovedGameObjects: [{fileID: 84}]\n");
    // clang-format on
    g_autofree char *said = import("Assets");
    assert_file_has("out/Ruin.room", "object: Trap 0.5,1 delay=2\n---\n###\n...\n");
    assert_file_has("out/Yard.room", "object: Trap 0,0 2x1 delay=2\n---\n...\n");
    assert_contains(said, "3 tiles of hidden layers");
}
END_TEST

START_TEST(an_instance_with_tiles_in_a_room_is_an_object_too)
{
    write_room_prefab();
    // clang-format off
    write_prefab("Gate", HEAD "--- !u!1 &1\nGameObject: {m_Name: Bars}\n"
                 "--- !u!4 &2\nTransform: {m_GameObject: {fileID: 1}}\n"
                 "--- !u!114 &3\nMonoBehaviour: {m_GameObject: {fileID: 1}, key: red}\n"
                 "--- !u!5 &4\nTilemap:\n  m_GameObject: {fileID: 1}\n"
                 "  m_Tiles: [{first: {x: 0, y: 0}, second: {m_TileIndex: 0}}]\n"
                 "  m_TileAssetArray: [{m_Data: {fileID: 0}}]\n");
    write_prefab("Hall", HEAD INSTANCE(64, "Room", 0) STAND_IN("Transform", 75, 64, 11)
                 INSTANCE(8, "Gate", 75) SET(2, "m_LocalPosition.y", -2) SET(3, "key", blue));
    // clang-format on
    g_autofree char *said = import("Assets/Hall.prefab");
    assert_file_has("out/Hall.room", "object: Gate 0.5,2.5 key=blue name=Bars\n");
    assert_file_has("out/Hall.room", "---\n###\n...\n +\n");
    ck_assert_ptr_null(strstr(said, "on the room or its layers"));
}
END_TEST

START_TEST(an_instance_is_placed_by_its_root_and_keeps_what_was_added_to_it)
{
    write_room_prefab();
    // clang-format off
    write_prefab("Hall", HEAD INSTANCE(64, "Room", 0) STAND_IN("Transform", 75, 64, 11)
                 INSTANCE(8, "cc", 75) SET(5, "m_LocalPosition.x", 40)
                 SET(1, "m_LocalPosition.x", 0.5) SET(1, "m_LocalPosition.y", 0.5)
                 SET(1, "m_LocalScale.x", -1) SET(1, "m_LocalEulerAnglesHint.x", 0)
                 SET(3, "m_Name", Boss) SET(3, "m_IsActive", 0) STAND_IN("GameObject", 11, 8, 3)
                 "--- !u!114 &9\nMonoBehaviour: {m_GameObject: {fileID: 11}, loot: key}\n");
    // clang-format on
    g_free(import("Assets/Hall.prefab"));
    assert_file_has("out/Hall.room", "object: cc 1,0 loot=key name=Boss flip_x=true hidden=true\n");
}
END_TEST

/* Godot 4.6 saved the scenes, and drew the pictures. */
START_TEST(inherited_and_instanced_scenes_come_in_as_godot_draws_them)
{
    g_autofree char *said = import(source_path("tests/cli/godot"));
    assert_file_has("out/hall.room", "depth: 2\nmusic: calm\nobject: bat 1,1 health=2 name=Bat\n"
                                     "object: Chest 2,1\nobject: gate 2,0 1x1 key=red name=Gate\n"
                                     "---\n##+\n#..\n");
    assert_file_has("out/level.room", "object: Chest 0,1 flip_x=true\n");
    assert_file_has("out/level.room", "object: Chest 3,2 rotation=90\n---\n+##..\n..#.#\n   ..\n");
    assert_contains(said, "Imported 4 rooms");
    assert_contains(said, "4 values in the metadata of a group");
    static const char *const pairs[][2] = {{"out/hall.room", "tests/cli/godot/hall-drawn.png"},
                                           {"out/level.room", "tests/cli/godot/level-drawn.png"}};
    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autoptr(RsImage) got = draw_learned(pairs[i][0]);
        g_autoptr(RsImage) expected = rs_png_load(source_path(pairs[i][1]), NULL);
        assert_same_image(got, expected);
    }
}
END_TEST

static void write_scene(const char *name, const char *inner, const char *nodes)
{
    g_autofree char *path = g_strconcat(name, ".tscn", NULL);
    g_autofree char *text = g_strdup_printf(
        "[gd_scene format=3]\n[ext_resource path=\"res://%s\" id=\"1\"]\n%s", inner, nodes);
    write_file(path, text);
}

#define INHERITS "[node name=\"A\" instance=ExtResource(\"1\")]\n"
#define LAYER                                       \
    "[node name=\"Walls\" type=\"TileMapLayer\"]\n" \
    "tile_map_data = PackedByteArray(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)\n"
#define CHILD(name) "[node name=\"" name "\" parent=\".\" instance=ExtResource(\"1\")]\n"

START_TEST(a_file_that_holds_itself_or_is_missing_is_named)
{
    write_prefab("A", HEAD INSTANCE(1, "B", 0));
    write_prefab("B", HEAD INSTANCE(1, "A", 0));
    assert_refused("Assets/A.prefab", "B.prefab:3:1: error: this instance makes a file hold itself "
                                      "(A.prefab > B.prefab > A.prefab)");
    write_prefab("B", HEAD INSTANCE(1, "gone", 0) SET(1, "m_Name", Cave));
    assert_refused("Assets/A.prefab",
                   "B.prefab:3:1: error: the instanced \"Cave\" was not read, nor "
                   "any tiles in it: no .meta file in the project has its guid");
    write_prefab("B", HEAD "--- !u!1 &1\nGameObject: {a: ]\n");
    assert_refused("Assets/A.prefab", "B.prefab:4:17: error: the YAML is damaged");
    write_scene("a", "b.tscn", INHERITS);
    write_scene("b", "a.tscn", INHERITS);
    assert_refused("a.tscn", "b.tscn:3:1: error: this instance makes a file hold itself "
                             "(a.tscn > b.tscn > a.tscn)");
    write_scene("b", "gone.tscn", INHERITS);
    assert_refused("a.tscn", "b.tscn:3:1: error: the instanced \"res://gone.tscn\" was not read");
    write_scene("a", "b.scn", LAYER CHILD("B"));
    write_file("legend.json", "{\"*\": \"wall\"}");
    g_auto(Run) run = run_roomsmith("import", "a.tscn", "--out", "out", "--legend", "legend.json");
    ck_assert_int_eq(run.status, 0);
    assert_contains(run.err, "it is binary; save it as .tscn");
    assert_contains(run.out, "1 instanced file that could not be read (\"res://b.scn\")");
}
END_TEST

START_TEST(instances_that_double_at_each_step_meet_a_limit)
{
    write_scene("0", "", LAYER);
    write_prefab("0", HEAD "--- !u!5 &1\nTilemap: {m_Tiles: []}\n");
    for (int i = 1; i <= 40; i++) {
        g_autofree char *name = g_strdup_printf("%d", i);
        g_autofree char *inner = g_strdup_printf("%d.tscn", i - 1);
        g_autofree char *prefab =
            g_strdup_printf("%s" INSTANCE(1, "%d", 0) INSTANCE(2, "%d", 0), HEAD, i - 1, i - 1);
        write_scene(name, inner, "[node name=\"R\" type=\"Node2D\"]\n" CHILD("A") CHILD("B"));
        write_prefab(name, prefab);
    }
    assert_refused("40.tscn", "the instances in 40.tscn come to more than 128 MB");
    assert_refused("Assets/40.prefab", "come to more than 128 MB");
}
END_TEST

TEST_SUITE(a_unity_scene_has_the_tiles_of_its_instances_where_they_stand,
           a_variant_paints_erases_and_moves_what_its_base_has,
           a_variant_of_a_variant_hides_and_removes,
           an_instance_with_tiles_in_a_room_is_an_object_too,
           an_instance_is_placed_by_its_root_and_keeps_what_was_added_to_it,
           inherited_and_instanced_scenes_come_in_as_godot_draws_them,
           a_file_that_holds_itself_or_is_missing_is_named,
           instances_that_double_at_each_step_meet_a_limit)
