#include "hall.h"

#define KINDS                                                                                  \
    "{'format': 1, 'enums': {'loot': ['coins', 'heart']},"                                     \
    " 'room': {'difficulty': {'type': 'int', 'default': 1, 'min': 1, 'max': 5}}, 'kinds': {"   \
    "'grunt': {'colour': '#cc4444', 'group': 'Enemies', 'fields': {"                           \
    "  'wave': {'type': 'int', 'default': 1, 'min': 1}, 'patrol': 'path', 'asleep': 'bool'}}," \
    "'trigger': {'shape': 'area', 'colour': '#9b6bff', 'fields': {'starts': 'int'}},"          \
    "'lever': {'colour': '#f6d32d', 'fields': {'opens': {'type': 'ref', 'to': 'door'}}},"      \
    "'chest': {'fields': {'holds': {'type': 'loot', 'list': true}, 'tint': 'colour'}},"        \
    "'door': {'fields': {'speed': {'type': 'float', 'default': 0.5}}}}}"
#define ROWS "---\n#########\n#S......#\n#.......+\n#......E#\n#########\n"
#define GRUNT_RED 0xcc4444U

static Driver *start_with(const char *header)
{
    write_hall();
    g_autofree char *kinds = g_strdelimit(g_strdup(KINDS), "'", '"');
    g_autofree char *room = g_strconcat("format: 2\n", header, ROWS, NULL);
    write_file("library/kinds.json", kinds);
    write_file(HALL, room);
    return driver_start(HALL);
}

/* A click on a field's name goes to its control. */
static void fill_field(Driver *driver, const char *name, const char *text)
{
    driver_click(driver, name);
    driver_keys(driver, "ctrl+a");
    driver_type(driver, text);
    driver_keys(driver, "Return");
}

/* Its icon is its colour beside its initial. */
static gboolean shows_grunt(Driver *driver, int x, int y)
{
    RsPoint at = driver_cell(driver, x, y);
    at.x -= (driver_cell(driver, x + 1, y).x - at.x) * 3 / 10;
    return driver_colour(driver, at) == GRUNT_RED;
}

START_TEST(an_encounter_is_made_in_the_window)
{
    g_autoptr(Driver) driver = start_with("");
    ck_assert(!driver_shows(driver, "grunt"));
    driver_keys(driver, "a");
    driver_click(driver, "grunt");
    driver_click_cell(driver, 1, 2, 1);
    fill_field(driver, "wave", "2");
    driver_click(driver, "Draw It in the Room");
    driver_click_cell(driver, 1, 5, 1);
    driver_click_cell(driver, 1, 5, 2);
    driver_keys(driver, "Escape");
    driver_click(driver, "GtkSwitch");
    expect_saved(driver, "object: grunt 2,1 wave=2 patrol=\"5,1 5,2\" asleep=true\n");
    driver_click(driver, "trigger");
    driver_drag_cells(driver, 1, 1, 2, 3, 3);
    driver_click(driver, "lever");
    driver_click_cell(driver, 1, 6, 3);
    driver_click(driver, "Point at It in the Room");
    driver_click_cell(driver, 1, 8, 2);
    driver_click(driver, "chest");
    driver_click_cell(driver, 1, 2, 3);
    driver_click(driver, "Add");
    driver_click(driver, "Add");
    driver_save_shot(driver, "encounter");
    expect_saved(driver, "object: trigger 1,2 3x2\nobject: lever 6,3 opens=door\n"
                         "object: chest 2,3 holds=\"coins, coins\"\n");

    driver_keys(driver, "i");
    driver_click_cell(driver, 1, 8, 2);
    fill_field(driver, "id", "gate");
    fill_field(driver, "speed", "1.5");
    driver_save_shot(driver, "door");
    expect_saved(driver, "opens=gate");
    expect_saved(driver, "at: 8,2 speed=1.5");
    driver_click(driver, "Details");
    fill_field(driver, "difficulty", "9");
    driver_find(driver, "difficulty: *");
    fill_field(driver, "difficulty", "4");
    expect_saved(driver, "difficulty: 4");
}
END_TEST

