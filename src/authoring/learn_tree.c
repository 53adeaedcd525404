/* A decision tree over what cells see. It is grown by information gain, and a branch stays only
 * where it saves more bits than its test costs, so chance is not mistaken for a rule. */
#include "authoring/learner.h"

#include <math.h>

#define DEEPEST 16
#define MIXED_PERCENT 12
/* In bits: a tile that cannot pass as a variant of its leaf's commonest. */
#define MISFIT_COST 4
/* Tests cost up to this much more where near cells explain little, as on a layer of props. */
#define NOISE_FACTOR 6
/* A leaf behind far tests may fit one or two cells by accident, so it costs more bits. */
#define FEWEST_FAR_CELLS 3
#define FEW_CELLS_COST 8
/* And this much a cell, when even far tests leave a quarter of its cells unexplained. */
#define UNSURE_COST 0.5
/* A near test pays when it leaves less than this share of the bits. */
#define NEAR_SHARE 0.92

typedef struct {
    int place;
    guint64 set;
    double cost;
    gboolean is_far; /* it looks past the eight neighbours, or for the edge of the map */
} Test;

typedef struct {
    RsLearner *learner;
    GArray *sets;   /* Test: those that any cell may be tested for */
    GArray *leaves; /* RsLeaf */
    double caution;
    gboolean near_first; /* a further cell is tested only when no nearer one pays */
    int *slots;          /* for each label, its place in the present tally, from 1 */
} Tree;

static int compare_keys(gconstpointer first, gconstpointer second)
{
    guint64 a = *(const guint64 *)first, b = *(const guint64 *)second;
    return (a > b) - (a < b);
}

GArray *rs_learner_samples(const RsLearner *learner, const GArray *cells, const guint16 *labels)
{
    g_autoptr(GArray) keys = g_array_sized_new(FALSE, FALSE, sizeof(guint64), cells->len);
    RS_ARRAY_EACH (const guint32, cell, cells) {
        guint64 key =
            (guint64)g_array_index(learner->cells, RsLearnCell, *cell).view << 16 | labels[*cell];
        g_array_append_val(keys, key);
    }
    g_array_sort(keys, compare_keys);
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(RsSample));
    RS_ARRAY_EACH (const guint64, key, keys) {
        if (!samples->len || *key != key[-1])
            g_array_append_vals(samples, &(RsSample){*key >> 16, (int)(*key & 0xffff)}, 1);
        g_array_index(samples, RsSample, samples->len - 1).count++;
    }
    return samples;
}

static double n_log_n(int n)
{
    return n > 1 ? n * log2(n) : 0;
}

const RsLookCount *rs_tally_commonest(const RsLookCount *tally, int count)
{
    const RsLookCount *best = tally;
    for (const RsLookCount *entry = tally; entry < tally + count; entry++)
        if (entry->count > best->count || (entry->count == best->count && entry->look < best->look))
            best = entry;
    return best;
}

double rs_learner_cost(RsLearner *learner, const RsLookCount *tally, int count)
{
    const RsLookCount *best = rs_tally_commonest(tally, count);
    int total = 0;
    for (int i = 0; i < count; i++)
        total += tally[i].count;
    double cost = n_log_n(total);
    for (const RsLookCount *entry = tally; entry < tally + count; entry++) {
        cost -= n_log_n(entry->count);
        if (entry != best && entry->count > 0)
            cost += log2(total) / 2 +
                    (rs_learner_are_alike(learner, best->look, entry->look) ? 0 : MISFIT_COST);
    }
    return cost;
}

static GArray *tally_of(Tree *tree, const RsSample *samples, int count)
{
    GArray *tally = g_array_new(FALSE, FALSE, sizeof(RsLookCount));
    for (int i = 0; i < count; i++)
        tree->slots[samples[i].label] = 0;
    for (int i = 0; i < count; i++) {
        int *slot = &tree->slots[samples[i].label];
        if (!*slot)
            *slot = (int)g_array_append_vals(tally, &(RsLookCount){samples[i].label}, 1)->len;
        g_array_index(tally, RsLookCount, *slot - 1).count += samples[i].count;
    }
    return tally;
}

