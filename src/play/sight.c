#include "play/sight.h"

/* One quarter of the view. Rows lie `ahead` of the eye, and columns run `across`. */
typedef struct {
    RsBoard *board;
    RsPoint eye, ahead, across;
    int radius;
} Quarter;

/* Columns for each row, as an exact fraction with a positive `run`. */
typedef struct {
    int rise, run;
} Slope;

static void show(RsBoard *board, RsPoint cell)
{
    if (!rs_rect_contains(rs_room_bounds(board->room), cell.x, cell.y) ||
        rs_board_has(board, cell, RS_SQUARE_IN_SIGHT))
        return;
    if (!rs_board_has(board, cell, RS_SQUARE_SEEN))
        rs_board_reveal(board, (RsRect){cell.x, cell.y, 1, 1});
    board->squares[cell.y * board->room->width + cell.x] |= RS_SQUARE_IN_SIGHT;
    g_array_append_val(board->in_sight, cell);
}

static gboolean blocks(const RsBoard *board, RsPoint cell)
{
    guint8 behaviour = rs_room_behaviour(board->room, cell.x, cell.y);
    return behaviour == RS_WALL || behaviour == RS_OUTSIDE || rs_board_is_shut(board, cell);
}

/* Lights the row between two slopes, and then the rows behind each gap in it. */
static void scan(const Quarter *quarter, int row, Slope left, Slope right)
{
    if (row > quarter->radius)
        return;
    gboolean in_gap = FALSE;
    Slope gap_start = left;
    for (int column = -row; column <= row; column++) {
        Slope near_edge = {2 * column - 1, 2 * row};
        if ((2 * column + 1) * left.run <= 2 * row * left.rise)
            continue;
        if (near_edge.rise * right.run >= near_edge.run * right.rise)
            break;
        RsPoint cell = {quarter->eye.x + quarter->ahead.x * row + quarter->across.x * column,
                        quarter->eye.y + quarter->ahead.y * row + quarter->across.y * column};
        gboolean solid = blocks(quarter->board, cell);
        gboolean middle_lit =
            column * left.run >= row * left.rise && column * right.run <= row * right.rise;
        if ((solid || middle_lit) && rs_sight_reaches(row, column, quarter->radius))
            show(quarter->board, cell);
        if (solid && in_gap)
            scan(quarter, row + 1, gap_start, near_edge);
        if (solid)
            gap_start = (Slope){2 * column + 1, 2 * row};
        in_gap = !solid;
    }
    if (in_gap)
        scan(quarter, row + 1, gap_start, right);
}

void rs_sight_look(RsBoard *board, RsPoint eye, int radius)
{
    RS_ARRAY_EACH (const RsPoint, cell, board->in_sight)
        board->squares[cell->y * board->room->width + cell->x] &= ~RS_SQUARE_IN_SIGHT;
    g_array_set_size(board->in_sight, 0);
    show(board, eye);
    for (RsDirection way = RS_NORTH; way <= RS_WEST; way++) {
        RsPoint ahead = rs_direction_step(way);
        Quarter quarter = {board, eye, ahead, {-ahead.y, ahead.x}, radius};
        scan(&quarter, 1, (Slope){-1, 1}, (Slope){1, 1});
    }
}
