/* Finds a fitted layout's block on the maps' sheets, or else lays one out on a new sheet. */
#include "authoring/learner.h"

#define AGREEING_PERCENT 75
#define FEWEST_IN_RUN 6
/* A tile passes as a slot's when its channels differ from the quarters' by this on average. */
#define MOST_DIFFERENCE 10
#define MOST_SHEET_TILES 8192

/* Where a slot's whole tile lies in a block; FALSE when it has none. */
static gboolean place_in(const RsLayout *stock, int slot, RsPoint *at)
{
    if (!stock->masks) {
        /* A box, for a slot that knows only sides. */
        RsPoint first = stock->quarter(slot, 0, 0, NULL), last = stock->quarter(slot, 1, 1, NULL);
        *at = (RsPoint){first.x / 2, first.y / 2};
        return last.x == first.x + 1 && last.y == first.y + 1;
    }
    int cell = 0;
    while (stock->masks[cell] != slot)
        cell++;
    *at = (RsPoint){cell % stock->columns, cell / stock->columns};
    return TRUE;
}

static gboolean shows(const RsLearnSheet *sheet, RsPoint at, const RsLook *look)
{
    RsRect rect = rs_sheet_grid_area(sheet->grid, (RsRect){at.x, at.y, 1, 1});
    RS_RECT_EACH (pixel, ((RsRect){0, 0, rect.width, rect.height})) {
        const RsPixel *there = rs_image_at(sheet->image, rect.x + pixel.x, rect.y + pixel.y);
        const RsPixel *wanted = rs_image_at(look->frames, pixel.x, pixel.y);
        if ((there->a || wanted->a) && memcmp(there, wanted, sizeof *there) != 0)
            return FALSE;
    }
    return TRUE;
}

/* Fills the block's looks, and says whether it holds enough of the slots' tiles. */
static gboolean holds_slots(const RsLearner *learner, GArray *const *choices, int percent,
                            RsLearnBlock *block)
{
    const RsLearnSheet *sheet = &g_array_index(learner->sheets, RsLearnSheet, block->sheet);
    RsPoint size = rs_sheet_grid_count(sheet->grid, sheet->image);
    if (!rs_rect_holds(
            (RsRect){0, 0, size.x, size.y},
            (RsRect){block->at.x, block->at.y, block->stock->columns, block->stock->rows}))
        return FALSE;
    int seen = 0, agreeing = 0, plain = 0;
    for (int slot = 0; slot < 256; slot++) {
        RsPoint at;
        block->looks[slot] = -1;
        if (!choices[slot])
            continue;
        seen++;
        const RsLook *look = rs_learner_look(learner, rs_choice_first(choices[slot]));
        if (!place_in(block->stock, slot, &at) || !shows(sheet, rs_point_add(block->at, at), look))
            continue;
        agreeing++;
        if (look->frame_count == 1)
            block->looks[slot] = rs_choice_first(choices[slot]);
        plain += look->frame_count == 1 && choices[slot]->len == 1;
    }
    /* A box has other slots than those fitted, so none can be replaced. */
    return block->stock->masks ? agreeing * 100 >= seen * percent : plain == seen;
}

static gboolean find_stock(const RsLearner *learner, GArray *const *choices, int percent,
                           RsLearnBlock *block)
{
    for (int slot = 0; slot < 256; slot++) {
        const RsLook *look =
            rs_learner_look(learner, choices[slot] ? rs_choice_first(choices[slot]) : 0);
        RsPoint at;
        if (look->sheet < 0 || !place_in(block->stock, slot, &at))
            continue;
        block->sheet = look->sheet;
        block->at = rs_point_subtract(look->at[0], at);
        if (holds_slots(learner, choices, percent, block))
            return TRUE;
    }
    return FALSE;
}

static gboolean find_block(const RsLearner *learner, GArray *const *choices, RsLayoutKind kind,
                           int percent, RsLearnBlock *block)
{
    const RsLayout *box = rs_layout_find("box-3x3");
    for (const RsLayout *stock = rs_layouts(); stock->name; stock++) {
        *block = (RsLearnBlock){stock};
        gboolean suits =
            stock->masks ? stock->kind == kind : stock == box && kind == RS_LAYOUT_SIDES;
        if (suits && find_stock(learner, choices, percent, block))
            return TRUE;
    }
    return FALSE;
}

