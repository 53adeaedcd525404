/* A finished room: what a theme makes of a room's markers. It borrows both. */
#pragma once

#include "theme/theme.h"

/* One cell of a layer: 0 for nothing, else a piece counted from 1 under three bits of RsTurn. */
typedef guint16 RsCell;

static inline RsCell rs_cell_of(int piece, RsTurn turn)
{
    return (RsCell)((int)turn << 13 | piece);
}

static inline int rs_cell_piece(RsCell cell)
{
    return cell & RS_THEME_MAX_PIECES;
}

static inline RsTurn rs_cell_turn(RsCell cell)
{
    return (RsTurn)(cell >> 13);
}

/* The cell as Tiled writes it, in a tileset whose first id is 1. */
static inline guint32 rs_cell_tiled_id(RsCell cell)
{
    return (guint32)rs_cell_turn(cell) << 29 | (guint32)rs_cell_piece(cell);
}

typedef struct {
    const RsRoom *room;
    const RsTheme *theme;
    int width, height;
    /* One grid, row by row, for each of the theme's layers. */
    RsCell *layers[RS_THEME_MAX_LAYERS];
    struct RsResolver *resolver;
} RsFinished;

RsFinished *rs_resolve(const RsRoom *room, const RsTheme *theme);
/* The same for a room with a margin of outside cells around `frame`. The margin has no art of its
 * own, and shows what reaches into it. */
RsFinished *rs_resolve_within(const RsRoom *room, const RsTheme *theme, RsRect frame);
RsRect rs_finished_frame(const RsFinished *finished);
void rs_finished_free(RsFinished *finished);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsFinished, rs_finished_free)

/* Brings `finished` up to date after the markers or pins in `changed` were edited, and returns the
 * cells to redraw. The result always equals a fresh rs_resolve(). After any other change to the
 * room (size, seed, origin, tags, end, marker set), resolve afresh. */
RsRect rs_finished_update(RsFinished *finished, RsRect changed);

/* Whether any layer has a piece on that cell. */
gboolean rs_finished_is_drawn(const RsFinished *finished, int x, int y);

/* Why the theme cannot draw the pin's layer or flip, as a static clause; or NULL. A pin with such a
 * layer does nothing, and one with such a flip is drawn upright. */
const char *rs_pin_fault(const RsPin *pin, const RsTheme *theme);

/* Whether the theme tells the marker from what it behaves as, by an entry that draws or by a rule
 * or stamp for it. */
gboolean rs_finished_shows_marker(const RsFinished *finished, guint8 marker);

/* What one cell of one layer holds. */
typedef struct {
    int layer;
    int x, y;
    RsCell cell; /* 0 clears it */
} RsPatchCell;
