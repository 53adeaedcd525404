/* One map of another tool, as that tool has it: layers, tiles, objects and properties. Every
 * importer of a tile format fills these, and legends, objects and learning all work from them.
 *
 * Places are in pixels from the top left of the room that the map becomes, with y downwards. What a
 * format keeps on a group of layers (offset, opacity, tint, visibility) is folded into its layers.
 * Every string and array belongs to the struct that holds it; no array is NULL. */
#pragma once

#include "base/image.h"

typedef enum {
    RS_MAP_TEXT,
    RS_MAP_INT,
    RS_MAP_FLOAT,
    RS_MAP_BOOL,   /* "true" or "false" */
    RS_MAP_COLOUR, /* "#rrggbb" or "#aarrggbb" */
    RS_MAP_CELL,   /* "x,y", in the room's cells */
    RS_MAP_REF,    /* the `id` of an object */
    RS_MAP_ENUM,   /* a value of the enum `enum_name` */
} RsMapType;

/* A property, or in a class the declaration of one, whose values are then its default. */
typedef struct {
    char *name; /* a member of a nested value is "outer.inner" */
    RsMapType type;
    char *enum_name; /* or NULL */
    gboolean is_list;
    GPtrArray *values; /* char *: none for a property that is not set, and one unless `is_list` */
    gboolean has_min, has_max;
    double min, max;
} RsMapProperty;

typedef enum {
    RS_MAP_POINT,
    RS_MAP_RECTANGLE,
    RS_MAP_ELLIPSE,
    RS_MAP_POLYGON,
    RS_MAP_POLYLINE,
} RsMapShape;

typedef struct {
    double x, y;
} RsMapPoint;

/* A tile as it is placed. */
typedef struct {
    guint32 tile : 29; /* a place in the catalogue's `tiles`; 0 is no tile */
    guint32 turn : 3;  /* RsTurn */
} RsMapCell;

/* An object, an entity, or a collision shape of a tile. A template's values are filled in. */
typedef struct {
    char *id;         /* what a RS_MAP_REF names it by; or NULL */
    char *name;       /* or NULL */
    char *class_name; /* its own, or else its tile's; or NULL */
    RsMapShape shape;
    double x, y, width, height; /* the box around it, before it is rotated */
    GArray *points;             /* RsMapPoint: of a polygon or polyline, placed as the box is */
    double rotation;            /* in degrees, clockwise, about `pivot` */
    RsMapPoint pivot;
    RsMapCell picture;       /* the tile that is stretched over the box, if any */
    gboolean has_fixed_size; /* the box is only the size of its sprite, so it is no area */
    gboolean visible;
    GPtrArray *properties; /* RsMapProperty */
} RsMapObject;

typedef struct {
    char *name;
    int tile_width, tile_height, margin, spacing, columns;
    char *image; /* the path of its sheet; NULL when each tile has a picture of its own, or none */
    gboolean has_colour_key;
    guint32 colour_key;    /* 0xrrggbb: the colour that stands for transparent */
    RsPoint offset;        /* added to where its tiles are drawn */
    guint32 first_id;      /* the number that the map gives its first tile; 0 if it has none */
    gboolean is_markers;   /* the marker set of one of our exports */
    GPtrArray *properties; /* RsMapProperty */
} RsMapTileset;

typedef struct {
    guint32 tile; /* a place in the catalogue's `tiles` */
    int milliseconds;
} RsMapFrame;

typedef struct {
    const RsMapTileset *tileset; /* never NULL, though it may be one that could not be read */
    int id;                      /* within the tileset */
    char *class_name;            /* or NULL */
    char *image;                 /* the path of its picture; NULL when it has none */
    RsRect rect;                 /* its part of that picture; empty for all of it */
    GPtrArray *properties;       /* RsMapProperty */
    GPtrArray *colliders;        /* RsMapObject, from the tile's top left */
    GArray *frames;              /* RsMapFrame: its animation, or none */
    gboolean is_invisible;       /* it is meant to have no picture, and is not drawn */
    gboolean is_centred;         /* its middle lies on that of its cell, plus `shift` */
    RsMapPoint shift;            /* which turns with the tile */
} RsMapTile;

