/* Two things that many sheets' walls need, each written as ordinary rules in one undo step. */
#pragma once

#include "session/theme/theme_slot.h"

/* Whether floor lies under the marker, and is not trimmed yet. */
gboolean rs_theme_wall_can_trim(const RsThemeDocument *document, const char *marker);
/* Under a wall that is narrower than its cell, draws only the half of the floor that lies inside
 * the room. It fails while the floor has no plain tile. */
gboolean rs_theme_wall_trim_floor(RsThemeDocument *document, const char *marker, GError **error);

/* Whether the marker has a face, and a layout for its top. */
gboolean rs_theme_wall_can_raise(const RsThemeDocument *document, const char *marker);
/* Draws the top on every cell, half a cell higher, and makes the face a rule beneath it. A wall one
 * cell thick then has both. */
void rs_theme_wall_raise_top(RsThemeDocument *document, const char *marker);
