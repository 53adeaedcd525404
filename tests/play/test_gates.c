#include "playing.h"

#include "play/bot.h"
#include "play/locks.h"

#define NO_FLOOR "{'cards': {'most_floor': 0}}"
#define TWO_LOCKS \
    "at: 3,0 lock=small\nat: 5,0 lock=small\nobject: key 0,0 opens=small\n---\n.S.+.+E\n"

START_TEST(a_kept_key_opens_every_lock_and_a_spent_key_one)
{
    g_auto(Playing) kept = play_text(GRID, TWO_LOCKS);
    press(kept.game, "ll");
    assert_at(kept.game->player, 2, 0);
    ck_assert_str_eq(rs_game_message(kept.game, 0), "The way is shut. It needs the key \"small\".");
    press(kept.game, "hh");
    assert_happened(kept.game, "player takes the key small");
    press(kept.game, "llllll");
    ck_assert_int_eq(kept.game->state, RS_STATE_VICTORY);

    g_auto(Playing) spent = play_text(GRID, "spent: small\n" TWO_LOCKS);
    press(spent.game, "hlll");
    assert_happened(spent.game, "unlock the door at 3,0");
    assert_names(spent.game->inventory, "");
    press(spent.game, "hllll");
    assert_at(spent.game->player, 4, 0);
}
END_TEST

START_TEST(locks_hold_in_card_mode)
{
    write_game_data(NO_FLOOR);
    g_auto(Playing) playing = play_text(CARDS, "spent: small\n" TWO_LOCKS);
    RsGame *game = playing.game;
    press(game, "l");
    assert_names(game->inventory, "key ");
    press(game, "k");
    assert_happened(game, "unlock the door at 3,0");
    press(game, "k");
    assert_happened(game, "the gate at 5,0 holds");
    ck_assert_int_eq(game->turns, 2);
}
END_TEST

START_TEST(a_one_way_door_shuts_behind_the_player)
{
    g_auto(Playing) playing = play_text(GRID, "at: 1,0 one_way=east\n---\nS+..\n");
    press(playing.game, "ll");
    assert_happened(playing.game, "the one-way door at 1,0 shuts");
    press(playing.game, "hh");
    rs_game_place(playing.game, (RsPoint){1, 0});
    assert_at(playing.game->player, 2, 0);
    ck_assert(!rs_board_has(playing.game->board, (RsPoint){0, 0}, RS_SQUARE_IN_SIGHT));
}
END_TEST

START_TEST(a_secret_is_found_by_walking_into_it_or_by_waiting)
{
    write_game_data(NO_FLOOR);
    const char *room = "at: 1,0 secret=true\n---\nS+.E\n";
    for (const char *key = "l."; *key; key++) {
        g_auto(Playing) playing = play_text(GRID, room);
        rs_game_press(playing.game, *key);
        assert_happened(playing.game, "find the secret door at 1,0");
    }
    g_auto(Playing) cards = play_text(CARDS, room);
    ck_assert_uint_eq(cards.game->cards.choices->len, 0);
    press(cards.game, ".kk");
    ck_assert_int_eq(cards.game->state, RS_STATE_VICTORY);
}
END_TEST

START_TEST(a_passage_leads_through_and_waiting_on_it_leads_back)
{
    g_auto(Playing) playing = play_text(
        GRID, "object: passage 1,0 id=a to=b\nobject: passage 3,0 id=b to=a\n---\nS.#.E\n");
    press(playing.game, "l");
    assert_at(playing.game->player, 3, 0);
    press(playing.game, ".");
    assert_at(playing.game->player, 1, 0);
}
END_TEST

START_TEST(a_lever_in_a_wall_is_pulled_from_beside_it)
{
    for (RsMode mode = RS_MODE_GRID; mode <= RS_MODE_CARDS; mode++) {
        g_auto(Playing) playing =
            play_text((RsGameOptions){1, mode},
                      "at: 3,0 id=gate\nobject: lever 0,0 opens=gate\n---\n#.S+E\n");
        rs_bot_play(playing.game, NULL, NULL);
        ck_assert_int_eq(playing.game->state, RS_STATE_VICTORY);
    }
}
END_TEST

