#include "driver.h"

#include "play/bot.h"
#include "play/course.h"

#define HALL    \
    "#######\n" \
    "#S.#..#\n" \
    "#..#.E#\n" \
    "#######\n"
#define CAVES                                                                                  \
    "{\"levels\": [{\"architect\": \"drunkard\", \"theme\": \"dungeon\", \"size\": [20, 14]}," \
    " {\"architect\": \"scatter\", \"theme\": \"forest\", \"size\": [30, 20], \"rooms\": 3},"  \
    " {\"architect\": \"cellular\", \"theme\": \"station\", \"size\": [20, 14]}]}"

static void write_bundled_markers(void)
{
    g_autofree char *markers = read_file(source_path("rooms/markers.json"));
    write_file("rooms/markers.json", markers);
}

static Driver *start_playing(const char *room)
{
    write_bundled_markers();
    write_file("rooms/a.room", room);
    Driver *driver = driver_start("rooms/a.room");
    driver_keys(driver, "F5");
    return driver;
}

/* Presses the keys with which the bot wins the same game, as arrows, and checks each level. */
static void follow_the_bot(Driver *driver, RsMode mode)
{
    g_autoptr(RsCourse) course = rs_course_open("rooms/a.dungeon.json", NULL, NULL);
    g_autoptr(RsDungeon) dungeon = rs_course_build(course, 1, NULL, NULL);
    g_autoptr(RsGame) game = rs_game_new(course->data, dungeon, (RsGameOptions){1, mode, TRUE});
    g_autoptr(RsBot) bot = rs_bot_new(game);
    while (!rs_game_is_over(game)) {
        g_autofree char *level = g_strdup_printf("Dungeon Level: %d", game->depth + 1);
        driver_find(driver, level);
        g_autoptr(GString) keys = g_string_new(NULL);
        for (int depth = game->depth; depth == game->depth && !rs_game_is_over(game);) {
            char key = rs_bot_key(bot);
            rs_game_press(game, key);
            g_string_append_printf(keys, "%c ", key);
        }
        const char *const names[][2] = {
            {"h ", "Left "}, {"j ", "Down "}, {"k ", "Up "}, {"l ", "Right "}, {". ", "period "}};
        for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
            g_string_replace(keys, names[i][0], names[i][1], 0);
        driver_keys(driver, g_strchomp(keys->str));
    }
    g_autofree char *won = g_strdup_printf("You reached the amulet on turn %d.", game->turns);
    driver_find(driver, won);
}

static Driver *start_dungeon(void)
{
    write_file("rooms/a.room", HALL);
    write_file("rooms/a.dungeon.json", CAVES);
    Driver *driver = driver_start("rooms/a.room");
    driver_keys(driver, "F6");
    driver_find(driver, "Dungeon Level: 1");
    driver_keys(driver, "p r");
    driver_wait_gone(driver, "The monsters are gone.");
    driver_find(driver, "Dungeon Level: 1");
    return driver;
}

START_TEST(real_keys_go_down_the_stairs_to_the_amulet)
{
    g_autoptr(Driver) driver = start_dungeon();
    follow_the_bot(driver, RS_MODE_GRID);
    driver_save_shot(driver, "play-victory");
    driver_click(driver, "Same Seed");
    driver_find(driver, "Dungeon Level: 1");
    driver_keys(driver, "greater");
    driver_find(driver, "Dungeon Level: 2");
}
END_TEST

START_TEST(cards_are_played_to_victory)
{
    g_autoptr(Driver) driver = start_dungeon();
    driver_click(driver, "Cards");
    driver_find(driver, "Deck *");
    follow_the_bot(driver, RS_MODE_CARDS);
}
END_TEST

START_TEST(cards_can_be_read_and_clicked)
{
    write_file("rooms/game.json", "{\"cards\": {\"most_floor\": 0}}");
    g_autoptr(Driver) driver = start_playing("at: 1,0 kind=bread\n---\nSCE\n");
    driver_keys(driver, "c");
    driver_find(driver, "Loot.*");
    driver_click(driver, "→  Move On");
    driver_find(driver, "You pick up the bread.");
    driver_wait_gone(driver, "Bread");
    driver_click(driver, "Take it to win.");
    driver_find(driver, "Victory");
}
END_TEST

