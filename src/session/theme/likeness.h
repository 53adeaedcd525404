/* What "everywhere like this" means: which cells are like a corrected one. The first of `lessons`
 * (RsLesson) is that correction's, and those that are added get its tile. */
#pragma once

#include "session/theme/theme_teaching.h"

/* Whether a cell has the corrected one's role. Floors and pits also go by what lies beside them,
 * since a shadow falls from a wall and not from a pit. */
gboolean rs_likeness_holds(const RsCorrection *correction, const RsRoom *room, RsPoint cell);

/* Each change to one cell around the corrected one that leaves its role as it is, as a small room
 * in `rooms`. They keep a rule from resting on cells that fit by chance. A door's role goes by
 * cells beyond a rule's reach. */
void rs_likeness_add_variations(GArray *lessons, const RsCorrection *correction, GPtrArray *rooms);

/* The room's cells that have the corrected one's role. What stands on floor counts as floor, unless
 * the rule would take the place of its own tile. */
void rs_likeness_add_cells(GArray *lessons, const RsTheme *theme, const RsCorrection *correction,
                           const RsRoom *room);
