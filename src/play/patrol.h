/* Patrols in grid mode. A monster that is not hunting walks its route: round and round when the
 * route ends where it began, and else there and back. */
#pragma once

#include "play/game.h"

/* An empty array for `game->patrols`. */
GArray *rs_patrols_new(void);
/* `route` is the text of a path. One that cannot be read gives no patrol. */
void rs_patrol_add(RsGame *game, RsThing *monster, const char *route);
/* Adds an event under `parent` for each monster that walks this turn, and says whether any does. */
gboolean rs_patrols_walk(RsGame *game, RsEvent *parent);