/* The slot that the examples show whose quarter has the nearest neighbours to that of `slot`. */
static int nearest_for_quarter(GArray *const *choices, int slot, int qx, int qy)
{
    static const int touching[2][2] = {{RS_W | RS_NW | RS_N, RS_N | RS_NE | RS_E},
                                       {RS_S | RS_SW | RS_W, RS_E | RS_SE | RS_S}};
    int best = -1, least = G_MAXINT, near = touching[qy][qx];
    for (int other = 0; other < 256; other++) {
        int distance =
            100 * rs_layout_distance(slot & near, other & near) + rs_layout_distance(slot, other);
        if (choices[other] && distance < least) {
            least = distance;
            best = other;
        }
    }
    return best;
}

static void draw_slot(const RsLearner *learner, GArray *const *choices, int slot,
                      RsLearnBlock *block)
{
    RsPoint size = learner->cell_size, half = {size.x / 2, size.y / 2}, at;
    place_in(block->stock, slot, &at);
    for (int qy = 0; qy < 2; qy++) {
        for (int qx = 0; qx < 2; qx++) {
            int from = nearest_for_quarter(choices, slot, qx, qy);
            const RsLook *look =
                rs_learner_look(learner, from < 0 ? 0 : rs_choice_first(choices[from]));
            RsRect quarter = {qx * half.x, qy * half.y, qx ? size.x - half.x : half.x,
                              qy ? size.y - half.y : half.y};
            rs_image_copy(block->image, at.x * size.x + quarter.x, at.y * size.y + quarter.y,
                          look->frames, quarter);
            if (from == slot && look->frame_count == 1)
                block->looks[slot] = rs_choice_first(choices[slot]);
        }
    }
}

/* Tiles that follow each other on a sheet, row by row, in the order of their slots' numbers. */
typedef struct {
    const RsLearnSheet *sheet;
    int first, step; /* an animated tile takes a step of several */
} Run;

/* How many slots have a lower number. */
static int rank_of(RsLayoutKind kind, int slot)
{
    int rank = 0;
    for (int lower = 0; lower < slot; lower++)
        rank += rs_layout_slot(kind, lower) == lower;
    return rank;
}

static RsPoint place_in_run(Run run, RsLayoutKind kind, int slot)
{
    int columns = rs_sheet_grid_count(run.sheet->grid, run.sheet->image).x;
    int tile = run.first + rank_of(kind, slot) * run.step;
    return (RsPoint){tile % columns, tile / columns};
}

static gboolean run_holds_slots(const RsLearner *learner, GArray *const *choices, RsLayoutKind kind,
                                int percent, Run run)
{
    int seen = 0, agreeing = 0;
    for (int slot = 0; slot < 256; slot++) {
        const GArray *choice = choices[slot];
        gboolean agrees = FALSE;
        for (guint i = 0; choice && !agrees && i < choice->len; i++)
            agrees = shows(run.sheet, place_in_run(run, kind, slot),
                           rs_learner_look(learner, g_array_index(choice, RsLookCount, i).look));
        /* A slot with one cell may have shown only a variant from another run. */
        seen += agrees || (choice && g_array_index(choice, RsLookCount, 0).count > 1);
        agreeing += agrees;
    }
    return agreeing >= FEWEST_IN_RUN && agreeing * 100 >= seen * percent;
}

/* Its sheet is NULL when the slots' tiles lie in none. */
static Run find_run(const RsLearner *learner, GArray *const *choices, RsLayoutKind kind,
                    int percent)
{
    for (int slot = 0; slot < 256; slot++) {
        const RsLook *look =
            rs_learner_look(learner, choices[slot] ? rs_choice_first(choices[slot]) : 0);
        if (look->sheet < 0)
            continue;
        const RsLearnSheet *sheet = &g_array_index(learner->sheets, RsLearnSheet, look->sheet);
        RsPoint count = rs_sheet_grid_count(sheet->grid, sheet->image);
        Run run = {sheet,
                   look->at->y * count.x + look->at->x - rank_of(kind, slot) * look->frame_count,
                   look->frame_count};
        if (run.first >= 0 && run.first + rank_of(kind, 256) * run.step <= count.x * count.y &&
            run_holds_slots(learner, choices, kind, percent, run))
            return run;
    }
    return (Run){NULL};
}

