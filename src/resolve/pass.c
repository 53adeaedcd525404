/* Runs a theme's steps over a region, a block at a time. plain.c does the same a cell at a time,
 * and the tests hold the two together. */
#include "resolve/stamps.h"

#include "theme/layout.h"

/* Stamps are settled for this many blocks each way at once. */
#define BLOCKS_A_CHUNK 4

typedef struct {
    const RsProgram *program;
    const RsLayerGrids *grids;
    RsWindow *window;
    RsPlane *taken; /* for each track */
} Pass;

RsRect rs_resolver_anchors(const RsResolver *resolver)
{
    int extra = resolver->program->has_dual;
    RsRect frame = resolver->frame;
    return (RsRect){frame.x, frame.y, frame.width + extra, frame.height + extra};
}

static inline void set_cell(const RsLayerGrids *grids, RsCell *grid, int x, int y, int cell)
{
    guint column = (guint)(x - grids->bounds.x), row = (guint)(y - grids->bounds.y);
    if (column < (guint)grids->bounds.width && row < (guint)grids->bounds.height)
        grid[row * grids->bounds.width + column] = (RsCell)cell;
}

static inline void put_art(const Pass *pass, const RsTrack *track, int place, RsTurn turn, int x,
                           int y)
{
    const RsArt *art = rs_program_art(pass->program, place);
    for (int i = 0; i < art->count; i++) {
        RsPoint at = {art->pieces[i].dx, art->pieces[i].dy};
        if (turn)
            at = rs_turn_point(turn, at, 1, 1);
        set_cell(pass->grids, pass->grids->layers[rs_track_layer(track, at.x, at.y)], x + at.x,
                 y + at.y, rs_cell_of(art->pieces[i].piece, turn));
    }
}

static void put_spawn(const Pass *pass, int index, int x, int y)
{
    const RsStep *step = rs_program_step(pass->program, index);
    if (step->spawn && pass->grids->spawns)
        set_cell(pass->grids, pass->grids->spawns[step->track], x, y, index + 1);
}

/* Takes one cell of a track, unless it is outside the block or taken already. */
static gboolean take_cell(Pass *pass, int track, int x, int y)
{
    const RsWindow *window = pass->window;
    if (!rs_rect_contains(window->block, x, y))
        return FALSE;
    guint64 *row = &pass->taken[track].rows[y - window->corner.y];
    guint64 bit = (guint64)1 << (x - window->corner.x), was = *row;
    *row |= bit;
    return !(was & bit);
}

static void draw_pins(Pass *pass, const GArray *pins)
{
    RS_ARRAY_EACH (const RsPlacedPin, pin, pins)
        if (take_cell(pass, pin->track, pin->x, pin->y))
            put_art(pass, rs_program_track(pass->program, pin->track), pin->art, pin->turn, pin->x,
                    pin->y);
}

static void draw_stamp(Pass *pass, const RsCandidate *stamp)
{
    const RsStep *step = rs_program_step(pass->program, stamp->step);
    RsRect cells = rs_candidate_cells(pass->program, stamp);
    if (!rs_rect_meets(cells, pass->window->block))
        return;
    int first = rs_step_variant(step, step->choices[0], stamp->hash);
    for (int part = 0; part < cells.width * cells.height; part++) {
        int x = cells.x + part % cells.width, y = cells.y + part / cells.width;
        if (!take_cell(pass, step->track, x, y))
            continue;
        put_art(pass, rs_program_track(pass->program, step->track), first + part, RS_TURN_NONE, x,
                y);
        if (part == 0)
            put_spawn(pass, stamp->step, x, y);
    }
}

static inline int neighbours(const RsPlane *plane, int row, int bit)
{
    /* By three bits of a row, from west to east. */
    static const guint8 above[8] = {0,     RS_NW,         RS_N,         RS_NW | RS_N,
                                    RS_NE, RS_NW | RS_NE, RS_N | RS_NE, RS_NW | RS_N | RS_NE};
    static const guint8 level[8] = {0, RS_W, 0, RS_W, RS_E, RS_W | RS_E, RS_E, RS_W | RS_E};
    static const guint8 below[8] = {0,     RS_SW,         RS_S,         RS_SW | RS_S,
                                    RS_SE, RS_SW | RS_SE, RS_S | RS_SE, RS_SW | RS_S | RS_SE};
    return above[plane->rows[row - 1] >> (bit - 1) & 7] | level[plane->rows[row] >> (bit - 1) & 7] |
           below[plane->rows[row + 1] >> (bit - 1) & 7];
}

static inline int corners(const RsPlane *plane, int row, int bit)
{
    static const guint8 above[4] = {0, RS_NW, RS_NE, RS_NW | RS_NE};
    static const guint8 below[4] = {0, RS_SW, RS_SE, RS_SW | RS_SE};
    return above[plane->rows[row - 1] >> (bit - 1) & 3] | below[plane->rows[row] >> (bit - 1) & 3];
}

/* Where a step applies in a block, and what its drawing looks at there. */
typedef struct {
    RsPlane cells;
    RsPlane around;
    RsPlane by_pattern[8];
} Match;

static inline int situation(const Pass *pass, const RsStep *step, const Match *match, int row,
                            int bit)
{
    const RsWindow *window = pass->window;
    switch (step->by) {
    case RS_BY_NOTHING:
        return 0;
    case RS_BY_CORNERS:
        return corners(&match->around, row, bit);
    case RS_BY_DOOR:
        return window->resolver->doors[(window->corner.y + row) * window->resolver->room->width +
                                       window->corner.x + bit];
    default:
        return neighbours(&match->around, row, bit);
    }
}

