/* The bot in grid mode. */
#include "play/bot.h"
#include "play/keyword.h"
#include "play/route.h"

/* How far it goes out of its way for loot. */
#define LOOT_STEPS 14

typedef enum {
    TO_LOOT,
    TO_SEEN_END,
    TO_UNSEEN,
    TO_END, /* the only one that goes over cells not yet seen */
} Seek;

typedef struct {
    const RsGame *game;
    Seek seek;
    gboolean careful; /* keeps off what hurts */
} Search;

static gboolean hurts(const RsGame *game, const RsThing *thing)
{
    const RsEffect *effect = rs_keyword_find_effect(game, thing, RS_ON_DISCARD, &rs_effect_damage);
    return effect && effect->aim < RS_AIM_NEAREST && !game->options.peaceful;
}

/* A wave's monsters count too, since the next wave or a reward may follow. */
static gboolean is_loot(const RsGame *game, const RsThing *thing)
{
    if (thing->key >= 0)
        return !thing->is_used;
    if (thing->kind->role == RS_ROLE_MONSTER)
        return thing->drawn && thing->wave && thing->entity;
    return !thing->discarded && rs_keyword_find_effect(game, thing, RS_ON_DISCARD, NULL) &&
           !rs_keyword_find_effect(game, thing, RS_ON_DISCARD, &rs_effect_damage);
}

static gboolean holds(const RsGame *game, RsPoint cell,
                      gboolean (*test)(const RsGame *, const RsThing *))
{
    for (RsThing *thing = rs_board_things(game->board, cell); thing; thing = thing->next_on_cell)
        if (test(game, thing))
            return TRUE;
    return FALSE;
}

static gboolean borders_unseen(const RsBoard *board, RsPoint cell)
{
    for (RsDirection way = RS_NORTH; way <= RS_WEST; way++) {
        RsPoint beside = rs_point_step(cell, way);
        if (rs_rect_contains(rs_room_bounds(board->room), beside.x, beside.y) &&
            !rs_board_has(board, beside, RS_SQUARE_SEEN))
            return TRUE;
    }
    return FALSE;
}

static RsFloodAnswer ask(RsPoint cell, gconstpointer data)
{
    const Search *search = data;
    const RsBoard *board = search->game->board;
    RsPoint exit;
    if (!rs_board_can_walk(board, cell) ||
        !rs_locks_is_harmless(board, rs_board_gate_at(board, cell)) ||
        rs_board_passage_at(board, cell, &exit) >= 0 ||
        (search->seek != TO_END && !rs_board_has(board, cell, RS_SQUARE_SEEN)) ||
        (search->careful && holds(search->game, cell, hurts)))
        return RS_FLOOD_BLOCKED;
    if (rs_board_is_end(board, cell))
        return search->seek == TO_LOOT ? RS_FLOOD_BLOCKED : RS_FLOOD_GOAL;
    if ((search->seek == TO_LOOT && holds(search->game, cell, is_loot)) ||
        (search->seek == TO_UNSEEN && borders_unseen(board, cell)))
        return RS_FLOOD_GOAL;
    return RS_FLOOD_OPEN;
}

static gboolean find_way(RsBot *bot, Seek seek, gboolean careful)
{
    Search search = {bot->game, seek, careful};
    RsDirection first = rs_random_between(&bot->random, RS_NORTH, RS_WEST);
    RsPoint cell;
    if (!rs_flood_search(bot->flood, bot->game->player->cell,
                         seek == TO_LOOT ? LOOT_STEPS : G_MAXINT, first, ask, &search, &cell))
        return FALSE;
    g_array_set_size(bot->way, 0);
    for (int steps = rs_flood_steps(bot->flood, cell); steps > 0; steps--) {
        g_array_append_val(bot->way, cell);
        RsDirection back = rs_random_between(&bot->random, RS_NORTH, RS_WEST);
        while (rs_flood_steps(bot->flood, rs_point_step(cell, back)) != steps - 1)
            back = (back + 1) % 4;
        cell = rs_point_step(cell, back);
    }
    return TRUE;
}

static gboolean explore(RsBot *bot)
{
    const RsBoard *board = bot->game->board;
    gboolean end_seen = rs_board_has(board, board->level->end, RS_SQUARE_SEEN);
    return find_way(bot, TO_LOOT, TRUE) || (end_seen && find_way(bot, TO_SEEN_END, TRUE)) ||
           find_way(bot, TO_UNSEEN, TRUE) || find_way(bot, TO_UNSEEN, FALSE) ||
           (rs_board_gate_count(board) && find_way(bot, TO_LOOT, FALSE));
}

