#include "authoring/teach.h"

#include "authoring/learn_pattern.h"
#include "base/error.h"
#include "theme/layout.h"

/* Up to this many tests are found by trying all; more are chosen greedily. */
#define MOST_EXACT_TESTS 3

typedef struct {
    const RsLesson *lesson;
    RsView view;
    int rule; /* the place of the first case that shares its rule; -1 when it is right */
} Case;

/* The marker, and what the neighbours that a blob tile looks at behave as. */
static guint64 shape_of(const RsRoom *room, RsPoint cell)
{
    guint8 own = rs_room_behaviour(room, cell.x, cell.y), around[8];
    for (int i = 0; i < 8; i++) {
        RsPoint at = rs_point_add(cell, rs_layout_neighbours[i]);
        around[i] = rs_room_behaviour(room, at.x, at.y);
    }
    guint64 shape = rs_room_get(room, cell.x, cell.y);
    for (int i = 0; i < 8; i++) {
        gboolean counts = i % 2 == 0 || (around[i - 1] == own && around[(i + 1) % 8] == own);
        shape = shape << 3 | (counts ? around[i] : 0);
    }
    return shape;
}

void rs_teach_keep_unlike(GArray *lessons, const RsRoom *room)
{
    g_autoptr(GHashTable) shapes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    RS_ARRAY_EACH (const RsLesson, lesson, lessons) {
        guint64 shape = lesson->tile ? shape_of(lesson->room, lesson->cell) : 0;
        if (lesson->tile)
            g_hash_table_add(shapes, g_memdup2(&shape, sizeof shape));
    }
    RS_RECT_EACH (cell, rs_room_bounds(room)) {
        guint64 shape = shape_of(room, cell);
        if (!g_hash_table_contains(shapes, &shape))
            g_array_append_vals(lessons, &(RsLesson){room, cell}, 1);
    }
}

static GArray *list_cases(const GArray *lessons, RsMarkerList *list)
{
    GArray *cases = g_array_new(FALSE, FALSE, sizeof(Case));
    const RsRoom *room = NULL;
    guint8 places[RS_MARKERS_MAX];
    /* Corrections come first. */
    for (int corrected = 1; corrected >= 0; corrected--) {
        RS_ARRAY_EACH (const RsLesson, lesson, lessons) {
            if ((lesson->tile != NULL) != corrected)
                continue;
            if (lesson->room != room)
                rs_marker_list_add(list, room = lesson->room, places);
            Case fresh = {lesson, rs_view_of(lesson->room, places, lesson->cell),
                          corrected ? (int)cases->len : -1};
            for (guint i = 0; corrected && i < cases->len; i++) {
                Case *old = &g_array_index(cases, Case, i);
                if (g_str_equal(old->lesson->tile, lesson->tile) ||
                    memcmp(&old->view, &fresh.view, (gsize)RS_VIEW_CELLS) == 0)
                    fresh.rule = MIN(fresh.rule, old->rule);
            }
            g_array_append_val(cases, fresh);
        }
    }
    return cases;
}

static int cost_of(guint32 tests)
{
    int cost = 0;
    for (int i = 0; i < RS_VIEW_CELLS; i++)
        cost += tests >> i & 1 ? 100 + rs_view_remoteness(i) : 0;
    return cost;
}

/* Each of `others` is a bit for each test that would keep one cell out. This lowers `best` to the
 * cheapest choice that adds at most `more` tests to `tests` and keeps them all out. */
static void search(const GArray *others, guint32 tests, int more, guint32 *best)
{
    RS_ARRAY_EACH (const guint32, other, others) {
        if (*other & tests)
            continue;
        for (int i = 0; more > 0 && i < RS_VIEW_CELLS; i++)
            if (*other >> i & 1)
                search(others, tests | 1U << i, more - 1, best);
        return;
    }
    if (cost_of(tests) < cost_of(*best))
        *best = tests;
}

static guint32 fewest_tests(const GArray *others)
{
    guint32 best = (1U << RS_VIEW_CELLS) - 1;
    for (int remoteness = 5; remoteness > 0; remoteness--) {
        for (int i = 0; i < RS_VIEW_CELLS; i++)
            if (rs_view_remoteness(i) == remoteness)
                search(others, best & ~(1U << i), 0, &best);
    }
    search(others, 0, MOST_EXACT_TESTS, &best);
    return best;
}

/* The simplest pattern within `tight` that no case of another rule fits. FALSE when there is none,
 * with such a case in `clash`. */
