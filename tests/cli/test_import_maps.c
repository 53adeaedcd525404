/* What comes in of other tools' maps: signs, objects, and the account of what does not. */
#include "model/room.h"
#include "support/support.h"

#define TILESETS                                                                            \
    "<tileset firstgid='1' name='Wall'><tile id='1'><properties><property name='collides' " \
    "type='bool' value='true'/></properties></tile><tile id='2'><objectgroup><object "      \
    "width='8' height='8'/></objectgroup></tile></tileset><tileset firstgid='11' name='Ground'/>"
#define LAYER(attributes, cells) \
    "<layer " attributes "><data encoding='csv'>" cells "</data></layer>"
#define MAP(content) "<map width='4' height='1' tilewidth='16' tileheight='16'>" content "</map>"
#define GROUND LAYER("name='ground'", "11,11,11,11")

/* In the files of these tests, ' stands for ". */
static void write_quoted(const char *path, const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    write_file(path, quoted);
}

static Run import(const char *path, const char *legend)
{
    write_quoted("l.json", legend);
    Run run = run_roomsmith("import", path, "--out", "out", "--legend", "l.json", "--replace");
    ck_assert_msg(run.status == 0, "%s", run.err);
    return run;
}

static void assert_imports(const char *path, const char *legend)
{
    g_auto(Run) run = import(path, legend);
    assert_contains(run.out, "Left out:");
}

static void assert_rows(const char *path, const char *legend, const char *rows)
{
    assert_imports(path, legend);
    g_autofree char *text = read_file("out/a.room");
    ck_assert_str_eq(strstr(text, "---\n") + 4, rows);
}

static void assert_no_object_errors(void)
{
    g_auto(Run) check = run_roomsmith("check", "out");
    g_autofree char *all = g_strconcat(check.out, check.err, NULL);
    ck_assert_msg(!g_regex_match_simple("unknown-kind|bad-field|dangling-ref|duplicate-id|"
                                        "misplaced|unreadable|kinds.json",
                                        all, 0, 0),
                  "%.2000s", all);
}

START_TEST(the_first_sign_that_fits_a_cell_counts)
{
    write_quoted("a.tmx", MAP(TILESETS GROUND LAYER("name='top' visible='0'", "1,2,3,0")));
    assert_rows("a.tmx", "{'tileset:Wall': 'wall', '*': 'floor'}", "###.\n");
    assert_rows("a.tmx", "{'*': 'floor', 'tileset:Wall:1': 'door', 'layer:top': 'pit'}", "~+~.\n");
    assert_rows("a.tmx", "{'layer:ground': 'floor', 'layer:top': 'pit'}", "....\n");
    assert_rows("a.tmx", "{'property:collides': 'wall', 'collider': 'pit', '11': 'floor'}",
                ".#~.\n");
    g_auto(Run) typo = import("a.tmx", "{'layer:tpo': 'wall', '*': 'floor'}");
    assert_contains(typo.err, "\"layer:tpo\" fits nothing");
}
END_TEST

START_TEST(objects_mark_the_cells_that_they_mostly_cover_together)
{
    write_quoted("a.tmx",
                 MAP(TILESETS GROUND
                     "<objectgroup name='Collisions'>"
                     "<object width='22' height='16'/><object x='32' width='7' height='16'/>"
                     "<object x='39' width='7' height='16'/></objectgroup>"
                     "<objectgroup><object type='Spawn' x='50' y='3'/></objectgroup>"));
    assert_rows("a.tmx", "{'objects:Collisions': 'wall', 'object:Spawn': 'start', '*': 'floor'}",
                "#.#S\n");
    assert_rows("a.tmx", "{'11': 'floor', 'Spawn': 'door'}", "...+\n");
}
END_TEST

START_TEST(a_proposed_legend_is_guessed_from_the_signs)
{
    write_quoted(
        "a.tmx",
        MAP(TILESETS LAYER("name='a'", "1,11,11,0") "<objectgroup><object "
                                                    "name='Player' x='20' y='3'/></objectgroup>"));
    g_auto(Run) run = run_roomsmith("import", "a.tmx", "--out", "out");
    ck_assert_int_eq(run.status, 1);
    g_autofree char *legend = read_file("out/legend.json");
    assert_rows("a.tmx", legend, "#S.\n");
}
END_TEST

