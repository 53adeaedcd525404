/* Turns the cells of each marker on each layer into a layout and an ordered list of rules. */
#include "authoring/learner.h"

#define VARIANT_PERCENT 15

/* The markers that share rules on one layer: one, and those that behave as it. */
typedef struct {
    RsLearner *learner;
    int layer;
    const guint16 *looks;
    guint64 on;
    GArray *cells;         /* guint32 */
    RsLearnLayout *layout; /* or NULL */
    gboolean is_entry;     /* it draws every cell, and its default is the marker's entry */
    gboolean is_total;     /* it must keep another marker's entry off its cells */
    int usual;             /* the label of the cells that need no rule */
} Group;

void rs_learn_rule_clear(RsLearnRule *rule)
{
    g_clear_pointer(&rule->choice, g_array_unref);
    rs_learn_layout_free(rule->layout);
}

static GPtrArray *new_lists(guint count)
{
    GPtrArray *lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    while (lists->len < count)
        g_ptr_array_add(lists, g_array_new(FALSE, FALSE, sizeof(guint32)));
    return lists;
}

/* The place of the first leaf that the view fits, or their count. */
static guint first_fitting(const GArray *leaves, const RsView *view)
{
    guint place = 0;
    while (place < leaves->len &&
           !rs_view_pattern_holds(&g_array_index(leaves, RsLeaf, place).pattern, view))
        place++;
    return place;
}

/* The cells of each slot, and last those that the layout does not draw. */
static GPtrArray *cells_by_slot(const Group *group, const GArray *cells)
{
    GPtrArray *lists = new_lists(RS_LEARN_SLOTS + 1);
    RS_ARRAY_EACH (const guint32, cell, cells) {
        const RsView *view = rs_learner_cell_view(group->learner, *cell);
        gboolean is_drawn = (group->layout->on >> view->at[RS_VIEW_CENTRE] & 1) != 0;
        g_array_append_vals(
            lists->pdata[is_drawn ? rs_learn_layout_slot(group->layout, view) : RS_LEARN_SLOTS],
            cell, 1);
    }
    return lists;
}

/* Whether many cells of the last leaf have the look, so that only chance gathers it in another. */
static gboolean is_variant(const Group *group, const GArray *samples, const GArray *leaves,
                           int look)
{
    const RsLeaf *last = &g_array_index(leaves, RsLeaf, leaves->len - 1);
    int count = 0;
    RS_ARRAY_EACH (const RsSample, sample, samples)
        if (sample->label == look &&
            rs_view_pattern_holds(&last->pattern, rs_learner_view(group->learner, sample->view)))
            count += sample->count;
    return count > 1 && count * 100 >= last->count * VARIANT_PERCENT;
}

/* Labels the cells that are exceptions to the layout with their tiles. A tree for each slot tells
 * an exception, which the markers around give away, from a variant, which they do not. */
static void label_exceptions(const Group *group, guint16 *labels)
{
    g_autoptr(GPtrArray) slots = cells_by_slot(group, group->cells);
    for (guint slot = 0; slot < slots->len; slot++) {
        const GArray *cells = slots->pdata[slot];
        if (!cells->len)
            continue;
        g_autoptr(GArray) samples = rs_learner_samples(group->learner, cells, group->looks);
        g_autoptr(GArray) leaves = rs_learner_grow(group->learner, samples, group->on);
        /* The last leaf is on the commoner side of every test. */
        int usual =
            slot < RS_LEARN_SLOTS ? g_array_index(leaves, RsLeaf, leaves->len - 1).label : 0;
        RS_ARRAY_EACH (RsLeaf, leaf, leaves)
            if (usual && is_variant(group, samples, leaves, leaf->label))
                leaf->label = usual;
        RS_ARRAY_EACH (const guint32, cell, cells) {
            guint leaf = first_fitting(leaves, rs_learner_cell_view(group->learner, *cell));
            int label = g_array_index(leaves, RsLeaf, leaf).label;
            labels[*cell] = (guint16)(label == usual ? RS_LABEL_LAYOUT : label);
        }
    }
}

static gboolean are_disjoint(const RsViewPattern *a, const RsViewPattern *b)
{
    for (int i = 0; i < RS_VIEW_SIZE; i++)
        if (!(a->sets[i] & b->sets[i]))
            return TRUE;
    return FALSE;
}

/* Drops the tests that only keep out what an earlier rule has taken. The leaves begin disjoint and
 * cover everything, so a test may go if that meets no later leaf, nor one that needs no rule. */
