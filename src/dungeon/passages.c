#include "dungeon/passages.h"

#include "base/union_find.h"
#include "dungeon/planar.h"

/* A node with so many links takes no tie. */
#define CROWDED_DEGREE 4
/* The choices that are compared, for a graph of few links; and the links that all may look at. */
#define MOST_CHOICES 200
#define MOST_LOOKS 400000

const RsSetting rs_setting_passages = {"passages", "Passages where needed",
                                       "A link that can have no corridor becomes a pair of stairs.",
                                       RS_SETTING_SWITCH, .word = "auto"};

static void add_link(RsGraph *graph, int *degrees, int from, int to)
{
    graph->origins[2 * graph->link_count] = from;
    graph->origins[2 * graph->link_count++ + 1] = to;
    degrees[from]++;
    degrees[to]++;
}

/* The node itself, or else the last of its part that has few links. */
static int find_tie_end(const RsGraph *graph, int *parts, const int *degrees, int node)
{
    for (int other = graph->node_count; degrees[node] >= CROWDED_DEGREE && other-- > 0;)
        if (degrees[other] < CROWDED_DEGREE - 1 &&
            rs_union_find_root(parts, other) == rs_union_find_root(parts, node))
            return other;
    return node;
}

void rs_layout_graph_init(RsLayoutGraph *layout, const RsGraph *whole)
{
    *layout =
        (RsLayoutGraph){{whole->node_count, 0, whole->nodes, g_new(int, 2 * whole->link_count + 1)},
                        .sources = g_new(int, whole->link_count + 1)};
    RsGraph *graph = &layout->graph;
    g_autofree int *parts = g_new(int, whole->node_count);
    g_autofree int *degrees = g_new0(int, whole->node_count);
    for (int node = 0; node < whole->node_count; node++)
        parts[node] = node;
    for (int link = 0; link < whole->link_count; link++) {
        const int *ends = whole->origins + 2 * link;
        if (whole->kinds[link].is_passage)
            continue;
        layout->sources[layout->corridor_count++] = link;
        add_link(graph, degrees, ends[0], ends[1]);
        rs_union_find_unite(parts, ends[0], ends[1]);
    }
    for (int link = 0; link < whole->link_count; link++) {
        const int *ends = whole->origins + 2 * link;
        if (rs_union_find_root(parts, ends[0]) == rs_union_find_root(parts, ends[1]))
            continue;
        add_link(graph, degrees, find_tie_end(graph, parts, degrees, ends[0]),
                 find_tie_end(graph, parts, degrees, ends[1]));
        rs_union_find_unite(parts, ends[0], ends[1]);
    }
    rs_graph_index(graph);
}

void rs_layout_graph_clear(RsLayoutGraph *layout)
{
    g_free(layout->graph.origins);
    g_free(layout->graph.halves);
    g_free(layout->graph.firsts);
    g_free(layout->sources);
}

int rs_passages_find_crossing(const RsGraph *graph, RsRandom *random)
{
    g_auto(RsLayoutGraph) layout;
    rs_layout_graph_init(&layout, graph);
    int link = -1;
    if (layout.graph.link_count > 0)
        g_free(rs_embed(&layout.graph, random, &link));
    return link < 0 ? -1 : layout.sources[link];
}

typedef struct {
    RsGraph *graph;
    const int *doors;
    RsRandom random;
    gint64 looks;
} Chooser;

static int excess(const Chooser *chooser, int node)
{
    return rs_graph_door_degree(chooser->graph, node) - chooser->doors[node];
}

static int find_crossing(Chooser *chooser)
{
    chooser->looks += chooser->graph->link_count;
    return rs_passages_find_crossing(chooser->graph, &chooser->random);
}

static void make_passage(Chooser *chooser, int link, GPtrArray *made)
{
    chooser->graph->kinds[link].is_passage = TRUE;
    g_ptr_array_add(made, GINT_TO_POINTER(link));
}

/* A link that relieves both of its ends goes before one that relieves one. */
static void relieve_nodes(Chooser *chooser, const GPtrArray *order, GPtrArray *made)
{
    const RsGraph *graph = chooser->graph;
    for (int ends = 2; ends > 0; ends--) {
        for (guint i = 0; i < order->len; i++) {
            int link = GPOINTER_TO_INT(order->pdata[i]);
            int relieved = (excess(chooser, graph->origins[2 * link]) > 0) +
                           (excess(chooser, graph->origins[2 * link + 1]) > 0);
            if (relieved >= ends && !graph->kinds[link].is_passage)
                make_passage(chooser, link, made);
        }
    }
}

/* Returns the links of one choice, and leaves the graph as it was. */
static GPtrArray *choose_once(Chooser *chooser, GPtrArray *order, gboolean doors_first)
{
    RsGraph *graph = chooser->graph;
    GPtrArray *made = g_ptr_array_new();
    rs_random_shuffle(&chooser->random, order);
    if (doors_first)
        relieve_nodes(chooser, order, made);
    for (int link; (link = find_crossing(chooser)) >= 0;)
        make_passage(chooser, link, made);
    relieve_nodes(chooser, order, made);
    rs_random_shuffle(&chooser->random, made);
    for (guint i = made->len; i-- > 0;) {
        int link = GPOINTER_TO_INT(made->pdata[i]);
        graph->kinds[link].is_passage = FALSE;
        if (excess(chooser, graph->origins[2 * link]) > 0 ||
            excess(chooser, graph->origins[2 * link + 1]) > 0 || find_crossing(chooser) >= 0)
            graph->kinds[link].is_passage = TRUE;
        else
            g_ptr_array_remove_index(made, i);
    }
    for (guint i = 0; i < made->len; i++)
        graph->kinds[GPOINTER_TO_INT(made->pdata[i])].is_passage = FALSE;
    return made;
}

void rs_passages_choose(RsGraph *graph, const int *doors)
{
    Chooser chooser = {graph, doors, rs_random_new(0, 0)};
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    for (int link = 0; link < graph->link_count; link++)
        g_ptr_array_add(order, GINT_TO_POINTER(link));
    g_autoptr(GPtrArray) best = choose_once(&chooser, order, TRUE);
    for (int i = 1; i < MOST_CHOICES && best->len > 1 && chooser.looks < MOST_LOOKS; i++) {
        GPtrArray *made = choose_once(&chooser, order, i % 2 == 0);
        gboolean is_better = made->len < best->len;
        g_ptr_array_unref(is_better ? best : made);
        best = is_better ? made : best;
    }
    for (guint i = 0; i < best->len; i++)
        graph->kinds[GPOINTER_TO_INT(best->pdata[i])].is_passage = TRUE;
}