/* Two lines that nearly meet go round the room, and a third goes round a pillar. */
#define TRACED(objects)                                                                            \
    "<map width='7' height='5' tilewidth='10' tileheight='10'>" TILESETS LAYER(                    \
        "name='a'", "11,11,11,11,11,11,0, 11,11,11,11,11,11,0, 11,11,11,11,11,11,0, "              \
                    "11,11,11,11,11,11,0, 0,0,0,0,0,0,0") "<objectgroup name='collision'>" objects \
                                                          "</objectgroup></map>"
#define LINE(points) "<object x='0' y='0'><polyline points='" points "'/></object>"
#define HALF LINE("11,9 41,11 39,41")
#define PILLAR LINE("20,20 30,20 30,30 20,30 20,21")

START_TEST(polylines_that_trace_the_edges_are_proposed_as_walls)
{
    write_quoted("a.tmx", TRACED(HALF LINE("38,40 10,40 10,10") PILLAR));
    g_auto(Run) run = run_roomsmith("import", "a.tmx", "--out", "out");
    g_autofree char *legend = read_file("out/legend.json");
    assert_rows("a.tmx", legend, "######\n#...##\n#.#.##\n#...##\n#####\n");
    /* A point shows which side is open. */
    write_quoted("a.tmx", TRACED(PILLAR "<object x='5' y='5'><point/></object>"));
    assert_rows("a.tmx", legend, "......\n......\n..#...\n......\n\n");
    write_quoted("b.tmx", TRACED("<object><polygon points='10,10 40,10 40,30 10,30'/></object>"
                                 "<object x='15' y='15'><point/></object>"));
    g_auto(Run) hollow = run_roomsmith("import", "b.tmx", "--out", "b");
    g_autofree char *same = read_file("b/legend.json");
    assert_imports("b.tmx", same);
    assert_file_has("out/b.room", "######\n#...##\n#...##\n######\n");
    write_quoted("a.tmx", TRACED(HALF));
    assert_rows("a.tmx", legend, "......\n......\n......\n......\n\n");
}
END_TEST

START_TEST(maps_that_number_their_tiles_differently_are_warned_of)
{
    write_quoted("in/a.tmx", MAP(TILESETS LAYER("", "1,11,11,1")));
    write_quoted("in/b.tmx", MAP("<tileset firstgid='1' name='Ground'/><tileset firstgid='11' "
                                 "name='Wall'/>" LAYER("", "11,1,1,11")));
    g_auto(Run) run = import("in", "{'1': 'wall', '11': 'pit'}");
    assert_contains(run.err, "b.tmx: warning: the maps number their tiles differently");
    assert_rows("in", "{'tileset:Wall': 'wall', 'tileset:Ground': 'pit'}", "#~~#\n");
    assert_file_has("out/b.room", "#~~#\n");
    g_autoptr(RsRoom) a = rs_room_load("out/a.room", NULL, NULL);
    g_autoptr(RsRoom) b = rs_room_load("out/b.room", NULL, NULL);
    ck_assert(a->seed != 0 && b->seed != 0 && a->seed != b->seed);
}
END_TEST

START_TEST(layers_of_one_name_are_all_read_and_offsets_count)
{
    write_quoted("a.tmx",
                 MAP(LAYER("name='w'", "1,0,0,0") LAYER("name='w' offsetx='16'", "0,2,0,2")));
    write_quoted("l.json", "{'1': 'wall', '2': 'door', '0': 'floor'}");
    g_auto(Run) run =
        run_roomsmith("import", "a.tmx", "--layer", "w", "--legend", "l.json", "--out", "out");
    assert_file_has("out/a.room", "#.+.\n");
    assert_contains(run.out, "\n  1 tile beyond the room's edge (\"w\")\n");
}
END_TEST

