/* Each format is read back by a judge that shares no code with us. */
#include "support/support.h"

#include "base/hash.h"
#include "io/json.h"
#include "io/png_read.h"
#include "io/png_write.h"

#include <stdio.h>

#define AWKWARD_NAME "Salle du trésor 部屋 a\\b\"c <&> ]]> 'x',\t%s"

/* Turned, tall, quarter-built, dual-grid and animated tiles, and each shape of collider. */
static const char *const busy_theme =
    "{'format': 1, 'name': 'Busy', 'tile_size': [8, 8], 'sheets': {'main': {'image': 'sheet.png'}},"
    " 'tiles': {'a': {'at': [0, 0]}, 'b': {'at': [1, 0]}, 'arrow': {'at': [2, 0]},"
    "           'gate <&>': {'at': [3, 0]}, 'tree': {'at': [4, 0], 'size': [1, 2]},"
    "           'flame': {'frames': [[5, 0], [6, 0], [7, 0], [8, 0], [9, 0], [10, 0], [11, 0]]}},"
    " 'markers': {'floor': {'tile': ['a', 'b']}, 'wall': {'layout': 'rpgmaker-a2', 'at': [0, 4]},"
    "   'pit': {'layout': 'dual-grid-4x4', 'at': [4, 4],"
    "           'collider': {'polygon': [[0, 2], [8, 2], [4, 8]], 'kind': 'fall, \\'deep\\''}},"
    "   'door': {'tile': 'gate <&>', 'entity': {'properties': {'weight': 0.5, 'open': true}}},"
    "   'chest': {'tile': 'flame'},"
    "   'obstacle': {'tile': 'tree', 'under': 'floor', 'collider': {'ellipse': [1, 2, 6, 6]}}},"
    " 'rules': [{'pattern': ['? # ?', '? . ~', '? ? ?'], 'rotate': true, 'mirror': 'x',"
    "            'tile': 'arrow'}]}";

static void save(RsRoom *room, const char *path)
{
    g_autoptr(GError) error = NULL;
    save_room(room, path, &error);
    assert_ok(error);
    rs_room_free(room);
}

static void make_library(void)
{
    g_autofree char *markers = read_file(source_path("rooms/" RS_MARKERS_FILE));
    write_file("lib/" RS_MARKERS_FILE, markers);
    write_file("lib/turns.room",
               "name: " AWKWARD_NAME "\ntags: Boss, small\nby: <me>\na-b: 1\na_b: 2\n"
               "at: 5,0 key=\"red\"\n---\n"
               "#####L#####\n"
               "#.........#\n"
               "#..~...~..#\n"
               "#.~.#.#.~.+\n"
               "#..#.S.#..+\n"
               "#C.......O#\n"
               "#..#.E.#..#\n"
               "#.~.#.#.~.#\n"
               "#..~...~..#\n"
               "#.........#\n"
               "#~.#...#.~#\n"
               "##.......##\n"
               "#...~.~...#\n"
               "###########\n");
    write_file("lib/plain/" RS_MARKERS_FILE,
               "{\"markers\": [{\"character\": \"é\", \"name\": \"ice\", \"colour\": \"#aaeeff\", "
               "\"behaves_as\": \"floor\"}]}");
    write_file("lib/plain/a-b.room", "####\n#.é+\n####\n");
    write_file("lib/plain/a_b.room", ".\n");
    save(random_room(1, 23, 17, RS_MARKERS_MAX), "lib/développement/部屋 1/a & b.room");
}

/* The folder is moved afterwards, so only relative paths within it can work. */
static void export_library(const char *theme, const char *formats, const char *folder)
{
    if (!g_file_test("lib", G_FILE_TEST_EXISTS))
        make_library();
    if (g_str_equal(theme, "test"))
        rs_theme_unref(theme_from_text(busy_theme));
    g_auto(Run) run = run_roomsmith("export", "lib", "--theme", theme, "--format", "png,json",
                                    "--format", formats, "--out", "deep/down/out");
    ck_assert_msg(run.status == 0, "%s", run.err);
    ck_assert_int_eq(rename("deep/down/out", folder), 0);
}

static void judge(const char *kind, const char *folder, const char *schema, const char *verdict)
{
    need_program("/usr/bin/python3");
    g_auto(Run) run = run_program("/usr/bin/python3", source_path("tests/cli/judge_export.py"),
                                  kind, folder, schema);
    ck_assert_msg(run.status == 0, "%s", run.err + MAX((int)strlen(run.err) - 2000, 0));
    assert_contains(run.out, verdict);
}

static void export_and_judge(const char *kind, const char *formats, const char *schema)
{
    export_library("test", formats, "busy");
    judge(kind, "busy", schema, "8 orientations in 4 rooms");
    export_library("dungeon", formats, "bundled");
    judge(kind, "bundled", schema, "in 4 rooms");
}

