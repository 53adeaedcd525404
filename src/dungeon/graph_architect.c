/* `graph`: library rooms, laid out as the designer's graph says.
 *
 * An attempt sketches the graph, then fits rooms to the sketch one by one, loops first. Where one
 * will not fit, rooms around it are torn out and fitted again, the more the oftener it has failed.
 * An attempt that stays stuck gives way to a new sketch with more space in it. */
#include "base/union_find.h"
#include "dungeon/casting.h"
#include "dungeon/draw.h"
#include "dungeon/locks.h"
#include "dungeon/paint.h"
#include "dungeon/passages.h"
#include "dungeon/sketch.h"

/* In the units of RsSite.work. */
#define BASE_WORK 12000000
#define WORK_A_NODE 30000
/* The failures of one node that end an attempt. */
#define PATIENCE 25
/* Attempts loosen the sketch step by step, and after this many start from a tight one again. */
#define EASINGS 12
/* The attempts in which rooms that could all differ must. */
#define STRICT_ATTEMPTS 12
/* A piece with this many nodes of the core stays when it is cut off. */
#define FIRM_CORE_NODES 4
/* Each passage that is made halves the work before the next, down to this part of it. */
#define HASTE 128
#define MAX_NAMED_NODES 8

typedef struct {
    const RsPlan *plan;
    const RsDemand *demand;
    const RsGraph *graph; /* an RsLayoutGraph's */
    int corridor_count;
    RsRandom *random;
    guint8 *in_core;   /* by node: on a loop, or on the way between two */
    int *all_failures; /* by node */
    gint64 work_left;

    /* Of the attempt. */
    int attempt;
    int gap;
    RsSite *site;
    RsCasting *casting;
    RsPoint *sketch;
    int *order;
    int *failures, *placed_neighbours; /* by node */
    int placed;
} Search;

static gboolean is_placed(const Search *search, int node)
{
    return search->site->rooms[node].footprint != NULL;
}

static gboolean is_tie(const Search *search, int node, int nth)
{
    return rs_graph_half(search->graph, node, nth) / 2 >= search->corridor_count;
}

static guint8 *find_core(const RsGraph *graph)
{
    guint8 *in_core = memset(g_malloc(graph->node_count), TRUE, graph->node_count);
    for (int first = 0; first < graph->node_count; first++) {
        for (int node = first; node >= 0 && in_core[node];) {
            int links = 0, onward = -1;
            for (int i = 0; i < rs_graph_degree(graph, node); i++) {
                int next = rs_graph_neighbour(graph, node, i);
                links += in_core[next];
                onward = in_core[next] ? next : onward;
            }
            in_core[node] = links > 1;
            node = in_core[node] ? -1 : onward;
        }
    }
    return in_core;
}

static int compare_by_keys(gconstpointer a, gconstpointer b, gpointer keys)
{
    return ((int *)keys)[*(const int *)a] - ((int *)keys)[*(const int *)b];
}

/* The core first, and outwards from its busiest node near the middle. */
static int *order_nodes(const Search *search)
{
    int count = search->graph->node_count, first = 0;
    g_autofree int *keys = g_new(int, count);
    int *order = g_new(int, count);
    for (int node = 0; node < count; node++) {
        keys[node] = rs_point_distance(search->sketch[node], (RsPoint){0, 0}) -
                     (search->in_core[node] << 20) - 12 * rs_graph_degree(search->graph, node);
        first = keys[node] < keys[first] ? node : first;
    }
    for (int node = 0; node < count; node++) {
        order[node] = node;
        keys[node] = rs_point_distance(search->sketch[node], search->sketch[first]) -
                     (search->in_core[node] << 20);
    }
    g_qsort_with_data(order, count, sizeof(int), compare_by_keys, keys);
    return order;
}

static RsPoint *make_sketch(Search *search, RsPoint corridor)
{
    const RsGraph *graph = search->graph;
    if (graph->link_count == 0)
        return g_new0(RsPoint, 1);
    g_autofree int *sizes = g_new(int, graph->node_count);
    for (int node = 0; node < graph->node_count; node++)
        sizes[node] = search->demand->pools[node]->size;
    int ease = search->attempt % EASINGS;
    search->gap =
        MIN(corridor.x + 2 + ease * (1 + corridor.y / 24), (corridor.x + 2 * corridor.y) / 3);
    RsSketchScale scale = {sizes,
                           search->gap,
                           corridor.y * 3 / 4,
                           search->gap + 2 + ease / 2,
                           MAX(0, 4 - 2 * ease),
                           search->attempt % 4 != 3};
    int crossing;
    g_autoptr(RsEmbedding) embedding = rs_embed(graph, search->random, &crossing);
    search->work_left -= graph->node_count * (200 + graph->node_count);
    return rs_sketch(graph, embedding, &scale, search->random);
}

