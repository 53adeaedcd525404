/* The bot in card mode. */
#include "play/bot.h"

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

/* The first door on the shortest way to the stairs, or unless hurried to any room not yet seen. */
static int next_room(const RsGame *game, gboolean hurried)
{
    const RsCards *cards = &game->cards;
    const GArray *links = game->board->level->links;
    g_autofree int *first_door = g_new0(int, cards->visited->len); /* its node, plus 1 */
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_val(queue, cards->node);
    first_door[cards->node] = cards->node + 1;
    for (guint next = 0; next < queue->len; next++) {
        int from = g_array_index(queue, int, next);
        for (guint i = 0; i < links->len; i++) {
            int node = rs_cards_beyond(&g_array_index(links, RsLink, i), from);
            if (node < 0 || first_door[node])
                continue;
            first_door[node] = next ? first_door[from] : node + 1;
            if (hurried ? node == cards->end_node : !g_array_index(cards->visited, gboolean, node))
                return first_door[node] - 1;
            g_array_append_val(queue, node);
        }
    }
    return -1;
}

/* The place among the choices of the one that it wants. */
static guint wanted_choice(RsBot *bot, gboolean hurried)
{
    const RsGame *game = bot->game;
    const RsCards *cards = &game->cards;
    const RsCardChoice *choices = &g_array_index(cards->choices, RsCardChoice, 0);
    /* The same for as long as it is pointing, which takes no turn. */
    guint32 whim = rs_hash_cell(game->options.seed, game->turns, game->depth);
    if (choices[0].type == RS_CHOICE_END)
        return 0;
    if (choices[0].type != RS_CHOICE_DOOR)
        return whim % cards->choices->len;
    hurried |= game->board->revealed;
    guint unseen = 0;
    while (!hurried && unseen < cards->choices->len &&
           !g_array_index(cards->visited, gboolean, choices[unseen].node))
        unseen++;
    if (unseen)
        return whim % unseen;
    int node = next_room(game, hurried);
    for (guint i = 0; i < cards->choices->len; i++)
        if (choices[i].node == node)
            return i;
    return 0;
}

char rs_bot_cards_key(RsBot *bot, gboolean hurried)
{
    const RsGame *game = bot->game;
    const RsThing *card = rs_game_first_in_play(game);
    if (game->cards.choices->len)
        return rs_game_key(wanted_choice(bot, hurried) == game->cards.chosen ? RS_NORTH : RS_EAST);
    if (!card)
        return 0;
    return rs_game_key(rs_thing_is_monster(card) && is_worth_fighting(game, card) ? RS_NORTH
                                                                                  : RS_EAST);
}
