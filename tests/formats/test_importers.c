#include "batch/import.h"
#include "io/png_write.h"
#include "support/support.h"

/* In the files of these tests, ' stands for ". */
static void write_quoted(const char *path, const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    write_file(path, quoted);
}

static RsLegend *legend_from(const char *text)
{
    write_quoted("legend.json", text);
    g_autoptr(GError) error = NULL;
    RsLegend *legend = rs_legend_load("legend.json", &error);
    assert_ok(error);
    return legend;
}

/* `expected` is each room's file, a colon, and its rows each followed by "|". */
static void assert_rooms(const char *path, const char *legend_text, RsImportOptions options,
                         const char *expected)
{
    g_autoptr(RsLegend) legend = legend_from(legend_text);
    g_autoptr(RsImport) import = rs_import_read((const char *const[]){path, NULL}, &options, NULL);
    assert_ok(import->problems->len ? (GError *)import->problems->pdata[0] : NULL);
    ck_assert_int_eq(rs_import_count_unmapped(import, legend), 0);
    g_autoptr(RsMarkers) markers = rs_import_markers(import, legend, "out", NULL);
    g_autoptr(GString) got = g_string_new(NULL);
    for (guint i = 0; i < import->rooms->len; i++) {
        g_autoptr(RsRoom) room = rs_import_make_room(import, i, legend, markers);
        g_string_append_printf(got, "%s:", g_array_index(import->rooms, RsImportRoom, i).file);
        for (int y = 0; y < room->height; y++) {
            rs_room_append_row(room, y, got);
            g_string_append_c(got, '|');
        }
    }
    ck_assert_str_eq(got->str, expected);
}

static void assert_imports(const char *path, const char *text, const char *legend,
                           const char *expected)
{
    write_quoted(path, text);
    assert_rooms(path, legend, (RsImportOptions){0}, expected);
}

static void assert_refused(const char *path, const char *text, const char *message)
{
    write_quoted(path, text);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(rs_source_load(path, (RsSourceChoice){0}, &error));
    assert_contains(error->message, message);
}

START_TEST(a_star_is_the_rest_and_an_escaped_one_an_asterisk)
{
    assert_imports("a.txt", "x*?\nxX\n", "{'x': 'wall', '\\\\*': 'pit', '*': 'floor'}",
                   "a.room:#~.|#. |");
    assert_imports("a.txt", "x*█\n", "{'█': 'wall', '*': 'floor'}", "a.room:..#|");
}
END_TEST

START_TEST(spaces_are_outside_unless_the_legend_says_otherwise)
{
    assert_imports("a.txt", " x x  \r\nxxxx\r\n", "{'x': 'wall'}", "a.room: # #|####|");
    assert_imports("a.txt", "x x  \nx\n", "{'x': 'wall', '*': 'floor'}", "a.room:#.#|#  |");
    assert_imports("a.txt", "x x \n", "{'x': 'wall', ' ': 'floor'}", "a.room:#.#.|");
}
END_TEST

START_TEST(blank_lines_part_rooms_but_padded_rows_do_not)
{
    const char *legend = "{'x': 'wall'}";
    assert_imports("a.txt", "\nxx\n\n \nx\n\n", legend, "a/1.room:##|a/2.room:#|");
    assert_imports("a.txt", "xx\n  \nxx\n", legend, "a.room:##|  |##|");
}
END_TEST

START_TEST(records_and_map_blocks_give_named_rooms)
{
    const char *legend = "{'x': 'wall', '*': 'floor'}";
    assert_imports("v.txt",
                   "# D:no\nname:A b\nrows:9\nD:x.  \nD:xx\nname:a B\nD:x\nname:../c\nD:.\n",
                   legend, "v/A-b.room:#.|##|v/a-B-2.room:#|v/_._c.room:.|");
    assert_imports("v.des", "NAME: one\nMAP\nx.\nENDMAP\nNAME: two\nTAGS: a\nMAP\n.x\nENDMAP\n",
                   legend, "v/one.room:#.|v/two.room:.#|");
    assert_refused("v.des", "NAME: one\nMAP\nx.\n", "v.des:2:1: error: this MAP has no ENDMAP");
}
END_TEST

START_TEST(split_cuts_a_grid_and_keeps_the_smaller_edge_pieces)
{
    write_file("a.txt", "xx.\n\n..x\n");
    assert_rooms("a.txt", "{'x': 'wall', '.': 'floor'}",
                 (RsImportOptions){.split_width = 2, .split_height = 2},
                 "a/0-0.room:##|  |a/1-0.room:.| |a/0-1.room:..|a/1-1.room:#|");
}
END_TEST

