/* Each part of the theme language, edited in the window. */
#include "studio.h"

#define PLAIN                                                                                     \
    "'markers': {'wall': {'tile': 'brick'}, 'floor': {'tile': 'slab'}, 'pit': {'tile': 'hole'}, " \
    "'door': {'tile': 'gate'}}"
#define OFFSET_PAD "RsOffsetPad"
#define COLLIDER_PAD "RsColliderPad"

static void enter(Driver *driver, const char *name, const char *text)
{
    driver_fill(driver, name, text);
    driver_keys(driver, "Return");
}

static void choose(Driver *driver, const char *list, const char *choice)
{
    driver_click(driver, list);
    driver_click(driver, choice);
}

/* ' stands for ". */
static void expect_in_theme(Driver *driver, const char *part)
{
    g_autofree char *text = g_strdelimit(g_strdup(part), "'", '"');
    driver_keys(driver, "ctrl+s");
    driver_wait_file(driver, THEME_FILE, text);
}

static void drag(Driver *driver, RsPoint from, int across, int down)
{
    driver_xdotool(driver, "mousemove %d %d mousedown 1", from.x, from.y);
    driver_xdotool(driver, "mousemove %d %d", from.x + across / 2, from.y + down / 2);
    driver_xdotool(driver, "mousemove %d %d", from.x + across, from.y + down);
    driver_xdotool(driver, "mouseup 1");
}

START_TEST(a_tile_is_dragged_on_its_cell_in_one_undo_step)
{
    g_autoptr(Driver) driver = open_studio_on(PLAIN);
    driver_click(driver, "Door");
    driver_click(driver, "Adjust");
    drag(driver, rs_rect_centre(driver_find(driver, OFFSET_PAD)), -6, 48);
    driver_find(driver, "-2, 16");
    wait_for_sample(driver, 2, 2, colour_of(3, 0));
    driver_keys(driver, "Right");
    expect_in_theme(driver, "'offset': [-1, 16]");
    driver_keys(driver, "ctrl+z ctrl+z");
    wait_for_sample(driver, 2, 2, colour_of(1, 0));
    wait_for_sample(driver, 2, 1, colour_of(3, 0));
}
END_TEST

START_TEST(an_animation_has_a_time_for_each_frame)
{
    g_autoptr(Driver) driver = open_studio_on(PLAIN);
    driver_click(driver, "Pit");
    driver_click(driver, "Adjust");
    driver_click(driver, "Animation");
    driver_click(driver, "Add Frames");
    click_tile(driver, 2, 1);
    click_tile(driver, 2, 2);
    enter(driver, "Milliseconds of frame 2", "400");
    expect_in_theme(driver, "'frames': [[2, 0], [2, 1], [2, 2]]");
    expect_in_theme(driver, "'duration': [150, 400, 150]");
}
END_TEST

START_TEST(a_wall_gets_a_face_a_layer_and_neighbours)
{
    g_autoptr(Driver) driver = open_studio_on(PLAIN);
    driver_click(driver, "Face");
    click_tile(driver, 5, 5);
    wait_for_sample(driver, 16, 3, colour_of(5, 5));
    wait_for_sample(driver, 16, 2, colour_of(0, 0));
    driver_click(driver, "More");
    driver_click(driver, "Wall Face");
    enter(driver, "Height of the face*", "2");
    wait_for_sample(driver, 16, 2, colour_of(5, 5));
    driver_click(driver, "Layer and Neighbours");
    choose(driver, "The marker to draw beneath", "floor");
    choose(driver, "The marker’s layer", "decor");
    choose(driver, "Choose the markers for “Joins”", "wall");
    driver_click(driver, "door");
    driver_keys(driver, "Escape");
    expect_in_theme(driver, "'joins': ['wall', 'door']");
    expect_in_theme(driver, "'under': 'floor'");
    expect_in_theme(driver, "'layer': 'decor'");
}
END_TEST

