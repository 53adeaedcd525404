/* Renaming in the window, new markers, and a new library. */
#include "studio.h"

#define MARKERS                                                                                   \
    "'markers': {'wall': {'tile': 'brick'}, 'floor': {'tile': 'slab'}, 'pit': {'tile': 'hole'}, " \
    "'door': {'tile': 'gate'}, 'water': {'tile': 'gate'}}"
#define RECIPE "lib/my.dungeon.json"
#define YARD "lib/yard.room"

static Driver *open_library(void)
{
    write_file(YARD, "tags: boss\npin: 1,1 caves brick\n---\n##+##\n#...#\n#####\n");
    write_file(RECIPE, "{\"theme\": \"caves\", \"levels\": [{\"graph\": {\"rooms\": "
                       "[\"hall.room\", \"boss\"], \"links\": [[0, 1]]}}]}\n");
    write_file("lib/markers.json", "{\"markers\": [{\"character\": \"W\", \"name\": \"water\", "
                                   "\"behaves_as\": \"pit\"}]}");
    return open_studio_on(MARKERS);
}

static void enter_name(Driver *driver, const char *name)
{
    driver_keys(driver, "ctrl+a");
    driver_type(driver, name);
    driver_keys(driver, "Return");
}

START_TEST(a_tile_and_a_theme_are_renamed_with_their_pins_and_undone_in_the_studio)
{
    g_autoptr(Driver) driver = open_library();
    driver_click(driver, "Adjust");
    driver_click(driver, "Save, and Rename the Tile");
    driver_find(driver, "Rename Tile");
    enter_name(driver, "slab");
    driver_find(driver, "error: another tile has that name");
    enter_name(driver, "stone");
    driver_wait_file(driver, YARD, "pin: 1,1 caves stone");
    driver_find(driver, "stone");

    driver_fill(driver, "theme_name", "Grotto");
    driver_keys(driver, "Return ctrl+s");
    driver_click(driver, "Rename");
    driver_wait_file(driver, YARD, "pin: 1,1 grotto stone");
    driver_wait_file(driver, RECIPE, "\"grotto\"");
    driver_find(driver, "Saved");

    driver_click(driver, "Undo (Ctrl+Z)");
    driver_wait_file(driver, YARD, "pin: 1,1 caves stone");
    driver_find(driver, "Caves");
    driver_click(driver, "Undo (Ctrl+Z)");
    driver_wait_file(driver, YARD, "pin: 1,1 caves brick");
    driver_find(driver, "Saved");
    driver_click(driver, "Redo (Ctrl+Shift+Z)");
    driver_wait_file(driver, THEME_FILE, "stone");
}
END_TEST

START_TEST(a_room_and_a_tag_are_renamed_with_the_recipe_that_names_them)
{
    g_autoptr(Driver) driver = open_library();
    driver_keys(driver, "alt+1");
    driver_click(driver, "hall (*");
    driver_keys(driver, "F2");
    driver_find(driver, "Rename Room");
    enter_name(driver, "Nave");
    driver_wait_file(driver, RECIPE, "[\"nave.room\", \"boss\"]");
    driver_click(driver, "Rename a Tag");
    driver_find(driver, "Rename Tag");
    driver_save_shot(driver, "rename-tag");
    enter_name(driver, "lair");
    driver_wait_file(driver, RECIPE, "[\"nave.room\", \"lair\"]");
    driver_find(driver, "Only rooms tagged “lair”");
    driver_keys(driver, "ctrl+z ctrl+z");
    driver_wait_file(driver, RECIPE, "[\"hall.room\", \"boss\"]");
    driver_wait_file(driver, YARD, "tags: boss");
}
END_TEST

START_TEST(a_marker_is_renamed_in_the_theme_and_a_new_one_takes_its_initial)
{
    g_autoptr(Driver) driver = open_library();
    driver_keys(driver, "alt+1");
    driver_click(driver, "Library Menu");
    driver_click(driver, "Edit Markers…");
    driver_fill(driver, "water", "lake");
    driver_click(driver, "Add Marker");
    driver_type(driver, "grass");
    driver_find(driver, "G");
    driver_click(driver, "confirm");
    driver_wait_file(driver, THEME_FILE, "\"lake\": {");
    driver_wait_file(driver, "lib/markers.json", "\"G\"");
    driver_click(driver, "Undo");
    driver_wait_file(driver, THEME_FILE, "\"water\": {");
}
END_TEST

START_TEST(a_new_library_begins_with_the_bundled_markers)
{
    g_autoptr(Driver) driver = open_studio();
    driver_click(driver, "library_button");
    driver_click(driver, "New Library…");
    driver_find(driver, "The bundled markers");
    driver_save_shot(driver, "new-library");
    enter_name(driver, "Crypt");
    driver_wait_file(driver, "home/Crypt/markers.json", "spikes");
    driver_wait_gone(driver, "The bundled markers");
    driver_find(driver, "Crypt");
}
END_TEST

static void assert_dialog_fits(Driver *driver)
{
    RsRect dialog = driver_find(driver, "RsDialog");
    ck_assert_msg(dialog.width <= 1024 && dialog.height <= 640, "%dx%d", dialog.width,
                  dialog.height);
    driver_keys(driver, "Escape");
    driver_wait_gone(driver, "RsDialog");
}

START_TEST(the_library_page_and_its_dialogs_fit_a_small_window)
{
    g_autoptr(Driver) driver = open_library();
    driver_keys(driver, "alt+1");
    driver_xdotool(driver, "search --onlyvisible --name Roomsmith windowsize 1024 640");
    DRIVER_WAIT(driver, driver_find(driver, "RsMainWindow").height <= 640);
    RsRect window = driver_find(driver, "RsMainWindow");
    ck_assert_int_le(window.width, 1024);
    ck_assert_int_ge(driver_find(driver, "RsSidePane").width, 200);
    ck_assert(rs_rect_holds(window, driver_find(driver, "Bulk Edit…")));
    driver_click(driver, "hall (*");
    const char *const keys[] = {"F2", "F7", "ctrl+t", "ctrl+m", "ctrl+b", "ctrl+n", "ctrl+shift+e"};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        driver_keys(driver, keys[i]);
        assert_dialog_fits(driver);
    }
    driver_click(driver, "Library Menu");
    driver_click(driver, "Edit Markers…");
    driver_fill(driver, "water", "lake");
    driver_find(driver, "The library’s own themes*");
    assert_dialog_fits(driver);
}
END_TEST

TEST_SUITE(the_library_page_and_its_dialogs_fit_a_small_window,
           a_tile_and_a_theme_are_renamed_with_their_pins_and_undone_in_the_studio,
           a_room_and_a_tag_are_renamed_with_the_recipe_that_names_them,
           a_marker_is_renamed_in_the_theme_and_a_new_one_takes_its_initial,
           a_new_library_begins_with_the_bundled_markers)
