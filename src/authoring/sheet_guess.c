#include "authoring/sheet_guess.h"

#include "theme/layout.h"

#define SMALLEST_SIZE 8
#define LARGEST_SIZE 256
/* Of a gap that repeats the tiles' edges. A blank one may be as wide as WIDEST_SPACING. */
#define WIDEST_GAP 4
#define WIDEST_SPACING 16
/* How much more the picture must change on a grid's lines than it does on average. */
#define CLEAR_LINES 1.3
/* Brickwork and quarter tiles have lines too, so small and unusual grids need clearer ones. */
#define CLEAR_SMALL_LINES 2.1
#define AS_CLEAR 0.99
#define FAR_CLEARER 1.7
#define USUAL_SIZE 16
/* A colour key covers one pixel in so many, or more. */
#define KEY_SHARE 200

/* Likeliest first. */
static const int usual_sizes[] = {16, 32, 48, 24, 64, 8, 12, 18, 20, 96, 128, 256};

/* The sheet's columns of pixels, or its rows. */
typedef struct {
    int count;
    double *change;  /* between each line and the one before it */
    guint8 *varied;  /* the line has more than one colour */
    RsPixel *colour; /* of its first pixel */
} Lines;

static gboolean is_usual(int size)
{
    for (gsize i = 0; i < G_N_ELEMENTS(usual_sizes); i++)
        if (usual_sizes[i] == size)
            return TRUE;
    return FALSE;
}

static int difference(RsPixel a, RsPixel b)
{
    if (a.a == 0 || b.a == 0)
        return a.a + b.a;
    return ABS(a.r - b.r) + ABS(a.g - b.g) + ABS(a.b - b.b) + ABS(a.a - b.a);
}

static void measure(const RsImage *sheet, Lines axes[2])
{
    for (int axis = 0; axis < 2; axis++) {
        int count = axis == 0 ? sheet->width : sheet->height;
        axes[axis] =
            (Lines){count, g_new0(double, count + 1), g_new0(guint8, count), g_new(RsPixel, count)};
        for (int i = 0; i < count; i++)
            axes[axis].colour[i] = *rs_image_at(sheet, axis ? 0 : i, axis ? i : 0);
    }
    RS_RECT_EACH (at, rs_image_bounds(sheet)) {
        RsPixel pixel = *rs_image_at(sheet, at.x, at.y);
        int across = difference(pixel, *rs_image_at(sheet, MAX(at.x - 1, 0), at.y));
        int down = difference(pixel, *rs_image_at(sheet, at.x, MAX(at.y - 1, 0)));
        axes[0].change[at.x] += across;
        axes[1].change[at.y] += down;
        axes[0].varied[at.x] |= down > 0;
        axes[1].varied[at.y] |= across > 0;
    }
}

/* Flat art has plain lines anywhere, but real gaps end where most tiles begin. */
static gboolean tiles_stand_out(const Lines axes[2], RsSheetGrid grid)
{
    int seams = 0, clear = 0, step = grid.tile_width + grid.spacing;
    for (int axis = 0; axis < 2; axis++) {
        for (int i = grid.margin + step; i < axes[axis].count; i += step) {
            gboolean changes = FALSE;
            for (int line = i - grid.spacing; line <= i; line++)
                changes |= axes[axis].change[line] > 0;
            seams++;
            clear += changes;
        }
    }
    return 2 * clear >= seams;
}

/* Whether the tiles fill this axis, and every line of margin and spacing is of one colour or a
 * copy of the line next to it. With `trailing`, spacing follows the last tile too. */
static gboolean gaps_hold(const Lines *lines, RsSheetGrid grid, gboolean trailing)
{
    int step = grid.tile_width + grid.spacing;
    int inner = lines->count - 2 * grid.margin;
    if (inner < grid.tile_width || (inner + !trailing * grid.spacing) % step != 0)
        return FALSE;
    for (int i = 0; i < lines->count; i++) {
        gboolean in_gap = i < grid.margin || (i - grid.margin) % step >= grid.tile_width;
        gboolean copy =
            (i > 0 && lines->change[i] == 0) || (i + 1 < lines->count && lines->change[i + 1] == 0);
        if (in_gap && lines->varied[i] && !copy)
            return FALSE;
    }
    return TRUE;
}

