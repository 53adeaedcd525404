/* libpng judges what we write. */
#include "support/support.h"

#include "base/hash.h"
#include "io/png_read.h"
#include "io/png_write.h"

#define COLOUR_TYPE_AT 25

/* Returns the PNG colour type that was chosen. */
static int round_trip(int width, int height, guint colours)
{
    g_autoptr(RsImage) image = rs_image_new(width, height);
    for (int i = 0; i < width * height; i++) {
        guint32 colour = rs_hash_mix(i / 3 % colours);
        memcpy(&image->pixels[i], &colour, sizeof colour);
        image->pixels[i].a |= colour != 0;
    }
    g_autoptr(GBytes) bytes = rs_png_encode(image);
    const guint8 *data = g_bytes_get_data(bytes, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(RsImage) read = rs_png_decode(data, g_bytes_get_size(bytes), "a.png", &error);
    assert_ok(error);
    assert_same_image(read, image);
    return data[COLOUR_TYPE_AT];
}

START_TEST(up_to_256_colours_get_a_palette)
{
    ck_assert_int_eq(round_trip(1, 1, 1), 3);
    ck_assert_int_eq(round_trip(37, 41, 256), 3);
    ck_assert_int_eq(round_trip(37, 41, 257), 6);
}
END_TEST

START_TEST(a_picture_too_large_to_hold_is_written_in_strips)
{
    ck_assert_int_eq(round_trip(2100, 2050, 2000), 6);
}
END_TEST

TEST_SUITE(up_to_256_colours_get_a_palette, a_picture_too_large_to_hold_is_written_in_strips)
