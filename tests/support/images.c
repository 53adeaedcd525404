/* Pictures for tests. */
#include "support.h"

#include "io/png_write.h"
#include "io/write.h"

#include <png.h>

void write_test_sheet(const char *path, int width, int height)
{
    g_autoptr(RsImage) sheet = rs_image_new(width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *rs_image_at(sheet, x, y) = (RsPixel){x & 255, y & 255, (x >> 8) * 16 + (y >> 8), 255};
    write_file(path, "");
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = width,
                     .height = height,
                     .format = PNG_FORMAT_RGBA,
                     .flags = PNG_IMAGE_FLAG_FAST};
    ck_assert(png_image_write_to_file(&png, path, 0, sheet->pixels, 0, NULL));
}

void assert_same_image(const RsImage *got, const RsImage *expected)
{
    ck_assert_msg(got->width == expected->width && got->height == expected->height,
                  "the picture is %dx%d, not %dx%d", got->width, got->height, expected->width,
                  expected->height);
    for (int y = 0; y < got->height; y++) {
        for (int x = 0; x < got->width; x++) {
            RsPixel a = *rs_image_at(got, x, y), b = *rs_image_at(expected, x, y);
            if ((a.a || b.a) && memcmp(&a, &b, sizeof a) != 0)
                ck_abort_msg("pixel %d,%d is %02x%02x%02x%02x, not %02x%02x%02x%02x", x, y, a.r,
                             a.g, a.b, a.a, b.r, b.g, b.b, b.a);
        }
    }
}

void write_png(const RsImage *image, const char *path)
{
    g_autoptr(GBytes) png = rs_png_encode(image);
    ck_assert(rs_write_own(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png), NULL));
}
