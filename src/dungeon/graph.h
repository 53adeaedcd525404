/* A designer's level graph: connected, with no link twice and none from a node to itself.
 *
 * Link N has the halves 2N and 2N + 1, one leaving each of its ends. */
#pragma once

#include "dungeon/dungeon.h"
#include "io/json.h"

#define RS_GRAPH_MAX_NODES 1000

typedef struct {
    char *name; /* or NULL */
    char *room; /* the one room that it asks for, or NULL */
    GStrv tags; /* that it asks for, or NULL */
    gboolean start, end;
    GStrv gives; /* the names of its keys, or NULL */
    int skipped; /* the optional nodes before it that a seed has left out */
} RsNode;

typedef struct {
    int node_count, link_count;
    RsNode *nodes;
    int *origins; /* by half: the node that it leaves */
    int *halves;  /* those leaving node N are halves[firsts[N]] up to halves[firsts[N + 1]] */
    int *firsts;
    RsLinkKind *kinds; /* by link */
} RsGraph;

RsGraph *rs_graph_read(RsJson json, GError **error);
void rs_graph_free(RsGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsGraph, rs_graph_free)

/* Sets `halves` and `firsts` anew, from `origins`. */
void rs_graph_index(RsGraph *graph);

/* Reads one item of "rooms". Free what it fills in with rs_node_clear(), also after a failure. */
gboolean rs_node_read(RsJson json, RsNode *node, GError **error);
void rs_node_clear(RsNode *node);

/* Where errors about a node point. */
RsJson rs_graph_node_json(RsJson json, int node);

/* `node 3` or `node 3 ("vault")`. The caller frees it. */
char *rs_graph_describe(const RsGraph *graph, int node);

/* By node, the links from `from`, never through `barred` (-1 for none); -1 where there is no way.
 * The caller frees it. */
int *rs_graph_depths(const RsGraph *graph, int from, int barred);

static inline int rs_graph_degree(const RsGraph *graph, int node)
{
    return graph->firsts[node + 1] - graph->firsts[node];
}

/* The `nth` half that leaves a node. */
static inline int rs_graph_half(const RsGraph *graph, int node, int nth)
{
    return graph->halves[graph->firsts[node] + nth];
}

static inline int rs_graph_target(const RsGraph *graph, int half)
{
    return graph->origins[half ^ 1];
}

static inline int rs_graph_neighbour(const RsGraph *graph, int node, int nth)
{
    return rs_graph_target(graph, rs_graph_half(graph, node, nth));
}

static inline gboolean rs_graph_needs_door(const RsGraph *graph, int node, int nth)
{
    return !graph->kinds[rs_graph_half(graph, node, nth) / 2].is_passage;
}

/* Its links that are no passages. */
static inline int rs_graph_door_degree(const RsGraph *graph, int node)
{
    int count = 0;
    for (int i = 0; i < rs_graph_degree(graph, node); i++)
        count += rs_graph_needs_door(graph, node, i);
    return count;
}
