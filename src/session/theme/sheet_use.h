/* The cells of a sheet that one tile, layout block or variant block is cut from. */
#pragma once

#include "authoring/sheet_match.h"
#include "io/json.h"

typedef struct {
    RsPoint in_block; /* from the block's corner */
    RsPoint source;   /* on the sheet */
} RsUsedCell;

/* A frame, or a frame's inner corners. */
typedef struct {
    RsRect named;  /* where the entry says that it lies */
    GArray *cells; /* RsUsedCell; those that a layout leaves unused are left out */
} RsUsedBlock;

/* The blocks (RsUsedBlock) of `entry`, which must have compiled: its frames, then their inner
 * corners. `owner` gives the layout: it is `entry`, or has it among its "variants". */
GArray *rs_sheet_use_read(const cJSON *entry, const cJSON *owner);

/* Rewrites the places in `entry` for the new sheet, where each `source` now names a cell. Blocks
 * that are still whole there get a new place, and other cells are listed in "moved". Blocks with
 * `pinned` stay where they are named, as those must that share their inner corners' distance. */
void rs_sheet_use_write(cJSON *entry, const GArray *blocks, const RsMatchedSheet *sheet,
                        gboolean pinned);
