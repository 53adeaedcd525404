#include "resolve/window.h"

RsWindow *rs_window_new(const RsResolver *resolver)
{
    RsWindow *window = g_new(RsWindow, 1);
    guint set_count = resolver->program->sets->len;
    window->resolver = resolver;
    window->block = (RsRect){0};
    window->markers = g_new(RsPlane, resolver->room->markers->count + set_count);
    window->sets = window->markers + resolver->room->markers->count;
    window->set_made = g_new(guint8, set_count);
    window->placements = resolver->room->placements->len
                             ? g_malloc(RS_WINDOW_ROWS * sizeof *window->placements)
                             : NULL;
    return window;
}

void rs_window_free(RsWindow *window)
{
    g_free(window->markers);
    g_free(window->set_made);
    g_free(window->placements);
    g_free(window);
}

/* `count` is below 64 unless `first` is 0. */
static guint64 bit_run(int first, int count)
{
    return count >= 64 ? G_MAXUINT64 : (((guint64)1 << count) - 1) << first;
}

/* `rect` in rows and bits, as far as it is in the window. */
static RsRect in_window(const RsWindow *window, RsRect rect)
{
    return rs_rect_intersect(
        rs_rect_shift(rect, -window->corner.x, -window->corner.y),
        (RsRect){0, 0, window->block.width + 2 * RS_WINDOW_MARGIN, window->row_count});
}

static void load_markers(RsWindow *window)
{
    const RsRoom *room = window->resolver->room;
    for (int marker = 0; marker < room->markers->count; marker++)
        memset(window->markers[marker].rows, 0, window->row_count * sizeof(guint64));
    memset(window->in_grid.rows, 0, sizeof window->in_grid.rows);
    RsRect seen = in_window(window, window->resolver->frame);
    guint64 present = 1 << RS_OUTSIDE;
    for (int row = seen.y; row < seen.y + seen.height; row++) {
        const guint8 *cells =
            room->cells + (window->corner.y + row) * room->width + window->corner.x + seen.x;
        for (int i = 0; i < seen.width; i++) {
            window->markers[cells[i]].rows[row] |= (guint64)1 << (seen.x + i);
            present |= (guint64)1 << cells[i];
        }
        window->in_grid.rows[row] = bit_run(seen.x, seen.width);
    }
    for (int row = 0; row < window->row_count; row++)
        window->markers[RS_OUTSIDE].rows[row] |= ~window->in_grid.rows[row];
    window->present = present;
}

static void fill_placement(RsWindow *window, RsRect cells, const RsPlacement *placement)
{
    RsRect seen = in_window(window, cells);
    for (int row = seen.y; row < seen.y + seen.height; row++)
        for (int bit = seen.x; bit < seen.x + seen.width; bit++)
            window->placements[row][bit] = placement;
}

static void load_placements(RsWindow *window)
{
    fill_placement(window, rs_rect_grow(window->block, RS_WINDOW_MARGIN), &window->resolver->whole);
    RS_ARRAY_EACH (const RsPlacement, placement, window->resolver->room->placements) {
        if (!placement->parts)
            fill_placement(window, placement->bounds, placement);
        for (guint j = 0; placement->parts && j < placement->parts->len; j++)
            fill_placement(
                window,
                rs_rect_intersect(g_array_index(placement->parts, RsRect, j), placement->bounds),
                placement);
    }
}

void rs_window_load(RsWindow *window, RsRect block)
{
    if (memcmp(&block, &window->block, sizeof block) == 0)
        return;
    window->block = block;
    window->corner = (RsPoint){block.x - RS_WINDOW_MARGIN, block.y - RS_WINDOW_MARGIN};
    window->row_count = block.height + 2 * RS_WINDOW_MARGIN;
    window->first = RS_WINDOW_MARGIN;
    window->last = RS_WINDOW_MARGIN + block.height;
    window->columns = bit_run(RS_WINDOW_MARGIN, block.width);
    window->rows_hashed = 0;
    memset(window->set_made, 0, window->resolver->program->sets->len);
    load_markers(window);
    if (window->placements)
        load_placements(window);
}

const RsPlane *rs_window_set(RsWindow *window, int set)
{
    RsPlane *plane = &window->sets[set];
    if (window->set_made[set])
        return plane;
    window->set_made[set] = TRUE;
    int row_count = window->row_count;
    memset(plane->rows, 0, row_count * sizeof(guint64));
    for (guint64 members = window->resolver->sets[set] & window->present; members;) {
        const RsPlane *marker = &window->markers[rs_bits_take(&members)];
        for (int row = 0; row < row_count; row++)
            plane->rows[row] |= marker->rows[row];
    }
    return plane;
}

const guint32 *rs_window_hashes(RsWindow *window, int row)
{
    guint32 *hashes = window->hashes[row];
    if (window->rows_hashed >> row & 1)
        return hashes;
    window->rows_hashed |= (guint64)1 << row;
    int end = RS_WINDOW_MARGIN + window->block.width + 1;
    RsPoint corner = window->corner;
    if (window->placements) {
        for (int bit = RS_WINDOW_MARGIN - 1; bit < end; bit++)
            hashes[bit] =
                rs_placement_hash(window->placements[row][bit], corner.x + bit, corner.y + row);
    } else {
        const RsPlacement whole = window->resolver->whole;
        for (int bit = RS_WINDOW_MARGIN - 1; bit < end; bit++)
            hashes[bit] = rs_placement_hash(&whole, corner.x + bit, corner.y + row);
    }
    return hashes;
}

