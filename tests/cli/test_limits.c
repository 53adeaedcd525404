/* Each limit of docs/limits.md is refused by name, within a gigabyte and a few seconds of CPU time.
 */
#include "io/png_write.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <zlib.h>

/* The sanitizers reserve terabytes of address space, and run several times slower. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define CAPS "ulimit -t 120; "
#else
#define CAPS "ulimit -t 10; ulimit -v 1048576; "
#endif

/* A file of `head`, `count` times `item` and `tail`, in which ' stands for " and %d for the item's
 * number. */
typedef struct {
    const char *figure; /* in both the error and the manual */
    const char *head, *item;
    int count;
    const char *tail;
} Excess;

static void assert_said(const char *arguments, int status, const char *figure)
{
    g_autofree char *script = g_strconcat(CAPS "exec \"$0\" ", arguments, " >&2", NULL);
    g_auto(Run) run = run_program("sh", "-c", script, built_path("roomsmith"));
    ck_assert_msg(run.status == status, "%s (%s): exit %d: %.500s", arguments, figure, run.status,
                  run.err);
    if (status != 0)
        assert_contains(run.err, "error: ");
    assert_contains(run.err, figure);

    g_autofree char *manual = read_file(source_path("docs/limits.md"));
    g_autoptr(GString) plain = g_string_new(manual);
    g_string_replace(plain, ",", "", 0);
    assert_contains(plain->str, figure);
}

static void assert_refused(const char *arguments, const char *figure)
{
    assert_said(arguments, 1, figure);
}

static void write_excess(const char *path, const Excess *excess)
{
    g_autoptr(GString) text = g_string_new(excess->head);
    gboolean numbered = excess->item && strchr(excess->item, '%');
    for (int i = 0; i < excess->count; i++) {
        if (numbered)
            g_string_append_printf(text, excess->item, i, i, i);
        else
            g_string_append(text, excess->item);
    }
    g_string_append(text, excess->tail ? excess->tail : "");
    write_file(path, g_strdelimit(text->str, "'", '"'));
}

#define assert_all_refused(path, arguments, ...)        \
    do {                                                \
        const Excess all[] = {__VA_ARGS__};             \
        for (gsize i = 0; i < G_N_ELEMENTS(all); i++) { \
            write_excess(path, &all[i]);                \
            assert_refused(arguments, all[i].figure);   \
        }                                               \
    } while (0)

#define EXPORT "export a.room --format png --out out --theme "
#define IMPORT "import --legend markers --out out "
#define ROOM "###\n#S#\n###\n"

START_TEST(files_and_json)
{
    write_file("a.room", "");
    ck_assert_int_eq(truncate("a.room", 3000000000), 0);
    assert_refused(EXPORT "dungeon", "128 MB");
    assert_all_refused("a.tmj", IMPORT "a.tmj", {"100", "", "[", 1000000},
                       {"6000000", "[", "0,", 6000001, "0]"});
}
END_TEST

START_TEST(xml)
{
    assert_all_refused("a.tmx", IMPORT "a.tmx", {"100", "", "<a>", 100000},
                       {"4500000", "<map>", "<a/>", 4500000, "</map>"},
                       {"1000", "<map", " a%d=''", 200000, "/>"},
                       {"1000", "<map>", "<a%d/>", 200000, "</map>"});
}
END_TEST

START_TEST(rooms_and_marker_sets)
{
    assert_all_refused("a.room", EXPORT "dungeon", {"4096", "", "#", 4097},
                       {"4096", "", "#\n", 4097}, {"4096", "size: 99999x99999\n---\n"},
                       {"20000", "at: 0,0", " k%d=x", 20001, "\n---\nS"},
                       {"20000", "", "pin: 0,%d t a\n", 20001, "---\nS"},
                       {"200000", "", "a: b\n", 200001, "---\n#"});
    g_autoptr(GString) set = g_string_new("{\"markers\": [");
    for (int i = 0; i < 64; i++)
        g_string_append_printf(set, "{\"name\": \"m%d\", \"character\": \"\\u4e%02x\"},", i, i);
    write_file("markers.json", g_string_append(set, "]}")->str);
    write_file("a.room", ROOM);
    assert_refused(EXPORT "dungeon", "63");
}
END_TEST

