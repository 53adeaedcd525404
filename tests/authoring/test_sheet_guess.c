#include "authoring/sheet_guess.h"
#include "base/hash.h"
#include "io/png_read.h"
#include "support/support.h"

static char *describe(RsSheetGrid grid)
{
    return g_strdup_printf("%d %d %d", grid.tile_width, grid.margin, grid.spacing);
}

/* Speckled tiles, each of its own colour. */
static RsImage *draw_sheet(RsSheetGrid grid, int columns, int rows)
{
    RsRect all = rs_sheet_grid_area(grid, (RsRect){0, 0, columns, rows});
    RsImage *sheet = rs_image_new(all.width + 2 * grid.margin, all.y + all.height + grid.margin);
    for (int i = 0; i < columns * rows; i++) {
        RsRect area = rs_sheet_grid_area(grid, (RsRect){i % columns, i / columns, 1, 1});
        for (int y = area.y; y < area.y + area.height; y++)
            for (int x = area.x; x < area.x + area.width; x++)
                *rs_image_at(sheet, x, y) =
                    rs_pixel_from_colour(rs_hash_mix(i) ^ (rs_hash_cell(1, x, y) & 0x0f0f0f));
    }
    return sheet;
}

START_TEST(size_margin_and_spacing_are_guessed)
{
    static const RsSheetGrid grids[] = {
        {8, 8},         {16, 16},       {24, 24},     {32, 32},       {64, 64},
        {16, 16, 0, 1}, {16, 16, 2, 0}, {8, 8, 1, 1}, {32, 32, 1, 2}, {48, 48, 4, 4}};
    for (gsize i = 0; i < G_N_ELEMENTS(grids); i++) {
        g_autoptr(RsImage) sheet = draw_sheet(grids[i], 12, 6);
        g_autofree char *got = describe(rs_sheet_grid_guess(sheet));
        g_autofree char *expected = describe(grids[i]);
        ck_assert_str_eq(got, expected);
        ck_assert_int_eq(rs_sheet_grid_count(grids[i], sheet).x, 12);
    }
}
END_TEST

START_TEST(any_size_is_guessed_with_wide_or_one_sided_margins)
{
    for (int size = 8; size <= 256; size += size < 66 ? 1 : 38) {
        for (int way = 0; way < 6; way++) {
            static const int margins[] = {0, 0, 8, 13, 5, 0}, spacings[] = {0, 1, 0, 2, 0, 6};
            RsSheetGrid grid = {size, size, margins[way], spacings[way], way == 4 ? 6 : 0};
            if (way == 3 && grid.margin == size + grid.spacing) /* or an empty row and column */
                continue;
            g_autoptr(RsImage) sheet = draw_sheet(grid, 5, 4);
            /* From way 3 on, the margin is at the top and left only. */
            RsRect all = rs_sheet_grid_area(grid, (RsRect){0, 0, 5, 4});
            g_autoptr(RsImage) cut = rs_image_new(all.x + all.width, all.y + all.height);
            rs_image_copy(cut, 0, 0, sheet, rs_image_bounds(sheet));
            RsSheetGrid got = rs_sheet_grid_guess(way >= 3 ? cut : sheet);
            ck_assert_msg(memcmp(&got, &grid, sizeof grid) == 0, "size %d, way %d: %d %d %d %d",
                          size, way, got.tile_width, got.margin, got.spacing, got.extra_top);
            ck_assert_int_eq(rs_sheet_grid_count(grid, cut).x, 5);
            ck_assert_int_eq(rs_sheet_grid_count(grid, cut).y, 4);
        }
    }
}
END_TEST

START_TEST(a_tiny_or_empty_sheet_still_has_a_tile)
{
    for (int side = 1; side < 70; side++) {
        g_autoptr(RsImage) sheet = rs_image_new(side, side);
        ck_assert_int_ge(rs_sheet_grid_count(rs_sheet_grid_guess(sheet), sheet).x, 1);
    }
}
END_TEST

START_TEST(the_grids_of_published_sheets_are_guessed)
{
    static const char *const sheets[][2] = {
        {"../cases/reported/sheet-guess/margin8.png", "16 8 0"},
        {"../cases/reported/sheet-guess/15px-spacing1.png", "15 0 1"},
        {"../cases/reported/sheet-guess/magenta.png", "16 0 0"},
        {"tilesets/0x72-dungeon-ii/atlas_floor-16x16.png", "16 0 0"},
        {"tilesets/0x72-dungeon-ii/atlas_walls_high-16x32.png", "16 0 0"},
        {"tilesets/0x72-dungeon-ii/atlas_walls_low-16x16.png", "16 0 0"},
        {"tilesets/buch-dungeon/buch-tileset-48px-extruded.png", "48 1 2"},
        {"tilesets/dual-grid/DemoDirtTiles.png", "16 0 0"},
        {"tilesets/dual-grid/DemoGrassTiles.png", "16 0 0"},
        {"tilesets/dual-grid/DemoSandTiles.png", "16 0 0"},
        {"tilesets/dual-grid/tileset_jess.png", "16 0 0"},
        {"tilesets/dual-grid/tileset_standard.png", "64 0 0"},
        {"tilesets/godot3-templates/godot3_2x2.png", "16 0 0"},
        {"tilesets/godot3-templates/godot3_3x3_16_tiles.png", "16 0 0"},
        {"tilesets/godot3-templates/godot3_3x3_minimal.png", "16 0 0"},
        {"tilesets/kenney-roguelike-caves/roguelikeDungeon_transparent.png", "16 0 1"},
        {"tilesets/kenney-tiny-dungeon/Tilemap/tilemap.png", "16 0 1"},
        {"tilesets/kenney-tiny-dungeon/Tilemap/tilemap_packed.png", "16 0 0"},
        {"tilesets/rpgmaker-layout/ground_A2.png", "32 0 0"},
        {"tilesets/rpgmaker-layout/walls_A4.png", "32 0 0"},
        {"tilesets/tiled-wang/PathAndObjects.png", "32 0 0"},
        {"tilesets/tiled-wang/tmw_desert_spacing.png", "32 1 1"},
        {"tilesets/tiled-wang/wangblob.png", "32 0 0"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(sheets); i++) {
        g_autofree char *path = g_build_filename(shared_path("data"), sheets[i][0], NULL);
        g_autoptr(RsImage) sheet = rs_png_load(path, NULL);
        g_autofree char *got = describe(rs_sheet_grid_guess(sheet));
        ck_assert_msg(g_str_equal(got, sheets[i][1]), "%s: %s", path, got);
    }
}
END_TEST

TEST_SUITE(any_size_is_guessed_with_wide_or_one_sided_margins, size_margin_and_spacing_are_guessed,
           a_tiny_or_empty_sheet_still_has_a_tile, the_grids_of_published_sheets_are_guessed)
