/* Objects as the canvas draws them: icons, areas, routes, reference arrows and labels. */
#pragma once

#include "editor/viewport.h"
#include "session/room/painter.h"

/* What one viewport keeps from frame to frame. Objects that stand still are drawn once, so that the
 * cost of a frame does not grow with their number. */
typedef struct RsObjectLayer RsObjectLayer;

RsObjectLayer *rs_object_layer_new(void);
void rs_object_layer_free(RsObjectLayer *layer);
/* The objects of the painter's room, and over them what its tool is about to do. */
void rs_object_layer_draw(RsObjectLayer *layer, RsPainter *painter, RsViewport *view,
                          GtkSnapshot *snapshot);
