/* An object: something that stands on a room's ground, as its `object:` line has it. Nothing here
 * is checked against the kinds, so that a room with a mistake still opens and saves. Its texts and
 * arrays are its own. */
#pragma once

#include "model/kinds.h"
#include "model/value.h"

#define RS_POLYGON_MAX_POINTS 1000
#define RS_NO_FACING (-1)

typedef enum {
    RS_OBJECT_POINT,
    RS_OBJECT_RECTANGLE,
    RS_OBJECT_ELLIPSE,
    RS_OBJECT_POLYGON,
} RsObjectShape;

typedef struct {
    char *kind;
    RsObjectShape shape;
    RsBox box;        /* a point's is 1x1 */
    GArray *points;   /* RsPlace: a polygon's corners, from the top left of `box`; else NULL */
    char *id;         /* the one that it was given, or NULL; its entity always has one */
    int facing;       /* an RsDirection, or RS_NO_FACING */
    char *when;       /* the roll that it is tied to, or NULL */
    GArray *values;   /* RsValue: its fields; never NULL */
    int line, column; /* as an RsValue's */
} RsObject;

/* A point with no values. */
RsObject rs_object_new(const char *kind, RsPlace place);
RsObject rs_object_copy(const RsObject *object);
void rs_object_clear(RsObject *object);
/* An empty array of RsObject that clears them. */
GArray *rs_objects_new(void);

/* Makes it the polygon with these `corners`, which count from the room's top left corner. */
void rs_object_set_polygon(RsObject *object, const RsPlace *corners, guint count);
/* Sets a field, or its "id", "facing" or "when". A NULL `value` removes it. A facing that is no
 * direction is kept among `values`, where the check finds it. */
void rs_object_set(RsObject *object, const char *key, const char *value);
/* What that set, or NULL. */
const char *rs_object_get(const RsObject *object, const char *key);

/* Whether it has several kinds ("grunt*3|eel|nothing"), or is tied to a roll. */
gboolean rs_object_rolls(const RsObject *object);
/* Its kind, or the first that is known of its several; or NULL. */
const RsKind *rs_object_kind(const RsObject *object, const RsKinds *kinds);

/* Moves and turns it, with its facing and the cells and paths among its values. */
void rs_object_move(RsObject *object, const RsKinds *kinds, const RsMove *move);
/* Whether its shape holds the point x,y, which counts from the room's top left corner. */
gboolean rs_object_covers(const RsObject *object, double x, double y);

/* "point", "rect", "ellipse" or "polygon". */
const char *rs_object_shape_name(RsObjectShape shape);
/* "object: grunt 2,1 wave=2". The caller frees it. */
char *rs_object_line(const RsObject *object);
