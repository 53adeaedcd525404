/* Teaching by example: the simplest rules that draw some cells as they were corrected, and leave
 * others alone. */
#pragma once

#include "model/room.h"

#include <cJSON.h>

typedef struct {
    const RsRoom *room; /* borrowed */
    RsPoint cell;
    const char *tile; /* borrowed: the tile it should have, or "none"; NULL when it is right */
} RsLesson;

/* For "everywhere like this": adds to `lessons` (RsLesson), as right, each cell of `room` whose
 * eight neighbours give it another shape than any corrected cell has. With no cell that is right,
 * the simplest rule takes every cell of the marker. */
void rs_teach_keep_unlike(GArray *lessons, const RsRoom *room);

/* A JSON list of rules on `layer`, to go before the theme's own: one for each tile, with the fewest
 * and nearest tests of the 5x5 cells around. Tiles whose cells look alike become variants in one
 * rule. Each rule has a "name", which the theme may have already. The caller deletes the list.
 *
 * A rule names a library's own marker only where a corrected cell is one, or nothing else tells
 * two cells apart. The theme needs an entry for it, even {}: `markers` (may be NULL) gets those
 * names, which the caller frees.
 *
 * It fails when nothing was corrected, or a corrected cell looks like one that is right. */
cJSON *rs_teach_rules(const GArray *lessons, const char *layer, GStrv *markers, GError **error);
