#include "hall.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define OWN_COPY "home/.local/share/roomsmith/My rooms"

START_TEST(rooms_themes_and_sheets_follow_their_files)
{
    g_autoptr(Driver) driver = start_on_hall();
    write_file(HALL, "#########\n#S......#\n#.#.....#\n#......E#\n#########\n");
    expect_colour(driver, 2, 2, FLAT_WALL);
    write_flat_sheet(0x123456);
    expect_colour(driver, 2, 2, 0x123456);

    write_file(FLAT_THEME, "{\n\"tile_size\": oops}");
    driver_find(driver, "Showing the last good theme");
    expect_colour(driver, 2, 2, 0x123456);
    g_autofree char *theme = g_canonicalize_filename(FLAT_THEME, NULL);
    g_autofree char *place = g_strconcat(theme, ":2:*", NULL);
    driver_find(driver, place);
    driver_save_shot(driver, "broken-theme");
    write_flat_sheet(FLAT_WALL);
    write_flat_theme();
    driver_wait_gone(driver, "Showing the last good theme");
    expect_colour(driver, 2, 2, FLAT_WALL);
}
END_TEST

START_TEST(a_change_on_disk_under_unsaved_edits_asks)
{
    g_autoptr(Driver) driver = start_on_hall();
    driver_click_cell(driver, 1, 2, 2);
    write_file(HALL, "#####\n#S~E#\n#####\n");
    driver_click(driver, "Keep My Edits");
    expect_saved(driver, "#.#.....#");

    driver_click_cell(driver, 1, 4, 2);
    write_file(HALL, "#####\n#S~E#\n#####\n");
    driver_click(driver, "Reload");
    driver_find(driver, "hall – Roomsmith");
    expect_colour(driver, 2, 1, 0x000000);
    driver_keys(driver, "ctrl+z");
    expect_saved(driver, "#.#.#...#");
}
END_TEST

START_TEST(the_question_names_why_a_reload_failed)
{
    g_autoptr(Driver) driver = start_on_hall();
    driver_click_cell(driver, 1, 2, 2);
    write_file(HALL, "<<<<<<< ours\n#.#\n=======\n#~#\n>>>>>>> theirs\n");
    driver_click(driver, "Reload");
    driver_click(driver, "OK");
    driver_keys(driver, "ctrl+s");
    driver_find(
        driver,
        "Another program changed “hall”, which has unsaved edits here. If you keep your edits, "
        "the next save replaces the file. It could not be reloaded:*");
    driver_save_shot(driver, "failed-reload");
    /* Escape is no answer, so the next save asks again. */
    driver_keys(driver, "Escape");
    driver_keys(driver, "ctrl+s");
    driver_click(driver, "Keep My Edits");
    expect_saved(driver, "#.#.....#");
}
END_TEST

START_TEST(a_renamed_room_is_followed_and_a_deleted_one_asks)
{
    g_autoptr(Driver) driver = start_on_hall();
    driver_click_cell(driver, 1, 2, 2);
    g_rename(HALL, "library/vault.room");
    driver_find(driver, "“hall.room” was renamed on disk to “vault.room”");
    driver_find(driver, "• vault – Roomsmith");
    g_remove("library/vault.room");
    driver_click(driver, "Not Now");
    driver_keys(driver, "ctrl+s");
    driver_find(driver, "File Gone from Disk");
    driver_save_shot(driver, "gone");
    ck_assert(!g_file_test("library/vault.room", G_FILE_TEST_EXISTS));
    driver_click(driver, "Save Again");
    driver_wait_file(driver, "library/vault.room", "#.#.....#");
    ck_assert(!g_file_test(HALL, G_FILE_TEST_EXISTS));
}
END_TEST

static gboolean has_draft(void)
{
    g_auto(Run) found = run_program("find", "home", "-name", "*.draft.json");
    return *found.out != '\0';
}

START_TEST(unsaved_work_comes_back_after_a_kill)
{
    g_autoptr(Driver) driver = start_on_hall();
    driver_drag_cells(driver, 1, 2, 2, 4, 2);
    DRIVER_WAIT(driver, has_draft());
    driver_kill(driver);
    driver_restart(driver, NULL);
    driver_find(driver, "• hall – Roomsmith");
    expect_saved(driver, "#.###...#");
    DRIVER_WAIT(driver, !has_draft());
}
END_TEST

static gboolean a_draft_holds(const char *text)
{
    g_auto(Run) run = run_program("grep", "-rqsF", "--include=*.draft.json", text, "home");
    return run.status == 0;
}