static void drop_needless_tests(GArray *leaves, const GArray *unruled)
{
    for (guint i = 0; i < leaves->len; i++) {
        RsViewPattern *pattern = &g_array_index(leaves, RsLeaf, i).pattern;
        for (int place = 0; place < RS_VIEW_SIZE; place++) {
            guint64 was = pattern->sets[place];
            if (place == RS_VIEW_CENTRE || was == G_MAXUINT64)
                continue;
            pattern->sets[place] = G_MAXUINT64;
            gboolean is_safe = TRUE;
            for (guint j = i + 1; is_safe && j < leaves->len; j++)
                is_safe = are_disjoint(pattern, &g_array_index(leaves, RsLeaf, j).pattern);
            for (guint j = 0; is_safe && j < unruled->len; j++)
                is_safe = are_disjoint(pattern, &g_array_index(unruled, RsLeaf, j).pattern);
            pattern->sets[place] = is_safe ? G_MAXUINT64 : was;
        }
    }
}

static gboolean draw_alike(const RsLeaf *a, const RsLeaf *b)
{
    return a->label == b->label && a->mixed == b->mixed;
}

/* Drops one test of a rule if all that it then takes besides is from later rules for its tile. */
static void try_widening(const Group *group, GArray *leaves, guint index, int place,
                         const GArray *samples, guint *owners)
{
    RsLeaf *leaf = &g_array_index(leaves, RsLeaf, index);
    RsViewPattern wider = leaf->pattern;
    wider.sets[place] = G_MAXUINT64;
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < samples->len; i++) {
            const RsSample *sample = &g_array_index(samples, RsSample, i);
            if (owners[i] <= index ||
                !rs_view_pattern_holds(&wider, rs_learner_view(group->learner, sample->view)))
                continue;
            if (owners[i] == leaves->len ||
                !draw_alike(&g_array_index(leaves, RsLeaf, owners[i]), leaf))
                return;
            if (pass) {
                owners[i] = index;
                leaf->pattern = wider;
            }
        }
    }
}

/* A tree has a leaf for each way to a tile. Widening one often leaves another with no cells. */
static void merge_leaves(const Group *group, GArray *leaves, const GArray *samples)
{
    g_autofree guint *owners = g_new(guint, samples->len);
    for (guint i = 0; i < samples->len; i++)
        owners[i] = first_fitting(
            leaves, rs_learner_view(group->learner, g_array_index(samples, RsSample, i).view));
    for (guint i = 0; i < leaves->len; i++) {
        const RsLeaf *leaf = &g_array_index(leaves, RsLeaf, i);
        gboolean repeats = FALSE;
        for (guint j = i + 1; j < leaves->len; j++)
            repeats |= draw_alike(&g_array_index(leaves, RsLeaf, j), leaf);
        for (int far = 5; repeats && leaf->label != group->usual && far > 0; far--)
            for (int place = 0; place < RS_VIEW_SIZE; place++)
                if (rs_view_remoteness(place) == far && leaf->pattern.sets[place] != G_MAXUINT64)
                    try_widening(group, leaves, i, place, samples, owners);
    }
}

static gboolean has_own_variants(const Group *group, const RsLeaf *leaf)
{
    if (!leaf->mixed)
        return FALSE;
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(guint32));
    RS_ARRAY_EACH (const guint32, cell, group->cells)
        if (rs_view_pattern_holds(&leaf->pattern, rs_learner_cell_view(group->learner, *cell)))
            g_array_append_vals(cells, cell, 1);
    g_autoptr(GArray) choice = rs_learner_choice(group->learner, cells, group->looks, TRUE);
    return choice->len > 1;
}

/* The leaves that need a rule, in order. It settles the group's `usual` and `is_entry`. */
static GArray *find_leaves(Group *group)
{
    g_autofree guint16 *labels = group->layout ? g_new(guint16, group->learner->cells->len) : NULL;
    if (group->layout)
        label_exceptions(group, labels);
    g_autoptr(GArray) samples =
        rs_learner_samples(group->learner, group->cells, labels ? labels : group->looks);
    g_autoptr(GArray) all = rs_learner_grow(group->learner, samples, group->on);
    const RsLeaf *largest = &g_array_index(all, RsLeaf, 0);
    RS_ARRAY_EACH (const RsLeaf, leaf, all) {
        group->is_entry &= leaf->label != 0 || group->layout;
        largest = leaf->count > largest->count ? leaf : largest;
    }
    gboolean has_default = group->is_entry || group->is_total;
    group->usual = group->layout ? RS_LABEL_LAYOUT : (has_default ? largest->label : 0);

    GArray *leaves = g_array_new(FALSE, FALSE, sizeof(RsLeaf));
    g_autoptr(GArray) unruled = g_array_new(FALSE, FALSE, sizeof(RsLeaf));
    RS_ARRAY_EACH (const RsLeaf, leaf, all) {
        gboolean is_usual = leaf->label == group->usual &&
                            (leaf == largest || group->layout || !has_own_variants(group, leaf));
        g_array_append_vals(is_usual ? unruled : leaves, leaf, 1);
    }
    drop_needless_tests(leaves, unruled);
    merge_leaves(group, leaves, samples);
    return leaves;
}

