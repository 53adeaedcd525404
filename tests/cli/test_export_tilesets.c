/* Tile ids that stay, extrusion, margins, and the warnings that go with them. */
#include "support/support.h"

#include "io/png_read.h"

#include <stdio.h>

#define ALL_FORMATS "png,json,tmx,tmj,ldtk,godot,csv"
#define TILES "'w': {'at': [0, 0]}, 'f': {'at': [1, 0]}, 'p': {'frames': [[2, 0], [3, 0]]}"
#define MARKERS "'wall': {'tile': 'w'}, 'floor': {'tile': 'f'}, 'pit': {'tile': 'p'}"
#define TALL "'w': {'at': [0, 0], 'size': [1, 2]}, 'f': {'at': [1, 0]}"

#define succeed(...)                                     \
    G_STMT_START                                         \
    {                                                    \
        g_auto(Run) done = run_roomsmith(__VA_ARGS__);   \
        ck_assert_msg(done.status == 0, "%s", done.err); \
    }                                                    \
    G_STMT_END

/* Floor under a wall is turned, which LDtk keeps as a copy of the tile. */
static void write_theme(const char *folder, const char *tiles, const char *markers)
{
    g_autofree char *path = g_build_filename(folder, "theme.json", NULL);
    g_autofree char *sheet = g_build_filename(folder, "sheet.png", NULL);
    g_autofree char *text = g_strdup_printf(
        "{'sheets': {'s': {'image': 'sheet.png'}}, 'tiles': {%s}, 'markers': {%s}, 'rules': "
        "[{'pattern': '#.?', 'rotate': true, 'tile': 'f'}]}",
        tiles, markers);
    write_file(path, g_strdelimit(text, "'", '"'));
    write_test_sheet(sheet, 256, 256);
}

/* Puts enough new tiles before the old ones to fill several rows of the tileset. */
static void grow_theme(const char *tiles, const char *markers)
{
    g_autoptr(GString) more = g_string_new("'long': {'frames': [[0, 2]");
    for (int i = 1; i < 12; i++)
        g_string_append_printf(more, ", [%d, 2]", i);
    g_string_append(more, "]}, ");
    for (int i = 0; i < 150; i++)
        g_string_append_printf(more, "'new%d': {'at': [%d, %d]}, ", i, i % 16, 4 + i / 16);
    write_theme("art", g_string_append(more, tiles)->str, markers);
}

static void write_library(void)
{
    write_theme("art", TILES, MARKERS);
    write_file("lib/a.room", "#####\n#..~#\n#...#\n#####\n");
    write_file("lib/b.room", "###\n#.#\n###\n");
}

static RsImage *load(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) error = NULL;
    RsImage *image = rs_png_load(path, &error);
    assert_ok(error);
    return image;
}

/* Whatever showed on the sheet in "before" is in the same place in "out". */
static void assert_sheet_kept(const char *name)
{
    g_autoptr(RsImage) before = load("before/tilesets", name), now = load("out/tilesets", name);
    ck_assert_int_gt(now->height, before->height);
    int moved = 0;
    RS_RECT_EACH (at, rs_image_bounds(before))
        moved += rs_image_at(before, at.x, at.y)->a &&
                 memcmp(rs_image_at(before, at.x, at.y), rs_image_at(now, at.x, at.y), 4) != 0;
    ck_assert_msg(moved == 0, "%d pixels of %s moved", moved, name);
}

static void assert_same_file(const char *a, const char *b)
{
    g_autofree char *first = read_file(a), *second = read_file(b);
    ck_assert_str_eq(first, second);
}

static void assert_tiled_draws(const char *map, const char *picture)
{
    need_program("tmxrasterizer");
    g_setenv("QT_QPA_PLATFORM", "offscreen", TRUE);
    g_auto(Run) run = run_program("tmxrasterizer", map, "tiled.png");
    ck_assert_int_eq(run.status, 0);
    g_autoptr(RsImage) got = load(".", "tiled.png"), expected = load(".", picture);
    assert_same_image(got, expected);
}

