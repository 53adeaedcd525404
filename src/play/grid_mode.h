/* Who stands where in grid mode. */
#pragma once

#include "play/game.h"

/* The living monster on the cell, or NULL. */
RsThing *rs_grid_monster_at(const RsGame *game, RsPoint cell);
/* Whether `monster` could step there. */
gboolean rs_grid_is_free(const RsGame *game, const RsThing *monster, RsPoint cell);
/* Gives a monster that is not on the board the nearest free cell, if its own is taken. FALSE when
 * there is none. */
gboolean rs_grid_make_way(RsGame *game, RsThing *monster);
/* Its subject steps to `cell`, if that is still free. */
extern const RsEventType rs_event_monster_moves;
/* Makes the things in sight the ones in play, and draws the new ones under `parent`. */
void rs_grid_notice(RsGame *game, RsEvent *parent);
