#include "resolve/stamps.h"

gboolean rs_candidate_is_pinned(const RsProgram *program, const RsCandidate *candidate,
                                const GArray *pins)
{
    RsRect cells = rs_candidate_cells(program, candidate);
    int track = rs_program_step(program, candidate->step)->track;
    RS_ARRAY_EACH (const RsPlacedPin, pin, pins)
        if (pin->track == track && rs_rect_contains(cells, pin->x, pin->y))
            return TRUE;
    return FALSE;
}

static void find_candidates(RsWindow *window, int index, const GArray *pins, GArray *candidates)
{
    const RsProgram *program = window->resolver->program;
    const RsStep *step = rs_program_step(program, index);
    RsPlane matched;
    if (!rs_window_match(window, step, FALSE, NULL, &matched, NULL))
        return;
    for (int row = window->first; row < window->last; row++) {
        for (guint64 cells = matched.rows[row]; cells;) {
            int bit = rs_bits_take(&cells);
            guint32 hash = rs_window_hashes(window, row)[bit];
            RsCandidate candidate = {index, window->corner.x + bit, window->corner.y + row, hash,
                                     rs_step_draw(step, RS_DRAW_FOR_PRIORITY, hash)};
            if (!rs_candidate_is_pinned(program, &candidate, pins))
                g_array_append_val(candidates, candidate);
        }
    }
}

/* Marks every candidate that another beats on a cell of `ground`. Each cell remembers only the best
 * so far: whoever loses to a later one there has lost already. */
static void contest(const RsProgram *program, const GArray *candidates, RsRect ground,
                    guint8 *beaten)
{
    g_autofree guint32 *holders = g_new0(guint32, (gsize)ground.width * ground.height);
    const RsCandidate *all = (const RsCandidate *)candidates->data;
    for (guint i = 0; i < candidates->len; i++) {
        RsRect cells = rs_rect_intersect(rs_candidate_cells(program, &all[i]), ground);
        for (int y = cells.y; y < cells.y + cells.height; y++) {
            guint32 *holder = holders + (y - ground.y) * ground.width + (cells.x - ground.x);
            for (int x = 0; x < cells.width; x++, holder++) {
                if (*holder && rs_candidate_beats(&all[*holder - 1], &all[i])) {
                    beaten[i] = TRUE;
                    continue;
                }
                if (*holder)
                    beaten[*holder - 1] = TRUE;
                *holder = i + 1;
            }
        }
    }
}

GArray *rs_stamps_settle(RsWindow *window, RsRect area, const GArray *pins)
{
    const RsProgram *program = window->resolver->program;
    RsRect grid = rs_resolver_anchors(window->resolver);
    RsRect searched = rs_rect_intersect(rs_rect_grow(area, 2 * program->stamp_reach), grid);
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(RsCandidate));
    for (RsRect block = {0}; program->stamp_count && rs_rect_next_block(searched, RS_BLOCK_WIDTH,
                                                                        RS_BLOCK_HEIGHT, &block);) {
        rs_window_load(window, block);
        for (int i = 0; i < program->stamp_count; i++)
            find_candidates(window, i, pins, candidates);
    }
    if (!candidates->len)
        return candidates;

    g_autofree guint8 *beaten = g_new0(guint8, candidates->len);
    contest(program, candidates, rs_rect_intersect(rs_rect_grow(area, program->stamp_reach), grid),
            beaten);
    RsCandidate *all = (RsCandidate *)candidates->data;
    guint standing = 0;
    for (guint i = 0; i < candidates->len; i++)
        if (!beaten[i] && rs_rect_meets(rs_candidate_cells(program, &all[i]), area))
            all[standing++] = all[i];
    return g_array_set_size(candidates, standing);
}