static gboolean find_gaps(const Lines axes[2], gboolean trailing, RsSheetGrid *found)
{
    for (gsize i = 0; i < G_N_ELEMENTS(usual_sizes); i++) {
        int size = usual_sizes[i];
        for (int gaps = 1; gaps < (WIDEST_GAP + 1) * (WIDEST_GAP + 1); gaps++) {
            RsSheetGrid grid = {size, size, gaps / (WIDEST_GAP + 1), gaps % (WIDEST_GAP + 1)};
            /* One or two tiles with gaps would fit a sheet by chance. */
            if (MAX(axes[0].count, axes[1].count) < 3 * size || 2 * grid.spacing >= size / 2 + 1)
                continue;
            if (gaps_hold(&axes[0], grid, trailing) && gaps_hold(&axes[1], grid, trailing) &&
                tiles_stand_out(axes, grid)) {
                *found = grid;
                return TRUE;
            }
        }
    }
    return FALSE;
}

/* Blank gaps between tiles of any size that fill the sheet: the narrowest step, with the widest
 * gap. */
static gboolean find_blank_gaps(const Lines axes[2], RsSheetGrid *found)
{
    int longest = MAX(axes[0].count, axes[1].count);
    for (int step = SMALLEST_SIZE + 1; step <= LARGEST_SIZE + WIDEST_SPACING; step++) {
        for (int spacing = MIN(WIDEST_SPACING, step / 2); spacing > 0; spacing--) {
            int size = step - spacing;
            gboolean holds = size >= SMALLEST_SIZE && 3 * step - spacing <= longest;
            for (int axis = 0; holds && axis < 2; axis++) {
                const Lines *lines = &axes[axis];
                holds = (lines->count + spacing) % step == 0;
                for (int i = 0; holds && i < lines->count; i++)
                    holds =
                        i % step < size || (!lines->varied[i] &&
                                            difference(lines->colour[i], lines->colour[size]) == 0);
            }
            *found = (RsSheetGrid){size, size, 0, spacing};
            if (holds && tiles_stand_out(axes, *found))
                return TRUE;
        }
    }
    return FALSE;
}

/* The mean change on every `step`th line from `first` on. */
static double mean_change(const Lines axes[2], int first, int step)
{
    double sum = 0, pixels = 0;
    for (int axis = 0; axis < 2; axis++) {
        for (int i = first; i < axes[axis].count; i += step) {
            sum += axes[axis].change[i];
            pixels += axes[1 - axis].count;
        }
    }
    return pixels > 0 ? sum / pixels : 0;
}

static gboolean fits_packed(const Lines axes[2], int size, int least_tiles)
{
    /* Some sheets have one line to spare. */
    return axes[0].count % size <= 1 && axes[1].count % size <= 1 &&
           MIN(axes[0].count, axes[1].count) >= least_tiles * size;
}

/* How much the picture changes on the lines that this size has and twice the size lacks. */
static double clarity(const Lines axes[2], int size)
{
    double usual = mean_change(axes, 1, 1);
    return usual > 0 && fits_packed(axes, size, 3) ? mean_change(axes, size, 2 * size) / usual : 0;
}

/* The smallest size with clear lines, unless a multiple's are far clearer; or 0. */
static int find_lined_size(const Lines axes[2])
{
    int best = G_MAXINT;
    for (int size = SMALLEST_SIZE; size <= LARGEST_SIZE; size++) {
        gboolean likely = size >= USUAL_SIZE && is_usual(size);
        double own = clarity(axes, size), twice = clarity(axes, 2 * size), multiple = twice;
        if (own < (likely ? CLEAR_LINES : CLEAR_SMALL_LINES) ||
            (!is_usual(size) && !tiles_stand_out(axes, (RsSheetGrid){size, size})))
            continue;
        for (int times = 3; times * size <= LARGEST_SIZE || times == 3; times += 2)
            multiple = MAX(multiple, clarity(axes, times * size));
        if (multiple > FAR_CLEARER * own)
            continue;
        /* The tiles of a dual grid change across their middles, and meet with no seam. */
        gboolean is_dual = fits_packed(axes, 2 * size, 4) && twice < own / 8;
        best = MIN(best, is_dual ? 2 * size : size);
    }
    return best < G_MAXINT ? best : 0;
}

