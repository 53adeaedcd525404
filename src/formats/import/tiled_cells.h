/* The cells and tilesets of a Tiled map, as TMX and TMJ both store them. As in
 * formats/import/source.h, the errors set here name no place. */
#pragma once

#include "formats/import/source.h"
#include "io/xml.h"

#define RS_TILED_MAX_TILESETS 1000
/* How far from 0,0 a chunk may lie, and the most that a stated size may be. */
#define RS_TILED_MAX_COORDINATE 500000000

/* A map that is being read. */
typedef struct {
    RsSource *source;
    GArray *chunks;              /* the later covering the earlier; a finite layer is one chunk */
    gint64 count;                /* of cells in them */
    GHashTable *names, *markers; /* tile id -> text */
    gboolean ours;               /* the tileset being read is a marker set that we exported */
    int tileset_count;
    gsize bytes_read; /* of tileset files */
} RsTiledMap;

RsTiledMap rs_tiled_map_begin(RsSource *source);
void rs_tiled_map_clear(RsTiledMap *tiled);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsTiledMap, rs_tiled_map_clear)

/* Adds an empty chunk, and lends its tile ids to be filled in. NULL past the limits. */
guint32 *rs_tiled_cells_add(RsTiledMap *tiled, RsRect chunk, GError **error);

/* Reads exactly `count` tile ids from "csv" or "base64" text. `compression` may be NULL. */
gboolean rs_tiled_cells_decode(const char *text, const char *encoding, const char *compression,
                               guint32 *ids, gsize count, GError **error);
/* Fails unless a layer that should hold `count` cells has `found`. */
gboolean rs_tiled_cells_check_count(gsize found, gsize count, GError **error);

/* Adds the grid to the source. That of an infinite map is the box around its tiles. */
RsSourceGrid *rs_tiled_cells_finish(const RsTiledMap *tiled, gboolean infinite, GError **error);

/* "groups/name", or only the name where the groups are unreasonably long. Either may be NULL. */
char *rs_tiled_layer_name(const char *groups, const char *name);
/* Notes a map whose cells do not lie in rows and columns as a room's do. */
void rs_tiled_note_orientation(RsSource *source, const char *orientation);

/* In tiled_tiles.c. These read the tiles' names, and the markers they stand for. A map of either
 * format may refer to a tileset file of either. One that cannot be read is only a note in the
 * source: tile ids do without it. */
gboolean rs_tiled_tiles_from_xml(RsTiledMap *tiled, const RsXml *map, GError **error);
gboolean rs_tiled_tiles_from_json(RsTiledMap *tiled, RsJson map, GError **error);

/* A <property>'s value, which is its text when it has several lines. */
const char *rs_tiled_property_value(const RsXml *property);
