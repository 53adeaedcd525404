/* Polylines and polygons that trace the edge of where a player can walk, as cells. */
#pragma once

#include "formats/import/tile_map.h"

/* Row by row, whether the layer's lines shut a cell's middle off. The open side is the one with
 * most of the map's point objects, or else the inner one. NULL where the lines enclose no cell.
 * `hold_points`, unless NULL, is set when the inner side has most of those points. */
guint8 *rs_outlines_shut_off(const RsTileMap *map, const RsMapLayer *layer, gboolean *hold_points);
