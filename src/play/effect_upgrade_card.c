/* upgrade-card: turns the first of the player's cards that has an upgrade into it. A reward
 * names the card. */
#include "play/effect.h"
#include "play/game.h"

static void upgrade_card(RsGame *game, RsEvent *event)
{
    GPtrArray *own = game->cards.own;
    for (guint i = 0; i < own->len; i++) {
        const RsThingKind *kind = g_ptr_array_index(own, i);
        if (kind->upgrade && (!event->kind || event->kind == kind)) {
            event->kind = kind;
            own->pdata[i] = (gpointer)kind->upgrade;
            rs_game_say(game, "Your %s is upgraded: %s.", kind->title, kind->upgrade->title);
            return;
        }
    }
}

const RsEffectType rs_effect_upgrade_card = {
    "upgrade-card", {"upgrade {kind} for later decks", upgrade_card}, RS_AIM_PLAYER};