static void edit_markers(Driver *driver)
{
    driver_click(driver, "Library");
    driver_click(driver, "Library Menu");
    driver_click(driver, "Edit Markers…");
    driver_find(driver, "Add Marker");
}

START_TEST(edited_markers_survive_a_kill_and_ask_about_a_changed_file)
{
    g_autoptr(Driver) driver = start_on_hall();
    edit_markers(driver);
    driver_click(driver, "Add Marker");
    driver_type(driver, "lava");
    DRIVER_WAIT(driver, a_draft_holds("lava"));
    driver_kill(driver);
    driver_restart(driver, HALL);
    edit_markers(driver);
    driver_find(driver, "Remove lava");

    write_file("library/markers.json", "{\"markers\": [{\"character\": \"I\", \"name\": \"ice\", "
                                       "\"colour\": \"#aaccff\", \"behaves_as\": \"floor\"}]}");
    driver_find(driver, "File Changed on Disk");
    driver_save_shot(driver, "markers-conflict");
    driver_click(driver, "Reload");
    driver_find(driver, "Remove ice");
    driver_keys(driver, "ctrl+z");
    driver_wait_gone(driver, "Remove ice");
    driver_find(driver, "Remove lava");
    driver_save_shot(driver, "markers-undone");
    driver_click(driver, "redo");
    driver_find(driver, "Remove ice");
    driver_click(driver, "Add Marker");
    driver_type(driver, "moss");
    driver_click(driver, "confirm");
    driver_wait_file(driver, "library/markers.json", "moss");
    driver_wait_file(driver, "library/markers.json", "ice");
    DRIVER_WAIT(driver, !has_draft());
}
END_TEST

START_TEST(closing_asks)
{
    g_autoptr(Driver) driver = start_on_hall();
    driver_click_cell(driver, 1, 2, 2);
    DRIVER_WAIT(driver, has_draft());
    driver_keys(driver, "ctrl+q");
    driver_click(driver, "Cancel");
    driver_keys(driver, "ctrl+q");
    driver_click(driver, "Discard");
    driver_wait_exit(driver);
    ck_assert(!has_draft());

    driver_restart(driver, HALL);
    driver_click(driver, "Details");
    driver_fill(driver, "room_name", "Half typed");
    driver_keys(driver, "ctrl+q");
    driver_find(driver, "Save Changes?");
    driver_click(driver, "Save");
    driver_wait_exit(driver);
    g_autofree char *text = read_file(HALL);
    assert_contains(text, "name: Half typed");
    assert_contains(text, HALL_ROWS);
}
END_TEST

START_TEST(being_ended_under_a_question_keeps_the_edits)
{
    g_autoptr(Driver) driver = start_on_hall();
    driver_click_cell(driver, 1, 2, 2);
    driver_keys(driver, "ctrl+q");
    driver_find(driver, "Save Changes?");
    driver_stop(g_steal_pointer(&driver));
    ck_assert(has_draft());
}
END_TEST

START_TEST(a_failed_save_loses_nothing)
{
    g_autoptr(Driver) driver = start_on_hall();
    driver_click_cell(driver, 1, 2, 2);
    ck_assert_int_eq(g_rename(HALL, "aside.room"), 0);
    g_mkdir(HALL, 0777);
    driver_keys(driver, "ctrl+q");
    driver_find(driver, "Save Changes?");
    driver_click(driver, "Save");
    driver_find(driver, "Could Not Save");
    driver_click(driver, "OK");
    driver_keys(driver, "ctrl+shift+s");
    driver_choose_file(driver, "library/rescued.room");
    driver_wait_file(driver, "library/rescued.room", "#.#.....#");
    driver_find(driver, "rescued – Roomsmith");
}
END_TEST

START_TEST(a_broken_room_is_explained_beside_its_library)
{
    write_hall();
    write_file("library/bad.room", "#?#\n");
    g_autoptr(Driver) driver = driver_start("library/bad.room");
    driver_find(driver, "Could Not Open the Room");
    driver_click(driver, "OK");
    driver_keys(driver, "ctrl+o");
    driver_choose_file(driver, HALL);
    expect_colour(driver, 0, 0, FLAT_WALL);
}
END_TEST

/* An installation with one room and the bundled themes. Returns the setting that names it. */
static char *install(void)
{
    write_file("installed/rooms/cell.room", "###\n#.#\n###\n");
    ck_assert_int_eq(symlink(source_path("themes"), "installed/themes"), 0);
    g_autofree char *folder = g_canonicalize_filename("installed", NULL);
    return g_strconcat("ROOMSMITH_DATA=", folder, NULL);
}

