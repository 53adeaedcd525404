/* A finished room's colliders, worked out when asked for. */
#pragma once

#include "resolve/finished.h"

/* The colliders (RsShape, in the room's pixels) of the cells in `region`. Rectangles that continue
 * each other are merged. The shapes borrow from the theme. */
GArray *rs_finished_colliders(const RsFinished *finished, RsRect region);

/* The widest gap, in pixels, that the theme leaves between the colliders of a straight wall; 0 for
 * none. `across` says whether that wall runs east to west. */
int rs_theme_wall_gap(const RsTheme *theme, gboolean *across);