/* The bits that are left after a split; below 0 when one side is empty. `counts` has a row of
 * labels for each marker, of which `present` are in use. */
static double bits_after(const int *counts, guint64 present, guint64 set, const GArray *tally,
                         int *inside)
{
    if (!(present & set) || !(present & ~set))
        return -1;
    memset(inside, 0, tally->len * sizeof(int));
    for (guint marker = 0; marker < RS_MARKERS_MAX && (present & set) >> marker; marker++)
        for (guint i = 0; (present & set) >> marker & 1 && i < tally->len; i++)
            inside[i] += counts[marker * tally->len + i];
    double bits = 0;
    int in = 0, out = 0;
    for (guint i = 0; i < tally->len; i++) {
        int others = g_array_index(tally, RsLookCount, i).count - inside[i];
        bits -= n_log_n(inside[i]) + n_log_n(others);
        in += inside[i];
        out += others;
    }
    return MAX(bits + n_log_n(in) + n_log_n(out), 0);
}

static double place_cost(const Tree *tree, int remoteness)
{
    static const double by_remoteness[RS_VIEW_REMOTENESSES] = {1, 3, 4, 6, 10, 12};
    return by_remoteness[remoteness] * tree->caution;
}

static double bits_of(const GArray *tally, int *total)
{
    double bits = 0;
    RS_ARRAY_EACH (const RsLookCount, entry, tally) {
        bits -= n_log_n(entry->count);
        *total += entry->count;
    }
    return bits + n_log_n(*total);
}

/* Its place is -1 when the cells all see the same. `bits` is what their labels take unsplit. */
static Test best_test(const Tree *tree, const RsSample *samples, int count, const GArray *tally,
                      double bits)
{
    static const Test odd = {.set = 2};
    gsize size = (gsize)tree->learner->markers.count * tally->len;
    g_autofree int *counts = g_new(int, size), *inside = g_new(int, tally->len);
    Test best = {.place = -1};
    double least = G_MAXDOUBLE;
    for (int i = 0; i < RS_VIEW_SIZE * RS_VIEW_REMOTENESSES; i++) {
        int place = i % RS_VIEW_SIZE, remoteness = i / RS_VIEW_SIZE;
        if (tree->near_first && !place && remoteness > 1 && least < bits * NEAR_SHARE)
            break;
        if (rs_view_remoteness(place) != remoteness)
            continue;
        guint64 present = 0;
        memset(counts, 0, size * sizeof(int));
        for (const RsSample *sample = samples; sample < samples + count; sample++) {
            guint marker = rs_learner_view(tree->learner, sample->view)->at[place];
            counts[marker * tally->len + tree->slots[sample->label] - 1] += sample->count;
            present |= rs_marker_bit((int)marker);
        }
        for (guint j = 0; j < (place < RS_VIEW_CELLS ? tree->sets->len : 1); j++) {
            const Test *test = place < RS_VIEW_CELLS ? &g_array_index(tree->sets, Test, j) : &odd;
            double left = bits_after(counts, present, test->set, tally, inside);
            double cost = place_cost(tree, remoteness) + (remoteness ? test->cost : 0);
            if (left >= 0 && left + cost < least - 1e-6) {
                least = left + cost;
                best = (Test){place, test->set, cost, remoteness > 2 || test->is_far};
            }
        }
    }
    return best;
}

/* Moves the samples that pass to the front, and returns how many they are. `cells` gets how many
 * cells fail and pass. */
static int partition(const Tree *tree, RsSample *samples, int count, Test test, int *cells)
{
    int passed = 0;
    for (int i = 0; i < count; i++) {
        RsSample sample = samples[i];
        int passes =
            (int)(test.set >> rs_learner_view(tree->learner, sample.view)->at[test.place] & 1);
        cells[passes] += sample.count;
        if (passes) {
            samples[i] = samples[passed];
            samples[passed++] = sample;
        }
    }
    return passed;
}

