#include "driver.h"

#include "io/png_read.h"

#include <glib/gstdio.h>

#define POND "name: Pond\n---\n##+##\n#.W.#\n#####\n"
#define MARKERS \
    "{\"markers\": [{\"character\": \"W\", \"name\": \"water\", \"behaves_as\": \"pit\"}]}"

static Driver *start(void)
{
    write_file("lib/markers.json", MARKERS);
    write_file("lib/pond.room", POND);
    write_file("lib/cells/cell.room", "##+##\n#...#\n#####\n");
    Driver *driver = driver_start("lib");
    driver_find(driver, "Pond (*");
    return driver;
}

static gboolean exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static void choose_from_menu(Driver *driver, const char *item)
{
    driver_click(driver, "Library Menu");
    driver_click(driver, item);
}

static void begin_import(Driver *driver, const char *file)
{
    g_autofree char *path = g_canonicalize_filename(file, NULL);
    driver_keys(driver, "ctrl+i");
    driver_choose_file(driver, path);
}

START_TEST(export_asks_once_and_the_command_line_repeats_it)
{
    g_autoptr(Driver) driver = start();
    driver_keys(driver, "ctrl+e");
    driver_fill(driver, "out", "../out");
    driver_click(driver, "Tiled map (TMX)");
    driver_click(driver, "forest");
    driver_click(driver, "confirm");
    driver_find(driver, "Exported 2 rooms*");
    g_autofree char *from_window = read_file("out/cells/cell.tmx");
    assert_contains(from_window, "forest");

    g_remove("out/pond.png");
    driver_keys(driver, "ctrl+e");
    driver_wait_file(driver, "out/pond.png", NULL);

    g_remove("out/cells/cell.tmx");
    g_auto(Run) run = run_roomsmith("export", "lib");
    ck_assert_int_eq(run.status, 0);
    g_autofree char *from_command = read_file("out/cells/cell.tmx");
    ck_assert_str_eq(from_command, from_window);
}
END_TEST

START_TEST(choosing_an_engine_sets_the_rest)
{
    g_autoptr(Driver) driver = start();
    driver_keys(driver, "ctrl+e");
    driver_find(driver, "Which engine?");
    driver_save_shot(driver, "export-first");
    driver_click(driver, "Unity");
    driver_find(driver, "First install SuperTiled2Unity, set its Default Pixels Per Unit*");
    driver_click(driver, "My Own");
    driver_click(driver, "PNG picture");
    driver_find(driver, "Scale of pictures");
    driver_save_shot(driver, "export-tallest");
    ck_assert_int_le(driver_find(driver, "RsDialog").height, 640);
    driver_click(driver, "Phaser");
    driver_wait_gone(driver, "Scale of pictures");
    driver_click(driver, "confirm");
    driver_find(driver, "Exported 2 rooms*");
    driver_wait_file(driver, "lib/export/pond.tmj", "\"margin\": 1, \"spacing\": 2");
    driver_wait_file(driver, "lib/roomsmith.json", "\"engine\": \"phaser\"");
    driver_wait_file(driver, "lib/roomsmith.json", "\"margin\": \"auto\"");
    ck_assert(!exists("lib/export/pond.png") && !exists("lib/export/pond.json"));
}
END_TEST

START_TEST(export_takes_unsaved_edits_and_lists_what_it_could_not_read)
{
    write_file("lib/roomsmith.json",
               "{\"export\": {\"formats\": [\"json\"], \"out\": \"../out\"}}");
    write_file("lib/wrong.room", "#?#\n");
    g_autoptr(Driver) driver = start();
    driver_click(driver, "Pond (*");
    driver_keys(driver, "Return");
    driver_find(driver, "Find a room");
    driver_keys(driver, "b 3");
    driver_click_cell(driver, 1, 1, 1);
    driver_keys(driver, "ctrl+e");
    driver_find(driver, "Exported 2 rooms*");
    driver_find(driver, "lines");
    driver_wait_file(driver, "out/pond.json", "#~W.#");
    driver_wait_file(driver, "lib/pond.room", POND);
    driver_click(driver, "Close");
}
END_TEST

START_TEST(a_long_export_shows_progress_and_can_be_cancelled)
{
    write_file("lib/roomsmith.json",
               "{\"export\": {\"formats\": [\"png\"], \"out\": \"../out\", \"scale\": 32}}");
    for (int i = 0; i < 600; i++) {
        g_autofree char *path = g_strdup_printf("lib/z/%03d.room", i);
        write_file(path, "########\n#......#\n#......#\n#......#\n########\n");
    }
    g_autoptr(Driver) driver = start();
    driver_keys(driver, "ctrl+e");
    driver_find(driver, "progress");
    driver_click(driver, "Cancel");
    driver_find(driver, "Export stopped*");
    ck_assert(!exists("out/z/599.png"));
}
END_TEST

START_TEST(export_on_every_save_follows_a_change)
{
    write_file("lib/roomsmith.json",
               "{\"export\": {\"formats\": [\"json\"], \"out\": \"../out\"}}");
    g_autoptr(Driver) driver = start();
    choose_from_menu(driver, "Export on Every Save");
    driver_wait_file(driver, "out/pond.json", NULL);
    driver_click(driver, "Pond (*");
    driver_keys(driver, "ctrl+d");
    driver_wait_file(driver, "out/pond-copy.json", NULL);
}
END_TEST