const GArray *rs_learner_choice_for(const RsLearner *learner, int layer, const RsView *view,
                                    gboolean is_top_row)
{
    RS_ARRAY_EACH (const RsLearnRule, rule, learner->rules)
        if (rule->layer == layer && is_top_row >= rule->is_top_row &&
            rs_view_pattern_holds(&rule->pattern, view))
            return rule->layout ? rule->layout->choices[rs_learn_layout_slot(rule->layout, view)]
                                : rule->choice;
    return NULL;
}

RsLearnRule *rs_learner_add_first_rule(RsLearner *learner, int layer, const char *name, int look,
                                       guint64 on)
{
    RsLearnRule rule = {layer, rs_view_pattern_on(on), rs_choice_of((RsLookCount){look, 1}),
                        .name = name};
    guint place = 0;
    while (place < learner->rules->len &&
           g_array_index(learner->rules, RsLearnRule, place).layer < layer)
        place++;
    g_array_insert_val(learner->rules, place, rule);
    return &g_array_index(learner->rules, RsLearnRule, place);
}

static GArray *choose(const Group *group, const GArray *cells, gboolean may_be_blank)
{
    return rs_learner_choice(group->learner, cells, group->looks, may_be_blank);
}

/* The rule for the cells that no other takes. */
static RsLearnRule last_rule(const Group *group, const GArray *cells)
{
    RsLearnRule rule = {group->layer,
                        rs_view_pattern_on(group->layout ? group->layout->on : group->on),
                        .layout = group->layout, .is_entry = group->is_entry};
    if (!group->layout) {
        rule.choice = choose(group, cells, !group->is_entry);
        return rule;
    }
    g_autoptr(GPtrArray) slots = cells_by_slot(group, cells);
    for (int slot = 0; slot < RS_LEARN_SLOTS; slot++)
        if (((GArray *)slots->pdata[slot])->len)
            group->layout->choices[slot] = choose(group, slots->pdata[slot], TRUE);
    return rule;
}

static void learn_group(Group *group)
{
    GArray *rules = group->learner->rules;
    g_autoptr(GArray) leaves = find_leaves(group);
    g_autoptr(GPtrArray) owned = new_lists(leaves->len + 1);
    RS_ARRAY_EACH (const guint32, cell, group->cells)
        g_array_append_vals(
            owned->pdata[first_fitting(leaves, rs_learner_cell_view(group->learner, *cell))], cell,
            1);
    /* From the last rule back, since one that draws nothing matters only before one that draws. */
    guint first = rules->len;
    for (guint i = owned->len; i-- > 0;) {
        const GArray *cells = owned->pdata[i];
        if (i < leaves->len && !cells->len)
            continue;
        RsLearnRule rule =
            i == leaves->len
                ? last_rule(group, cells)
                : (RsLearnRule){group->layer, g_array_index(leaves, RsLeaf, i).pattern,
                                choose(group, cells, !group->is_entry || group->layout)};
        rule.by_chance = !rule.is_entry && !group->is_total;
        for (guint j = first; j < rules->len; j++)
            rule.by_chance &=
                are_disjoint(&rule.pattern, &g_array_index(rules, RsLearnRule, j).pattern);
        if (rule.by_chance && rule.choice && rule.choice->len == 1 && !rs_choice_first(rule.choice))
            rs_learn_rule_clear(&rule);
        else
            g_array_insert_val(rules, first, rule);
    }
}

static GArray *cells_of(const GPtrArray *by_marker, guint64 set)
{
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint i = 0; i < by_marker->len; i++) {
        const GArray *own = by_marker->pdata[i];
        if (set >> i & 1)
            g_array_append_vals(cells, own->data, own->len);
    }
    return cells;
}

