/* A row of cards that slide in, close up and fly off. A click on one activates "play.press" with
 * the keys that take it. */
#pragma once

#include "editor/play/stage.h"

#define RS_TYPE_CARD_TRACK (rs_card_track_get_type())
G_DECLARE_FINAL_TYPE(RsCardTrack, rs_card_track, RS, CARD_TRACK, GtkWidget)

/* Shows the track, or the choices. It borrows `stage` for good. */
void rs_card_track_show(RsCardTrack *self, const RsStage *stage);
void rs_card_track_advance(RsCardTrack *self, double seconds);
