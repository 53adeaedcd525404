/* Which of the tiles that one rule's cells show may be scattered over new rooms as variants. */
#include "authoring/learner.h"

/* A tile that does not have the usual tile's border must be seen in this many places, which
 * are this many steps apart. */
#define FEWEST_SIGHTINGS 3
#define APART 5
#define MOST_RIVALS 4
/* The least share at which a rule leaves cells blank by chance; and at which trim, which is more
 * likely a slip of the artist's, comes and goes. */
#define BLANK_PERCENT 15
#define TRIM_PERCENT 30

static int compare_counts(gconstpointer first, gconstpointer second)
{
    const RsLookCount *a = first, *b = second;
    return a->count != b->count ? b->count - a->count : a->look - b->look;
}

static void add_one(GHashTable *counts, int key)
{
    int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, GINT_TO_POINTER(key)));
    g_hash_table_insert(counts, GINT_TO_POINTER(key), GINT_TO_POINTER(count + 1));
}

static int count_of(GHashTable *counts, int key)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(counts, GINT_TO_POINTER(key)));
}

/* A look, a side and the look there, in one number. With no look, it counts for every look. */
static int pair_key(int look, int side, int beside)
{
    return (look + 1) << 15 | side << 13 | beside;
}

static int top_look(const RsLearner *learner, int cell)
{
    int top = 0;
    RS_ARRAY_EACH (const RsLearnLayer, layer, learner->layers)
        top = layer->looks[cell] ? layer->looks[cell] : top;
    return top;
}

/* Marks the looks that keep company with a tile which the rule's other cells do not have beside
 * them: rails, the halves of a fountain, a patch of other ground. Alone they would look broken.
 * That tile is sought on the same layer, or with `on_top` on the highest. */
static void find_tied(RsLearner *learner, const GArray *cells, const guint16 *looks, int usual,
                      gboolean on_top, GHashTable *totals, GHashTable *tied)
{
    g_autoptr(GHashTable) pairs = g_hash_table_new(NULL, NULL);
    for (int pass = 0; pass < 2; pass++) {
        RS_ARRAY_EACH (const guint32, cell, cells) {
            int look = looks[*cell], total = count_of(totals, look);
            for (int side = 0; side < 4 && !(pass && look == usual); side++) {
                int next = g_array_index(learner->cells, RsLearnCell, *cell).beside[side];
                if (next < 0)
                    continue;
                int beside = on_top ? top_look(learner, next) : looks[next];
                if (!pass) {
                    add_one(pairs, pair_key(look, side, beside));
                    add_one(pairs, pair_key(-1, side, beside));
                    continue;
                }
                int own = count_of(pairs, pair_key(look, side, beside));
                int others = count_of(pairs, pair_key(-1, side, beside)) - own;
                double here = (double)own / total;
                double elsewhere = (double)others / MAX((int)cells->len - total, 1);
                /* A run of a variant is only the artist's brush. */
                gboolean is_run =
                    beside == look && total > 2 && rs_learner_are_alike(learner, look, usual);
                if (!is_run &&
                    (own > 2 && !on_top ? here - elsewhere > 0.4 : here > 0.6 && elsewhere < 0.02))
                    g_hash_table_add(tied, GINT_TO_POINTER(look));
            }
        }
    }
}

static gboolean is_widespread(const RsLearner *learner, const GArray *cells, const guint16 *looks,
                              int look)
{
    RsPoint places[FEWEST_SIGHTINGS];
    int count = 0;
    for (guint i = 0; i < cells->len && count < FEWEST_SIGHTINGS; i++) {
        guint32 cell = g_array_index(cells, guint32, i);
        gboolean is_new = looks[cell] == look;
        places[count] = g_array_index(learner->cells, RsLearnCell, cell).at;
        for (int j = 0; is_new && j < count; j++)
            is_new = rs_point_distance(places[j], places[count]) >= APART;
        count += is_new;
    }
    return count == FEWEST_SIGHTINGS;
}

/* The usual look is the one that is commonest together with those that are like it. */
static void put_usual_first(RsLearner *learner, GArray *choice)
{
    guint best = 0;
    for (int i = 0, most = 0; i < MIN((int)choice->len, MOST_RIVALS); i++) {
        int look = g_array_index(choice, RsLookCount, i).look, count = 0;
        RS_ARRAY_EACH (const RsLookCount, other, choice)
            count += rs_learner_are_alike(learner, look, other->look) ? other->count : 0;
        if (count > most &&
            (!i ||
             !rs_learner_are_alike(learner, look, g_array_index(choice, RsLookCount, best).look))) {
            most = count;
            best = i;
        }
    }
    RsLookCount usual = g_array_index(choice, RsLookCount, best);
    g_array_prepend_val(g_array_remove_index(choice, best), usual);
}

GArray *rs_learner_choice(RsLearner *learner, const GArray *cells, const guint16 *looks,
                          gboolean may_be_blank)
{
    GArray *choice = g_array_new(FALSE, FALSE, sizeof(RsLookCount));
    g_autoptr(GHashTable) totals = g_hash_table_new(NULL, NULL);
    RS_ARRAY_EACH (const guint32, cell, cells) {
        if (!count_of(totals, looks[*cell]) && (may_be_blank || looks[*cell]))
            g_array_append_vals(choice, &(RsLookCount){looks[*cell]}, 1);
        add_one(totals, looks[*cell]);
    }
    RS_ARRAY_EACH (RsLookCount, entry, choice)
        entry->count = count_of(totals, entry->look);
    g_array_sort(choice, compare_counts);
    if (!choice->len)
        return g_array_append_vals(choice, &(RsLookCount){0, 1}, 1);
    put_usual_first(learner, choice);

    g_autoptr(GHashTable) tied = g_hash_table_new(NULL, NULL);
    for (int on_top = 0; on_top < 2 && choice->len > 1; on_top++)
        find_tied(learner, cells, looks, rs_choice_first(choice), on_top, totals, tied);
    for (guint i = choice->len - 1; i > 0; i--) {
        RsLookCount entry = g_array_index(choice, RsLookCount, i);
        int usual = rs_choice_first(choice);
        guint percent = entry.look ? 0 : BLANK_PERCENT;
        if (rs_learner_is_trim(learner, entry.look) || rs_learner_is_trim(learner, usual))
            percent = TRIM_PERCENT;
        gboolean is_common = (guint)entry.count * 100 >= cells->len * percent &&
                             is_widespread(learner, cells, looks, entry.look);
        if (g_hash_table_contains(tied, GINT_TO_POINTER(entry.look)) ||
            !(is_common || rs_learner_are_alike(learner, usual, entry.look)))
            g_array_remove_index(choice, i);
    }
    return choice;
}

GArray *rs_choice_of(RsLookCount only)
{
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof only), &only, 1);
}

gboolean rs_choice_has(const GArray *choice, int look)
{
    RS_ARRAY_EACH (const RsLookCount, entry, choice)
        if (entry->look == look)
            return TRUE;
    return FALSE;
}