START_TEST(new_and_removed_tiles_move_nothing_in_any_format)
{
    write_library();
    succeed("export", "lib", "-t", "./art", "-f", ALL_FORMATS, "-o", "before", "--extrude", "1",
            "--shared-tiles");
    succeed("export", "lib", "-t", "./art", "-f", ALL_FORMATS, "-o", "out", "--extrude", "1",
            "--shared-tiles");
    grow_theme("'f': {'at': [1, 0]}, 'w': {'at': [0, 0]}",
               "'wall': {'tile': 'w'}, 'floor': {'tile': 'f'}");
    succeed("export", "lib/b.room", "-t", "./art", "-f", ALL_FORMATS, "-o", "out",
            "--shared-tiles");
    assert_sheet_kept("art.png");
    assert_sheet_kept("art.ldtk.png");
    assert_sheet_kept("art.godot.png");
    assert_same_file("out/b.walls.csv", "before/b.walls.csv");
    assert_same_file("out/b.tscn", "before/b.tscn");
    assert_tiled_draws("out/a.tmx", "before/a.png");
    assert_tiled_draws("out/a.tmj", "before/a.png");
    assert_tiled_draws("out/b.tmx", "out/b.png");
}
END_TEST

START_TEST(renumber_gives_what_an_empty_folder_gets)
{
    write_library();
    succeed("export", "lib", "-t", "./art", "-f", "tmx", "-o", "out");
    grow_theme(TILES, MARKERS);
    write_file("out/tilesets/.art.ids", "<<<<<<< HEAD\n");
    g_auto(Run) refused = run_roomsmith("export", "lib", "-t", "./art", "-f", "tmx", "-o", "out");
    ck_assert_int_eq(refused.status, 1);
    assert_contains(refused.err, ".art.ids:1:1");
    assert_contains(refused.err, "--renumber");
    succeed("export", "lib", "-t", "./art", "-f", "tmx", "-o", "out", "--renumber");
    succeed("export", "lib", "-t", "./art", "-f", "tmx", "-o", "fresh");
    assert_same_file("out/a.tmx", "fresh/a.tmx");
    assert_same_file("out/tilesets/.art.ids", "fresh/tilesets/.art.ids");
}
END_TEST

START_TEST(a_folder_from_the_first_release_keeps_its_ids)
{
    static const char *const cases[][2] = {{"tmx", "art.png"},
                                           {"tmj", "art.png"},
                                           {"ldtk", "art.ldtk.png"},
                                           {"godot", "art.godot.png"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Run) cleared = run_program("rm", "-rf", "out", "before");
        ck_assert_int_eq(cleared.status, 0);
        write_library();
        succeed("export", "lib", "-t", "./art", "-f", cases[i][0], "-o", "before");
        succeed("export", "lib", "-t", "./art", "-f", cases[i][0], "-o", "out");
        ck_assert_int_eq(remove("out/tilesets/.art.ids"), 0);
        grow_theme(TILES, MARKERS);
        succeed("export", "lib/b.room", "-t", "./art", "-f", cases[i][0], "-o", "out");
        assert_sheet_kept(cases[i][1]);
        g_autofree char *ids = read_file("out/tilesets/.art.ids");
        assert_contains(ids, "\"tiles\": [\n    {\"name\": \"w\"},\n    {\"name\": \"f\"},");
    }
}
END_TEST

START_TEST(two_themes_of_one_name_get_two_tilesets)
{
    write_library();
    write_theme("cave/art", "'w': {'at': [5, 5]}, 'f': {'at': [6, 5]}", "'wall': {'tile': 'w'}");
    for (int i = 0; i < 2; i++) {
        succeed("export", "lib/a.room", "-t", "./art", "-f", "png,tmx", "-o", "out");
        g_auto(Run) run =
            run_roomsmith("export", "lib/b.room", "-t", "cave/art", "-f", "png,tmx", "-o", "out");
        ck_assert_int_eq(strstr(run.err, "\"art-2\"") != NULL, i == 0);
    }
    ck_assert(!g_file_test("out/tilesets/art-3.png", G_FILE_TEST_EXISTS));
    assert_tiled_draws("out/a.tmx", "out/a.png");
    assert_tiled_draws("out/b.tmx", "out/b.png");
}
END_TEST

