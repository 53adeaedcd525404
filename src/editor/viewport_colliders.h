/* The collider overlay. */
#pragma once

#include "editor/viewport.h"

/* Adds the shape's outline, in the room's pixels, to the current path. */
void rs_colliders_trace(cairo_t *cairo, const RsShape *shape);

/* For overlays: the colliders of the cells that show, pits in blue and the rest in red. It draws
 * nothing when there is no theme. */
void rs_viewport_draw_colliders(RsViewport *self, GtkSnapshot *snapshot);
