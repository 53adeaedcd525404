/* Signs: the symbols of a legend that say what a tile map's cell is in the way that games do, and
 * not by the map's own numbering. docs/import.md lists them. */
#pragma once

#include "formats/import/legend.h"

/* Whether the key is a sign that has every layer read. "object:CLASS" is not: it only adds to what
 * the layers say. */
gboolean rs_sign_reads_layers(const char *key);
/* Whether the legend, which may be NULL, gives such a sign a marker. With a `source`, a sign that
 * is also the name of one of its tiles does not count, and neither does any if it has no maps. */
gboolean rs_signs_read_layers(const RsLegend *legend, const RsSource *source);

/* What a legend's signs make of a grid. Markers are names, borrowed from the legend or source. */
typedef struct {
    gboolean is_whole;   /* every layer was read, so the grid's own symbols do not count */
    const char **cells;  /* row by row: a marker, or NULL where the signs give none */
    GPtrArray *markers;  /* each of those once */
    GHashTable *objects; /* RsMapObject -> a place in `cells`, plus 1: those that became markers */
    GHashTable *fitted;  /* the set of the legend's keys that fit something */
    GPtrArray
        *unmapped; /* char *: where `is_whole`, the symbols of the cells that have no marker */
} RsMarks;

/* NULL when the legend has nothing to add to the grid's symbols. */
RsMarks *rs_signs_mark(const RsLegend *legend, const RsSource *source, const RsSourceGrid *grid);
void rs_marks_free(RsMarks *marks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsMarks, rs_marks_free)

/* The keys (char *) that fit a tile, and an object of a layer. The arrays free them. */
GPtrArray *rs_signs_of_tile(const RsMapTile *tile);
GPtrArray *rs_signs_of_object(const RsMapLayer *layer, const RsMapObject *object);

/* In signs_guess.c. The signs (RsSymbol) that the sources' (RsSource) maps show, with how many
 * tiles or objects each fits. `stated` is the marker that its words suggest, or NULL. Those with
 * one come first, in the order that a legend needs. Single tiles and plain properties are not
 * listed. */
GArray *rs_signs_list(const GPtrArray *sources);
/* The marker that a name such as "StoneWalls" suggests, or NULL. */
const char *rs_signs_guess_ground(const char *name);
