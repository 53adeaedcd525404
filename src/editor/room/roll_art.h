/* Rolls and slots as they are drawn. */
#pragma once

#include "editor/viewport.h"
#include "session/room/painter.h"

/* Stripes in the colours of a roll's outcomes. */
GtkWidget *rs_roll_swatch_new(const RsRoom *room, gunichar character, int size);
/* Hatches the rolled cells, and frames and names the slots. With `rims_only`, each cell's outcome
 * shows inside its hatching. */
void rs_roll_art_draw(RsPainter *painter, RsViewport *view, GtkSnapshot *snapshot,
                      gboolean rims_only);
