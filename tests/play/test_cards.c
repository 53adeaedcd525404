#include "playing.h"

#define NO_FLOOR "'cards': {'most_floor': 0, 'reward_kills': 1}"
#define GOBLINS                                            \
    "'monsters': {'goblin': {'health': 3, 'attack': 2}}, " \
    "'tables': {'monster': {'goblin': 1}, 'reward': {'bandage': 1}, 'spawn': {}}"

static const RsCardChoice *pointed_at(const RsGame *game)
{
    ck_assert_uint_gt(game->cards.choices->len, 0);
    return &g_array_index(game->cards.choices, RsCardChoice, game->cards.chosen);
}

START_TEST(a_room_is_a_deck_of_what_stands_in_it_and_cards_for_its_floor)
{
    write_game_data("{'cards': {'cells_per_card': 2}, 'tables': {'floor': {'flagstones': 1}}}");
    g_auto(Playing) playing = play_rows(CARDS, "S.^^.", "..^.E");
    RsGame *game = playing.game;
    ck_assert_uint_eq(game->in_play->len, 5);
    ck_assert_uint_eq(game->cards.deck->len, 2); /* of three spikes, two become cards */
    const RsThing *second = game->in_play->pdata[1];
    press(game, "l");
    ck_assert_ptr_eq(rs_game_first_in_play(game), second);
    ck_assert(game->in_play->len == 5 && game->cards.deck->len == 1 &&
              game->cards.discards->len == 1 && !game->graveyard->len);
    press(game, "llllll");
    ck_assert_int_eq(game->player->health, 8);
    ck_assert_int_eq(pointed_at(game)->type, RS_CHOICE_END);
    press(game, "k");
    ck_assert_int_eq(game->state, RS_STATE_VICTORY);
    assert_at(game->player, 4, 1);
}
END_TEST

START_TEST(discarded_loot_goes_to_the_inventory)
{
    write_game_data("{" NO_FLOOR ", 'tables': {'treasure': {'bread': 1}}}");
    g_auto(Playing) playing = play_rows(CARDS, "SCE");
    press(playing.game, "l");
    assert_names(playing.game->in_play, "bread ");
    press(playing.game, "l");
    assert_names(playing.game->inventory, "bread ");
}
END_TEST

START_TEST(a_monster_strikes_when_waited_for_fought_or_passed)
{
    write_game_data("{" NO_FLOOR ", " GOBLINS "}");
    g_auto(Playing) playing = play_rows(CARDS, "SME");
    RsGame *game = playing.game;
    press(game, ".");
    ck_assert_int_eq(game->player->health, 8);
    press(game, "k");
    ck_assert(game->player->health == 6 && rs_game_first_in_play(game)->health == 2);
    press(game, "l");
    ck_assert(game->player->health == 4 && !game->in_play->len);
}
END_TEST

START_TEST(waiting_lets_a_card_further_along_the_track_act)
{
    write_game_data("{" NO_FLOOR "}");
    g_auto(Playing) playing = play_rows(CARDS, "at: 1,0 kind=campfire", "---", "SC^^E");
    playing.game->player->health = 5;
    press(playing.game, "..");
    ck_assert_int_eq(playing.game->player->health, 6);
    assert_names(playing.game->in_play, "spikes spikes ");
}
END_TEST

START_TEST(an_end_that_cannot_be_walked_to_is_not_offered)
{
    write_game_data("{" NO_FLOOR "}");
    g_auto(Playing) playing = play_rows(CARDS, "S~E");
    press(playing.game, "lk");
    ck_assert_uint_eq(playing.game->cards.choices->len, 0);
    ck_assert_int_eq(playing.game->state, RS_STATE_AWAITING_INPUT);
}
END_TEST

START_TEST(rewards_add_and_upgrade_cards_for_later_decks_behind_doors)
{
    write_game_data("{" NO_FLOOR ", 'player': {'attack': 3}, " GOBLINS "}");
    write_file("markers.json", "{\"markers\": [{\"character\": \"M\", \"name\": \"monster\","
                               " \"behaves_as\": \"floor\", \"entity\": \"monster\"}]}");
    write_file("a.room", "##+##\n#...#\n+..M+\n#...#\n##+##\n");
    write_file("a.dungeon.json", "{\"levels\": [{\"architect\": \"graph\", \"graph\":"
                                 " {\"rooms\": 4, \"links\": [[0, 1], [1, 2], [2, 3]]}}]}");
    g_auto(Playing) playing = play_recipe(CARDS, "a.dungeon.json");
    RsGame *game = playing.game;
    press(game, "k");
    ck_assert_int_eq(pointed_at(game)->type, RS_CHOICE_ADD);
    press(game, "k");
    ck_assert_int_eq(pointed_at(game)->type, RS_CHOICE_DOOR);
    press(game, "k");
    g_autofree char *second = names(game->in_play);
    assert_contains(second, "bandage");
    while (game->in_play->len)
        press(game, rs_thing_is_monster(rs_game_first_in_play(game)) ? "k" : "l");
    press(game, "l");
    ck_assert_int_eq(pointed_at(game)->type, RS_CHOICE_UPGRADE);
    press(game, "k");
    ck_assert_uint_eq(game->cards.choices->len, 2);
    press(game, "k");
    g_autofree char *third = names(game->in_play);
    assert_contains(third, "salve");
    ck_assert_uint_eq(game->in_play->len, 2);
}
END_TEST

START_TEST(a_chest_that_cannot_be_walked_to_is_not_in_the_deck)
{
    write_game_data("{" NO_FLOOR "}");
    g_auto(Playing) playing = play_rows(CARDS, "#########", "#S^.E#.C#", "#########");
    assert_names(playing.game->in_play, "spikes ");
    ck_assert_uint_eq(playing.game->cards.deck->len, 0);
}
END_TEST

START_TEST(blank_floor_is_at_most_half_of_a_deck)
{
    for (guint32 seed = 0; seed < 50; seed++) {
        g_auto(Playing) playing =
            play_rows(((RsGameOptions){seed, RS_MODE_CARDS}), "S...................",
                      "..........^.........", "....................", "...................E");
        int blanks = 0;
        RS_PTR_ARRAY_EACH (const RsThing, card, playing.game->in_play)
            blanks += !card->kind->keywords->len;
        ck_assert_uint_eq(playing.game->in_play->len, 4);
        ck_assert_int_le(blanks, 2);
    }
}
END_TEST

TEST_SUITE(a_chest_that_cannot_be_walked_to_is_not_in_the_deck,
           blank_floor_is_at_most_half_of_a_deck,
           a_room_is_a_deck_of_what_stands_in_it_and_cards_for_its_floor,
           discarded_loot_goes_to_the_inventory, a_monster_strikes_when_waited_for_fought_or_passed,
           waiting_lets_a_card_further_along_the_track_act,
           an_end_that_cannot_be_walked_to_is_not_offered,
           rewards_add_and_upgrade_cards_for_later_decks_behind_doors)
