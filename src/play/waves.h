/* Waves. Each placed room of a level has its own, and so has a lone room. A wave that a trigger
 * names waits for it; any other begins once those before it are cleared. */
#pragma once

#include "play/game.h"

RsWaves *rs_waves_new(void);
void rs_waves_free(RsWaves *waves);

/* Makes `thing`, whose `home` says in which room, a member of a wave. */
void rs_waves_enlist(RsGame *game, RsThing *thing, int number);
/* Makes `trigger`, which has an object, start that wave of its room. */
void rs_waves_tie(RsGame *game, RsThing *trigger, int number);
/* Once all are enlisted and tied: brings on each room's first wave, with no event. */
void rs_waves_open(RsGame *game);
/* For a resumed game: brings on the wave that holds `thing`, with no event. */
void rs_waves_restore(RsGame *game, const RsThing *thing);

/* Each adds its events under `parent`, if there is anything to do. */

/* Begins the waves that are due. */
gboolean rs_waves_follow(RsGame *game, RsEvent *parent);
/* Springs the triggers whose areas hold the player's cell. */
void rs_waves_tread(RsGame *game, RsEvent *parent);
/* Springs `thing`, if it is a trigger. */
void rs_waves_spring(RsGame *game, RsEvent *parent, RsThing *thing);