#define FORMAT_2 "format: 2\n"

START_TEST(objects_and_kinds)
{
    assert_all_refused("a.room", EXPORT "dungeon",
                       {"20000", FORMAT_2, "object: rat 0,0\n", 20001, "---\n."},
                       {"1000", FORMAT_2 "object: zone 0,0 polygon", " %d,0", 1001, "\n---\n."},
                       {"million", FORMAT_2 "object: rat 1000001,0\n---\n."},
                       {"million", FORMAT_2 "object: zone 0,0 1000001x1\n---\n."});
    write_file("a.room", ROOM);
    assert_all_refused("kinds.json", EXPORT "dungeon",
                       {"4096", "{'kinds': {", "'k%d': {},", 4097, "}}"},
                       {"256", "{'kinds': {'k': {'fields': {", "'f%d': 'int',", 257, "}}}}"});
    g_autoptr(GString) chain = g_string_new("{\"kinds\": {");
    for (int i = 0; i < 33; i++)
        g_string_append_printf(chain, "\"k%d\": {\"extends\": \"k%d\"},", i, i + 1);
    write_file("kinds.json", g_string_append(chain, "\"k33\": {}}}")->str);
    assert_refused(EXPORT "dungeon", "32");
}
END_TEST

START_TEST(rolls)
{
    g_autofree char *row = g_strnfill(1001, '1');
    row[1000] = '\n';
    assert_all_refused("a.room", EXPORT "dungeon",
                       {"64", FORMAT_2 "roll: 1 each", " wall", 65, "\n---\n1"},
                       {"250000", FORMAT_2 "roll: 1 each wall floor\n---\n", row, 251});
    g_autoptr(GString) text = g_string_new(FORMAT_2);
    for (gunichar i = 0; i < 65; i++) {
        g_string_append_unichar(g_string_append(text, "roll: "), 0x4e00 + i);
        g_string_append(text, " each wall floor\n");
    }
    write_file("a.room", g_string_append(text, "---\n.")->str);
    assert_refused(EXPORT "dungeon", "64");
    assert_said(EXPORT "dungeon --rolls 100001", 2, "100000");
}
END_TEST

/* A part of one cell, with `count` slots for the next one. */
static void write_part(int number, int count)
{
    g_autofree char *path = g_strdup_printf("p%d.room", number);
    g_autofree char *head = g_strdup_printf(FORMAT_2 "tags: part, p%d\n", number);
    g_autofree char *slot = g_strdup_printf("part: 0,0 1x1 tag=p%d\n", number + 1);
    write_excess(path, &(Excess){NULL, head, slot, count, "---\n."});
}

START_TEST(parts)
{
    write_file("roomsmith.json", "{}");
    for (int i = 1; i <= 9; i++)
        write_part(i, i < 9);
    assert_all_refused("a.room", EXPORT "dungeon",
                       {"1000", FORMAT_2, "part: 0,0 1x1 tag=p9\n", 1001, "---\n."},
                       {"8", FORMAT_2 "part: 0,0 1x1 tag=p1\n---\n."});
    write_part(8, 100);
    assert_all_refused("a.room", EXPORT "dungeon",
                       {"10000", FORMAT_2, "part: 0,0 1x1 tag=p8\n", 100, "---\n."});
}
END_TEST

