/* The bot in card mode. */
#include "play/bot.h"
#include "play/locks.h"

/* It fights for the drop and the reward unless that costs more than running would. */
static gboolean is_worth_fighting(const RsGame *game, const RsThing *monster)
{
    int strength = rs_thing_strength(game, game->player);
    if (!strength)
        return FALSE;
    int blows_taken = (monster->health - 1) / strength;
    return blows_taken <= MAX(monster->kind->pace, 1) &&
           (!blows_taken || monster->attack < game->player->health);
}

/* With no `step` it keeps to harmless ways, and looks for the end or else for a new chamber. */
typedef struct {
    const GArray *order;
    const RsOrderStep *step;
    gboolean hurried, with_secrets;
} Goal;

static gboolean may_take(const RsBoard *board, Goal goal, const RsChamberWay *way)
{
    if (!goal.step)
        return rs_locks_is_harmless(board, way->gate);
    RsBar bar = rs_locks_bar(board, way->gate);
    return (goal.with_secrets || !rs_board_hides(board, way->gate)) &&
           (bar == RS_BAR_NONE ||
            (bar == RS_BAR_COSTS_KEY && rs_locks_order_opens(goal.order, goal.step, way->gate)));
}

static gboolean arrives(const RsGame *game, Goal goal, const RsChamberWay *way)
{
    const RsChambers *chambers = game->cards.chambers;
    const RsChamber *chamber = rs_chambers_get(chambers, way->to);
    if (!goal.step)
        return goal.hurried ? chamber->has_end : !chamber->is_visited;
    RsPoint cell = goal.step->beyond;
    if (goal.step->kind == RS_STEP_TAKE || goal.step->kind == RS_STEP_PULL)
        cell = rs_gates_key(game->board->gates, goal.step->index)->entity->cell;
    return way->to == rs_chambers_at(chambers, cell) && way->to != game->cards.chamber;
}

/* The first of the fewest ways that lead to the goal, or NULL. */
static const RsChamberWay *first_way(const RsGame *game, Goal goal)
{
    const RsCards *cards = &game->cards;
    g_autofree const RsChamberWay **firsts =
        g_new0(const RsChamberWay *, cards->chambers->all->len);
    g_autoptr(GArray) queue = RS_ARRAY_NEW(int, NULL);
    g_array_append_val(queue, cards->chamber);
    for (guint next = 0; next < queue->len; next++) {
        int from = g_array_index(queue, int, next);
        RS_ARRAY_EACH (const RsChamberWay, way, rs_chambers_get(cards->chambers, from)->ways) {
            if (!may_take(game->board, goal, way))
                continue;
            const RsChamberWay *first = next ? firsts[from] : way;
            if (arrives(game, goal, way))
                return first;
            if (!firsts[way->to] && way->to != cards->chamber) {
                firsts[way->to] = first;
                g_array_append_val(queue, way->to);
            }
        }
    }
    return NULL;
}

/* It opens a lock only on its way to a later step. */
static const RsChamberWay *planned_way(const RsGame *game)
{
    g_autoptr(GArray) order =
        rs_board_gate_count(game->board) ? rs_locks_winning_order(game) : NULL;
    const RsChamberWay *way = NULL;
    for (guint i = 0; order && !way && i < order->len; i++) {
        const RsOrderStep *step = &g_array_index(order, RsOrderStep, i);
        for (int secrets = FALSE; !way && step->kind != RS_STEP_OPEN && secrets <= TRUE; secrets++)
            way = first_way(game, (Goal){order, step, .with_secrets = secrets});
    }
    return way;
}

static const RsChamberWay *wanted_way(const RsGame *game, gboolean hurried, guint32 whim)
{
    const RsChambers *chambers = game->cards.chambers;
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    RS_ARRAY_EACH (RsChamberWay, way, rs_chambers_get(chambers, game->cards.chamber)->ways)
        if (!rs_chambers_get(chambers, way->to)->is_visited &&
            rs_locks_is_harmless(game->board, way->gate))
            g_ptr_array_add(fresh, way);
    if (fresh->len && !hurried)
        return g_ptr_array_index(fresh, whim % fresh->len);
    const RsChamberWay *way = first_way(game, (Goal){.hurried = hurried});
    return way ? way : planned_way(game);
}

static char choice_key(const RsGame *game, gboolean hurried)
{
    const RsCards *cards = &game->cards;
    const RsCardChoice *choices = (const RsCardChoice *)cards->choices->data;
    /* The same for as long as it is pointing, which takes no turn. */
    guint32 whim = rs_hash_cell(game->options.seed, game->turns, game->depth);
    guint wanted = 0;
    if (cards->choices->len && choices[0].type >= RS_CHOICE_ADD) {
        wanted = whim % cards->choices->len;
    } else if (!cards->choices->len || choices[0].type == RS_CHOICE_DOOR) {
        const RsChamberWay *way = wanted_way(game, hurried || game->board->revealed, whim);
        if (!way)
            return 0;
        while (wanted < cards->choices->len && choices[wanted].way != way)
            wanted++;
        if (wanted == cards->choices->len)
            return RS_KEY_WAIT; /* it is a secret */
    }
    return rs_game_key(wanted == cards->chosen ? RS_NORTH : RS_EAST);
}

char rs_bot_cards_key(RsBot *bot, gboolean hurried)
{
    const RsGame *game = bot->game;
    const RsThing *card = rs_game_first_in_play(game);
    if (!card || game->cards.choices->len)
        return choice_key(game, hurried);
    return rs_game_key(rs_thing_is_monster(card) && is_worth_fighting(game, card) ? RS_NORTH
                                                                                  : RS_EAST);
}
