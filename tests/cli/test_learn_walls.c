/* `import --learn` on walls in three-quarter view: thin sides, caps and faces. */

#include "learning.h"

#include "base/hash.h"

#define CELL 16
#define WIDTH 24
#define HEIGHT 21
/* From this whim on, every side lies east of its border. */
#define STEADY 50

enum {
    NONE,
    FLOOR,
    FACE,
    CAP,
    WEST,
    EAST,
    WEST_JOINT,
    EAST_JOINT,
    TILE_COUNT
};
enum {
    GROUND,
    FACES,
    CAPS,
    WEST_SIDES,
    EAST_SIDES,
    LAYER_COUNT
};

static const RsRect line_tiles[TILE_COUNT] = {
    [FLOOR] = {0, 0, 16, 16},     [FACE] = {0, 0, 16, 16}, [CAP] = {0, 12, 16, 4},
    [WEST] = {0, 0, 4, 16},       [EAST] = {12, 0, 4, 16}, [WEST_JOINT] = {0, 12, 4, 4},
    [EAST_JOINT] = {12, 12, 4, 4}};

static void draw_line_tile(RsImage *image, int tile, RsPoint cell)
{
    guint32 colour = tile == FLOOR ? 0x304030 : (tile == FACE ? 0x905030 : 0xe0d0b0);
    rs_image_fill(image, rs_rect_shift(line_tiles[tile], cell.x * CELL, cell.y * CELL),
                  rs_pixel_from_colour(colour));
}

/* Walls and floor in blocks of `scale` cells, inside three cells of wall. */
static RsRoom *cave(guint32 seed, int scale)
{
    RsRoom *room = random_room(seed, WIDTH, HEIGHT, RS_PIT);
    RS_RECT_EACH (at, rs_room_bounds(room))
        rs_room_set(room, at.x, at.y,
                    rs_rect_contains(rs_rect_grow(rs_room_bounds(room), -3), at.x, at.y) &&
                            rs_hash_cell(seed, at.x / scale, at.y / scale) % 5 < 3
                        ? RS_FLOOR
                        : RS_WALL);
    return room;
}

static gboolean is_open(const RsRoom *room, int x, int y)
{
    return rs_room_get(room, x, y) == RS_FLOOR;
}

/* Whether the floor at x,y has a side towards `dx`. */
static gboolean has_border(const RsRoom *room, int x, int y, int dx)
{
    return !is_open(room, x + dx, y) && !is_open(room, x + dx, y + 1) &&
           (is_open(room, x, y) || is_open(room, x, y + 1));
}

/* Whether the artist of that `whim` puts it over the border, on the wall's cell. With 0 none does.
 */
static gboolean is_moved(int x, int dx, guint32 whim)
{
    return whim >= STEADY ? dx > 0 : whim && rs_hash_cell(whim, MIN(x, x + dx), 0) % 3 == 0;
}

static gboolean has_side(const RsRoom *room, int x, int y, int dx, guint32 whim)
{
    return (has_border(room, x, y, dx) && !is_moved(x, dx, whim)) ||
           (has_border(room, x + dx, y, -dx) && is_moved(x + dx, -dx, whim));
}

static int line_tile(const RsRoom *room, int layer, RsPoint at, guint32 whim)
{
    int x = at.x, y = at.y, dx = layer == WEST_SIDES ? -1 : 1;
    gboolean is_face = !is_open(room, x, y) && (is_open(room, x, y - 1) || is_open(room, x, y + 1));
    /* Every other artist paints the faces on the ground layer. */
    if (layer <= FACES && is_face)
        return layer == (int)(whim % 2) ? FACE : NONE;
    if (layer <= FACES)
        return layer == GROUND && is_open(room, x, y) ? FLOOR : NONE;
    if (layer == CAPS)
        return !is_open(room, x, y + 1) && (is_open(room, x, y) || is_open(room, x, y + 2)) ? CAP
                                                                                            : NONE;
    if (has_side(room, x, y, dx, whim))
        return dx < 0 ? WEST : EAST;
    return has_side(room, x, y + 1, dx, whim) ? WEST_JOINT + (dx > 0) : NONE;
}

