#include "io/png_read.h"
#include "render/render.h"
#include "support/support.h"
#include "theme/layout.h"

#include <stdio.h>

static RsImage *draw_room(const char *theme_folder, const RsRoom *room)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsTheme) theme = rs_theme_open(theme_folder, NULL, &error);
    assert_ok(error);
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    return rs_render(finished, rs_room_bounds(room));
}

START_TEST(a_blank_theme_of_each_layout_draws_every_cell_and_rims_a_pillar)
{
    g_autoptr(RsRoom) room = room_from_rows("#####", "#...#", "#.#.#", "#...#", "#####");
    for (const RsLayout *layout = rs_layouts(); layout->name; layout++) {
        g_auto(Run) made = run_roomsmith("theme", "new", layout->name, "--layout", layout->name,
                                         "--tile-size", "32");
        ck_assert_msg(made.status == 0, "%s", made.err);
        g_auto(Run) check = run_roomsmith("check", source_path("rooms"), "--theme", layout->name);
        ck_assert_msg(check.status == 0, "%.500s", check.err);
        /* A blank theme draws only the built-in markers. */
        ck_assert_msg(
            !g_regex_match_simple("warning: (?!.*\\[marker-unthemed\\])", check.err, 0, 0),
            "%.500s", check.err);
        g_autoptr(RsImage) image = draw_room(layout->name, room);
        RsPixel floor = *rs_image_at(image, 63, 80), rim = *rs_image_at(image, 64, 80);
        RsPixel body = *rs_image_at(image, 70, 70);
        ck_assert_msg(rim.r < body.r && body.b < floor.b, "%s", layout->name);
    }
}
END_TEST

START_TEST(a_theme_takes_its_tiles_from_the_places_given)
{
    write_test_sheet("art.png", 2 + 6 * 9 - 1, 2 + 4 * 9 - 1);
    g_auto(Run) run = run_roomsmith("theme", "new", "a/mine", "--sheet", "art.png", "--layout",
                                    "sides-4x4", "--tile-size", "8", "--margin", "1", "--spacing",
                                    "1", "--at", "1,0", "--floor", "5,2", "--name", "My \"art\"");
    ck_assert_msg(run.status == 0, "%s", run.err);
    g_autoptr(RsImage) sheet = rs_png_load("art.png", NULL);
    g_autoptr(RsImage) expected = rs_image_new(16, 8);
    rs_image_copy(expected, 0, 0, sheet, (RsRect){1 + 9, 1 + 27, 8, 8});
    rs_image_copy(expected, 8, 0, sheet, (RsRect){1 + 45, 1 + 18, 8, 8});
    g_autoptr(RsRoom) room = room_from_rows("#.");
    ck_assert_int_eq(remove("art.png"), 0);
    g_autoptr(RsImage) got = draw_room("a/mine", room);
    assert_same_image(got, expected);
}
END_TEST

START_TEST(a_sheet_of_the_layouts_shape_gives_the_tile_size)
{
    write_test_sheet("art.png", 7 * 32, 7 * 32);
    g_auto(Run) run =
        run_roomsmith("theme", "new", "t", "--sheet", "art.png", "--layout", "blob47-7x7");
    assert_contains(run.out, "tiles of 32x32");
}
END_TEST

START_TEST(a_refused_theme_writes_nothing_and_replaces_nothing)
{
    write_test_sheet("small.png", 64, 32);
    g_auto(Run) small = run_roomsmith("theme", "new", "t", "--sheet", "small.png");
    assert_contains(small.err, "small.png: error: the wall needs 12x4 tiles at 0,0");
    ck_assert(small.status == 1 && !g_file_test("t", G_FILE_TEST_EXISTS));
    g_auto(Run) misspelt = run_roomsmith("theme", "new", "t", "--layout", "godot12x4");
    ck_assert_int_eq(misspelt.status, 2);
    assert_contains(misspelt.err, "\"godot-12x4\"");

    write_file("t/sheet.png", "a month's work");
    g_auto(Run) taken = run_roomsmith("theme", "new", "t");
    g_autofree char *kept = read_file("t/sheet.png");
    ck_assert_str_eq(kept, "a month's work");
    ck_assert(taken.status == 1 && !g_file_test("t/theme.json", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(a_librarys_themes_are_listed_with_the_bundled_ones)
{
    g_auto(Run) made = run_roomsmith("theme", "new", "lib/themes/attic");
    ck_assert_int_eq(made.status, 0);
    g_auto(Run) run = run_roomsmith("theme", "list", "lib");
    ck_assert(g_str_has_prefix(run.out, "attic\ndungeon\n"));
}
END_TEST

TEST_SUITE(a_blank_theme_of_each_layout_draws_every_cell_and_rims_a_pillar,
           a_theme_takes_its_tiles_from_the_places_given,
           a_sheet_of_the_layouts_shape_gives_the_tile_size,
           a_refused_theme_writes_nothing_and_replaces_nothing,
           a_librarys_themes_are_listed_with_the_bundled_ones)
