#include "support/support.h"

#include "play/bot.h"
#include "session/play/playtest.h"
#include "session/play/replay.h"
#include "session/play/scenery.h"

#define RECIPE                                                                   \
    "{\"rotate\": true, \"flip\": true, \"levels\": [{\"architect\": \"graph\"," \
    " \"graph\": {\"rooms\": 3, \"links\": [[0, 1], [1, 2]]}}]}"

static RsPlaytest *open_playtest(const char *path, guint32 seed)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsTheme) theme = bundled_theme("dungeon");
    g_autoptr(RsCourse) course = rs_course_open(path, NULL, &error);
    assert_ok(error);
    RsGameOptions options = {seed, .peaceful = TRUE};
    RsPlaytest *playtest = rs_playtest_new(course, theme, options, NULL, &error);
    assert_ok(error);
    return playtest;
}

START_TEST(the_player_keeps_their_place_in_a_turned_room_that_has_grown)
{
    write_file("a.dungeon.json", RECIPE);
    for (guint32 seed = 0; seed < 8; seed++) {
        write_file("a.room", "##+###\n#....#\n+....#\n#....+\n#....#\n###+##\n");
        g_autoptr(RsPlaytest) before = open_playtest("a.dungeon.json", seed);
        g_autoptr(RsBot) bot = rs_bot_new(before->game);
        rs_playtest_press(before, rs_bot_key(bot));
        RsPoint stood, stands;
        g_autofree char *path = rs_playtest_locate(before, &stood);
        ck_assert(g_path_is_absolute(path) && g_str_has_suffix(path, "/a.room"));

        write_file("a.room", "origin: 2,0\n---\n####+###\n#......#\n+......#\n#......+\n#......#\n"
                             "#####+##\n");
        g_autoptr(RsPlaytest) after = open_playtest("a.dungeon.json", seed);
        rs_playtest_go_on_from(after, before);
        g_free(rs_playtest_locate(after, &stands));
        ck_assert_msg(stands.x == stood.x + 2 && stands.y == stood.y, "seed %u", seed);
        ck_assert_int_eq(after->game->turns, 1);
        ck_assert_ptr_null(rs_playtest_command(after));
    }
}
END_TEST

START_TEST(a_player_who_is_walled_in_by_an_edit_steps_aside)
{
    write_file("a.room", "S....\n");
    g_autoptr(RsPlaytest) before = open_playtest("a.room", 1);
    for (int i = 0; i < 3; i++)
        rs_playtest_press(before, 'l');
    write_file("a.room", "S.##.\n");
    g_autoptr(RsPlaytest) after = open_playtest("a.room", 1);
    rs_playtest_go_on_from(after, before);
    ck_assert_int_eq(after->game->player->cell.x, 4);
}
END_TEST

START_TEST(the_copied_command_replays_the_game)
{
    write_file("it's a.room", "S..\n..E\n");
    g_autoptr(RsPlaytest) playtest = open_playtest("it's a.room", 9);
    for (const char *key = "l.j"; *key; key++)
        rs_playtest_press(playtest, *key);
    g_autofree char *command = rs_playtest_command(playtest);
    g_auto(GStrv) argv = NULL;
    ck_assert(g_shell_parse_argv(command, NULL, &argv, NULL));
    g_free(argv[0]);
    argv[0] = g_strdup(built_path("roomsmith"));
    g_auto(Run) run = run_argv((const char *const *)argv);
    assert_contains(run.out, "turn 3, at 1,1");
}
END_TEST

