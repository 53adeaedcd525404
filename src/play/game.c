#include "play/game.h"

#include "base/error.h"
#include "play/action.h"
#include "play/patrol.h"
#include "play/resume.h"
#include "play/waves.h"

#define DICE_STREAM 0x706c6179U

static const char direction_keys[] = {
    [RS_NORTH] = 'k', [RS_EAST] = 'l', [RS_SOUTH] = 'j', [RS_WEST] = 'h'};

const char *const rs_mode_names[] = {"grid", "cards", NULL};
const char *const rs_state_names[] = {
    "awaiting_input", "player_turn", "monster_turn", "next_level", "game_over", "victory", NULL};

static RsGame *game_new(const RsGameData *data, const RsDungeon *dungeon, RsGameOptions options)
{
    RsGame *game = g_new0(RsGame, 1);
    game->data = g_atomic_rc_box_acquire((gpointer)data);
    game->dungeon = dungeon;
    game->options = options;
    game->random = rs_random_new(options.seed, DICE_STREAM);
    game->things = g_ptr_array_new_with_free_func(g_free);
    game->inventory = g_ptr_array_new();
    game->stacks = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    game->in_play = g_ptr_array_new();
    game->graveyard = g_ptr_array_new();
    game->hunters = g_ptr_array_new();
    game->patrols = rs_patrols_new();
    game->inert = g_ptr_array_new();
    game->inert_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    rs_cards_init(&game->cards);
    rs_event_graph_init(&game->graph);
    game->player = rs_thing_new(game, data->player, (RsPoint){0, 0});
    game->fullness = data->fullness;
    return game;
}

static void finish_action(RsGame *game)
{
    while (game->graph.current)
        rs_game_go_on(game);
}

RsGame *rs_game_new(const RsGameData *data, const RsDungeon *dungeon, RsGameOptions options)
{
    RsGame *game = game_new(data, dungeon, options);
    game->keys = g_string_new(NULL);
    rs_action_free(game, (RsEvent){&rs_event_enter_level, .amount = 1});
    finish_action(game);
    return game;
}

RsGame *rs_game_resume(const RsGame *before, const RsGameData *data, const RsDungeon *dungeon,
                       const RsPoint *shift)
{
    RsGame *game = game_new(data, dungeon, before->options);
    rs_resume_player(game, before);
    rs_action_load_level(game, MIN(before->depth, (int)dungeon->levels->len - 1));
    if (shift)
        rs_resume_level(game, before, *shift);
    rs_game_say(game, "Play goes on from %d,%d.", game->player->cell.x, game->player->cell.y);
    rs_action_free(game, (RsEvent){rs_action_rules(game)->arrive, game->player});
    finish_action(game);
    return game;
}

void rs_game_free(RsGame *game)
{
    g_clear_pointer(&game->board, rs_board_free);
    g_clear_pointer(&game->flood, rs_flood_free);
    g_ptr_array_unref(game->things);
    g_ptr_array_unref(game->inventory);
    g_ptr_array_unref(game->stacks);
    g_ptr_array_unref(game->in_play);
    g_ptr_array_unref(game->graveyard);
    g_ptr_array_unref(game->hunters);
    g_clear_pointer(&game->waves, rs_waves_free);
    g_array_unref(game->patrols);
    g_ptr_array_unref(game->inert);
    g_hash_table_unref(game->inert_names);
    rs_cards_clear(&game->cards);
    rs_event_graph_clear(&game->graph);
    if (game->keys)
        g_string_free(game->keys, TRUE);
    for (int i = 0; i < RS_GAME_MESSAGES; i++)
        g_free(game->messages[i]);
    rs_game_data_unref(game->data);
    g_free(game);
}

char rs_game_key(RsDirection direction)
{
    return direction_keys[direction];
}

void rs_game_press(RsGame *game, char key)
{
    finish_action(game);
    if (rs_game_is_over(game))
        return;
    if (game->keys)
        g_string_append_c(game->keys, key);
    const char *direction = memchr(direction_keys, key, sizeof direction_keys);
    if (direction)
        rs_action_rules(game)->press_direction(game, (RsDirection)(direction - direction_keys));
    else
        rs_action_press(game, key);
    rs_game_go_on(game);
}

void rs_game_place(RsGame *game, RsPoint cell)
{
    finish_action(game);
    if (rs_game_is_over(game) || !rs_board_can_walk(game->board, cell))
        return;
    if (game->keys)
        g_string_free(g_steal_pointer(&game->keys), TRUE);
    rs_action_free(game, (RsEvent){&rs_event_enter_cell, game->player, .cell = cell});
    rs_game_go_on(game);
}

const RsEvent *rs_game_animation(const RsGame *game)
{
    return game->graph.current;
}

void rs_game_go_on(RsGame *game)
{
    if (rs_event_run(game) && !rs_game_is_over(game))
        game->state = RS_STATE_AWAITING_INPUT;
}

void rs_game_say(RsGame *game, const char *format, ...)
{
    char **message = &game->messages[game->message_count++ % RS_GAME_MESSAGES];
    g_free(*message);
    *message = RS_FORMAT_ARGUMENTS(format);
}

const char *rs_game_message(const RsGame *game, guint age)
{
    if (age >= MIN(game->message_count, RS_GAME_MESSAGES))
        return NULL;
    return game->messages[(game->message_count - 1 - age) % RS_GAME_MESSAGES];
}
