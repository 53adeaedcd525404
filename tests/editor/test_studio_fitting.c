/* The studio's controls for art that does not fit the cells, and for the language's rarer keys. */
#include "studio.h"

#define OTHERS "'floor': {'tile': 'slab'}, 'pit': {'tile': 'hole'}, 'door': {'tile': 'gate'}}"

/* ' stands for ". */
static void expect_in_theme(Driver *driver, const char *part)
{
    g_autofree char *text = g_strdelimit(g_strdup(part), "'", '"');
    driver_keys(driver, "ctrl+s");
    driver_wait_file(driver, THEME_FILE, text);
}

START_TEST(a_raised_top_shows_above_the_previews_first_row)
{
    g_autoptr(Driver) driver = open_studio_on(
        "'markers': {'wall': {'layout': 'rpgmaker-a4', 'at': [0, 1], 'under': 'floor'}, " OTHERS);
    driver_click(driver, "Raise the Top");
    driver_wait_gone(driver, "Raise the Top");
    RsPoint above = driver_cell(driver, 15, -1), cell = driver_cell(driver, 15, 0);
    RsPoint edge = {above.x - 2, above.y + (cell.y - above.y) / 4};
    DRIVER_WAIT(driver, driver_colour(driver, edge) == colour_of(1, 2));
    driver_click(driver, "Keep the Floor Inside");
    expect_in_theme(driver, "'wall-floor-west'");
    driver_click(driver, "Add Variant Blocks");
    click_tile(driver, 6, 2);
    expect_in_theme(driver, "'variants': [{'sheet': 'main', 'at': [6, 2]}]");
}
END_TEST

START_TEST(the_amulet_several_shapes_and_a_parent_have_controls)
{
    write_file("lib/markers.json", "{\"markers\": [{\"character\": \"X\", \"name\": \"spikes\", "
                                   "\"behaves_as\": \"floor\"}]}");
    g_autoptr(Driver) driver = open_studio_on("'markers': {'wall': {'tile': 'brick'}, " OTHERS);
    driver_find(driver, "No look of its own: spikes");
    driver_click(driver, "End");
    driver_click(driver, "Amulet");
    click_tile(driver, 5, 5);
    wait_for_sample(driver, 16, 22, colour_of(5, 5));
    driver_click(driver, "Pit");
    wait_for_sample(driver, 16, 22, colour_of(1, 0));
    driver_click(driver, "More");
    driver_click(driver, "Collider");
    driver_click(driver, "Collider shape");
    driver_click(driver, "Several");
    driver_fill(driver, "rect 0 0 16 16", "rect 0 0 8 16; polygon 0,0 8,0 8,8 fall");
    expect_in_theme(driver, "'kind': 'fall'");
    driver_click(driver, "theme_view");
    driver_fill(driver, "A theme to build on*", "dungeon");
    expect_in_theme(driver, "'extends': 'dungeon'");
}
END_TEST

START_TEST(what_a_tileset_loses_is_told)
{
    write_sheet("art/caves.png");
    write_file("art/caves.tsx",
               "<tileset tilewidth='16' tileheight='16' spacing='1'><tileoffset x='0' y='4'/>"
               "<image source='caves.png'/><tile id='1'><objectgroup><object id='1' width='8' "
               "height='8'/></objectgroup></tile></tileset>");
    g_autoptr(Driver) driver = open_studio();
    driver_click(driver, "New from Sheet…");
    driver_choose_file(driver, "art/caves.tsx");
    driver_find(driver, "The collision shapes of 1 tile were left out*");
    g_auto(Run) run = run_roomsmith("theme", "new", "other", "--sheet", "art/caves.tsx");
    assert_contains(run.out, "The drawing offset was left out");
}
END_TEST

TEST_SUITE(a_raised_top_shows_above_the_previews_first_row,
           the_amulet_several_shapes_and_a_parent_have_controls, what_a_tileset_loses_is_told)