START_TEST(escape_returns_to_the_cell_and_play_goes_on_after_an_unsaved_edit)
{
    g_autoptr(Driver) driver = start_playing(HALL);
    driver_find(driver, "Turn 0 · 1,1*");
    driver_keys(driver, "d s l");
    driver_find(driver, "Turn 2 · 2,2*");
    driver_keys(driver, "Escape b 2");
    driver_click_cell(driver, 1, 3, 2);
    driver_keys(driver, "F5");
    driver_find(driver, "Play goes on from 2,2.");
    driver_keys(driver, "Right Right Right");
    driver_find(driver, "You reached the stairs on turn 5.");
}
END_TEST

START_TEST(escape_from_a_dungeon_opens_the_room_stood_in)
{
    write_file("rooms/a.room", "name: Elsewhere\n---\n" HALL);
    write_file("rooms/cell.room", "name: Cell\n---\n##+##\n#...#\n+...+\n#...#\n##+##\n");
    write_file("rooms/a.dungeon.json", "{\"levels\": [{\"architect\": \"graph\","
                                       " \"graph\": {\"rooms\": 2, \"links\": [[0, 1]]}}]}");
    g_autoptr(Driver) driver = driver_start("rooms/a.room");
    driver_keys(driver, "F6");
    driver_find(driver, "Turn 0*");
    driver_keys(driver, "period Escape b 3");
    driver_click_cell(driver, 1, 1, 1);
    driver_keys(driver, "F5");
    driver_find(driver, "a.dungeon.json");
    driver_find(driver, "Play goes on*");
    driver_find(driver, "Turn 1*");
    driver_keys(driver, "Escape ctrl+s");
    driver_wait_file(driver, "rooms/cell.room", "#~..#");
}
END_TEST

START_TEST(a_library_with_no_recipe_plays_the_dungeon_pages_draft)
{
    write_file("rooms/cell.room", "##+##\n#...#\n+...+\n#...#\n##+##\n");
    g_autoptr(Driver) driver = driver_start("rooms");
    driver_keys(driver, "F6");
    driver_find(driver, "Dungeon Level: 1");
    driver_keys(driver, "period");
    driver_click(driver, "Dungeon");
    driver_wait_gone(driver, "Dungeon Level: 1");
    driver_keys(driver, "F6");
    driver_find(driver, "Turn 1*");
}
END_TEST

START_TEST(a_room_with_no_start_says_so_and_offers_the_pointer)
{
    write_file("rooms/a.room", "######\n#...E#\n######\n");
    g_autoptr(Driver) driver = driver_start("rooms/a.room");
    RsPoint place = driver_cell(driver, 2, 1);
    driver_xdotool(driver, "mousemove %d %d", place.x, place.y);
    driver_keys(driver, "F5");
    driver_find(driver, "This Room Has No Start");
    driver_save_shot(driver, "play-no-start");
    driver_click(driver, "Play from the Pointer (2,1)");
    driver_find(driver, "Turn 0 · 2,1*");
    driver_keys(driver, "Escape");
    place = driver_cell(driver, 3, 1);
    driver_xdotool(driver, "mousemove %d %d", place.x, place.y);
    driver_keys(driver, "shift+F5");
    driver_find(driver, "Turn 0 · 3,1*");
}
END_TEST

START_TEST(bad_game_data_shows_its_place_until_it_is_mended)
{
    write_file("rooms/game.json", "{\n \"player\": {\"helth\": 3}}");
    g_autoptr(Driver) driver = start_playing(HALL);
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *message = g_strconcat(folder, "/rooms/game.json:2:13: error:*", NULL);
    driver_find(driver, message);
    write_file("rooms/game.json", "{\"player\": {\"health\": 3}}");
    driver_keys(driver, "F5");
    driver_find(driver, "Health 3/3");
}
END_TEST

START_TEST(the_event_graph_shows_live_and_goes_to_a_file_until_the_game_is_over)
{
    write_file("rooms/game.json",
               "{\"features\": {\"spikes\": {\"power\": 5, \"keywords\": [\"sharp\"]}}}");
    g_autoptr(Driver) driver = start_playing("S^^E\n");
    driver_click(driver, "Write as Mermaid…");
    g_autofree char *path = g_canonicalize_filename("live.mmd", NULL);
    driver_choose_file(driver, path);
    driver_wait_file(driver, "live.mmd", "enter level 1");
    driver_keys(driver, "l");
    driver_find(driver, "sharp (spikes)");
    driver_find(driver, "Health 5/10");
    driver_wait_file(driver, "live.mmd", "|will happen|");
    driver_keys(driver, "l");
    driver_find(driver, "You fell to the spikes on level 1.");
    driver_save_shot(driver, "play-game-over");
    driver_click(driver, "New Seed");
    driver_find(driver, "Health 10/10");
}
END_TEST

