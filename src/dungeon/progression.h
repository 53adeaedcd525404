/* The locks, keys and secret rooms of a level that has grown. Each key lies before its lock, and no
 * other way leads past a lock, so every order of play wins. */
#pragma once

#include "dungeon/growth.h"

extern const RsSetting rs_setting_locks, rs_setting_secrets;

/* Chooses them, once the growth has all its rooms, and takes away loops that would lead round a
 * lock. FALSE, with `growth->stuck`, when its shape has no place for them. */
gboolean rs_progression_choose(RsGrowth *growth);

/* Gives the level that was painted from the growth its keys, and its links their kinds. */
void rs_progression_mark(const RsGrowth *growth, RsLevel *level);

/* The name of the key to a lock, counted from 1. The caller frees it. */
char *rs_progression_key_name(int lock);
