/* The rooms of a recipe's library, read once, measured, and brought onto one marker set. */
#pragma once

#include "dungeon/footprint.h"
#include "dungeon/recipe.h"

/* Every level has this tag, by which it is never taken for a room of the library. */
#define RS_LEVEL_TAG "generated-level"
/* A larger room is left out. */
#define RS_STOCK_MAX_SIDE 512

typedef struct RsStockRoom {
    int index; /* in the stock */
    char *file;
    char *path;
    RsRoom *room;    /* NULL when it cannot be read */
    GError *problem; /* why not */
    /* A phrase, "its outline is open at 3,2", when no architect can use it; else NULL, and the
     * fields from `sealed` on are set. */
    char *unfit;
    gboolean is_passed_over; /* it is unfit because it is a part, or a dungeon's level */
    /* For a room that rolls, of which `room` is one roll; else zero. See rolling.h. */
    RsRoom *rolling;
    guint8 *doubtful;           /* for each cell, whether rolls differ there */
    guint64 rolled_markers;     /* a bit for each marker of `rolling` that a roll can have */
    RsRoom *sealed;             /* with every outer door walled up */
    RsPoint heart;              /* where a level that starts here does */
    guint64 widths;             /* of its ports, by rs_port_bit() */
    int capacity;               /* the most links that it can have */
    RsFootprint *footprints[8]; /* by RsTurn */
} RsStockRoom;

typedef struct RsStock {
    char *folder;
    RsMarkers *markers; /* the built-in set until it is loaded */
    RsStockRoom *rooms; /* in the library's order */
    int count;
    gboolean loaded;
    RsRoomSource *source;
} RsStock;

/* Empty until it is loaded, so that a recipe of caves reads no library. */
RsStock *rs_stock_new(const char *folder, const RsRoomSource *source);
void rs_stock_free(RsStock *stock);

/* Does nothing the second time. A room that cannot be read is only unfit. */
gboolean rs_stock_load(RsStock *stock, GError **error);

/* The room that `name` means: its file, with or without ".room", or else its `name:`; or NULL. */
const RsStockRoom *rs_stock_find(const RsStock *stock, const char *name);

/* Every tag of its rooms, NULL-terminated. The caller frees it. */
GStrv rs_stock_tags(const RsStock *stock);

/* Whether the room has every one of the NULL-terminated `tags`, which may be NULL. */
gboolean rs_stock_room_has_tags(const RsStockRoom *room, GStrv tags);

/* The cells from wall to wall of these rooms (RsStockRoom), on average. */
int rs_stock_usual_size(const GPtrArray *rooms);
