/* heal: gives health back, up to what the thing began with. */
#include "play/effect.h"
#include "play/game.h"

static void heal(RsGame *game, RsEvent *event)
{
    RsThing *target = event->target;
    event->amount = CLAMP(event->amount, 0, target->most_health - target->health);
    target->health += event->amount;
    if (target == game->player && event->amount)
        rs_game_say(game, "The %s heals you by %d.", event->subject->kind->title, event->amount);
}

const RsEffectType rs_effect_heal = {
    "heal", {"{target} heals by {amount}", heal}, RS_AIM_PLAYER, .takes_amount = TRUE};
