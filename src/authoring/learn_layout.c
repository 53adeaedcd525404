/* Finds whether a marker's tiles follow a stock layout, and what it joins. */
#include "authoring/learner.h"

/* In bits: what one more slot must save. */
#define SLOT_COST 5
#define FEWEST_TILES 7
/* A layout has a tile of its own for most slots, and explains most cells. */
#define DISTINCT_PERCENT 55
#define EXPLAINED_PERCENT 75

void rs_learn_layout_free(RsLearnLayout *layout)
{
    for (int i = 0; layout && i < RS_LEARN_SLOTS; i++)
        g_clear_pointer(&layout->choices[i], g_array_unref);
    g_free(layout);
}

static gboolean is_in(guint64 set, const RsView *view, int dx, int dy)
{
    return (set >> view->at[rs_view_place(dx, dy)] & 1) != 0;
}

/* As the resolver has it, for a face one cell high. */
static gboolean is_face(const RsLearnLayout *layout, const RsView *view, RsPoint at)
{
    guint64 outside = rs_marker_bit(RS_OUTSIDE), wall = (layout->walls | layout->joins) & ~outside;
    if (!layout->has_face || !is_in(wall, view, at.x, at.y) ||
        is_in(wall | outside, view, at.x, at.y + 1))
        return FALSE;
    for (int x = at.x - 1; layout->keep_top && x <= at.x + 1; x++)
        if (is_in(wall, view, x, at.y) && !is_in(wall, view, x, at.y - 1))
            return FALSE;
    return TRUE;
}

int rs_learn_layout_slot(const RsLearnLayout *layout, const RsView *view)
{
    if (layout->by_roles)
        return view->door;
    gboolean faces = is_face(layout, view, (RsPoint){0, 0});
    int mask = 0;
    for (int bit = 0; bit < 8; bit++) {
        RsPoint at = rs_layout_neighbours[bit];
        gboolean faced = is_face(layout, view, at);
        mask |= (faces ? faced : !faced && is_in(layout->joins, view, at.x, at.y)) << bit;
    }
    return faces ? RS_LEARN_FACE + rs_layout_slot(RS_LAYOUT_SIDES, mask)
                 : rs_layout_slot(layout->kind, mask);
}

typedef struct {
    RsLearner *learner;
    GArray *samples;     /* RsSample, whose labels are places in `looks` */
    GArray *looks;       /* int */
    RsLookCount *counts; /* a row of `looks` for each slot */
} Fit;

/* Tallies the samples by slot, and gives the cost of that table. */
static double cost_of(Fit *fit, const RsLearnLayout *layout, gboolean *used)
{
    gsize width = fit->looks->len;
    memset(used, 0, RS_LEARN_SLOTS * sizeof *used);
    RS_ARRAY_EACH (const RsSample, sample, fit->samples) {
        int slot = rs_learn_layout_slot(layout, rs_learner_view(fit->learner, sample->view));
        for (gsize i = 0; !used[slot] && i < width; i++)
            fit->counts[slot * width + i] = (RsLookCount){g_array_index(fit->looks, int, i)};
        used[slot] = TRUE;
        fit->counts[slot * width + sample->label].count += sample->count;
    }
    double cost = 0;
    for (int slot = 0; slot < RS_LEARN_SLOTS; slot++)
        if (used[slot])
            cost +=
                SLOT_COST + rs_learner_cost(fit->learner, fit->counts + slot * width, (int)width);
    return cost;
}

/* Changes what the layout joins, a marker or a behaviour at a time, for as long as that helps. */
static double climb(Fit *fit, RsLearnLayout *layout, int own)
{
    const RsMarkerList *list = &fit->learner->markers;
    gboolean used[RS_LEARN_SLOTS];
    double least = cost_of(fit, layout, used);
    for (guint64 before = 0; before != layout->joins;) {
        before = layout->joins;
        for (int marker = 0; marker < list->count; marker++) {
            guint64 was = layout->joins, change = rs_marker_bit(marker);
            if (marker < RS_VIEW_BEHAVIOURS)
                change = rs_marker_list_behaving(list, 1U << marker);
            layout->joins = rs_learner_complete(fit->learner,
                                                (was >> marker & 1 ? was & ~change : was | change) |
                                                    rs_marker_bit(own));
            double cost = layout->joins != was ? cost_of(fit, layout, used) : least;
            if (cost < least - 1)
                least = cost;
            else
                layout->joins = was;
        }
    }
    return least;
}

/* Slots cost nothing when a sheet has their tiles in place. Few maps then tell a blob from sides.
 */
