/* feed: changes the player's fullness. Hunger with none left costs health. */
#include "play/effect.h"
#include "play/game.h"

static void feed(RsGame *game, RsEvent *event)
{
    if (event->amount < 0 && game->options.peaceful) {
        event->amount = 0;
    } else if (event->amount < 0 && !game->fullness) {
        rs_game_say(game, "You are starving.");
        rs_event_add(game, event,
                     (RsEvent){&rs_effect_damage.event, event->subject, game->player, .amount = 1});
    } else if (event->amount > 0) {
        rs_game_say(game, "You eat the %s.", event->subject->kind->title);
    }
    game->fullness = CLAMP(game->fullness + event->amount, 0, game->data->fullness);
}

const RsEffectType rs_effect_feed = {
    "feed", {"fullness changes by {amount}", feed}, RS_AIM_PLAYER, .takes_amount = TRUE};
