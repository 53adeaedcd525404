/* Walls drawn as lines: a cap along the bottom of a cell, and thin sides. An artist puts a side on
 * either cell of a border, and no rule can tell which. So the borders that have a line are learned
 * in place of the tiles, and each goes to its usual cell. New rooms then get closed outlines. */
#include "authoring/learner.h"

/* The cells that decide a border. A context has a bit for each that is open. */
#define PLACES 8
#define CONTEXTS (1 << PLACES)
#define EAST_PLACES 0xaa
/* In cells: what each test of a pattern must gain. */
#define TEST_COST 1.5
#define MOST_TERMS 4
#define FEWEST_UNUSUAL 4
#define UNUSUAL_PERCENT 15
#define EXPLAINED_PERCENT 70

/* A side lies between the two columns. One row is left below, for the joint at its top. */
static const RsPoint side_places[PLACES] = {{0, 0},  {1, 0},  {0, 1},  {1, 1},
                                            {0, -1}, {1, -1}, {0, -2}, {1, -2}};
static const RsPoint cap_places[PLACES] = {{0, 0},  {0, 1}, {0, 2},  {0, -1},
                                           {-1, 1}, {1, 1}, {-1, 0}, {1, 0}};

typedef struct {
    int cells, lined;
    /* For borders as they are, and mirrored: the sides on the west cell alone, and on the east. */
    int on[2][2];
} Tally;

/* Holds where the places in `asked` are open as in `open`. */
typedef struct {
    int asked, open;
} Term;

typedef struct {
    Term all[MOST_TERMS];
    int count;
} Terms;

static gboolean is_solid_at(const RsLearner *learner, const RsLook *look, RsPoint towards)
{
    RsPoint last = {learner->cell_size.x - 1, learner->cell_size.y - 1};
    return rs_image_at(look->frames, last.x / 2 + towards.x * (last.x * 3 / 8 + (towards.x > 0)),
                       last.y / 2 + towards.y * (last.y * 3 / 8 + (towards.y > 0)))
               ->a == 255;
}

static int line_of(const RsLearner *learner, int look)
{
    static const int lines[] = {RS_LINE_CAP,
                                RS_LINE_WEST,
                                RS_LINE_EAST,
                                RS_LINE_CAP | RS_LINE_WEST,
                                RS_LINE_CAP | RS_LINE_EAST,
                                RS_SW,
                                RS_SE};
    int mask = 0;
    for (int bit = 0; bit < 8 && learner->cell_size.x >= 8 && learner->cell_size.y >= 8; bit++)
        mask |= is_solid_at(learner, rs_learner_look(learner, look), rs_layout_neighbours[bit])
                << bit;
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++)
        if (mask == lines[i] && rs_learner_is_trim(learner, look))
            return mask;
    return 0;
}

guint8 *rs_learner_lines_by_look(const RsLearner *learner)
{
    guint8 *lines = g_new(guint8, learner->looks->len);
    for (guint look = 0; look < learner->looks->len; look++)
        lines[look] = (guint8)line_of(learner, (int)look);
    return lines;
}

/* For each cell, all of its lines together. */
static guint8 *read_lines(const RsLearner *learner)
{
    g_autofree guint8 *by_look = rs_learner_lines_by_look(learner);
    guint8 *lines = g_new0(guint8, learner->cells->len);
    RS_ARRAY_EACH (const RsLearnLayer, layer, learner->layers)
        for (guint cell = 0; cell < learner->cells->len; cell++)
            lines[cell] = rs_learner_look(learner, layer->looks[cell])->opaque
                              ? 0
                              : lines[cell] | by_look[layer->looks[cell]];
    return lines;
}

static int mirror(int context)
{
    return (context & ~EAST_PLACES) << 1 | (context & EAST_PLACES) >> 1;
}

static int context_of(const RsLearner *learner, guint cell, const RsPoint *places)
{
    const RsView *view = rs_learner_cell_view(learner, cell);
    guint64 open = ~rs_learner_solid(learner);
    int context = 0;
    for (int i = 0; i < PLACES; i++)
        context |= (int)(open >> view->at[rs_view_place(places[i].x, places[i].y)] & 1) << i;
    return context;
}

