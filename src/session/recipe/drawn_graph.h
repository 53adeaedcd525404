/* A level's graph as the graph editor shows it. Unlike dungeon/graph.h it takes any graph, right or
 * wrong, connected or not, and reads as much of it as makes sense. */
#pragma once

#include "base/grid.h"
#include "dungeon/graph.h"

/* About how far apart linked nodes are drawn, and how far from 0 one can be. */
#define RS_GRAPH_SPACING 70
#define RS_GRAPH_FARTHEST 100000

typedef struct {
    char *name;  /* or NULL */
    char *asks;  /* its tags or its rooms, between commas; it may be empty */
    GStrv gives; /* never NULL */
    gboolean start, end, is_optional;
    RsPoint at;
} RsDrawnNode;

typedef struct {
    int from, to;
    RsLinkKind kind;
    int place; /* in "links" */
} RsDrawnLink;

typedef struct {
    GArray *nodes; /* RsDrawnNode */
    GArray *links; /* RsDrawnLink; those that name no node are left out */
} RsDrawnGraph;

/* Nodes that have no place get one from a drawing without crossings. `graph` may be NULL. */
RsDrawnGraph *rs_drawn_graph_read(const cJSON *graph);
void rs_drawn_graph_free(RsDrawnGraph *drawn);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsDrawnGraph, rs_drawn_graph_free)

static inline const RsDrawnNode *rs_drawn_graph_node(const RsDrawnGraph *drawn, int node)
{
    return &g_array_index(drawn->nodes, RsDrawnNode, node);
}

static inline const RsDrawnLink *rs_drawn_graph_link(const RsDrawnGraph *drawn, int link)
{
    return &g_array_index(drawn->links, RsDrawnLink, link);
}

static inline gboolean rs_drawn_link_has_kind(const RsDrawnLink *link)
{
    const RsLinkKind *kind = &link->kind;
    return kind->lock || kind->is_one_way || kind->is_secret || kind->is_passage;
}

/* Of an item of "links", the value that names its first (0) or second (1) end; or NULL. */
cJSON *rs_link_json_end(const cJSON *link, int end);
/* The node that such a value names, or -1. */
int rs_drawn_graph_find_node(const RsDrawnGraph *drawn, const cJSON *end);
/* The link between two nodes, whichever way it leads; or -1. */
int rs_drawn_graph_find_link(const RsDrawnGraph *drawn, int a, int b);

/* -1 when there are no nodes. */
int rs_drawn_graph_nearest(const RsDrawnGraph *drawn, RsPoint place);
/* A place for a new node beside `node`, which may be -1, away from the others. */
RsPoint rs_drawn_graph_free_place(const RsDrawnGraph *drawn, int node);

/* The names of its keys and locks, sorted, each once. The caller frees them. */
GStrv rs_drawn_graph_key_names(const RsDrawnGraph *drawn);
/* A name that none of them has. The caller frees it. */
char *rs_drawn_graph_new_key_name(const RsDrawnGraph *drawn);
