#include "playing.h"

#include "play/bot.h"
#include "play/trial.h"

#define CAVES                                                          \
    "{\"levels\": [{\"architect\": \"drunkard\", \"size\": [40, 30]}," \
    " {\"architect\": \"scatter\", \"size\": [50, 40], \"rooms\": 6}," \
    " {\"architect\": \"cellular\", \"size\": [40, 30]}]}"

START_TEST(the_stairs_take_the_player_and_the_inventory_down_and_nothing_else)
{
    write_file("a.dungeon.json", CAVES);
    g_auto(Playing) playing = play_recipe(((RsGameOptions){3, .peaceful = TRUE}), "a.dungeon.json");
    RsGame *game = playing.game;
    rs_thing_put(game, rs_thing_new(game, rs_game_data_kind(game->data, "axe"), (RsPoint){0, 0}),
                 RS_ZONE_INVENTORY);
    game->player->health = 7;
    g_autoptr(RsBot) bot = rs_bot_new(game);
    int health = 0;
    while (game->depth == 0) {
        health = game->player->health;
        rs_game_press(game, rs_bot_key(bot));
    }
    const RsLevel *below = rs_dungeon_level(playing.dungeon, 1);
    assert_at(game->player, below->start.x, below->start.y);
    ck_assert(game->state == RS_STATE_AWAITING_INPUT && game->player->health == health);
    ck_assert_str_eq(((RsThing *)game->inventory->pdata[0])->kind->name, "axe");
    for (guint i = 0; i < game->level_start; i++)
        ck_assert(((RsThing *)game->things->pdata[i])->zone != RS_ZONE_BOARD);
    guint seen = 0;
    for (int i = 0; i < below->room->width * below->room->height; i++)
        seen += game->board->squares[i] & RS_SQUARE_SEEN;
    ck_assert(seen > 0 && seen == game->board->in_sight->len);
}
END_TEST

START_TEST(monsters_are_tougher_deeper_down_and_the_last_level_cannot_be_skipped)
{
    write_game_data("{'deeper': {'health': 2, 'attack': 0.5}, 'tables': {'spawn':"
                    " {'rat': [1, 0], 'goblin': [0, 1]}}}");
    write_file("a.dungeon.json", CAVES);
    g_auto(Playing) playing = play_recipe(GRID, "a.dungeon.json");
    RsGame *game = playing.game;
    const RsThing *first = game->things->pdata[game->level_start];
    ck_assert(g_str_equal(first->kind->name, "rat") && first->health == first->kind->health);
    press(game, ">>>");
    ck_assert(game->depth == 2 && game->state == RS_STATE_AWAITING_INPUT);
    const RsThing *deep = game->things->pdata[game->level_start];
    ck_assert_str_eq(deep->kind->name, "goblin");
    ck_assert(deep->health == deep->kind->health + 4 && deep->attack == deep->kind->attack + 1);
}
END_TEST

/* A flood by repeated sweeps, which shares nothing with the game's. */
static gboolean end_can_be_reached(const RsRoom *room, RsPoint start)
{
    g_autofree gboolean *reached = g_new0(gboolean, room->width * room->height);
    reached[start.y * room->width + start.x] = TRUE;
    for (gboolean grew = TRUE; grew;) {
        grew = FALSE;
        for (int i = 0; i < room->width * room->height; i++) {
            int x = i % room->width, y = i / room->width;
            if (reached[i] || !rs_markers_walkable(room->markers, room->cells[i]) ||
                !((x && reached[i - 1]) || (x + 1 < room->width && reached[i + 1]) ||
                  (y && reached[i - room->width]) ||
                  (y + 1 < room->height && reached[i + room->width])))
                continue;
            if (room->cells[i] == RS_END)
                return TRUE;
            reached[i] = grew = TRUE;
        }
    }
    return FALSE;
}

START_TEST(the_peaceful_bot_wins_exactly_the_jumbles_whose_end_can_be_reached)
{
    int wins = 0;
    for (guint32 seed = 0; seed < 300; seed++) {
        RsRoom *room = room_from_rows("S");
        rs_room_reframe(room, (RsRect){0, 0, 24, 16});
        RsRandom random = rs_random_new(seed, 0);
        for (int i = 1; i < 24 * 16; i++)
            room->cells[i] = rs_markers_by_character(
                room->markers, "....^^CML+#~W "[rs_random_between(&random, 0, 13)]);
        room->cells[24 * 16 - 1] = RS_END;
        gboolean winnable = end_can_be_reached(room, (RsPoint){0, 0});
        g_auto(Playing) playing = play_room((RsGameOptions){seed, seed % 2, TRUE}, room);
        rs_bot_play(playing.game, NULL, NULL);
        ck_assert_int_eq(playing.game->state,
                         winnable ? RS_STATE_VICTORY : RS_STATE_AWAITING_INPUT);
        wins += winnable;
    }
    ck_assert(wins > 50 && wins < 290);
}
END_TEST

