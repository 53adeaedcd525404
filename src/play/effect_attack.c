/* attack: strikes with the thing's own attack, which other keywords can react to. */
#include "play/effect.h"
#include "play/game.h"

static void attack(RsGame *game, RsEvent *event)
{
    if (!rs_thing_is_alive(event->subject) || !rs_thing_is_alive(event->target))
        return;
    rs_event_animate(game, event, RS_ANIMATION_STRIKE);
    rs_event_add(game, event,
                 (RsEvent){&rs_effect_damage.event, event->subject, event->target,
                           .amount = rs_thing_strength(game, event->subject)});
}

const RsEffectType rs_effect_attack = {
    "attack", {"{subject} attacks {target}", attack, RS_ON_ATTACK}, RS_AIM_PLAYER};