/* `*sure` says whether gaps or lines speak for it. */
static RsSheetGrid choose_grid(const Lines axes[2], gboolean *sure)
{
    *sure = TRUE;
    int lined = find_lined_size(axes), fitting = 0;
    for (gsize i = G_N_ELEMENTS(usual_sizes); i-- > 0;)
        fitting = fits_packed(axes, usual_sizes[i], 1) ? usual_sizes[i] : fitting;
    RsSheetGrid gapped;
    /* A margin alone says little: many sheets are blank along their edges. */
    if ((find_gaps(axes, FALSE, &gapped) || find_gaps(axes, TRUE, &gapped)) &&
        (lined <= gapped.tile_width || lined % (gapped.tile_width + gapped.spacing) == 0) &&
        (gapped.spacing > 0 || !fitting))
        return gapped;
    if (find_blank_gaps(axes, &gapped) && lined <= gapped.tile_width + gapped.spacing)
        return gapped;
    *sure = lined > 0;
    int size = lined     ? lined
               : fitting ? fitting
                         : MIN(USUAL_SIZE, MIN(axes[0].count, axes[1].count));
    return (RsSheetGrid){size, size};
}

/* How many lines at one end are as plain as the outermost. */
static int count_border(const Lines *lines, gboolean at_end)
{
    int count = 0;
    for (; count < lines->count; count++) {
        int i = at_end ? lines->count - 1 - count : count;
        if (lines->varied[i] || (count > 0 && lines->change[i + at_end] > 0))
            break;
    }
    return count;
}

static Lines crop(Lines lines, int before, int after)
{
    return (Lines){lines.count - before - after, lines.change + before, lines.varied + before,
                   lines.colour + before};
}

/* The mean change where the grid's tiles begin, within the art. */
static double seam_strength(const Lines axes[2], RsSheetGrid grid)
{
    double sum = 0, pixels = 0;
    for (int axis = 0; axis < 2; axis++) {
        int first = count_border(&axes[axis], FALSE);
        int end = axes[axis].count - count_border(&axes[axis], TRUE);
        for (int i = grid.margin + axis * grid.extra_top; i < end;
             i += grid.tile_width + grid.spacing) {
            sum += i > first ? axes[axis].change[i] : 0;
            pixels += i > first ? axes[1 - axis].count : 0;
        }
    }
    return pixels > 0 ? sum / pixels : 0;
}

typedef struct {
    RsSheetGrid grid;
    double strength; /* of its seams; 0 when nothing speaks for it */
} Guess;

/* Takes the grid between those margins, if its seams are stronger by the factor `lead`. */
static void try_margins(const Lines axes[2], RsPoint before, RsPoint after, double lead,
                        Guess *best)
{
    Lines inner[2] = {crop(axes[0], before.x, after.x), crop(axes[1], before.y, after.y)};
    gboolean sure = FALSE;
    if (MIN(inner[0].count, inner[1].count) < SMALLEST_SIZE)
        return;
    RsSheetGrid grid = choose_grid(inner, &sure);
    int step = grid.tile_width + grid.spacing;
    /* Packed tiles whose art keeps clear of their edges. */
    gboolean padded = !is_usual(grid.tile_width) && is_usual(step) && axes[0].count % step == 0 &&
                      axes[1].count % step == 0 && MAX(before.x, before.y) <= grid.spacing;
    if (!sure || padded || grid.margin > 0)
        return;
    if (step == best->grid.tile_width + best->grid.spacing && grid.spacing > best->grid.spacing)
        lead = AS_CLEAR;
    grid.margin = before.x;
    grid.extra_top = before.y - before.x;
    double strength = seam_strength(axes, grid);
    if (strength > lead * best->strength)
        *best = (Guess){grid, strength};
}

