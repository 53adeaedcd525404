/* One card: a thing on the track, or a choice at the end of a deck. */
#pragma once

#include "editor/play/stage.h"

#define RS_CARD_WIDTH 156
#define RS_CARD_HEIGHT 236

#define RS_TYPE_CARD (rs_card_get_type())
G_DECLARE_FINAL_TYPE(RsCard, rs_card, RS, CARD, GtkBox)

void rs_card_show_thing(RsCard *self, const RsStage *stage, const RsThing *thing);
void rs_card_show_choice(RsCard *self, const RsStage *stage, const RsCardChoice *choice);
