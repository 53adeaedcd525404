#include "dungeon/strip.h"

#include <math.h>

#define FEWEST_NODES 50
/* A thin graph's way from end to end is this many times the side of a square of its nodes, and
 * no node lies further from that way than this part of its length. */
#define THINNESS 3
#define WIDEST_PART 8
/* The radius of a bend, against half the strip's width. A tighter one crushes its inner rooms. */
#define BEND 1.6

/* The halves along one edge of the strip, from west to east. */
typedef struct {
    const int *halves;
    int count;
} Edge;

/* The half of the outside that leaves the node farthest from `from`. */
static int find_far_half(const RsGraph *graph, const RsEmbedding *embedding, int from)
{
    g_autofree int *depths = rs_graph_depths(graph, from, -1);
    int far = embedding->outer_half, half = far;
    do {
        far = depths[graph->origins[half]] > depths[graph->origins[far]] ? half : far;
        half = rs_embedding_follow(embedding, half);
    } while (half != embedding->outer_half);
    return far;
}

/* By node, how far from `first` the nearest node of a shortest way to `last` is. `width`
 * gets the most links between a node and that way. */
static int *project(const RsGraph *graph, int first, int last, int *width)
{
    g_autofree int *depths = rs_graph_depths(graph, first, -1);
    g_autofree int *queue = g_new(int, graph->node_count);
    int *along = memset(g_new(int, graph->node_count), 0xff, graph->node_count * sizeof(int));
    int count = 0;
    for (int node = last, i = 0; along[first] < 0; node = rs_graph_neighbour(graph, node, i)) {
        along[queue[count++] = node] = depths[node];
        for (i = 0; node != first && depths[rs_graph_neighbour(graph, node, i)] >= depths[node];)
            i++;
    }
    *width = 0;
    for (int done = 0, layer_end = count; done < count; done++) {
        *width += done == layer_end;
        layer_end = done == layer_end ? count : layer_end;
        for (int i = 0; i < rs_graph_degree(graph, queue[done]); i++) {
            int next = rs_graph_neighbour(graph, queue[done], i);
            if (along[next] < 0)
                along[queue[count++] = next] = along[queue[done]];
        }
    }
    return along;
}

/* Spreads the corners of one edge. Those that belong to one
 * place on the way share the stretch to the next. */
static void lay_edge(const RsGraph *graph, Edge edge, const int *along, RsPlace scale,
                     RsPlace *corners)
{
    const int *halves = edge.halves;
    int count = edge.count;
    for (int first = 0, next, from = 0; first < count; first = next) {
        for (next = first + 1; next < count && along[graph->origins[halves[next]]] <= from;)
            next++;
        int to = next < count ? along[graph->origins[halves[next]]] : from + 1;
        for (int i = first; i < next; i++)
            corners[halves[i]] = (RsPlace){
                scale.x * (from - 0.5 + (to - from) * (i - first + 0.5) / (next - first)), scale.y};
        from = to;
    }
}

/* A node on both edges is a waist, and what lies between two waists can be mirrored. Each bulge is
 * turned away from the last, so that they have space. */
static void balance_bulges(const RsGraph *graph, const Edge *edges, const int *along, int length,
                           RsPlace *corners)
{
    g_autofree guint8 *sides = g_malloc0(graph->node_count);
    g_autofree int *bulges = g_new0(int, length + 1); /* by the place of the waist before */
    g_autofree int *waists = g_new(int, 2 * graph->link_count); /* by half */
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < edges[side].count; i++)
            sides[graph->origins[edges[side].halves[i]]] |= 1 << side;
    for (int side = 0; side < 2; side++) {
        for (int i = 0, waist = 0; i < edges[side].count; i++) {
            int half = edges[side].halves[i], node = graph->origins[half];
            waists[half] = waist = sides[node] == 3 ? along[node] : waist;
            bulges[waist] += side ? 1 : -1;
        }
    }
    for (int waist = 0, lean = 0; waist <= length; waist++) {
        gboolean is_mirrored = bulges[waist] * lean > 0;
        lean = lean * 2 / 3 + (is_mirrored ? -8 : 8) * bulges[waist];
        bulges[waist] = is_mirrored;
    }
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < edges[side].count; i++)
            corners[edges[side].halves[i]].y *= bulges[waists[edges[side].halves[i]]] ? -1 : 1;
}

