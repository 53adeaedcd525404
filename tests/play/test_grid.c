#include "playing.h"

#include "play/grid_mode.h"
#include "play/sight.h"

#define ONLY_GOBLINS                                       \
    "{'monsters': {'goblin': {'health': 2, 'attack': 1}}," \
    " 'tables': {'monster': {'goblin': 1}}}"

static gboolean sees(const RsGame *game, int x, int y)
{
    return rs_board_has(game->board, (RsPoint){x, y}, RS_SQUARE_IN_SIGHT);
}

START_TEST(walls_pits_and_the_outside_block_and_cost_no_turn)
{
    g_auto(Playing) playing = play_rows(GRID, "#O##", " S~#", "#..#", "#W##");
    press(playing.game, "khl");
    assert_at(playing.game->player, 1, 1);
    ck_assert_int_eq(playing.game->turns, 0);
    press(playing.game, "jjl.");
    assert_at(playing.game->player, 2, 2);
    ck_assert_int_eq(playing.game->turns, 3);
    ck_assert_int_eq(playing.game->player->health, 10);
    ck_assert_int_eq(playing.game->state, RS_STATE_AWAITING_INPUT);
}
END_TEST

START_TEST(a_door_hides_what_is_behind_it_and_opens_whole_in_the_same_step)
{
    g_auto(Playing) playing = play_rows(GRID, "#######", "#S+..L.", "#.+..##", "#######");
    RsGame *game = playing.game;
    ck_assert(sees(game, 2, 1) && !sees(game, 3, 1));
    press(game, "l");
    assert_at(game->player, 2, 1);
    ck_assert(sees(game, 4, 1) && !rs_board_is_shut(game->board, (RsPoint){2, 2}));
    press(game, "llll");
    assert_at(game->player, 6, 1);
    ck_assert_int_eq(game->turns, 5);
}
END_TEST

START_TEST(sight_crosses_pits_reaches_eight_cells_and_is_remembered)
{
    g_auto(Playing) playing = play_rows(GRID, "....S~~~......");
    RsGame *game = playing.game;
    ck_assert(sees(game, 12, 0) && !sees(game, 13, 0));
    press(game, "h");
    ck_assert(!sees(game, 12, 0) && rs_board_has(game->board, (RsPoint){12, 0}, RS_SQUARE_SEEN));
}
END_TEST

/* Whether the straight line between two middles keeps clear of every blocking cell's square. */
static gboolean line_is_clear(const RsBoard *board, RsPoint from, RsPoint to)
{
    for (int step = 0; step <= 400; step++) {
        for (int corner = 0; corner < 4; corner++) {
            double x = from.x + 0.5 + (to.x - from.x) * step / 400.0 + (corner & 1 ? 0.03 : -0.03);
            double y = from.y + 0.5 + (to.y - from.y) * step / 400.0 + (corner & 2 ? 0.03 : -0.03);
            guint8 behaviour = rs_room_behaviour(board->room, (int)x, (int)y);
            if (behaviour != RS_FLOOR && behaviour != RS_PIT)
                return FALSE;
        }
    }
    return TRUE;
}

START_TEST(sight_is_mutual_and_includes_every_clear_line)
{
    int pairs = 0;
    for (guint32 seed = 0; seed < 6; seed++) {
        g_autoptr(RsRoom) room = random_room(seed, 14, 14, RS_DOOR);
        RsLevel level = {.room = room};
        RsBoard *here = rs_board_new(&level), *there = rs_board_new(&level);
        for (int i = 0; i < 14 * 14; i++) {
            RsPoint eye = {i % 14, i / 14};
            if (!rs_board_can_walk(here, eye))
                continue;
            rs_sight_look(here, eye, 8);
            for (int j = 0; j < i; j++) {
                RsPoint cell = {j % 14, j / 14};
                if (!rs_board_can_walk(here, cell))
                    continue;
                rs_sight_look(there, cell, 8);
                gboolean seen = rs_board_has(here, cell, RS_SQUARE_IN_SIGHT);
                pairs += seen;
                if (seen != rs_board_has(there, eye, RS_SQUARE_IN_SIGHT) ||
                    (!seen && rs_sight_reaches(cell.x - eye.x, cell.y - eye.y, 8) &&
                     line_is_clear(here, eye, cell)))
                    ck_abort_msg("seed %u: %d,%d and %d,%d", seed, eye.x, eye.y, cell.x, cell.y);
            }
        }
        rs_board_free(here);
        rs_board_free(there);
    }
    ck_assert_int_gt(pairs, 500);
}
END_TEST