START_TEST(the_bot_walks_round_spikes_when_it_can)
{
    g_auto(Playing) playing = play_rows(GRID, "S^^^E", ".....");
    rs_bot_play(playing.game, NULL, NULL);
    ck_assert(playing.game->state == RS_STATE_VICTORY && playing.game->player->health == 10);
}
END_TEST

START_TEST(the_bot_gives_up_on_a_fight_that_nobody_can_win)
{
    write_game_data("{'player': {'attack': 0, 'keywords': []},"
                    " 'monsters': {'post': {'pace': 0}}, 'tables': {'monster': {'post': 1}}}");
    g_auto(Playing) playing = play_rows(GRID, "SME");
    rs_bot_play(playing.game, NULL, NULL);
    ck_assert_int_eq(playing.game->state, RS_STATE_AWAITING_INPUT);
}
END_TEST

START_TEST(a_seed_and_its_keys_replay_exactly_with_or_without_animations)
{
    write_file("a.dungeon.json", CAVES);
    for (guint32 seed = 0; seed < 12; seed++) {
        RsGameOptions options = {seed, seed % 2};
        g_auto(Playing) playing = play_recipe(options, "a.dungeon.json");
        const RsGame *played = playing.game;
        rs_bot_play(playing.game, NULL, NULL);
        ck_assert(rs_game_is_over(played));
        options.animated = TRUE;
        g_autoptr(RsGame) again = rs_game_new(played->data, playing.dungeon, options);
        press(again, played->keys->str);
        press(again, ".");
        ck_assert(again->state == played->state && again->turns == played->turns);
        ck_assert(again->random.state == played->random.state);
        ck_assert_int_eq(again->player->health, played->player->health);
        assert_at(again->player, played->player->cell.x, played->player->cell.y);
    }
}
END_TEST

START_TEST(the_heat_shows_where_the_bot_walked_and_died)
{
    write_game_data("{'features': {'spikes': {'power': 10, 'keywords': ['sharp']}}}");
    g_auto(Playing) playing = play_rows(GRID, "S.^E");
    g_autoptr(RsTrial) trial = rs_trial_run_in(playing.game->data, playing.dungeon, GRID, 5, NULL);
    const RsHeat *heat = &g_array_index(trial->heat, RsHeat, 0);
    ck_assert(heat->walked[1] == 5 && heat->walked[3] == 0);
    ck_assert(heat->died[1] == 0 && heat->died[2] == 5);
    ck_assert(trial->deaths == 5 && trial->turns == 10);
    ck_assert_str_eq(g_array_index(trial->deaths_by_cause, RsTrialTally, 0).name, "spikes");
}
END_TEST

static RsTrial *try_bundled(const char *name, RsGameOptions options, int runs)
{
    g_autofree char *path = g_build_filename(source_path("rooms"), name, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(RsCourse) course = rs_course_open(path, NULL, &error);
    RsTrial *trial = course ? rs_trial_run(course, options, runs, &error) : NULL;
    assert_ok(error);
    return trial;
}

START_TEST(the_peaceful_bot_wins_every_bundled_recipe_in_both_modes)
{
    g_autoptr(GDir) folder = g_dir_open(source_path("rooms"), 0, NULL);
    int recipes = 0;
    for (const char *name; (name = g_dir_read_name(folder));) {
        for (RsMode mode = 0; mode <= RS_MODE_CARDS && g_str_has_suffix(name, RS_RECIPE_SUFFIX);
             mode++) {
            g_autoptr(RsTrial) trial = try_bundled(name, (RsGameOptions){1, mode, TRUE}, 10);
            ck_assert_msg(trial->wins == 10, "%s: %d wins", name, trial->wins);
            recipes++;
        }
    }
    ck_assert_int_gt(recipes, 2);
}
END_TEST

START_TEST(the_default_recipe_is_neither_a_walkover_nor_hopeless)
{
    for (RsMode mode = 0; mode <= RS_MODE_CARDS; mode++) {
        g_autoptr(RsTrial) trial =
            try_bundled("default.dungeon.json", (RsGameOptions){1, mode}, 100);
        ck_assert_msg(trial->wins >= 30 && trial->wins <= 90, "%s: %d wins", rs_mode_names[mode],
                      trial->wins);
        ck_assert_int_eq(trial->wins + trial->deaths, 100);
        ck_assert_ptr_null(trial->endless);
    }
}
END_TEST

TEST_SUITE(the_stairs_take_the_player_and_the_inventory_down_and_nothing_else,
           monsters_are_tougher_deeper_down_and_the_last_level_cannot_be_skipped,
           the_peaceful_bot_wins_exactly_the_jumbles_whose_end_can_be_reached,
           the_bot_walks_round_spikes_when_it_can, the_bot_gives_up_on_a_fight_that_nobody_can_win,
           a_seed_and_its_keys_replay_exactly_with_or_without_animations,
           the_heat_shows_where_the_bot_walked_and_died,
           the_peaceful_bot_wins_every_bundled_recipe_in_both_modes,
           the_default_recipe_is_neither_a_walkover_nor_hopeless)
