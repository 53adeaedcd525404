#include "driver.h"

#include "io/monitor.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define HALL "name: Hall\ntags: big\n---\n###+###\n#.....#\n#..~..#\n#.....#\n###+###\n"
#define CELL "name: Cell\ntags: small\n---\n##+##\n#...#\n#####\n"
#define LEAK "name: Leak\ntags: small\n---\n##+##\n#....\n#####\n"

static Driver *start(void)
{
    write_file("lib/roomsmith.json", "{\"format\": 1, \"theme\": \"dungeon\"}");
    write_file("lib/cell.room", CELL);
    write_file("lib/halls/hall.room", HALL);
    write_file("lib/leak.room", LEAK);
    Driver *driver = driver_start("lib");
    driver_find(driver, "1 with problems");
    return driver;
}

static gboolean exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static RsPoint middle_of(Driver *driver, const char *name)
{
    RsRect place = driver_find(driver, name);
    return (RsPoint){place.x + place.width / 2, place.y + place.height / 2};
}

static void add_to_selection(Driver *driver, const char *card)
{
    RsPoint place = middle_of(driver, card);
    driver_xdotool(driver, "mousemove %d %d keydown ctrl click 1 keyup ctrl", place.x, place.y);
}

static void open_card(Driver *driver, const char *card)
{
    RsPoint place = middle_of(driver, card);
    driver_xdotool(driver, "mousemove %d %d click --repeat 2 --delay 30 1", place.x, place.y);
    driver_find(driver, "Find a room");
}

/* Tells pictures apart by the middle of a card's thumbnail; 0 while that is one flat colour. */
static guint look_of(Driver *driver, const char *card)
{
    RsRect place = driver_find(driver, card);
    g_autoptr(RsImage) screen = driver_screenshot(driver);
    const RsPixel *first = rs_image_at(screen, place.x + place.width / 2 - 30, place.y + 50);
    guint look = 0;
    gboolean flat = TRUE;
    for (int y = 0; y < 40; y++) {
        for (int x = 0; x < 60; x++) {
            const RsPixel *pixel = first + y * screen->width + x;
            look = look * 31 + (pixel->r << 16 | pixel->g << 8 | pixel->b);
            flat = flat && memcmp(pixel, first, sizeof *pixel) == 0;
        }
    }
    return flat ? 0 : look;
}

static guint wait_for_look(Driver *driver, const char *card, guint old)
{
    guint look = 0;
    DRIVER_WAIT(driver, (look = look_of(driver, card)) != 0 && look != old);
    return look;
}

START_TEST(search_folders_tags_and_filters_narrow_the_grid)
{
    g_autoptr(Driver) driver = start();
    driver_type(driver, "cel");
    driver_find(driver, "1 of 3 rooms");
    driver_find(driver, "Cell (cell.room)*");
    driver_type(driver, "lar");
    driver_click(driver, "Clear Search and Filters");
    driver_find(driver, "3 rooms");

    driver_click(driver, "Only rooms tagged “small”");
    driver_find(driver, "2 of 3 rooms");
    driver_click(driver, "halls");
    driver_click(driver, "Clear Search and Filters");
    driver_find(driver, "Hall (halls/hall.room)*");
    ck_assert(!driver_shows(driver, "Cell (*"));

    driver_click(driver, "1 with problems");
    driver_find(driver, "Leak (leak.room)*");
    driver_find(driver, "1 of 3 rooms");
    driver_click(driver, "Filters: 1");
    driver_click(driver, "Clear These Filters");
    driver_fill(driver, "width", "-6");
    driver_fill(driver, "doors", "1");
    driver_click(driver, "A door faces north");
    driver_keys(driver, "Escape");
    driver_find(driver, "Filters: 3");
    driver_find(driver, "2 of 3 rooms");
    ck_assert(!driver_shows(driver, "Hall (*"));
}
END_TEST

START_TEST(thumbnails_follow_the_theme_and_the_files)
{
    g_autoptr(Driver) driver = start();
    guint cell = wait_for_look(driver, "Cell (*", 0), hall = wait_for_look(driver, "Hall (*", 0);
    write_file("lib/roomsmith.json", "{\"format\": 1, \"theme\": \"forest\"}");
    wait_for_look(driver, "Cell (*", cell);
    hall = wait_for_look(driver, "Hall (*", hall);
    write_file("lib/halls/hall.room", "name: Pit\n---\n#+###\n#.~~#\n#~~~#\n#####\n");
    wait_for_look(driver, "Pit (*", hall);
    write_file("lib/new.room", "#?#\n");
    driver_find(driver, "new (new.room)*");
    driver_find(driver, "2 with problems");
}
END_TEST