START_TEST(reaching_the_end_of_a_lone_room_wins_and_later_keys_do_nothing)
{
    g_auto(Playing) playing = play_rows(GRID, "S.E.");
    press(playing.game, "lll.h");
    ck_assert_int_eq(playing.game->state, RS_STATE_VICTORY);
    ck_assert_int_eq(playing.game->turns, 2);
    assert_at(playing.game->player, 2, 0);
}
END_TEST

START_TEST(a_monster_chases_what_it_sees_round_a_pit_and_kills)
{
    write_game_data(ONLY_GOBLINS);
    g_auto(Playing) playing = play_rows(GRID, "S~M#M", "...##");
    RsGame *game = playing.game;
    press(game, "...");
    ck_assert_ptr_nonnull(rs_grid_monster_at(game, (RsPoint){0, 1}));
    ck_assert_ptr_nonnull(rs_grid_monster_at(game, (RsPoint){4, 0}));
    ck_assert_int_eq(game->player->health, 10);
    press(game, "..............");
    ck_assert_int_eq(game->state, RS_STATE_GAME_OVER);
    ck_assert_int_eq(game->player->health, 0);
    ck_assert_int_eq(game->turns, 13);
}
END_TEST

START_TEST(a_monster_behind_a_shut_door_stays_put)
{
    write_game_data(ONLY_GOBLINS);
    g_auto(Playing) playing = play_rows(GRID, "S+..M");
    press(playing.game, ".....");
    ck_assert_ptr_nonnull(rs_grid_monster_at(playing.game, (RsPoint){4, 0}));
}
END_TEST

START_TEST(the_best_weapon_adds_to_the_attack)
{
    write_game_data("{'monsters': {'post': {'health': 9, 'pace': 0}}}");
    g_auto(Playing) playing = play_rows(GRID, "at: 1,0 kind=dagger", "at: 2,0 kind=sword",
                                        "at: 3,0 kind=dagger", "at: 4,0 kind=post", "---", "SCCCM");
    press(playing.game, "llll");
    assert_names(playing.game->inventory, "sword ");
    ck_assert_int_eq(rs_grid_monster_at(playing.game, (RsPoint){4, 0})->health, 6);
    assert_at(playing.game->player, 3, 0);
}
END_TEST

START_TEST(spikes_hurt_a_chest_gives_and_a_potion_heals)
{
    write_game_data("{'tables': {'treasure': {'healing-potion': 1}}}");
    g_auto(Playing) playing = play_rows(GRID, "S^^C");
    RsGame *game = playing.game;
    press(game, "lllhl");
    ck_assert_int_eq(game->player->health, 7);
    assert_names(game->inventory, "healing-potion ");
    press(game, "21");
    ck_assert_int_eq(game->player->health, 10);
    ck_assert_int_eq(game->turns, 6);
    assert_names(game->inventory, "");
}
END_TEST

START_TEST(a_magic_map_reveals_the_level)
{
    g_auto(Playing) playing = play_rows(GRID, "at: 1,0 kind=magic-map", "---", "SC#..");
    press(playing.game, "l");
    ck_assert(!rs_board_has(playing.game->board, (RsPoint){4, 0}, RS_SQUARE_SEEN));
    press(playing.game, "1");
    ck_assert(rs_board_has(playing.game->board, (RsPoint){4, 0}, RS_SQUARE_SEEN));
}
END_TEST

