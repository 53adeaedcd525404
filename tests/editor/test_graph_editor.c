#include "driver.h"

#define RECIPE "library/default.dungeon.json"
#define HALL "####+####\n#.......#\n#.......#\n+.......+\n#.......#\n#.......#\n####+####\n"
/* Fitted, its nodes are 100 pixels apart, with node 1 in the middle of the canvas. */
#define ROW                                                                               \
    "{'levels': [{'graph': {'rooms': [{'at': [0, 0]}, {'at': [80, 0]}, {'at': [160, 0], " \
    "'end': true}], 'links': [[0, 1], [1, 2]]}}]}"

static Driver *start_small(const char *library)
{
    Driver *driver = driver_start(library);
    driver_click(driver, "Dungeon");
    driver_xdotool(driver, "search --onlyvisible --name Roomsmith windowsize 1024 640");
    DRIVER_WAIT(driver, driver_find(driver, "Export Dungeon…").x < 900);
    return driver;
}

static Driver *start_on(const char *recipe)
{
    g_autofree char *text = g_strdelimit(g_strdup(recipe), "'", '"');
    write_file("library/hall.room", "tags: hall\n---\n" HALL);
    write_file("library/vault.room", "tags: vault\n---\n" HALL);
    write_file(RECIPE, text);
    return start_small("library");
}

static void save_and_expect(Driver *driver, const char *part)
{
    g_autofree char *text = g_strdelimit(g_strdup(part), "'", '"');
    driver_keys(driver, "ctrl+s");
    driver_wait_file(driver, RECIPE, text);
}

/* Counted from the middle of the canvas. */
static RsPoint in_canvas(Driver *driver, int x, int y)
{
    RsRect canvas = driver_find(driver, "canvas");
    return (RsPoint){canvas.x + canvas.width / 2 + x, canvas.y + canvas.height / 2 + y};
}

static void click_canvas(Driver *driver, int x, int y)
{
    RsPoint at = in_canvas(driver, x, y);
    driver_xdotool(driver, "mousemove %d %d click 1", at.x, at.y);
}

static void drag(Driver *driver, RsPoint from, RsPoint to)
{
    driver_xdotool(driver, "mousemove %d %d mousedown 1", from.x, from.y);
    for (int i = 1; i <= 5; i++)
        driver_xdotool(driver, "mousemove %d %d", from.x + (to.x - from.x) * i / 5,
                       from.y + (to.y - from.y) * i / 5);
    driver_xdotool(driver, "mouseup 1");
}

static void assert_fits(Driver *driver, const char *name, int width, int height)
{
    RsRect place = driver_find(driver, name);
    ck_assert_msg(place.x + place.width <= 1024 && place.y + place.height <= 640 &&
                      place.width >= width && place.height >= height,
                  "%s: %d,%d %dx%d", name, place.x, place.y, place.width, place.height);
}

static void assert_panes_fit(Driver *driver)
{
    assert_fits(driver, "canvas", 280, 160);
    assert_fits(driver, "viewport", 380, 220);
    assert_fits(driver, "RsGraphEditor", 280, 500);
}

START_TEST(a_link_is_locked_and_its_key_dropped_on_a_node)
{
    g_autoptr(Driver) driver = start_on(ROW);
    driver_find(driver, "3 rooms · *");
    click_canvas(driver, 50, 2);
    driver_find(driver, "Link 1 – 2");
    driver_click(driver, "Locked");
    driver_find(driver, "level 1: no order of play reaches the end*");
    driver_save_shot(driver, "graph-unwinnable");
    driver_fill(driver, "link_lock", "iron");
    RsRect key = driver_find(driver, "key_name");
    ck_assert(driver_shows(driver, "New key"));
    drag(driver, (RsPoint){key.x + 5, key.y + 5}, in_canvas(driver, -100, 0));
    driver_find(driver, "Node 0");
    driver_fill(driver, "node_gives", "iron");
    driver_wait_gone(driver, "problem");
    driver_click(driver, "kept");
    driver_find(driver, "spent");
    click_canvas(driver, -50, 0);
    driver_click(driver, "Secret");
    driver_click(driver, "Passage");
    driver_click(driver, "One-way");
    driver_click(driver, "Reverse");
    driver_find(driver, "Link 1 → 0");
    assert_panes_fit(driver);
    save_and_expect(driver,
                    "{'from': 1, 'to': 0, 'secret': true, 'passage': true, 'one_way': true}");
    save_and_expect(driver, "{'from': 1, 'to': 2, 'lock': 'iron'}");
    save_and_expect(driver, "'gives': ['iron']");
    save_and_expect(driver, "'spent': ['iron']");
}
END_TEST