/* Narrows the rows `first` to `last` of `plane` to where the pattern holds. */
static gboolean test_pattern(RsWindow *window, const RsPattern *pattern, int first, int last,
                             RsPlane *plane)
{
    for (int i = 0; i < pattern->count; i++) {
        const RsTest *test = &pattern->tests[i];
        const guint64 *rows = rs_window_set(window, test->set)->rows;
        int right = MAX(test->dx, 0), left = MAX(-test->dx, 0), down = test->dy;
        guint64 any = 0;
        for (int row = first; row < last; row++)
            any |= plane->rows[row] &= rows[row + down] >> right << left;
        if (!any)
            return FALSE;
    }
    return TRUE;
}

static guint64 keep_lucky(RsWindow *window, const RsStep *step, int row, guint64 cells)
{
    const guint32 *hashes = rs_window_hashes(window, row);
    guint64 lucky = 0;
    while (cells) {
        int bit = rs_bits_take(&cells);
        lucky |= (guint64)rs_step_is_lucky(step, hashes[bit]) << bit;
    }
    return lucky;
}

/* Keeps the cells that the step's tags, spacing and noise allow. */
static guint64 keep_allowed(const RsWindow *window, const RsStep *step, int row, guint64 cells)
{
    gboolean spaced = step->every.x > 1 || step->every.y > 1, suits = TRUE;
    const RsPlacement *asked = NULL;
    RsNoiseSpan span = {0};
    guint64 allowed = 0;
    while (cells) {
        int bit = rs_bits_take(&cells), x = window->corner.x + bit, y = window->corner.y + row;
        const RsPlacement *placement =
            window->placements ? window->placements[row][bit] : &window->resolver->whole;
        if (window->placements && placement != asked)
            suits = rs_step_suits_tags(step, asked = placement);
        if (suits && (!spaced || rs_step_is_due(step, placement, x, y)) &&
            (!step->noise.size || rs_step_is_in_patch(step, placement, x, y, &span)))
            allowed |= (guint64)1 << bit;
    }
    return allowed;
}

static gboolean match_patterns(RsWindow *window, const RsStep *step, int first, int last,
                               RsPlane *matched, RsPlane *by_pattern)
{
    if (step->pattern_count == 1)
        return test_pattern(window, step->patterns, first, last, matched);
    RsPlane spare, either;
    gsize size = (last - first) * sizeof(guint64);
    gboolean found = FALSE;
    memset(either.rows + first, 0, size);
    for (int i = 0; i < step->pattern_count; i++) {
        RsPlane *plane = by_pattern ? &by_pattern[i] : &spare;
        memcpy(plane->rows + first, matched->rows + first, size);
        if (!test_pattern(window, &step->patterns[i], first, last, plane))
            continue;
        found = TRUE;
        for (int row = first; row < last; row++)
            either.rows[row] |= plane->rows[row];
    }
    memcpy(matched->rows + first, either.rows + first, size);
    return found;
}

gboolean rs_window_match(RsWindow *window, const RsStep *step, gboolean ring,
                         const RsPlane *skipped, RsPlane *matched, RsPlane *by_pattern)
{
    if (!(window->resolver->sets[step->on] & window->present) ||
        (!window->placements && !rs_step_suits_tags(step, &window->resolver->whole)))
        return FALSE;
    int first = window->first - ring, last = window->last + ring;
    guint64 columns = window->columns << ring | window->columns | window->columns >> ring;
    const RsPlane *on = rs_window_set(window, step->on);
    for (int row = first; row < last; row++)
        matched->rows[row] = on->rows[row] & window->in_grid.rows[row] & columns &
                             ~(skipped ? skipped->rows[row] : 0);
    for (int row = first; step->top_row && row < last; row++)
        matched->rows[row] &= ~window->in_grid.rows[row - 1];
    if (!match_patterns(window, step, first, last, matched, by_pattern))
        return FALSE;

    gboolean by_chance = step->chance <= G_MAXUINT32;
    gboolean by_place = step->every.x > 1 || step->every.y > 1 || step->noise.size ||
                        (step->tags && window->placements);
    for (int row = first; row < last; row++) {
        if (by_chance && matched->rows[row])
            matched->rows[row] = keep_lucky(window, step, row, matched->rows[row]);
        if (by_place && matched->rows[row])
            matched->rows[row] = keep_allowed(window, step, row, matched->rows[row]);
    }
    return TRUE;
}

void rs_window_face(RsWindow *window, const RsFace *face, RsPlane *plane)
{
    const guint64 *wall = rs_window_set(window, face->wall)->rows;
    const guint64 *outside = rs_window_set(window, RS_SET_OUTSIDE)->rows;
    for (int row = window->first - 1; row <= window->last; row++) {
        guint64 standing = wall[row], found = 0;
        for (int down = 1; down <= face->height; down++) {
            found |= standing & ~wall[row + down] & ~outside[row + down];
            standing &= wall[row + down];
        }
        /* Beside a cell that must stay top a face would be a stray patch, so that stays top too. */
        guint64 topmost = face->keep_top ? wall[row] & ~wall[row - 1] : 0;
        plane->rows[row] = found & ~(topmost | topmost << 1 | topmost >> 1);
    }
}