/* Nine rooms of 3x3 cells, with every sort of gate between them. */
static char *random_level(RsRandom *random)
{
    enum {
        SIDE = 13
    };
    static const char *const names[] = {"small", "small", "crown"};
    char grid[SIDE][SIDE + 1] = {""};
    GString *text = g_string_new("spent: small\n");
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            grid[y][x] = x % 4 && y % 4 ? '.' : '#';
    for (int wall = 0; wall < 12; wall++) {
        int along = 2 + wall % 3 * 4, across = 4 + wall / 3 % 2 * 4;
        int x = wall < 6 ? along : across, y = wall < 6 ? across : along;
        int sort = rs_random_between(random, 0, 8);
        if (sort > 1)
            grid[y][x] = '+';
        if (sort == 2 || sort == 3)
            g_string_append_printf(text, "at: %d,%d lock=%s\n", x, y,
                                   names[rs_random_between(random, 0, 2)]);
        if (sort == 3 || sort == 4 || sort == 5)
            g_string_append_printf(
                text, "at: %d,%d one_way=%s\n", x, y,
                rs_direction_name((wall >= 6) + 2 * rs_random_between(random, 0, 1)));
        if (sort == 6)
            g_string_append_printf(text, "at: %d,%d secret=true\n", x, y);
        if (sort == 7)
            g_string_append_printf(text, "at: %d,%d id=g%d\nobject: lever %d,%d opens=g%d\n", x, y,
                                   wall, 1 + 4 * rs_random_between(random, 0, 2),
                                   3 + 4 * rs_random_between(random, 0, 2), wall);
    }
    for (int i = 0; i < 4; i++)
        g_string_append_printf(text, "object: key %d,%d opens=%s\n",
                               2 + 4 * rs_random_between(random, 0, 2),
                               2 + 4 * rs_random_between(random, 0, 2), names[i % 3]);
    g_string_append_printf(
        text, "object: passage %d,1 id=a to=b\nobject: passage %d,9 id=b to=a\n---\n",
        3 + 4 * rs_random_between(random, 0, 2), 3 + 4 * rs_random_between(random, 0, 2));
    grid[1][1] = 'S';
    grid[11][11] = 'E';
    for (int y = 0; y < SIDE; y++)
        g_string_append_printf(text, "%s\n", grid[y]);
    return g_string_free(text, FALSE);
}

START_TEST(the_bot_wins_just_those_levels_that_can_be_won)
{
    RsRandom random = rs_random_new(7, 0);
    int winnable = 0;
    for (guint32 seed = 0; seed < 200; seed++) {
        g_autofree char *text = random_level(&random);
        for (RsMode mode = RS_MODE_GRID; mode <= RS_MODE_CARDS; mode++) {
            g_auto(Playing) playing = play_text((RsGameOptions){seed, mode, TRUE}, text);
            RsGame *game = playing.game;
            g_autoptr(GArray) order = rs_locks_winning_order(game);
            winnable += order != NULL;
            rs_bot_play(game, NULL, NULL);
            ck_assert_msg((game->state == RS_STATE_VICTORY) == !!order && game->turns < 600,
                          "%s, %d turns:\n%s", rs_mode_names[mode], game->turns, text);
            /* Nor does any stumbling get past what the proof says is shut. */
            for (int i = 0; !order && i < 1500; i++)
                rs_game_press(game, "hjkl."[rs_random_between(&random, 0, 4)]);
            ck_assert_msg(order || game->state != RS_STATE_VICTORY, "%s", text);
        }
    }
    ck_assert_msg(winnable > 100 && winnable < 340, "%d", winnable);
}
END_TEST

TEST_SUITE(a_kept_key_opens_every_lock_and_a_spent_key_one, locks_hold_in_card_mode,
           a_one_way_door_shuts_behind_the_player,
           a_secret_is_found_by_walking_into_it_or_by_waiting,
           a_passage_leads_through_and_waiting_on_it_leads_back,
           a_lever_in_a_wall_is_pulled_from_beside_it,
           the_bot_wins_just_those_levels_that_can_be_won)
