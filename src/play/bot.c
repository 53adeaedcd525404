#include "play/bot.h"

#include "play/keyword.h"

#define BOT_STREAM 0x626f74U
/* Turns on one level before it hurries, and turns beyond a walk over every cell and card
 * before it stops. */
#define PATIENCE 600
#define LAST_STRAW 5000
#define TURNS_A_CARD 8

RsBot *rs_bot_new(const RsGame *game)
{
    RsBot *bot = g_new0(RsBot, 1);
    bot->game = game;
    bot->random = rs_random_new(game->options.seed, BOT_STREAM);
    bot->depth = -1;
    bot->way = g_array_new(FALSE, FALSE, sizeof(RsPoint));
    return bot;
}

void rs_bot_free(RsBot *bot)
{
    g_clear_pointer(&bot->flood, rs_flood_free);
    g_clear_pointer(&bot->errand, g_array_unref);
    g_array_unref(bot->way);
    g_free(bot);
}

/* What using the thing would give of that effect; -1 when it has none. */
static int gain(const RsGame *game, const RsThing *thing, const RsEffectType *type)
{
    const RsEffect *effect = rs_keyword_find_effect(game, thing, RS_ON_USE, type);
    return effect ? rs_effect_amount(effect, thing) : -1;
}

static int count_monsters(const RsGame *game)
{
    int count = 0;
    for (guint i = 0; i < game->in_play->len; i++)
        count += rs_thing_is_monster(g_ptr_array_index(game->in_play, i));
    return count;
}

static gboolean is_needed(const RsGame *game, const RsThing *thing)
{
    const RsThing *player = game->player;
    int wounds = player->most_health - player->health;
    int heals = gain(game, thing, &rs_effect_heal);
    int feeds = gain(game, thing, &rs_effect_feed);
    const RsEffect *blast = rs_keyword_find_effect(game, thing, RS_ON_USE, &rs_effect_damage);
    if (blast)
        return blast->aim >= RS_AIM_NEAREST && count_monsters(game) >= 3;
    return (heals > 0 && wounds >= MIN(heals, player->most_health / 2) && wounds > 0) ||
           (feeds > 0 && (game->fullness + feeds <= game->data->fullness || !game->fullness)) ||
           (gain(game, thing, &rs_effect_reveal) >= 0 && !game->board->revealed);
}

static char item_key(const RsGame *game)
{
    RsSlot slots[RS_INVENTORY_SLOTS];
    int used = rs_thing_slots(game, slots);
    for (int i = 0; i < used; i++)
        if (is_needed(game, slots[i].thing))
            return (char)(RS_KEY_FIRST_SLOT + i);
    return 0;
}

char rs_bot_key(RsBot *bot)
{
    const RsGame *game = bot->game;
    const RsRoom *room = game->board->room;
    int spent = game->turns - game->arrival_turn;
    int work = room->width * room->height + TURNS_A_CARD * (int)game->cards.homes->len;
    if (rs_game_is_over(game) || spent > LAST_STRAW + work)
        return 0;
    if (bot->depth != game->depth) {
        bot->depth = game->depth;
        g_clear_pointer(&bot->flood, rs_flood_free);
        bot->flood = rs_flood_new(room);
        g_array_set_size(bot->way, 0);
        g_clear_pointer(&bot->errand, g_array_unref);
    }
    /* With nothing to fear it needs nothing, and an item that does not work cannot hold it up. */
    char key = game->options.peaceful && spent > PATIENCE ? 0 : item_key(game);
    if (key)
        return key;
    gboolean hurried = spent > PATIENCE || game->fullness < game->data->fullness / 4;
    return game->options.mode == RS_MODE_CARDS ? rs_bot_cards_key(bot, hurried)
                                               : rs_bot_grid_key(bot, hurried);
}

void rs_bot_play(RsGame *game, void (*stepped)(const RsGame *game, gpointer data), gpointer data)
{
    g_autoptr(RsBot) bot = rs_bot_new(game);
    for (char key; (key = rs_bot_key(bot));) {
        rs_game_press(game, key);
        if (stepped)
            stepped(game, data);
    }
}
