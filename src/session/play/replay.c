#include "session/play/replay.h"

#include "base/error.h"
#include "play/route.h"

static RsGame *begin_on(const RsPlaytest *playtest, int depth, gboolean animated)
{
    RsGameOptions options = {playtest->game->options.seed, RS_MODE_GRID, .peaceful = TRUE};
    RsGame *game = rs_game_new(playtest->course->data, playtest->dungeon, options);
    for (int i = 0; i < depth; i++)
        rs_game_press(game, RS_KEY_SKIP);
    game->options.animated = animated;
    return game;
}

/* The order leaves some keys lying. */
static gboolean holds_key(const RsGame *game, RsPoint cell)
{
    const RsThing *thing = rs_board_things(game->board, cell);
    while (thing && (thing->key < 0 || thing->is_used))
        thing = thing->next_on_cell;
    return thing != NULL;
}

static void walk(RsGame *game, const GArray *order, const RsOrderStep *step, GString *keys)
{
    g_autoptr(GArray) moves = rs_route_find(game, order, step, holds_key);
    for (guint i = moves ? moves->len : 0; i > 0; i--) {
        char key = g_array_index(moves, RsRouteMove, i - 1).key;
        rs_game_press(game, key);
        g_string_append_c(keys, key);
    }
}

gboolean rs_playtest_replay_soft_lock(RsPlaytest *playtest, int depth, GError **error)
{
    if (depth < 0 || depth >= (int)playtest->dungeon->levels->len)
        return rs_error_at(error, NULL, 0, 0, "there is no level %d", depth + 1);
    g_autoptr(RsGame) rehearsal = begin_on(playtest, depth, FALSE);
    const RsGates *gates = rehearsal->board->gates;
    g_autoptr(RsProof) proof = gates ? rs_prove(gates, RS_PROOF_MAX_WORK) : NULL;
    if (!proof || proof->verdict != RS_SOFT_LOCK || !proof->losing->len)
        return rs_error_at(error, NULL, 0, 0, "level %d has no losing order to replay", depth + 1);
    g_string_truncate(playtest->script, 0);
    RS_ARRAY_EACH (const RsOrderStep, step, proof->losing)
        walk(rehearsal, proof->losing, step, playtest->script);
    g_autoptr(GArray) way_out = rs_locks_winning_order(rehearsal);

    RsGame *game = begin_on(playtest, depth, TRUE);
    game->watch = playtest->game->watch;
    game->watch_data = playtest->game->watch_data;
    rs_game_free(playtest->game);
    playtest->game = game;
    playtest->restarts++;
    playtest->began_peaceful = TRUE;
    playtest->progress = 0;
    playtest->last_word =
        way_out ? "The order is played. A secret, or a key that lay in the way, still leads on."
                : "The end is now out of reach.";
    g_autofree char *order = rs_steps_describe(proof->losing);
    rs_game_say(game, "The losing order: %s.", order);
    return TRUE;
}
