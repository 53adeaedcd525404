#include "play/route.h"

#define WAIT (RS_WEST + 1) /* a fifth move, which takes the passage underfoot */

typedef struct {
    RsPoint cell;
    int before; /* a place among the visits */
    char key;   /* that led here */
} Visit;

typedef struct {
    const RsGame *game;
    const GArray *order;
    const RsOrderStep *step;
    gboolean (*shuns)(const RsGame *game, RsPoint cell);
    gboolean with_secrets;
} Search;

typedef enum {
    BLOCKED,
    MOVED,
    DONE
} Outcome;

/* For a gate that the move goes through. */
static Outcome pass(const Search *search, int gate, RsBar bar)
{
    if (bar > RS_BAR_COSTS_KEY ||
        (!search->with_secrets && rs_board_hides(search->game->board, gate)))
        return BLOCKED;
    if (bar == RS_BAR_NONE)
        return MOVED;
    if (search->step->kind == RS_STEP_OPEN && search->step->index == gate)
        return DONE;
    return rs_locks_order_opens(search->order, search->step, gate) ? MOVED : BLOCKED;
}

static gboolean touches_goal(const Search *search, RsPoint cell)
{
    const RsGates *gates = search->game->board->gates;
    const RsOrderStep *step = search->step;
    if (step->kind == RS_STEP_TAKE || step->kind == RS_STEP_PULL)
        return rs_point_equal(cell, rs_gates_key(gates, step->index)->entity->cell);
    return step->kind == RS_STEP_END && rs_board_is_end(search->game->board, cell);
}

static gboolean is_beyond(const Search *search, RsPoint cell)
{
    const RsGates *gates = search->game->board->gates;
    return search->step->kind == RS_STEP_PASS &&
           rs_gates_region_at(gates, cell) == rs_gates_region_at(gates, search->step->beyond);
}

/* What grid_mode.c does with that move. */
static Outcome try_move(const Search *search, RsPoint from, int move, RsPoint *cell)
{
    const RsBoard *board = search->game->board;
    *cell = move == WAIT ? from : rs_point_step(from, move);
    if (!rs_board_can_walk(board, *cell))
        return touches_goal(search, *cell) ? DONE : BLOCKED;
    Outcome outcome =
        pass(search, rs_board_gate_at(board, *cell), rs_locks_bar_step(board, from, *cell));
    if (outcome != MOVED)
        return outcome;
    gboolean touched = touches_goal(search, *cell);
    if (!touched && search->shuns && search->shuns(search->game, *cell))
        return BLOCKED;
    RsPoint exit;
    int passage = rs_board_passage_at(board, *cell, &exit);
    if (passage >= 0 && rs_locks_bar(board, passage) <= RS_BAR_COSTS_KEY) {
        outcome = pass(search, passage, rs_locks_bar(board, passage));
        *cell = exit;
    }
    if (touched || outcome == DONE ||
        (outcome == MOVED && (touches_goal(search, *cell) || is_beyond(search, *cell))))
        return DONE;
    return rs_board_is_end(board, *cell) ? BLOCKED : outcome;
}

static GArray *trace(const GArray *visits, Visit last)
{
    GArray *moves = RS_ARRAY_NEW(RsRouteMove, NULL);
    while (last.before >= 0) {
        Visit before = g_array_index(visits, Visit, last.before);
        g_array_append_vals(moves, &(RsRouteMove){before.cell, last.key}, 1);
        last = before;
    }
    return moves;
}

static GArray *search_route(const Search *search)
{
    const RsRoom *room = search->game->board->room;
    RsPoint start = search->game->player->cell;
    g_autofree guint8 *seen = g_malloc0((gsize)room->width * room->height);
    g_autoptr(GArray) visits = RS_ARRAY_NEW(Visit, NULL);
    g_array_append_vals(visits, &(Visit){start, -1}, 1);
    seen[start.y * room->width + start.x] = TRUE;
    for (int i = 0; i < (int)visits->len; i++) {
        for (int move = RS_NORTH; move <= WAIT; move++) {
            Visit next = {.before = i,
                          .key = (char)(move == WAIT ? RS_KEY_WAIT : rs_game_key(move))};
            Outcome outcome =
                try_move(search, g_array_index(visits, Visit, i).cell, move, &next.cell);
            if (outcome == DONE)
                return trace(visits, next);
            if (outcome == MOVED && !seen[next.cell.y * room->width + next.cell.x]) {
                seen[next.cell.y * room->width + next.cell.x] = TRUE;
                g_array_append_val(visits, next);
            }
        }
    }
    return NULL;
}

GArray *rs_route_find(const RsGame *game, const GArray *order, const RsOrderStep *step,
                      gboolean (*shuns)(const RsGame *game, RsPoint cell))
{
    const Search searches[] = {
        {game, order, step, shuns}, {game, order, step}, {game, order, step, .with_secrets = TRUE}};
    gboolean takes = step->kind == RS_STEP_TAKE || step->kind == RS_STEP_PULL;
    if ((takes && game->board->taken[step->index]) || is_beyond(searches, game->player->cell))
        return NULL;
    GArray *moves = NULL;
    for (gsize i = 0; !moves && i < G_N_ELEMENTS(searches); i++)
        moves = search_route(&searches[i]);
    return moves;
}