START_TEST(colliders_are_inset_or_drawn_and_markers_spawn_entities)
{
    g_autoptr(Driver) driver = open_studio_on(PLAIN);
    driver_click(driver, "More");
    driver_click(driver, "Collider");
    choose(driver, "Collider shape", "Inset");
    enter(driver, "Pixels off the top*", "6 1 0 1");
    expect_in_theme(driver, "'inset': [6, 1, 0, 1]");

    driver_click(driver, "Pit");
    choose(driver, "Collider shape", "Polygon");
    RsPoint middle = rs_rect_centre(driver_find(driver, COLLIDER_PAD));
    drag(driver, (RsPoint){middle.x, middle.y - 48}, -48, 12);
    driver_xdotool(driver, "mousemove %d %d click 1", middle.x + 48, middle.y + 48);
    driver_click(driver, "Entity");
    enter(driver, "The type of entity to spawn", "trap");
    driver_fill(driver, "Properties, such as*", "depth=3, sign=\"a, b\"");
    expect_in_theme(driver, "'properties': {'depth': 3, 'sign': 'a, b'}");
    expect_in_theme(driver, "[[0, 2], [16, 8], [16, 16], [8, 16], [0, 8]]");
}
END_TEST

START_TEST(a_rule_is_renamed_limited_and_names_the_librarys_own_marker)
{
    write_file("lib/markers.json", "{\"markers\": [{\"character\": \"L\", \"name\": \"lava\", "
                                   "\"behaves_as\": \"pit\", \"colour\": \"#ff4400\"}]}");
    g_autoptr(Driver) driver = open_studio_on(PLAIN);
    driver_click(driver, "Rules");
    driver_click(driver, "Add a Rule");
    click_tile(driver, 7, 7);
    choose(driver, "brush", "lava");
    click_in(driver, "pattern", (RsPoint){9, 9}, 4, 5);
    enter(driver, "Its name, which*", "glow");
    driver_find(driver, "1. glow");
    enter(driver, "Chance in percent", "often");
    driver_find(driver, "Chance takes a percentage from 0 to 100, not “often”");
    enter(driver, "Chance in percent", "100");
    wait_for_sample(driver, 2, 19, colour_of(7, 7));
    expect_in_theme(driver, "'legend': {'L': 'lava'}");

    driver_click(driver, "More");
    driver_click(driver, "Patches");
    enter(driver, "It applies only in patches*", "5");
    enter(driver, "Where the noise is above*", "60");
    driver_click(driver, "Where");
    enter(driver, "Only every so many*", "4x1");
    enter(driver, "The room has all*", "crypt, !dry");
    wait_for_sample(driver, 2, 19, colour_of(1, 0));
    expect_in_theme(driver, "'noise': {'size': 5, 'above': 0.6}");
    expect_in_theme(driver, "'every': [4, 1]");
    expect_in_theme(driver, "'tags': ['crypt', '!dry']");
}
END_TEST

START_TEST(a_stamp_is_dragged_out_of_the_sheet)
{
    write_file("lib/yard.room", "#####\n#..##\n#..##\n#####\n");
    g_autoptr(Driver) driver = open_studio_on(PLAIN);
    choose(driver, "Room to preview", "yard.room");
    driver_click(driver, "Rules");
    driver_click(driver, "Add a Stamp");
    RsRect sheet = driver_find(driver, "sheet");
    int size = MIN(sheet.width / COLUMNS, sheet.height / ROWS);
    RsPoint middle = rs_rect_centre(sheet);
    drag(driver, (RsPoint){middle.x + size / 2, middle.y + size / 2}, size, size);
    enter(driver, "Chance in percent", "100");
    wait_for_sample(driver, 1, 1, colour_of(6, 5));
    wait_for_sample(driver, 2, 2, colour_of(7, 6));

    click_in(driver, "pattern", (RsPoint){9, 9}, 3, 2);
    expect_in_theme(driver, "'pattern': ['#?', '?\?', '?\?']");
    driver_click(driver, "Wall");
    driver_click_cell(driver, 3, 2, 2);
    driver_find(driver, "1. prop (stamp)");
}
END_TEST

START_TEST(the_cell_size_is_apart_from_the_sheets_grid)
{
    g_autoptr(Driver) driver = open_studio_on(PLAIN);
    driver_click(driver, "Theme");
    enter(driver, "Width and height of the map’s cells*", "16 8");
    driver_fill(driver, "Layers from the bottom*", "ground, rugs, walls, decor, above");
    expect_in_theme(driver, "'layers': ['ground', 'rugs', 'walls', 'decor', 'above']");
    expect_in_theme(driver, "'spacing': 1, 'tile_size': [16, 16]");
    expect_in_theme(driver, "'tile_size': [16, 8]");
}
END_TEST

