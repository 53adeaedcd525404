/* The Import dialog with a tile map: clicking it, the learned look, and the account. */
#include "driver.h"

#include "io/png_read.h"

#define MAP                                                                                       \
    "<map width='5' height='4' tilewidth='16' tileheight='16'>"                                   \
    "<tileset firstgid='1' name='art' tilewidth='16' tileheight='16' columns='4' tilecount='16'>" \
    "<image source='art.png' width='64' height='64'/></tileset>"                                  \
    "<layer name='Base' width='5' height='4'><data encoding='csv'>"                               \
    "1,1,1,1,1, 1,1,1,1,1, 1,1,1,1,1, 1,1,1,1,1</data></layer>"                                   \
    "<layer name='Walls' width='5' height='4'><data encoding='csv'>"                              \
    "2,2,3,2,2, 2,0,0,0,2, 2,0,0,0,2, 2,2,2,2,2</data></layer>"                                   \
    "<layer name='Wet' width='5' height='4'><data encoding='csv'>"                                \
    "0,0,0,0,0, 0,0,0,4,0, 0,0,0,5,0, 0,0,0,0,0</data></layer>"                                   \
    "<layer name='Trim' width='5' height='4'><data encoding='csv'>"                               \
    "0,0,6,0,0, 0,0,0,0,0, 0,0,0,0,0, 0,6,0,0,0</data></layer>"                                   \
    "<imagelayer name='Sky'><image source='art.png'/></imagelayer>"                               \
    "<objectgroup><object type='Knight' x='24' y='40'><point/></object></objectgroup></map>"

static void choose_map(Driver *driver, const char *file)
{
    g_autofree char *path = g_canonicalize_filename(file, NULL);
    driver_keys(driver, "ctrl+i");
    driver_choose_file(driver, path);
    driver_find(driver, "Your map");
}

static Driver *begin_import(void)
{
    write_file("lib/cell.room", "##+##\n#...#\n#####\n");
    write_file("crypt.tmx", MAP);
    write_test_sheet("art.png", 64, 64);
    /* The sixth tile is only a strip. */
    g_autoptr(RsImage) art = rs_png_load("art.png", NULL);
    rs_image_fill(art, (RsRect){20, 16, 12, 16}, (RsPixel){0});
    write_png(art, "art.png");
    Driver *driver = driver_start("lib");
    driver_find(driver, "cell (*");
    choose_map(driver, "crypt.tmx");
    driver_find(driver, "Layer Walls");
    return driver;
}

static void say(Driver *driver, const char *what, const char *marker, int x, int y)
{
    driver_click(driver, "What a click is about");
    driver_click(driver, what);
    driver_click(driver, "The marker that a click gives");
    driver_click(driver, marker);
    driver_click_cell(driver, 1, x, y);
}

static void assert_fits_a_small_screen(Driver *driver)
{
    RsRect dialog = driver_find(driver, "RsDialog");
    ck_assert_int_le(dialog.width, 1024);
    ck_assert_int_le(dialog.height, 640);
}

START_TEST(clicks_correct_the_guess_and_the_look_is_learned)
{
    g_autoptr(Driver) driver = begin_import();
    driver_find(driver, "Your map");
    assert_fits_a_small_screen(driver);
    say(driver, "a layer", "pit", 3, 1);
    say(driver, "a tile", "door", 2, 0);
    say(driver, "an object", "start", 1, 2);
    driver_click(driver, "Next");
    driver_find(driver, "Learned the theme \"crypt\"*");
    driver_find(driver, "A new room in its look");
    assert_fits_a_small_screen(driver);
    ck_assert(!g_file_test("lib/themes", G_FILE_TEST_EXISTS));
    driver_click(driver, "Another Room");
    driver_click(driver, "Back");
    driver_click(driver, "Next");
    driver_find(driver, "Redrawn");
    driver_click(driver, "confirm");
    driver_find(driver, "Left out:*");
    driver_wait_file(driver, "lib/crypt.room", "---\n##+##\n#..~#\n#S.~#\n#####\n");
    g_auto(Run) run = run_roomsmith("export", "lib/crypt.room", "--theme", "crypt", "--format",
                                    "png", "--out", "out");
    ck_assert_msg(run.status == 0, "%s", run.err);
    g_autoptr(RsImage) drawn = rs_png_load("out/crypt.png", NULL);
    g_autoptr(RsImage) art = rs_png_load("art.png", NULL);
    ck_assert_mem_eq(rs_image_at(drawn, 53, 37), rs_image_at(art, 5, 21), sizeof(RsPixel));
}
END_TEST

START_TEST(a_right_click_takes_a_marker_back_and_no_theme_need_be_learned)
{
    g_autoptr(Driver) driver = begin_import();
    driver_click_cell(driver, 1, 3, 1);
    driver_click_cell(driver, 1, 3, 2);
    driver_click_cell(driver, 3, 3, 1);
    driver_click(driver, "Learn a theme");
    driver_click(driver, "confirm");
    driver_find(driver, "Left out:*");
    driver_wait_file(driver, "lib/crypt.room",
                     "object: Knight 1,2\n---\n#####\n#...#\n#..##\n#####\n");
    ck_assert(!g_file_test("lib/themes", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(a_drag_misses_no_tile_and_the_next_import_goes_on_from_its_legend)
{
    g_autoptr(Driver) driver = begin_import();
    driver_drag_cells(driver, 1, 3, 0, 3, 3);
    driver_click(driver, "Next");
    driver_find(driver, "Redrawn");
    driver_click(driver, "Cancel");
    choose_map(driver, "crypt.tmx");
    driver_click(driver, "Learn a theme");
    driver_click(driver, "confirm");
    driver_wait_file(driver, "lib/crypt.room", "---\n#####\n#..##\n#..##\n#####\n");
}
END_TEST

START_TEST(faces_that_lie_on_floor_are_made_wall_with_one_click)
{
    const char *map = shared_path("data/finished/quilly-crawler/maps/level_5/1.tmx");
    write_file("lib/cell.room", "##+##\n#...#\n#####\n");
    g_autoptr(Driver) driver = driver_start("lib");
    driver_find(driver, "cell (*");
    choose_map(driver, map);
    driver_click(driver, "Next");
    driver_find(driver, "Make Faces Wall");
    assert_fits_a_small_screen(driver);
    driver_click(driver, "Make Faces Wall");
    driver_find(driver, "Tile 45 of tileset1");
    driver_click(driver, "Next");
    driver_find(driver, "Redrawn");
    driver_wait_gone(driver, "Make Faces Wall");
}
END_TEST

TEST_SUITE(clicks_correct_the_guess_and_the_look_is_learned,
           a_right_click_takes_a_marker_back_and_no_theme_need_be_learned,
           a_drag_misses_no_tile_and_the_next_import_goes_on_from_its_legend,
           faces_that_lie_on_floor_are_made_wall_with_one_click)
