/* add-card: gives the player a card for every later deck, up to the most that can be owned. */
#include "play/effect.h"
#include "play/game.h"

static void add_card(RsGame *game, RsEvent *event)
{
    if (!event->kind || (int)game->cards.own->len >= game->data->cards.own)
        return;
    g_ptr_array_add(game->cards.own, (gpointer)event->kind);
    rs_game_say(game, "Later decks will hold your %s.", event->kind->title);
}

const RsEffectType rs_effect_add_card = {
    "add-card", {"add {kind} to later decks", add_card}, RS_AIM_PLAYER, .takes_thing = TRUE};
