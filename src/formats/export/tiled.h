/* What Tiled's XML and JSON maps share: a room's colliders and entities as Tiled's objects. */
#pragma once

#include "formats/export/values.h"

/* The Tiled whose format we write. Excalibur refuses a map that names none. */
#define RS_TILED_VERSION "1.8.2"

typedef enum {
    RS_TILED_POINT,
    RS_TILED_RECT,
    RS_TILED_ELLIPSE,
    RS_TILED_POLYGON,
    RS_TILED_POLYLINE,
} RsTiledShape;

typedef struct {
    const char *name;
    const char *type;      /* Tiled's word for it; NULL for a string */
    const char *text;      /* as TMX has it */
    const char *enum_name; /* or NULL */
} RsTiledProperty;

typedef struct {
    double x, y;
} RsTiledPoint;

/* In pixels. */
typedef struct {
    guint id;
    const char *name, *type; /* a collider has no name */
    RsTiledShape shape;
    double x, y, width, height;
    GArray *points;     /* RsTiledPoint, counted from x and y */
    GArray *properties; /* RsTiledProperty */
    int entity;         /* its place among the room's entities, or -1 */
} RsTiledObject;

/* Appends one object to its layer. It may add properties first. */
typedef void (*RsTiledWrite)(RsExportRoom *export, RsTiledObject *object, RsBuffer *out);

/* The objects of the layers `entities` and `paths`, written ahead of the map, whose first line has
 * to say how many there are. */
typedef struct {
    RsBuffer entities, paths;
    guint next_id;
} RsTiledLayers;

/* Colliders have the ids from 1, then come entities, then paths. The result belongs to `export`,
 * until the next call. */
const RsTiledLayers *rs_tiled_write_entities(RsExportRoom *export, RsTiledWrite write);
void rs_tiled_write_colliders(RsExportRoom *export, RsTiledWrite write, RsBuffer *out);

/* The map's RsTiledProperty. The caller frees the array; its text lasts until the room ends. */
GArray *rs_tiled_map_properties(RsExportRoom *export);
void rs_tiled_add_property(GArray *properties, const char *name, const char *type,
                           const char *text);
