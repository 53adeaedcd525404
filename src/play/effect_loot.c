/* loot: puts the thing in the inventory, if a slot is free for it. */
#include "play/effect.h"
#include "play/game.h"

static void loot(RsGame *game, RsEvent *event)
{
    RsThing *thing = event->target;
    if (thing == game->player || thing->zone == RS_ZONE_INVENTORY || rs_thing_is_gone(thing))
        return;
    if (!rs_thing_fits(game, thing)) {
        rs_game_say(game, "You have no room for the %s.", thing->kind->title);
        return;
    }
    rs_thing_put(game, thing, RS_ZONE_INVENTORY);
    rs_game_say(game, "You pick up the %s.", thing->kind->title);
}

const RsEffectType rs_effect_loot = {"loot", {"{target} goes to the inventory", loot}, RS_AIM_SELF};