/* Where the node should go, given how far its placed neighbours have strayed from the sketch.
 * Without any it strays by `drift`. */
static RsPoint aim_of(const Search *search, int node, RsPoint drift)
{
    RsPoint sum = {0, 0};
    int count = search->placed_neighbours[node];
    for (int i = 0; i < rs_graph_degree(search->graph, node); i++) {
        int other = rs_graph_neighbour(search->graph, node, i);
        if (is_placed(search, other))
            sum = rs_point_add(
                sum, rs_point_subtract(rs_site_centre(search->site, other), search->sketch[other]));
    }
    if (count > 0)
        drift = (RsPoint){sum.x * 3 / (4 * count), sum.y * 3 / (4 * count)};
    return rs_point_add(search->sketch[node], drift);
}

static void list_wishes(const Search *search, int node, int except, RsPoint drift, RsWishes *wishes)
{
    wishes->count = 0;
    for (int i = 0; i < rs_graph_degree(search->graph, node); i++) {
        int other = rs_graph_neighbour(search->graph, node, i);
        if (other != except && !is_placed(search, other) && !is_tie(search, node, i))
            wishes->wishes[wishes->count++] = (RsWish){
                aim_of(search, other, drift), search->gap + search->demand->pools[other]->size / 2,
                search->demand->widths[other]};
    }
}

static void count_neighbour(Search *search, int node, int by)
{
    search->placed += by;
    for (int i = 0; i < rs_graph_degree(search->graph, node); i++)
        search->placed_neighbours[rs_graph_neighbour(search->graph, node, i)] += by;
}

static gboolean may_repeat(const Search *search, int node)
{
    if (rs_casting_is_distinct(search->casting) && search->attempt < STRICT_ATTEMPTS)
        return FALSE;
    return search->failures[node] >= (search->attempt < 2                     ? 8
                                      : search->attempt < 2 * STRICT_ATTEMPTS ? 3
                                                                              : 0);
}

static gboolean place(Search *search, int node)
{
    RsNeighbour neighbours[RS_MAX_DEGREE];
    RsFit fit = {
        .node = node, .turns = search->demand->options[node].turns, .neighbours = neighbours};
    fit.rooms = rs_casting_offer(search->casting, node, may_repeat(search, node));
    fit.aim = aim_of(search, node, (RsPoint){0, 0});
    fit.spread = 3 + MIN(search->failures[node], 6);
    fit.rounds = 4;
    RsPoint drift = rs_point_subtract(fit.aim, search->sketch[node]);
    list_wishes(search, node, -1, drift, &fit.wishes);
    for (int i = 0; i < rs_graph_degree(search->graph, node); i++) {
        int half = rs_graph_half(search->graph, node, i);
        int other = rs_graph_target(search->graph, half);
        if (!is_placed(search, other) || is_tie(search, node, i))
            continue;
        RsNeighbour *neighbour = &neighbours[fit.neighbour_count++];
        neighbour->node = other;
        neighbour->link = half / 2;
        list_wishes(search, other, node, drift, &neighbour->wishes);
    }
    if (!rs_fit_room(search->site, &fit, search->random))
        return FALSE;
    rs_casting_take(search->casting, node, search->site->rooms[node].footprint->source);
    count_neighbour(search, node, 1);
    return TRUE;
}

static void tear_out(Search *search, int node)
{
    if (!is_placed(search, node))
        return;
    for (int i = 0; i < rs_graph_degree(search->graph, node); i++)
        rs_site_remove_corridor(search->site, rs_graph_half(search->graph, node, i) / 2);
    rs_site_remove_room(search->site, node);
    rs_casting_give_back(search->casting, node);
    count_neighbour(search, node, -1);
}

/* A few rooms that hang on nothing are easier to place afresh than to link up again. */
static void tear_out_strays(Search *search)
{
    const RsGraph *graph = search->graph;
    g_autofree int *parents = g_new(int, graph->node_count);
    g_autofree int *weights = g_new0(int, graph->node_count);
    for (int node = 0; node < graph->node_count; node++)
        parents[node] = node;
    for (int link = 0; link < graph->link_count; link++)
        if (is_placed(search, graph->origins[2 * link]) &&
            is_placed(search, graph->origins[2 * link + 1]))
            rs_union_find_unite(parents, graph->origins[2 * link], graph->origins[2 * link + 1]);
    int heaviest = 0;
    for (int node = 0; node < graph->node_count; node++) {
        int *weight = &weights[rs_union_find_root(parents, node)];
        *weight += is_placed(search, node) ? 1 + search->in_core[node] * graph->node_count : 0;
        heaviest = MAX(heaviest, *weight);
    }
    for (int node = 0; node < graph->node_count; node++) {
        int weight = weights[rs_union_find_root(parents, node)];
        if (weight < heaviest && weight < FIRM_CORE_NODES * graph->node_count)
            tear_out(search, node);
    }
    search->site->work += graph->node_count / 8;
}