/* A run also has the slots that no example shows. */
static void fill_from_run(const RsLearner *learner, GArray *const *choices, Run run,
                          RsLearnBlock *block)
{
    RsLayoutKind kind = block->stock->kind;
    for (int slot = 0; slot < 256; slot++) {
        RsPoint to;
        if (choices[slot] || rs_layout_slot(kind, slot) != slot ||
            !place_in(block->stock, slot, &to))
            continue;
        RsPoint from = place_in_run(run, kind, slot);
        rs_image_copy(block->image, to.x * learner->cell_size.x, to.y * learner->cell_size.y,
                      run.sheet->image,
                      rs_sheet_grid_area(run.sheet->grid, (RsRect){from.x, from.y, 1, 1}));
    }
}

/* It stops counting past `limit`. */
static int difference(const RsImage *a, RsRect rect, const RsImage *b, RsPoint corner, int limit)
{
    int sum = 0;
    for (int y = 0; y < rect.height && sum <= limit; y++) {
        const RsPixel *one = rs_image_at(a, rect.x, rect.y + y),
                      *other = rs_image_at(b, corner.x, corner.y + y);
        for (int x = 0; x < rect.width; x++, one++, other++)
            sum += ABS(one->a - other->a) +
                   (one->a && other->a
                        ? ABS(one->r - other->r) + ABS(one->g - other->g) + ABS(one->b - other->b)
                        : 2 * ABS(one->a - other->a));
    }
    return sum;
}

/* The artist's sheet may hold a tile for a slot that no map uses. A tile is taken for the slot that
 * it is most like, in place of the one built from quarters. */
static void find_unused_tiles(const RsLearner *learner, GArray *const *choices,
                              const RsLearnSheet *sheet, RsLearnBlock *block)
{
    RsPoint size = learner->cell_size, count = rs_sheet_grid_count(sheet->grid, sheet->image);
    int slots = block->stock->columns * block->stock->rows,
        limit = 3 * MOST_DIFFERENCE * size.x * size.y;
    g_autoptr(RsImage) built = rs_image_duplicate(block->image);
    g_autofree int *least = g_new(int, slots);
    for (int i = 0; i < slots; i++)
        least[i] = limit;
    for (int tile = 0; tile < MIN(count.x * count.y, MOST_SHEET_TILES); tile++) {
        RsRect rect =
            rs_sheet_grid_area(sheet->grid, (RsRect){tile % count.x, tile / count.x, 1, 1});
        int best = -1, nearest = limit;
        RsPoint to = {0, 0};
        for (int i = 0; i < slots; i++) {
            RsPoint at = {i % block->stock->columns * size.x, i / block->stock->columns * size.y};
            int mask = block->stock->masks[i];
            int apart = mask < 0 ? limit : difference(sheet->image, rect, built, at, nearest);
            if (apart < nearest || (best >= 0 && apart == nearest && choices[mask])) {
                best = i;
                nearest = apart;
                to = at;
            }
        }
        if (best >= 0 && !choices[block->stock->masks[best]] && nearest < least[best]) {
            least[best] = nearest;
            rs_image_copy(block->image, to.x, to.y, sheet->image, rect);
        }
    }
}

gboolean rs_learner_sheet_has(const RsLearner *learner, GArray *const *choices, RsLayoutKind kind)
{
    return find_block(learner, choices, kind, 100, &(RsLearnBlock){0}) ||
           find_run(learner, choices, kind, 100).sheet;
}

RsLearnBlock rs_learner_block(const RsLearner *learner, GArray *const *choices, RsLayoutKind kind)
{
    RsLearnBlock block;
    if (find_block(learner, choices, kind, AGREEING_PERCENT, &block))
        return block;
    const RsLayout *stock = rs_layout_find(kind == RS_LAYOUT_BLOB ? "godot-12x4" : "sides-4x4");
    block = (RsLearnBlock){
        stock,
        -1,
        {0, 0},
        rs_image_new(stock->columns * learner->cell_size.x, stock->rows * learner->cell_size.y)};
    int sheet = -1;
    for (int slot = 0; slot < 256; slot++) {
        block.looks[slot] = -1;
        if (rs_layout_slot(kind, slot) == slot)
            draw_slot(learner, choices, slot, &block);
        if (choices[slot])
            sheet = MAX(sheet, rs_learner_look(learner, rs_choice_first(choices[slot]))->sheet);
    }
    Run run = find_run(learner, choices, kind, AGREEING_PERCENT);
    if (run.sheet)
        fill_from_run(learner, choices, run, &block);
    else if (sheet >= 0)
        find_unused_tiles(learner, choices, &g_array_index(learner->sheets, RsLearnSheet, sheet),
                          &block);
    return block;
}
