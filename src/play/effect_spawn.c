/* spawn: makes a new thing where another is; a monster takes the nearest free place. */
#include "play/action.h"
#include "play/effect.h"

static void spawn(RsGame *game, RsEvent *event)
{
    if (event->kind && event->kind->role == RS_ROLE_MONSTER && game->options.peaceful)
        return;
    RsThing *thing = rs_thing_new(game, event->kind, event->target->cell);
    if (thing && !rs_action_rules(game)->place(game, event, thing, event->target))
        rs_thing_put(game, thing, RS_ZONE_GRAVEYARD);
}

const RsEffectType rs_effect_spawn = {
    "spawn", {"spawn {kind}", spawn}, RS_AIM_SELF, .takes_thing = TRUE};