START_TEST(tiled_objects_and_templates_become_objects_and_kinds)
{
    write_quoted("out/kinds.json",
                 "{'kinds': { // mine\n'big_bat': {'on': 'any', 'fields': {'hp': 'bool'}}}}");
    write_quoted("bat.tj", "{'type': 'template', 'object': {'type': 'big bat', 'point': true, "
                           "'properties': [{'name': 'hp', 'type': 'int', 'value': 4}]}}");
    write_quoted(
        "a.tmx",
        MAP("<properties><property name='seed' type='int' value='5'/></properties>" GROUND
            "<objectgroup offsetx='16'><object id='1' template='bat.tj' x='8' y='8'/>"
            "<object type='zone' width='32' height='8'><properties>"
            "<property name='id' value='z'/><property name='wakes' type='object' value='1'/>"
            "<property name='tint' type='color' value='#80112233'/></properties></object>"
            "<object x='8' y='8'><polyline points='0,0 16,0'/></object></objectgroup>"));
    g_auto(Run) run = import("a.tmx", "{'*': 'wall'}");
    assert_file_has("out/a.room", "own_seed: 5\n");
    assert_file_has("out/a.room", "object: big_bat 1,0 id=1 hp_2=4\n"
                                  "object: zone 1,0 2x0.5 own_id=z wakes=1 tint=#11223380\n"
                                  "object: object 1,0 path=\"1,0 2,0\"\n");
    assert_file_has("out/kinds.json", "// mine");
    assert_contains(run.out, "\"seed\" to \"own_seed\"");
    assert_no_object_errors();
}
END_TEST

START_TEST(the_classes_of_a_tiled_project_fill_in_what_maps_leave_out)
{
    write_quoted(
        "game.tiled-project",
        "{'propertyTypes': [{'name': 'Bat', 'type': 'class', 'members': ["
        "  {'name': 'hp', 'type': 'int', 'value': 3},"
        "  {'name': 'mood', 'type': 'string', 'propertyType': 'Mood', 'value': 'calm'},"
        "  {'name': 'bite', 'type': 'class', 'propertyType': 'Attack', 'value': {'reach': 2}}]},"
        " {'name': 'Attack', 'type': 'class', 'members': [{'name': 'harm', 'type': 'int', 'value': "
        "1},"
        "  {'name': 'reach', 'type': 'int', 'value': 1}]},"
        " {'name': 'Rock', 'type': 'class', 'members': [{'name': 'solid', 'type': 'bool', 'value': "
        "true}]},"
        " {'name': 'Loop', 'type': 'class', 'members': [{'name': 'a', 'type': 'class', "
        "'propertyType': 'Loop'}]}]}");
    write_quoted("maps/a.tmx",
                 MAP("<tileset firstgid='1' name='t'><tile id='1' type='Rock'/></tileset>" LAYER(
                     "name='ground'", "1,1,1,2") "<objectgroup name='foes' visible='0'>"
                                                 "<object type='Bat' x='8' y='8'/><object "
                                                 "type='Bat' x='24' y='8'><properties>"
                                                 "<property name='hp' type='int' value='9'/>"
                                                 "<property name='mood' propertytype='Mood' "
                                                 "value='angry'/></properties></object>"
                                                 "</objectgroup>"));
    g_auto(Run) run = import("maps/a.tmx", "{'property:solid': 'wall', '*': 'floor'}");
    assert_file_has("out/a.room", "object: Bat 0,0 hp=3 mood=calm bite.harm=1 bite.reach=2\n"
                                  "object: Bat 1,0 hp=9 mood=angry bite.harm=1 bite.reach=2\n"
                                  "---\n...#\n");
    assert_contains(run.out, "1 hidden object layer to objects that are not hidden (\"foes\")");
    assert_no_object_errors();

    write_quoted("maps/b.tmx", MAP(GROUND "<objectgroup><object type='Loop'/></objectgroup>"));
    g_auto(Run) loop = run_roomsmith("import", "maps/b.tmx", "--out", "out", "--legend", "l.json");
    assert_contains(loop.err, "game.tiled-project:1:");
    assert_contains(loop.err, "this class holds itself");
    write_file("game.tiled-project", "{");
    g_auto(Run) broken = import("maps/b.tmx", "{'*': 'floor'}");
    assert_contains(broken.out, "1 use of a project that could not be read");
}
END_TEST

START_TEST(ldtk_entities_fields_and_enums_come_in)
{
    g_autofree char *project = read_file(source_path("tests/fuzz/inputs/ldtk/seed-entities"));
    write_file("a.ldtk", project);
    assert_rows("a.ldtk", "{'property:Solid': 'wall', '0': 'floor'}", "#.\n");
    assert_file_has("out/a.room", "loot: Key\n");
    assert_file_has("out/a.room", "object: Chest 0,-0.5 id=a n=3 way=1,0 to=a\n");
    assert_file_has("out/kinds.json",
                    "{\"type\": \"int\", \"min\": 1, \"max\": 4, \"default\": 2}");
    assert_no_object_errors();
}
END_TEST

