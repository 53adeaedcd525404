/* The quick way to a PNG gives the pixels of the plain one. */
#include "support/support.h"

#include "io/png_read.h"
#include "io/png_write.h"
#include "render/png_renderer.h"

#define BIT_DEPTH_AT 24

static RsImage *plain_picture(const RsFinished *finished, guint64 layers, int scale)
{
    const RsTheme *theme = finished->theme;
    g_autoptr(RsImage) small =
        rs_image_new(finished->width * theme->tile_width, finished->height * theme->tile_height);
    rs_render_cells(finished, rs_room_bounds(finished->room), layers, 0, small, 0, 0);
    RsImage *large = rs_image_new(small->width * scale, small->height * scale);
    for (int y = 0; y < large->height; y++)
        for (int x = 0; x < large->width; x++)
            *rs_image_at(large, x, y) = *rs_image_at(small, x / scale, y / scale);
    return large;
}

/* Returns the bits a pixel that were chosen. */
static int compare(RsPngRenderer *renderer, const RsFinished *finished, guint64 layers, int scale)
{
    g_auto(RsBuffer) png = {0};
    rs_png_renderer_write(renderer, finished, layers, scale, &png);
    g_autoptr(GError) error = NULL;
    g_autoptr(RsImage) got = rs_png_decode(png.bytes, png.length, "a.png", &error);
    assert_ok(error);
    g_autoptr(RsImage) expected = plain_picture(finished, layers, scale);
    assert_same_image(got, expected);

    g_autoptr(RsPngRenderer) fresh = rs_png_renderer_new(finished->theme);
    g_auto(RsBuffer) again = {0};
    rs_png_renderer_set_jobs(fresh, 3);
    rs_png_renderer_write(fresh, finished, layers, scale, &again);
    ck_assert(again.length == png.length && memcmp(again.bytes, png.bytes, png.length) == 0);
    return png.bytes[BIT_DEPTH_AT] * (png.bytes[BIT_DEPTH_AT + 1] == 6 ? 4 : 1);
}

START_TEST(every_bundled_theme_prints_as_it_renders)
{
    g_auto(GStrv) names = rs_theme_list(NULL);
    ck_assert_ptr_nonnull(names[0]);
    for (char **name = names; *name; name++) {
        g_autoptr(RsTheme) theme = bundled_theme(*name);
        g_autoptr(RsPngRenderer) renderer = rs_png_renderer_new(theme);
        for (int seed = 0; seed < 6; seed++) {
            g_autoptr(RsRoom) room = random_room(seed, 1 + seed * 4, 14, RS_MARKERS_MAX);
            g_autoptr(RsFinished) finished = rs_resolve(room, theme);
            compare(renderer, finished, RS_ALL_LAYERS, 1 + seed % 3);
            compare(renderer, finished, (guint64)1 << seed, 1);
        }
    }
}
END_TEST

static int bits_for_sheet(int colours, int tile_width, int scale, int room_side)
{
    g_autoptr(RsImage) sheet = rs_image_new(256, 256);
    for (int i = 0; i < 256 * 256; i++)
        sheet->pixels[i] = rs_pixel_from_colour((i * 7 + i / 256) % colours * 999);
    write_png(sheet, "test/sheet.png");
    g_autofree char *text = g_strdup_printf(
        "{'tile_size': [%d, 20], 'sheets': {'s': {'image': 'sheet.png'}},"
        " 'tiles': {'a': {'at': [0, 0]}},"
        " 'markers': {'floor': {'tile': 'a'}, 'wall': {'layout': 'godot-12x4', 'at': [0, 1]}}}",
        tile_width);
    g_autoptr(RsTheme) theme = theme_from_text(text);
    g_autoptr(RsRoom) room = random_room(3, room_side, room_side, RS_PIT);
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    g_autoptr(RsPngRenderer) renderer = rs_png_renderer_new(theme);
    return compare(renderer, finished, RS_ALL_LAYERS, scale);
}

START_TEST(each_depth_of_picture_holds_the_same_pixels)
{
    ck_assert_int_eq(bits_for_sheet(15, 16, 1, 20), 4);
    ck_assert_int_eq(bits_for_sheet(15, 6, 1, 20), 4);
    ck_assert_int_eq(bits_for_sheet(15, 7, 1, 20), 8);
    ck_assert_int_eq(bits_for_sheet(16, 16, 1, 20), 8);
    ck_assert_int_eq(bits_for_sheet(255, 16, 3, 20), 8);
    ck_assert_int_eq(bits_for_sheet(9999, 16, 1, 20), 32);
    ck_assert_int_eq(bits_for_sheet(9999, 5, 2, 20), 32);
}
END_TEST

START_TEST(a_large_room_is_printed_in_strips)
{
    ck_assert_int_eq(bits_for_sheet(9999, 16, 1, 120), 32);
    ck_assert_int_eq(bits_for_sheet(200, 16, 3, 100), 8);
}
END_TEST

TEST_SUITE(every_bundled_theme_prints_as_it_renders, each_depth_of_picture_holds_the_same_pixels,
           a_large_room_is_printed_in_strips)
