/* What lies over the game: health, fullness, level, minimap, messages and inventory.
 * A slot activates "play.press" with its key. */
#pragma once

#include "editor/play/stage.h"

#define RS_TYPE_HUD (rs_hud_get_type())
G_DECLARE_FINAL_TYPE(RsHud, rs_hud, RS, HUD, GtkBox)

void rs_hud_show(RsHud *self, const RsStage *stage);
