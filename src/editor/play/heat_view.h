/* Where the bot walked and died in many games of one dungeon, level by level, with their figures.
 */
#pragma once

#include "session/play/playtest.h"

#include <gtk/gtk.h>

#define RS_TYPE_HEAT_VIEW (rs_heat_view_get_type())
G_DECLARE_FINAL_TYPE(RsHeatView, rs_heat_view, RS, HEAT_VIEW, GtkBox)

/* Has the bot play the dungeon of `playtest` in the background. It keeps nothing of `playtest`. */
void rs_heat_view_start(RsHeatView *self, const RsPlaytest *playtest);
/* Ends the bot's work, and lets go of its results. */
void rs_heat_view_stop(RsHeatView *self);
