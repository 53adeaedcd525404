/* Stock layouts: where on a sheet the tile for each neighbourhood lies. */
#pragma once

#include "base/grid.h"

/* The bits of a neighbourhood mask. */
enum {
    RS_N = 1,
    RS_NE = 2,
    RS_E = 4,
    RS_SE = 8,
    RS_S = 16,
    RS_SW = 32,
    RS_W = 64,
    RS_NW = 128,
};

/* Where the neighbour for each of those bits lies. */
extern const RsPoint rs_layout_neighbours[8];

typedef enum {
    RS_LAYOUT_BLOB,    /* 47 slots: sides, and each corner between two set sides */
    RS_LAYOUT_SIDES,   /* 16 slots */
    RS_LAYOUT_CORNERS, /* 16 slots, drawn half a cell off the grid */
} RsLayoutKind;

typedef struct {
    const char *name;
    const char *summary;
    int columns, rows; /* of its block on a sheet */
    RsLayoutKind kind;
    /* Either each cell's mask, row by row, with -1 for an unused cell... */
    const gint16 *masks;
    /* ...or, in half tiles from the block's corner, the source of the quarter qx,qy (0 or 1) of the
     * tile for `mask`. `inner` is the offset in tiles of a block of inner corners, or NULL. */
    RsPoint (*quarter)(int mask, int qx, int qy, const RsPoint *inner);
    /* The layout of the wall face that the block holds from row `face_row` down, or NULL. */
    const char *face;
    int face_row;
} RsLayout;

/* The table ends with a NULL name. */
const RsLayout *rs_layouts(void);
/* In any letter case; NULL when unknown. */
const RsLayout *rs_layout_find(const char *name);
/* The slot, a mask, that serves the eight neighbours in `mask`. */
int rs_layout_slot(RsLayoutKind kind, int mask);
/* How unlike two slots are. A wrong side shows far more than a wrong corner. */
int rs_layout_distance(int a, int b);
