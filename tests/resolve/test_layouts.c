/* Every stock layout in all 256 neighbourhoods, against pictures put together here: on a sheet
 * whose pixels all differ, and on real sheets with the published tables. */
#include "picture.h"

#include "io/json.h"
#include "io/png_read.h"
#include "render/render.h"

static const RsPoint around[8] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                  {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

/* Each slot's mask, where the layout's authors put it. */
static const char own_tables[] =
    "{\"blob47-7x7\": [[0, 4, 92, 124, 116, 80, null], [16, 20, 87, 223, 241, 21, 64],"
    "  [29, 117, 85, 71, 221, 125, 112], [31, 253, 113, 28, 127, 247, 209],"
    "  [23, 199, 213, 95, 255, 245, 81], [5, 84, 93, 119, 215, 193, 17],"
    "  [null, 1, 7, 197, 69, 68, 65]],"
    " \"godot-12x4\": [[16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112],"
    "  [17, 21, 85, 81, 29, 127, 253, 113, 31, 119, null, 245],"
    "  [1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241],"
    "  [0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193]],"
    " \"dual-grid-4x4\": [[32, 10, 168, 40], [136, 42, 170, 162], [2, 130, 138, 160],"
    "  [0, 8, 34, 128]]}";

typedef struct {
    RsImage *sheet;
    int tile, margin, spacing;
    RsPoint at;
    RsJson table;
} Source;

/* Draws into `expected` what the middle cell should show when the neighbours in `mask` are wall. */
typedef void (*Reference)(const Source *source, int mask, RsImage *expected);

static int without_lone_corners(int mask)
{
    for (int bit = 1; bit < 8; bit += 2)
        if (!(mask >> (bit - 1) & 1) || !(mask >> (bit + 1) % 8 & 1))
            mask &= ~(1 << bit);
    return mask;
}

static RsPoint find_in_table(RsJson table, int mask)
{
    RsPoint at = {0, 0};
    RS_JSON_EACH (row, table) {
        at.x = 0;
        RS_JSON_EACH (cell, row) {
            if (cJSON_IsNumber(cell.node) && cell.node->valuedouble == mask)
                return at;
            at.x++;
        }
        at.y++;
    }
    ck_abort_msg("mask %d is not in the table", mask);
    return at;
}

/* Copies the half tile `from`, counted from the block's corner, to one quarter of the picture. */
static void copy_quarter(const Source *source, RsPoint from, int quarter, RsImage *expected)
{
    int half = source->tile / 2, pitch = source->tile + source->spacing;
    RsRect rect = {source->margin + (source->at.x + from.x / 2) * pitch + from.x % 2 * half,
                   source->margin + (source->at.y + from.y / 2) * pitch + from.y % 2 * half, half,
                   half};
    rs_image_copy(expected, quarter % 2 * half, quarter / 2 * half, source->sheet, rect);
}

static void copy_tile(const Source *source, RsPoint at, RsImage *expected)
{
    for (int i = 0; i < 4; i++)
        copy_quarter(source, (RsPoint){2 * at.x + i % 2, 2 * at.y + i / 2}, i, expected);
}

static void blob(const Source *source, int mask, RsImage *expected)
{
    copy_tile(source, find_in_table(source->table, without_lone_corners(mask)), expected);
}

static void sides(const Source *source, int mask, RsImage *expected)
{
    copy_tile(source, find_in_table(source->table, mask & 0x55), expected);
}

/* The corner bits of the dual tile over each quarter of a wall cell. */
static int corner_mask(int mask, int quarter)
{
    static const int cells[4][4] = {/* NE, SE, SW, NW of the corner: a neighbour's bit, or -1 */
                                    {0, -1, 6, 7},
                                    {1, 2, -1, 0},
                                    {-1, 4, 5, 6},
                                    {2, 3, 4, -1}};
    int corners = 0;
    for (int i = 0; i < 4; i++)
        if (cells[quarter][i] < 0 || mask >> cells[quarter][i] & 1)
            corners |= 2 << 2 * i;
    return corners;
}

static void dual(const Source *source, int mask, RsImage *expected)
{
    for (int i = 0; i < 4; i++) {
        RsPoint at = find_in_table(source->table, corner_mask(mask, i));
        copy_quarter(source, (RsPoint){2 * at.x + !(i % 2), 2 * at.y + !(i / 2)}, i, expected);
    }
}

/* 0 both sides open, 1 only the one above or below joins, 2 only the one beside, 3 both but not the
 * corner, 4 all three. */
static int quarter_case(int mask, int quarter)
{
    static const int beside[4] = {6, 2, 6, 2}, over[4] = {0, 0, 4, 4}, corner[4] = {7, 1, 5, 3};
    int found = (mask >> over[quarter] & 1) + 2 * (mask >> beside[quarter] & 1);
    return found + (found == 3 && mask >> corner[quarter] & 1);
}

static void rpg_maker(const Source *source, int mask, RsImage *expected)
{
    static const RsPoint by_case[4][5] = {{{0, 2}, {0, 4}, {2, 2}, {2, 0}, {2, 4}},
                                          {{3, 2}, {3, 4}, {1, 2}, {3, 0}, {1, 4}},
                                          {{0, 5}, {0, 3}, {2, 5}, {2, 1}, {2, 3}},
                                          {{3, 5}, {3, 3}, {1, 5}, {3, 1}, {1, 3}}};
    for (int i = 0; i < 4; i++)
        copy_quarter(source,
                     mask & 0x55 ? by_case[i][quarter_case(mask, i)] : (RsPoint){i % 2, i / 2}, i,
                     expected);
}

static void rpg_maker_face(const Source *source, int mask, RsImage *expected)
{
    static const RsPoint by_case[4][5] = {{{0, 0}, {0, 2}, {2, 0}, {2, 2}, {2, 2}},
                                          {{3, 0}, {3, 2}, {1, 0}, {1, 2}, {1, 2}},
                                          {{0, 3}, {0, 1}, {2, 3}, {2, 1}, {2, 1}},
                                          {{3, 3}, {3, 1}, {1, 3}, {1, 1}, {1, 1}}};
    for (int i = 0; i < 4; i++)
        copy_quarter(source, by_case[i][quarter_case(mask, i)], i, expected);
}

/* Desert's brick: a box at 0,0 with its inner corners at 3,2. */
static void box(const Source *source, int mask, RsImage *expected)
{
    static const int thirds[2][2][2] = {{{0, 2}, {0, 0}}, {{2, 2}, {1, 1}}};
    for (int i = 0; i < 4; i++) {
        RsPoint at = {thirds[mask >> 6 & 1][mask >> 2 & 1][i % 2],
                      thirds[mask & 1][mask >> 4 & 1][i / 2]};
        if (quarter_case(mask, i) == 3)
            at = (RsPoint){3 + !(i % 2), 2 + !(i / 2)};
        copy_quarter(source, (RsPoint){2 * at.x + i % 2, 2 * at.y + i / 2}, i, expected);
    }
}

/* The same brick as Tiled's corner set: by which corners are brick, as the sheet shows them. */
static void desert_brick(const Source *source, int mask, RsImage *expected)
{
    static const struct {
        int corners;
        RsPoint at;
    } tiles[] = {{8, {0, 0}},   {40, {1, 0}},  {32, {2, 0}},  {10, {0, 1}},  {170, {1, 1}},
                 {160, {2, 1}}, {2, {0, 2}},   {130, {1, 2}}, {128, {2, 2}}, {162, {3, 2}},
                 {138, {4, 2}}, {168, {3, 3}}, {42, {4, 3}}};
    for (int i = 0; i < 4; i++)
        for (gsize j = 0; j < G_N_ELEMENTS(tiles); j++)
            if (tiles[j].corners == corner_mask(mask, i))
                copy_quarter(source,
                             (RsPoint){2 * tiles[j].at.x + !(i % 2), 2 * tiles[j].at.y + !(i / 2)},
                             i, expected);
}

static void compare_with(const char *path, const char *tables_path, Source source,
                         const char *table, const char *drawing, Reference reference)
{
    g_autoptr(RsImage) sheet = rs_png_load(path, NULL);
    source.sheet = sheet;
    g_autoptr(RsJsonFile) tables = rs_json_load(tables_path, NULL);
    source.table = rs_json_get(rs_json_root(tables), table);
    g_autofree char *text = g_strdup_printf(
        "{'tile_size': %d, 'sheets': {'s': {'image': '%s', 'margin': %d, 'spacing': %d}},"
        " 'markers': {'wall': {%s}}}",
        source.tile, path, source.margin, source.spacing, drawing);
    g_autoptr(RsTheme) theme = theme_from_text(text);
    for (int mask = 0; mask < 256; mask++) {
        g_autoptr(RsRoom) room = room_from_rows("...", ".#.", "...");
        for (int bit = 0; bit < 8; bit++)
            if (mask >> bit & 1)
                rs_room_set(room, 1 + around[bit].x, 1 + around[bit].y, RS_WALL);
        g_autoptr(RsFinished) finished = rs_resolve(room, theme);
        g_autoptr(RsImage) got = rs_render(finished, (RsRect){1, 1, 1, 1});
        g_autoptr(RsImage) expected = rs_image_new(source.tile, source.tile);
        /* Desert has no tile for two opposite corners; there any near one will do. */
        if (reference == desert_brick)
            rs_image_copy(expected, 0, 0, got, rs_image_bounds(got));
        reference(&source, mask, expected);
        assert_same_image(got, expected);
    }
}

static void compare_own(Source source, const char *table, const char *drawing, Reference reference)
{
    g_autofree char *path = g_canonicalize_filename("own.png", NULL);
    write_test_sheet(path, 128, 128);
    write_file("tables.json", own_tables);
    source.tile = 8;
    compare_with(path, "tables.json", source, table, drawing, reference);
}

static void compare_real(const char *image, Source source, const char *table, const char *drawing,
                         Reference reference)
{
    g_autofree char *relative = g_strconcat("data/tilesets/", image, NULL);
    compare_with(shared_path(relative), shared_path("data/tilesets/layouts.json"), source, table,
                 drawing, reference);
}

START_TEST(whole_tiles_lie_where_their_layout_says)
{
    compare_own((Source){0}, "blob47-7x7", "'layout': 'blob47-7x7'", blob);
    compare_own((Source){.at = {1, 4}}, "godot-12x4", "'layout': 'godot-12x4', 'at': [1, 4]", blob);
    compare_own((Source){.spacing = 2}, "godot-12x4", "'layout': 'sides-4x4'", sides);
    compare_own((Source){.margin = 3}, "dual-grid-4x4", "'layout': 'dual-grid-4x4'", dual);
}
END_TEST

START_TEST(quarters_lie_where_their_layout_says)
{
    compare_own((Source){.margin = 1, .spacing = 1}, "", "'layout': 'box-3x3', 'inner': [3, 2]",
                box);
    compare_own((Source){.at = {2, 3}}, "", "'layout': 'rpgmaker-a2', 'at': [2, 3]", rpg_maker);
    compare_own((Source){.at = {4, 5}}, "",
                "'layout': 'rpgmaker-a4', 'at': [4, 5], 'face': {'height': 0}", rpg_maker);
    compare_own((Source){.at = {4, 8}}, "", "'layout': 'rpgmaker-face', 'at': [4, 8]",
                rpg_maker_face);
}
END_TEST

/* Writes "own.tsx", a Wang set whose tiles lie as in a table: colour 1 where the mask has a bit. */
static void write_wang_set(const char *table, const char *type, int used_bits)
{
    g_autoptr(RsJsonFile) tables = rs_json_parse(own_tables, strlen(own_tables), "tables", NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "<tileset name='own' tilewidth='8' tileheight='8' tilecount='256' columns='16'>"
                    "<image source='own.png' width='128' height='128'/><wangsets>"
                    "<wangset name='set' type='%s'><wangcolor name='in'/><wangcolor name='out'/>",
                    type);
    for (int mask = 0; mask < 256; mask++) {
        if (mask != (used_bits == 0xff ? without_lone_corners(mask) : mask & used_bits))
            continue;
        RsPoint at = find_in_table(rs_json_get(rs_json_root(tables), table), mask);
        g_string_append_printf(text, "<wangtile tileid='%d' wangid='", at.y * 16 + at.x);
        for (int bit = 0; bit < 8; bit++)
            g_string_append_printf(text, "%d%s", used_bits >> bit & 1 ? 2 - (mask >> bit & 1) : 0,
                                   bit < 7 ? "," : "'/>");
    }
    write_file("test/own.tsx", g_string_append(text, "</wangset></wangsets></tileset>")->str);
    write_test_sheet("test/own.png", 128, 128);
}

START_TEST(a_wang_set_of_each_type_is_drawn_as_its_layout)
{
    const char *drawing = "'wang': {'tileset': 'own.tsx'}";
    write_wang_set("blob47-7x7", "mixed", 0xff);
    compare_own((Source){0}, "blob47-7x7", drawing, blob);
    write_wang_set("godot-12x4", "edge", 0x55);
    compare_own((Source){0}, "godot-12x4", drawing, sides);
    write_wang_set("dual-grid-4x4", "corner", 0xaa);
    compare_own((Source){0}, "dual-grid-4x4", drawing, dual);
}
END_TEST

START_TEST(blob47)
{
    compare_real("tiled-wang/wangblob.png", (Source){.tile = 32}, "blob47-7x7",
                 "'layout': 'blob47-7x7'", blob);
}
END_TEST

START_TEST(godot_12x4)
{
    compare_real("godot3-templates/godot3_3x3_minimal.png", (Source){.tile = 16, .at = {0, 4}},
                 "godot-12x4", "'layout': 'godot-12x4', 'at': [0, 4]", blob);
    compare_real("0x72-dungeon-ii/atlas_walls_low-16x16.png", (Source){.tile = 16}, "godot-12x4",
                 "'layout': 'godot-12x4'", blob);
}
END_TEST

START_TEST(sides_4x4)
{
    compare_real("godot3-templates/godot3_3x3_16_tiles.png", (Source){.tile = 16}, "godot-12x4",
                 "'layout': 'sides-4x4'", sides);
}
END_TEST

START_TEST(dual_grid)
{
    compare_real("dual-grid/DemoGrassTiles.png", (Source){.tile = 16}, "dual-grid-4x4",
                 "'layout': 'dual-grid-4x4'", dual);
    compare_real("dual-grid/tileset_standard.png", (Source){.tile = 64}, "dual-grid-4x4",
                 "'layout': 'dual-grid-4x4'", dual);
}
END_TEST

START_TEST(box_3x3)
{
    compare_real("tiled-wang/tmw_desert_spacing.png",
                 (Source){.tile = 32, .margin = 1, .spacing = 1}, "",
                 "'layout': 'box-3x3', 'inner': [3, 2]", box);
}
END_TEST

START_TEST(rpg_maker_a2_and_a4)
{
    compare_real("rpgmaker-layout/ground_A2.png", (Source){.tile = 32, .at = {2, 3}}, "",
                 "'layout': 'rpgmaker-a2', 'at': [2, 3]", rpg_maker);
    compare_real("rpgmaker-layout/walls_A4.png", (Source){.tile = 32, .at = {4, 5}}, "",
                 "'layout': 'rpgmaker-a4', 'at': [4, 5], 'face': {'height': 0}", rpg_maker);
    compare_real("rpgmaker-layout/walls_A4.png", (Source){.tile = 32, .at = {4, 8}}, "",
                 "'layout': 'rpgmaker-face', 'at': [4, 8]", rpg_maker_face);
}
END_TEST

START_TEST(an_a4_block_brings_its_face)
{
    g_autoptr(RsTheme) theme =
        theme_with_tiles("a", "'markers': {'wall': {'layout': 'rpgmaker-a4'}}");
    assert_layer(room_from_rows("##", "##", ".."), theme, "walls", "wall.4 wall.64",
                 "wall.face.4 wall.face.64", "- -");
    RsRect face = theme->pieces[rs_theme_tile(theme, "wall.face.4")->piece - 1].rect;
    ck_assert_int_eq(rs_image_at(theme->atlas, face.x, face.y)->g, 3 * 16);
}
END_TEST

START_TEST(wang_sets)
{
    g_autofree char *mixed =
        g_strdup_printf("'wang': {'tileset': '%s', 'colour': 'Yellow'}, 'slots': {'0': 'wall.0'}",
                        shared_path("data/tilesets/tiled-wang/wangblob.tsx"));
    compare_real("tiled-wang/wangblob.png", (Source){.tile = 32}, "blob47-7x7", mixed, blob);
    g_autofree char *corners = g_strdup_printf("'wang': {'tileset': '%s', 'colour': 'Brick'}",
                                               shared_path("data/tilesets/tiled-wang/desert.tsx"));
    compare_real("tiled-wang/tmw_desert_spacing.png",
                 (Source){.tile = 32, .margin = 1, .spacing = 1}, "", corners, desert_brick);
}
END_TEST

TEST_SUITE(whole_tiles_lie_where_their_layout_says, quarters_lie_where_their_layout_says,
           a_wang_set_of_each_type_is_drawn_as_its_layout, blob47, godot_12x4, sides_4x4, dual_grid,
           box_3x3, rpg_maker_a2_and_a4, an_a4_block_brings_its_face, wang_sets)
