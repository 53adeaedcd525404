/* Why a cell looks as it does. */
#pragma once

#include "resolve/finished.h"

/* What one pin, stamp, rule or marker entry did at the cell. */
typedef struct {
    const char *layer; /* the theme owns it */
    char *source;      /* `rule "torch"`, `marker "wall"`, `stamp "tree"`, `pin` */
    const char *path;  /* where the source is written (the theme owns it), or NULL for a pin */
    int line, column;
    const RsTile *tile; /* the tile it gave, or NULL when it gave none */
    RsTurn turn;
    RsCell cell;  /* what the layer holds there because of it, or 0 */
    char *reason; /* the role or slot that gave the tile, or why the source did not match */
} RsVerdict;

/* For each layer from the bottom, every source tried at x,y in order, up to the one that gave the
 * tile. An array of RsVerdict that frees what they own. */
GArray *rs_finished_explain(const RsFinished *finished, int x, int y);