/* Left and right walls mirror each other, so each side is tallied from both. */
static void tally_sides(const RsLearner *learner, const guint8 *lines, Tally *tallies)
{
    for (guint cell = 0; cell < learner->cells->len; cell++) {
        const RsLearnCell *own = &g_array_index(learner->cells, RsLearnCell, cell);
        if (own->beside[RS_EAST] < 0)
            continue;
        int context = context_of(learner, cell, side_places);
        gboolean on[2] = {(lines[cell] & RS_E) != 0, (lines[own->beside[RS_EAST]] & RS_W) != 0};
        for (int turn = 0; turn < 2; turn++) {
            Tally *side = &tallies[turn ? mirror(context) : context];
            side->cells++;
            side->lined += on[0] || on[1];
            side->on[turn][on[!turn]] += on[0] != on[1];
        }
    }
}

static void tally_caps(const RsLearner *learner, const guint8 *lines, Tally *tallies)
{
    for (guint cell = 0; cell < learner->cells->len; cell++) {
        Tally *cap = &tallies[context_of(learner, cell, cap_places)];
        cap->cells++;
        cap->lined += (lines[cell] & RS_S) != 0;
    }
}

static Tally add(Tally a, Tally b)
{
    for (int i = 0; i < 4; i++)
        a.on[i / 2][i % 2] += b.on[i / 2][i % 2];
    a.cells += b.cells;
    a.lined += b.lined;
    return a;
}

static Tally tally_of(const Tally *tallies, Term term)
{
    Tally sum = {0};
    for (int context = 0; context < CONTEXTS; context++)
        if ((context & term.asked) == term.open)
            sum = add(sum, tallies[context]);
    return sum;
}

/* Takes a term's cells from `tallies`, and returns them. */
static Tally take(Tally *tallies, Term term)
{
    Tally sum = tally_of(tallies, term);
    for (int context = 0; context < CONTEXTS; context++)
        if ((context & term.asked) == term.open)
            tallies[context] = (Tally){0};
    return sum;
}

/* The term that gets the most cells right; one that asks nothing when none pays. A line lies where
 * the ground changes, so a term has an open place and a solid one. Only `may_open` can be open. */
static Term best_term(const Tally *tallies, int may_open)
{
    Term best = {0};
    double most = 0;
    for (int asked = 1; asked < CONTEXTS; asked++) {
        for (int open = (asked - 1) & asked; open; open = (open - 1) & asked) {
            Tally sum = open & ~may_open ? (Tally){0} : tally_of(tallies, (Term){asked, open});
            double gain = 2 * sum.lined - sum.cells - TEST_COST * __builtin_popcount(asked);
            best = gain > most ? (Term){asked, open} : best;
            most = MAX(most, gain);
        }
    }
    return best;
}

/* It uses up `tallies`, and gives all that the terms take in `taken`. */
static Terms find_terms(Tally *tallies, int may_open, Tally *taken)
{
    Terms terms = {0};
    for (Term term; terms.count < MOST_TERMS && (term = best_term(tallies, may_open)).asked;) {
        terms.all[terms.count++] = term;
        *taken = add(*taken, take(tallies, term));
    }
    return terms;
}

/* The term as the cell `from` sees it. */
static RsViewPattern pattern_of(const RsLearner *learner, Term term, const RsPoint *places,
                                RsPoint from)
{
    RsViewPattern pattern = rs_view_pattern_on(G_MAXUINT64);
    for (int i = 0; i < PLACES; i++)
        if (term.asked >> i & 1)
            pattern.sets[rs_view_place(places[i].x - from.x, places[i].y - from.y)] =
                term.open >> i & 1 ? ~rs_learner_solid(learner) : rs_learner_solid(learner);
    return pattern;
}

/* For each cell, whether it is floor that shows a face: a tile that mostly has a cap above it. A
 * legend by layer or by collision has such floor, and only in some maps. */
