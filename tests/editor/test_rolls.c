#include "hall.h"

#define ROWS "---\n#########\n#S......#\n#.......#\n#......E#\n#########\n"
#define PILLAR "library/parts/pillar.room"

static Driver *start_with(const char *text)
{
    write_hall();
    write_file("library/kinds.json", "{\"format\": 1, \"kinds\": {\"grunt\": {}}}");
    write_file(HALL, text);
    return driver_start(HALL);
}

START_TEST(cells_and_an_object_are_made_to_roll)
{
    g_autoptr(Driver) driver = start_with("format: 2\nobject: grunt 6,1\n" ROWS);
    ck_assert(!driver_shows(driver, "Roll Again"));
    driver_keys(driver, "r");
    driver_xdotool(driver, "search --onlyvisible --name Roomsmith windowsize 1024 640");
    DRIVER_WAIT(driver, driver_find(driver, "RsMainWindow").height <= 640);
    driver_save_shot(driver, "selecting");
    ck_assert_int_le(driver_find(driver, "RsMainWindow").width, 1024);
    driver_drag_cells(driver, 1, 3, 2, 4, 2);
    driver_click(driver, "Sometimes…");
    driver_click(driver, "way");
    driver_click(driver, "All together");
    driver_save_shot(driver, "sometimes");
    driver_click(driver, "Apply");
    driver_find(driver, "2 possible rooms");
    driver_click_cell(driver, 1, 5, 2);
    expect_saved(driver, "roll: 1 all pit floor\n");
    driver_wait_file(driver, HALL, "#..111..#");
    driver_click(driver, "Change the Roll");
    driver_click(driver, "Add an Outcome");
    driver_click(driver, "Apply");
    expect_saved(driver, "roll: 1 all pit floor wall\n");

    driver_keys(driver, "a");
    driver_click_cell(driver, 1, 6, 1);
    driver_click(driver, "Sometimes…");
    driver_click(driver, "Add an Outcome");
    driver_click(driver, "Always");
    driver_click(driver, "1:pit");
    driver_click(driver, "Apply");
    expect_saved(driver, "object: grunt|nothing 6,1 when=1:pit\n");
    driver_click(driver, "12 Rolls");
    driver_keys(driver, "n");
    driver_find(driver, "Seed 12 · *");
}
END_TEST

START_TEST(enter_rolls_the_pillars_of_a_box_and_the_dozen_switches_off)
{
    g_autoptr(Driver) driver =
        start_with("---\n#########\n#S......#\n#..#.#..#\n#......E#\n#########\n");
    driver_keys(driver, "r");
    driver_drag_cells(driver, 1, 3, 2, 5, 2);
    driver_click(driver, "Sometimes…");
    driver_find(driver, "Only wall (2)");
    driver_keys(driver, "Return");
    driver_find(driver, "4 possible rooms");
    driver_click(driver, "12 Rolls");
    driver_keys(driver, "n");
    driver_find(driver, "Seed 12 · *");
    driver_click(driver, "12 Rolls");
    driver_keys(driver, "n");
    driver_find(driver, "Seed 13 · *");
    expect_saved(driver, "#..1.1..#");
}
END_TEST

START_TEST(a_key_rolls_again_and_a_problem_shows_its_roll)
{
    g_autoptr(Driver) driver =
        start_with("format: 2\nroll: 1 all wall floor*9999\nroll: 2 all wall floor\n---\n"
                   "#########\n#S..1...#\n#.2.#...#\n#...#..E#\n#########\n");
    expect_colour(driver, 4, 1, FLAT_FLOOR);
    expect_colour(driver, 2, 2, FLAT_FLOOR);
    driver_keys(driver, "n");
    expect_colour(driver, 2, 2, FLAT_WALL);
    driver_click(driver, "In some rolls*");
    driver_find(driver, "A roll with this problem");
    expect_colour(driver, 4, 1, FLAT_WALL);
    driver_keys(driver, "2");
    driver_click_cell(driver, 1, 4, 1);
    driver_wait_gone(driver, "In some rolls*");
    driver_click(driver, "Details");
    expect_colour(driver, 4, 1, FLAT_FLOOR);
}
END_TEST

START_TEST(a_part_is_made_dragged_in_edited_and_detached)
{
    g_autoptr(Driver) driver =
        start_with("#########\n#S......#\n#.#.....#\n#......E#\n#########\n");
    driver_keys(driver, "r");
    driver_drag_cells(driver, 1, 2, 2, 3, 2);
    driver_click(driver, "Make a Part…");
    driver_fill(driver, "Name of the part", "Pillar");
    driver_keys(driver, "Return");
    driver_wait_file(driver, PILLAR, "#.\n");
    expect_saved(driver, "part: 2,2 2x1 room=parts/pillar.room\n" ROWS);
    RsRect card = driver_find(driver, "Pillar (parts*");
    RsPoint to = driver_cell(driver, 5, 2);
    driver_xdotool(driver, "mousemove %d %d mousedown 1 mousemove %d %d mousemove %d %d mouseup 1",
                   card.x + 20, card.y + 20, to.x + 9, to.y, to.x, to.y);
    driver_click(driver, "As painted");
    driver_click(driver, "180°");
    expect_saved(driver, "part: 5,2 2x1 room=parts/pillar.room turn=180\n");
    expect_colour(driver, 2, 2, FLAT_WALL);

    to = driver_cell(driver, 2, 2);
    driver_xdotool(driver, "mousemove %d %d click --repeat 2 --delay 1 1", to.x, to.y);
    driver_find(driver, "Size 1");
    driver_click_cell(driver, 1, 1, 0);
    driver_click(driver, "Used in 1 room");
    driver_click(driver, "hall");
    expect_colour(driver, 3, 2, FLAT_WALL);
    driver_keys(driver, "t");
    driver_click_cell(driver, 1, 5, 2);
    driver_click(driver, "Detach");
    expect_saved(driver, "#....##.#");
}
END_TEST

START_TEST(export_on_every_save_follows_a_part_on_disk)
{
    write_hall();
    write_file("library/roomsmith.json",
               "{\"export\": {\"formats\": [\"json\"], \"out\": \"../out\"}}");
    write_file(PILLAR, "format: 2\ntags: part\n---\n#.\n");
    write_file(HALL, "format: 2\npart: 3,2 2x1 room=parts/pillar.room\n" ROWS);
    g_autoptr(Driver) driver = driver_start("library");
    driver_click(driver, "Library Menu");
    driver_click(driver, "Export on Every Save");
    driver_wait_file(driver, "out/hall.json", NULL);
    write_file(PILLAR, "format: 2\ntags: part\nobject: key 1,0 id=prize\n---\n#.\n");
    driver_wait_file(driver, "out/hall.json", "part_3_2_prize");
}
END_TEST

TEST_SUITE(export_on_every_save_follows_a_part_on_disk, cells_and_an_object_are_made_to_roll,
           enter_rolls_the_pillars_of_a_box_and_the_dozen_switches_off,
           a_key_rolls_again_and_a_problem_shows_its_roll,
           a_part_is_made_dragged_in_edited_and_detached)
