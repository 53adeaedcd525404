/* Art that is larger than a cell, for the roles of doors and walls. */
#pragma once

#include "session/theme/theme_slot.h"

/* Whether `cells` are long enough to be a whole wide door, and `role` is a part of one. */
gboolean rs_theme_door_is_whole(const char *role, RsRect cells);
/* Cuts such art in two for the door's ends, and takes its centre for the middle, so that it fits
 * doors of any width. `picture` is the sheet's. It is one undo step. */
void rs_theme_door_set_whole(RsThemeDocument *document, RsThemeSlot slot, const char *sheet,
                             const RsImage *picture, RsRect cells);

/* Gives a new tile for a south or west role the offset that lets it reach out of the room, and not
 * into it. The caller commits. */
void rs_theme_door_reach_out(RsThemeDocument *document, const char *role, const char *tile);