START_TEST(many_rooms_are_duplicated_renamed_and_trashed_and_all_is_undone)
{
    g_autoptr(Driver) driver = start();
    driver_click(driver, "Cell (*");
    add_to_selection(driver, "Hall (*");
    driver_keys(driver, "ctrl+d");
    driver_find(driver, "5 rooms, 2 selected");
    driver_wait_file(driver, "lib/halls/hall-copy.room", "name: Hall copy");

    driver_keys(driver, "F2");
    driver_fill(driver, "name", "<Cave> & co");
    driver_keys(driver, "Return");
    driver_wait_file(driver, "lib/cave-co-1.room", "name: <Cave> & co 1");
    driver_find(driver, "<Cave> & co 2 (halls/cave-co-2.room)*");

    driver_keys(driver, "ctrl+a Delete");
    driver_find(driver, "No Rooms Here Yet");
    ck_assert(!exists("lib/cell.room"));
    driver_click(driver, "Undo");
    driver_find(driver, "5 rooms, 5 selected");
    driver_keys(driver, "ctrl+z ctrl+z");
    driver_find(driver, "3 rooms*");
    g_autofree char *hall = read_file("lib/halls/hall.room");
    ck_assert_str_eq(hall, HALL);
    driver_keys(driver, "ctrl+shift+z");
    driver_wait_file(driver, "lib/cell-copy.room", NULL);
}
END_TEST

START_TEST(tags_are_given_and_taken)
{
    g_autoptr(Driver) driver = start();
    driver_keys(driver, "ctrl+a ctrl+t");
    driver_fill(driver, "new", "dark, wet");
    driver_click(driver, "big");
    driver_click(driver, "big");
    driver_click(driver, "Apply");
    driver_wait_file(driver, "lib/halls/hall.room", "tags: dark, wet\n");
    driver_wait_file(driver, "lib/cell.room", "tags: small, dark, wet\n");
    driver_find(driver, "Only rooms tagged “wet”");
}
END_TEST

/* Moves the pointer to one of two pixels beside `place`, and returns the colour of `place`. */
static guint32 stir(Driver *driver, RsPoint place, int count)
{
    driver_xdotool(driver, "mousemove %d %d", place.x - 2 - count % 2, place.y - 2);
    return driver_colour(driver, place);
}

START_TEST(a_room_is_dragged_into_a_new_folder)
{
    g_autoptr(Driver) driver = start();
    driver_click(driver, "Folder Menu");
    driver_click(driver, "New Folder…");
    driver_fill(driver, "name", "cells");
    driver_keys(driver, "Return");
    driver_find(driver, "Created the folder “cells”");
    RsPoint to = middle_of(driver, "cells"), from = middle_of(driver, "Cell (*");
    guint32 plain = driver_colour(driver, to);
    driver_xdotool(driver, "mousemove %d %d mousedown 1", from.x, from.y);
    int moves = 0;
    DRIVER_WAIT(driver, stir(driver, to, moves++) != plain); /* GTK begins a drag after a pause */
    stir(driver, to, moves++);
    stir(driver, to, moves);
    driver_xdotool(driver, "mouseup 1");
    driver_wait_file(driver, "lib/cells/cell.room", CELL);
    ck_assert(!exists("lib/cell.room"));
}
END_TEST

START_TEST(a_bulk_edit_is_previewed_applied_and_undone)
{
    g_autoptr(Driver) driver = start();
    driver_click(driver, "Bulk Edit…");
    driver_click(driver, "Replace");
    driver_find(driver, "1 of 3 will change");
    driver_find(driver, "halls/hall.room");
    driver_fill(driver, "add_tags", "dry");
    driver_find(driver, "3 of 3 will change");
    driver_wait_file(driver, "lib/halls/hall.room", HALL);
    driver_click(driver, "Apply");
    driver_wait_file(driver, "lib/halls/hall.room", "#.....#\n#.....#\n#.....#\n");
    driver_wait_file(driver, "lib/leak.room", "tags: small, dry");
    driver_click(driver, "Undo");
    driver_wait_file(driver, "lib/halls/hall.room", HALL);
    driver_wait_file(driver, "lib/leak.room", LEAK);
    driver_click(driver, "Redo");
    driver_wait_file(driver, "lib/leak.room", "tags: small, dry");
}
END_TEST

START_TEST(a_new_room_opens_and_the_sidebar_moves_between_rooms)
{
    g_autoptr(Driver) driver = start();
    driver_click(driver, "halls");
    driver_keys(driver, "ctrl+n");
    driver_find(driver, "In folder");
    driver_type(driver, "Great Hall");
    driver_keys(driver, "Return");
    driver_wait_file(driver, "lib/halls/great-hall.room", "name: Great Hall");
    driver_find(driver, "Great Hall (*");
    ck_assert(!driver_shows(driver, "Created*"));
    driver_fill(driver, "Find a room", "cell");
    driver_wait_gone(driver, "Great Hall (*");
    driver_click(driver, "Cell (*");
    driver_keys(driver, "b 3");
    driver_click_cell(driver, 1, 1, 1);
    driver_keys(driver, "ctrl+s");
    driver_wait_file(driver, "lib/cell.room", "#~..#");
}
END_TEST

