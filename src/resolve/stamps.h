/* Settles where stamps stand. A candidate stands unless one that overlaps it has a higher hash,
 * whether or not that one stands itself: so the answer at a cell depends only on cells near it. */
#pragma once

#include "resolve/window.h"

/* The stamps (RsCandidate) that stand on a cell of `area`. `pins` (RsPlacedPin) must cover
 * rs_stamps_sway() cells around it. */
GArray *rs_stamps_settle(RsWindow *window, RsRect area, const GArray *pins);

/* How far from an area a stamp that matters to it can have a cell. */
static inline int rs_stamps_sway(const RsProgram *program)
{
    return 3 * program->stamp_reach;
}

static inline RsRect rs_candidate_cells(const RsProgram *program, const RsCandidate *candidate)
{
    return rs_rect_shift(rs_program_step(program, candidate->step)->footprint, candidate->x,
                         candidate->y);
}

/* Whether one of `pins` lies on the candidate's track and cells. */
gboolean rs_candidate_is_pinned(const RsProgram *program, const RsCandidate *candidate,
                                const GArray *pins);
