#include "support/support.h"

#include "render/render.h"

/* A test sheet's pixel says where on the sheet it is. */
static void assert_from(const RsImage *image, int x, int y, int sheet_x, int sheet_y)
{
    RsPixel pixel = *rs_image_at(image, x, y);
    ck_assert_msg(pixel.a && pixel.r == sheet_x && pixel.g == sheet_y, "%d,%d comes from %d,%d", x,
                  y, pixel.r, pixel.g);
}

START_TEST(a_tall_tile_covers_what_stands_behind_it)
{
    g_autoptr(RsTheme) theme = theme_from_text(
        "{'sheets': {'s': {'image': 'sheet.png'}}, 'tiles': {'bush': {'at': [9, 9]},"
        " 'tall': {'at': [1, 1], 'size': [1, 2], 'offset': [0, 4]}},"
        " 'markers': {'wall': {'tile': 'tall'}}, 'rules': [{'on': 'floor', 'tile': 'bush'}]}");
    g_autoptr(RsRoom) room = room_from_rows(".", "#", "#");
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    g_autoptr(RsImage) image = rs_render(finished, rs_room_bounds(room));
    assert_from(image, 0, 3, 144, 147);
    assert_from(image, 0, 4, 16, 16);
    assert_from(image, 0, 19, 16, 31);
    assert_from(image, 0, 20, 16, 16);
    assert_from(image, 0, 47, 16, 43);
    ck_assert_str_eq(theme->layers[theme->layer_count - 1].name, "walls-up1");
    ck_assert(rs_render_layers_above(theme) == (guint64)1 << (theme->layer_count - 1));
}
END_TEST

START_TEST(a_plain_tile_in_a_dual_grid_slot_lies_on_the_corner)
{
    g_autoptr(RsTheme) theme = theme_from_text(
        "{'sheets': {'s': {'image': 'sheet.png'}}, 'tiles': {'stones': {'at': [9, 9]}},"
        " 'markers': {'wall': {'layout': 'dual-grid-4x4', 'slots': {'170': 'stones'}}}}");
    g_autoptr(RsRoom) room = room_from_rows("##", "##");
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    g_autoptr(RsImage) image = rs_render(finished, rs_room_bounds(room));
    assert_from(image, 8, 8, 144, 144);
    assert_from(image, 23, 23, 159, 159);
}
END_TEST

START_TEST(time_picks_the_frame)
{
    g_autoptr(RsTheme) theme = theme_from_text(
        "{'sheets': {'s': {'image': 'sheet.png'}}, 'markers': {'pit': {'tile': 'lava'}},"
        " 'tiles': {'lava': {'frames': [[1, 0], [5, 0], [2, 0]], 'duration': 100}}}");
    g_autoptr(RsRoom) room = room_from_rows("~");
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    g_autoptr(RsImage) image = rs_image_new(16, 16);
    static const int columns[] = {1, 5, 2, 1};
    for (int i = 0; i < 4; i++) {
        rs_render_cells(finished, rs_room_bounds(room), RS_ALL_LAYERS, 100 * i + 99, image, 0, 0);
        assert_from(image, 0, 0, 16 * columns[i], 0);
    }
}
END_TEST

START_TEST(each_frame_shows_for_its_own_time)
{
    g_autoptr(RsTheme) theme = theme_from_text(
        "{'sheets': {'s': {'image': 'sheet.png'}}, 'markers': {'pit': {'tile': 'eye'}},"
        " 'tiles': {'eye': {'frames': [[1, 0], [5, 0], [2, 0]], 'duration': [900, 100, 50]}}}");
    g_autoptr(RsRoom) room = room_from_rows("~");
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    g_autoptr(RsImage) image = rs_image_new(16, 16);
    static const struct {
        int time, column, until;
    } moments[] = {{0, 1, 900}, {899, 1, 900}, {900, 5, 1000}, {1049, 2, 1050}, {1950, 5, 2050}};
    for (gsize i = 0; i < G_N_ELEMENTS(moments); i++) {
        rs_render_cells(finished, rs_room_bounds(room), RS_ALL_LAYERS, moments[i].time, image, 0,
                        0);
        assert_from(image, 0, 0, 16 * moments[i].column, 0);
        gint64 until = 0;
        rs_piece_frame(&theme->pieces[rs_theme_tile(theme, "eye")->piece - 1], moments[i].time,
                       &until);
        ck_assert_int_eq(until, moments[i].until);
    }
}
END_TEST

START_TEST(a_thumbnail_is_the_picture_scaled_down)
{
    g_autoptr(RsTheme) theme = bundled_theme("dungeon");
    g_autoptr(RsRoom) room = random_room(1, 41, 23, RS_BUILT_IN_MARKERS);
    memset(room->cells, RS_WALL, 41);
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    g_autoptr(RsImage) whole = rs_render(finished, rs_room_bounds(room));
    g_autoptr(RsImage) quarter = rs_render_thumbnail(finished, 41 * 4, 500);
    ck_assert(quarter->width == 41 * 4 && quarter->height == 23 * 4);
    for (int i = 0; i < quarter->width * quarter->height; i++) {
        int x = i % quarter->width, y = i / quarter->width, green = 0, alpha = 0;
        for (int j = 0; j < 16; j++) {
            RsPixel pixel = *rs_image_at(whole, 4 * x + j % 4, 4 * y + j / 4);
            green += pixel.g * pixel.a;
            alpha += pixel.a;
        }
        if (quarter->pixels[i].a != alpha / 16 || (alpha && quarter->pixels[i].g != green / alpha))
            ck_abort_msg("pixel %d,%d is not the mean", x, y);
    }
    g_autoptr(RsImage) speck = rs_render_thumbnail(finished, 3, 3);
    ck_assert(speck->width == 3 && speck->height == 1 && speck->pixels[2].a == 255);
}
END_TEST

TEST_SUITE(a_tall_tile_covers_what_stands_behind_it,
           a_plain_tile_in_a_dual_grid_slot_lies_on_the_corner, time_picks_the_frame,
           each_frame_shows_for_its_own_time, a_thumbnail_is_the_picture_scaled_down)