START_TEST(csv_is_a_value_a_cell_however_it_was_saved)
{
    static const char *const texts[] = {
        "1,12,1\n1,0,1\n", "1;12;1\r\n1;0;1", "1\t12\t1\n1\t0\t1\n\n",
        "\xef\xbb\xbf\"1\", 12 ,1,\n1,\"a,b\",1,\n", "sep=|\n1|12|1\n1|0|1\n"};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        write_file("a.csv", texts[i]);
        assert_rows("a.csv", "{'1': 'wall', '12': 'door', '*': 'floor'}", "#+#\n#.#\n");
    }
}
END_TEST

START_TEST(other_formats_are_named_and_a_tileset_beside_its_map_is_no_error)
{
    static const char *const cases[][3] = {
        {"a.aseprite", "\x80\x01\x02\x03\xe0\xa5", "Aseprite"},
        {"b.txt", "\x80\x01\x02\x03\xe0\xa5", "Aseprite"},
        {"c.json", "{\"ogmoVersion\": \"3.4\", \"layers\": []}", "Ogmo"},
        {"c.xml", "<level width=\"8\"/>", "Ogmo"},
        {"c.lua", "return {\n  tiledversion = \"1.8\"\n}", "exported as Lua"},
        {"c.js", "(function(name,data){\n onTileMapLoaded", "exported as JavaScript"},
        {"project.godot", "config_version=5", "import its scenes"},
        {"ours.json", "{\"marker_set\": [], \"layers\": []}", "import the .room file"},
        {"d.xp", "\x1f\x8b\x08\x01", "REXPaint"},
        {"e.dat", "\xfe\x01\x02\x03", "binary file"},
        {"f.tsx", "<tileset/>", "import the map that uses it"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file(cases[i][0], cases[i][1]);
        g_auto(Run) run = run_roomsmith("import", cases[i][0], "--out", "o", "--legend", "crawl");
        ck_assert_int_eq(run.status, 1);
        assert_contains(run.err, cases[i][2]);
    }
    write_quoted("in/set.json", "{'type': 'tileset'}");
    write_quoted("in/a.json",
                 "{'width': 1, 'height': 1, 'layers': [{'type': 'tilelayer', 'data': [1]}]}");
    write_file("in/art.aseprite", "");
    g_auto(Run) run = import("in", "{'1': 'wall'}");
    assert_contains(run.out, "1 file of a format that Roomsmith does not read (\"art.aseprite\")");
}
END_TEST

START_TEST(a_real_games_objects_all_come_in_without_errors)
{
    assert_imports(shared_path("data/maps/tiled-examples/orthogonal-outside.tmx"),
                   "{'*': 'floor'}");
    assert_imports(shared_path("data/finished/bonfire-dungeon"), "{'*': 'floor'}");
    assert_imports(shared_path("data/maps/ldtk/Typical_TopDown_example.ldtk"), "{'*': 'floor'}");
    g_autoptr(RsRoom) room = rs_room_load("out/orthogonal-outside.room", NULL, NULL);
    ck_assert_uint_eq(room->objects->len, 29);
    assert_no_object_errors();
}
END_TEST

START_TEST(a_percent_sign_in_an_angband_record_is_a_place_for_a_door)
{
    write_file("a.txt", "name:A\nD:%%%\nD:%.%\nname:B\nD:###\nD:#.#\n");
    assert_imports("a.txt", "{'.': 'floor', '*': 'wall'}");
    assert_file_has("out/a/A.room", "doors: any\n");
    g_autofree char *closed = read_file("out/a/B.room");
    ck_assert_ptr_null(strstr(closed, "doors"));
}
END_TEST

START_TEST(what_the_legend_reads_as_a_sign_is_not_left_out)
{
    write_file("a.tmx", MAP(TILESETS LAYER("name='things'", "1,2,3,0")));
    g_auto(Run) read =
        import("a.tmx", "{'property:collides': 'wall', 'collider': 'pit', '*': 'floor'}");
    assert_contains(read.out,
                    "Changed:\n  1 tile property to markers, as the legend says (\"collides\")\n"
                    "  1 collision shape of tiles to markers, as the legend says (\"Wall\")\n"
                    "Left out:\n  3 tiles as art");
    g_auto(Run) unread = import("a.tmx", "{'property:collides=no': 'wall', '*': 'floor'}");
    assert_contains(unread.out, "Left out:\n  1 tile property (\"collides\")\n"
                                "  1 collision shape of tiles (\"Wall\")\n");
    write_file("a.tmx",
               MAP(TILESETS "<layer name='a'><properties><property name='solid' value='1'/>"
                            "<property name='z' value='2'/></properties>"
                            "<data encoding='csv'>1,1,1,1</data></layer>"
                            "<objectgroup><object gid='2' y='16'/></objectgroup>"));
    g_auto(Run) layer = import("a.tmx", "{'property:solid': 'wall'}");
    assert_contains(layer.out, "1 layer property to markers, as the legend says (\"solid\")");
    assert_contains(layer.out, "1 layer property (\"z\")");
    assert_file_has("out/a.room", "collides=true");
    ck_assert_ptr_null(strstr(layer.out, "tile property"));
}
END_TEST

START_TEST(settings_that_no_room_holds_are_counted)
{
    write_file("a.tmx", MAP("<tileset firstgid='1' name='a' tilerendersize='grid'><properties>"
                            "<property name='biome' value='ice'/></properties></tileset>"
                            "<tileset firstgid='9' source='gone.tsx'/>" LAYER(
                                "name='sky' parallaxx='0.5'", "1,1,1,1")));
    g_auto(Run) tiled = import("a.tmx", "{'*': 'floor'}");
    assert_contains(tiled.out,
                    "2 settings of maps, layers or tilesets (\"tilerendersize\", \"parallaxx\")");
    assert_contains(tiled.out, "1 tileset that could not be read (\"gone.tsx\")");
    assert_contains(tiled.out, "1 tileset property (\"biome\")");
    write_quoted("b.ldtkl",
                 "{'identifier': 'Cave', 'worldX': 256, 'worldY': 0, 'layerInstances': [{"
                 "'__type': 'IntGrid', '__cWid': 1, '__cHei': 1, 'intGridCsv': [1]}]}");
    g_auto(Run) ldtk = import("b.ldtkl", "{'*': 'floor'}");
    assert_contains(ldtk.out, "1 place of levels in their world (\"Cave\")");
    write_quoted("c.ldtk", "{'defs': {'entities': [{'identifier': 'Bat', 'tags': ['flying']}]},"
                           "'levels': [{'identifier': 'Cave', 'layerInstances': [{"
                           "'__type': 'IntGrid', '__cWid': 1, '__cHei': 1, 'intGridCsv': [1]}]}]}");
    g_auto(Run) tagged = import("c.ldtk", "{'*': 'floor'}");
    assert_contains(tagged.out, "1 tag of kinds of entities (\"flying\")");
}
END_TEST

START_TEST(a_layers_own_name_says_more_than_its_groups)
{
    write_file("a.tmx", MAP(TILESETS "<group name='WaterGate'>" GROUND LAYER(
                            "name='rugs'",
                            "1,0,0,0") "</group><group name='Walls'>" LAYER("name='top'",
                                                                            "1,0,0,0") "</group>"));
    g_auto(Run) run = run_roomsmith("import", "a.tmx", "--out", "out");
    assert_file_has("out/legend.json", "\"layer:WaterGate/ground\": \"floor\"");
    assert_file_has("out/legend.json", "\"layer:WaterGate/rugs\": \"\"");
    assert_file_has("out/legend.json", "\"layer:Walls/top\": \"wall\"");
}
END_TEST

TEST_SUITE(what_the_legend_reads_as_a_sign_is_not_left_out, settings_that_no_room_holds_are_counted,
           a_layers_own_name_says_more_than_its_groups, the_first_sign_that_fits_a_cell_counts,
           objects_mark_the_cells_that_they_mostly_cover_together,
           a_proposed_legend_is_guessed_from_the_signs,
           polylines_that_trace_the_edges_are_proposed_as_walls,
           maps_that_number_their_tiles_differently_are_warned_of,
           layers_of_one_name_are_all_read_and_offsets_count,
           tiled_objects_and_templates_become_objects_and_kinds,
           the_classes_of_a_tiled_project_fill_in_what_maps_leave_out,
           ldtk_entities_fields_and_enums_come_in, csv_is_a_value_a_cell_however_it_was_saved,
           other_formats_are_named_and_a_tileset_beside_its_map_is_no_error,
           a_real_games_objects_all_come_in_without_errors,
           a_percent_sign_in_an_angband_record_is_a_place_for_a_door)
