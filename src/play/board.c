#include "play/board.h"

static int index_of(const RsBoard *board, RsPoint cell)
{
    return cell.y * board->room->width + cell.x;
}

static void read_gates(RsBoard *board)
{
    RsGates *gates = board->gates = rs_gates_new(board->room);
    board->gate_states = g_new0(RsGateState, gates->gates->len);
    board->taken = g_new0(guint8, gates->keys->len);
    board->held = g_new0(int, gates->names->len);
    RS_ARRAY_EACH (const RsGate, gate, gates->gates) {
        if (gate->to) {
            board->squares[index_of(board, gate->entity->cell)] |= RS_SQUARE_PASSAGE;
            board->squares[index_of(board, gate->to->cell)] |= RS_SQUARE_PASSAGE;
            continue;
        }
        RS_ARRAY_EACH (const RsPoint, cell, gate->entity->door.cells)
            board->squares[index_of(board, *cell)] |= RS_SQUARE_GATE;
    }
}

RsBoard *rs_board_new(const RsLevel *level)
{
    RsBoard *board = g_new0(RsBoard, 1);
    board->level = level;
    board->room = level->room;
    board->squares = g_new0(guint8, level->room->width * level->room->height);
    board->in_sight = g_array_new(FALSE, FALSE, sizeof(RsPoint));
    board->opened = g_array_new(FALSE, FALSE, sizeof(RsPoint));
    board->things = g_hash_table_new(NULL, NULL);
    if (board->room->objects->len || board->room->properties->len)
        read_gates(board);
    return board;
}

void rs_board_free(RsBoard *board)
{
    g_free(board->squares);
    g_array_unref(board->in_sight);
    g_array_unref(board->opened);
    g_hash_table_unref(board->things);
    rs_gates_free(board->gates);
    g_free(board->gate_states);
    g_free(board->taken);
    g_free(board->held);
    g_free(board);
}

static void open_cell(RsBoard *board, RsPoint cell)
{
    if (rs_board_is_shut(board, cell)) {
        board->squares[index_of(board, cell)] |= RS_SQUARE_OPEN;
        g_array_append_val(board->opened, cell);
    }
}

void rs_board_open(RsBoard *board, RsPoint cell)
{
    int gate = rs_board_gate_at(board, cell);
    if (gate >= 0 && rs_gates_gate(board->gates, gate)->is_one_way)
        return;
    guint next = board->opened->len;
    open_cell(board, cell);
    for (; next < board->opened->len; next++) {
        RsPoint from = g_array_index(board->opened, RsPoint, next);
        for (RsDirection way = RS_NORTH; way <= RS_WEST; way++)
            open_cell(board, rs_point_step(from, way));
    }
}

void rs_board_reveal(RsBoard *board, RsRect cells)
{
    cells = rs_rect_intersect(cells, rs_room_bounds(board->room));
    board->seen_bounds = rs_rect_union(board->seen_bounds, cells);
    RS_RECT_EACH (cell, cells)
        board->squares[index_of(board, cell)] |= RS_SQUARE_SEEN;
}

RsThing *rs_board_things(const RsBoard *board, RsPoint cell)
{
    if (!rs_board_has(board, cell, RS_SQUARE_HOLDS))
        return NULL;
    return g_hash_table_lookup(board->things, GINT_TO_POINTER(index_of(board, cell)));
}

static void set_first(RsBoard *board, RsPoint cell, RsThing *first)
{
    int index = index_of(board, cell);
    if (first) {
        g_hash_table_insert(board->things, GINT_TO_POINTER(index), first);
        board->squares[index] |= RS_SQUARE_HOLDS;
    } else {
        g_hash_table_remove(board->things, GINT_TO_POINTER(index));
        board->squares[index] &= ~RS_SQUARE_HOLDS;
    }
}

void rs_board_lay(RsBoard *board, RsThing *thing)
{
    thing->next_on_cell = rs_board_things(board, thing->cell);
    set_first(board, thing->cell, thing);
}

void rs_board_lift(RsBoard *board, RsThing *thing)
{
    RsThing *first = rs_board_things(board, thing->cell);
    RsThing **link = &first;
    while (*link != thing)
        link = &(*link)->next_on_cell;
    *link = g_steal_pointer(&thing->next_on_cell);
    set_first(board, thing->cell, first);
}