START_TEST(text_that_is_no_grid_is_refused_at_its_place)
{
    assert_refused("a.txt", "xx\né\tx\n", "a.txt:2:2: error: a tab");
    assert_refused("a.txt", " \n\n", "holds no grid");
    assert_refused("a.txt", "x\001", "a.txt:1:2: error: the control character");
}
END_TEST

#define TMX(layers)                                                                               \
    "<map width='3' height='1'><tileset firstgid='5'><tile id='1' type='lava'/></tileset>" layers \
    "</map>"

START_TEST(an_empty_tiled_cell_is_outside_unless_the_legend_names_0)
{
    const char *map = TMX("<layer><data encoding='csv'>0,2147483653,6</data></layer>");
    assert_imports("a.tmx", map, "{'5': 'wall', '*': 'floor'}", "a.room: #.|");
    assert_imports("a.tmx", map, "{'0': 'floor', 'lava': 'pit', '*': 'wall'}", "a.room:.#~|");
    assert_imports("a.xml", map, "{'6': 'door', 'lava': 'pit', '*': 'wall'}", "a.room: #+|");
}
END_TEST

START_TEST(tile_names_come_from_tileset_files_of_either_format)
{
    write_quoted("sets/a.tsx", "<tileset><tile id='0' class='rock'/></tileset>");
    write_quoted("sets/b.tsj",
                 "{'tiles': [{'id': 1, 'properties': [{'name': 'marker', 'value': 'pit'}]}]}");
    assert_imports(
        "a.tmj",
        "{'width': 3, 'height': 1, 'tilesets': [{'firstgid': 1, 'source': 'sets\\\\a.tsx'},"
        "{'firstgid': 7, 'source': 'sets/b.tsj'}, {'firstgid': 20, 'source': 'gone.tsx'}],"
        "'layers': [{'type': 'tilelayer', 'data': [1, 8, 20]}]}",
        "{'rock': 'wall', '20': 'door'}", "a.room:#~+|");
}
END_TEST

START_TEST(named_layers_stack_and_may_lie_in_groups)
{
    write_quoted("a.tmx", TMX("<layer name='ground'><data encoding='csv'>1,1,0</data></layer>"
                              "<group name='g'><layer name='walls'>"
                              "<data><tile/><tile gid='2'/><tile/></data></layer></group>"));
    const char *legend = "{'1': 'floor', '2': 'wall'}";
    assert_rooms("a.tmx", legend, (RsImportOptions){0}, "a.room:.. |");
    assert_rooms("a.tmx", legend, (RsImportOptions){(const char *const[]){"g/walls", NULL}},
                 "a.room: # |");
    assert_rooms("a.tmx", legend, (RsImportOptions){(const char *const[]){"Ground", "walls", NULL}},
                 "a.room:.# |");
    g_autoptr(GError) error = NULL;
    ck_assert(!rs_source_load("a.tmx", (RsSourceChoice){(const char *const[]){"x", NULL}}, &error));
    assert_contains(error->message, "no tile layer \"x\"; choose from \"ground\", \"g/walls\"");
}
END_TEST

START_TEST(an_infinite_map_is_the_box_around_its_tiles)
{
    assert_imports("a.tmx",
                   "<map infinite='1'><layer><data encoding='csv'>"
                   "<chunk x='-2' y='-2' width='2' height='2'>0,0,0,1</chunk>"
                   "<chunk x='0' y='0' width='2' height='2'>0,1,0,0</chunk></data></layer></map>",
                   "{'1': 'wall'}", "a.room:#  |  #|");
}
END_TEST

START_TEST(damaged_layers_are_refused)
{
    assert_refused("a.tmx", TMX("<layer>\n<data encoding='csv'>1,1</data></layer>"),
                   "a.tmx:2: error: the layer holds 2 cells, but its size calls for 3");
    assert_refused("a.tmx", TMX("<layer><data encoding='csv'>1,1,1,1</data></layer>"), "more than");
    assert_refused("a.tmx", TMX("<layer><data encoding='csv'>1,,1</data></layer>"), "cell 2");
    assert_refused("a.tmx", TMX("<layer><data encoding='base64'>AA?A</data></layer>"),
                   "not base64");
    assert_refused("a.tmx",
                   TMX("<layer><data encoding='base64' compression='zstd'>AAAA</data></layer>"),
                   "zstd data is damaged");
    assert_refused("a.tmx", TMX("<layer><data encoding='base64' compression='lz4'/></layer>"),
                   "unknown compression \"lz4\"");
    assert_refused("a.tmx", TMX("<objectgroup/>"), "no tile layer");
}
END_TEST

#define LEVEL(name, fields, cells)                                                              \
    "{'identifier': '" name "', 'fieldInstances': [" fields "], 'layerInstances': [{'__type': " \
    "'IntGrid', '__identifier': 'Walls', 'layerDefUid': 4, '__cWid': 3, '__cHei': 1, "          \
    "'intGridCsv': [" cells "]}]}"
