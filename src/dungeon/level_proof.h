/* Proving a level on its cells. */
#pragma once

#include "dungeon/plan.h"
#include "model/flood.h"

extern const RsSetting rs_setting_checks_off;

/* Fails at a code in the level's or the recipe's "checks_off" that does not exist. */
gboolean rs_level_check_codes(RsJson checks_off, GError **error);

/* The steps from the start, through passages and with every lock open. */
RsFlood *rs_level_measure_steps(const RsLevel *level, gboolean with_secrets);

/* Sets the finished level's `proof`, `refusal` and stages, adds the keys of its rooms to its own,
 * and warns of rooms that cannot be entered. */
void rs_level_prove(RsLevel *level, const RsPlan *plan);
