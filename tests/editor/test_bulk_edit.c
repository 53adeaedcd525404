#include "driver.h"

START_TEST(every_door_that_stays_narrow_is_listed_and_its_room_is_selected)
{
    write_file("lib/roomsmith.json", "{\"format\": 1}\n");
    write_file("lib/wide.room", "###+###\n#.....#\n###+###\n#.....#\n###.###\n");
    write_file("lib/tight.room", "#+#\n+.+\n#+#\n");
    write_file("lib/mixed.room", "###+###\n+.....#\n#######\n");
    g_autoptr(Driver) driver = driver_start("lib");
    driver_click(driver, "Library");
    driver_click(driver, "Bulk Edit…");
    driver_fill(driver, "width", "3");
    driver_keys(driver, "Tab");
    driver_find(driver, "6 warnings in 3 rooms*");
    driver_click(driver, "Inner doors too");
    driver_click(driver, "Close outline");
    driver_click(driver, "New seeds");
    driver_fill(driver, "key", "biome");
    driver_fill(driver, "value", "ice");
    driver_find(driver, "5 warnings in 2 rooms*");
    driver_find(driver, "the door at 0,1 stays 1 wide: its wall has no space for 3");
    driver_save_shot(driver, "library-bulk-warnings");
    driver_click(driver, "Apply");
    driver_wait_file(driver, "lib/wide.room", "##+++##\n#.....#\n##+++##\n#.....#\n#######\n");
    driver_wait_file(driver, "lib/tight.room", "biome: ice\n");
    driver_wait_file(driver, "lib/tight.room", "seed: ");
    driver_find(driver, "3 rooms, 2 selected*");
}
END_TEST

TEST_SUITE(every_door_that_stays_narrow_is_listed_and_its_room_is_selected)