static void make_way(Search *search, int node)
{
    const RsGraph *graph = search->graph;
    int failures = search->failures[node];
    RsPoint aim = aim_of(search, node, (RsPoint){0, 0});
    int reach =
        search->demand->pools[node]->size / 2 + rs_random_between(search->random, 0, 3 * failures);
    g_autoptr(GArray) nearby =
        rs_site_find_rooms(search->site, rs_rect_grow((RsRect){aim.x, aim.y, 1, 1}, reach));
    int victim = rs_random_between(search->random, 1, MAX(search->placed_neighbours[node], 1));
    for (int i = 0; i < rs_graph_degree(graph, node) && victim > 0; i++) {
        int other = rs_graph_neighbour(graph, node, i);
        if (is_placed(search, other) && --victim == 0)
            tear_out(search, other);
    }
    for (guint i = 0; failures > 1 && i < nearby->len; i++)
        if (rs_random_between(search->random, 0, 1))
            tear_out(search, g_array_index(nearby, int, i));
    tear_out_strays(search);
}

/* A node that closes a loop goes before the others, while it still can. */
static int next_node(const Search *search)
{
    int best = -1;
    for (int i = 0; i < search->graph->node_count; i++) {
        int node = search->order[i];
        if (is_placed(search, node))
            continue;
        if (search->placed == 0 || search->placed_neighbours[node] > 1)
            return node;
        if (best < 0 && search->placed_neighbours[node] > 0)
            best = node;
    }
    return best;
}

static gboolean fit_rooms(Search *search, GCancellable *cancellable)
{
    int count = search->graph->node_count;
    while (search->placed < count) {
        int node = next_node(search);
        if (place(search, node))
            continue;
        search->all_failures[node]++;
        if (++search->failures[node] > PATIENCE || search->site->work > search->work_left ||
            g_cancellable_is_cancelled(cancellable))
            return FALSE;
        make_way(search, node);
    }
    return TRUE;
}

static RsSite *make_attempt(Search *search, GCancellable *cancellable)
{
    const RsGraph *graph = search->graph;
    RsPoint corridor = rs_plan_pair(search->plan, &rs_setting_corridor);
    g_autoptr(RsSite) site = rs_site_new(graph->node_count, graph->link_count, corridor);
    g_autofree RsPoint *sketch = search->sketch = make_sketch(search, corridor);
    g_autofree int *order = search->order = order_nodes(search);
    g_autofree int *failures = search->failures = g_new0(int, graph->node_count);
    g_autofree int *placed_neighbours = search->placed_neighbours = g_new0(int, graph->node_count);
    search->casting = rs_casting_new(search->demand, search->plan, search->order, search->random);
    search->site = site;
    search->placed = 0;
    gboolean done = fit_rooms(search, cancellable);
    search->work_left -= site->work;
    rs_casting_free(search->casting);
    return done ? g_steal_pointer(&site) : NULL;
}

static int find_worst_node(const Search *search)
{
    int worst = 0;
    for (int node = 0; node < search->graph->node_count; node++)
        worst = search->all_failures[node] > search->all_failures[worst] ? node : worst;
    return worst;
}

/* The corridor whose rooms failed most, on a loop if there is one; or -1. */
static int find_worst_corridor(const Search *search)
{
    int worst = -1, most = -1;
    for (int link = 0; link < search->corridor_count; link++) {
        const int *ends = search->graph->origins + 2 * link;
        int failures = (search->all_failures[ends[0]] + search->all_failures[ends[1]]) *
                       (search->in_core[ends[0]] && search->in_core[ends[1]] ? 4 : 1);
        worst = failures > most ? link : worst;
        most = MAX(most, failures);
    }
    return worst;
}

