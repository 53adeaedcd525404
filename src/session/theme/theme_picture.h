/* The studio's pictures: of roles, of a rule's pattern, and the sample room. */
#pragma once

#include "session/theme/theme_rule.h"
#include "session/theme/theme_slot.h"
#include "theme/roles.h"

RsRoleFamily rs_theme_picture_family(const RsMarker *marker);

/* The picture of a family's roles is a small room. */
RsPoint rs_theme_picture_size(RsRoleFamily family);
/* The roles that suit one of its cells, best first; NULL for a cell of another marker. The caller
 * frees the list. */
GStrv rs_theme_picture_roles(RsRoleFamily family, RsPoint cell);
/* The same for a cell, other than outside, of the sample room. */
GStrv rs_theme_picture_roles_in(const RsRoom *room, RsPoint cell);
/* A new picture, in cells of the theme's tile size. A role with no tile of its own is washed with
 * the marker's colour. */
RsImage *rs_theme_picture_draw_roles(const RsThemeDocument *document, const RsMarker *marker);

/* A new picture of one cell with that tile; empty when the theme has none of that name. */
RsImage *rs_theme_picture_draw_tile(const RsTheme *theme, const char *tile);

/* A new picture with square cells of `size` pixels. */
RsImage *rs_theme_picture_draw_pattern(const RsRulePattern *pattern, const RsMarkers *markers,
                                       int size);

/* A new room that has the usual roles and every marker of the set. */
RsRoom *rs_theme_picture_sample(const RsMarkers *markers);
