#include "support/support.h"

#include "io/png_read.h"
#include "render/render.h"

static gboolean shows_at(const RsImage *sheet, int left, int top, const RsImage *picture)
{
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            if (rs_image_at(picture, x, y)->a == 255 &&
                memcmp(rs_image_at(sheet, left + x, top + y), rs_image_at(picture, x, y), 4) != 0)
                return FALSE;
    return TRUE;
}

static RsPoint find_room(const RsImage *sheet, const char *path, const char *theme_name)
{
    g_autoptr(RsRoom) room = rs_room_load(path, NULL, NULL);
    g_autoptr(RsTheme) theme = bundled_theme(theme_name);
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    g_autoptr(RsImage) picture = rs_render(finished, rs_room_bounds(room));
    for (int y = 0; y + picture->height <= sheet->height; y++)
        for (int x = 0; x + picture->width <= sheet->width; x++)
            if (shows_at(sheet, x, y, picture))
                return (RsPoint){x, y};
    ck_abort_msg("%s is not on the sheet in %s", path, theme_name);
}

START_TEST(themes_stand_side_by_side_and_a_bad_room_does_not_stop_the_rest)
{
    write_file("lib/a.room", "##+#\n#..#\n####\n");
    write_file("lib/bad.room", "?\n");
    write_file("lib/c.room", "#####\n#.~.#\n#S..#\n#####\n");
    g_auto(Run) run = run_roomsmith("sheet", "lib", "-t", "dungeon", "-t", "forest", "--markers",
                                    "--columns", "2", "-o", "new/sheet.png");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "lib/bad.room:1:1: error:");
    g_autoptr(RsImage) sheet = rs_png_load("new/sheet.png", NULL);
    RsPoint left = find_room(sheet, "lib/a.room", "dungeon");
    RsPoint right = find_room(sheet, "lib/a.room", "forest");
    ck_assert(left.y == right.y && left.x < right.x);
    ck_assert_int_gt(find_room(sheet, "lib/c.room", "forest").y, left.y + 48);
}
END_TEST

START_TEST(a_sheet_is_not_written_over_a_source)
{
    write_file("a.room", "#\n");
    g_auto(Run) run = run_roomsmith("sheet", "a.room", "-o", "a.room");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "one of the sources");
}
END_TEST

START_TEST(an_empty_library_is_an_error)
{
    write_file("lib/notes.txt", "");
    g_auto(Run) run = run_roomsmith("sheet", "lib", "-o", "sheet.png");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "there are no rooms");
}
END_TEST

TEST_SUITE(themes_stand_side_by_side_and_a_bad_room_does_not_stop_the_rest,
           a_sheet_is_not_written_over_a_source, an_empty_library_is_an_error)
