/* Names are shown as they are written, whatever they hold. GTK warns of markup that does not parse
 * and of text that is not UTF-8, and a warning fails a test. */
#include "hall.h"

#include <glib/gstdio.h>

#define MARKUP "<b>R&D"
#define LATIN_1 "caf\xe9"
#define DOOR_ROWS "####+####\n#S......#\n+.......+\n#......E#\n####+####\n"

static void visit_every_page(Driver *driver)
{
    driver_keys(driver, "alt+3");
    driver_click(driver, "Rules");
    driver_keys(driver, "alt+4");
    driver_find(driver, "Level 1");
    driver_keys(driver, "alt+2 F5");
    driver_find(driver, "Dungeon Level: 1");
    driver_keys(driver, "alt+1 F7");
    driver_click(driver, "Close");
    driver_keys(driver, "ctrl+shift+e");
    driver_click(driver, "Cancel");
    driver_keys(driver, "ctrl+n");
    driver_click(driver, "Cancel");
}

START_TEST(markup_in_a_name_is_text)
{
    write_hall();
    write_file("library/" MARKUP "/" MARKUP ".room",
               "name: " MARKUP " hall\ntags: <i>&\n---\n" DOOR_ROWS);
    write_file("library/" MARKUP ".dungeon.json",
               "{\"levels\": [{\"architect\": \"" MARKUP "\"}]}");
    ck_assert(g_rename("library/themes/flat", "library/themes/" MARKUP) == 0);
    write_file("library/roomsmith.json", "{\"theme\": \"" MARKUP "\"}");
    g_autoptr(Driver) driver = driver_start("library");
    driver_find(driver, "Only rooms tagged “<i>&”");
    driver_click(driver, MARKUP " hall (*");
    driver_keys(driver, "ctrl+d");
    driver_click(driver, "Undo");
    driver_click(driver, MARKUP " hall (*");
    driver_keys(driver, "Return");
    driver_click_cell(driver, 1, 2, 2);
    driver_keys(driver, "ctrl+q");
    driver_find(driver, "“" MARKUP " hall” has unsaved changes.");
    driver_click(driver, "Cancel");
    driver_keys(driver, "ctrl+s");
    visit_every_page(driver);
}
END_TEST

START_TEST(a_file_name_need_not_be_utf8)
{
    write_hall();
    write_file("library/" LATIN_1 "/" LATIN_1 ".room", DOOR_ROWS);
    write_file("library/" LATIN_1 "/broken-" LATIN_1 ".room", "#?#\n");
    write_file("library/" LATIN_1 ".dungeon.json", "{\"levels\": [{\"architect\": \"grow\"}]}");
    write_file("library/themes/" LATIN_1 "/theme.json", "{oops}");
    ck_assert(g_rename("library", LATIN_1) == 0);
    g_autoptr(Driver) driver = driver_start(LATIN_1 "/" LATIN_1 "/" LATIN_1 ".room");
    driver_click_cell(driver, 1, 2, 2);
    driver_keys(driver, "ctrl+s");
    driver_wait_file(driver, LATIN_1 "/" LATIN_1 "/" LATIN_1 ".room", "+.#.....+");
    visit_every_page(driver);
    driver_keys(driver, "ctrl+a ctrl+d");
    driver_keys(driver, "Escape ctrl+a F2");
    driver_click(driver, "Cancel");
    driver_keys(driver, "alt+2");
    for (int theme = 0; theme < 10; theme++)
        driver_keys(driver, "ctrl+bracketright");
}
END_TEST

TEST_SUITE(markup_in_a_name_is_text, a_file_name_need_not_be_utf8)