/* A blob layout's tiles meet with no seam, but its shape within a margin tells its grid. */
static gboolean find_block(const Lines axes[2], int border, RsSheetGrid *found)
{
    const RsLayout *layout = rs_layout_find("godot-12x4");
    int size = (axes[0].count - axes[1].count) / (layout->columns - layout->rows);
    int margin = (axes[1].count - layout->rows * size) / 2;
    *found = (RsSheetGrid){size, size, margin};
    return is_usual(size) && margin > 0 && margin <= border &&
           axes[0].count == layout->columns * size + 2 * margin &&
           axes[1].count == layout->rows * size + 2 * margin;
}

/* Tries the plain border as a margin, of any width and on any sides. */
static RsSheetGrid choose_margin(const Lines axes[2])
{
    gboolean sure = FALSE;
    Guess best = {choose_grid(axes, &sure)};
    /* A dual grid's seams are across the middles of its tiles. */
    RsSheetGrid halves = {(best.grid.tile_width + 1) / 2}, block;
    if (sure)
        best.strength = MAX(seam_strength(axes, best.grid), seam_strength(axes, halves));
    RsPoint before = {count_border(&axes[0], FALSE), count_border(&axes[1], FALSE)};
    RsPoint after = {count_border(&axes[0], TRUE), count_border(&axes[1], TRUE)};
    int border = MIN(MIN(before.x, before.y), MIN(after.x, after.y));
    gboolean even = MAX(MAX(before.x, before.y), MAX(after.x, after.y)) == border;
    if (best.grid.spacing == 0 && find_block(axes, border, &block))
        return block;
    try_margins(axes, before, after, even ? AS_CLEAR : CLEAR_LINES, &best);
    /* Art need not reach the edges of its tiles, and the last columns and rows may be empty. */
    try_margins(axes, before, (RsPoint){0, 0}, CLEAR_LINES, &best);
    for (int margin = MIN(MIN(before.x, before.y), LARGEST_SIZE); margin > 0; margin--) {
        RsPoint both = {margin, margin};
        try_margins(axes, both, margin <= border ? both : (RsPoint){0, 0}, CLEAR_LINES, &best);
    }
    return best.grid;
}

RsSheetGrid rs_sheet_grid_guess(const RsImage *sheet)
{
    Lines axes[2];
    measure(sheet, axes);
    RsSheetGrid grid = choose_margin(axes);
    for (int axis = 0; axis < 2; axis++) {
        g_free(axes[axis].change);
        g_free(axes[axis].varied);
        g_free(axes[axis].colour);
    }
    return grid;
}

RsKeyGuess rs_sheet_key_guess(const RsImage *sheet, guint32 *key)
{
    static const guint32 keys[] = {0xff00ff, 0xfe00fe, 0xfc00fc, 0xf800f8, 0x00ffff, 0x00ff00};
    gsize counts[G_N_ELEMENTS(keys)] = {0}, pixels = (gsize)sheet->width * sheet->height;
    for (gsize i = 0; i < pixels; i++) {
        RsPixel pixel = sheet->pixels[i];
        if (pixel.a < 255)
            return RS_KEY_NONE;
        for (gsize k = 0; k < G_N_ELEMENTS(keys); k++)
            counts[k] += (guint32)(pixel.r << 16 | pixel.g << 8 | pixel.b) == keys[k];
    }
    for (gsize k = 0; k < G_N_ELEMENTS(keys); k++) {
        if (counts[k] * KEY_SHARE >= pixels) {
            *key = keys[k];
            return keys[k] >> 16 ? RS_KEY_LIKELY : RS_KEY_POSSIBLE;
        }
    }
    return RS_KEY_NONE;
}