/* A picture of one pixel whose header claims another size. */
static void write_png_claiming(const char *path, guint32 width, guint32 height)
{
    g_autoptr(RsImage) image = rs_image_new(1, 1);
    write_png(image, path);
    g_autofree char *bytes = NULL;
    gsize size;
    ck_assert(g_file_get_contents(path, &bytes, &size, NULL));
    guint32 sides[] = {GUINT32_TO_BE(width), GUINT32_TO_BE(height)};
    memcpy(bytes + 16, sides, sizeof sides);
    guint32 sum = GUINT32_TO_BE((guint32)crc32(0, (const Bytef *)bytes + 12, 17));
    memcpy(bytes + 29, &sum, sizeof sum);
    ck_assert(g_file_set_contents(path, bytes, (gssize)size, NULL));
}

#define THEME "{'tile_size': [1, 1], 'sheets': {'s': {'image': 's.png'}}, "
#define TILE "'tiles': {'a': {'at': [0, 0]}}, "

START_TEST(themes_and_sheets)
{
    write_file("a.room", ROOM);
    write_test_sheet("s.png", 128, 128);
    assert_all_refused(
        "t.json", EXPORT "t.json",
        {"512", "{'tile_size': [513, 16], 'sheets': {'s': {'image': 's.png'}}}"},
        {"2000", THEME TILE "'rules': [", "{'name': 'r%d', 'tile': 'a'},", 2001, "]}"},
        {"2000", THEME TILE "'stamps': [", "{'name': 'r%d', 'tile': 'a'},", 2001, "]}"},
        {"8191", THEME "'tiles': {", "'t%d': {'at': [0, 0]},", 8192, "}}"},
        {"256", THEME TILE "'markers': {", "'m%d': {'tile': 'a'},", 257, "}}"},
        {"8 cells", THEME "'tiles': {'a': {'at': [0, 0], 'offset': [9, 0]}}}"},
        {"32", THEME "'tiles': {'a': {'at': [0, 0], 'collider': [", "{'rect': [0, 0, 1, 1]},", 33,
         "]}}}"},
        {"32", THEME TILE "'layers': [", "'l%d',", 33, "]}"},
        {"64", THEME "'tiles': {'a': {'at': [0, 0], 'size': [9, 9]}}}"},
        {"64", THEME "'tiles': {'a': {'frames': [", "[0, 0],", 65, "]}}}"},
        {"9x9", THEME TILE "'rules': [{'tile': 'a', 'pattern': [", "'?',", 11, "]}]}"},
        {"16", THEME "'tiles': {'a': {'at': [0, 0], 'collider': {'polygon': [", "[0, 0],", 17,
         "]}}}}"});
    for (int i = 0; i < 20; i++) {
        g_autofree char *path = g_strdup_printf("%d.json", i);
        g_autofree char *text = g_strdup_printf("{\"extends\": \"%d.json\"}", i + 1);
        write_file(path, text);
    }
    assert_refused(EXPORT "0.json", "16 themes");
    write_excess("t.json", &(Excess){.head = THEME TILE "}"});
    write_png_claiming("s.png", 16385, 1);
    assert_refused(EXPORT "t.json", "16384");
    write_png_claiming("s.png", 16000, 16000);
    assert_refused(EXPORT "t.json", "8192x8192");
}
END_TEST

#define LARGE "{'tile_size': [512, 512], 'sheets': {'s': {'image': 's.png'}"

START_TEST(the_pixels_of_a_theme)
{
    write_file("a.room", ROOM);
    g_autoptr(RsImage) sheet = rs_image_new(1024, 1024);
    write_png(sheet, "s.png");
    assert_all_refused("t.json", EXPORT "t.json",
                       {"100663296", LARGE, ", 's%d': {'image': 's.png'}", 96, "}}"},
                       {"33554432", LARGE "}, 'tiles': {", "'t%d': {'at': [0, 0]},", 129, "}}"},
                       {"4096x4096", LARGE "}, 'tiles': {'a': {'size': [2, 2], 'frames': [",
                        "[0, 0],", 17, "]}}}"});
}
END_TEST

START_TEST(exports)
{
    write_file("a.room", "size: 2000x2000\n---\n#\n");
    assert_refused(EXPORT "dungeon --scale 64", "131072");
    assert_refused("export a.room --theme dungeon --format ldtk --out out", "1048576");
}
END_TEST

