/* The decoration brush. */
#include "studio.h"

#define YARD "lib/yard.room"
#define PLAIN                                                                                     \
    "'markers': {'wall': {'tile': 'brick'}, 'floor': {'tile': 'slab'}, 'pit': {'tile': 'hole'}, " \
    "'door': {'tile': 'gate'}}"

static void open_yard(Driver *driver)
{
    driver_keys(driver, "alt+1");
    driver_click(driver, "yard (*");
    driver_keys(driver, "Return");
    driver_find(driver, "RsRoomPage");
    driver_keys(driver, "d");
}

START_TEST(any_tile_of_the_sheet_is_painted_erased_and_undone_by_the_stroke)
{
    write_file(YARD, "##+###\n#....#\n#....#\n######\n");
    g_autoptr(Driver) driver = open_studio_on(PLAIN);
    open_yard(driver);
    click_tile(driver, 7, 3);
    driver_wait_file(driver, THEME_FILE, "\"main-7-3\"");
    driver_drag_cells(driver, 1, 1, 1, 4, 1);
    wait_for_sample(driver, 2, 1, colour_of(7, 3));
    click_tile(driver, 2, 0);
    driver_keys(driver, "x");
    driver_click_cell(driver, 1, 1, 2);
    RsPoint cell = driver_cell(driver, 3, 1);
    driver_xdotool(driver, "keydown shift mousemove %d %d click 1 keyup shift", cell.x, cell.y);
    driver_save_shot(driver, "decorate");
    driver_keys(driver, "ctrl+s");
    driver_wait_file(driver, YARD,
                     "pin: 1,1 caves main-7-3\npin: 2,1 caves main-7-3\npin: 4,1 caves main-7-3\n"
                     "pin: 1,2 caves hole flip=x\n");
    driver_keys(driver, "ctrl+z ctrl+z ctrl+z");
    wait_for_sample(driver, 2, 1, colour_of(1, 0));
    wait_for_sample(driver, 4, 1, colour_of(1, 0));
}
END_TEST

START_TEST(a_bundled_theme_is_copied_when_it_needs_a_new_tile)
{
    write_file(YARD, "##+###\n#....#\n#....#\n######\n");
    g_autoptr(Driver) driver = open_studio();
    open_yard(driver);
    RsPoint middle = rs_rect_centre(driver_find(driver, "sheet"));
    driver_xdotool(driver, "mousemove %d %d mousedown 1", middle.x, middle.y);
    driver_xdotool(driver, "mousemove %d %d", middle.x + 30, middle.y);
    driver_xdotool(driver, "mousemove %d %d mouseup 1", middle.x + 60, middle.y);
    driver_wait_file(driver, "lib/themes/dungeon/theme.json", NULL);
    driver_click_cell(driver, 1, 1, 2);
    driver_keys(driver, "ctrl+s");
    driver_wait_file(driver, YARD, "pin: 1,2 dungeon ");
    g_auto(Run) run = run_roomsmith("check", YARD, "--theme", "dungeon");
    ck_assert_msg(run.status < 2 && !strstr(run.out, "pin-stale"), "%s%s", run.out, run.err);
}
END_TEST

TEST_SUITE(any_tile_of_the_sheet_is_painted_erased_and_undone_by_the_stroke,
           a_bundled_theme_is_copied_when_it_needs_a_new_tile)
