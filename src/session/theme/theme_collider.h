/* A part's collider as points to drag, in pixels from its cell's top left. */
#pragma once

#include "session/theme/theme_field.h"

typedef struct {
    RsShapeType type; /* an inset is the rectangle of a cell that joins nothing */
    int count;        /* a box's two corners or a polygon's; 0 unless it is one shape */
    RsPoint points[RS_SHAPE_MAX_POINTS];
} RsColliderHandles;

RsColliderHandles rs_theme_collider_get(const RsThemeDocument *document, RsThemePart part);
/* Edits in a row with one `drag` are one undo step. A box with no area is not written. */
void rs_theme_collider_set(RsThemeDocument *document, RsThemePart part,
                           const RsColliderHandles *handles, gconstpointer drag);

/* The point within `reach` of `at`. With none, a polygon gains one there, on its nearest edge, if
 * it has room. Else -1. */
int rs_theme_collider_grab(RsColliderHandles *handles, RsPoint at, int reach);
/* A polygon keeps three. */
void rs_theme_collider_remove(RsColliderHandles *handles, int point);
