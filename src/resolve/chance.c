#include "resolve/resolver.h"

#define FRACTION_BITS 8

const RsPlacement *rs_resolver_placement(const RsResolver *resolver, int x, int y)
{
    const GArray *placements = resolver->room->placements;
    for (guint i = placements->len; i-- > 0;)
        if (rs_placement_owns(&g_array_index(placements, RsPlacement, i), (RsPoint){x, y}))
            return &g_array_index(placements, RsPlacement, i);
    return &resolver->whole;
}

RsTurn rs_step_turn(const RsStep *step, guint matching, guint32 cell_hash)
{
    RsTurn turns[8] = {RS_TURN_NONE};
    guint64 count = 0;
    for (int i = 0; i < step->pattern_count; i++)
        if (matching >> i & 1)
            turns[count++] = step->patterns[i].turn;
    return turns[rs_step_draw(step, RS_DRAW_FOR_TURN, cell_hash) * count >> 32];
}

gboolean rs_step_suits_tags(const RsStep *step, const RsPlacement *placement)
{
    for (char **tag = step->tags; tag && *tag; tag++) {
        gboolean unwanted = **tag == '!';
        if (rs_tags_contain(placement->tags, *tag + unwanted) == unwanted)
            return FALSE;
    }
    return TRUE;
}

gboolean rs_step_is_due(const RsStep *step, const RsPlacement *placement, int x, int y)
{
    return (y - placement->origin.y - step->phase.y) % step->every.y == 0 &&
           (x - placement->origin.x - step->phase.x) % step->every.x == 0;
}

/* From `from` to `to` along a smooth step, `part` of `whole` of the way. Whole numbers throughout,
 * so that every machine agrees. */
static int blend(int from, int to, int part, int whole)
{
    int t = (part << FRACTION_BITS) / whole;
    int share = t * t * ((3 << FRACTION_BITS) - 2 * t) >> 2 * FRACTION_BITS;
    return (from * ((1 << FRACTION_BITS) - share) + to * share) >> FRACTION_BITS;
}

static int noise_on_line(guint32 seed, int column, int row, int part, int size)
{
    return blend((int)(rs_hash_cell(seed, column, row) >> 16),
                 (int)(rs_hash_cell(seed, column, row + 1) >> 16), part, size);
}

gboolean rs_step_is_in_patch(const RsStep *step, const RsPlacement *placement, int x, int y,
                             RsNoiseSpan *span)
{
    const RsNoise *noise = &step->noise;
    int size = noise->size;
    if (span->placement != placement || span->y != y || x < span->x || x >= span->x + size) {
        int column = rs_divide_down(x - placement->origin.x, size);
        int row = rs_divide_down(y - placement->origin.y, size);
        int part = y - placement->origin.y - row * size;
        guint32 seed = placement->seed ^ noise->salt;
        *span = (RsNoiseSpan){placement, placement->origin.x + column * size, y,
                              noise_on_line(seed, column, row, part, size),
                              noise_on_line(seed, column + 1, row, part, size)};
    }
    int value = blend(span->left, span->right, x - span->x, size);
    return value >= noise->above && value < noise->below;
}

gboolean rs_candidate_beats(const RsCandidate *a, const RsCandidate *b)
{
    if (a->priority != b->priority)
        return a->priority > b->priority;
    if (a->step != b->step)
        return a->step < b->step;
    return a->y != b->y ? a->y < b->y : a->x < b->x;
}