static gboolean loosen(const GArray *cases, int rule, RsViewPattern *tight, const Case **clash)
{
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    RS_ARRAY_EACH (const Case, other, cases) {
        guint32 tests = 0;
        for (int i = 0; i < RS_VIEW_CELLS; i++)
            tests |= (guint32) !(tight->sets[i] >> other->view.at[i] & 1) << i;
        /* An earlier rule has taken its own cells. */
        if ((other->rule >= 0 && other->rule <= rule) || tests >> RS_VIEW_CENTRE & 1)
            continue;
        if (!tests) {
            *clash = other;
            return FALSE;
        }
        if (g_hash_table_add(seen, GUINT_TO_POINTER(tests)))
            g_array_append_val(others, tests);
    }
    guint32 kept = fewest_tests(others);
    for (int i = 0; i < RS_VIEW_CELLS; i++)
        if (i != RS_VIEW_CENTRE && !(kept >> i & 1))
            tight->sets[i] = G_MAXUINT64;
    return TRUE;
}

/* The narrowest pattern that the rule's cases fit: by what markers behave as, or `by_name`. */
static RsViewPattern around_cases(const GArray *cases, int rule, const RsMarkerList *list,
                                  gboolean by_name)
{
    RsViewPattern pattern = rs_view_pattern_on(0);
    memset(pattern.sets, 0, sizeof(guint64) * (gsize)RS_VIEW_CELLS);
    RS_ARRAY_EACH (const Case, own, cases) {
        for (int i = 0; own->rule == rule && i < RS_VIEW_CELLS; i++) {
            int marker = own->view.at[i];
            pattern.sets[i] |= by_name || (i == RS_VIEW_CENTRE && marker >= RS_VIEW_BEHAVIOURS)
                                   ? rs_marker_bit(marker)
                                   : rs_marker_list_behaving(list, 1U << list->behaves_as[marker]);
        }
    }
    return pattern;
}

static cJSON *spell_tiles(const GArray *cases, int rule)
{
    cJSON *weights = cJSON_CreateObject();
    RS_ARRAY_EACH (const Case, own, cases) {
        if (own->rule != rule)
            continue;
        cJSON *weight = cJSON_GetObjectItemCaseSensitive(weights, own->lesson->tile);
        if (weight)
            cJSON_SetNumberValue(weight, weight->valuedouble + 1);
        else
            cJSON_AddNumberToObject(weights, own->lesson->tile, 1);
    }
    if (cJSON_GetArraySize(weights) > 1)
        return weights;
    cJSON_Delete(weights);
    return cJSON_CreateString(g_array_index(cases, Case, rule).lesson->tile);
}

/* The markers that the pattern treats otherwise than what they behave as. */
static guint64 named_markers(const RsViewPattern *pattern, const RsMarkerList *list)
{
    guint64 named = 0;
    for (int i = 0; i < RS_VIEW_CELLS; i++)
        named |= pattern->sets[i] ^ rs_marker_list_behaving(list, (guint)pattern->sets[i]);
    return named;
}

cJSON *rs_teach_rules(const GArray *lessons, const char *layer, GStrv *markers, GError **error)
{
    RsMarkerList list = {0};
    g_autoptr(GArray) cases = list_cases(lessons, &list);
    if (!cases->len || g_array_index(cases, Case, 0).rule < 0) {
        rs_error_at(error, NULL, 0, 0, "no cell is corrected yet; pick a tile for one");
        return NULL;
    }
    cJSON *rules = cJSON_CreateArray();
    guint64 named = 0;
    for (int i = 0; i < (int)cases->len; i++) {
        if (g_array_index(cases, Case, i).rule != i)
            continue;
        const Case *clash = NULL;
        RsViewPattern pattern = around_cases(cases, i, &list, FALSE);
        if (!loosen(cases, i, &pattern, &clash)) {
            pattern = around_cases(cases, i, &list, TRUE);
            if (!loosen(cases, i, &pattern, &clash)) {
                rs_error_at(error, clash->lesson->room->path, 0, 0,
                            "no rule tells the cells corrected to \"%s\" from %d,%d; pin the "
                            "tile, or teach one cell at a time",
                            g_array_index(cases, Case, i).lesson->tile, clash->lesson->cell.x,
                            clash->lesson->cell.y);
                cJSON_Delete(rules);
                return NULL;
            }
        }
        cJSON *rule = cJSON_CreateObject();
        g_autofree char *name = rs_view_pattern_name(&pattern, &list);
        cJSON_AddItemToArray(rules, rule);
        cJSON_AddStringToObject(rule, "name", name);
        cJSON_AddStringToObject(rule, "layer", layer);
        rs_view_pattern_spell(&pattern, &list, rule);
        cJSON_AddItemToObject(rule, "tile", spell_tiles(cases, i));
        named |= named_markers(&pattern, &list);
    }
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (int i = RS_VIEW_BEHAVIOURS; i < list.count; i++)
        if (named >> i & 1)
            g_strv_builder_add(names, list.names[i]);
    if (markers)
        *markers = g_strv_builder_end(names);
    return rules;
}
