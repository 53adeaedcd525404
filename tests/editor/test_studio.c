#include "io/file.h"
#include "io/png_read.h"
#include "studio.h"

#include <glib/gstdio.h>

START_TEST(a_sheet_becomes_the_librarys_theme_with_no_json)
{
    write_sheet("caves.png");
    g_autoptr(Driver) driver = open_studio();
    begin_with(driver, "caves.png");
    click_tile(driver, 1, 0);
    click_in(driver, "role_picture", (RsPoint){11, 9}, 3, 0);
    click_tile(driver, 2, 0);
    wait_for_sample(driver, 0, 4, colour_of(1, 0));
    wait_for_sample(driver, 6, 1, colour_of(2, 0));
    driver_keys(driver, "ctrl+z");
    wait_for_sample(driver, 6, 1, colour_of(1, 0));

    driver_click(driver, "Floor");
    click_tile(driver, 3, 1);
    driver_click_cell(driver, 1, 3, 6);
    driver_click(driver, "Layout");
    driver_click(driver, "Stock layout");
    driver_click(driver, "sides-4x4");
    click_tile(driver, 4, 2);
    driver_find(driver, "Missing: door");
    driver_click(driver, "Door");
    click_tile(driver, 0, 9);
    driver_keys(driver, "Right space");
    driver_find(driver, "Start and end look like floor");
    driver_click(driver, "Save and Use");
    driver_wait_file(driver, "lib/roomsmith.json", "caves");

    g_unlink("caves.png");
    g_auto(Run) run = run_roomsmith("export", "lib", "--format", "png", "--out", "out");
    g_autoptr(RsImage) picture = rs_png_load("out/hall.png", NULL);
    ck_assert_msg(picture, "%s", run.err);
    RsPixel door = rs_pixel_from_colour(colour_of(1, 9)),
            pit = rs_pixel_from_colour(colour_of(4, 5));
    ck_assert_mem_eq(rs_image_at(picture, 40, 8), &door, sizeof door);
    ck_assert_mem_eq(rs_image_at(picture, 40, 24), &pit, sizeof pit);
}
END_TEST

START_TEST(variants_colliders_and_rules_are_edited)
{
    write_sheet("caves.png");
    g_autoptr(Driver) driver = open_studio();
    begin_with(driver, "caves.png");
    driver_click(driver, "Floor");
    click_tile(driver, 0, 0);
    driver_click(driver, "Add Variants");
    click_tile(driver, 1, 0);
    driver_fill(driver, "Weight", "3");
    driver_keys(driver, "Return");
    driver_find(driver, "75%");
    driver_click(driver, "More");
    driver_click(driver, "Collider");
    driver_click(driver, "Collider shape");
    driver_click(driver, "Ellipse");
    driver_fill(driver, "The ellipse’s*", "0 0 9 16");
    driver_keys(driver, "Return");

    driver_click(driver, "Colliders");
    driver_click(driver, "Rules");
    driver_click(driver, "Add a Rule");
    click_in(driver, "pattern", (RsPoint){9, 9}, 4, 3);
    click_tile(driver, 7, 7);
    driver_fill(driver, "Chance in percent", "100");
    driver_keys(driver, "Return ctrl+s");
    wait_for_sample(driver, 6, 2, colour_of(7, 7));
    driver_wait_file(driver, THEME_FILE, "{\"floor\": 1, \"floor-2\": 3}");
    driver_wait_file(driver, THEME_FILE, "\"ellipse\": [0, 0, 9, 16]");
    driver_wait_file(driver, THEME_FILE, "\"pattern\": [\"#\", \".\", \"?\"]");
}
END_TEST

static gboolean a_draft_holds(const char *text)
{
    g_auto(Run) run = run_program("grep", "-rqsF", text, "home/.local/state/roomsmith");
    return run.status == 0;
}

START_TEST(a_change_to_a_bundled_theme_survives_a_kill_and_is_saved_as_a_copy)
{
    g_autoptr(Driver) driver = open_studio();
    driver_fill(driver, "Theme name", "<b>Mine</b>");
    driver_keys(driver, "Return");
    DRIVER_WAIT(driver, a_draft_holds("<b>Mine</b>"));
    driver_find(driver, "Studio"); /* the editor answers once the write is over */
    driver_kill(driver);
    driver_restart(driver, "lib");
    driver_click(driver, "Studio");
    driver_click(driver, "Save and Use");
    g_autofree char *folder = rs_file_safe_name("<b>mine</b>");
    g_autofree char *copy = g_strdup_printf("lib/themes/%s/theme.json", folder);
    driver_wait_file(driver, copy, "\"name\": \"<b>Mine</b>\"");
    driver_find(driver, "Saved");
}
END_TEST

START_TEST(a_file_that_is_no_sheet_is_refused_and_the_draft_stays)
{
    write_file("notes.png", "not a picture");
    g_autoptr(Driver) driver = open_studio();
    g_autofree char *path = g_canonicalize_filename("notes.png", NULL);
    driver_click(driver, "New from Sheet…");
    driver_choose_file(driver, path);
    driver_find(driver, "Could Not Open the Sheet");
    driver_keys(driver, "Escape");
    driver_find(driver, "Every cell has a tile");
}
END_TEST

START_TEST(unsaved_work_is_asked_about_and_another_programs_is_not_overwritten_unasked)
{
    g_auto(Run) made = run_roomsmith("theme", "new", "lib/themes/caves");
    ck_assert_int_eq(made.status, 0);
    write_file("lib/roomsmith.json", "{\"theme\": \"caves\"}\n");
    g_autoptr(Driver) driver = driver_start("lib");
    driver_click(driver, "Studio");
    driver_click(driver, "Clear Marker");
    driver_find(driver, "Missing: wall");
    driver_keys(driver, "ctrl+q");
    driver_click(driver, "Cancel");

    write_file(THEME_FILE, "{\"name\": \"Theirs\", \"extends\": \"forest\"}");
    driver_click(driver, "Reload");
    driver_find(driver, "Theirs");
    driver_find(driver, "Every cell has a tile");
}
END_TEST

TEST_SUITE(a_sheet_becomes_the_librarys_theme_with_no_json, variants_colliders_and_rules_are_edited,
           a_change_to_a_bundled_theme_survives_a_kill_and_is_saved_as_a_copy,
           a_file_that_is_no_sheet_is_refused_and_the_draft_stays,
           unsaved_work_is_asked_about_and_another_programs_is_not_overwritten_unasked)