/* The layer for a marker's entry: of those with a tile on nearly all its cells, the one with the
 * most different tiles; for a door, the highest that has several. -1 when there is none. */
static int home_layer(const RsLearner *learner, const GArray *cells, gboolean is_door)
{
    int home = -1;
    guint most = 0;
    for (int i = 0; i < (int)learner->layers->len && !rs_learner_layer(learner, i)->has_lines;
         i++) {
        g_autoptr(GHashTable) distinct = g_hash_table_new(NULL, NULL);
        guint drawn = 0;
        RS_ARRAY_EACH (const guint32, cell, cells) {
            int look = rs_learner_layer(learner, i)->looks[*cell];
            drawn += look != 0;
            g_hash_table_add(distinct, GINT_TO_POINTER(look));
        }
        if (drawn * 5 >= cells->len * 4 && g_hash_table_size(distinct) > most) {
            most = is_door ? 1 : g_hash_table_size(distinct);
            home = i;
        }
    }
    return home;
}

/* Whether most of the `own` cells have looks that none of the `plain` cells has. */
static gboolean stands_out(const RsLearner *learner, const guint16 *looks, const GArray *own,
                           const GArray *plain)
{
    g_autofree gboolean *is_plain = g_new0(gboolean, learner->looks->len);
    RS_ARRAY_EACH (const guint32, cell, plain)
        is_plain[looks[*cell]] = TRUE;
    guint count = 0;
    RS_ARRAY_EACH (const guint32, cell, own)
        count += !is_plain[looks[*cell]];
    return plain->len > 0 && count * 4 > own->len * 3;
}

/* Chests and water have rules of their own on the layers where they look different. */
static void learn_behaviour(RsLearner *learner, const GPtrArray *by_marker, int behaviour,
                            int layer, gboolean is_home)
{
    const RsMarkerList *list = &learner->markers;
    const guint16 *looks = rs_learner_layer(learner, layer)->looks;
    guint64 on = rs_marker_list_behaving(list, 1U << behaviour);
    /* With no example of a door, a door is a gap in the wall. */
    on |= rs_learner_complete(learner, on) & ~rs_marker_bit(RS_PIT);
    is_home &= !(on & rs_marker_bit(RS_OUTSIDE));
    for (int marker = list->count - 1; marker >= 0; marker--) {
        const GArray *own = by_marker->pdata[marker];
        gboolean is_last = marker == behaviour;
        if (list->behaves_as[marker] != behaviour)
            continue;
        Group group = {learner,
                       layer,
                       looks,
                       is_last ? on : rs_marker_bit(marker),
                       .is_entry = is_last && is_home,
                       .is_total = !is_last && is_home};
        if (own->len)
            group.layout = rs_learner_fit_layout(learner, own, looks, group.on, group.is_entry);
        g_autoptr(GArray) cells = group.cells = cells_of(by_marker, group.on);
        if (marker == RS_FLOOR)
            rs_learner_drop_patches(learner, cells, looks);
        if (cells->len && (is_last || group.layout ||
                           stands_out(learner, looks, own, by_marker->pdata[behaviour]))) {
            learn_group(&group);
            on &= ~group.on;
        }
    }
}

gboolean rs_learner_find_rules(RsLearner *learner, GCancellable *cancellable, GError **error)
{
    g_autoptr(GPtrArray) by_marker = new_lists(learner->markers.count);
    for (guint32 cell = 0; cell < learner->cells->len; cell++)
        g_array_append_vals(
            by_marker->pdata[rs_learner_cell_view(learner, cell)->at[RS_VIEW_CENTRE]], &cell, 1);
    int homes[RS_VIEW_BEHAVIOURS] = {-1};
    for (int behaviour = RS_WALL; behaviour < RS_VIEW_BEHAVIOURS; behaviour++) {
        g_autoptr(GArray) cells =
            cells_of(by_marker, rs_marker_list_behaving(&learner->markers, 1U << behaviour));
        homes[behaviour] = home_layer(learner, cells, behaviour == RS_DOOR);
    }
    for (int layer = 0; layer < (int)learner->layers->len; layer++) {
        if (rs_learner_layer(learner, layer)->has_lines) {
            rs_learner_add_line_rules(learner, layer);
            break;
        }
        for (int behaviour = 0; behaviour < RS_VIEW_BEHAVIOURS; behaviour++) {
            if (g_cancellable_set_error_if_cancelled(cancellable, error))
                return FALSE;
            learn_behaviour(learner, by_marker, behaviour, layer, homes[behaviour] == layer);
        }
    }
    return TRUE;
}
