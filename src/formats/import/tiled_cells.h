/* The cells of Tiled's layers, as TMX and TMJ both store them. As in formats/import/source.h, the
 * errors set here name no place. */
#pragma once

#include "formats/import/tiled_tiles.h"

/* The chunks read so far, the later covering the earlier. A finite layer is one chunk. */
typedef struct RsTiledCells RsTiledCells;

RsTiledCells *rs_tiled_cells_new(void);
void rs_tiled_cells_free(RsTiledCells *cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsTiledCells, rs_tiled_cells_free)

/* Adds an empty chunk, and lends its tile ids to be filled in. NULL past the limits. */
guint32 *rs_tiled_cells_add(RsTiledCells *cells, RsRect chunk, GError **error);

/* Reads exactly `count` tile ids from "csv" or "base64" text. `compression` may be NULL. */
gboolean rs_tiled_cells_decode(const char *text, const char *encoding, const char *compression,
                               guint32 *ids, gsize count, GError **error);
/* Fails unless a layer that should hold `count` cells has `found`. */
gboolean rs_tiled_cells_check_count(gsize found, gsize count, GError **error);

/* Adds the grid to the source. That of an infinite map is the box around its tiles. */
RsSourceGrid *rs_tiled_cells_finish(const RsTiledCells *cells, gboolean infinite,
                                    const RsTiledTiles *tiles, RsSource *source, GError **error);

/* "groups/name", or only the name where the groups are unreasonably long. Either may be NULL. */
char *rs_tiled_layer_name(const char *groups, const char *name);
/* Notes a map whose cells do not lie in rows and columns as a room's do. */
void rs_tiled_note_orientation(RsSource *source, const char *orientation);
