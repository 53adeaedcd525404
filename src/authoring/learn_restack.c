/* An artist puts a tile on whichever layer is free, and no rule can tell which. Where the maps are
 * that uneven, each tile is moved to its usual layer. No pixel changes. */
#include "authoring/learner.h"

/* Tiles move once this share of them is not on its usual layer. */
#define UNEVEN_PERCENT 10
#define MOST_KINDS_OF_TRIM 64

static guint16 *look_at(const RsLearner *learner, int layer, guint cell)
{
    return &rs_learner_layer(learner, layer)->looks[cell];
}

/* `counts` has a row of layers for each of `rows` things. This gives each one's commonest layer,
 * or NULL when nearly all are there already. */
static int *usual_layers(const int *counts, guint rows, guint layers)
{
    g_autofree int *usual = g_new0(int, rows);
    gint64 all = 0, settled = 0;
    for (gsize row = 0; row < rows; row++) {
        for (guint layer = 0; layer < layers; layer++) {
            all += counts[row * layers + layer];
            usual[row] = counts[row * layers + layer] > counts[row * layers + usual[row]]
                             ? (int)layer
                             : usual[row];
        }
        settled += counts[row * layers + usual[row]];
    }
    return (all - settled) * 100 > all * UNEVEN_PERCENT ? g_steal_pointer(&usual) : NULL;
}

static gboolean is_bottom(const RsLearner *learner, int layer, guint cell)
{
    while (layer-- > 0)
        if (*look_at(learner, layer, cell))
            return FALSE;
    return TRUE;
}

static int behaviour_at(const RsLearner *learner, guint cell, RsPoint offset)
{
    return learner->markers
        .behaves_as[rs_learner_cell_view(learner, cell)->at[rs_view_place(offset.x, offset.y)]];
}

/* Where like cells of a marker have their one opaque tile on different layers, all go to the
 * lowest of those. */
static void sink_opaque(RsLearner *learner, int behaviour)
{
    guint layers = learner->layers->len;
    g_autofree int *counts = g_new0(int, (gsize)16 * layers);
    int lowest = learner->lines->len ? 0 : (int)layers;
    for (int pass = !lowest; pass < 2; pass++) {
        for (guint cell = 0; cell < learner->cells->len; cell++) {
            int layer = behaviour_at(learner, cell, (RsPoint){0, 0}) == behaviour
                            ? rs_learner_cover_layer(learner, cell)
                            : -1;
            if (layer < 0)
                continue;
            if (pass && layer > lowest) {
                guint16 look = *look_at(learner, layer, cell);
                for (int i = lowest; i <= layer; i++)
                    *look_at(learner, i, cell) = i == lowest ? look : 0;
            } else if (!pass && is_bottom(learner, layer, cell)) {
                guint sides = 0;
                for (int side = 0; side < 4; side++)
                    sides |=
                        (guint)(behaviour_at(learner, cell, rs_direction_step(side)) == behaviour)
                        << side;
                counts[sides * layers + layer]++;
                lowest = MIN(lowest, layer);
            }
        }
        g_autofree int *usual = usual_layers(counts, 16, layers);
        if (!usual)
            return;
    }
}

gboolean rs_learner_commute(const RsLearner *learner, int first, int second)
{
    const RsLook *a = rs_learner_look(learner, first), *b = rs_learner_look(learner, second);
    if (a->frame_count > 1 || b->frame_count > 1)
        return !first || !second;
    for (int i = 0; first && second && i < learner->cell_size.x * learner->cell_size.y; i++) {
        const RsPixel *one = &a->frames->pixels[i], *other = &b->frames->pixels[i];
        if (one->a && other->a && (one->a < 255 || memcmp(one, other, sizeof *one) != 0))
            return FALSE;
    }
    return TRUE;
}

/* Moves a cell's look one layer at a time, changing places with those in its way. It stays where
 * it is unless it gets there. */
