/* A row of cards that slide in, close up and fly off. A click on one activates "play.press" with
 * the keys that take it. */
#pragma once

#include "editor/play/stage.h"

#define RS_TYPE_TRACK (rs_track_get_type())
G_DECLARE_FINAL_TYPE(RsTrack, rs_track, RS, TRACK, GtkWidget)

/* Shows the track, or the choices. It borrows `stage` for good. */
void rs_track_show(RsTrack *self, const RsStage *stage);
void rs_track_advance(RsTrack *self, double seconds);
