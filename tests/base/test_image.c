#include "support/support.h"

#include "io/file.h"
#include "io/png_read.h"

START_TEST(two_turns_equal_their_product)
{
    write_test_sheet("sheet.png", 3, 3);
    g_autoptr(RsImage) sheet = rs_png_load("sheet.png", NULL);
    RsRect all = rs_image_bounds(sheet);
    for (int pair = 0; pair < 64; pair++) {
        g_autoptr(RsImage) once = rs_image_new(3, 3);
        g_autoptr(RsImage) twice = rs_image_new(3, 3);
        g_autoptr(RsImage) direct = rs_image_new(3, 3);
        rs_image_draw(once, 0, 0, sheet, all, pair / 8);
        rs_image_draw(twice, 0, 0, once, all, pair % 8);
        rs_image_draw(direct, 0, 0, sheet, all, rs_turn_then(pair / 8, pair % 8));
        assert_same_image(direct, twice);
        RsPoint landed = rs_turn_point(pair / 8, (RsPoint){1, 0}, 3, 3);
        ck_assert_mem_eq(rs_image_at(once, landed.x, landed.y), rs_image_at(sheet, 1, 0), 4);
    }
    RsPoint corner = rs_turn_point(RS_TURN_90, (RsPoint){0, 0}, 5, 3);
    ck_assert(corner.x == 2 && corner.y == 0);
}
END_TEST

/* Pillow is the judge. It cuts 16 bits to 8 where we round, and has no 16-bit grey with alpha. */
START_TEST(every_kind_of_png_reads_as_pillow_reads_it)
{
    static const char script[] =
        "import sys\nfrom PIL import Image\nimage = Image.open(sys.argv[1])\n"
        "if image.mode.startswith('I'): image = image.point(lambda v: v / 257).convert('L')\n"
        "open('judge.raw', 'wb').write(image.convert('RGBA').tobytes())\n";
    const char *folder = shared_path("data/png");
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    int judged = 0;
    for (const char *name; (name = g_dir_read_name(listing));) {
        if (!g_str_has_suffix(name, ".png"))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GError) error = NULL;
        g_autoptr(RsImage) image = rs_png_load(path, &error);
        assert_ok(error);
        g_auto(Run) judge = run_program("/usr/bin/python3", "-c", script, path);
        if (strstr(judge.err, "No module named"))
            skip_test("Pillow is not installed");
        g_autofree guint8 *expected = (guint8 *)rs_file_read("judge.raw", NULL, NULL);
        const guint8 *got = (const guint8 *)image->pixels;
        /* Pillow misses a transparent colour that is not of 8 bits. */
        gboolean by_key = name[0] == 't' && name[5] != 'p' && !strstr(name, "08");
        int transparent = 0;
        for (int i = 0; i < 32 * 32 * 4; i++) {
            transparent += i % 4 == 3 && got[i] == 0;
            if (!(by_key && i % 4 == 3) && ABS(got[i] - expected[i]) > (strstr(name, "16") != NULL))
                ck_abort_msg("%s: byte %d is %d, not %d", name, i, got[i], expected[i]);
        }
        ck_assert_msg(!by_key || transparent > 0, "%s has no transparent pixel", name);
        judged++;
    }
    ck_assert_int_ge(judged, 33);
}
END_TEST

/* Measured with tmxrasterizer. */
START_TEST(blending_rounds_as_tiled_does)
{
    ck_assert_int_eq(rs_pixel_over((RsPixel){255, 0, 0, 32}, (RsPixel){251, 0, 0, 255}).r, 252);
}
END_TEST

START_TEST(a_png_cut_short_anywhere_is_an_error)
{
    write_test_sheet("sheet.png", 8, 8);
    gsize size = 0;
    g_autofree char *bytes = rs_file_read("sheet.png", &size, NULL);
    for (gsize kept = 0; kept < size - 24; kept++) {
        g_autoptr(GError) error = NULL;
        ck_assert_ptr_null(rs_png_decode(bytes, kept, "cut.png", &error));
        assert_contains(error->message, "cut.png: error: this ");
    }
}
END_TEST

TEST_SUITE(blending_rounds_as_tiled_does, two_turns_equal_their_product,
           every_kind_of_png_reads_as_pillow_reads_it, a_png_cut_short_anywhere_is_an_error)
