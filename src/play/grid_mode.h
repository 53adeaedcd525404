/* Who stands where in grid mode. */
#pragma once

#include "play/game.h"

/* The living monster on the cell, or NULL. */
RsThing *rs_grid_monster_at(const RsGame *game, RsPoint cell);
/* Whether a monster could step there. */
gboolean rs_grid_is_free(const RsGame *game, RsPoint cell);
/* Makes the things in sight the ones in play, and draws the new ones under `parent`. */
void rs_grid_notice(RsGame *game, RsEvent *parent);
