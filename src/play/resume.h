/* Carrying a game over to edited data and rooms, for rs_game_resume(). */
#pragma once

#include "play/game.h"

void rs_resume_player(RsGame *game, const RsGame *before);
/* For a fresh level, which has moved by `shift`. */
void rs_resume_level(RsGame *game, const RsGame *before, RsPoint shift);
