#include "driver.h"

#define GRID "---\n#######\n+.....#\n#.....#\n#######\n"
#define FIGHT "format: 2\ndifficulty: 4\nobject: grunt 1,1 wave=2\nobject: grunt 2,1\n" GRID

static void write_library(void)
{
    g_autofree char *kinds = read_file(source_path("tests/fixtures/v2/kinds.json"));
    write_file("lib/kinds.json", kinds);
    write_file("lib/markers.json",
               "{\"markers\": [{\"character\": \"W\", \"name\": \"water\", \"behaves_as\": "
               "\"pit\"}, {\"character\": \"M\", \"name\": \"spawn\", \"behaves_as\": \"floor\", "
               "\"entity\": \"grunt\"}]}");
    write_file("lib/fight.room", FIGHT);
    write_file("lib/nest.room", "at: 2,1 wave=3\n---\n#####\n+.M.#\n#####\n");
    write_file("lib/plain.room", GRID);
}

static Driver *open_kinds(void)
{
    Driver *driver = driver_start("lib");
    driver_keys(driver, "alt+1");
    driver_click(driver, "Library Menu");
    driver_click(driver, "Edit Kinds…");
    driver_find(driver, "No room will change");
    return driver;
}

static void assert_fits(Driver *driver, const char *type)
{
    RsRect dialog = driver_find(driver, type);
    ck_assert_int_le(dialog.width, 1024);
    ck_assert_int_le(dialog.height, 640);
}

START_TEST(a_rename_is_previewed_made_everywhere_and_undone)
{
    write_library();
    g_autoptr(Driver) driver = open_kinds();
    driver_fill(driver, "wave", "round");
    driver_keys(driver, "Return");
    driver_find(driver, "2 rooms will change");
    driver_save_shot(driver, "library-kinds");
    driver_click(driver, "grunt");
    driver_find(driver, "int, from enemy");
    driver_click(driver, "Remove this kind");
    driver_wait_gone(driver, "grunt");
    driver_click(driver, "undo");
    driver_click(driver, "grunt");
    driver_find(driver, "int, from enemy");
    driver_save_shot(driver, "library-kinds-child");
    assert_fits(driver, "RsDialog");
    driver_wait_gone(driver, "Reading the rooms…");
    driver_click(driver, "Save");
    driver_wait_file(driver, "lib/fight.room", "object: grunt 1,1 round=2\n");
    driver_wait_file(driver, "lib/nest.room", "at: 2,1 round=3\n");
    driver_wait_file(driver, "lib/kinds.json", "{\"round\": {\"type\": \"int\"");
    driver_click(driver, "Undo");
    driver_wait_file(driver, "lib/fight.room", FIGHT);
    driver_wait_file(driver, "lib/kinds.json", "{\"wave\": {");
}
END_TEST

START_TEST(a_first_kind_needs_no_json)
{
    write_file("lib/plain.room", GRID);
    g_autoptr(Driver) driver = open_kinds();
    driver_save_shot(driver, "library-kinds-empty");
    driver_click(driver, "Add Enum");
    driver_find(driver, "Add Value");
    driver_type(driver, "loot");
    driver_click(driver, "Add Value");
    driver_find(driver, "value_1");
    driver_type(driver, "coins");
    driver_click(driver, "Add Kind");
    driver_find(driver, "Stands on");
    driver_type(driver, "big chest");
    driver_keys(driver, "Return");
    driver_find(driver, "\"big chest\" cannot be used here*");
    driver_keys(driver, "ctrl+a");
    driver_type(driver, "chest");
    driver_click(driver, "Add Field");
    driver_find(driver, "field_1");
    driver_type(driver, "holds");
    driver_click(driver, "Type");
    driver_click(driver, "text");
    driver_wait_gone(driver, "Least");
    driver_click(driver, "List");
    driver_click(driver, "Save");
    driver_wait_file(driver, "lib/kinds.json", "\"loot\": [\"coins\"]");
    driver_wait_file(driver, "lib/kinds.json", "\"holds\": {\"type\": \"text\", \"list\": true}");
    driver_wait_file(driver, "lib/kinds.json", "\"chest\"");
}
END_TEST

START_TEST(the_library_filters_by_kind_and_field)
{
    write_library();
    g_autoptr(Driver) driver = driver_start("lib");
    driver_click(driver, "Library");
    driver_click(driver, "Filters");
    driver_fill(driver, "where", "dificulty>3");
    driver_find(driver, "Unknown field \"dificulty\"; did you mean \"difficulty\"?");
    driver_save_shot(driver, "library-filter-fields");
    driver_fill(driver, "where", "difficulty<3");
    driver_click(driver, "kind");
    driver_click(driver, "With enemy");
    driver_keys(driver, "Escape");
    driver_find(driver, "1 of 3 rooms*");
    driver_find(driver, "Filters: 2");
}
END_TEST

START_TEST(a_bulk_edit_makes_objects_and_sets_their_field)
{
    write_library();
    g_autoptr(Driver) driver = driver_start("lib");
    driver_click(driver, "Library");
    driver_click(driver, "Bulk Edit…");
    driver_click(driver, "Objects");
    driver_click(driver, "Turn marker");
    driver_find(driver, "1 of 3 will change");
    driver_fill(driver, "where", "wave>=2");
    driver_fill(driver, "GtkSpinButton", "5");
    driver_keys(driver, "Tab");
    driver_find(driver, "2 of 3 will change");
    driver_save_shot(driver, "library-bulk-objects");
    assert_fits(driver, "RsDialog");
    driver_click(driver, "Apply");
    driver_wait_file(driver, "lib/nest.room", "object: grunt 2,1 wave=5\n---\n#####\n+...#\n");
    driver_wait_file(driver, "lib/fight.room", "grunt 1,1 wave=5\nobject: grunt 2,1\n");
}
END_TEST

TEST_SUITE(a_rename_is_previewed_made_everywhere_and_undone, a_first_kind_needs_no_json,
           the_library_filters_by_kind_and_field, a_bulk_edit_makes_objects_and_sets_their_field)
