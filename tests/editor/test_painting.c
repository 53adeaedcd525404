#include "hall.h"

#include "io/png_read.h"
#include "render/render.h"

static void assert_hall(const char *expected)
{
    g_autofree char *text = read_file(HALL);
    ck_assert_str_eq(text, expected);
}

START_TEST(paint_save_undo_switch_theme_and_export)
{
    write_hall();
    write_file("library/roomsmith.json",
               "{\"theme\": \"flat\", \"export\": {\"formats\": [\"png\"], \"out\": \"out\"}}");
    g_autoptr(Driver) driver = driver_start(HALL);
    driver_xdotool(driver, "mousemove 640 360 key b key 1 click 1 mousemove 0 0");
    expect_colour(driver, 4, 2, FLAT_WALL);
    expect_saved(driver, "#...#...#");
    driver_keys(driver, "ctrl+z");
    expect_colour(driver, 4, 2, FLAT_FLOOR);
    expect_saved(driver, HALL_ROWS);
    assert_hall(HALL_ROWS);

    driver_click(driver, "themes");
    driver_click(driver, "forest");
    DRIVER_WAIT(driver, driver_colour(driver, driver_cell(driver, 4, 2)) != FLAT_FLOOR);
    driver_keys(driver, "ctrl+e");
    driver_find(driver, "Exported*");
    g_autoptr(RsImage) exported = rs_png_load("library/out/hall.png", NULL);
    g_autoptr(RsRoom) room = rs_room_load(HALL, NULL, NULL);
    g_autoptr(RsTheme) forest = bundled_theme("forest");
    g_autoptr(RsFinished) finished = rs_resolve(room, forest);
    g_autoptr(RsImage) expected = rs_render(finished, rs_room_bounds(room));
    assert_same_image(exported, expected);
}
END_TEST

START_TEST(a_valid_room_is_one_drag_and_two_clicks)
{
    write_hall();
    write_file(HALL, "size: 7x5\n---\n");
    g_autoptr(Driver) driver = driver_start(HALL);
    driver_find(driver, "Drag out a room, then*");
    driver_drag_cells(driver, 1, 0, 0, 6, 4);
    driver_click_cell(driver, 1, 3, 0);
    driver_click_cell(driver, 1, 6, 2);
    driver_find(driver, "No problems");
    expect_saved(driver, "###+###\n#.....#\n#.....+\n#.....#\n#######\n");
}
END_TEST

START_TEST(a_new_room_is_as_large_as_it_was_drawn)
{
    g_autoptr(Driver) driver = start_on_hall();
    driver_keys(driver, "ctrl+n");
    driver_fill(driver, "Name", "Crypt");
    driver_keys(driver, "Return");
    driver_find(driver, "Drag out a room, then*");
    driver_drag_cells(driver, 1, 2, 3, 5, 5);
    driver_keys(driver, "ctrl+s");
    driver_wait_file(driver, "library/crypt.room", "---\n####\n#..#\n####\n");
}
END_TEST

START_TEST(tools_answer_to_their_keys)
{
    g_autoptr(Driver) driver = start_on_hall();
    driver_keys(driver, "3");
    driver_drag_cells(driver, 1, 1, 2, 7, 2);
    expect_saved(driver, "#~~~~~~~#");
    driver_keys(driver, "f 1");
    driver_click_cell(driver, 1, 4, 2);
    driver_keys(driver, "e");
    driver_click_cell(driver, 1, 0, 0);
    driver_keys(driver, "p 3");
    driver_drag_cells(driver, 1, 3, 1, 4, 3);
    expect_saved(driver, " ########\n#S.~~...#\n###~~####\n#..~~..E#\n");
    driver_keys(driver, "ctrl+z ctrl+z ctrl+z ctrl+z b");

    driver_click_cell(driver, 3, 7, 3);
    driver_keys(driver, "shift+x");
    driver_click_cell(driver, 1, 1, 2);
    driver_keys(driver, "shift+x");
    driver_drag_cells(driver, 3, 0, 1, 1, 1);
    driver_keys(driver, "x");
    driver_click_cell(driver, 1, 3, 3);
    expect_saved(driver, "#E.....E#\n#..S#..E#\n");
}
END_TEST

START_TEST(a_shape_shows_as_a_ghost_until_it_is_released)
{
    g_autoptr(Driver) driver = start_on_hall();
    RsPoint from = driver_cell(driver, 2, 2), to = driver_cell(driver, 6, 2);
    driver_xdotool(driver, "key l mousemove %d %d mousedown 1 mousemove %d %d", from.x, from.y,
                   to.x, to.y);
    DRIVER_WAIT(driver, driver_colour(driver, driver_cell(driver, 4, 2)) != FLAT_FLOOR);
    ck_assert_uint_ne(driver_colour(driver, driver_cell(driver, 4, 2)), FLAT_WALL);
    driver_xdotool(driver, "mouseup 1");
    expect_colour(driver, 4, 2, FLAT_WALL);
}
END_TEST

