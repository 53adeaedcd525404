/* What Tiled's XML and JSON maps share: a room's colliders and entities as Tiled's objects. */
#pragma once

#include "formats/export/values.h"

/* The Tiled whose format we write. Excalibur refuses a map that names none. */
#define RS_TILED_VERSION "1.8.2"

/* Properties of ours, beside those in values.h. docs/export.md says what each holds. */
#define RS_KINDS_PROPERTY "roomsmith:kinds"
#define RS_GIVEN_PROPERTY "roomsmith:given"
#define RS_OFFSET_PROPERTY "roomsmith:offset"

/* The object layers, in their order. The first two are written even when empty. */
typedef enum {
    RS_TILED_COLLIDERS,
    RS_TILED_ENTITIES,
    RS_TILED_PATHS,
    RS_TILED_ENTITY_COLLIDERS,
    RS_TILED_LAYER_COUNT,
} RsTiledLayer;

extern const char *const rs_tiled_layer_names[RS_TILED_LAYER_COUNT];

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

/* In pixels. */
typedef struct {
    RsTiledLayer layer;
    guint id;
    const char *name, *type; /* a collider has no name */
    RsTiledShape shape;
    double x, y, width, height;
    GArray *points;     /* RsPlace, counted from x and y */
    GArray *properties; /* RsTiledProperty */
    guint entity;       /* in RS_TILED_ENTITIES: its place among the room's */
} RsTiledObject;

/* Appends one object to its layer. It may add properties first. */
typedef void (*RsTiledWrite)(RsExportRoom *export, RsTiledObject *object, RsBuffer *out);

/* What is written ahead of the map, whose first line has to count layers and objects. */
typedef struct {
    RsBuffer layers[RS_TILED_LAYER_COUNT]; /* but for the colliders, which may be millions */
    int layer_count;                       /* of those that the map has */
    guint next_id;
    GArray *properties; /* RsTiledProperty: the map's */
} RsTiledMap;

/* Colliders have the ids from 1, then come entities, then the rest. The result belongs to `export`,
 * until the next call. */
const RsTiledMap *rs_tiled_prepare(RsExportRoom *export, RsTiledWrite write);
void rs_tiled_write_colliders(RsExportRoom *export, RsTiledWrite write, RsBuffer *out);
gboolean rs_tiled_has_layer(const RsTiledMap *map, RsTiledLayer layer);

void rs_tiled_add_property(GArray *properties, const char *name, const char *type,
                           const char *text);
