/* Making an import's legend by hand: the rows to fill in, and what a click on a map says. */
#pragma once

#include "batch/import.h"

/* A key that a legend may give a marker. */
typedef struct {
    RsSymbol symbol;       /* it owns `key`, and borrows the rest from the import */
    const RsMapTile *tile; /* the one that it names, or NULL */
    gboolean is_sign;      /* it may stay blank, since other entries can fit its cells */
} RsImportChoice;

/* What a click is about. */
typedef enum {
    RS_CLICK_TILE,
    RS_CLICK_LAYER,
    RS_CLICK_TILESET,
    RS_CLICK_OBJECT,
} RsImportClick;

/* Whether it has maps of another tool, whose cells a legend has to explain. */
gboolean rs_import_choices_have_maps(const RsImport *import);
/* The legend to start from: a guess for such maps, else an empty one. */
RsLegend *rs_import_choices_guess(const RsImport *import);
/* At most `most` RsImportChoice. Signs with a marker come first, in the order in which they count.
 */
GArray *rs_import_choices_list(const RsImport *import, const RsLegend *legend, guint most);
/* "Layer Walls" for "layer:Walls". The caller frees it. */
char *rs_import_choice_title(const char *key);

/* The key of the topmost such thing on a cell of the room; or NULL. A tile that only lines the
 * cell's edges gives way to one under it. The caller frees it. */
char *rs_import_choice_at(const RsImportRoom *room, RsMapPictures *pictures, RsPoint cell,
                          RsImportClick click);
/* The cells (RsPoint) of the room that the key fits. */
GArray *rs_import_choice_cells(const RsImportRoom *room, const char *key);
/* Gives the key a marker, or none. A new entry for floor goes last, since things stand on floor;
 * any other goes before all that are less particular. */
void rs_import_choice_set(RsLegend *legend, const char *key, const char *marker);
/* The same for a click. The entry goes first if another would hide it on that cell. */
void rs_import_choice_set_at(RsLegend *legend, const char *key, const char *marker,
                             const RsImportRoom *room, RsPoint cell);