static void give_up(const Search *search, GError **error)
{
    const RsGraph *graph = search->graph;
    int worst = find_worst_node(search);
    g_autofree char *who = rs_graph_describe(graph, worst);
    g_autoptr(GString) others = g_string_new(NULL);
    int degree = rs_graph_degree(graph, worst);
    for (int i = 0; i < MIN(degree, MAX_NAMED_NODES); i++) {
        int other = rs_graph_neighbour(graph, worst, i);
        g_string_append_printf(others, "%s%d",
                               i == 0           ? ""
                               : i + 1 < degree ? ", "
                                                : " and ",
                               other + graph->nodes[other].skipped);
    }
    rs_plan_fail(search->plan, error,
                 "gave up: %s would not fit with its %s to node%s %s; allow longer corridors%s, "
                 "add rooms with other doors, or remove a link or make it a \"passage\"",
                 who, search->in_core[worst] ? "loop and links" : "links", degree > 1 ? "s" : "",
                 others->str, search->plan->turns.count < 4 ? " or \"rotate\"" : "");
}

/* After that much work it gives up. It then makes a passage of the worst link, where it may, and
 * else fails and names the part that would not fit. */
static RsSite *arrange(const RsPlan *plan, const RsDemand *demand, gint64 work, RsRandom *random,
                       GCancellable *cancellable, GError **error)
{
    g_auto(RsLayoutGraph) layout;
    rs_layout_graph_init(&layout, demand->graph);
    const RsGraph *graph = &layout.graph;
    g_autofree guint8 *in_core = find_core(graph);
    g_autofree int *all_failures = g_new0(int, graph->node_count);
    Search search = {plan,   demand,  graph,        layout.corridor_count,
                     random, in_core, all_failures, work};
    for (; search.work_left > 0; search.attempt++) {
        RsSite *site = make_attempt(&search, cancellable);
        if (site || g_cancellable_set_error_if_cancelled(cancellable, error))
            return site;
    }
    int worst = demand->makes_passages ? find_worst_corridor(&search) : -1;
    if (worst >= 0)
        demand->graph->kinds[layout.sources[worst]].is_passage = TRUE;
    else
        give_up(&search, error);
    return NULL;
}

static RsSite *arrange_with_passages(const RsPlan *plan, const RsDemand *demand, RsRandom *random,
                                     GCancellable *cancellable, GError **error)
{
    gint64 work = BASE_WORK + (gint64)WORK_A_NODE * demand->graph->node_count;
    g_autoptr(GError) failure = NULL;
    RsSite *site = NULL;
    for (int made = 0; !site && !failure; made++)
        site = arrange(plan, demand,
                       demand->makes_passages ? work / MIN(8 << MIN(made, 8), HASTE) : work, random,
                       cancellable, &failure);
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return site;
}

static void reverse(RsLink *link)
{
    RsPoint *path = &g_array_index(link->path, RsPoint, 0);
    for (guint i = 0, j = link->path->len - 1; i < j; i++, j--) {
        RsPoint cell = path[i];
        path[i] = path[j];
        path[j] = cell;
    }
    int from = link->from;
    link->from = link->to;
    link->to = from;
}

static RsLevel *build(const RsPlan *plan, RsRandom *random, GCancellable *cancellable,
                      GError **error)
{
    g_autoptr(RsDraw) draw = rs_draw_new(plan, random, error);
    if (!draw)
        return NULL;
    const RsDemand *demand = &draw->demand;
    const RsGraph *graph = demand->graph;
    g_autoptr(RsSite) site = arrange_with_passages(plan, demand, random, cancellable, error);
    RsLevel *level = site ? rs_paint_level(plan, site, demand->start_node, random, error) : NULL;
    if (!level)
        return NULL;
    level->end_node = demand->end_node;
    rs_draw_describe(draw, level);
    for (int node = 0; node < graph->node_count; node++) {
        g_array_index(level->rooms, RsLevelRoom, node).name = g_strdup(graph->nodes[node].name);
        for (char **key = graph->nodes[node].gives; key && *key; key++)
            rs_level_add_key(level, node, *key);
    }
    for (int i = 0; i < graph->link_count; i++) {
        if (graph->kinds[i].is_passage)
            rs_level_insert_passage(level, i, graph->origins[2 * i], graph->origins[2 * i + 1]);
        RsLink *link = &g_array_index(level->links, RsLink, i);
        if (link->from != graph->origins[2 * i])
            reverse(link);
        link->kind = graph->kinds[i];
        link->kind.lock = g_strdup(link->kind.lock);
    }
    return level;
}

const RsArchitect rs_architect_graph = {
    "graph", "Library rooms, laid out by your graph",
    (const RsSetting *const[]){&rs_setting_graph, &rs_setting_graphs, &rs_setting_corridor,
                               &rs_setting_rules, &rs_setting_passages, NULL},
    rs_draw_prepare, build};
