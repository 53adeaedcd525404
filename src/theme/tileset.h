/* A Tiled tileset, as XML (.tsx) or JSON (.tsj), on one image or a collection of images. Strings
 * belong to the tileset. It names its images, and loads none. */
#pragma once

#include "base/sheet_grid.h"
#include "io/json.h"
#include "io/xml.h"
#include "theme/layout.h"

#define RS_WANG_MAX_COLOURS 255

/* Where something is written: in one kind of file or the other. */
typedef struct {
    const RsXml *element;
    RsJson value;
} RsTilesetPlace;

typedef struct {
    const char *source; /* as written, or NULL */
    gboolean has_key;
    guint32 key; /* 0xrrggbb that stands for transparency */
} RsTilesetImage;

typedef struct {
    int id, duration;
} RsTilesetFrame;

/* A tile that the file says something about. */
typedef struct {
    RsTilesetPlace place;
    int id;
    double probability;
    RsTilesetImage image; /* in a collection */
    RsRect part;          /* of that image; empty for all of it */
    GArray *frames;       /* RsTilesetFrame; empty when still */
} RsTilesetTile;

typedef struct {
    RsTilesetPlace place;
    int id;
    int colours[8]; /* clockwise from north, as the bits of a mask are; 0 is unset */
} RsWangTile;

typedef struct {
    const char *name;
    RsLayoutKind kind;
    GPtrArray *colours; /* their names; colour N is in place N - 1 */
    GArray *tiles;      /* RsWangTile */
} RsWangSet;

typedef struct {
    char *path;
    RsSheetGrid grid; /* a tile size of 0 is not given */
    RsTilesetImage image;
    gboolean may_flip_x, may_flip_y, may_rotate;
    gboolean has_offset; /* a drawing offset, which is not read */
    int shaped_tiles;    /* how many have collision shapes, which are not read either */
    GArray *tiles;       /* RsTilesetTile, by rising id */
    GArray *wang_sets;   /* RsWangSet */

    RsXmlFile *xml;
    RsJsonFile *json;
} RsTileset;

/* Whether the name ends as a tileset's does. */
gboolean rs_tileset_is_file_name(const char *path);
RsTileset *rs_tileset_load(const char *path, GError **error);
void rs_tileset_free(RsTileset *tileset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsTileset, rs_tileset_free)

/* NULL when the file says nothing about that tile. */
const RsTilesetTile *rs_tileset_tile(const RsTileset *tileset, int id);
/* Sets an error at `place`, and returns FALSE. */
gboolean rs_tileset_fail(RsTilesetPlace place, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* A new picture of a collection's tile, from its loaded `image`. */
RsImage *rs_tileset_tile_cut(const RsTilesetTile *tile, const RsImage *image);

/* For the two readers. The pointers last until the next call. */
RsTilesetTile *rs_tileset_add_tile(RsTileset *tileset, RsTilesetPlace place);
RsWangSet *rs_tileset_add_wang_set(RsTileset *tileset, const char *name, const char *type);
/* `text` is a colour with or without its "#", or NULL. */
void rs_tileset_read_key(RsTilesetImage *image, const char *text);
gboolean rs_tileset_read_xml(RsTileset *tileset, GError **error);
gboolean rs_tileset_read_json(RsTileset *tileset, GError **error);