static gboolean *find_faces(const RsLearner *learner, const guint8 *lines)
{
    guint count = learner->cells->len;
    g_autofree int *votes = g_new0(int, learner->looks->len);
    for (guint cell = 0; cell < count; cell++) {
        int above = g_array_index(learner->cells, RsLearnCell, cell).beside[RS_NORTH];
        votes[rs_learner_cover(learner, cell)] += above >= 0 && lines[above] & RS_S ? 2 : -1;
    }
    gboolean *faces = g_new(gboolean, count);
    for (guint cell = 0; cell < count; cell++) {
        int look = rs_learner_cover(learner, cell);
        int marker = rs_learner_cell_view(learner, cell)->at[RS_VIEW_CENTRE];
        faces[cell] = look && votes[look] > 0 && learner->markers.behaves_as[marker] == RS_FLOOR;
    }
    return faces;
}

static void add_line(RsLearner *learner, int line, Term term, const RsPoint *places, RsPoint from)
{
    RsViewPattern pattern = pattern_of(learner, term, places, from);
    /* Two sides would all but close a door that is a cell wide. */
    for (int i = 0; line != RS_LINE_CAP && !rs_learner_shows(learner, RS_DOOR) && i < RS_VIEW_CELLS;
         i++)
        if (pattern.sets[i] != G_MAXUINT64)
            pattern.sets[i] &= ~rs_marker_bit(RS_DOOR);
    g_array_append_vals(learner->lines, &(RsLearnLine){line, pattern}, 1);
}

static gboolean add_sides(RsLearner *learner, const guint8 *lines)
{
    Tally tallies[CONTEXTS] = {{0}}, taken = {0};
    tally_sides(learner, lines, tallies);
    int all = tally_of(tallies, (Term){0}).lined / 2;
    /* These are for sides with open ground to their east. */
    Terms terms = find_terms(tallies, EAST_PLACES, &taken);
    int unusual = MIN(taken.on[0][0], taken.on[0][1]) + MIN(taken.on[1][0], taken.on[1][1]);
    gboolean on_open = taken.on[0][1] + taken.on[1][1] > taken.on[0][0] + taken.on[1][0];
    if (unusual < FEWEST_UNUSUAL || unusual * 100 < all * UNUSUAL_PERCENT ||
        taken.lined * 100 < all * EXPLAINED_PERCENT)
        return FALSE;
    for (int i = 0; i < 2 * terms.count; i++) {
        Term term = terms.all[i / 2];
        term = i % 2 ? (Term){mirror(term.asked), mirror(term.open)} : term;
        gboolean east = on_open != i % 2;
        add_line(learner, east ? RS_LINE_WEST : RS_LINE_EAST, term, side_places,
                 (RsPoint){east, 0});
        add_line(learner, east ? RS_SW : RS_SE, term, side_places, (RsPoint){east, -1});
    }
    return TRUE;
}

void rs_learner_find_lines(RsLearner *learner)
{
    g_autofree guint8 *lines = read_lines(learner);
    int all = 0;
    for (guint cell = 0; cell < learner->cells->len; cell++)
        all |= lines[cell];
    if ((all & (RS_W | RS_S | RS_E)) != (RS_W | RS_S | RS_E))
        return;
    g_autofree gboolean *faces = find_faces(learner, lines);
    rs_learner_read_rooms(learner, faces);
    if (!add_sides(learner, lines)) {
        rs_learner_read_rooms(learner, NULL);
        return;
    }
    g_autofree gboolean *on_floor = g_new0(gboolean, learner->looks->len);
    for (guint cell = 0; cell < learner->cells->len; cell++)
        on_floor[rs_learner_cover(learner, cell)] |= faces[cell];
    rs_learner_list_signs(learner, on_floor, learner->floor_faces);
    Tally tallies[CONTEXTS] = {{0}};
    tally_caps(learner, lines, tallies);
    Terms terms = find_terms(tallies, CONTEXTS - 1, &(Tally){0});
    for (int i = 0; i < terms.count; i++)
        add_line(learner, RS_LINE_CAP, terms.all[i], cap_places, (RsPoint){0, 0});
}
