/* An object's place, size, shape and corners as fields, so that one form edits them with the rest.
 */
#pragma once

#include "model/room.h"

/* A polygon's: a path whose places lie between cells. */
extern const RsField rs_object_outline_corners;

/* Adds those (RsField) that `object` has. */
void rs_object_outline_add_fields(GPtrArray *fields, const RsRoom *room, const RsObject *object);
/* Whether `field` is one of them. */
gboolean rs_object_outline_has(const RsField *field);
/* The caller frees it. */
char *rs_object_outline_value(const RsObject *object, const RsField *field);
/* An error is a cause with no place. */
gboolean rs_object_outline_set(RsObject *object, const RsRoom *room, const RsField *field,
                               const char *text, GError **error);
