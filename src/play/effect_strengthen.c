/* strengthen: changes the thing's attack for good. */
#include "play/effect.h"
#include "play/game.h"

static void strengthen(RsGame *game, RsEvent *event)
{
    event->target->attack = CLAMP(event->target->attack + event->amount, 0, RS_GAME_MAX_NUMBER);
}

const RsEffectType rs_effect_strengthen = {"strengthen",
                                           {"{target} gains {amount} attack", strengthen},
                                           RS_AIM_SELF,
                                           .takes_amount = TRUE};