START_TEST(unsaved_edits_show_and_survive_the_trash_and_a_rename)
{
    g_autoptr(Driver) driver = start();
    guint look = wait_for_look(driver, "Cell (*", 0);
    open_card(driver, "Cell (*");
    driver_keys(driver, "b 3");
    driver_click_cell(driver, 1, 1, 1);
    driver_click(driver, "Library");
    wait_for_look(driver, "Cell (*", look);

    driver_keys(driver, "Delete");
    driver_click(driver, "Undo");
    driver_wait_file(driver, "lib/cell.room", "#~..#");

    open_card(driver, "Cell (*");
    driver_keys(driver, "b 3");
    driver_click_cell(driver, 1, 3, 1);
    driver_click(driver, "Library");
    driver_keys(driver, "F2");
    driver_click(driver, "Save and Go On");
    driver_fill(driver, "name", "Oubliette");
    driver_keys(driver, "Return");
    driver_wait_file(driver, "lib/oubliette.room", "#~.~#");
    ck_assert(!exists("lib/cell.room"));
}
END_TEST

START_TEST(an_interrupted_bulk_edit_can_be_taken_back)
{
    g_autofree char *journal = read_file(source_path("tests/fixtures/v1/journal.json"));
    write_file("lib/.roomsmith-journal", journal);
    write_file("lib/a.room", "name: Hall\n---\n#.#\n");
    write_file("lib/new/é 1.room", "name: Hall\n---\n#~#\n");
    g_autoptr(Driver) driver = driver_start("lib");
    driver_click(driver, "Take It Back");
    driver_wait_file(driver, "lib/a.room", "#~#");
    DRIVER_WAIT(driver, !exists("lib/.roomsmith-journal"));
}
END_TEST

START_TEST(checking_leads_to_a_problem_and_switches_a_check_off)
{
    g_autoptr(Driver) driver = start();
    driver_keys(driver, "F7");
    driver_click(driver, "✖  Open outline: leak.room at 4,1");
    driver_find(driver, "Find a room");
    driver_click(driver, "Library");
    driver_keys(driver, "F7");
    driver_click(driver, "Checks");
    driver_click(driver, "open-outline");
    driver_wait_file(driver, "lib/roomsmith.json", "open-outline");
    driver_keys(driver, "Escape");
    driver_find(driver, "0 errors*");
    driver_click(driver, "Close");
    driver_wait_gone(driver, "1 with problems");
}
END_TEST

START_TEST(the_page_follows_a_replaced_library_and_a_link)
{
    g_autoptr(Driver) driver = start();
    write_file("far.room", LEAK);
    write_file("new/cell.room", "name: Cellar\n---\n#+#\n");
    ck_assert_int_eq(symlink("../far.room", "new/link.room"), 0);
    ck_assert(g_rename("lib", "old") == 0 && g_rename("new", "lib") == 0);
    driver_find(driver, "Cellar (cell.room)*");
    driver_find(driver, "Leak (link.room)*");
    write_file("far.room", HALL);
    driver_find(driver, "Hall (link.room)*");
    write_file("lib/more.room", CELL);
    driver_find(driver, "Cell (more.room)*");
}
END_TEST

START_TEST(the_user_is_told_when_not_every_folder_is_watched)
{
    for (int i = 0; i < RS_MONITOR_MAX_FOLDERS; i++) {
        g_autofree char *folder = g_strdup_printf("lib/empty/%d", i);
        g_mkdir_with_parents(folder, 0700);
    }
    write_file("lib/empty/999/cell.room", CELL);
    g_autoptr(Driver) driver = driver_start("lib");
    driver_find(driver, "Changes to files are noticed late: there are too many*");
    write_file("lib/empty/999/cell.room", HALL);
    driver_find(driver, "Hall (*");
}
END_TEST

START_TEST(toasts_follow_each_other_at_the_repeat_rate)
{
    write_file("lib/cell.room", CELL);
    g_autoptr(Driver) driver =
        driver_start_with("lib", (const char *[]){"ROOMSMITH_ANIMATE=1", NULL});
    driver_click(driver, "Cell (*");
    driver_hold(driver, "ctrl+d", 20);
    driver_wait_file(driver, "lib/cell-copy.room", NULL);
    driver_hold(driver, "ctrl+z", 30);
    driver_find(driver, "1 room*");
    RsPoint button = middle_of(driver, "Redo");
    driver_xdotool(driver, "mousemove %d %d click --repeat 10 --delay 60 1", button.x, button.y);
    driver_save_shot(driver, "toast");
    driver_click(driver, "Dismiss");
    driver_wait_gone(driver, "toast_text");
}
END_TEST

TEST_SUITE(toasts_follow_each_other_at_the_repeat_rate,
           the_page_follows_a_replaced_library_and_a_link,
           the_user_is_told_when_not_every_folder_is_watched,
           search_folders_tags_and_filters_narrow_the_grid,
           thumbnails_follow_the_theme_and_the_files,
           many_rooms_are_duplicated_renamed_and_trashed_and_all_is_undone,
           tags_are_given_and_taken, a_room_is_dragged_into_a_new_folder,
           a_bulk_edit_is_previewed_applied_and_undone,
           a_new_room_opens_and_the_sidebar_moves_between_rooms,
           unsaved_edits_show_and_survive_the_trash_and_a_rename,
           an_interrupted_bulk_edit_can_be_taken_back,
           checking_leads_to_a_problem_and_switches_a_check_off)
