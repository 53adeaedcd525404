/* A graph that is long and thin. A round first drawing would leave it in a knot that springs cannot
 * undo, so it is drawn along a straight strip, which is then folded into rows. */
#pragma once

#include "dungeon/planar.h"
#include "model/move.h"

/* FALSE for a graph that is not long and thin. Else it sets the places of the nodes along a strip
 * that runs east, and the `corners` (by half) of the outside along its two edges. `unit` is the
 * usual length of a link. */
gboolean rs_strip_lay(const RsGraph *graph, const RsEmbedding *embedding, double unit,
                      RsPlace *places, RsPlace *corners);

/* Folds the strip to and fro into about a square around 0,0, with `space` between its rows. */
void rs_strip_fold(RsPlace *places, int count, double space, RsRandom *random);