START_TEST(a_kind_gets_properties_and_a_collider)
{
    write_file("lib/kinds.json", "{\"kinds\": {\"grunt\": {}}}");
    g_autoptr(Driver) driver = open_studio_on(PLAIN);
    driver_click(driver, "Theme");
    driver_click(driver, "Kinds of Object");
    choose(driver, "Kind of object", "grunt");
    enter(driver, "Properties, such as*", "prefab=Orc");
    driver_click(driver, "Collider");
    choose(driver, "Collider shape", "Ellipse");
    expect_in_theme(driver, "'properties': {'prefab': 'Orc'}");
    expect_in_theme(driver, "'ellipse': [0, 0, 16, 16]");
}
END_TEST

START_TEST(a_role_can_draw_nothing_and_the_menu_reaches_every_marker)
{
    g_autoptr(Driver) driver = open_studio_on(PLAIN);
    choose(driver, "All Markers", "Door");
    driver_click(driver, "Roles");
    click_tile(driver, 4, 4);
    driver_click_cell(driver, 1, 5, 1);
    driver_click(driver, "No Tile");
    expect_in_theme(driver, "'north-right': 'none'");
    choose(driver, "All Markers", "Outside");
    click_tile(driver, 9, 1);
    wait_for_sample(driver, 3, 0, colour_of(9, 1));
}
END_TEST

static void assert_stays(Driver *driver, const char *name, RsRect before)
{
    RsRect now = driver_find(driver, name);
    ck_assert_msg(now.x == before.x && now.y == before.y, "%s moved", name);
}

static void assert_fits(Driver *driver)
{
    RsRect window = driver_find(driver, "RsMainWindow");
    RsRect sheet = driver_find(driver, "sheet"), preview = driver_find(driver, "preview");
    ck_assert_int_le(window.width, 1024);
    ck_assert_int_le(window.height, 640);
    ck_assert(sheet.width >= 340 && sheet.height >= 300);
    ck_assert(preview.width >= 290 && preview.height >= 300);
    ck_assert(rs_rect_holds(window, preview));
    ck_assert(rs_rect_holds(window, driver_find(driver, "Save and Use")));
    ck_assert(rs_rect_holds(window, driver_find(driver, "Theme")));
}

START_TEST(every_view_fits_a_small_window_and_fields_stay_where_they_are)
{
    g_autoptr(Driver) driver = open_studio_on(
        PLAIN ", 'rules': [{'name': 'a very long name for a rule that goes on and on and on', "
              "'chance': 0.1, 'tile': 'hole'}]");
    driver_xdotool(driver, "search --onlyvisible --name Roomsmith windowsize 1024 640");
    DRIVER_WAIT(driver, driver_find(driver, "RsMainWindow").height <= 640);
    const char *const views[] = {"Roles", "Layout", "Adjust", "More",  "Rules",
                                 "Teach", "Review", "Theme",  "Start", "Draw"};
    for (gsize i = 0; i < G_N_ELEMENTS(views); i++) {
        driver_click(driver, views[i]);
        assert_fits(driver);
    }
    RsRect variants = driver_find(driver, "Add Variants");
    driver_click(driver, "Floor");
    assert_stays(driver, "Add Variants", variants);

    driver_click(driver, "Rules");
    RsRect chance = driver_find(driver, "Chance in percent");
    enter(driver, "Chance in percent", "what");
    driver_find(driver, "Chance takes*");
    assert_stays(driver, "Chance in percent", chance);
    assert_fits(driver);
}
END_TEST

TEST_SUITE(a_kind_gets_properties_and_a_collider,
           a_role_can_draw_nothing_and_the_menu_reaches_every_marker,
           a_tile_is_dragged_on_its_cell_in_one_undo_step, an_animation_has_a_time_for_each_frame,
           a_wall_gets_a_face_a_layer_and_neighbours,
           colliders_are_inset_or_drawn_and_markers_spawn_entities,
           a_rule_is_renamed_limited_and_names_the_librarys_own_marker,
           a_stamp_is_dragged_out_of_the_sheet, the_cell_size_is_apart_from_the_sheets_grid,
           every_view_fits_a_small_window_and_fields_stay_where_they_are)
