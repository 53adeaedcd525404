/* The studio with the library's own rooms: previewing, teaching and reviewing. */
#include "studio.h"

#define ROLES                                                                                  \
    "'markers': {'wall': {'roles': {'default': 'brick', 'south': 'brick', 'east': 'brick', "   \
    "'west': 'brick'}}, 'floor': {'tile': 'slab'}, 'pit': {'tile': 'hole'}, 'door': {'tile': " \
    "'gate'}}"

static Driver *open_library(void)
{
    write_file("lib/yard.room", "######\n#....#\n#....#\n#....#\n######\n");
    write_file("lib/rock.room", "###\n###\n");
    return open_studio_on(ROLES);
}

static void preview(Driver *driver, const char *room)
{
    driver_click(driver, "Room to preview");
    driver_click(driver, room);
}

START_TEST(the_preview_is_any_room_and_follows_its_edits)
{
    g_autoptr(Driver) driver = open_library();
    preview(driver, "hall.room");
    wait_for_sample(driver, 2, 1, colour_of(2, 0));
    driver_click_cell(driver, 1, 2, 1);
    click_tile(driver, 9, 9);
    wait_for_sample(driver, 2, 1, colour_of(9, 9));
    write_file("lib/hall.room", "##+##\n#~..#\n#####\n");
    wait_for_sample(driver, 1, 1, colour_of(9, 9));
    preview(driver, "Sample Room");
    wait_for_sample(driver, 3, 6, colour_of(9, 9));
}
END_TEST

START_TEST(a_correction_becomes_a_rule_after_its_rooms_are_shown)
{
    g_autoptr(Driver) driver = open_library();
    driver_click(driver, "Teach");
    preview(driver, "yard.room");
    driver_click_cell(driver, 1, 2, 0);
    click_tile(driver, 6, 6);
    driver_click(driver, "Everywhere Like This");
    driver_find(driver, "1 rule changes 2 of 3 rooms");
    wait_for_sample(driver, 4, 0, colour_of(6, 6));
    wait_for_sample(driver, 4, 4, colour_of(0, 0));
    driver_find(driver, "4 cells");
    driver_find(driver, "Saved");
    ck_assert(!driver_shows(driver, "rock.room"));

    driver_click(driver, "hall.room");
    wait_for_sample(driver, 2, 0, colour_of(3, 0));
    driver_click(driver, "Accept");
    driver_find(driver, "Unsaved changes");
    preview(driver, "yard.room");
    wait_for_sample(driver, 1, 0, colour_of(6, 6));
    driver_keys(driver, "ctrl+s");
    driver_wait_file(driver, THEME_FILE, "\"layer\": \"walls\"");
    driver_keys(driver, "ctrl+z");
    wait_for_sample(driver, 1, 0, colour_of(0, 0));
}
END_TEST

START_TEST(a_cell_that_was_right_narrows_the_rule_and_discarding_changes_nothing)
{
    g_autoptr(Driver) driver = open_library();
    driver_click(driver, "Teach");
    preview(driver, "yard.room");
    driver_click_cell(driver, 1, 1, 0);
    click_tile(driver, 6, 6);
    driver_click(driver, "Everywhere Like This");
    wait_for_sample(driver, 3, 0, colour_of(6, 6));
    driver_click_cell(driver, 1, 3, 0);
    driver_click(driver, "It Was Right");
    wait_for_sample(driver, 3, 0, colour_of(0, 0));
    wait_for_sample(driver, 1, 0, colour_of(6, 6));
    driver_click(driver, "Discard");
    wait_for_sample(driver, 1, 0, colour_of(0, 0));
    driver_find(driver, "Saved");
}
END_TEST

START_TEST(the_review_lists_fallbacks_commonest_first_and_leads_to_mending_them)
{
    g_autoptr(Driver) driver = open_library();
    driver_click(driver, "Review");
    driver_find(driver, "2 neighbourhoods to mend");
    driver_find(driver, "6 cells in 2 rooms, drawn as default");
    driver_click(driver, "wall: north");
    wait_for_sample(driver, 2, 1, colour_of(2, 0));
    click_tile(driver, 8, 2);
    wait_for_sample(driver, 1, 0, colour_of(8, 2));
    driver_find(driver, "1 neighbourhood to mend");
    ck_assert(!driver_shows(driver, "wall: north"));
    driver_click(driver, "Open the Room");
    driver_wait_gone(driver, "Save and Use");
    driver_find(driver, "rock*");
}
END_TEST

TEST_SUITE(the_preview_is_any_room_and_follows_its_edits,
           a_correction_becomes_a_rule_after_its_rooms_are_shown,
           a_cell_that_was_right_narrows_the_rule_and_discarding_changes_nothing,
           the_review_lists_fallbacks_commonest_first_and_leads_to_mending_them)
