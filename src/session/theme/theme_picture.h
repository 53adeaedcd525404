/* The studio's pictures: of roles, of a tile on its cell, and of a rule's pattern. */
#pragma once

#include "model/room.h"
#include "session/theme/theme_pattern.h"
#include "session/theme/theme_slot.h"
#include "theme/roles.h"

/* The picture of a family's roles is a small room. */
RsPoint rs_theme_picture_size(RsRoleFamily family);
/* The roles that suit one of its cells, best first; NULL for a cell of another marker. The caller
 * frees the list. */
GStrv rs_theme_picture_roles(RsRoleFamily family, RsPoint cell);
/* A new picture, in cells of the theme's tile size. A role with no tile of its own is washed with
 * the marker's colour; a rule's `marker` is NULL. */
RsImage *rs_theme_picture_draw_roles(const RsThemeDocument *document, RsThemeSlot slot,
                                     RsRoleFamily family, const RsMarker *marker);

/* A new picture of one cell with that tile; empty when the theme has none of that name. */
RsImage *rs_theme_picture_draw_tile(const RsTheme *theme, const char *tile);
/* The same with all of the tile that lies within `reach` cells of its own, on a chequered ground.
 */
RsImage *rs_theme_picture_draw_art(const RsTheme *theme, const char *name, int reach,
                                   gint64 time_ms);

/* A new picture with square cells of `size` pixels. */
RsImage *rs_theme_picture_draw_pattern(const RsThemeDocument *document, int rule,
                                       const RsMarkers *markers, int size);