/* What a project declares of a class of objects. */
typedef struct {
    char *name;
    gboolean has_colour;
    guint32 colour;
    gboolean is_area;
    GPtrArray *fields; /* RsMapProperty */
    GPtrArray *tags;   /* char *, or NULL for one that is no text */
} RsMapClass;

typedef struct {
    char *name;
    GPtrArray *values; /* char * */
} RsMapEnum;

/* What the maps of one file share. */
typedef struct {
    GPtrArray *tilesets;   /* RsMapTileset */
    GPtrArray *tiles;      /* RsMapTile: those in use, and their frames. Place 0 is NULL. */
    GPtrArray *classes;    /* RsMapClass */
    GPtrArray *enums;      /* RsMapEnum */
    GPtrArray *map_fields; /* RsMapProperty: what it declares of the maps' own properties */
    GHashTable *places;    /* for rs_map_catalogue_tile() */
} RsMapCatalogue;

/* A tile at a place of its own. */
typedef struct {
    RsMapCell cell;
    RsPoint at;     /* the top left of its picture, once turned */
    double opacity; /* from 0 to 1; the layer's applies as well */
} RsMapPlacement;

typedef enum {
    RS_MAP_TILE_LAYER,
    RS_MAP_VALUE_LAYER, /* LDtk's IntGrid: a number a cell, and perhaps tiles drawn from those */
    RS_MAP_OBJECT_LAYER,
    RS_MAP_IMAGE_LAYER,
} RsMapLayerType;

/* What a number of a value layer is called. */
typedef struct {
    int value;
    char *name; /* or NULL */
    gboolean has_colour;
    guint32 colour;
} RsMapValue;

typedef struct {
    char *name; /* "group/name", or "name"; two layers may share one */
    RsMapLayerType type;
    gboolean visible;
    double opacity;
    RsPixel tint;          /* multiplies its tiles; opaque white for none */
    RsPoint offset;        /* of the top left of its cell 0,0 */
    RsPoint art_offset;    /* moves its pictures, and not its cells */
    GPtrArray *properties; /* RsMapProperty */

    /* Its grid, which need not be the map's. */
    int cell_width, cell_height, width, height;
    /* Row by row, or NULL. A tile that is not centred stands on the bottom left of its cell, plus
     * its tileset's `offset`. rs_map_layer_placements() works that out. */
    RsMapCell *cells;
    /* RsMapPlacement: tiles drawn after `cells`, in this order, since they lie on another tile, off
     * the grid, or are see-through. `offset` is not yet added to them. */
    GArray *stacked;

    guint32 *values;     /* of a value layer, row by row; else NULL */
    GArray *value_names; /* RsMapValue */
    GPtrArray *objects;  /* RsMapObject; `offset` is already added to them */
    char *image;         /* the path of an image layer's picture, or NULL */
    GError *problem;     /* why its cells could not be read, or NULL */
} RsMapLayer;

typedef struct {
    const RsMapCatalogue *catalogue; /* borrowed from the source */
    int width, height;               /* in cells: the size of the source's grid */
    int cell_width, cell_height;
    gboolean is_orthogonal;             /* else its pictures do not lie on a square grid */
    gboolean draws_leftwards, draws_up; /* the order in which a layer's cells are drawn */
    RsPixel background;                 /* transparent for none */
    GPtrArray *layers;                  /* RsMapLayer, the lowest first */
    GPtrArray *properties;              /* RsMapProperty */
} RsTileMap;

/* Reading. A source's grid has its map as `map` (formats/import/importer.h). */

/* NULL for no tile. */
static inline const RsMapTile *rs_tile_map_tile(const RsTileMap *map, RsMapCell cell)
{
    return g_ptr_array_index(map->catalogue->tiles, cell.tile);
}

/* The property of that name, or NULL. */
const RsMapProperty *rs_map_property_find(const GPtrArray *properties, const char *name);
/* Its first value, borrowed; NULL when there is none. */
const char *rs_map_property_text(const GPtrArray *properties, const char *name);