/* A way is chosen again when it is done, or when what it was for has been seen or outbid. */
static gboolean way_holds(RsBot *bot, gboolean hurried)
{
    const RsGame *game = bot->game;
    guint loot = 0;
    for (guint i = 0; i < game->in_play->len && !hurried; i++)
        loot += is_loot(game, g_ptr_array_index(game->in_play, i));
    gboolean more_loot = loot > bot->noticed;
    bot->noticed = loot;
    if (!bot->way->len || more_loot)
        return FALSE;
    RsPoint goal = g_array_index(bot->way, RsPoint, 0);
    return rs_board_is_end(game->board, goal) ||
           (!hurried && (holds(game, goal, is_loot) || borders_unseen(game->board, goal)));
}

static char key_towards(const RsGame *game, RsPoint cell)
{
    for (RsDirection way = RS_NORTH; way <= RS_WEST; way++)
        if (rs_point_equal(rs_point_step(game->player->cell, way), cell))
            return rs_game_key(way);
    return 0;
}

/* Strikes the weakest monster in reach, or lets one that is two steps off come to it. */
static char fight_key(RsBot *bot)
{
    const RsGame *game = bot->game;
    const RsThing *weakest = NULL;
    gboolean one_comes = FALSE;
    RS_PTR_ARRAY_EACH (const RsThing, thing, game->in_play) {
        int distance = rs_thing_is_monster(thing) ? rs_thing_distance(game, thing) : 0;
        if (distance == 1 && (!weakest || thing->health < weakest->health))
            weakest = thing;
        one_comes |= distance == 2 && thing->alert;
    }
    bot->waited = !weakest && one_comes && !bot->waited;
    if (weakest)
        return key_towards(game, weakest->cell);
    return bot->waited ? RS_KEY_WAIT : 0;
}

static gboolean is_painful(const RsGame *game, RsPoint cell)
{
    return holds(game, cell, hurts);
}

/* The errand's next key; 0 once it is done, or the player has strayed from it. */
static char errand_key(RsBot *bot)
{
    GArray *moves = bot->errand;
    RsPoint cell = bot->game->player->cell;
    if (moves && moves->len > 1 &&
        rs_point_equal(g_array_index(moves, RsRouteMove, moves->len - 2).from, cell))
        g_array_set_size(moves, moves->len - 1);
    RsRouteMove move = moves ? g_array_index(moves, RsRouteMove, moves->len - 1) : (RsRouteMove){0};
    gboolean on_it = moves && rs_point_equal(move.from, cell);
    if (!on_it || moves->len == 1)
        g_clear_pointer(&bot->errand, g_array_unref);
    return (char)(on_it ? move.key : 0);
}

/* It opens a lock only on its way to a later step. */
static char begin_errand(RsBot *bot)
{
    g_autoptr(GArray) order = rs_locks_winning_order(bot->game);
    for (guint i = 0; order && !bot->errand && i < order->len; i++) {
        const RsOrderStep *step = &g_array_index(order, RsOrderStep, i);
        if (step->kind != RS_STEP_OPEN)
            bot->errand = rs_route_find(bot->game, order, step, is_painful);
    }
    g_array_set_size(bot->way, 0);
    return errand_key(bot);
}

char rs_bot_grid_key(RsBot *bot, gboolean hurried)
{
    const RsGame *game = bot->game;
    char key = fight_key(bot);
    if (!key)
        key = errand_key(bot);
    if (key)
        return key;
    GArray *way = bot->way;
    if (way->len && rs_point_equal(g_array_index(way, RsPoint, way->len - 1), game->player->cell))
        g_array_set_size(way, way->len - 1);
    if (way->len && !key_towards(game, g_array_index(way, RsPoint, way->len - 1)))
        g_array_set_size(way, 0);
    if (!way_holds(bot, hurried) && (hurried || !explore(bot)) && !find_way(bot, TO_END, TRUE) &&
        !find_way(bot, TO_END, FALSE))
        return (char)(rs_board_gate_count(game->board) ? begin_errand(bot) : 0);
    return key_towards(game, g_array_index(way, RsPoint, way->len - 1));
}
