/* drop: spawns a roll of the thing's drop table where it is. */
#include "play/effect.h"
#include "play/game.h"
#include "play/table.h"

static void drop(RsGame *game, RsEvent *event)
{
    event->kind = rs_table_roll(event->target->kind->drops, game->depth, &game->random);
    if (!event->kind)
        return;
    rs_game_say(game, "The %s drops: %s.", event->target->kind->title, event->kind->title);
    rs_event_add(
        game, event,
        (RsEvent){&rs_effect_spawn.event, event->subject, event->target, .kind = event->kind});
}

const RsEffectType rs_effect_drop = {"drop", {"{target} drops {kind}", drop}, RS_AIM_SELF};
