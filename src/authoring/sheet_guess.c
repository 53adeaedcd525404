#include "authoring/sheet_guess.h"

#define WIDEST_GAP 4
/* How much more the picture must change on a grid's lines than it does on average. */
#define CLEAR_LINES 1.3
/* Brickwork and quarter tiles have lines too, so the smallest grids need clearer ones. */
#define CLEAR_SMALL_LINES 2.1
#define FAR_CLEARER 1.7
#define USUAL_SIZE 16

/* Likeliest first. */
static const int usual_sizes[] = {16, 32, 48, 24, 64, 8, 12, 18, 20, 96, 128, 256};

/* The sheet's columns of pixels, or its rows. */
typedef struct {
    int count;
    double *change; /* between each line and the one before it */
    guint8 *varied; /* the line has more than one colour */
} Lines;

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
        axes[axis] = (Lines){count, g_new0(double, count + 1), g_new0(guint8, count)};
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
            if (gaps_hold(&axes[0], grid, trailing) && gaps_hold(&axes[1], grid, trailing)) {
                *found = grid;
                return TRUE;
            }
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
    for (gsize i = 0; i < G_N_ELEMENTS(usual_sizes); i++) {
        int size = usual_sizes[i];
        double own = clarity(axes, size), twice = clarity(axes, 2 * size);
        if (own < (size < USUAL_SIZE ? CLEAR_SMALL_LINES : CLEAR_LINES) ||
            MAX(twice, clarity(axes, 3 * size)) > FAR_CLEARER * own)
            continue;
        /* The tiles of a dual grid change across their middles, and meet with no seam. */
        gboolean is_dual = fits_packed(axes, 2 * size, 4) && twice < own / 8;
        best = MIN(best, is_dual ? 2 * size : size);
    }
    return best < G_MAXINT ? best : 0;
}

static RsSheetGrid choose_grid(const Lines axes[2])
{
    int lined = find_lined_size(axes), fitting = 0;
    for (gsize i = G_N_ELEMENTS(usual_sizes); i-- > 0;)
        fitting = fits_packed(axes, usual_sizes[i], 1) ? usual_sizes[i] : fitting;
    RsSheetGrid gapped;
    /* A margin alone says little: many sheets are blank along their edges. */
    if ((find_gaps(axes, FALSE, &gapped) || find_gaps(axes, TRUE, &gapped)) &&
        (lined <= gapped.tile_width || lined % (gapped.tile_width + gapped.spacing) == 0) &&
        (gapped.spacing > 0 || !fitting))
        return gapped;
    int size = lined     ? lined
               : fitting ? fitting
                         : MIN(USUAL_SIZE, MIN(axes[0].count, axes[1].count));
    return (RsSheetGrid){size, size};
}

RsSheetGrid rs_sheet_grid_guess(const RsImage *sheet)
{
    Lines axes[2];
    measure(sheet, axes);
    RsSheetGrid grid = choose_grid(axes);
    for (int axis = 0; axis < 2; axis++) {
        g_free(axes[axis].change);
        g_free(axes[axis].varied);
    }
    return grid;
}
