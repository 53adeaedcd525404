/* A soft-lock, played out: the losing order that the proof finds, as the keys of a game. */
#pragma once

#include "session/play/playtest.h"

/* Begins the game again on the level at `depth`, on the grid and with no monsters.
 * rs_playtest_advance() then plays that level's losing order, until it ends or a key is pressed.
 * It fails, and leaves the game alone, when the level has no such order. */
gboolean rs_playtest_replay_soft_lock(RsPlaytest *playtest, int depth, GError **error);