#define DEFS \
    "'defs': {'layers': [{'uid': 4, 'intGridValues': [{'value': 1, 'identifier': 'rock'}]}]}"

START_TEST(ldtks_value_0_is_part_of_the_rest)
{
    const char *project = "{" DEFS ", 'levels': [" LEVEL("L", "", "0, 1, 2") "]}";
    assert_imports("a.ldtk", project, "{'rock': 'wall', '*': 'floor'}", "a.room:.#.|");
    assert_imports("a.ldtk", project, "{'0': 'outside', '2': 'pit', '*': 'wall'}", "a.room: #~|");
}
END_TEST

START_TEST(ldtk_levels_come_from_worlds_and_level_files)
{
    write_quoted("a/Two.ldtkl", LEVEL("Two", "", "1, 0, 0"));
    assert_imports(
        "a.ldtk",
        "{" DEFS ", 'worlds': [{'levels': [" LEVEL(
            "One", "",
            "0, 0, 1") ", {'layerInstances': null, 'externalRelPath': 'a/Two.ldtkl'}]}]}",
        "{'rock': 'wall', '*': 'floor'}", "a/One.room:..#|a/Two.room:#..|");
    assert_refused("b.ldtk", "{'levels': [{'externalRelPath': 'gone.ldtkl'}]}",
                   "gone.ldtkl: error");
}
END_TEST

START_TEST(a_levels_name_cannot_lead_out_of_the_output_folder)
{
    assert_imports(
        "a.ldtk",
        "{'levels': [" LEVEL("../up", "", "0, 0, 0") ", " LEVEL(
            "b", "{'__identifier': 'roomsmith_file', '__value': '/../x'}", "0, 0, 0") "]}",
        "{'*': 'floor'}", "a/_._up.room:...|_/__/x.room:...|");
}
END_TEST

START_TEST(a_transparent_pixel_is_outside_and_colours_ignore_case)
{
    g_autoptr(RsImage) image = rs_image_new(3, 1);
    image->pixels[0] = rs_pixel_from_colour(0xff8800);
    image->pixels[1] = rs_pixel_from_colour(0);
    write_png(image, "a.png");
    assert_rooms("a.png", "{'#FF8800': 'wall', '*': 'floor'}", (RsImportOptions){0}, "a.room:#. |");
    assert_rooms("a.png", "{'transparent': 'pit', '*': 'floor'}", (RsImportOptions){0},
                 "a.room:..~|");
}
END_TEST

START_TEST(a_version_1_legend_opens_whole)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsLegend) legend =
        rs_legend_load(source_path("tests/fixtures/v1/legend.json"), &error);
    assert_ok(error);
    static const char *const pairs[][2] = {
        {"x", "wall"},   {"\\*", "pit"},       {" ", "outside"}, {"17", "door"},
        {"lava", "pit"}, {"#ff8800", "start"}, {"?", "floor"},   {"X", "floor"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++)
        ck_assert_str_eq(rs_legend_marker(legend, &(RsSymbol){.key = (char *)pairs[i][0]}),
                         pairs[i][1]);
}
END_TEST

START_TEST(ambiguous_legends_are_refused)
{
    static const char *const cases[][2] = {
        {"{\"format\": 2}", "newer"},
        {"{\"x\": \"wall\", \"x\": \"pit\"}", "duplicate"},
        {"{\"#aa0000\": \"wall\", \"#AA0000\": \"pit\"}", "duplicate"},
        {"{\"x\": 1}", "marker's name"},
        {"[]", "is an object"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        ck_assert(!rs_legend_parse(cases[i][0], strlen(cases[i][0]), "l.json", &error));
        assert_contains(error->message, cases[i][1]);
    }
}
END_TEST

TEST_SUITE(a_star_is_the_rest_and_an_escaped_one_an_asterisk,
           spaces_are_outside_unless_the_legend_says_otherwise,
           blank_lines_part_rooms_but_padded_rows_do_not, records_and_map_blocks_give_named_rooms,
           split_cuts_a_grid_and_keeps_the_smaller_edge_pieces,
           text_that_is_no_grid_is_refused_at_its_place,
           an_empty_tiled_cell_is_outside_unless_the_legend_names_0,
           tile_names_come_from_tileset_files_of_either_format,
           named_layers_stack_and_may_lie_in_groups, an_infinite_map_is_the_box_around_its_tiles,
           damaged_layers_are_refused, ldtks_value_0_is_part_of_the_rest,
           ldtk_levels_come_from_worlds_and_level_files,
           a_levels_name_cannot_lead_out_of_the_output_folder,
           a_transparent_pixel_is_outside_and_colours_ignore_case, a_version_1_legend_opens_whole,
           ambiguous_legends_are_refused)
