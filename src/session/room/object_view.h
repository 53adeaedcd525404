/* How the canvas tells objects apart by a field: by label, by colour, or by showing only some. */
#pragma once

#include "model/room.h"

/* It owns its texts. Each is a field's name, "id" or "facing"; or NULL. */
typedef struct {
    char *label_by, *colour_by;
    char *only_by, *only; /* the field, and the value that shows */
    gboolean is_hidden;   /* no object shows */
} RsObjectView;

void rs_object_view_clear(RsObjectView *view);

/* The object's value in its clean form, else the default, else NULL. The caller frees it. */
char *rs_object_view_value(const RsRoom *room, const RsObject *object, const char *field);
/* An object whose kind lacks the field `only_by` shows too. */
gboolean rs_object_view_shows(const RsObjectView *view, const RsRoom *room, const RsObject *object);
/* Whether it shows for that reason alone, and so is drawn faintly. */
gboolean rs_object_view_dims(const RsObjectView *view, const RsRoom *room, const RsObject *object);

/* The fields that the room's objects have, but for cells and paths, and the values that one of them
 * takes there. Both are sorted, numbers by their size. The caller frees them. */
GStrv rs_object_view_fields(const RsRoom *room);
GStrv rs_object_view_values(const RsRoom *room, const char *field);

/* Whether it is drawn and resized as an area. */
gboolean rs_object_view_is_area(const RsRoom *room, const RsObject *object);
