/* Reading Tiled's files. TMX and TMJ say the same things, so one reader takes both, and a map of
 * either may use tilesets and templates of either. */
#pragma once

#include "formats/import/source.h"
#include "io/xml.h"

#define RS_TILED_MAX_TILESETS 1000
/* How far from 0,0 a chunk or an object may lie, and the most that a stated size may be. */
#define RS_TILED_MAX_COORDINATE 500000000
/* Of a tile or a cell, and of an offset, in pixels. */
#define RS_TILED_MAX_PIXELS 16384
/* The bits of a tile id. Those above say how the tile is flipped. */
#define RS_TILED_ID_BITS 0x0fffffffU

/* In tiled_node.c: an element or a JSON object. With neither it is absent. */
typedef struct {
    const RsXml *xml;
    RsJson json;
} RsTiledNode;

static inline gboolean rs_tiled_exists(RsTiledNode node)
{
    return node.xml || node.json.node;
}

/* The child element or member `name`. */
RsTiledNode rs_tiled_child(RsTiledNode node, const char *name);
/* The first element called `element` (any, for NULL), or the first item of the member `list`. */
RsTiledNode rs_tiled_first(RsTiledNode node, const char *element, const char *list);
RsTiledNode rs_tiled_next(RsTiledNode node, const char *element);
#define RS_TILED_EACH(item, parent, element, list)                                        \
    for (RsTiledNode item = rs_tiled_first(parent, element, list); rs_tiled_exists(item); \
         (item) = rs_tiled_next(item, element))

const char *rs_tiled_path(RsTiledNode node);
/* These set an error at the node, or move one there, and return FALSE. */
gboolean rs_tiled_fail(RsTiledNode node, const char *cause, GError **error);
gboolean rs_tiled_locate(RsTiledNode node, GError **error);

/* An attribute or member; NULL when it is absent or empty. */
const char *rs_tiled_text(RsTiledNode node, const char *key);
gboolean rs_tiled_flag(RsTiledNode node, const char *key, gboolean otherwise);
/* These leave `out` alone when it is absent. */
gboolean rs_tiled_int(RsTiledNode node, const char *key, int least, int most, int *out,
                      GError **error);
gboolean rs_tiled_number(RsTiledNode node, const char *key, double *out, GError **error);
/* "#rrggbb" or "#aarrggbb", with or without the "#". Says whether there is one. */
gboolean rs_tiled_colour(RsTiledNode node, const char *key, RsPixel *out);
/* Sets one property, or a member of a project's class, under `name`. */
gboolean rs_tiled_property(RsTiledNode node, const char *name, GPtrArray *properties,
                           GError **error);
/* Sets the node's properties in `properties` (RsMapProperty). */
gboolean rs_tiled_properties(RsTiledNode node, GPtrArray *properties, GError **error);

/* A map that is being read. */
typedef struct {
    RsSource *source;
    RsTileMap *map;
    gboolean is_isometric;
    GHashTable *files; /* path -> a file that was read, which its nodes borrow from */
    gsize bytes_read;
    GPtrArray *tilesets;  /* tiled_tiles.c's own, those of templates too */
    GByteArray *progress; /* how much of each of the catalogue's tiles has been read */
    RsTiledNode root, project;
    GHashTable *projects; /* as in RsSourceChoice; borrowed */
    GHashTable *defaults; /* the name of a class -> its RsMapProperty */
} RsTiledReader;

/* In tiled_project.c. Adds what `properties` lacks of a class, which may be NULL, of the nearest
 * project. */
gboolean rs_tiled_add_defaults(RsTiledReader *reader, const char *class_name, GPtrArray *properties,
                               GError **error);

/* In tiled.c. Counts the settings of a map, layer or tileset that no room or theme holds. */
void rs_tiled_count_settings(const RsTiledReader *reader, RsTiledNode node);

/* In tiled_tiles.c. */
RsTiledReader rs_tiled_reader_begin(RsSource *source);
void rs_tiled_reader_clear(RsTiledReader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsTiledReader, rs_tiled_reader_clear)
/* The root of the file that `owner` refers to; absent on failure. */
RsTiledNode rs_tiled_open(RsTiledReader *reader, RsTiledNode owner, const char *reference,
                          GError **error);
/* Adds one of the map's tilesets. One whose file cannot be read is only a note in the source. */
gboolean rs_tiled_add_tileset(RsTiledReader *reader, RsTiledNode tileset, GError **error);
/* The cell that a tile id with flips stands for. `template` is the file that gives the id, or
 * absent for the map. */
gboolean rs_tiled_cell(RsTiledReader *reader, RsTiledNode template, guint32 id, RsMapCell *cell,
                       GError **error);
/* The point of a tile object that its place names, from 0,0 (top left) to 1,1. */
RsMapPoint rs_tiled_anchor(const RsTiledReader *reader, const RsMapTile *tile);

/* In tiled_cells.c: fills in the layer's cells. A layer without a size has `size`. */
gboolean rs_tiled_read_cells(RsTiledReader *reader, RsTiledNode node, RsRect size,
                             gboolean infinite, RsMapLayer *layer, GError **error);

/* In tiled_objects.c: adds the objects of an object group, moved by `offset`. A NULL `reader` reads
 * a tile's collision shapes. */
gboolean rs_tiled_read_objects(RsTiledReader *reader, RsTiledNode group, RsMapPoint offset,
                               GPtrArray *objects, GError **error);
