#include "io/png_read.h"
#include "render/render.h"
#include "support/support.h"

#define WATER 0x0000ffU
#define LAND 0x00aa00U
#define GLINT 0xffffffU

/* Which corners are water, clockwise from the north-east. */
static const int few_corners[] = {1, 3, 5, 7, 15};

static void write_quoted(const char *path, const char *text)
{
    g_autofree char *copy = g_strdelimit(g_strdup(text), "'", '"');
    write_file(path, copy);
}

static void draw_corners(RsImage *image, int left, int corners)
{
    static const RsPoint places[] = {{8, 0}, {8, 8}, {0, 8}, {0, 0}};
    for (int i = 0; i < 4; i++)
        rs_image_fill(image, (RsRect){left + places[i].x, places[i].y, 8, 8},
                      rs_pixel_from_colour(corners >> i & 1 ? WATER : LAND));
}

/* Five tiles that may turn, and a sixth that the full one glints with. */
static void write_tileset(const char *path, gboolean json, gboolean collection, gboolean mirrors)
{
    g_autoptr(RsImage) sheet = rs_image_new(96, 16);
    g_autoptr(GString) tiles = g_string_new(NULL), wang = g_string_new(NULL);
    rs_image_fill(sheet, rs_image_bounds(sheet), rs_pixel_from_colour(GLINT));
    write_file("art/keep", "");
    for (int id = 0; id < 6; id++) {
        if (id < 5) {
            int c = few_corners[id];
            draw_corners(sheet, 16 * id, c);
            g_string_append_printf(wang,
                                   json ? "{'tileid': %d, 'wangid': [0,%d,0,%d,0,%d,0,%d]},"
                                        : "<wangtile tileid='%d' wangid='0,%d,0,%d,0,%d,0,%d'/>",
                                   id, 2 - (c & 1), 2 - (c >> 1 & 1), 2 - (c >> 2 & 1),
                                   2 - (c >> 3));
        }
        g_autoptr(RsImage) alone = rs_image_new(16, 16);
        rs_image_copy(alone, 0, 0, sheet, (RsRect){16 * id, 0, 16, 16});
        g_autofree char *file = g_strdup_printf("art/p%d.png", id);
        write_png(alone, file);
        g_string_append_printf(tiles, json ? "{'id': %d," : "<tile id='%d'>", id);
        if (collection)
            g_string_append_printf(tiles, json ? "'image': '../%s'," : "<image source='../%s'/>",
                                   file);
        if (id == 4)
            g_string_append(tiles, json ? "'animation': [{'tileid': 4, 'duration': 900}, "
                                          "{'tileid': 5, 'duration': 100}]"
                                        : "<animation><frame tileid='4' duration='900'/><frame "
                                          "tileid='5' duration='100'/></animation>");
        g_string_append(tiles, json ? "}," : "</tile>");
    }
    write_png(sheet, "art/pool.png");
    const char *image = json ? "'image': '../art/pool.png'," : "<image source='../art/pool.png'/>";
    g_autofree char *text = g_strdup_printf(
        json
            ? "{'tilewidth': 16, 'tileheight': 16, %s 'transformations': {'hflip': %s, 'rotate': "
              "true},"
              " 'tiles': [%s], 'wangsets': [{'name': 'pool', 'type': 'corner',"
              " 'colors': [{'name': 'water'}, {'name': 'land'}], 'wangtiles': [%s]}]}"
            : "<tileset tilewidth='16' tileheight='16'>%s<transformations hflip='%s' rotate='1'/>%s"
              "<wangsets><wangset name='pool' type='corner'><wangcolor name='water'/>"
              "<wangcolor name='land'/>%s</wangset></wangsets></tileset>",
        collection ? "" : image, json ? (mirrors ? "true" : "false") : (mirrors ? "1" : "0"),
        tiles->str, wang->str);
    write_quoted(path, text);
}

static RsTheme *open_theme(const char *folder)
{
    g_autoptr(GError) error = NULL;
    RsTheme *theme = rs_theme_open(folder, NULL, &error);
    assert_ok(error);
    return theme;
}