START_TEST(a_theme_that_moved_keeps_its_tileset)
{
    write_library();
    succeed("export", "lib", "-t", "./art", "-f", "tmx", "-o", "out");
    ck_assert_int_eq(rename("art", "lib/art"), 0);
    grow_theme(TILES, MARKERS);
    g_auto(Run) moved = run_program("mv", "art/theme.json", "lib/art");
    ck_assert_int_eq(moved.status, 0);
    succeed("export", "lib", "-t", "lib/art", "-f", "tmx", "-o", "out");
    ck_assert(!g_file_test("out/tilesets/art-2.png", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(extrusion_repeats_each_edge)
{
    write_library();
    succeed("export", "lib", "-t", "./art", "-f", "json", "-o", "out", "--extrude", "2",
            "--shared-tiles");
    g_autoptr(RsImage) sheet = load("art", "sheet.png"), atlas = load("out/tilesets", "art.png");
    ck_assert_int_eq(atlas->width, 8 * 20);
    RsRect second = {20, 0, 20, 20};
    RS_RECT_EACH (at, second)
        ck_assert_mem_eq(rs_image_at(atlas, at.x, at.y),
                         rs_image_at(sheet, CLAMP(at.x - 6, 16, 31), CLAMP(at.y - 2, 0, 15)), 4);
    g_autofree char *room = read_file("out/a.json"),
                    *table = read_file("out/tilesets/art.tiles.json");
    assert_contains(room, "\"tileset\": \"tilesets/art.tiles.json\"");
    ck_assert(!strstr(room, "\"rect\": [22"));
    assert_contains(table, "{\"name\": \"f\", \"image\": \"art.png\", \"rect\": [22, 2, 16, 16]}");
    g_auto(Run) wrong =
        run_roomsmith("export", "lib", "-f", "json", "-o", "out", "--extrude", "17");
    ck_assert_int_eq(wrong.status, 2);
}
END_TEST

START_TEST(a_margin_holds_the_art_that_check_says_is_clipped)
{
    write_theme("art", TALL,
                "'wall': {'tile': 'w'}, 'floor': {'tile': 'f'}, 'door': {'tile': 'f'}");
    write_file("lib/a.room", "####\n#S.+\n####\n");
    g_auto(Run) clipped = run_roomsmith("check", "lib", "--theme", "./art");
    assert_contains(clipped.err, "a.room:1:1: warning: the tile \"w\"");
    assert_contains(clipped.err, "[art-clipped]");
    write_file("lib/roomsmith.json", "{\"export\": {\"margin\": \"auto\"}}");
    g_auto(Run) whole = run_roomsmith("check", "lib", "--theme", "./art");
    ck_assert(!strstr(whole.err, "art-clipped"));

    succeed("export", "lib", "-t", "./art", "-f", ALL_FORMATS, "-o", "out");
    g_autofree char *room = read_file("out/a.json");
    assert_contains(room, "\"height\": 4,\n  \"margin\": [0, 1, 0, 0]");
    assert_contains(room, "\"x\": 24, \"y\": 40, \"cell\": [1, 2]");
    assert_contains(room, "{\"kind\": \"wall\", \"rect\": [0, 16, 64, 16]}");
    assert_contains(room, "\"colliders\": [{\"kind\": \"wall\", \"rect\": [48, 32, 16, 16]}]");
    g_autoptr(RsImage) picture = load("out", "a.png"), sheet = load("art", "sheet.png");
    ck_assert_mem_eq(rs_image_at(picture, 0, 0), rs_image_at(sheet, 0, 0), 16 * 4);
    assert_tiled_draws("out/a.tmx", "out/a.png");
}
END_TEST

START_TEST(a_margin_moves_objects_areas_and_paths)
{
    write_theme("art", TALL, "'wall': {'tile': 'w'}, 'floor': {'tile': 'f'}");
    write_file("lib/kinds.json",
               "{\"room\": {\"camera\": \"cell\"}, \"kinds\": {\"bat\": {\"fields\": {\"way\": "
               "\"path\"}}, \"zone\": {\"shape\": \"area\"}}}");
    write_file("lib/a.room",
               "format: 2\ncamera: 2,1\nobject: bat 1,1 way=\"1,1 2,1\"\nobject: zone 1,1 2x1\n"
               "object: bat 9,-3\n---\n####\n#S.#\n####\n");
    succeed("export", "lib", "-t", "./art", "-f", "json", "-o", "plain");
    succeed("export", "lib", "-t", "./art", "-f", "json", "-o", "out", "--margin", "auto");
    g_autofree char *room = read_file("out/a.json"), *plain = read_file("plain/a.json");
    assert_contains(room, "\"camera\": [2, 2]");
    assert_contains(room, "\"way\": [[1, 2], [2, 2]]");
    assert_contains(room, "\"x\": 32, \"y\": 40, \"cell\": [1, 2], \"size\": [32, 16]");
    assert_contains(room, "\"cell\": [9, -2]");
    g_auto(GStrv) ids = g_strsplit(plain, "\"id\": ", -1);
    ck_assert_uint_eq(g_strv_length(ids), 5);
    for (int i = 1; ids[i]; i++) {
        *strchr(ids[i] + 1, '"') = '\0';
        assert_contains(room, ids[i]);
    }
}
END_TEST

START_TEST(check_warns_of_unseen_markers_and_gaps_in_walls)
{
    write_file("lib/markers.json",
               "{\"markers\": [{\"character\": \"^\", \"name\": \"spikes\", "
               "\"colour\": \"#b0566b\", \"behaves_as\": \"floor\", \"entity\": \"spikes\"}]}");
    write_file("lib/a.room", "####\n#.^#\n####\n");
    write_theme("art", TILES,
                "'wall': {'tile': 'w', 'collider': {'rect': [0, 4, 16, 12]}}, "
                "'floor': {'tile': 'f'}, 'pit': {'tile': 'p'}");
    g_auto(Run) run = run_roomsmith("check", "lib", "--theme", "./art", "--strict");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "draws the spikes at 2,1 as plain floor");
    assert_contains(run.err, "north to south have gaps of 4 pixels");
    write_theme("art", TILES,
                "'wall': {'tile': 'w', 'collider': {'inset': [4, 0, 0, 0]}}, "
                "'floor': {'tile': 'f'}, 'spikes': {'tile': 'p'}");
    succeed("check", "lib", "--theme", "./art", "--strict");
}
END_TEST

START_TEST(csv_keeps_text_from_running_and_numbers_as_numbers)
{
    write_file("a.room",
               "name: =1+1\nat: 0,0 a=-3 b=-3+4 c=@x d='=1 e=it's f=+1.5e3 g=x;=1\n---\nS\n");
    succeed("export", "a.room", "-f", "csv", "-t", "dungeon", "-o", "out");
    g_autofree char *table = read_file("out/a.objects.csv");
    static const char *const rows[] = {"name,,,,,'=1+1\n", "a,,,,,-3\n",      "b,,,,,'-3+4\n",
                                       "c,,,,,'@x\n",      "d,,,,,''=1\n",    "e,,,,,it's\n",
                                       "f,,,,,+1.5e3\n",   "g,,,,,\"x;=1\"\n"};
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_contains(table, rows[i]);
}
END_TEST

TEST_SUITE(a_margin_moves_objects_areas_and_paths, new_and_removed_tiles_move_nothing_in_any_format,
           renumber_gives_what_an_empty_folder_gets, a_folder_from_the_first_release_keeps_its_ids,
           two_themes_of_one_name_get_two_tilesets, a_theme_that_moved_keeps_its_tileset,
           extrusion_repeats_each_edge, a_margin_holds_the_art_that_check_says_is_clipped,
           check_warns_of_unseen_markers_and_gaps_in_walls,
           csv_keeps_text_from_running_and_numbers_as_numbers)