START_TEST(objects_travel_with_selections_the_clipboard_and_flips)
{
    g_autoptr(Driver) driver = start_with("object: grunt 2,2\n");
    driver_keys(driver, "r");
    driver_drag_cells(driver, 1, 2, 2, 3, 2);
    driver_drag_cells(driver, 1, 2, 2, 3, 2);
    expect_saved(driver, "object: grunt 3,2\n");
    driver_keys(driver, "Escape a");
    driver_click_cell(driver, 1, 3, 2);
    driver_keys(driver, "ctrl+c");
    driver_click_cell(driver, 1, 6, 1);
    driver_keys(driver, "ctrl+v");
    DRIVER_WAIT(driver, shows_grunt(driver, 6, 1));
    driver_keys(driver, "Escape x");
    expect_saved(driver, "object: grunt 5,2\nobject: grunt 2,1\n");
    driver_keys(driver, "ctrl+a");
    driver_find(driver, "2 × grunt");
    fill_field(driver, "wave", "3");
    expect_saved(driver, "object: grunt 5,2 wave=3\nobject: grunt 2,1 wave=3\n");
}
END_TEST

START_TEST(one_wave_shows_alone_and_a_problem_selects_its_object)
{
    g_autoptr(Driver) driver =
        start_with("object: grunt 2,2\nobject: grunt 4,2 wave=2\n"
                   "object: grunt 6,2 wave=2\nobject: lever 6,2 colur=red\n");
    driver_click(driver, "Label, Colour or Hide Objects");
    driver_click(driver, "Show Only");
    driver_click(driver, "By wave");
    driver_click(driver, "wave 2");
    DRIVER_WAIT(driver, !shows_grunt(driver, 2, 2) && shows_grunt(driver, 4, 2));
    driver_click(driver, "Label, Colour or Hide Objects");
    driver_click(driver, "Label By");
    driver_click(driver, "wave");
    driver_click(driver, "Label, Colour or Hide Objects");
    driver_click(driver, "Colour By");
    driver_click(driver, "wave");
    driver_click(driver, "the lever at 6,2*");
    driver_find(driver, "Not declared: colur");
    driver_save_shot(driver, "view");
    driver_click(driver, "Remove");
    expect_saved(driver, "object: lever 6,2\n");
}
END_TEST

START_TEST(sixty_markers_are_grouped_and_found_in_a_small_window)
{
    write_hall();
    g_autoptr(GString) markers = g_string_new("{\"format\": 1, \"markers\": [");
    for (int i = 0; i < 54; i++) {
        g_string_append(markers, i ? ", {\"character\": \"" : "{\"character\": \"");
        g_string_append_unichar(markers, 0x4e00 + i);
        g_string_append_printf(markers, "\", \"name\": \"thing%d\", \"behaves_as\": \"%s\"}", i,
                               i % 2 ? "wall" : "floor");
    }
    write_file("library/markers.json", g_string_append(markers, "]}")->str);
    g_autoptr(Driver) driver = driver_start(HALL);
    driver_xdotool(driver, "search --onlyvisible --name Roomsmith windowsize 1024 640");
    DRIVER_WAIT(driver, driver_find(driver, "RsMainWindow").height <= 640);
    driver_save_shot(driver, "markers");
    ck_assert_int_le(driver_find(driver, "RsMainWindow").width, 1024);
    driver_find(driver, "Floors");
    RsRect palette = driver_find(driver, "RsPalette");
    driver_fill(driver, "Find a marker", "g52");
    driver_wait_gone(driver, "thing0");
    driver_keys(driver, "Return");
    driver_find(driver, "thing0");
    ck_assert_int_eq(driver_find(driver, "RsPalette").height, palette.height);
    ck_assert_int_le(palette.x + palette.width, 1024);
    driver_xdotool(driver, "mousemove %d %d mousedown 1 mousemove_relative 0 40 mouseup 1",
                   palette.x + 100, palette.y + palette.height + 6);
    DRIVER_WAIT(driver, driver_find(driver, "RsPalette").height > palette.height);
    driver_fill(driver, "Find a marker", "g53");
    driver_keys(driver, "Return");
    driver_click_cell(driver, 1, 4, 2);
    expect_saved(driver, "#...\u4e35...#");
    driver_keys(driver, "a");
    driver_find(driver, "Add Kinds…");
    driver_save_shot(driver, "no-kinds");
}
END_TEST

TEST_SUITE(an_encounter_is_made_in_the_window,
           objects_travel_with_selections_the_clipboard_and_flips,
           one_wave_shows_alone_and_a_problem_selects_its_object,
           sixty_markers_are_grouped_and_found_in_a_small_window)