/* Tiled keeps colours multiplied by their alpha, which rounds a faint pixel over nothing. */
static void excuse_rounding(RsImage *theirs, const RsImage *ours)
{
    for (int i = 0; i < MIN(theirs->width * theirs->height, ours->width * ours->height); i++) {
        RsPixel a = theirs->pixels[i], b = ours->pixels[i];
        int off = MAX(MAX(ABS(a.r - b.r), ABS(a.g - b.g)), ABS(a.b - b.b));
        if (a.a == b.a && a.a < 255 && off * a.a <= 2 * 255)
            theirs->pixels[i] = b;
    }
}

static void assert_tiled_draws_the_same(const char *folder, const char *room)
{
    need_program("tmxrasterizer");
    g_setenv("QT_QPA_PLATFORM", "offscreen", TRUE);
    g_autofree char *picture = g_strdup_printf("%s/%s.png", folder, room);
    g_autoptr(RsImage) ours = rs_png_load(picture, NULL);
    for (const char *letter = "xj"; *letter; letter++) {
        g_autofree char *map = g_strdup_printf("%s/%s.tm%c", folder, room, *letter);
        g_auto(Run) run = run_program("tmxrasterizer", map, "tiled.png");
        ck_assert_msg(run.status == 0, "%s", run.err);
        g_autoptr(RsImage) theirs = rs_png_load("tiled.png", NULL);
        excuse_rounding(theirs, ours);
        assert_same_image(theirs, ours);
    }
}

START_TEST(tiled_draws_turned_tall_and_quarter_built_tiles_as_we_do)
{
    g_setenv("LC_ALL", "C.UTF-8", TRUE);
    export_library("test", "tmx,tmj", "out");
    assert_tiled_draws_the_same("out", "turns");
    assert_tiled_draws_the_same("out", "développement/部屋 1/a & b");
}
END_TEST

START_TEST(tiled_blends_translucent_tiles_as_we_do)
{
    g_autoptr(RsImage) sheet = rs_image_new(256, 128);
    for (int i = 0; i < sheet->width * sheet->height; i++) {
        guint32 noise = rs_hash_mix(i);
        sheet->pixels[i] = rs_pixel_from_colour(noise);
        sheet->pixels[i].a = i % 256 < 128 ? 255 : noise >> 24;
    }
    write_png(sheet, "test/sheet.png");
    rs_theme_unref(theme_from_text(
        "{'tile_size': [128, 128], 'sheets': {'s': {'image': 'sheet.png'}},"
        " 'tiles': {'solid': {'at': [0, 0]}, 'glass': {'at': [1, 0]}},"
        " 'markers': {'floor': {'tile': 'solid'}, 'wall': {'tile': 'glass', 'under': 'floor'}}}"));
    write_file("a.room", "#\n");
    g_auto(Run) run =
        run_roomsmith("export", "a.room", "-t", "test", "-f", "png,tmx,tmj", "-o", ".");
    ck_assert_int_eq(run.status, 0);
    assert_tiled_draws_the_same(".", "a");
}
END_TEST

START_TEST(tiled_draws_every_bundled_theme_as_we_do)
{
    make_library();
    save(random_room(2, 60, 50, RS_MARKERS_MAX), "lib/jumble.room");
    g_auto(GStrv) themes = rs_theme_list(NULL);
    ck_assert_int_ge(g_strv_length(themes), 2);
    for (char **theme = themes; *theme; theme++) {
        export_library(*theme, "tmx,tmj", *theme);
        assert_tiled_draws_the_same(*theme, "turns");
        assert_tiled_draws_the_same(*theme, "jumble");
    }
}
END_TEST

START_TEST(tiled_maps_carry_markers_colliders_entities_and_seals)
{
    export_and_judge("tiled", "tmx,tmj", NULL);
}
END_TEST

START_TEST(json_meets_its_schemas_and_draws_the_picture)
{
    export_and_judge("json", "json", source_path("docs/schemas"));
    g_autofree char *text = read_file("busy/turns.json");
    g_autoptr(cJSON) room = cJSON_Parse(text);
    ck_assert_str_eq(cJSON_GetObjectItem(room, "name")->valuestring, AWKWARD_NAME);
    assert_contains(text, "\"properties\": {\"by\": \"<me>\", \"a-b\": \"1\", \"a_b\": \"2\"}");
    assert_contains(text, "\"weight\": 0.5, \"open\": true");
    assert_contains(text, "\"facing\": \"east\", \"width\": 2, \"cells\": [[10, 3], [10, 4]]");
}
END_TEST

START_TEST(csv_draws_the_picture_and_carries_the_rest)
{
    export_and_judge("csv", "csv", NULL);
}
END_TEST

START_TEST(godot_scenes_draw_the_picture_and_carry_the_rest)
{
    export_and_judge("godot", "godot", NULL);
}
END_TEST

START_TEST(ldtk_draws_the_picture_and_carries_the_rest)
{
    export_and_judge("ldtk", "ldtk", NULL);
}
END_TEST

START_TEST(ldtk_meets_its_own_schema)
{
    export_library("test", "ldtk", "out");
    judge("ldtk", "out", shared_path("data/maps/ldtk/JSON_SCHEMA.json"), "in 4 rooms");
}
END_TEST