START_TEST(hunger_kills_unless_the_game_is_peaceful)
{
    for (gboolean peaceful = FALSE; peaceful <= TRUE; peaceful++) {
        g_auto(Playing) playing = play_rows(((RsGameOptions){.peaceful = peaceful}), "S.");
        for (int turn = 0; turn < 2000; turn++)
            press(playing.game, ".");
        ck_assert_int_eq(playing.game->player->health, peaceful ? 10 : 0);
        ck_assert_int_eq(playing.game->fullness, peaceful ? 100 : 0);
    }
}
END_TEST

START_TEST(switched_off_monsters_come_back_where_they_stood)
{
    write_game_data(ONLY_GOBLINS);
    g_auto(Playing) playing = play_rows(((RsGameOptions){.peaceful = TRUE}), "S^M..");
    press(playing.game, "llll");
    ck_assert_int_eq(playing.game->player->health, 10);
    press(playing.game, "p");
    ck_assert_ptr_nonnull(rs_grid_monster_at(playing.game, (RsPoint){2, 0}));
    press(playing.game, ".p...");
    ck_assert_ptr_null(rs_grid_monster_at(playing.game, (RsPoint){3, 0}));
    ck_assert_int_eq(playing.game->player->health, 10);
}
END_TEST

START_TEST(a_full_inventory_leaves_loot_lying)
{
    g_autoptr(GString) data = g_string_new("{'items': {");
    g_autoptr(RsRoom) room = room_from_rows("SCCCCCCCCCC");
    for (int i = 1; i <= 10; i++) {
        g_autofree char *name = g_strdup_printf("gem%d", i);
        g_string_append_printf(data, "'%s': {'keywords': ['lootable']},", name);
        rs_room_set_property(room, i, 0, "kind", name);
    }
    write_game_data(g_string_append(data, "}}")->str);
    g_auto(Playing) playing = play_room(GRID, g_steal_pointer(&room));
    press(playing.game, "llllllllll");
    ck_assert_uint_eq(playing.game->inventory->len, 9);
    ck_assert_str_eq(rs_board_things(playing.game->board, (RsPoint){10, 0})->kind->name, "gem10");
}
END_TEST

START_TEST(play_goes_on_in_an_edited_room_with_the_slain_still_gone)
{
    write_game_data(ONLY_GOBLINS);
    g_auto(Playing) before = play_rows(GRID, "at: 2,0 kind=bread", "---", "SMC#..");
    press(before.game, "llll");
    g_auto(Playing) edited = play_rows(GRID, "at: 2,0 kind=bread", "---", "SMC.EM");
    g_autoptr(RsGame) game =
        rs_game_resume(before.game, edited.course->data, edited.dungeon, &(RsPoint){0, 0});
    assert_at(game->player, 2, 0);
    ck_assert_int_eq(game->player->health, 9);
    assert_names(game->inventory, "bread ");
    assert_names(game->in_play, "goblin ");
    press(game, "l");
    ck_assert_int_eq(game->turns, 5);
    assert_at(game->player, 3, 0);
}
END_TEST

TEST_SUITE(walls_pits_and_the_outside_block_and_cost_no_turn,
           a_door_hides_what_is_behind_it_and_opens_whole_in_the_same_step,
           sight_crosses_pits_reaches_eight_cells_and_is_remembered,
           sight_is_mutual_and_includes_every_clear_line,
           reaching_the_end_of_a_lone_room_wins_and_later_keys_do_nothing,
           a_monster_chases_what_it_sees_round_a_pit_and_kills,
           a_monster_behind_a_shut_door_stays_put, the_best_weapon_adds_to_the_attack,
           spikes_hurt_a_chest_gives_and_a_potion_heals, a_magic_map_reveals_the_level,
           hunger_kills_unless_the_game_is_peaceful,
           switched_off_monsters_come_back_where_they_stood, a_full_inventory_leaves_loot_lying,
           play_goes_on_in_an_edited_room_with_the_slain_still_gone)
