/* What the level view draws over a level. */
#pragma once

#include "editor/viewport.h"
#include "session/recipe/key_colours.h"

/* Tints each room by when it opens, and numbers those stages from 1. */
void rs_level_marks_stages(RsViewport *viewport, GtkSnapshot *snapshot, const RsLevel *level);
/* Its keys, locks, one-way doors, secrets and passages, and the keys' names if `named`. */
void rs_level_marks_gates(RsViewport *viewport, GtkSnapshot *snapshot, const RsLevel *level,
                          RsKeyColours *colours, gboolean named);
/* The RsOrderStep of `order` as a numbered trail from the start: up to `last`, or all of them at
 * -1. */
void rs_level_marks_order(RsViewport *viewport, GtkSnapshot *snapshot, const RsLevel *level,
                          const GArray *order, int last);