static double saved_by_sheet(Fit *fit, const RsLearnLayout *layout)
{
    gboolean used[RS_LEARN_SLOTS];
    cost_of(fit, layout, used);
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    GArray *choices[RS_LEARN_FACE] = {NULL};
    for (gsize slot = 0; slot < RS_LEARN_FACE; slot++) {
        if (!used[slot])
            continue;
        const RsLookCount *usual =
            rs_tally_commonest(fit->counts + slot * fit->looks->len, (int)fit->looks->len);
        choices[slot] = rs_choice_of(*usual);
        g_ptr_array_add(kept, choices[slot]);
    }
    return rs_learner_sheet_has(fit->learner, choices, layout->kind) ? SLOT_COST * kept->len : 0;
}

static gboolean is_good(Fit *fit, const RsLearnLayout *layout)
{
    gboolean used[RS_LEARN_SLOTS];
    cost_of(fit, layout, used);
    g_autoptr(GHashTable) distinct = g_hash_table_new(NULL, NULL);
    guint slots = 0;
    gint64 cells = 0, explained = 0;
    for (int slot = 0; slot < RS_LEARN_SLOTS; slot++) {
        if (!used[slot])
            continue;
        const RsLookCount *row = fit->counts + (gsize)slot * fit->looks->len;
        const RsLookCount *best = rs_tally_commonest(row, (int)fit->looks->len);
        gint64 total = 0, fitting = 0;
        for (guint i = 0; i < fit->looks->len; i++) {
            total += row[i].count;
            if (row[i].count && rs_learner_are_alike(fit->learner, best->look, row[i].look))
                fitting += row[i].count;
        }
        slots++;
        g_hash_table_add(distinct, GINT_TO_POINTER(best->look));
        /* The middle has most of the cells and of the variants, and says nothing of the fit. */
        if (slot != rs_layout_slot(layout->kind, 255)) {
            cells += total;
            explained += fitting;
        }
    }
    guint count = g_hash_table_size(distinct);
    if (layout->by_roles)
        return count > 1 && explained * 100 >= cells * EXPLAINED_PERCENT;
    return count >= FEWEST_TILES && count * 100 >= slots * DISTINCT_PERCENT &&
           cells >= 2 * (gint64)count - 2 && explained * 100 >= cells * EXPLAINED_PERCENT;
}

RsLearnLayout *rs_learner_fit_layout(RsLearner *learner, const GArray *cells, const guint16 *looks,
                                     guint64 on, gboolean is_entry)
{
    g_autoptr(GArray) samples = rs_learner_samples(learner, cells, looks);
    g_autoptr(GArray) seen = g_array_new(FALSE, FALSE, sizeof(int));
    g_autofree int *places = g_new0(int, learner->looks->len);
    RS_ARRAY_EACH (RsSample, sample, samples) {
        if (!places[sample->label])
            places[sample->label] = (int)g_array_append_val(seen, sample->label)->len;
        sample->label = places[sample->label] - 1;
    }
    int own = rs_learner_cell_view(learner, g_array_index(cells, guint32, 0))->at[RS_VIEW_CENTRE];
    /* Doors have roles, since quarters of different doors make no door. */
    gboolean is_door = learner->markers.behaves_as[own] == RS_DOOR;
    if (is_door ? !is_entry : seen->len < FEWEST_TILES)
        return NULL;
    g_autofree RsLookCount *counts = g_new(RsLookCount, (gsize)RS_LEARN_SLOTS * seen->len);
    Fit fit = {learner, samples, seen, counts};
    RsLearnLayout best = {.on = on, .by_roles = is_door};
    double least = G_MAXDOUBLE;
    for (int face = 0; !is_door && face < (is_entry && own == RS_WALL ? 3 : 1); face++) {
        for (RsLayoutKind kind = RS_LAYOUT_BLOB; kind <= RS_LAYOUT_SIDES; kind++) {
            guint64 joins = on | (own == RS_WALL ? rs_marker_bit(RS_OUTSIDE) : 0);
            RsLearnLayout layout = {kind,
                                    on,
                                    rs_learner_complete(learner, joins),
                                    rs_marker_list_behaving(&learner->markers, 1U << RS_WALL),
                                    face > 0,
                                    face > 1};
            double cost = climb(&fit, &layout, own);
            cost -= saved_by_sheet(&fit, &layout);
            if (cost < least) {
                least = cost;
                best = layout;
            }
        }
    }
    /* A rule's layout joins all that it draws. */
    best.on &= is_entry ? G_MAXUINT64 : best.joins;
    return is_good(&fit, &best) ? g_memdup2(&best, sizeof best) : NULL;
}
