/* What a Tiled map's tilesets say about its tiles: their names, and the markers they stand for. A
 * map of either format may refer to a tileset file of either. */
#pragma once

#include "formats/import/source.h"
#include "io/json.h"
#include "io/xml.h"

#define RS_TILED_MAX_TILESETS 1000
/* How far from 0,0 a chunk may lie, and the most that a stated size may be. */
#define RS_TILED_MAX_COORDINATE 500000000

typedef struct RsTiledTiles RsTiledTiles;

/* A tileset file that cannot be read is only a note in `source`: tile ids do without it. */
RsTiledTiles *rs_tiled_tiles_from_xml(const RsXml *map, RsSource *source, GError **error);
RsTiledTiles *rs_tiled_tiles_from_json(RsJson map, RsSource *source, GError **error);
void rs_tiled_tiles_free(RsTiledTiles *tiles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsTiledTiles, rs_tiled_tiles_free)

/* Sets the symbol's name and stated marker, as far as they are known. */
void rs_tiled_tiles_describe(const RsTiledTiles *tiles, guint32 id, RsSymbol *symbol);

/* The value of a <property>, which is its text when it has several lines. */
const char *rs_tiled_property_value(const RsXml *property);
