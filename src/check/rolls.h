/* The check of every roll of a room. Only real rolls report problems, so none is made up; goals
 * (roll_goals.h) say which rolls to try, so none is missed. */
#pragma once

#include "check/problem.h"

/* In cells looked at. Past it the answer is roll-unproven. */
#define RS_ROLLS_MAX_WORK 30000000
/* Of a room whose rolls are proven. */
#define RS_ROLLS_MAX_AREA (1024 * 1024)

/* The problems of all rolls, unsorted. `check` gives those of a plain room. */
GArray *rs_check_rolls(const RsRoom *room, RsProblemSet off,
                       GArray *(*check)(const RsRoom *plain, RsProblemSet off));
