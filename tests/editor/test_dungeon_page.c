#include "driver.h"

#define RECIPE "library/default.dungeon.json"
#define HALL "####+####\n#.......#\n#.......#\n+.......+\n#.......#\n#.......#\n####+####\n"

static Driver *start_on(const char *recipe)
{
    write_file("library/hall.room", "tags: hall\n---\n" HALL);
    write_file("library/vault.room", "tags: vault\n---\n" HALL);
    if (recipe) {
        g_autofree char *text = g_strdelimit(g_strdup(recipe), "'", '"');
        write_file(RECIPE, text);
    }
    Driver *driver = driver_start("library");
    driver_click(driver, "Dungeon");
    return driver;
}

static void save_and_expect(Driver *driver, const char *part)
{
    driver_keys(driver, "ctrl+s");
    driver_wait_file(driver, RECIPE, part);
}

#define WHEEL_UP 4
#define WHEEL_DOWN 5

/* The pointer is on a number, which the wheel must leave alone. */
static void scroll_form(Driver *driver, int wheel)
{
    RsRect number = driver_find(driver, "Dead ends behind a secret door.");
    driver_xdotool(driver, "mousemove %d %d click --repeat 20 --delay 5 %d", number.x + 9,
                   number.y + 9, wheel);
}

START_TEST(the_bundled_recipe_shows_level_by_level)
{
    g_autoptr(Driver) driver = driver_start(source_path("rooms"));
    driver_click(driver, "Dungeon");
    driver_find(driver, "9 rooms · *");
    driver_keys(driver, "l");
    RsRect canvas = driver_find(driver, "canvas");
    driver_xdotool(driver, "mousemove %d %d click 1", canvas.x + 20, canvas.y + 20);
    driver_keys(driver, "Left Left Left Left Left");
    driver_find(driver, "hoard");
    driver_save_shot(driver, "dungeon-graph");
    driver_keys(driver, "Page_Down");
    driver_find(driver, "2 rooms · 64 × 44 · *");
    driver_wait_gone(driver, "Graph");
    driver_save_shot(driver, "dungeon-cave");
    driver_click(driver, "Level 3");
    driver_find(driver, "12 rooms · *");
    driver_save_shot(driver, "dungeon-grow");
    scroll_form(driver, WHEEL_DOWN);
    driver_find(driver, "Add Rule");
    driver_save_shot(driver, "dungeon-rules");
    ck_assert(driver_shows(driver, "12 rooms · *"));
    driver_click(driver, "Many Seeds…");
    driver_find(driver, "100 of 100 seeds built*");
    driver_save_shot(driver, "dungeon-survey");
}
END_TEST

START_TEST(the_graph_is_edited_and_saved_with_its_comments)
{
    g_autoptr(Driver) driver = start_on("{'levels': [\n// mine\n{'graph': {'rooms': [{'at': [0, "
                                        "0]}, {'at': [80, 0]}], 'links': [[0, 1]]}}]}");
    driver_find(driver, "2 rooms · *");
    RsRect canvas = driver_find(driver, "canvas");
    int x = canvas.x + canvas.width / 2, y = canvas.y + canvas.height / 2;
    driver_xdotool(driver, "mousemove %d %d mousedown 1 mousemove %d %d mousemove %d %d mouseup 1",
                   x - 50, y, x, y, x + 50, y);
    driver_find(driver, "the graph is not connected*");
    driver_save_shot(driver, "dungeon-problem");
    driver_keys(driver, "ctrl+z");
    driver_wait_gone(driver, "the graph is not connected*");

    driver_xdotool(driver, "mousemove %d %d click --repeat 2 --delay 30 1", x + 12, y + 80);
    driver_find(driver, "3 rooms · *");
    driver_fill(driver, "node_asks", "vaul");
    driver_find(driver, "node 2 asks for the tag \"vaul\"*");
    driver_type(driver, "t");
    driver_click(driver, "More");
    driver_fill(driver, "node_links", "0, 1");
    save_and_expect(driver, "\"tags\": [\"vault\"]");
    g_autofree char *text = read_file(RECIPE);
    assert_contains(text, "// mine");
    assert_contains(text, "[2, 0]");
    assert_contains(text, "[2, 1]");
}
END_TEST