/* Appends the leaves below a node, and returns their cost. */
static double grow(Tree *tree, RsSample *samples, int count, RsLeaf leaf)
{
    g_autoptr(GArray) tally = tally_of(tree, samples, count);
    const RsLookCount *counts = (const RsLookCount *)(gpointer)tally->data;
    const RsLookCount *best = rs_tally_commonest(counts, (int)tally->len);
    double cost = rs_learner_cost(tree->learner, counts, (int)tally->len);
    double bits = bits_of(tally, &leaf.count);
    cost += leaf.is_far && leaf.count < FEWEST_FAR_CELLS ? FEW_CELLS_COST : 0;
    cost += leaf.is_far && best->count * 4 < leaf.count * 3 ? UNSURE_COST * leaf.count : 0;
    Test test = tally->len > 1 && leaf.depth < DEEPEST
                    ? best_test(tree, samples, count, tally, bits)
                    : (Test){.place = -1};
    guint before = tree->leaves->len;
    if (test.place >= 0 && test.cost < cost) {
        int cells[2] = {0, 0}, passed = partition(tree, samples, count, test, cells);
        double split = test.cost;
        for (int turn = 0; turn < 2 && split < cost; turn++) {
            gboolean passes = (cells[1] <= cells[0]) != turn;
            RsLeaf child = {leaf.pattern, leaf.depth + 1, leaf.is_far || test.is_far};
            child.pattern.sets[test.place] &= passes ? test.set : ~test.set;
            split += grow(tree, passes ? samples : samples + passed,
                          passes ? passed : count - passed, child);
        }
        if (split < cost)
            return split;
    }
    leaf.label = best->look;
    leaf.mixed = (gint64)(leaf.count - best->count) * 100 >= (gint64)leaf.count * MIXED_PERCENT;
    g_array_append_val(g_array_set_size(tree->leaves, before), leaf);
    return cost;
}

static int compare_near(gconstpointer first, gconstpointer second, gpointer learner)
{
    const RsView *a = rs_learner_view(learner, ((const RsSample *)first)->view);
    const RsView *b = rs_learner_view(learner, ((const RsSample *)second)->view);
    int order = 0;
    for (int dy = -1; dy <= 1 && !order; dy++)
        order = memcmp(a->at + rs_view_place(-1, dy), b->at + rs_view_place(-1, dy), 3);
    return order;
}

/* Where the run of samples that have the same 3x3 cells as `first` ends. */
static guint run_end(const Tree *tree, const GArray *samples, guint first)
{
    const RsSample *all = (const RsSample *)(gpointer)samples->data;
    guint next = first;
    while (next < samples->len && compare_near(all + first, all + next, tree->learner) == 0)
        next++;
    return next;
}

/* Gives variants one label, so that no test is spent on them. A look is a variant of a commoner
 * one with its border when it mostly occurs among the same 3x3 cells as that. */
static void join_variants(Tree *tree, GArray *samples)
{
    RsSample *all = (RsSample *)(gpointer)samples->data;
    g_autoptr(GArray) totals = tally_of(tree, all, (int)samples->len);
    g_autofree int *places = g_memdup2(tree->slots, sizeof(int) * (RS_LABEL_LAYOUT + 1));
    g_autofree int *shared = g_new0(int, totals->len), *partner = g_new0(int, totals->len);
    const RsLookCount *total = (const RsLookCount *)(gpointer)totals->data;
    for (guint first = 0, next = 0; first < samples->len; first = next) {
        next = run_end(tree, samples, first);
        g_autoptr(GArray) tally = tally_of(tree, all + first, (int)(next - first));
        RS_ARRAY_EACH (const RsLookCount, entry, tally) {
            int own = places[entry->look] - 1, best = own;
            RS_ARRAY_EACH (const RsLookCount, other, tally)
                if (total[places[other->look] - 1].count > total[best].count &&
                    rs_learner_are_alike(tree->learner, entry->look, other->look))
                    best = places[other->look] - 1;
            if (best != own && (!shared[own] || total[best].count > total[partner[own]].count))
                partner[own] = best;
            shared[own] += best != own ? entry->count : 0;
        }
    }
    RS_ARRAY_EACH (RsSample, sample, samples) {
        int place = places[sample->label] - 1;
        while (shared[place] * 2 >= total[place].count)
            place = partner[place];
        sample->label = total[place].look;
    }
}