static RsTurn turn_at(const RsStep *step, const Match *match, int row, int bit, guint32 hash)
{
    guint matching = 0;
    for (int i = 0; i < step->pattern_count; i++)
        matching |= (guint)(match->by_pattern[i].rows[row] >> bit & 1) << i;
    return rs_step_turn(step, matching, hash);
}

static void draw_row(Pass *pass, int index, const Match *match, int row, guint64 cells)
{
    const RsStep *step = rs_program_step(pass->program, index);
    const RsTrack *track = rs_program_track(pass->program, step->track);
    RsWindow *window = pass->window;
    gboolean turns = step->pattern_count > 1 && step->by == RS_BY_NOTHING;
    const guint32 *hashes = turns ? rs_window_hashes(window, row) : NULL;
    int left = window->corner.x, y = window->corner.y + row;
    while (cells) {
        int bit = rs_bits_take(&cells);
        if (step->spawn && (match->cells.rows[row] >> bit & 1))
            put_spawn(pass, index, left + bit, y);
        const RsChoice *choice = step->choices[situation(pass, step, match, row, bit)];
        if (!choice)
            continue;
        if (choice->count > 1 && !hashes)
            hashes = rs_window_hashes(window, row);
        int art = choice->count > 1 ? rs_step_variant(step, choice, hashes[bit])
                                    : choice->variants[0].art;
        put_art(pass, track, art,
                turns ? turn_at(step, match, row, bit, hashes[bit]) : RS_TURN_NONE, left + bit, y);
    }
}

static gboolean match_rule(Pass *pass, const RsStep *step, Match *match)
{
    RsWindow *window = pass->window;
    gboolean joins = step->by != RS_BY_NOTHING;
    if (!rs_window_match(window, step, joins, joins ? NULL : &pass->taken[step->track],
                         &match->cells, match->by_pattern))
        return FALSE;
    const RsPlane *also = joins && step->joins >= 0 ? rs_window_set(window, step->joins) : NULL;
    for (int row = window->first - 1; joins && row <= window->last; row++)
        match->around.rows[row] = match->cells.rows[row] | (also ? also->rows[row] : 0);
    return TRUE;
}

static gboolean match_marker(Pass *pass, const RsStep *step, Match *match)
{
    RsWindow *window = pass->window;
    if (!(window->resolver->sets[step->on] & window->present))
        return FALSE;
    RsPlane face;
    if (step->face.height)
        rs_window_face(window, &step->face, &face);
    const RsPlane *on = rs_window_set(window, step->on);
    gboolean is_face = step->kind == RS_STEP_FACE, by_ground = step->by == RS_BY_GROUND;
    const RsPlane *seen =
        is_face ? on : rs_window_set(window, by_ground ? step->ground : step->joins);
    for (int row = window->first - 1; row <= window->last; row++) {
        guint64 faced = step->face.height ? face.rows[row] : 0;
        guint64 cells = on->rows[row] & window->in_grid.rows[row] & (is_face ? faced : ~faced);
        guint64 around = by_ground ? seen->rows[row] | faced : seen->rows[row] & ~faced;
        match->cells.rows[row] = cells;
        match->around.rows[row] =
            is_face ? faced : around | (step->by == RS_BY_CORNERS ? cells : 0);
    }
    return TRUE;
}

static void draw_step(Pass *pass, int index)
{
    const RsStep *step = rs_program_step(pass->program, index);
    const RsWindow *window = pass->window;
    Match match;
    if (!(step->kind == RS_STEP_RULE ? match_rule : match_marker)(pass, step, &match))
        return;
    guint64 *taken = pass->taken[step->track].rows;
    for (int row = window->first; row < window->last; row++) {
        guint64 cells = match.cells.rows[row];
        if (step->by == RS_BY_CORNERS) {
            cells |= match.cells.rows[row - 1];
            cells |= cells << 1;
        }
        cells &= window->columns & ~taken[row];
        taken[row] |= cells;
        if (cells)
            draw_row(pass, index, &match, row, cells);
    }
}

static void draw_chunk(Pass *pass, RsRect chunk)
{
    const RsProgram *program = pass->program;
    RsWindow *window = pass->window;
    g_autoptr(GArray) pins =
        rs_resolver_pins(window->resolver, rs_rect_grow(chunk, rs_stamps_sway(program)));
    g_autoptr(GArray) stamps = rs_stamps_settle(window, chunk, pins);
    for (RsRect block = {0}; rs_rect_next_block(chunk, RS_BLOCK_WIDTH, RS_BLOCK_HEIGHT, &block);) {
        rs_window_load(window, block);
        memset(pass->taken, 0, program->tracks->len * sizeof(RsPlane));
        draw_pins(pass, pins);
        for (guint i = 0; i < stamps->len; i++)
            draw_stamp(pass, &g_array_index(stamps, RsCandidate, i));
        for (int i = program->stamp_count; i < (int)program->steps->len; i++)
            draw_step(pass, i);
    }
}

void rs_resolver_draw(const RsResolver *resolver, RsRect anchors, const RsLayerGrids *grids)
{
    g_autoptr(RsWindow) window = rs_window_new(resolver);
    g_autofree RsPlane *taken = g_new(RsPlane, resolver->program->tracks->len + 1);
    Pass pass = {resolver->program, grids, window, taken};
    for (RsRect chunk = {0}; rs_rect_next_block(anchors, BLOCKS_A_CHUNK * RS_BLOCK_WIDTH,
                                                BLOCKS_A_CHUNK * RS_BLOCK_HEIGHT, &chunk);)
        draw_chunk(&pass, chunk);
}
