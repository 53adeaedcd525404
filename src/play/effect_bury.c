/* bury: sends the thing to the graveyard, without a death. */
#include "play/effect.h"
#include "play/game.h"

static void bury(RsGame *game, RsEvent *event)
{
    rs_thing_put(game, event->target, RS_ZONE_GRAVEYARD);
}

const RsEffectType rs_effect_bury = {"bury", {"{target} goes to the graveyard", bury}, RS_AIM_SELF};
