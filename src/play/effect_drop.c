/* drop: spawns what the thing holds where it is, or else a roll of its drop table. */
#include "play/effect.h"
#include "play/game.h"
#include "play/objects.h"
#include "play/table.h"

static void spill(RsGame *game, RsEvent *event, const RsTable *table)
{
    const RsThingKind *kind = rs_table_roll(table, game->depth, &game->random);
    if (!kind)
        return;
    event->kind = event->kind ? event->kind : kind;
    rs_game_say(game, "The %s drops: %s.", event->target->kind->title, kind->title);
    rs_event_add(game, event,
                 (RsEvent){&rs_effect_spawn.event, event->subject, event->target, .kind = kind});
}

static void drop(RsGame *game, RsEvent *event)
{
    g_auto(GStrv) loot = rs_objects_loot(event->target);
    if (!loot)
        spill(game, event, event->target->kind->drops);
    for (char **name = loot; name && *name; name++) {
        const RsTable *table = rs_game_data_table(game->data, *name);
        if (table)
            spill(game, event, table);
        else
            rs_game_say(game, "The %s holds %s, which is inert.", event->target->kind->title,
                        *name);
    }
}

const RsEffectType rs_effect_drop = {"drop", {"{target} drops {kind}", drop}, RS_AIM_SELF};
