/* The studio's sample room. */
#pragma once

#include "model/room.h"

/* A new room with every marker of the set, every role of walls and pits, and doors of each facing
 * and of widths 1 to 3, in thin and thick walls. */
RsRoom *rs_theme_sample_new(const RsMarkers *markers);
