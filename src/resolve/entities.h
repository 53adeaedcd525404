/* A finished room's entities: the room's own (model/entity.h), with what the theme adds. */
#pragma once

#include "model/entity.h"
#include "resolve/finished.h"

/* Every entity (RsEntity): doors, those of markers row by row, objects, then those of rules. They
 * borrow from the room and the theme. */
GArray *rs_finished_entities(const RsFinished *finished);

/* The size of its box, in pixels. */
RsPlace rs_entity_size(const RsEntity *entity, const RsTheme *theme);
/* A polygon's corners (RsPlace) in the room's pixels; NULL for another shape. */
GArray *rs_entity_corners(const RsEntity *entity, const RsTheme *theme);
/* The collider (RsShape, in the room's pixels) that the theme gives the entity's kind, from the top
 * left of its box; or NULL. The shapes borrow from the theme. */
GArray *rs_entity_colliders(const RsEntity *entity, const RsTheme *theme);
