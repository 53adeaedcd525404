/* What lies on a level's cells besides things: passages, the signs on gates, the areas of triggers
 * and the icons of inert objects. */
#pragma once

#include "editor/play/stage.h"

/* Draws those in `cells` onto `picture`, which shows those cells. */
void rs_props_draw(const RsStage *stage, RsImage *picture, RsRect cells);
