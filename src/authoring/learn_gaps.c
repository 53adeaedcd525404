/* The markers and neighbourhoods that no example shows, and what is drawn for them. */
#include "authoring/learner.h"

#define BLOB_SLOTS 47

static const char symbols[] = "_#.~+";

static gboolean is_like(const RsLearner *learner, int behaviour, int marker)
{
    int other = learner->markers.behaves_as[marker];
    return other == behaviour || (behaviour == RS_WALL && other == RS_OUTSIDE);
}

static int unlike(int behaviour)
{
    return behaviour == RS_FLOOR ? RS_WALL : RS_FLOOR;
}

/* A view in which the slot's neighbours go on outwards. */
static RsView view_of_slot(int behaviour, int slot)
{
    RsView view = {{0}};
    for (int i = 0; i < RS_VIEW_CELLS; i++) {
        RsPoint towards = rs_point_towards((RsPoint){0, 0}, rs_view_offset(i));
        int bit = 0;
        while (bit < 8 && !rs_point_equal(rs_layout_neighbours[bit], towards))
            bit++;
        view.at[i] = (guint8)(bit == 8 || slot >> bit & 1 ? behaviour : unlike(behaviour));
    }
    return view;
}

/* On how many layers two slots get different rules. */
static int count_differences(const RsLearner *learner, int behaviour, int first, int second)
{
    RsView a = view_of_slot(behaviour, first), b = view_of_slot(behaviour, second);
    int count = 0, settled = -1;
    RS_ARRAY_EACH (const RsLearnRule, rule, learner->rules) {
        int fitting = rule->layer == settled ? 0
                                             : rs_view_pattern_holds(&rule->pattern, &a) +
                                                   rs_view_pattern_holds(&rule->pattern, &b);
        settled = fitting ? rule->layer : settled;
        count += fitting == 1;
    }
    return count;
}

static void add_shapes(const RsLearner *learner, int behaviour, GArray *gaps)
{
    gboolean shown[256] = {FALSE};
    RS_ARRAY_EACH (const RsView, view, learner->views) {
        int mask = 0;
        for (int bit = 0; bit < 8; bit++) {
            RsPoint at = rs_layout_neighbours[bit];
            mask |= is_like(learner, behaviour, view->at[rs_view_place(at.x, at.y)]) << bit;
        }
        shown[rs_layout_slot(RS_LAYOUT_BLOB, mask)] |=
            learner->markers.behaves_as[view->at[RS_VIEW_CENTRE]] == behaviour;
    }
    for (int slot = 0; slot < 256; slot++) {
        if (shown[slot] || rs_layout_slot(RS_LAYOUT_BLOB, slot) != slot)
            continue;
        RsLearnGap gap = {learner->markers.names[behaviour], slot};
        for (int other = 0, least = G_MAXINT; other < 256; other++) {
            int distance = shown[other] ? 100 * count_differences(learner, behaviour, slot, other) +
                                              rs_layout_distance(slot, other)
                                        : G_MAXINT;
            gap.stand_in = distance < least ? other : gap.stand_in;
            least = MIN(least, distance);
        }
        g_array_append_val(gaps, gap);
    }
}

GArray *rs_learner_gaps(const RsLearner *learner)
{
    GArray *gaps = g_array_new(FALSE, FALSE, sizeof(RsLearnGap));
    for (int behaviour = RS_WALL; behaviour <= RS_DOOR; behaviour++) {
        if (!rs_learner_shows(learner, behaviour))
            g_array_append_vals(gaps,
                                &(RsLearnGap){learner->markers.names[behaviour], -1, -1,
                                              behaviour == RS_DOOR && learner->face_doors},
                                1);
        else if (behaviour != RS_DOOR)
            add_shapes(learner, behaviour, gaps);
    }
    return gaps;
}

/* The run of gaps of one marker that begins at `first`. It appends what they have in common. */
static guint begin_marker(const GArray *gaps, guint first, GString *text)
{
    const RsLearnGap *gap = &g_array_index(gaps, RsLearnGap, first);
    guint count = 1;
    while (first + count < gaps->len && gap[count].marker == gap->marker)
        count++;
    if (gap->shape < 0)
        g_string_append_printf(text, "no example has a %s%s; it is drawn as %s", gap->marker,
                               gap->is_in_faces ? " other than in a wall's face" : "",
                               g_str_equal(gap->marker, "door") ? "floor" : "a darkened tile");
    else
        g_string_append_printf(text, "no example has %u of the %d shapes of %s", count, BLOB_SLOTS,
                               gap->marker);
    return count;
}

char *rs_learned_list_gaps(const RsLearned *learned)
{
    GString *text = g_string_new(NULL);
    for (guint first = 0, count = 0; first < learned->gaps->len; first += count) {
        const RsLearnGap *gap = &g_array_index(learned->gaps, RsLearnGap, first);
        count = begin_marker(learned->gaps, first, g_string_append(text, "gap: "));
        for (guint i = 0; gap->shape >= 0 && i < count; i++)
            g_string_append_printf(text, "%s%d", i ? ", " : ": slots ", gap[i].shape);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

static void append_row(GString *text, const char *marker, int slot, int dy)
{
    int behaviour = *marker == 'w' ? RS_WALL : (*marker == 'f' ? RS_FLOOR : RS_PIT);
    RsView view = view_of_slot(behaviour, slot);
    for (int dx = -1; dx <= 1; dx++)
        g_string_append_c(text, symbols[view.at[rs_view_place(dx, dy)]]);
}

char *rs_learned_draw_gaps(const RsLearned *learned)
{
    GString *text = g_string_new("Each shape on the left is drawn after the one on its right.\n");
    for (guint first = 0, count = 0; first < learned->gaps->len; first += count) {
        const RsLearnGap *gaps = &g_array_index(learned->gaps, RsLearnGap, first);
        count = begin_marker(learned->gaps, first, g_string_append(text, "\nGap: "));
        g_string_append(text, ".\n");
        for (const RsLearnGap *gap = gaps; gaps->shape >= 0 && gap < gaps + count; gap++) {
            for (int dy = -1; dy <= 1; dy++) {
                append_row(g_string_append(text, dy < 0 ? "\n    " : "    "), gap->marker,
                           gap->shape, dy);
                append_row(g_string_append(text, dy ? "      " : "  as  "), gap->marker,
                           gap->stand_in, dy);
                if (!dy)
                    g_string_append_printf(text, "    slot %d as %d", gap->shape, gap->stand_in);
                g_string_append_c(text, '\n');
            }
        }
    }
    return g_string_free(text, FALSE);
}