static RsImage *draw_lines(const RsRoom *room, guint32 whim)
{
    RsImage *picture = rs_image_new(WIDTH * CELL, HEIGHT * CELL);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        RS_RECT_EACH (at, rs_room_bounds(room))
            draw_line_tile(picture, line_tile(room, layer, at, whim), at);
    return picture;
}

static void write_line_maps(guint32 first)
{
    static const char *const layers[] = {"ground", "faces", "caps", "west", "east"};
    g_autoptr(RsImage) sheet = rs_image_new((TILE_COUNT - 1) * CELL, CELL);
    for (int tile = FLOOR; tile < TILE_COUNT; tile++)
        draw_line_tile(sheet, tile, (RsPoint){tile - 1, 0});
    write_png(sheet, "sheet.png");
    for (guint32 seed = first; seed < first + 6; seed++) {
        g_autoptr(RsRoom) room = cave(seed, 1 + (int)seed % 3);
        g_autoptr(GString) map = g_string_new(
            "<map version='1.5' orientation='orthogonal' width='24' height='21' tilewidth='16' "
            "tileheight='16'><tileset firstgid='1' name='t' tilewidth='16' tileheight='16' "
            "tilecount='7' columns='7'><image source='../sheet.png' width='112' "
            "height='16'/></tileset>");
        for (int layer = 0; layer < LAYER_COUNT; layer++) {
            g_string_append_printf(map,
                                   "<layer name='%s' width='24' height='21'><data encoding='csv'>",
                                   layers[layer]);
            RS_RECT_EACH (at, rs_room_bounds(room))
                g_string_append_printf(map, "%s%d", at.x || at.y ? "," : "",
                                       line_tile(room, layer, at, seed));
            g_string_append(map, "</data></layer>");
        }
        g_autofree char *path = g_strdup_printf("maps/%u.tmx", seed);
        write_file(path, g_string_append(map, "</map>")->str);
    }
}

START_TEST(sides_that_stray_over_borders_are_drawn_once_and_on_one_side)
{
    static const char *const legends[] = {"{\"tileset:t:0\": \"floor\", \"*\": \"wall\"}",
                                          "{\"layer:ground\": \"floor\", \"*\": \"wall\"}"};
    write_line_maps(1);
    for (int i = 0; i < 2; i++) {
        g_autofree char *said = learn("maps", legends[i], "--replace");
        ck_assert_int_eq(strstr(said, "as wall: \"tileset:t:1\"\n") != NULL, i);
        g_autofree char *first = read_file("out/1.room");
        assert_contains(first, " look none layer=lines loose\n");
        g_autoptr(RsTheme) theme = learned_theme();
        for (guint32 seed = 1; seed <= 6; seed++) {
            g_autoptr(RsRoom) old = cave(seed, 1 + (int)seed % 3), room = cave(100 + seed, 1);
            g_autofree char *path = g_strdup_printf("out/%u.room", seed);
            g_autoptr(RsImage) again = draw_file(path, theme), map = draw_lines(old, seed);
            assert_same_image(again, map);
            g_autoptr(RsImage) got = draw(room, theme), expected = draw_lines(room, 0);
            assert_same_image(got, expected);
        }
    }
}
END_TEST

START_TEST(sides_that_keep_to_a_cell_are_left_there)
{
    write_line_maps(STEADY);
    g_free(learn("maps", "{\"tileset:t:0\": \"floor\", \"*\": \"wall\"}", NULL));
    g_autoptr(RsTheme) theme = learned_theme();
    g_autoptr(RsRoom) room = cave(STEADY + 1, 1 + (STEADY + 1) % 3);
    g_autoptr(RsImage) got = draw(room, theme), expected = draw_lines(room, STEADY);
    RsPoint last_floor = {0, 0};
    RS_RECT_EACH (at, rs_room_bounds(room))
        if (is_open(room, at.x, at.y) && has_border(room, at.x, at.y, 1))
            last_floor = at;
    int x = (last_floor.x + 1) * CELL, y = last_floor.y * CELL + 6;
    ck_assert_mem_eq(rs_image_at(got, x - 4, y), rs_image_at(expected, x - 4, y),
                     8 * sizeof(RsPixel));
}
END_TEST