START_TEST(a_large_ldtk_project_keeps_its_levels_in_files_of_their_own)
{
    make_library();
    for (int i = 0; i < 260; i++) {
        g_autofree char *path = g_strdup_printf("lib/many/%d.room", i);
        write_file(path, "#+#\n");
    }
    export_library("test", "ldtk", "out");
    ck_assert(g_file_test("out/library/many_7.ldtkl", G_FILE_TEST_EXISTS));
    judge("ldtk", "out", NULL, "8 orientations in 264 rooms");
}
END_TEST

START_TEST(ldtk_refuses_oblong_tiles_and_the_other_formats_are_written)
{
    rs_theme_unref(theme_from_text("{'tile_size': [8, 4], 'sheets': {'s': {'image': 'sheet.png'}},"
                                   " 'tiles': {'a': {'at': [0, 0]}},"
                                   " 'markers': {'wall': {'tile': 'a'}}}"));
    write_file("a.room", "##\n");
    g_auto(Run) run = run_roomsmith("export", "a.room", "-t", "test", "-f", "ldtk,tmx", "-o", "o");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "LDtk has only square tiles, and this theme's are 8x4");
    ck_assert(g_file_test("o/a.tmx", G_FILE_TEST_EXISTS));
}
END_TEST

static cJSON *exported(const char *rows)
{
    write_file("a.room", rows);
    g_auto(Run) run = run_roomsmith("export", "a.room", "-t", "dungeon", "-f", "json", "-o", "out");
    ck_assert_int_eq(run.status, 0);
    g_autofree char *text = read_file("out/a.json");
    return cJSON_Parse(text);
}

START_TEST(a_seal_turns_the_room_into_the_one_with_a_wall_there)
{
    g_autoptr(cJSON) open = exported("###++###\n###++###\n#......#\n#......#\n########\n");
    g_autoptr(cJSON) walled = exported("########\n########\n#......#\n#......#\n########\n");
    cJSON *seal = cJSON_GetObjectItem(cJSON_GetObjectItem(open, "entities")->child, "seal");
    cJSON *layers = cJSON_GetObjectItem(open, "layers"), *patch, *layer;
    ck_assert(!cJSON_Compare(layers, cJSON_GetObjectItem(walled, "layers"), TRUE));
    cJSON_ArrayForEach (patch, cJSON_GetObjectItem(seal, "tiles")) {
        int at = cJSON_GetObjectItem(patch, "y")->valueint * 8 +
                 cJSON_GetObjectItem(patch, "x")->valueint;
        cJSON_ArrayForEach (layer, layers)
            if (cJSON_Compare(cJSON_GetObjectItem(layer, "name"),
                              cJSON_GetObjectItem(patch, "layer"), TRUE))
                cJSON_SetNumberHelper(cJSON_GetArrayItem(cJSON_GetObjectItem(layer, "cells"), at),
                                      cJSON_GetObjectItem(patch, "tile")->valuedouble);
    }
    ck_assert(cJSON_Compare(layers, cJSON_GetObjectItem(walled, "layers"), TRUE));
    g_autoptr(cJSON) box = cJSON_Parse("[{\"kind\": \"wall\", \"rect\": [48, 0, 32, 32]}]");
    ck_assert(cJSON_Compare(cJSON_GetObjectItem(seal, "colliders"), box, TRUE));
}
END_TEST

START_TEST(the_bytes_do_not_depend_on_jobs_folder_or_locale)
{
    const char *formats = "tmx,tmj,ldtk,godot,csv";
    make_library();
    for (int i = 0; i < 12; i++) {
        g_autofree char *path = g_strdup_printf("lib/%d.room", i);
        save(random_room(i, 9 + i, 12, 4 + i), path);
    }
    export_library("test", formats, "first");
    ck_assert_int_eq(rename("lib", "deep/other"), 0);
    g_setenv("LC_ALL", "de_DE.UTF-8", TRUE);
    for (const char *jobs = "17"; *jobs; jobs++) {
        const char count[] = {*jobs, '\0'};
        g_auto(Run) run = run_roomsmith("export", "deep/other/", "-t", "test/theme.json", "-f",
                                        formats, "-f", "json,png", "-o", count, "--jobs", count);
        g_auto(Run) diff = run_program("diff", "-rq", "first", count);
        ck_assert_msg(diff.status == 0, "%s%s", diff.out, run.err);
    }
}
END_TEST

TEST_SUITE(tiled_draws_turned_tall_and_quarter_built_tiles_as_we_do,
           tiled_blends_translucent_tiles_as_we_do, tiled_draws_every_bundled_theme_as_we_do,
           tiled_maps_carry_markers_colliders_entities_and_seals,
           json_meets_its_schemas_and_draws_the_picture, csv_draws_the_picture_and_carries_the_rest,
           godot_scenes_draw_the_picture_and_carry_the_rest,
           ldtk_draws_the_picture_and_carries_the_rest, ldtk_meets_its_own_schema,
           a_large_ldtk_project_keeps_its_levels_in_files_of_their_own,
           ldtk_refuses_oblong_tiles_and_the_other_formats_are_written,
           a_seal_turns_the_room_into_the_one_with_a_wall_there,
           the_bytes_do_not_depend_on_jobs_folder_or_locale)