/* The layer's name without its groups, borrowed. */
const char *rs_map_layer_short_name(const RsMapLayer *layer);
/* The place in the layer's `cells` or `values` that lies under the middle of the map's cell x,y; or
 * -1. */
int rs_map_layer_place(const RsTileMap *map, const RsMapLayer *layer, int x, int y);
/* The other way: the map's cell for a cell of the layer whose top left is `at`, without `offset`.
 */
RsPoint rs_map_layer_cell(const RsTileMap *map, const RsMapLayer *layer, RsPoint at);
/* Every tile of the layer (RsMapPlacement) in the order of drawing, with all offsets added. */
GArray *rs_map_layer_placements(const RsTileMap *map, const RsMapLayer *layer);
/* Whether a point lies in the object, as it is rotated. Never for a point or a polyline. */
gboolean rs_map_object_contains(const RsMapObject *object, double x, double y);
/* Where a point of the object lies once the object is rotated. */
RsMapPoint rs_map_object_rotate(const RsMapObject *object, RsMapPoint point);

/* Pictures, in tile_map_draw.c. Importing reads none: this reads each file once, when it is first
 * asked for. One serves any number of maps, on one thread. */
typedef struct RsMapPictures RsMapPictures;

RsMapPictures *rs_map_pictures_new(void);
void rs_map_pictures_free(RsMapPictures *pictures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsMapPictures, rs_map_pictures_free)
/* The picture that holds the tile, borrowed, with its colour key made transparent; `*rect` is the
 * tile's part of it. NULL when the tile has none, or it cannot be read. */
const RsImage *rs_map_pictures_get(RsMapPictures *pictures, const RsMapTile *tile, RsRect *rect,
                                   GError **error);
/* The visible tile layers, as the map's own tool draws them, without the background. NULL when a
 * picture cannot be read or the map is too large to draw. */
RsImage *rs_tile_map_draw(const RsTileMap *map, RsMapPictures *pictures, GError **error);

/* Filling. What is added belongs to what it was added to, and begins empty. */

RsMapCatalogue *rs_map_catalogue_new(void);
void rs_map_catalogue_free(RsMapCatalogue *catalogue);
RsMapTileset *rs_map_catalogue_add_tileset(RsMapCatalogue *catalogue, const char *name);
/* The place of the tileset's tile `id`. It is added if new, with its part of the tileset's sheet.
 */
guint32 rs_map_catalogue_tile(RsMapCatalogue *catalogue, const RsMapTileset *tileset, int id);
RsMapClass *rs_map_catalogue_add_class(RsMapCatalogue *catalogue, const char *name);
RsMapEnum *rs_map_catalogue_add_enum(RsMapCatalogue *catalogue, const char *name);

/* Orthogonal, and with no size yet. */
RsTileMap *rs_tile_map_new(const RsMapCatalogue *catalogue, int cell_width, int cell_height);
void rs_tile_map_free(RsTileMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsTileMap, rs_tile_map_free)
/* Above the others: visible, opaque, and with the map's cell size. */
RsMapLayer *rs_tile_map_add_layer(RsTileMap *map, const char *name, RsMapLayerType type);
/* Makes `cells`, counted from the present top left, the map's extent. Layers, objects and the
 * properties that are cells move with it. */
void rs_tile_map_set_extent(RsTileMap *map, RsRect cells);

/* A visible point, added to a layer's `objects` or a tile's `colliders`. */
RsMapObject *rs_map_object_add(GPtrArray *objects);
GPtrArray *rs_map_properties_new(void);
/* Takes the place of a property of that name. `value` may be NULL. */
RsMapProperty *rs_map_property_set(GPtrArray *properties, const char *name, RsMapType type,
                                   const char *value);
/* Sets a copy of each of `from` that `properties` lacks. */
void rs_map_properties_inherit(GPtrArray *properties, const GPtrArray *from);

/* The tint of a layer that has `own`, inside a group that has `around`. */
static inline RsPixel rs_map_tint_join(RsPixel around, RsPixel own)
{
    return (RsPixel){around.r * own.r / 255, around.g * own.g / 255, around.b * own.b / 255,
                     around.a * own.a / 255};
}