START_TEST(a_library_without_a_recipe_gets_one_from_the_form)
{
    g_autoptr(Driver) driver = start_on(NULL);
    driver_find(driver, "12 rooms · *");
    driver_fill(driver, "How many rooms the level has.", "5");
    driver_keys(driver, "Return");
    driver_find(driver, "5 rooms · *");
    scroll_form(driver, WHEEL_DOWN);
    driver_click(driver, "Add Rule");
    scroll_form(driver, WHEEL_DOWN);
    driver_fill(driver, "At most this many", "2");
    driver_fill(driver, "where", "dark=true");
    driver_find(driver, "problem");
    driver_keys(driver, "ctrl+a BackSpace");
    driver_click(driver, "Unique");
    driver_save_shot(driver, "dungeon-rule");
    save_and_expect(driver, "\"unique\": true");
    driver_click(driver, "Unique");
    scroll_form(driver, WHEEL_UP);
    driver_click(driver, "Add Level");
    driver_find(driver, "Level 2");
    driver_click(driver, "architect");
    driver_click(driver, "drunkard");
    driver_find(driver, "80 × 50 · *");
    save_and_expect(driver, "drunkard");
    g_auto(Run) run = run_roomsmith("dungeon", RECIPE, "--out", "out");
    ck_assert_msg(run.status == 0 && !*run.err, "%s", run.err);
    assert_contains(run.out, "5 rooms");
    g_autofree char *text = read_file(RECIPE);
    assert_contains(text, "{\"tag\": \"hall\", \"most\": 2}");
}
END_TEST

START_TEST(a_double_click_opens_a_room_and_changes_rebuild_the_preview)
{
    g_autoptr(Driver) driver = start_on("{'levels': [{'graph': {'rooms': ['vault.room']}}]}");
    driver_find(driver, "1 room · 9 × 7 · 5 steps*");
    write_file("library/vault.room", "###+###\n#S....#\n#######\n");
    driver_find(driver, "1 room · 7 × 3 · 4 steps*");
    RsPoint cell = driver_cell(driver, 2, 1);
    driver_xdotool(driver, "mousemove %d %d click --repeat 2 --delay 30 1", cell.x, cell.y);
    driver_wait_gone(driver, "Re-roll");
    driver_keys(driver, "b 6");
    driver_click_cell(driver, 1, 3, 1);
    driver_keys(driver, "ctrl+s");
    driver_wait_file(driver, "library/vault.room", "#S.E..#");
    driver_click(driver, "Dungeon");
    driver_find(driver, "1 room · 7 × 3 · 2 steps*");
    write_file(RECIPE, "{\"levels\": [{\"rooms\": 3, \"library\": }]}");
    driver_find(driver, "problem");
    write_file(RECIPE, "{\"levels\": [{\"rooms\": 3}]}");
    driver_find(driver, "3 rooms · *");
}
END_TEST

START_TEST(the_seed_that_shows_is_exported)
{
    g_autoptr(Driver) driver = start_on("{'levels': [{'rooms': 6}]}");
    driver_find(driver, "6 rooms · *");
    driver_click(driver, "Re-roll");
    driver_fill(driver, "seed", "42");
    driver_keys(driver, "Return");
    driver_click(driver, "Export Dungeon…");
    driver_click(driver, "Export");
    driver_wait_file(driver, "library/dungeon/level-1.png", NULL);
    g_auto(Run) run = run_roomsmith("dungeon", RECIPE, "--seed", "42", "--out", "out");
    ck_assert_int_eq(run.status, 0);
    g_autofree char *expected = read_file("out/dungeon.json");
    driver_wait_file(driver, "library/dungeon/dungeon.json", expected);
}
END_TEST

START_TEST(a_new_recipe_has_the_librarys_theme_and_f6_plays_it)
{
    write_file("library/roomsmith.json", "{\"theme\": \"temple\"}");
    g_autoptr(Driver) driver = start_on(NULL);
    driver_find(driver, "grow · temple");
    driver_find(driver, "12 rooms · *");
    driver_keys(driver, "F6");
    driver_find(driver, "Dungeon Level: 1*");
}
END_TEST

static gboolean has_draft(void)
{
    g_auto(Run) run = run_program("find", ".", "-name", "*.draft.json");
    return *run.out != '\0';
}

START_TEST(unsaved_edits_come_back_after_a_kill_but_not_once_discarded)
{
    g_autoptr(Driver) driver = start_on("{'levels': [{'rooms': 6}]}");
    driver_click(driver, "Add Level");
    DRIVER_WAIT(driver, has_draft());
    driver_kill(driver);
    driver_restart(driver, "library");
    driver_click(driver, "Dungeon");
    driver_find(driver, "Level 2");
    driver_keys(driver, "ctrl+q");
    driver_click(driver, "Discard*");
    driver_wait_exit(driver);
    ck_assert(!has_draft());
}
END_TEST

TEST_SUITE(unsaved_edits_come_back_after_a_kill_but_not_once_discarded,
           the_bundled_recipe_shows_level_by_level, the_graph_is_edited_and_saved_with_its_comments,
           a_library_without_a_recipe_gets_one_from_the_form,
           a_double_click_opens_a_room_and_changes_rebuild_the_preview,
           the_seed_that_shows_is_exported, a_new_recipe_has_the_librarys_theme_and_f6_plays_it)
