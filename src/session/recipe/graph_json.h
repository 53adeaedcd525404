/* A level's graph as the graph editor sees and edits it. Unlike dungeon/graph.h it takes any graph,
 * connected or not. Each edit changes the JSON in place, and first writes every node out as an
 * object with the place at which it is drawn. */
#pragma once

#include "base/grid.h"
#include "dungeon/graph.h"

/* About how far apart linked nodes are drawn. */
#define RS_GRAPH_SPACING 70

typedef struct {
    RsNode asks;
    RsPoint at;
} RsDrawnNode;

typedef struct {
    GArray *nodes; /* RsDrawnNode */
    GArray *links; /* RsPoint: x and y are nodes; those that name none are left out */
} RsDrawnGraph;

/* Nodes that have no place get one from a drawing without crossings. `graph` may be NULL. */
RsDrawnGraph *rs_graph_json_read(const cJSON *graph);
void rs_drawn_graph_free(RsDrawnGraph *drawn);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsDrawnGraph, rs_drawn_graph_free)

static inline const RsDrawnNode *rs_drawn_graph_node(const RsDrawnGraph *drawn, int node)
{
    return &g_array_index(drawn->nodes, RsDrawnNode, node);
}

gboolean rs_drawn_graph_links(const RsDrawnGraph *drawn, int a, int b);
/* -1 when there are no nodes. */
int rs_drawn_graph_nearest(const RsDrawnGraph *drawn, RsPoint place);
/* A place for a new node beside `node`, which may be -1, away from the others. */
RsPoint rs_drawn_graph_free_place(const RsDrawnGraph *drawn, int node);

/* Returns the new node. */
int rs_graph_json_add_node(cJSON *graph, RsPoint at);
/* The nodes after it move up, and its links go. */
void rs_graph_json_remove_node(cJSON *graph, int node);
void rs_graph_json_move_node(cJSON *graph, int node, RsPoint at);
/* Gives the node all that `asks` holds. No other node stays the start or the end if this one is. */
void rs_graph_json_set_node(cJSON *graph, int node, const RsNode *asks);
void rs_graph_json_set_link(cJSON *graph, int a, int b, gboolean linked);
/* Forgets where the nodes are drawn. */
void rs_graph_json_tidy(cJSON *graph);
