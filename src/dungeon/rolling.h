/* Rooms that roll, in a dungeon. Their outline is the same in every roll, so one roll is measured,
 * and each placement rolls afresh. */
#pragma once

#include "dungeon/stock.h"

/* Moves a room that rolls to `entry->rolling`, and leaves its clearest roll as `entry->room`. One
 * that some roll would break is made unfit. */
void rs_rolling_prepare(RsStockRoom *entry);

/* The roll for one placement, with the stock's markers. */
RsRoom *rs_rolling_place(const RsStockRoom *entry, guint32 seed);