START_TEST(seals_of_many_close_doors)
{
    write_file("few.room", "#+#+#+#\n#.....#\n#+#+#+#\n");
    write_file("many.room", "#+#+#+#+#+#+#+#+#+#+#+#+#+#+#+#+#+#+#+#+#\n"
                            "#.......................................#\n"
                            "#+#+#+#+#+#+#+#+#+#+#+#+#+#+#+#+#+#+#+#+#\n");
    write_excess("t.json", &(Excess){.head = "{'rules': [{'on': 'wall', 'entity': {'type': 'ant'}, "
                                             "'pattern': ['#########'",
                                     .item = ", \"?????????\"",
                                     .count = 8,
                                     .tail = "]}]}"});
    g_auto(Run) run = run_program(built_path("roomsmith"), "export", "few.room", "many.room",
                                  "--theme", "t.json", "--format", "json", "--out", "out");
    ck_assert_int_eq(run.status, 0);
    assert_contains(run.err, "many.room has too many doors close together");
    ck_assert_ptr_null(strstr(run.err, "few.room"));
    ck_assert(g_file_test("out/many.json", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(imports)
{
    assert_all_refused("a.txt", IMPORT "a.txt", {"16384", "", "#", 16385},
                       {"16384", "", "#\n", 16385}, {"4096", "", "#", 4097},
                       {"20000", "", "#\n\n", 20001});
    g_autofree char *doors = g_strnfill(1001, '+');
    doors[1000] = '\n';
    assert_all_refused("a.txt", IMPORT "a.txt", {"250000", "", doors, 251});
    assert_all_refused("a.txt", IMPORT "a.txt --split 1x1", {"100000", "", "########\n", 12501});
    assert_all_refused(
        "a.tmx", IMPORT "a.tmx",
        {"33554432", "<map width='16000' height='16000'><layer><data/></layer></map>"},
        {"16384", "<map infinite='1'><layer><data encoding='csv'>",
         "<chunk x='%d00000000' width='1' height='1'>1</chunk>", 2, "</data></layer></map>"},
        {"1000", "<map>", "<layer/>", 1001, "</map>"},
        {"1000", "<map width='1' height='1'><layer><data><tile/></data></layer>", "<tileset/>",
         1001, "</map>"},
        {"65000", "<map width='256' height='256'><layer><data encoding='csv'>", "%d,", 65536,
         "</data></layer></map>"});
    assert_all_refused("l.json", "import a.txt --out out --legend l.json",
                       {"200000", "{", "'%d': 'wall',", 200001, "}"});
}
END_TEST

#define MAP "<map width='1' height='1' tilewidth='1' tileheight='1'>"
#define LAYER "<layer><data encoding='csv'>1</data></layer>"

START_TEST(the_contents_of_maps)
{
    assert_all_refused(
        "a.tmx", IMPORT "a.tmx",
        {"1000", MAP LAYER "<properties>", "<property name='p%d' value=''/>", 1001,
         "</properties></map>"},
        {"500000", MAP LAYER "<objectgroup>", "<object/>", 500001, "</objectgroup></map>"},
        {"500000",
         "<map width='1000' height='501' tilewidth='1' tileheight='1'><tileset firstgid='1' "
         "name='t'/>"
         "<layer><data encoding='csv'>",
         "%d,", 501000, "</data></layer></map>"});
    /* A chunk in each of two corners gives a layer its size. */
    assert_all_refused(
        "a.tmx", IMPORT "a.tmx --layer l12",
        {"201326592", "<map infinite='1'>",
         "<layer name='l%d'><data encoding='csv'><chunk x='0' y='0' width='1' height='1'>1</chunk>"
         "<chunk x='4095' y='4095' width='1' height='1'>1</chunk></data></layer>",
         13, "</map>"});
    assert_all_refused("a.prefab", IMPORT "a.prefab",
                       {"64", "%YAML 1.1\n--- !u!1 &1\nGameObject: ", "[", 65});
}
END_TEST

START_TEST(a_godot_tile_says_what_it_leaves_out)
{
    write_test_sheet("s.png", 128, 128);
    write_file("l.json", "{\"*\": \"wall\"}");
    const Excess scene = {
        "64 frames",
        "[gd_scene format=3]\n[ext_resource type='Texture2D' path='s.png' id='1']\n"
        "[sub_resource type='TileSetAtlasSource' id='a']\ntexture = ExtResource('1')\n"
        "texture_region_size = Vector2i(1, 1)\n0:0/0 = 0\n",
        "0:0/animation_frame_%d/duration = 1.0\n", 65,
        "[sub_resource type='TileSet' id='t']\ntile_size = Vector2i(1, 1)\nsources/0 = "
        "SubResource('a')\n"
        "[node name='a' type='TileMapLayer']\ntile_set = SubResource('t')\n"
        "tile_map_data = PackedByteArray(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)\n"};
    write_excess("a.tscn", &scene);
    assert_said("import a.tscn --legend l.json --out out", 0, scene.figure);
}
END_TEST

#define TILESET                                                                                 \
    "tilewidth='1' tileheight='1'><tileset firstgid='1' name='t' tilewidth='1' tileheight='1' " \
    "columns='128'><image source='s.png' width='128' height='128'/></tileset>"

START_TEST(learning)
{
    write_test_sheet("s.png", 128, 128);
    write_file("l.json", "{\"*\": \"wall\"}");
    assert_all_refused(
        "a.tmx", "import a.tmx --legend l.json --learn look --out out",
        {"30 layers", "<map width='1' height='1' " TILESET,
         "<layer name='l%d'><data encoding='csv'>1</data></layer>", 31, "</map>"},
        {"8191", "<map width='128' height='65' " TILESET "<layer><data encoding='csv'>", "%d,",
         128 * 65, "</data></layer></map>"},
        {"4194304", "<map width='2048' height='2049' " TILESET "<layer><data encoding='csv'>", "1,",
         2048 * 2049, "</data></layer></map>"});
}
END_TEST

START_TEST(a_compressed_layer_is_never_unpacked_beyond_its_size)
{
    uLongf size = 1 << 20;
    g_autofree Bytef *zeros = g_malloc0(size * 64), *packed = g_malloc(size);
    ck_assert_int_eq(compress(packed, &size, zeros, size * 64), Z_OK);
    g_autofree char *text = g_base64_encode(packed, size);
    assert_all_refused(
        "a.tmx", IMPORT "a.tmx",
        {"more than",
         "<map width='2' height='2'><layer><data encoding='base64' compression='zlib'>", text, 1,
         "</data></layer></map>"});
}
END_TEST

START_TEST(dungeons)
{
    write_file("a.room", "#+#\n+.+\n#+#\n");
    assert_all_refused(
        "a.dungeon.json", "dungeon a.dungeon.json --seed 1 --out out",
        {"100", "{'levels': [", "{'architect': 'cellular'},", 101, "]}"},
        {"4096", "{'levels': [{'architect': 'cellular', 'size': [99999, 99999]}]}"},
        {"33554432", "{'levels': [", "{'architect': 'cellular', 'size': [4096, 4096]},", 3, "]}"},
        {"100 graphs", "{'levels': [{'architect': 'graph', 'graphs': [",
         "{'rooms': 2, 'links': [[0, 1]]},", 101, "]}]}"},
        {"64 rules", "{'levels': [{'architect': 'grow', 'rules': [", "{'room': 'a.room'},", 65,
         "]}]}"},
        {"1000", "{'levels': [{'architect': 'graph', 'graph': {'rooms': 1001, 'links': []}}]}"});
}
END_TEST

START_TEST(architects_leave_out_a_wide_room)
{
    write_file("small.room", "#+#\n+.+\n#+#\n");
    write_excess("wide.room", &(Excess){NULL, "#+#\n+.+\n#+#", "#", 510, "\n"});
    write_excess("a.dungeon.json",
                 &(Excess){.head = "{'levels': [{'architect': 'grow', 'rooms': 2}]}"});
    assert_said("dungeon a.dungeon.json --seed 1 --out out", 0, "512 cells");
}
END_TEST

/* Forty closets each take a key that is spent, and hold another: too many orders to try. */
START_TEST(a_proof_gives_up)
{
    g_autoptr(GString) text = g_string_new(FORMAT_2 "spent: k\nobject: key 1,1 opens=k\n");
    g_autoptr(GString) doors = g_string_new(NULL);
    g_autoptr(GString) floors = g_string_new(NULL);
    for (int x = 1; x < 80; x += 2) {
        g_string_append_printf(text, "at: %d,2 lock=k\nobject: key %d,3 opens=k\n", x, x);
        g_string_append(doors, "#+");
        g_string_append(floors, "#.");
    }
    g_autofree char *wall = g_strnfill(84, '#'), *hall = g_strnfill(79, '.');
    g_string_append_printf(text,
                           "at: 81,1 lock=last\nobject: key 79,3 opens=last\n"
                           "---\n%s\n#S%s+E#\n%s####\n%s####\n%s\n",
                           wall, hall, doors->str, floors->str, wall);
    write_file("a.room", text->str);
    assert_said("check a.room", 0, "unproven");
}
END_TEST

START_TEST(game_data)
{
    write_file("a.room", ROOM);
    assert_all_refused(
        "game.json", "play a.room --seed 1 --keys .",
        {"2000", "{'monsters': {", "'m%d': {},", 2001, "}}"},
        {"2000", "{'tables': {", "'t%d': [],", 2001, "}}"},
        {"2000", "{'keywords': {", "'k%d': {'on': 'wait', 'effects': []},", 2001, "}}"},
        {"1000000", "{'player': {'health': 1000001}}"}, {"32", "{'player': {'sight': 33}}"},
        {"32", "{'keywords': {'k': {'on': 'wait', 'effects': [", "{'do': 'bury'},", 33, "]}}}"});
}
END_TEST

START_TEST(one_import_of_many_large_files)
{
    g_autofree char *row = g_strnfill(4097, '#');
    row[4096] = '\n';
    write_excess("maps/0.txt", &(Excess){.head = "", .item = row, .count = 4096});
    for (char name[] = "maps/1.txt"; name[5] <= '8'; name[5]++)
        ck_assert_int_eq(link("maps/0.txt", name), 0);
    assert_refused("import maps --out out", "134217728");
}
END_TEST

START_TEST(running_out_of_memory_is_an_error_that_leaves_no_file)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    skip_test("the sanitizers cannot run under a cap on memory");
#endif
    g_autofree char *row = g_strnfill(4097, '.');
    row[4096] = '\n';
    write_excess("a.room", &(Excess){.head = "", .item = row, .count = 4096});
    write_excess("t.json",
                 &(Excess){.head = "{'rules': [{'on': 'floor', 'entity': {'type': 'ant'}}]}"});
    assert_refused("export a.room --theme t.json --format json --out out", "out of memory");
    ck_assert(!g_file_test("out/a.json", G_FILE_TEST_EXISTS));
}
END_TEST

TEST_SUITE(objects_and_kinds, rolls, parts, the_pixels_of_a_theme, the_contents_of_maps,
           a_godot_tile_says_what_it_leaves_out, learning, architects_leave_out_a_wide_room,
           a_proof_gives_up, files_and_json, xml, rooms_and_marker_sets, themes_and_sheets, exports,
           seals_of_many_close_doors, imports, a_compressed_layer_is_never_unpacked_beyond_its_size,
           dungeons, game_data, one_import_of_many_large_files,
           running_out_of_memory_is_an_error_that_leaves_no_file)