static int count_misfits(Tree *tree, const RsSample *samples, int count)
{
    g_autoptr(GArray) tally = tally_of(tree, samples, count);
    int usual =
        rs_tally_commonest((const RsLookCount *)(gpointer)tally->data, (int)tally->len)->look;
    int misfits = 0;
    RS_ARRAY_EACH (const RsLookCount, entry, tally)
        misfits += entry->look == usual ? 0 : entry->count;
    return misfits;
}

/* The share of the unusual cells that the 3x3 cells around do not explain. */
static double noise_of(Tree *tree, GArray *samples)
{
    const RsSample *all = (const RsSample *)(gpointer)samples->data;
    int left = 0, count = (int)samples->len;
    for (guint first = 0, next = 0; first < samples->len; first = next) {
        next = run_end(tree, samples, first);
        left += count_misfits(tree, all + first, (int)(next - first));
    }
    return (double)left / MAX(count_misfits(tree, all, count), 1);
}

/* Of sets that part the examples equally, the cheapest counts. So the costs say what is assumed of
 * new rooms: that a wall goes on into the outside, that a door opens onto it, and that markers are
 * as they behave. */
static GArray *list_sets(const RsLearner *learner, guint64 on)
{
    const RsMarkerList *list = &learner->markers;
    gboolean is_wall = (on & rs_marker_list_behaving(list, 1U << RS_WALL | 1U << RS_OUTSIDE)) != 0;
    GArray *sets = g_array_new(FALSE, FALSE, sizeof(Test));
    /* None has the outside, since a set and all that it lacks are one test. */
    for (guint behaviours = 2; behaviours < 1U << RS_VIEW_BEHAVIOURS; behaviours += 2) {
        guint64 set = rs_marker_list_behaving(list, behaviours);
        gboolean has_wall = (behaviours >> RS_WALL & 1) != 0,
                 has_floor = (behaviours >> RS_FLOOR & 1) != 0;
        Test test = {0, set, has_wall == is_wall ? 2 : 0, has_wall && has_floor};
        test.cost += (int)(behaviours >> RS_PIT & 1) != has_floor ? 0.25 : 0;
        test.set = rs_learner_complete(learner, set);
        if (!((test.set ^ set) >> RS_WALL))
            g_array_append_val(sets, test);
    }
    for (int i = RS_VIEW_BEHAVIOURS; i < list->count; i++) {
        guint64 others =
            rs_marker_list_behaving(list, 1U << list->behaves_as[i]) & ~rs_marker_bit(i);
        g_array_append_vals(sets, &(Test){0, rs_marker_bit(i), 4}, 1);
        /* Obstacles are often no wall to the tiles beside them. */
        if (list->behaves_as[i] != RS_FLOOR)
            g_array_append_vals(sets, &(Test){0, rs_learner_complete(learner, others), 3}, 1);
    }
    return sets;
}

/* Tilesets go by sides, then corners. A tree that does so too is usually the smaller, and treats a
 * new shape as the nearest known one; the greediest tree is the fallback. */
GArray *rs_learner_grow(RsLearner *learner, GArray *samples, guint64 on)
{
    g_autoptr(GArray) sets = list_sets(learner, on);
    g_autofree int *slots = g_new0(int, RS_LABEL_LAYOUT + 1);
    Tree tree = {learner, sets, .slots = slots};
    g_array_sort_with_data(samples, compare_near, learner);
    join_variants(&tree, samples);
    double noise = noise_of(&tree, samples), costs[2];
    /* An artist who draws lines freely places the rest as freely. */
    tree.caution = 1 + NOISE_FACTOR * (learner->lines->len ? 1 : noise * noise);
    GArray *leaves[2];
    for (int i = 0; i < 2; i++) {
        tree.near_first = !i;
        tree.leaves = leaves[i] = g_array_new(FALSE, FALSE, sizeof(RsLeaf));
        costs[i] = grow(&tree, (RsSample *)(gpointer)samples->data, (int)samples->len,
                        (RsLeaf){rs_view_pattern_on(on)});
    }
    gboolean is_greedy = costs[1] + place_cost(&tree, 2) < costs[0];
    g_array_unref(leaves[!is_greedy]);
    return leaves[is_greedy];
}
