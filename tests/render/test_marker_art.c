#include "support/support.h"

#include "render/label.h"
#include "render/marker_art.h"

static int count_colours(const RsImage *image, RsRect rect)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            guint32 colour;
            memcpy(&colour, rs_image_at(image, x, y), sizeof colour);
            g_hash_table_add(seen, GUINT_TO_POINTER(colour));
        }
    }
    return (int)g_hash_table_size(seen);
}

START_TEST(walls_are_solid_and_doors_and_letters_are_not)
{
    g_autoptr(RsRoom) room = room_from_rows("# .~+SEC");
    g_autoptr(RsImage) picture = rs_marker_art_room(room, 1000, 1000, 16);
    ck_assert_int_eq(picture->width, 8 * 16);
    for (int x = 0; x < room->width; x++)
        ck_assert_int_eq(count_colours(picture, (RsRect){x * 16, 0, 16, 16}), x < 4 ? 1 : 2);
    ck_assert_int_eq(rs_image_at(picture, 20, 5)->a, 0);
}
END_TEST

START_TEST(a_huge_room_still_fits)
{
    g_autoptr(RsRoom) room = rs_room_new(4000, 10, NULL);
    g_autoptr(RsImage) picture = rs_marker_art_room(room, 100, 100, 16);
    ck_assert(picture->width == 100 && picture->height == 1);
}
END_TEST

START_TEST(every_character_has_its_own_glyph_within_its_width)
{
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (char text[2] = "!"; *text <= '~'; ++*text) {
        g_autoptr(RsImage) image = rs_image_new(12, 12);
        rs_label_draw(image, 0, 0, text, 1, rs_pixel_from_colour(0));
        ck_assert_int_eq(count_colours(image, (RsRect){rs_label_width(text), 0, 6, 12}), 1);
        ck_assert_int_eq(count_colours(image, (RsRect){0, RS_LABEL_HEIGHT, 12, 3}), 1);
        ck_assert(g_hash_table_add(seen, g_bytes_new(image->pixels, 12 * 12 * sizeof(RsPixel))));
    }
}
END_TEST

START_TEST(a_long_label_keeps_its_end)
{
    g_autofree char *fitted = rs_label_fit("halls/flooded/trésor", rs_label_width("../tresor"));
    ck_assert_str_eq(fitted, "../trésor");
}
END_TEST

TEST_SUITE(walls_are_solid_and_doors_and_letters_are_not, a_huge_room_still_fits,
           every_character_has_its_own_glyph_within_its_width, a_long_label_keeps_its_end)
