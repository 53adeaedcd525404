#include "driver.h"

#define CRYPT "lib/themes/crypt/theme.json"

static const char crypt_text[] =
    "{\"format\": 1, \"name\": \"Crypt\", \"sheets\": {\"s\": {\"image\": \"s.png\"}},\n"
    " \"tiles\": {\"brick\": {\"at\": [0, 0]}, \"slab\": {\"at\": [1, 0]}},\n"
    " \"markers\": {\"wall\": {\"tile\": \"brick\"}, \"floor\": {\"tile\": \"slab\"}}}\n";

/* Four tiles in a row. */
static void write_sheet(const char *path, const guint32 colours[4])
{
    g_autoptr(RsImage) sheet = rs_image_new(64, 16);
    for (int i = 0; i < 4; i++)
        rs_image_fill(sheet, (RsRect){16 * i, 0, 16, 16}, rs_pixel_from_colour(colours[i]));
    write_png(sheet, path);
}

static Driver *open_studio(void)
{
    write_file("lib/roomsmith.json", "{\"format\": 1, \"theme\": \"crypt\"}\n");
    write_file("lib/hall.room", "#####\n#...#\n#####\n");
    write_file(CRYPT, crypt_text);
    write_sheet("lib/themes/crypt/s.png", (guint32[]){0x804020, 0x606060, 0x204080, 0x208040});
    Driver *driver = driver_start("lib");
    driver_click(driver, "Studio");
    return driver;
}

static void choose(Driver *driver, const char *button, const char *file)
{
    g_autofree char *path = g_canonicalize_filename(file, NULL);
    driver_click(driver, button);
    driver_choose_file(driver, path);
}

static void assert_crypt_is_untouched(void)
{
    g_autofree char *text = read_file(CRYPT);
    ck_assert_str_eq(text, crypt_text);
}

START_TEST(replacing_a_sheet_asks_only_about_the_tile_that_changed)
{
    write_sheet("new.png", (guint32[]){0x204080, 0x208040, 0x804020, 0x909090});
    g_autoptr(Driver) driver = open_studio();
    choose(driver, "Replace…", "new.png");
    driver_find(driver, "1 tile found again, 1 changed.*");
    RsRect sheet = driver_find(driver, "new_sheet");
    driver_xdotool(driver, "mousemove %d %d click 1", sheet.x + sheet.width * 7 / 8,
                   sheet.y + sheet.height / 2);
    driver_find(driver, "Was at 1,0; now at 3,0");
    driver_save_shot(driver, "studio-replace-sheet");
    driver_click(driver, "Replace");
    driver_click(driver, "Save and Use");
    driver_wait_file(driver, CRYPT, "\"slab\": {\"at\": [3, 0]}");
    driver_wait_file(driver, "lib/themes/crypt/new.png", NULL);
}
END_TEST

START_TEST(a_renamed_theme_is_saved_as_a_new_one_or_renamed_on_request)
{
    g_autoptr(Driver) driver = open_studio();
    driver_fill(driver, "theme_name", "Ice");
    driver_keys(driver, "Return ctrl+s");
    driver_click(driver, "Save as New");
    driver_wait_file(driver, "lib/themes/ice/theme.json", "\"Ice\"");
    driver_wait_file(driver, "lib/roomsmith.json", "ice");
    assert_crypt_is_untouched();
    driver_fill(driver, "theme_name", "Frost");
    driver_keys(driver, "Return ctrl+s");
    driver_click(driver, "Rename");
    driver_wait_file(driver, "lib/themes/frost/theme.json", "\"Frost\"");
}
END_TEST

START_TEST(a_theme_is_duplicated_and_given_a_new_look)
{
    g_autoptr(Driver) driver = open_studio();
    driver_click(driver, "Copy the Theme");
    driver_click(driver, "Duplicate Theme…");
    driver_click(driver, "Create");
    driver_wait_file(driver, "lib/themes/crypt-2/theme.json", "brick");
    driver_click(driver, "Copy the Theme");
    driver_click(driver, "New Look, Same Rules…");
    driver_fill(driver, "copy_name", "Lava");
    driver_save_shot(driver, "studio-new-look");
    driver_click(driver, "Create");
    driver_wait_file(driver, "lib/themes/lava/theme.json",
                     "\"extends\": \"../crypt-2/theme.json\"");
    driver_wait_file(driver, "lib/themes/lava/s.png", NULL);
    assert_crypt_is_untouched();
}
END_TEST

START_TEST(a_new_sheet_shows_its_colour_key_and_takes_a_cell_size)
{
    write_sheet("keyed.png", (guint32[]){0x204080, 0xff00ff, 0x804020, 0x909090});
    g_autoptr(Driver) driver = open_studio();
    choose(driver, "New from Sheet…", "keyed.png");
    driver_click(driver, "Grid 16×16, key #ff00ff");
    driver_fill(driver, "cell_width", "8");
    driver_keys(driver, "Return");
    driver_fill(driver, "key", "#909090");
    driver_save_shot(driver, "studio-grid");
    driver_keys(driver, "Escape");
    driver_click(driver, "Save and Use");
    driver_wait_file(driver, "lib/themes/keyed/theme.json", "\"tile_size\": [8, 8]");
    driver_wait_file(driver, "lib/themes/keyed/theme.json", "\"transparent\": \"#909090\"");
}
END_TEST

START_TEST(a_tileset_becomes_a_theme_with_its_wang_set)
{
    write_sheet("rock.png", (guint32[]){0x204080, 0x208040, 0x804020, 0x909090});
    write_file("rock.tsx",
               "<tileset tilewidth='16' tileheight='16'><image source='rock.png'/>"
               "<wangsets><wangset name='rock' type='edge'><wangcolor name='rock'/>"
               "<wangtile tileid='2' wangid='1,0,1,0,1,0,1,0'/></wangset></wangsets></tileset>");
    g_autoptr(Driver) driver = open_studio();
    choose(driver, "New from Sheet…", "rock.tsx");
    driver_wait_file(driver, "lib/themes/rock/theme.json", "tileset/rock.tsx");
    DRIVER_WAIT(driver, driver_colour(driver, driver_cell(driver, 0, 4)) == 0x804020);
}
END_TEST

TEST_SUITE(replacing_a_sheet_asks_only_about_the_tile_that_changed,
           a_renamed_theme_is_saved_as_a_new_one_or_renamed_on_request,
           a_theme_is_duplicated_and_given_a_new_look,
           a_new_sheet_shows_its_colour_key_and_takes_a_cell_size,
           a_tileset_becomes_a_theme_with_its_wang_set)