START_TEST(every_kind_of_tileset_gives_a_plain_pool_that_glints)
{
    g_autoptr(RsRoom) room =
        room_from_rows("........", ".###..#.", ".###.#..", ".#.##.#.", ".####...", "........");
    for (int way = 0; way < 8; way++) {
        const char *path = way & 1 ? "sets/pool.tsj" : "sets/pool.tsx";
        write_tileset(path, way & 1, way & 2, way & 4);
        g_autofree char *folder = g_strdup_printf("./t%d", way);
        g_auto(Run) run = run_roomsmith("theme", "new", folder, "--sheet", path, "--wang", "Water");
        ck_assert_msg(run.status == 0, "%s", run.err);
        g_autoptr(RsTheme) theme = open_theme(folder);
        g_autoptr(RsFinished) finished = rs_resolve(room, theme);
        g_autoptr(RsImage) image = rs_render(finished, rs_room_bounds(room));
        RsPixel water = rs_pixel_from_colour(WATER);
        RS_RECT_EACH (at, rs_image_bounds(image))
            if ((rs_room_get(room, at.x / 16, at.y / 16) == RS_WALL) !=
                (memcmp(rs_image_at(image, at.x, at.y), &water, sizeof water) == 0))
                ck_abort_msg("way %d: wrong at %d,%d", way, at.x, at.y);
        rs_render_cells(finished, rs_room_bounds(room), RS_ALL_LAYERS, 950, image, 0, 0);
        ck_assert_int_eq(rs_image_at(image, 32, 32)->r, 255);
        const RsPiece *piece = &theme->pieces[rs_theme_tile(theme, "tile-4")->piece - 1];
        ck_assert(piece[0].frame_ms == 900 && piece[1].frame_ms == 100);
        ck_assert_int_eq(rs_theme_tile(theme, "p2") != NULL, (way & 2) != 0);
    }
}
END_TEST

START_TEST(a_file_that_is_no_tileset_is_named)
{
    write_quoted("map.json", "{'tilewidth': 16, 'layers': []}");
    g_auto(Run) run = run_roomsmith("theme", "new", "t", "--sheet", "map.json");
    assert_contains(run.err, "map.json:1:1: error: this is no Tiled tileset");
}
END_TEST

START_TEST(a_colour_key_a_one_sided_margin_and_a_cell_size_reach_the_picture)
{
    g_autoptr(RsImage) sheet = rs_image_new(3 + 32, 7 + 32);
    rs_image_fill(sheet, rs_image_bounds(sheet), rs_pixel_from_colour(0xff00ff));
    rs_image_fill(sheet, (RsRect){3 + 16, 7 + 20, 16, 12}, rs_pixel_from_colour(LAND));
    write_png(sheet, "art.png");
    write_quoted("art.tsj", "{'tilewidth': 16, 'tileheight': 32, 'image': 'art.png'}");
    g_auto(Run) run = run_roomsmith("theme", "new", "t", "--sheet", "art.tsj", "--margin", "3,7",
                                    "--floor", "1,0");
    assert_contains(run.out, "colour key #ff00ff is transparent");
    g_autoptr(RsTheme) theme = open_theme("./t");
    g_autoptr(RsRoom) room = room_from_rows(".");
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    g_autoptr(RsImage) got = rs_render(finished, rs_room_bounds(room)),
                       expected = rs_image_new(16, 16);
    rs_image_fill(expected, (RsRect){0, 4, 16, 12}, rs_pixel_from_colour(LAND));
    assert_same_image(got, expected);
}
END_TEST

START_TEST(published_tilesets_become_themes)
{
    static const char *const names[] = {"tiled-wang/desert.tsx", "tiled-wang/wangblob.tsx",
                                        "tiled-wang/PathAndObjects.tsx",
                                        "kenney-tiny-dungeon/Tiled/sampleSheet.tsx"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(shared_path("data/tilesets"), names[i], NULL);
        g_auto(Run) run =
            run_roomsmith("theme", "new", names[i], "--sheet", path, "--floor", "0,0");
        ck_assert_msg(run.status == 0, "%s", run.err);
        assert_contains(run.out, i < 3 ? "Wang walls, tiles of 32x32" : "has no Wang set");
    }
}
END_TEST

TEST_SUITE(every_kind_of_tileset_gives_a_plain_pool_that_glints, a_file_that_is_no_tileset_is_named,
           a_colour_key_a_one_sided_margin_and_a_cell_size_reach_the_picture,
           published_tilesets_become_themes)