gboolean rs_strip_lay(const RsGraph *graph, const RsEmbedding *embedding, double unit,
                      RsPlace *places, RsPlace *corners)
{
    if (graph->node_count < FEWEST_NODES)
        return FALSE;
    int west = find_far_half(graph, embedding, 0);
    int east = find_far_half(graph, embedding, graph->origins[west]);
    int width;
    g_autofree int *along = project(graph, graph->origins[west], graph->origins[east], &width);
    int length = along[graph->origins[east]];
    if (length * length < THINNESS * THINNESS * graph->node_count || width * WIDEST_PART > length)
        return FALSE;
    double reach = unit * graph->node_count / length;
    g_autofree int *halves = g_new(int, 2 * graph->link_count);
    int count = 0, room = 2 * graph->link_count;
    for (int half = west; half != east; half = rs_embedding_follow(embedding, half))
        halves[count++] = half;
    for (int half = east; half != west; half = rs_embedding_follow(embedding, half))
        halves[--room] = half;
    Edge edges[] = {{halves, count}, {halves + room, 2 * graph->link_count - room}};
    lay_edge(graph, edges[0], along, (RsPlace){unit, -reach}, corners);
    lay_edge(graph, edges[1], along, (RsPlace){unit, reach}, corners);
    balance_bulges(graph, edges, along, length, corners);
    for (int node = 0; node < graph->node_count; node++)
        places[node] = (RsPlace){unit * along[node], 0};
    return TRUE;
}

/* By its series, which gives the same bits on every machine, from -pi to pi. */
static double cosine(double angle)
{
    double sum = 1;
    for (int n = 14; n > 0; n -= 2)
        sum = 1 - sum * angle * angle / (n * (n - 1));
    return sum;
}

static RsPlace fold(RsPlace place, double straight, double radius)
{
    double period = straight + G_PI * radius, row = floor(place.x / period);
    double along = place.x - row * period, angle = MAX(along - straight, 0) / radius;
    gboolean runs_back = (int)row % 2;
    double arm = radius - (runs_back ? -place.y : place.y);
    double x = MIN(along, straight) + arm * cosine(angle - G_PI / 2);
    return (RsPlace){runs_back ? straight - x : x, (2 * row + 1) * radius - arm * cosine(angle)};
}

void rs_strip_fold(RsPlace *places, int count, double space, RsRandom *random)
{
    RsPlace least = places[0], most = least;
    for (int i = 0; i < count; i++) {
        least = (RsPlace){MIN(least.x, places[i].x), MIN(least.y, places[i].y)};
        most = (RsPlace){MAX(most.x, places[i].x), MAX(most.y, places[i].y)};
    }
    double radius = (BEND * (most.y - least.y) + space) / 2, length = most.x - least.x;
    double side = sqrt(2 * radius * length) * (0.85 + 0.3 * rs_random_share(random));
    double straight = MAX(side - 2 * radius, radius);
    double rows = ceil(length / (straight + G_PI * radius));
    RsTurn turn = (RsTurn)rs_random_between(random, 0, 7);
    for (int i = 0; i < count; i++) {
        RsPlace at = fold((RsPlace){places[i].x - least.x, places[i].y - (least.y + most.y) / 2},
                          straight, radius);
        at.x = (at.x - straight / 2) * (turn & RS_TURN_FLIP_X ? -1 : 1);
        at.y = (at.y - (rows - 1) * radius) * (turn & RS_TURN_FLIP_Y ? -1 : 1);
        places[i] = turn & RS_TURN_DIAGONAL ? (RsPlace){at.y, at.x} : at;
    }
}