START_TEST(the_clipboard_holds_text_for_any_program)
{
    need_program("xclip");
    g_autoptr(Driver) driver = start_on_hall();
    driver_keys(driver, "r");
    driver_drag_cells(driver, 1, 0, 0, 2, 1);
    driver_keys(driver, "ctrl+c");
    g_auto(Run) copied =
        run_program("xclip", "-display", driver_display(driver), "-selection", "clipboard", "-o");
    ck_assert_str_eq(copied.out, "###\n#S.\n");

    /* xclip ends with the display. */
    g_auto(Run) offered = run_program(
        "sh", "-c",
        "printf '~+\\r\\n' | xclip -display \"$0\" -selection clipboard >/dev/null 2>&1",
        driver_display(driver));
    ck_assert_int_eq(offered.status, 0);
    driver_click_cell(driver, 1, 3, 2);
    driver_keys(driver, "ctrl+v");
    driver_find(driver, "Undo: Paste*");
    driver_drag_cells(driver, 1, 3, 2, 4, 1);
    driver_keys(driver, "x");
    expect_saved(driver, "#S..+~..#\n#.......#\n");
    driver_keys(driver, "ctrl+x");
    expect_saved(driver, HALL_ROWS);
}
END_TEST

START_TEST(a_room_is_resized_by_its_edge_by_typing_and_by_painting)
{
    g_autoptr(Driver) driver = start_on_hall();
    RsPoint last = driver_cell(driver, 8, 2);
    int cell = last.x - driver_cell(driver, 7, 2).x, grip = last.x + cell / 2 + 7;
    driver_xdotool(driver, "mousemove %d %d mousedown 1 mousemove %d %d mouseup 1", grip, last.y,
                   grip - 2 * cell, last.y);
    expect_saved(driver, "#######\n#S.....\n");
    driver_click(driver, "Details");
    driver_fill(driver, "room_size", "3x2");
    expect_saved(driver, "###\n#S.\n");
    RsPoint start = driver_cell(driver, 1, 1);
    driver_click_cell(driver, 1, -2, 0);
    expect_saved(driver, "origin: 2,0\n---\n# ###\n  #S.\n");
    ck_assert_int_eq(driver_cell(driver, 3, 1).x, start.x);
}
END_TEST

START_TEST(the_keyboard_cursor_paints)
{
    g_autoptr(Driver) driver = start_on_hall();
    driver_xdotool(driver, "mousemove 1270 715");
    driver_keys(driver, "3 Up Return Down Down 1");
    driver_xdotool(driver, "keydown shift key Left key Left keyup shift");
    expect_saved(driver, "#S..~...#\n#.......#\n#.###..E#\n");
    driver_keys(driver, "ctrl+z l Return Up Up Return");
    expect_saved(driver, "#S#.~...#\n#.#.....#\n#.#....E#\n");
}
END_TEST

START_TEST(the_view_zooms_about_the_pointer_and_pans)
{
    g_autoptr(Driver) driver = start_on_hall();
    driver_find(driver, "400%");
    RsPoint start = driver_cell(driver, 2, 1), next = driver_cell(driver, 3, 1);
    driver_xdotool(driver, "mousemove %d %d keydown ctrl click 4 keyup ctrl", start.x, start.y);
    ck_assert_int_le(ABS(driver_cell(driver, 2, 1).x - start.x), 2);
    ck_assert_int_gt(driver_cell(driver, 3, 1).x, next.x + 10);
    driver_keys(driver, "ctrl+0");
    driver_drag_cells(driver, 2, 2, 1, 3, 1);
    ck_assert_int_eq(driver_cell(driver, 2, 1).x, next.x);
    driver_xdotool(driver, "keydown space");
    driver_drag_cells(driver, 1, 3, 1, 2, 1);
    driver_xdotool(driver, "keyup space");
    ck_assert_int_eq(driver_cell(driver, 2, 1).x, start.x);
    ck_assert(driver_shows(driver, "hall – Roomsmith"));
}
END_TEST

START_TEST(every_view_paints_and_overlays_show)
{
    g_autoptr(RsMarkers) markers = rs_markers_new_built_in();
    g_autoptr(Driver) driver = start_on_hall();
    driver_keys(driver, "c");
    DRIVER_WAIT(driver, driver_colour(driver, driver_cell(driver, 0, 0)) != FLAT_WALL);
    driver_keys(driver, "c ctrl+g");
    RsPoint line = driver_cell(driver, 3, 2);
    line.x += (driver_cell(driver, 4, 2).x - line.x) / 2;
    DRIVER_WAIT(driver, driver_colour(driver, line) != FLAT_FLOOR);
    const char *const views[] = {"Markers", "Both", "Themes"};
    for (int i = 0; i < 3; i++) {
        driver_click(driver, views[i]);
        if (i < 2)
            expect_colour(driver, 0, 0, markers->markers[RS_WALL].colour);
        driver_click_cell(driver, 1, 2 + i, 2);
    }
    expect_saved(driver, "#.###...#");
}
END_TEST

