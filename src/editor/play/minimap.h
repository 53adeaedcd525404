/* The level as the player knows it, as large as fits. Of a large one, the part around them. */
#pragma once

#include "editor/play/stage.h"

#define RS_TYPE_MINIMAP (rs_minimap_get_type())
G_DECLARE_FINAL_TYPE(RsMinimap, rs_minimap, RS, MINIMAP, GtkWidget)

/* It borrows `stage` for good. */
void rs_minimap_show(RsMinimap *self, const RsStage *stage);
