/* What SuperTiled2Unity, pytmx and Excalibur need of our maps, and the Unity component in Mono. */
#include "support/support.h"

/* Turned and tall tiles, each shape of collider, and a collider of an entity's type. */
static const char *const theme =
    "{'format': 1, 'tile_size': [8, 8], 'sheets': {'main': {'image': 'sheet.png'}},"
    " 'tiles': {'a': {'at': [0, 0]}, 'b': {'at': [1, 0]}, 'arrow': {'at': [2, 0]},"
    "   'tree': {'at': [4, 0], 'size': [1, 2]}, 'flame': {'frames': [[5, 0], [6, 0]]}},"
    " 'markers': {'floor': {'tile': ['a', 'b']}, 'wall': {'layout': 'rpgmaker-a2', 'at': [0, 4]},"
    "   'pit': {'tile': 'flame', 'collider': {'polygon': [[0, 2], [8, 2], [4, 8]]}},"
    "   'start': {'tile': 'tree', 'collider': {'ellipse': [1, 2, 6, 6], 'kind': 'start'}},"
    "   'obstacle': {'tile': 'tree'}, 'door': {'tile': 'b'}},"
    " 'kinds': {'crate': {'properties': {'prefab': 'Crate'}, 'offset': [0, -2],"
    "                     'collider': {'rect': [1, 2, 6, 6]}}},"
    " 'rules': [{'pattern': ['? # ?', '? . ?', '? ? ?'], 'rotate': true, 'tile': 'arrow'}]}";

static void export_library(const char *theme_name, const char *formats)
{
    rs_theme_unref(theme_from_text(theme));
    g_auto(Run) run =
        run_roomsmith("export", "lib", "--theme", theme_name, "--format", formats, "--out", "out");
    ck_assert_msg(run.status == 0, "%s", run.err);
}

static void judge(const char *formats, const char *rule)
{
    need_program("/usr/bin/python3");
    g_autofree char *room =
        read_file(source_path("scripts/consumer_checks/sample/everything.room"));
    g_autofree char *markers = read_file(source_path("rooms/" RS_MARKERS_FILE));
    g_autofree char *kinds = read_file(source_path("scripts/consumer_checks/sample/kinds.json"));
    write_file("lib/kinds.json", kinds);
    write_file("lib/halls/everything.room", room);
    write_file("lib/" RS_MARKERS_FILE, markers);
    export_library("test", formats);
    g_auto(Run) run =
        run_program("/usr/bin/python3", source_path("tests/cli/judge_consumers.py"), rule, "out");
    ck_assert_msg(run.status == 0, "%.3000s", run.err);
}

#define RULE(test, formats, rule) \
    START_TEST(test)              \
    {                             \
        judge(formats, rule);     \
    }                             \
    END_TEST

RULE(unity_gets_colliders_and_entities, "unity,json", "arrive")
RULE(unity_gets_them_from_plain_tmx_too, "tmx,json", "arrive")
RULE(tilesets_say_what_their_pictures_hold, "unity,json", "tiles")
RULE(the_unity_sheet_is_extruded, "unity,json", "extruded")
RULE(unity_has_pits_apart_from_walls_and_areas_stop_nothing, "unity,json", "physics")
RULE(unity_sorts_the_player_between_layers, "unity,json", "sorting")
RULE(unity_replaces_only_entities_by_prefabs, "unity,json", "prefabs")
RULE(objects_have_tileds_shapes_and_types, "tmx,tmj,json", "objects")
RULE(maps_say_what_an_import_needs, "tmx,json", "sources")
RULE(pytmx_can_cast_properties_and_find_ellipses, "tmx,json", "pytmx")
RULE(excalibur_finds_the_keys_that_it_requires, "tmx,tmj,json", "excalibur")

/* Writes N.room with a wall on each door whose bit is set in N, and has the component match it. */
static void assert_component_seals(const char *theme_name, const char *rows, const char *doors)
{
    need_program("mcs");
    guint count = 1U << strlen(doors);
    for (guint mask = 0; mask < count; mask++) {
        g_autofree char *text = g_strconcat("seed: 7\n---\n", rows, NULL);
        for (char *at = text + strlen(text) - strlen(rows); *at; at++)
            if (strchr(doors, *at))
                *at = mask >> (strchr(doors, *at) - doors) & 1 ? '#' : '+';
        g_autofree char *path = g_strdup_printf("lib/%u.room", mask);
        write_file(path, text);
    }
    export_library(theme_name, "unity");
    g_auto(Run) compiled = run_program("mcs", "-warn:4", "-warnaserror", "-out:SealDoors.exe",
                                       source_path("docs/examples/unity/RoomsmithDoor.cs"),
                                       source_path("tests/cli/unity/StandIns.cs"),
                                       source_path("tests/cli/unity/SealDoors.cs"));
    ck_assert_msg(compiled.status == 0, "%.3000s", compiled.err);
    g_auto(Run) run = run_program("mono", "SealDoors.exe", "out");
    ck_assert_msg(run.status == 0, "%.3000s", run.err);
    g_autofree char *verdict = g_strdup_printf("%u combinations", count);
    assert_contains(run.out, verdict);
}

START_TEST(the_component_seals_doors_with_turned_tiles)
{
    assert_component_seals("test",
                           "####aa####\n"
                           "#........#\n"
                           "#..#+#...#\n"
                           "#........#\n"
                           "b...S....#\n"
                           "#........#\n"
                           "##########\n",
                           "ab");
}
END_TEST

START_TEST(the_component_seals_close_doors_in_every_combination)
{
    assert_component_seals("dungeon",
                           "#a#b#c###\n"
                           "d.......#\n"
                           "#...S...#\n"
                           "#########\n",
                           "abcd");
}
END_TEST

TEST_SUITE(unity_gets_colliders_and_entities, unity_gets_them_from_plain_tmx_too,
           tilesets_say_what_their_pictures_hold, the_unity_sheet_is_extruded,
           unity_has_pits_apart_from_walls_and_areas_stop_nothing,
           unity_sorts_the_player_between_layers, unity_replaces_only_entities_by_prefabs,
           objects_have_tileds_shapes_and_types, maps_say_what_an_import_needs,
           pytmx_can_cast_properties_and_find_ellipses, excalibur_finds_the_keys_that_it_requires,
           the_component_seals_doors_with_turned_tiles,
           the_component_seals_close_doors_in_every_combination)