static guint32 colour_at(const RsImage *picture, int x, int y)
{
    RsPixel pixel = *rs_image_at(picture, x, y);
    return pixel.a ? (guint32)pixel.r << 16 | pixel.g << 8 | pixel.b : 0;
}

START_TEST(no_line_or_face_closes_a_door)
{
    write_line_maps(1);
    g_free(learn("maps", "{\"tileset:t:0\": \"floor\", \"*\": \"wall\"}", NULL));
    g_autoptr(RsTheme) theme = learned_theme();
    g_autoptr(RsRoom) room = room_from_rows("##+##", "#...#", "+...+", "#...#", "##+##");
    rs_room_reframe(room, rs_rect_grow(rs_room_bounds(room), 1));
    g_autoptr(RsImage) got = draw(room, theme);
    for (int along = 0; along < 7 * CELL; along++) {
        guint32 expected = along < CELL || along >= 6 * CELL ? 0 : 0x304030;
        ck_assert_uint_eq(colour_at(got, along, 3 * CELL + 6), expected);
        ck_assert_uint_eq(colour_at(got, 3 * CELL + 8, along), expected);
    }
}
END_TEST

enum {
    SAND = 0xe0b070,
    ROCK = 0x603030,
    BRICK = 0x8090b0,
    STONE = 0xd0d0e0,
    EDGE = 0x202030,
    WOOD = 0x804000
};

/* The theme test/, whose walls have a face with two ends, and a cap above it. Their back has
 * some floor painted in. */
static void write_thick_theme(void)
{
    g_autoptr(RsTheme) truth = theme_from_text(
        "{'format': 1, 'name': 't', 'tile_size': [16, 16], 'sheets': {'s': {'image': 'sheet.png'}},"
        "'tiles': {'sand': {'at': [0, 0]}, 'rock': {'at': [1, 0]}, 'cap': {'at': [2, 0]},"
        "  'face': {'at': [3, 0]}, 'west': {'at': [4, 0]}, 'east': {'at': [5, 0]},"
        "'door': {'at': [6, 0]}, 'back': {'at': [7, 0]}},"
        "'markers': {'floor': {'tile': 'sand'}, 'wall': {'tile': 'rock'},"
        "'door': {'tile': 'door'}},"
        "'rules': [{'layer': 'walls', 'pattern': ['? ? ?', '.#?', '?.?'], 'tile': 'west'},"
        "  {'layer': 'walls', 'pattern': ['? ? ?', '?#.', '?.?'], 'tile': 'east'},"
        "  {'layer': 'walls', 'pattern': ['?', '#', '.'], 'tile': 'face'},"
        "  {'layer': 'walls', 'pattern': ['?', '?', '#', '[#+]', '.'], 'tile': 'cap'},"
        "  {'layer': 'walls', 'pattern': ['.', '#', '?'], 'tile': 'back'}]}");
    static const struct {
        RsRect rect;
        guint32 colour;
    } art[] = {{{0, 0, 16, 16}, SAND},   {{16, 0, 32, 16}, ROCK},   {{32, 10, 16, 6}, STONE},
               {{48, 0, 48, 16}, BRICK}, {{64, 0, 2, 16}, EDGE},    {{94, 0, 2, 16}, EDGE},
               {{96, 0, 16, 16}, WOOD},  {{112, 0, 16, 16}, STONE}, {{112, 0, 8, 2}, SAND}};
    g_autoptr(RsImage) sheet = rs_image_new(8 * CELL, CELL);
    for (gsize i = 0; i < G_N_ELEMENTS(art); i++)
        rs_image_fill(sheet, art[i].rect, rs_pixel_from_colour(art[i].colour));
    write_png(sheet, "test/sheet.png");
}

