#include "support/support.h"

#include "io/png_read.h"

static const char theme[] =
    "{\"format\": 1, \"tile_size\": [16, 16],\n"
    " \"sheets\": {\"floor\": {\"image\": \"%s/atlas_floor-16x16.png\"},\n"
    "            \"walls\": {\"image\": \"%s/atlas_walls_high-16x32.png\", \"tile_size\": [16, "
    "32]}},\n"
    " \"tiles\": {\"slab\": {\"sheet\": \"floor\", \"at\": [0, 0]},\n"
    "           \"worn\": {\"sheet\": \"floor\", \"at\": [1, 0]},\n"
    "           \"hole\": {\"sheet\": \"floor\", \"at\": [3, 2]},\n"
    "           \"hatch\": {\"sheet\": \"floor\", \"at\": [2, 2]},\n"
    "           \"stairs\": {\"sheet\": \"floor\", \"at\": [0, 5]}},\n"
    " \"markers\": {\"floor\": {\"tile\": {\"slab\": 9, \"worn\": 1}},\n"
    "             \"wall\": {\"layout\": \"godot-12x4\", \"sheet\": \"walls\", \"under\": "
    "\"floor\"},\n"
    "             \"pit\": {\"tile\": \"hole\"}, \"door\": {\"tile\": \"hatch\"},\n"
    "             \"end\": {\"tile\": \"stairs\"}}}\n";

START_TEST(a_short_theme_for_the_0x72_sheets_draws_a_thousand_rooms)
{
    const char *sheets = shared_path("data/tilesets/0x72-dungeon-ii");
    need_program("python3");
    g_auto(Run) made = run_program("python3", shared_path("tools/make_rooms.py"), "rooms", "1000");
    ck_assert_int_eq(made.status, 0);
    g_autofree char *text = g_strdup_printf(theme, sheets, sheets);
    write_file("0x72/theme.json", text);
    g_auto(Run) run =
        run_roomsmith("export", "rooms", "--theme", "0x72", "--format", "png", "--out", "out");
    ck_assert_msg(run.status == 0, "%.2000s", run.err);
    for (int number = 1; number <= 1000; number += 37) {
        g_autofree char *source = g_strdup_printf("rooms/room_%04d.room", number);
        g_autofree char *picture = g_strdup_printf("out/room_%04d.png", number);
        g_autoptr(RsRoom) room = rs_room_load(source, NULL, NULL);
        g_autoptr(RsImage) image = rs_png_load(picture, NULL);
        ck_assert(image->width == 16 * room->width && image->height == 16 * room->height);
        for (int i = 0; i < room->width * room->height; i++) {
            RsPixel pixel = *rs_image_at(image, i % room->width * 16 + 8, i / room->width * 16 + 8);
            if ((pixel.a == 255) != (room->cells[i] != RS_OUTSIDE))
                ck_abort_msg("%s: cell %d has alpha %d", picture, i, pixel.a);
        }
    }
}
END_TEST

TEST_SUITE(a_short_theme_for_the_0x72_sheets_draws_a_thousand_rooms)