START_TEST(the_first_start_welcomes_and_edits_go_to_an_own_copy)
{
    g_autofree char *data = install();
    g_autoptr(Driver) driver = driver_start_with(NULL, (const char *[]){data, NULL});
    driver_find(driver, "Welcome to Roomsmith*");
    driver_find(driver, "1 room");
    driver_kill(driver);
    driver_restart(driver, "installed/rooms/cell.room");
    driver_keys(driver, "3");
    driver_click_cell(driver, 1, 1, 1);
    driver_keys(driver, "ctrl+s");
    driver_wait_file(driver, OWN_COPY "/cell.room", "#~#");
    g_autofree char *installed = read_file("installed/rooms/cell.room");
    assert_contains(installed, "#.#");
}
END_TEST

START_TEST(it_works_where_home_cannot_be_written)
{
    write_hall();
    write_file("no-folder", "");
    g_autofree char *home = g_canonicalize_filename("no-folder/state", NULL);
    g_autofree char *setting = g_strconcat("XDG_STATE_HOME=", home, NULL);
    g_autoptr(Driver) driver = driver_start_with(HALL, (const char *[]){setting, NULL});
    driver_click_cell(driver, 1, 2, 2);
    driver_find(driver, "toast_text");
    expect_saved(driver, "#.#.....#");
}
END_TEST

static int brightness(Driver *driver)
{
    RsRect strip = driver_find(driver, "tools");
    return driver_colour(driver, (RsPoint){strip.x + 4, strip.y + strip.height - 4}) & 255;
}

START_TEST(libraries_and_the_window_are_remembered)
{
    g_autoptr(RsMarkers) markers = rs_markers_new_built_in();
    write_hall();
    write_file("second/pit.room", "~");
    g_autoptr(Driver) driver = driver_start("second");
    driver_keys(driver, "ctrl+o");
    driver_choose_file(driver, HALL);
    ck_assert_int_gt(brightness(driver), 200);
    driver_click(driver, "Main Menu");
    driver_click(driver, "Dark Style");
    driver_keys(driver, "v F9");
    driver_xdotool(driver, "search --onlyvisible --name Roomsmith windowsize 1200 680");
    DRIVER_WAIT(driver, driver_find(driver, "RsMainWindow").width <= 1200);
    driver_keys(driver, "ctrl+q");
    driver_wait_exit(driver);

    driver_restart(driver, NULL);
    expect_colour(driver, 0, 0, markers->markers[RS_WALL].colour);
    ck_assert_int_lt(brightness(driver), 60);
    ck_assert_int_le(driver_find(driver, "RsMainWindow").width, 1200);
    ck_assert(!driver_shows(driver, "sidebar_box"));
    driver_click(driver, "library_button");
    driver_click(driver, "second*");
    driver_find(driver, "second – Roomsmith");
}
END_TEST

START_TEST(double_scale_is_crisp_and_fits)
{
    write_hall();
    g_autoptr(Driver) driver = driver_start_with(HALL, (const char *[]){"GDK_SCALE=2", NULL});
    driver_click_cell(driver, 1, 4, 2);
    driver_xdotool(driver, "mousemove 0 0");
    expect_colour(driver, 4, 2, FLAT_WALL);
    RsPoint from = driver_cell(driver, 0, 2), to = driver_cell(driver, 8, 2);
    DRIVER_WAIT(driver, driver_shows(driver, "9 × 5 cells"));
    driver_save_shot(driver, "double-scale");
    g_autoptr(RsImage) screen = driver_screenshot(driver);
    for (int x = from.x; x < to.x; x++) {
        RsPixel pixel = *rs_image_at(screen, x, from.y);
        ck_assert(pixel.r == 0 && pixel.g + pixel.b == 255 && (pixel.g == 0 || pixel.b == 0));
    }
    RsRect window = driver_find(driver, "RsMainWindow");
    ck_assert(window.x + window.width <= 2560 && window.y + window.height <= 1440);
}
END_TEST

TEST_SUITE(rooms_themes_and_sheets_follow_their_files, a_change_on_disk_under_unsaved_edits_asks,
           the_question_names_why_a_reload_failed,
           a_renamed_room_is_followed_and_a_deleted_one_asks,
           edited_markers_survive_a_kill_and_ask_about_a_changed_file,
           unsaved_work_comes_back_after_a_kill, closing_asks,
           being_ended_under_a_question_keeps_the_edits, a_failed_save_loses_nothing,
           a_broken_room_is_explained_beside_its_library,
           the_first_start_welcomes_and_edits_go_to_an_own_copy,
           it_works_where_home_cannot_be_written, libraries_and_the_window_are_remembered,
           double_scale_is_crisp_and_fits)