static int brightness(Driver *driver, int cells_east)
{
    RsRect scene = driver_find(driver, "RsScene");
    guint32 colour = driver_colour(
        driver, (RsPoint){scene.x + scene.width / 2 + cells_east * 48, scene.y + scene.height / 2});
    return (int)((colour >> 16 & 255) + (colour >> 8 & 255) + (colour & 255));
}

START_TEST(the_unseen_is_dark_until_it_is_revealed)
{
    g_autoptr(Driver) driver = start_playing("########\n#S.#...#\n########\n");
    DRIVER_WAIT(driver, brightness(driver, 1) > 90);
    ck_assert_int_lt(brightness(driver, 4), 60);
    driver_keys(driver, "v");
    DRIVER_WAIT(driver, brightness(driver, 4) > 90);
}
END_TEST

START_TEST(free_walking_goes_through_a_door_to_the_wall_and_takes_no_turn)
{
    g_autoptr(Driver) driver = start_playing("#######\n#S.+..#\n#######\n");
    driver_find(driver, "Turn 0*");
    driver_keys(driver, "f");
    driver_xdotool(driver, "keydown Right");
    driver_find(driver, "Turn 0 · 5,1*");
    driver_xdotool(driver, "keyup Right");
    driver_keys(driver, "f Left");
    driver_find(driver, "Turn 1 · 4,1*");
}
END_TEST

START_TEST(the_bot_plays_and_maps_its_heat)
{
    g_autoptr(Driver) driver = start_playing("#######\n#S...E#\n#######\n");
    driver_click(driver, "Bot");
    driver_find(driver, "Victory");
    driver_keys(driver, "m");
    driver_find(driver, "Won 200 of 200 (100.0%)");
    guint32 walked = driver_colour(driver, driver_cell(driver, 3, 1));
    ck_assert_msg(walked >> 16 > 200 && (walked & 255) < 80, "%06x", walked);
    driver_keys(driver, "Escape F5");
    driver_find(driver, "Turn 0*");
}
END_TEST

START_TEST(keys_show_in_the_hud_and_the_page_names_what_is_inert)
{
    write_file(
        "rooms/kinds.json",
        "{\"format\": 1, \"kinds\": {\"statue\": {}, \"eel\": {\"on\": \"water\"}, \"lever\":"
        " {\"fields\": {\"opens\": \"ref\"}}, \"trigger\": {\"fields\": {\"starts\": \"int\"}}}}");
    g_autoptr(Driver) driver = start_playing(
        "format: 2\nat: 6,1 lock=red\nat: 6,3 one_way=west\nat: 2,5 secret=true\nat: 9,5 id=gate\n"
        "object: key 2,1 opens=red\nobject: statue 4,2\nobject: eel 11,3\nobject: lever 8,2 "
        "opens=gate\n"
        "object: passage 4,4 id=a to=b\nobject: passage 4,6 id=b to=a\n"
        "object: trigger 8,3 2x2 starts=2\n---\n"
        "#############\n#S....+.....#\n#.....#....W#\n#.....+...WW#\n#.....#...WW#\n##+######+###\n"
        "#.....#....E#\n#############\n");
    driver_find(driver, "Inert, as game.json has no such thing: statue");
    driver_keys(driver, "v Right");
    driver_find(driver, "Key: red");
    driver_save_shot(driver, "play-gates");
    driver_keys(driver, "c");
    driver_wait_gone(driver, "Key: red");
    driver_keys(driver, "Right Right");
    driver_find(driver, "Key: red");
    driver_find(driver, "Deck 0 · Discard 1 · Graveyard 0");
    driver_click(driver, "Search");
    driver_find(driver, "You find a secret door.");
    driver_save_shot(driver, "play-gates-cards");
}
END_TEST

TEST_SUITE(keys_show_in_the_hud_and_the_page_names_what_is_inert,
           real_keys_go_down_the_stairs_to_the_amulet, cards_are_played_to_victory,
           cards_can_be_read_and_clicked,
           escape_returns_to_the_cell_and_play_goes_on_after_an_unsaved_edit,
           escape_from_a_dungeon_opens_the_room_stood_in,
           a_library_with_no_recipe_plays_the_dungeon_pages_draft,
           a_room_with_no_start_says_so_and_offers_the_pointer,
           bad_game_data_shows_its_place_until_it_is_mended,
           the_event_graph_shows_live_and_goes_to_a_file_until_the_game_is_over,
           the_unseen_is_dark_until_it_is_revealed,
           free_walking_goes_through_a_door_to_the_wall_and_takes_no_turn,
           the_bot_plays_and_maps_its_heat)
