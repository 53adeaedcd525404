/* wield: makes the thing the player's weapon, if it is better. The worse one is buried. */
#include "play/effect.h"
#include "play/game.h"

static void wield(RsGame *game, RsEvent *event)
{
    RsThing *thing = event->target;
    RsThing *old = game->weapon;
    if (thing == game->player || thing == old || rs_thing_is_gone(thing))
        return;
    if (old && old->attack >= thing->attack) {
        rs_game_say(game, "The %s is no better than your %s.", thing->kind->title,
                    old->kind->title);
        rs_event_add(game, event, (RsEvent){&rs_effect_bury.event, thing, thing});
        return;
    }
    if (old)
        rs_thing_put(game, old, RS_ZONE_GRAVEYARD);
    if (!rs_thing_fits(game, thing))
        return;
    rs_thing_put(game, thing, RS_ZONE_INVENTORY);
    game->weapon = thing;
    rs_game_say(game, "You wield the %s.", thing->kind->title);
}

const RsEffectType rs_effect_wield = {"wield", {"wield {target}", wield}, RS_AIM_SELF};