START_TEST(a_nodes_options_are_edited)
{
    g_autoptr(Driver) driver = start_on(ROW);
    click_canvas(driver, 0, 0);
    driver_keys(driver, "Insert");
    driver_fill(driver, "node_asks", "hall.room, vault.room");
    driver_click(driver, "More");
    driver_fill(driver, "node_chance", "0,25");
    driver_keys(driver, "Tab h a l l Tab Tab 0");
    driver_save_shot(driver, "graph-options");
    assert_panes_fit(driver);
    driver_keys(driver, "Tab space Down Down Return");
    static const char *const parts[] = {"'rooms': ['hall.room', 'vault.room']", "'chance': 0.25",
                                        "'avoid': ['hall']", "'spawns': 0", "'rotate': false"};
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
        save_and_expect(driver, parts[i]);
    g_auto(Run) run = run_roomsmith("dungeon", RECIPE, "--out", "out");
    ck_assert_msg(run.status == 0 && !*run.err, "%s", run.err);
}
END_TEST

START_TEST(the_graph_pans_and_zooms_and_marks_the_node_of_an_error)
{
    g_autoptr(Driver) driver = start_on(ROW);
    driver_find(driver, "3 rooms · *");
    drag(driver, in_canvas(driver, 0, -80), in_canvas(driver, 0, -20));
    click_canvas(driver, 0, 60);
    driver_find(driver, "Node 1");
    driver_xdotool(driver, "click --repeat 3 --delay 5 5");
    click_canvas(driver, -51, 60);
    driver_find(driver, "Node 0");
    driver_keys(driver, "0");
    click_canvas(driver, 100, 0);
    driver_find(driver, "Node 2");
    guint32 ground = driver_colour(driver, in_canvas(driver, 100, -20));
    driver_fill(driver, "node_asks", "nowhere");
    DRIVER_WAIT(driver, driver_colour(driver, in_canvas(driver, 100, -20)) != ground);
    ck_assert_int_eq(driver_colour(driver, in_canvas(driver, 0, -20)), ground);
}
END_TEST

START_TEST(a_soft_lock_is_shown_step_by_step_and_replayed)
{
    g_autoptr(Driver) driver = start_on(
        "{'spent': ['k'], 'levels': [{'rooms': 2}, {'avoid': ['vaul'], 'graph': {'rooms': "
        "[{'gives': ['k']}, {}, {'end': true}], 'links': [{'from': 0, 'to': 1, 'lock': 'k'}, "
        "{'from': 0, 'to': 2, 'lock': 'k'}]}}]}");
    driver_click(driver, "Level 2");
    driver_click(driver, "1. take the key \"k\"*");
    driver_click(driver, "2. open the lock \"k\"*");
    driver_click(driver, "1 warning");
    driver_save_shot(driver, "graph-soft-lock");
    assert_panes_fit(driver);
    driver_click(driver, "Replay");
    driver_find(driver, "Dungeon Level: 2*");
    driver_find(driver, "The end is now out of reach.*");
}
END_TEST

START_TEST(a_grid_counts_the_rooms_that_it_cannot_use)
{
    write_file("library/odd.room", "#+#\n+.+\n#+#\n");
    g_autoptr(Driver) driver = start_on("{'levels': [{'rooms': 4}]}");
    driver_click(driver, "architect");
    driver_click(driver, "grid");
    driver_fill(driver, "The width and height of the smallest room, with its walls.", "7");
    driver_keys(driver, "shift+Tab 9 Return");
    driver_click(driver, "1 room cannot be used");
    driver_find(driver, "• 1 room: its size is not a whole number of modules (odd.room)");
    driver_save_shot(driver, "graph-grid");
    save_and_expect(driver, "'module': [9, 7]");
}
END_TEST

START_TEST(a_level_gets_a_second_graph_with_a_weight)
{
    g_autoptr(Driver) driver = start_on(ROW);
    driver_click(driver, "Several Graphs");
    driver_click(driver, "Add a Copy for Seeds to Choose");
    driver_fill(driver, "graph_weight", "1000");
    driver_click(driver, "Add Node (Insert)");
    driver_find(driver, "4 rooms · *");
    driver_click(driver, "graphs");
    driver_click(driver, "Graph 1");
    save_and_expect(driver, "'weight': 1000");
    save_and_expect(driver, "'graphs': [");
}
END_TEST

START_TEST(the_bundled_design_shows_its_order_in_a_small_window)
{
    g_autoptr(Driver) driver = start_small(source_path("rooms"));
    driver_click(driver, "recipes");
    driver_click(driver, "keys");
    driver_find(driver, "12 rooms · *");
    g_autoptr(RsImage) plain = driver_screenshot(driver);
    RsRect level = driver_find(driver, "viewport");
    driver_click(driver, "Order");
    g_autoptr(RsImage) tinted = driver_screenshot(driver);
    int changed = 0;
    RS_RECT_EACH (at, level)
        changed += plain->pixels[at.y * plain->width + at.x].g !=
                   tinted->pixels[at.y * plain->width + at.x].g;
    ck_assert_int_gt(changed, level.width * level.height / 10);
    assert_panes_fit(driver);
    driver_save_shot(driver, "graph-order");
}
END_TEST

TEST_SUITE(a_link_is_locked_and_its_key_dropped_on_a_node, a_nodes_options_are_edited,
           the_graph_pans_and_zooms_and_marks_the_node_of_an_error,
           a_soft_lock_is_shown_step_by_step_and_replayed,
           a_grid_counts_the_rooms_that_it_cannot_use, a_level_gets_a_second_graph_with_a_weight,
           the_bundled_design_shows_its_order_in_a_small_window)
