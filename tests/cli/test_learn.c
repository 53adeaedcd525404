/* `import --learn`: maps come back pixel for pixel, and new rooms are drawn as the maps were. */

#include "learning.h"

#include "base/hash.h"
#include "formats/import/importer.h"
#include "io/file.h"
#include "io/png_read.h"
#include "resolve/finished.h"
#include "theme/layout.h"
#include "theme/program.h"

#define SHEET "'tile_size': [16, 16], 'sheets': {'main': {'image': 'sheet.png'}}"

static void assert_library_is_drawn(const RsTheme *theme)
{
    g_autoptr(RsLibrary) library = rs_library_open(source_path("rooms"), NULL);
    for (guint i = 0; i < library->entries->len; i++) {
        g_autoptr(RsRoom) room = rs_room_load(rs_library_entry(library, i)->path, NULL, NULL);
        g_autoptr(RsFinished) finished = rs_resolve(room, theme);
        RS_RECT_EACH (at, rs_room_bounds(room))
            if (rs_room_get(room, at.x, at.y) != RS_OUTSIDE &&
                !rs_finished_is_drawn(finished, at.x, at.y))
                ck_abort_msg("%s is undrawn at %d,%d", room->path, at.x, at.y);
    }
}

/* Tiled is the judge. */
static void assert_comes_back(const char *map, const char *legend)
{
    need_program("tmxrasterizer");
    g_free(learn(map, legend, "--replace"));
    /* --hide-layer ignores letter case, so a copy of the map hides its objects. */
    g_autofree char *text = read_file(map), *folder = g_path_get_dirname(map);
    g_autofree char *source = g_strdup_printf("source=\"%s/", folder);
    g_autoptr(GString) copy = g_string_new(text);
    g_string_replace(copy, "source=\"", source, 0);
    g_string_replace(copy, "<objectgroup ", "<objectgroup visible=\"0\" ", 0);
    write_file("copy.tmx", copy->str);
    g_setenv("QT_QPA_PLATFORM", "offscreen", TRUE);
    g_auto(Run) run = g_str_has_suffix(map, ".tmx")
                          ? run_program("tmxrasterizer", "copy.tmx", "tiled.png")
                          : run_program("tmxrasterizer", "--show-layer", "Tile Layer 1",
                                        "--show-layer", "Tile Layer 2", map, "tiled.png");
    ck_assert_int_eq(run.status, 0);
    g_autoptr(RsImage) whole = rs_png_load("tiled.png", NULL);
    g_autoptr(RsTheme) theme = learned_theme();
    g_autofree char *stem = rs_file_stem(map), *path = g_strdup_printf("out/%s.room", stem);
    g_autoptr(RsImage) got = draw_file(path, theme);
    /* A layer that lies further left or up enlarges Tiled's picture. */
    g_autoptr(RsImage) expected = rs_image_new(got->width, got->height);
    rs_image_copy(expected, got->width - whole->width, got->height - whole->height, whole,
                  rs_image_bounds(whole));
    assert_same_image(got, expected);
    assert_library_is_drawn(theme);
}