START_TEST(thin_walls_get_the_caps_and_ends_of_thick_ones)
{
    write_thick_theme();
    for (int i = 1; i <= 4; i++) {
        g_autoptr(RsRoom) example = cave(i, 3);
        add_example(example, i);
    }
    g_autofree char *said = learn_from_exports();
    assert_contains(said, "explain 100.0%");
    g_autoptr(RsTheme) theme = learned_theme();
    g_autoptr(RsRoom) room = room_from_rows("#####  ", "#...###", "#.#...#", "#.....#", "#######");
    g_autoptr(RsImage) got = draw(room, theme);
    static const struct {
        RsPoint cell, pixel;
        guint32 colour;
    } expected[] = {
        {{2, 1}, {8, 9}, SAND},  {{2, 1}, {8, 10}, STONE}, /* above the pillar */
        {{2, 2}, {0, 8}, EDGE},  {{2, 2}, {8, 8}, BRICK},  {{2, 2}, {15, 8}, EDGE},
        {{5, 0}, {8, 9}, ROCK},  {{5, 0}, {8, 10}, STONE}, /* on the outside */
        {{2, 0}, {8, 5}, STONE}, {{2, 0}, {8, 6}, BRICK},  /* on the top row */
        {{5, 1}, {8, 0}, BRICK},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(expected); i++)
        ck_assert_uint_eq(colour_at(got, expected[i].cell.x * CELL + expected[i].pixel.x,
                                    expected[i].cell.y * CELL + expected[i].pixel.y),
                          expected[i].colour);
}
END_TEST

START_TEST(a_door_seen_only_in_faces_is_a_gap_in_other_walls)
{
    write_thick_theme();
    g_autoptr(RsRoom) example = cave(1, 3);
    for (int x = 3; x < WIDTH - 3; x++)
        rs_room_set(example, x, 3, RS_FLOOR);
    rs_room_set(example, 8, 2, RS_DOOR);
    add_example(example, 1);
    g_autofree char *said = learn_from_exports();
    assert_contains(said, "no example has a door other than in a wall's face");
    g_autoptr(RsTheme) theme = learned_theme();
    g_autoptr(RsRoom) room = room_from_rows("##+##", "#...#", "+...#", "##+##", "#...#", "##+##");
    g_autoptr(RsImage) got = draw(room, theme);
    ck_assert_uint_eq(colour_at(got, 2 * CELL + 8, 8), WOOD);
    ck_assert_uint_eq(colour_at(got, 2 * CELL + 8, 3 * CELL + 8), WOOD);
    ck_assert_uint_eq(colour_at(got, 2 * CELL + 8, 3 * CELL - 1), STONE);
    ck_assert_uint_eq(colour_at(got, 8, 2 * CELL + 4), SAND);
    ck_assert_uint_eq(colour_at(got, 2 * CELL + 8, 5 * CELL + 8), SAND);
}
END_TEST

START_TEST(floor_that_is_painted_into_a_wall_does_not_show_below_a_pit)
{
    write_thick_theme();
    for (int i = 1; i <= 4; i++) {
        g_autoptr(RsRoom) example = cave(i, 3);
        add_example(example, i);
    }
    g_free(learn_from_exports());
    g_autoptr(RsTheme) theme = learned_theme();
    g_autoptr(RsRoom) room = room_from_rows("######", "#..~~#", "#..~~#", "######");
    g_autoptr(RsImage) got = draw(room, theme);
    guint32 pit = colour_at(got, 3 * CELL + 4, 3 * CELL - 1);
    ck_assert_uint_ne(pit, SAND);
    ck_assert_uint_eq(colour_at(got, 3 * CELL + 4, 3 * CELL + 1), pit);
    ck_assert_uint_eq(colour_at(got, 3 * CELL + 4, 3 * CELL + 2), STONE);
    ck_assert_uint_eq(colour_at(got, 3 * CELL + 12, 3 * CELL), STONE);
    ck_assert_uint_eq(colour_at(got, 2 * CELL + 4, 3 * CELL + 1), SAND);
}
END_TEST

TEST_SUITE(sides_that_stray_over_borders_are_drawn_once_and_on_one_side,
           sides_that_keep_to_a_cell_are_left_there, no_line_or_face_closes_a_door,
           thin_walls_get_the_caps_and_ends_of_thick_ones,
           a_door_seen_only_in_faces_is_a_gap_in_other_walls,
           floor_that_is_painted_into_a_wall_does_not_show_below_a_pit)
