/* A level in play: what has been seen, which doors are open, and what stands where. Markers and
 * gates decide what can be walked and seen through. */
#pragma once

#include "dungeon/dungeon.h"
#include "play/thing.h"

typedef enum {
    RS_SQUARE_SEEN = 1 << 0,
    RS_SQUARE_IN_SIGHT = 1 << 1,
    RS_SQUARE_OPEN = 1 << 2, /* a door that was opened */
    RS_SQUARE_HOLDS = 1 << 3,
    RS_SQUARE_GATE = 1 << 4,    /* of a door that is a gate */
    RS_SQUARE_PASSAGE = 1 << 5, /* either end of one */
} RsSquare;

typedef struct {
    gboolean is_unlocked, is_found;
} RsGateState;

typedef struct {
    const RsLevel *level;
    const RsRoom *room; /* the level's */
    guint8 *squares;    /* RsSquare bits, row by row */
    RsRect seen_bounds; /* around the cells that have been seen */
    gboolean revealed;  /* by a map */
    GArray *in_sight;   /* RsPoint */
    GArray *opened;     /* RsPoint: door cells, in the order they opened */
    GHashTable *things; /* the first on each cell that holds any */

    /* All NULL for a level that has no objects and no `at:` lines. */
    RsGates *gates;
    RsGateState *gate_states; /* by gate */
    guint8 *taken;            /* by key */
    int *held;                /* by name: the keys in hand, or the levers pulled */
} RsBoard;

/* It borrows `level`. */
RsBoard *rs_board_new(const RsLevel *level);
void rs_board_free(RsBoard *board);

static inline gboolean rs_board_has(const RsBoard *board, RsPoint cell, RsSquare bit)
{
    return rs_rect_contains(rs_room_bounds(board->room), cell.x, cell.y) &&
           board->squares[cell.y * board->room->width + cell.x] & bit;
}

static inline gboolean rs_board_can_walk(const RsBoard *board, RsPoint cell)
{
    return rs_markers_walkable(board->room->markers, rs_room_get(board->room, cell.x, cell.y));
}

static inline gboolean rs_board_is_shut(const RsBoard *board, RsPoint cell)
{
    return rs_room_behaviour(board->room, cell.x, cell.y) == RS_DOOR &&
           !rs_board_has(board, cell, RS_SQUARE_OPEN);
}

static inline gboolean rs_board_is_end(const RsBoard *board, RsPoint cell)
{
    return rs_room_get(board->room, cell.x, cell.y) == RS_END;
}

static inline int rs_board_gate_count(const RsBoard *board)
{
    return board->gates ? (int)board->gates->gates->len : 0;
}

/* The gate of the door on that cell, or -1. */
static inline int rs_board_gate_at(const RsBoard *board, RsPoint cell)
{
    return rs_board_has(board, cell, RS_SQUARE_GATE) ? rs_gates_door_at(board->gates, cell) : -1;
}

/* The gate of the passage that is entered from that cell, or -1. `exit` gets its other end. */
static inline int rs_board_passage_at(const RsBoard *board, RsPoint cell, RsPoint *exit)
{
    return rs_board_has(board, cell, RS_SQUARE_PASSAGE)
               ? rs_gates_passage_at(board->gates, cell, exit)
               : -1;
}

/* Whether `gate`, which may be -1, is a secret not yet found. */
static inline gboolean rs_board_hides(const RsBoard *board, int gate)
{
    return gate >= 0 && rs_gates_gate(board->gates, gate)->is_secret &&
           !board->gate_states[gate].is_found;
}

/* Opens the whole door that `cell` is part of, if there is one. A one-way door never stays open. */
void rs_board_open(RsBoard *board, RsPoint cell);
/* Marks cells as seen. */
void rs_board_reveal(RsBoard *board, RsRect cells);

/* The first thing on the cell, or NULL; `next_on_cell` leads to the others. */
RsThing *rs_board_things(const RsBoard *board, RsPoint cell);
/* For rs_thing_put() and rs_thing_move(). */
void rs_board_lay(RsBoard *board, RsThing *thing);
void rs_board_lift(RsBoard *board, RsThing *thing);