START_TEST(real_tiled_maps_come_back_pixel_for_pixel)
{
    static const char *const maps[][2] = {
        {"finished/quilly-crawler/maps/level_1/1.tmx", "layer:ground"},
        {"finished/quilly-crawler/maps/level_1/2.tmx", "layer:ground"},
        {"finished/quilly-crawler/maps/level_5/1.tmx", "layer:ground"},
        {"finished/quilly-crawler/maps/tutorial.tmx", "layer:ground"},
        {"finished/dawnlike/Examples/Dungeon.tmx", "tileset:Floor"},
        {"finished/dawnlike/Examples/Mine.tmx", "tileset:Floor"},
        {"finished/dawnlike/Examples/Underworld.tmx", "tileset:Floor"},
        {"finished/bonfire-dungeon/mapa1.json", "layer:Tile Layer 1"},
        {"finished/bonfire-dungeon/mapa2.json", "layer:Tile Layer 1"},
        {"tilesets/kenney-tiny-dungeon/Tiled/sampleMap.tmx", "tileset:tileset:48"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(maps); i++) {
        g_autofree char *relative = g_strconcat("data/", maps[i][0], NULL);
        g_autofree char *legend =
            g_strdup_printf("{\"%s\": \"floor\", \"*\": \"wall\"}", maps[i][1]);
        assert_comes_back(shared_path(relative), legend);
    }
}
END_TEST

START_TEST(ldtk_samples_come_back_pixel_for_pixel)
{
    static const char *const names[] = {"AutoLayers_1_basic", "AutoLayers_2_stamps",
                                        "AutoLayers_4_Assistant", "Typical_TopDown_example"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *relative = g_strdup_printf("data/maps/ldtk/%s.ldtk", names[i]);
        g_free(learn(shared_path(relative), "{\"1\": \"wall\", \"0\": \"floor\"}", "--replace"));
        g_autoptr(RsTheme) theme = learned_theme();
        g_autoptr(RsSource) source =
            rs_source_load(shared_path(relative), (RsSourceChoice){0}, NULL);
        g_autoptr(RsMapPictures) pictures = rs_map_pictures_new();
        RS_PTR_ARRAY_EACH (const RsSourceGrid, grid, source->grids) {
            g_autofree char *path = source->grids->len > 1
                                        ? g_strdup_printf("out/%s/%s.room", names[i], grid->name)
                                        : g_strdup_printf("out/%s.room", names[i]);
            g_autoptr(RsImage) got = draw_file(path, theme);
            g_autoptr(RsImage) expected = rs_tile_map_draw(grid->map, pictures, NULL);
            assert_same_image(got, expected);
        }
        assert_library_is_drawn(theme);
    }
}
END_TEST

/* A map of 3x2 cells whose first layer is "ground". `tiles` goes into its tileset. */
static void write_map(const char *path, int cell, const char *tiles, const char *layers)
{
    write_test_sheet("sheet.png", 64, 64);
    g_autofree char *text = g_strdup_printf(
        "<map version='1.5' orientation='orthogonal' width='3' height='2' tilewidth='%d' "
        "tileheight='%d'>"
        "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='16' columns='4'>"
        "<image source='sheet.png' width='64' height='64'/>%s</tileset>"
        "<tileset firstgid='17' name='tall' tilewidth='16' tileheight='32' tilecount='8' "
        "columns='4'>"
        "<tileoffset x='-3' y='0'/><image source='sheet.png' width='64' height='64'/></tileset>"
        "<layer name='ground' width='3' height='2'><data "
        "encoding='csv'>1,1,2,2147483651,536870915,3758096387</data></layer>%s</map>",
        cell, cell, tiles, layers);
    write_file(path, text);
}

#define ALL_FLOOR "{\"*\": \"floor\"}"

START_TEST(flips_tall_tiles_and_frame_times_are_kept)
{
    write_map("a.tmx", 16,
              "<tile id='1' type='Torch'><animation><frame tileid='1' duration='100'/>"
              "<frame tileid='5' duration='300'/></animation></tile>",
              "<layer name='Ground' width='3' height='2'><data "
              "encoding='csv'>0,0,0,0,18,19</data></layer>"
              "<layer name='hidden' visible='0' width='3' height='2'><data "
              "encoding='csv'>9,9,9,9,9,9</data></layer>");
    assert_comes_back("a.tmx", ALL_FLOOR);
    g_autofree char *theme = read_file("out/themes/look/theme.json"),
                    *room = read_file("out/a.room");
    assert_contains(theme, "\"torch\": {\"sheet\": \"sheet\", \"frames\": [[1, 0], [1, 1]], "
                           "\"duration\": [100, 300]}");
    assert_contains(room, "layer=ground flip=x");
    g_auto(Run) check = run_roomsmith("check", "out/a.room", "--theme", "out/themes/look");
    ck_assert_ptr_null(strstr(check.out, "pin-stale"));
}
END_TEST

/* Two rows of opaque tiles, then two with a strip along one side each. */
static void write_sheet_with_trim(void)
{
    write_test_sheet("sheet.png", 64, 64);
    g_autoptr(RsImage) sheet = rs_png_load("sheet.png", NULL);
    for (int i = 0; i < 8; i++) {
        RsPoint step = rs_direction_step(i % 4);
        RsRect cell = {i % 4 * 16, 32 + i / 4 * 16, 16, 16};
        rs_image_fill(sheet, rs_rect_intersect(cell, rs_rect_shift(cell, 4 * step.x, 4 * step.y)),
                      (RsPixel){0});
    }
    write_png(sheet, "sheet.png");
}

START_TEST(any_jumble_of_layers_comes_back_whole_or_split)
{
    write_sheet_with_trim();
    for (guint32 seed = 1; seed <= 12; seed++) {
        RsRandom random = rs_random_new(seed, 0);
        g_autoptr(GString) map =
            g_string_new("<map version='1.5' orientation='orthogonal' width='12' height='8' "
                         "tilewidth='16' tileheight='16'>"
                         "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' "
                         "tilecount='16' columns='4'>"
                         "<image source='sheet.png' width='64' height='64'/></tileset>");
        for (guint32 layer = 0; layer <= seed % 5; layer++) {
            g_string_append_printf(map,
                                   "<layer name='%s' width='12' height='8'><data encoding='csv'>",
                                   layer % 2 ? "above" : "backdrop");
            for (int i = 0; i < 12 * 8; i++) {
                guint32 tile = MAX(rs_random_between(&random, -8, 16), 0),
                        turn = seed % 2 ? rs_random_next(&random) % 8 : 0;
                g_string_append_printf(map, "%s%u", i ? "," : "", tile ? turn << 29 | tile : 0);
            }
            g_string_append(map, "</data></layer>");
        }
        write_file("a.tmx", g_string_append(map, "</map>")->str);
        write_file("legend.json", seed % 3 ? "{\"1\": \"pit\", \"2\": \"door\", \"3\": "
                                             "\"obstacle\", \"0\": \"wall\", \"*\": \"floor\"}"
                                           : "{\"*\": \"floor\"}");
        g_auto(Run) run =
            run_roomsmith("import", "a.tmx", "--out", "out", "--legend", "legend.json", "--learn",
                          "look", "--replace", "--split", seed > 6 ? "6x8" : "12x8");
        ck_assert_msg(run.status == 0, "%s", run.err);
        g_autoptr(RsTheme) theme = learned_theme();
        g_autoptr(RsImage) got = rs_image_new(12 * 16, 8 * 16);
        for (int piece = 0; piece <= (seed > 6); piece++) {
            g_autoptr(RsImage) part = draw_file(piece ? "out/a/1-0.room" : "out/a/0-0.room", theme);
            rs_image_copy(got, piece * 6 * 16, 0, part, rs_image_bounds(part));
        }
        g_autoptr(RsSource) source = rs_source_load("a.tmx", (RsSourceChoice){0}, NULL);
        g_autoptr(RsMapPictures) pictures = rs_map_pictures_new();
        g_autoptr(RsImage) expected =
            rs_tile_map_draw(((RsSourceGrid *)source->grids->pdata[0])->map, pictures, NULL);
        assert_same_image(got, expected);
        assert_library_is_drawn(theme);
    }
}
END_TEST

/* Learns from rooms 1 to `count` of random_room(). */
static char *learn_from_random_rooms(int count)
{
    for (int i = 1; i <= count; i++) {
        g_autoptr(RsRoom) room = random_room(i, 24, 18, RS_DOOR);
        add_example(room, i);
    }
    return learn_from_exports();
}

START_TEST(a_layout_and_rules_are_found_again_and_draw_new_rooms)
{
    write_file(
        "test/theme.json",
        "{\"format\": 1, \"name\": \"t\", \"tile_size\": [16, 16], \"sheets\": {\"main\": "
        "{\"image\": \"sheet.png\"}},"
        "\"tiles\": {\"a\": {\"at\": [0, 8]}, \"b\": {\"at\": [1, 8]}, \"c\": {\"at\": [2, 8]}},"
        "\"markers\": {\"floor\": {\"tile\": \"a\"}, \"pit\": {\"tile\": \"b\"},"
        "  \"wall\": {\"layout\": \"sides-4x4\", \"at\": [0, 0], \"joins\": [\"wall\", \"pit\"]}},"
        "\"rules\": [{\"pattern\": [\"???\", \"#.?\", \"???\"], \"mirror\": \"x\", \"on\": "
        "\"floor\", \"tile\": \"c\", \"layer\": \"shadows\"}]}");
    write_test_sheet("test/sheet.png", 256, 256);
    g_autofree char *said = learn_from_random_rooms(20);
    assert_contains(said, "1 layout and ");
    assert_contains(said, "gap: no example has a door");
    g_autofree char *first = read_file("out/1.room");
    ck_assert_ptr_null(strstr(first, "pin:"));
    g_autoptr(RsTheme) truth = rs_theme_open("test", NULL, NULL), theme = learned_theme();
    ck_assert_int_le(theme->program->steps->len, 8);
    for (guint32 seed = 100; seed < 105; seed++) {
        g_autoptr(RsRoom) room = random_room(seed, 24, 18, RS_DOOR);
        /* Between two walls the rule picks a side by chance. */
        RS_RECT_EACH (at, rs_room_bounds(room))
            if (rs_room_get(room, at.x - 1, at.y) == RS_WALL &&
                rs_room_get(room, at.x + 1, at.y) == RS_WALL)
                rs_room_set(room, at.x, at.y, RS_WALL);
        g_autoptr(RsImage) got = draw(room, theme), expected = draw(room, truth);
        assert_same_image(got, expected);
    }
}
END_TEST

START_TEST(chance_is_learned_as_chance_and_counts_as_explained)
{
    write_file(
        "test/theme.json",
        "{\"format\": 1, \"name\": \"t\", \"tile_size\": [16, 16], \"sheets\": {\"main\": "
        "{\"image\": \"sheet.png\"}},"
        "\"tiles\": {\"a\": {\"at\": [0, 8]}, \"b\": {\"at\": [1, 8]}, \"c\": {\"at\": [2, 8]}},"
        "\"markers\": {\"floor\": {\"tile\": {\"a\": 3, \"b\": 1}}, \"pit\": {\"tile\": \"b\"}, "
        "\"wall\": {\"tile\": \"c\"}},"
        "\"rules\": [{\"on\": \"pit\", \"chance\": 0.25, \"tile\": \"c\"}]}");
    write_test_sheet("test/sheet.png", 256, 256);
    g_autofree char *said = learn_from_random_rooms(20);
    assert_contains(said, "0 layouts and 1 rule explain 100.0%");
    g_autoptr(RsTheme) theme = learned_theme();
    ck_assert_double_eq_tol((double)rs_program_step(theme->program, 0)->chance / G_MAXUINT32, 0.25,
                            0.04);
}
END_TEST

START_TEST(a_block_on_the_artists_sheet_is_used_where_it_lies)
{
    g_autoptr(RsTheme) truth =
        theme_from_text("{'format': 1, 'name': 't', " SHEET
                        ", 'markers': {'wall': {'layout': 'blob47-7x7', 'at': [2, 3]}}}");
    g_autoptr(RsRoom) room = random_room(7, 40, 30, RS_PIT);
    g_autoptr(RsFinished) finished = rs_resolve(room, truth);
    g_autoptr(GString) map =
        g_string_new("<map version='1.5' orientation='orthogonal' width='40' height='30' "
                     "tilewidth='16' tileheight='16'>"
                     "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' "
                     "tilecount='256' columns='16'>"
                     "<image source='test/sheet.png' width='256' height='256'/></tileset>"
                     "<layer name='walls' width='40' height='30'><data encoding='csv'>");
    const RsLayout *layout = rs_layout_find("blob47-7x7");
    for (int i = 0; i < 40 * 30; i++) {
        int piece = rs_cell_piece(finished->layers[0][i]), place = 0;
        while (piece &&
               layout->masks[place] !=
                   g_ascii_strtoll(truth->pieces[piece - 1].name + strlen("wall."), NULL, 10))
            place++;
        g_string_append_printf(map, "%s%d", i ? "," : "",
                               piece ? (3 + place / 7) * 16 + 2 + place % 7 + 1 : 0);
    }
    write_file("a.tmx", g_string_append(map, "</data></layer></map>")->str);
    g_autofree char *said = learn("a.tmx", "{\"layer:walls\": \"wall\", \"*\": \"floor\"}", NULL);
    assert_contains(said, "1 layout and 0 rules explain 100.0%");
    g_autofree char *text = read_file("out/themes/look/theme.json");
    assert_contains(text, "\"layout\": \"blob47-7x7\"");
    assert_contains(text, "\"at\": [2, 3]");
}
END_TEST

START_TEST(slots_that_no_map_shows_come_from_a_sheet_in_slot_order)
{
    g_autoptr(RsTheme) truth = theme_from_text(
        "{'format': 1, 'name': 't', " SHEET ", 'tiles': {'a': {'at': [9, 9]}}, 'markers': {"
        "'wall': {'layout': 'godot-12x4', 'at': [0, 0], 'joins': 'wall'},"
        "'floor': {'tile': 'a'}, 'pit': {'tile': 'a'}}}");
    g_autoptr(RsRoom) example = room_from_rows("############", "#..........#", "#.##..###..#",
                                               "#.##..###.##", "#.....###..#", "#.#........#",
                                               "#...###..#.#", "#........#.#", "############");
    add_example(example, 1);
    g_autofree char *said = learn_from_exports();
    assert_contains(said, "of the 47 shapes of wall");
    g_autoptr(RsTheme) theme = learned_theme();
    g_autoptr(RsRoom) room = random_room(5, 40, 30, RS_PIT);
    g_autoptr(RsImage) got = draw(room, theme), expected = draw(room, truth);
    assert_same_image(got, expected);
}
END_TEST

START_TEST(a_wide_door_that_no_map_shows_faces_the_right_way)
{
    g_autoptr(RsTheme) truth = theme_from_text(
        "{'format': 1, 'name': 't', " SHEET ", 'tiles': {'a': {'at': [0, 0]}, 'b': {'at': [1, 0]},"
        "'n': {'at': [2, 0]}, 'e': {'at': [3, 0]}, 's': {'at': [4, 0]}, 'w': {'at': [5, 0]},"
        "'l': {'at': [6, 0]}, 'r': {'at': [7, 0]}},"
        "'markers': {'wall': {'tile': 'a'}, 'floor': {'tile': 'b'}, 'pit': {'tile': 'b'},"
        "'door': {'under': 'floor', 'roles': {'north': 'n', 'east': 'e', 'south': 's', 'west': 'w',"
        "'north-left': 'l', 'north-right': 'r'}}}}");
    g_autoptr(RsRoom) example = room_from_rows("#+#++##", "#.....#", "+.....+", "###+###");
    add_example(example, 1);
    g_free(learn_from_exports());
    g_autoptr(RsTheme) theme = learned_theme();
    g_autoptr(RsRoom) room =
        room_from_rows("##++###", "+.....#", "+.....+", "#.....+", "#.....+", "##+++##", "##+++##");
    g_autoptr(RsImage) got = draw(room, theme), expected = draw(room, truth);
    assert_same_image(got, expected);
}
END_TEST

START_TEST(a_patch_of_other_ground_is_pinned_for_good_and_stays_out_of_new_rooms)
{
    write_test_sheet("sheet.png", 256, 16);
    g_autoptr(GString) map = g_string_new(
        "<map version='1.5' orientation='orthogonal' width='20' height='14' tilewidth='16' "
        "tileheight='16'><tileset firstgid='1' name='t' tilewidth='16' tileheight='16' "
        "tilecount='16' columns='16'><image source='sheet.png' width='256' height='16'/></tileset>"
        "<layer name='ground' width='20' height='14'><data encoding='csv'>");
    /* Grass lies all along the north wall. */
    RS_RECT_EACH (at, ((RsRect){0, 0, 20, 14}))
        g_string_append_printf(map, "%s%d", at.x || at.y ? "," : "",
                               at.y % 13 == 0 ? 1 : (at.y <= 4 ? 15 : 8));
    write_file("a.tmx", g_string_append(map, "</data></layer></map>")->str);
    g_free(learn("a.tmx", "{\"1\": \"wall\", \"*\": \"floor\"}", NULL));
    g_autofree char *text = read_file("out/a.room");
    assert_contains(text, "pin: 3,1 look ground-14 layer=ground\n");
    g_autoptr(RsTheme) theme = learned_theme();
    g_autoptr(RsRoom) room = room_from_rows("#", ".", ".", ".", ".", ".", ".", "#");
    g_autoptr(RsImage) got = draw(room, theme);
    for (int y = 1; y < 6; y++)
        ck_assert_mem_eq(rs_image_at(got, 0, y * 16), rs_image_at(got, 0, 6 * 16), sizeof(RsPixel));
}
END_TEST

static void assert_refused(const char *first, const char *second, const char *name,
                           const char *cause)
{
    g_auto(Run) run = run_roomsmith("import", "--out", "new", "--legend", "legend.json", "--learn",
                                    name, first, second);
    ck_assert_int_ne(run.status, 0);
    assert_contains(run.err, cause);
    ck_assert(!g_file_test("new", G_FILE_TEST_EXISTS));
}

START_TEST(what_cannot_be_learned_is_named_and_nothing_is_written)
{
    write_file("legend.json", ALL_FLOOR);
    write_map("a.tmx", 16, "", "");
    write_map("small.tmx", 8, "", "");
    write_file("grid.txt", "...\n");
    assert_refused("a.tmx", "small.tmx", "look",
                   "small.tmx: error: cannot learn its look: its cells are 8x8");
    assert_refused("grid.txt", NULL, "look", "no visible tile");
    assert_refused("a.tmx", NULL, "../look", "cannot name a theme");
    g_unlink("sheet.png");
    assert_refused("a.tmx", NULL, "look", "sheet.png");
}
END_TEST

START_TEST(an_edited_theme_is_kept_unless_it_is_to_be_replaced)
{
    write_map("a.tmx", 16, "", "");
    g_free(learn("a.tmx", ALL_FLOOR, NULL));
    g_free(learn("a.tmx", ALL_FLOOR, NULL));
    write_file("out/themes/look/theme.json", "{}");
    g_auto(Run) run = run_roomsmith("import", "a.tmx", "--out", "out", "--legend", "legend.json",
                                    "--learn", "look");
    assert_contains(run.err, "a different theme exists");
    g_autofree char *kept = read_file("out/themes/look/theme.json");
    ck_assert_str_eq(kept, "{}");
    assert_comes_back("a.tmx", ALL_FLOOR);
}
END_TEST

TEST_SUITE(real_tiled_maps_come_back_pixel_for_pixel, ldtk_samples_come_back_pixel_for_pixel,
           flips_tall_tiles_and_frame_times_are_kept,
           any_jumble_of_layers_comes_back_whole_or_split,
           a_layout_and_rules_are_found_again_and_draw_new_rooms,
           chance_is_learned_as_chance_and_counts_as_explained,
           a_block_on_the_artists_sheet_is_used_where_it_lies,
           slots_that_no_map_shows_come_from_a_sheet_in_slot_order,
           a_wide_door_that_no_map_shows_faces_the_right_way,
           what_cannot_be_learned_is_named_and_nothing_is_written,
           an_edited_theme_is_kept_unless_it_is_to_be_replaced,
           a_patch_of_other_ground_is_pinned_for_good_and_stays_out_of_new_rooms)