START_TEST(scenery_clears_what_is_opened_and_stands_in_for_what_a_theme_lacks)
{
    g_autoptr(RsRoom) room = room_from_rows("S+C^EM");
    g_autoptr(RsCourse) course = rs_course_new_for_room(room, ".", NULL, NULL);
    g_autoptr(RsTheme) full = bundled_theme("dungeon");
    g_autoptr(RsTheme) bare = theme_from_text(
        "{'tile_size': [16, 16], 'sheets': {'s': {'image': 'sheet.png'}},"
        " 'tiles': {'t': {'sheet': 's', 'at': [0, 0]}}, 'markers': {'floor': {'tile': 't'}}}");
    g_autoptr(RsPlaytest) playtest =
        rs_playtest_new(course, full, (RsGameOptions){.peaceful = TRUE}, NULL, NULL);
    const RsGame *game = playtest->game;
    g_autoptr(RsScenery) themed = rs_scenery_new(game, full);
    g_autoptr(RsScenery) plain = rs_scenery_new(game, bare);
    const RsThing *spikes = rs_board_things(game->board, (RsPoint){3, 0});
    ck_assert(rs_scenery_shows(themed, spikes) && !rs_scenery_shows(plain, spikes));
    ck_assert_ptr_null(rs_scenery_stand_in(themed, (RsPoint){4, 0}));
    ck_assert_str_eq(rs_scenery_stand_in(plain, (RsPoint){4, 0}), "stairs");
    rs_playtest_press(playtest, 'l');
    rs_playtest_press(playtest, 'l');
    rs_scenery_update(themed, game, rs_room_bounds(room));
    g_autoptr(GString) row = g_string_new(NULL);
    rs_room_append_row(themed->room, 0, row);
    ck_assert_str_eq(row->str, "S..^E.");
}
END_TEST

START_TEST(a_soft_lock_plays_itself_out)
{
    write_file("a.room", "format: 2\nspent: small\nat: 1,0 lock=small\nat: 6,0 lock=small\n"
                         "object: key 4,0 opens=small\n---\n.+.S..+E\n");
    g_autoptr(RsPlaytest) playtest = open_playtest("a.room", 1);
    ck_assert(rs_playtest_replay_soft_lock(playtest, 0, NULL));
    for (int frame = 0; frame < 100; frame++)
        rs_playtest_advance(playtest, 0.1);
    ck_assert_str_eq(playtest->game->keys->str, "lhhh");
    ck_assert_str_eq(rs_game_message(playtest->game, 0), "The end is now out of reach.");
    rs_bot_play(playtest->game, NULL, NULL);
    ck_assert_int_eq(playtest->game->state, RS_STATE_AWAITING_INPUT);

    write_file("a.room", "S.E\n");
    g_autoptr(RsPlaytest) sound = open_playtest("a.room", 1);
    g_autoptr(GError) error = NULL;
    ck_assert(!rs_playtest_replay_soft_lock(sound, 0, &error));
    assert_contains(error->message, "level 1 has no losing order");
}
END_TEST

START_TEST(keys_locks_and_secrets_stay_as_they_were_after_an_edit)
{
    write_file("a.room",
               "format: 2\nspent: small\nat: 3,0 lock=small\nat: 5,0 secret=true\n"
               "object: key 1,0 opens=small\nobject: key 2,0 opens=small\n---\nS..+.+E\n");
    g_autoptr(RsPlaytest) before = open_playtest("a.room", 1);
    g_autoptr(RsScenery) scenery = rs_scenery_new(before->game, rs_playtest_theme(before));
    ck_assert_int_eq(rs_room_get(scenery->room, 5, 0), RS_WALL);
    for (const char *key = "llll."; *key; key++)
        rs_playtest_press(before, *key);
    rs_scenery_update(scenery, before->game, rs_room_bounds(scenery->room));
    ck_assert_int_eq(rs_room_get(scenery->room, 5, 0), RS_DOOR);

    g_autoptr(RsPlaytest) after = open_playtest("a.room", 1);
    rs_playtest_go_on_from(after, before);
    const RsBoard *board = after->game->board;
    ck_assert(after->game->inventory->len == 1 && board->held[0] == 1);
    ck_assert(!rs_board_is_shut(board, (RsPoint){3, 0}) &&
              !rs_board_things(board, (RsPoint){1, 0}));
    ck_assert(!rs_board_hides(board, rs_board_gate_at(board, (RsPoint){5, 0})));
}
END_TEST

TEST_SUITE(a_soft_lock_plays_itself_out, keys_locks_and_secrets_stay_as_they_were_after_an_edit,
           the_player_keeps_their_place_in_a_turned_room_that_has_grown,
           a_player_who_is_walled_in_by_an_edit_steps_aside, the_copied_command_replays_the_game,
           scenery_clears_what_is_opened_and_stands_in_for_what_a_theme_lacks)
