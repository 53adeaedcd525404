/* reveal: shows the whole level on the map. */
#include "play/effect.h"
#include "play/game.h"

static void reveal(RsGame *game, RsEvent *event)
{
    rs_board_reveal(game->board, rs_room_bounds(game->board->room));
    game->board->revealed = TRUE;
    rs_game_say(game, "The %s reveals the level.", event->subject->kind->title);
}

const RsEffectType rs_effect_reveal = {"reveal", {"reveal the level", reveal}, RS_AIM_PLAYER};
