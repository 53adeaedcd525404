/* Card mode's table: the room's name, the track, and what can be done with its first card. */
#pragma once

#include "editor/play/stage.h"

#define RS_TYPE_CARD_TABLE (rs_card_table_get_type())
G_DECLARE_FINAL_TYPE(RsCardTable, rs_card_table, RS, CARD_TABLE, GtkBox)

/* It borrows `stage` for good. */
void rs_card_table_show(RsCardTable *self, const RsStage *stage);
void rs_card_table_advance(RsCardTable *self, double seconds);