START_TEST(hover_explains_and_a_click_pins_a_tile_that_animates)
{
    g_autoptr(Driver) driver = start_on_hall();
    driver_keys(driver, "i");
    driver_click_cell(driver, 1, 3, 2);
    driver_find(driver, "3,2  floor: grass from marker \"floor\"");
    driver_click(driver, "spare");
    expect_colour(driver, 3, 2, FLAT_SPARE);
    expect_saved(driver, "pin: 3,2 flat spare");
    driver_click(driver, "blink");
    expect_colour(driver, 3, 2, 0x000000);
    expect_colour(driver, 3, 2, FLAT_SPARE);
    driver_click(driver, "Unpin");
    expect_colour(driver, 3, 2, FLAT_FLOOR);
    driver_keys(driver, "ctrl+z");
    expect_saved(driver, "pin: 3,2 flat blink");
}
END_TEST

START_TEST(the_panels_edit_details_and_properties)
{
    g_autoptr(Driver) driver = start_on_hall();
    driver_click(driver, "Details");
    driver_fill(driver, "room_name", "Big <b> & Bold");
    driver_fill(driver, "room_tags", "start, small");
    driver_fill(driver, "room_seed", "soon");
    driver_keys(driver, "Return");
    driver_find(driver, "A seed is*");
    driver_fill(driver, "room_seed", "42");
    expect_saved(driver, "name: Big <b> & Bold\ntags: start, small\nseed: 42\n");

    driver_keys(driver, "i");
    driver_click_cell(driver, 1, 7, 3);
    driver_fill(driver, "Property", "leads to");
    driver_fill(driver, "Value", "the \"deep\" x=1");
    driver_keys(driver, "Return");
    expect_saved(driver, "at: 7,3 leads_to=");
    g_autoptr(RsRoom) room = rs_room_load(HALL, NULL, NULL);
    ck_assert_str_eq(property_at(room, 7, 3, "leads_to"), "the \"deep\" x=1");
    driver_keys(driver, "ctrl+z ctrl+z ctrl+z ctrl+z ctrl+s");
    driver_find(driver, "hall – Roomsmith");
    g_autofree char *text = read_file(HALL);
    ck_assert(!strstr(text, "at:") && !strstr(text, "seed: 42") && !strstr(text, "name:"));
}
END_TEST

START_TEST(problems_appear_and_a_click_goes_there)
{
    g_autoptr(Driver) driver = start_on_hall();
    driver_keys(driver, "e");
    driver_click_cell(driver, 1, 8, 1);
    driver_find(driver, "Open outline at 7,1");
    ck_assert_uint_ne(driver_colour(driver, driver_cell(driver, 7, 1)), FLAT_FLOOR);
    driver_keys(driver, "plus plus plus plus");
    RsRect view = driver_find(driver, "RsCanvas");
    ck_assert_int_gt(driver_cell(driver, 7, 1).x, view.x + view.width);
    driver_click(driver, "Open outline at 7,1");
    RsPoint place = driver_cell(driver, 7, 1);
    ck_assert(rs_rect_contains(view, place.x, place.y));
    driver_keys(driver, "ctrl+z");
    driver_find(driver, "No problems");
}
END_TEST

START_TEST(each_room_keeps_its_undo_steps)
{
    write_file("library/annex.room", "###\n#.#\n###\n");
    g_autoptr(Driver) driver = start_on_hall();
    driver_click_cell(driver, 1, 2, 2);
    driver_click_cell(driver, 1, 4, 2);
    driver_click(driver, "annex*");
    driver_keys(driver, "3");
    driver_click_cell(driver, 1, 1, 1);
    driver_keys(driver, "ctrl+Page_Up ctrl+z ctrl+alt+s");
    driver_wait_file(driver, HALL, "#.#.....#");
    driver_wait_file(driver, "library/annex.room", "#~#");
    driver_keys(driver, "F1");
    driver_find(driver, "Ellipse");
}
END_TEST

TEST_SUITE(a_new_room_is_as_large_as_it_was_drawn, paint_save_undo_switch_theme_and_export,
           a_valid_room_is_one_drag_and_two_clicks, tools_answer_to_their_keys,
           a_shape_shows_as_a_ghost_until_it_is_released, the_clipboard_holds_text_for_any_program,
           a_room_is_resized_by_its_edge_by_typing_and_by_painting, the_keyboard_cursor_paints,
           the_view_zooms_about_the_pointer_and_pans, every_view_paints_and_overlays_show,
           hover_explains_and_a_click_pins_a_tile_that_animates,
           the_panels_edit_details_and_properties, problems_appear_and_a_click_goes_there,
           each_room_keeps_its_undo_steps)
