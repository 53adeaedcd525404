/* A block of a room and the cells around it, as rows of bits, so that one machine word tests a
 * pattern's cell against a whole row. */
#pragma once

#include "resolve/resolver.h"

/* A pattern's reach, and one more for the neighbours that a layout looks at. */
#define RS_WINDOW_MARGIN (RS_PATTERN_REACH + 1)
#define RS_BLOCK_WIDTH (64 - 2 * RS_WINDOW_MARGIN)
#define RS_BLOCK_HEIGHT 54
#define RS_WINDOW_ROWS (RS_BLOCK_HEIGHT + 2 * RS_WINDOW_MARGIN)

/* Bit N of row R is the cell `corner.x` + N, `corner.y` + R. */
typedef struct {
    guint64 rows[RS_WINDOW_ROWS];
} RsPlane;

typedef struct {
    const RsResolver *resolver;
    RsRect block;
    RsPoint corner;
    int row_count;
    int first, last; /* the block's rows; `last` is one past them */
    guint64 columns; /* the block's columns */
    RsPlane in_grid;
    guint64 present;  /* a bit for each marker that occurs */
    RsPlane *markers; /* for each marker */
    RsPlane *sets;    /* for each set, made when first asked for */
    guint8 *set_made;
    guint64 rows_hashed;
    guint32 hashes[RS_WINDOW_ROWS][64];
    const RsPlacement *(*placements)[64]; /* NULL when the room has none */
} RsWindow;

RsWindow *rs_window_new(const RsResolver *resolver);
void rs_window_free(RsWindow *window);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsWindow, rs_window_free)

void rs_window_load(RsWindow *window, RsRect block);
const RsPlane *rs_window_set(RsWindow *window, int set);

/* The hash of each cell in a row of the block or next to it. */
const guint32 *rs_window_hashes(RsWindow *window, int row);

/* The cells of the block, and with `ring` those around it, where a rule or stamp applies, leaving
 * out those in `skipped` (may be NULL). `by_pattern`, unless NULL, gets a plane for each of the
 * step's patterns. Returns FALSE, with `matched` unset, when it is sure that there are none. */
gboolean rs_window_match(RsWindow *window, const RsStep *step, gboolean ring,
                         const RsPlane *skipped, RsPlane *matched, RsPlane *by_pattern);

/* The cells of the block and around it that are a wall's face. */
void rs_window_face(RsWindow *window, const RsFace *face, RsPlane *plane);

/* Takes the lowest bit out of a word that has one, and returns its place. */
static inline int rs_bits_take(guint64 *bits)
{
    int bit = __builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return bit;
}
