/* A marker's entry in a document, apart from its slots: its layout, what lies under it, its
 * collider.
 */
#pragma once

#include "session/theme/theme_document.h"
#include "theme/layout.h"

/* The entry's stock layout, or NULL. */
const RsLayout *rs_theme_marker_layout(const RsThemeDocument *document, const char *marker);
/* Draws the marker with the block whose top left is `cell`. */
void rs_theme_marker_place_layout(RsThemeDocument *document, const char *marker,
                                  const RsLayout *layout, const char *sheet, RsPoint cell);
/* Gives a box layout its 2x2 block of inner corners. */
void rs_theme_marker_place_inner(RsThemeDocument *document, const char *marker, RsPoint cell);

/* Whether floor is drawn under the marker. The caller commits. */
void rs_theme_marker_set_under(RsThemeDocument *document, const char *marker, gboolean floor);
/* Removes the theme's own entry, so that the marker is drawn as inherited or as what it behaves
 * as. */
void rs_theme_marker_clear(RsThemeDocument *document, const char *marker);

typedef enum {
    RS_COLLIDER_AS_USUAL, /* whole cells for walls and pits, else none */
    RS_COLLIDER_AS_NONE,
    RS_COLLIDER_AS_FULL,
    RS_COLLIDER_AS_RECT,
    RS_COLLIDER_AS_ELLIPSE,
    RS_COLLIDER_AS_OTHER, /* a polygon or several shapes; setting it changes nothing */
} RsColliderChoice;

/* `box`, in pixels, is the whole cell unless the collider is a rectangle or an ellipse. */
RsColliderChoice rs_theme_marker_collider(const RsThemeDocument *document, const char *marker,
                                          RsRect *box);
void rs_theme_marker_set_collider(RsThemeDocument *document, const char *marker,
                                  RsColliderChoice choice, RsRect box);