START_TEST(import_waits_for_the_legend_and_replaces_nothing_unasked)
{
    write_file("pond.txt", "XXXX\nXooX\nXXXX\n");
    g_autoptr(Driver) driver = start();
    begin_import(driver, "pond.txt");
    driver_find(driver, "2 symbols still need a marker.*");
    driver_click(driver, "Marker for X");
    driver_click(driver, "wall");
    driver_find(driver, "1 symbol still needs a marker.*");
    driver_click(driver, "Marker for everything else");
    driver_click(driver, "floor");
    driver_click(driver, "confirm");
    driver_find(driver, "Replace rooms that exist");
    driver_wait_file(driver, "lib/pond.room", POND);

    driver_fill(driver, "into", "../new");
    driver_click(driver, "confirm");
    driver_find(driver, "3 rooms, 1 selected");
    driver_find(driver, "pond (*");
    g_auto(Run) run = run_roomsmith("list", "lib");
    assert_contains(run.out, "new/pond.room");
}
END_TEST

START_TEST(import_cuts_a_map_by_a_legend_from_a_file)
{
    write_file("map.txt", "XXXXXX\nXoXX%X\nXXXXXX\n");
    write_file("legend.json", "{\"X\": \"wall\", \"o\": \"floor\", \"%\": \"water\"}");
    g_autoptr(Driver) driver = start();
    begin_import(driver, "map.txt");
    driver_click(driver, "Open a Legend");
    g_autofree char *legend = g_canonicalize_filename("legend.json", NULL);
    driver_choose_file(driver, legend);
    driver_fill(driver, "split", "3x3");
    driver_find(driver, "Import 2 Rooms");
    driver_click(driver, "confirm");
    driver_find(driver, "4 rooms, 2 selected");
    g_auto(Run) run = run_roomsmith("list", "lib", "--marker", "water");
    assert_contains(run.out, "map");
    driver_click(driver, "Undo");
    driver_find(driver, "2 rooms");
    driver_wait_file(driver, "lib/pond.room", POND);
}
END_TEST

START_TEST(markers_are_added_and_removed_and_rooms_stay_readable)
{
    g_autoptr(Driver) driver = start();
    choose_from_menu(driver, "Edit Markers…");
    driver_click(driver, "Add Marker");
    driver_type(driver, "wall");
    driver_find(driver, "wall is built in*");
    driver_keys(driver, "ctrl+a");
    driver_type(driver, "lava");
    driver_click(driver, "Remove water");
    driver_find(driver, "water becomes pit in 1 room.");
    driver_click(driver, "confirm");
    driver_wait_file(driver, "lib/markers.json", "\"lava\"");
    driver_wait_file(driver, "lib/pond.room", "#.~.#");
    driver_click(driver, "Undo");
    driver_wait_file(driver, "lib/markers.json", MARKERS);
    driver_wait_file(driver, "lib/pond.room", POND);
}
END_TEST

START_TEST(a_new_marker_is_scrolled_into_view)
{
    g_autoptr(Driver) driver = start();
    choose_from_menu(driver, "Edit Markers…");
    for (int i = 0; i < 5; i++)
        driver_click(driver, "Add Marker");
    driver_type(driver, "carpet");
    const RsRect add = driver_find(driver, "Add Marker");
    DRIVER_WAIT(driver, driver_find(driver, "carpet").y < add.y - 20);
}
END_TEST

START_TEST(a_contact_sheet_holds_the_rooms_that_are_shown)
{
    g_autoptr(Driver) driver = start();
    driver_click(driver, "cells");
    choose_from_menu(driver, "Contact Sheet…");
    driver_find(driver, "Contact Sheet of 1 Room");
    driver_click(driver, "confirm");
    g_autofree char *path = g_canonicalize_filename("sheet.png", NULL);
    driver_choose_file(driver, path);
    driver_find(driver, "The contact sheet was saved");

    g_auto(Run) run = run_roomsmith("sheet", "lib", "--theme", "dungeon", "--out", "all.png");
    ck_assert_int_eq(run.status, 0);
    g_autoptr(RsImage) one = rs_png_load("sheet.png", NULL);
    g_autoptr(RsImage) both = rs_png_load("all.png", NULL);
    ck_assert_int_lt(one->width, both->width);
}
END_TEST

TEST_SUITE(choosing_an_engine_sets_the_rest, export_asks_once_and_the_command_line_repeats_it,
           export_takes_unsaved_edits_and_lists_what_it_could_not_read,
           a_long_export_shows_progress_and_can_be_cancelled, export_on_every_save_follows_a_change,
           import_waits_for_the_legend_and_replaces_nothing_unasked,
           import_cuts_a_map_by_a_legend_from_a_file,
           markers_are_added_and_removed_and_rooms_stay_readable,
           a_new_marker_is_scrolled_into_view, a_contact_sheet_holds_the_rooms_that_are_shown)