static void move_look(RsLearner *learner, guint cell, int from, int to, const int *usual)
{
    int look = *look_at(learner, from, cell), there = *look_at(learner, to, cell),
        step = to > from ? 1 : -1;
    for (int layer = from + step; layer != to + step; layer += step) {
        int other = *look_at(learner, layer, cell);
        if (!rs_learner_commute(learner, look, other) ||
            (layer != to && !rs_learner_commute(learner, there, other)))
            return;
    }
    if (there && (usual[there] == to || rs_learner_look(learner, there)->opaque))
        return;
    *look_at(learner, from, cell) = (guint16)there;
    *look_at(learner, to, cell) = (guint16)look;
}

/* For each look, the first that is trim of the same shape; else itself. They share a layer. */
static guint *find_kin(RsLearner *learner)
{
    guint *kin = g_new(guint, learner->looks->len), kinds[MOST_KINDS_OF_TRIM], count = 0;
    for (guint look = 0; look < learner->looks->len; look++) {
        kin[look] = look;
        if (!rs_learner_is_trim(learner, (int)look))
            continue;
        for (guint i = count; i-- > 0;)
            kin[look] =
                rs_learner_are_alike(learner, (int)kinds[i], (int)look) ? kinds[i] : kin[look];
        if (kin[look] == look && count < MOST_KINDS_OF_TRIM)
            kinds[count++] = look;
    }
    return kin;
}

/* A look that often finds its usual layer taken by a commoner one gets the next layer. */
static void part_rivals(const RsLearner *learner, const int *counts, const guint *kin, int *usual)
{
    guint layers = learner->layers->len, looks = learner->looks->len;
    g_autofree int *totals = g_new0(int, looks);
    for (gsize i = 0; i < (gsize)looks * layers; i++)
        totals[i / layers] += counts[i];
    for (guint layer = 0; layer + 1 < layers; layer++) {
        g_autofree int *clashes = g_new0(int, looks);
        for (guint cell = 0; cell < learner->cells->len; cell++) {
            for (guint i = 0, holder = 0; i < layers; i++) {
                guint look = kin[*look_at(learner, (int)i, cell)];
                if (!totals[look] || usual[look] != (int)layer)
                    continue;
                if (holder)
                    clashes[totals[look] <= totals[holder] ? look : holder]++;
                holder = !holder || totals[look] > totals[holder] ? look : holder;
            }
        }
        for (guint look = 1; look < looks; look++)
            usual[look] += clashes[look] * 100 > totals[look] * UNEVEN_PERCENT;
    }
}

static void settle_overlays(RsLearner *learner)
{
    int layers = (int)learner->layers->len;
    g_autofree guint *kin = find_kin(learner);
    g_autofree int *counts = g_new0(int, (gsize)learner->looks->len *layers);
    for (int layer = 0; layer < layers; layer++) {
        for (guint cell = 0; cell < learner->cells->len; cell++) {
            int look = *look_at(learner, layer, cell);
            counts[kin[look] * layers + layer] += look && !rs_learner_look(learner, look)->opaque;
        }
    }
    g_autofree int *usual = usual_layers(counts, learner->looks->len, layers);
    if (!usual)
        return;
    part_rivals(learner, counts, kin, usual);
    for (guint look = 0; look < learner->looks->len; look++)
        usual[look] = usual[kin[look]];
    for (guint cell = 0; cell < learner->cells->len; cell++) {
        for (int turn = 0; turn < 2 * layers; turn++) {
            int layer = layers - 1 - turn % layers, look = *look_at(learner, layer, cell);
            if (look && !rs_learner_look(learner, look)->opaque && usual[look] != layer)
                move_look(learner, cell, layer, usual[look], usual);
        }
    }
}

void rs_learner_restack(RsLearner *learner)
{
    for (int behaviour = 0; behaviour < RS_VIEW_BEHAVIOURS; behaviour++)
        sink_opaque(learner, behaviour);
    settle_overlays(learner);
}
