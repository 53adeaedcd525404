/* A level's spawn places: where a game may put a monster or an item. */
#pragma once

#include "dungeon/plan.h"
#include "model/flood.h"

/* Fills in `level->spawns`, once the start and end are painted. `steps` count from the start. */
void rs_spawns_choose(RsLevel *level, const RsPlan *plan, const RsFlood *steps, RsRandom *random);
