/* What a graph needs of the library: for each node, the rooms that could stand there. */
#pragma once

#include "dungeon/graph.h"
#include "dungeon/node_options.h"

/* Nodes that ask for the same and have as many links share one. */
typedef struct {
    GPtrArray *rooms; /* RsStockRoom, never empty */
    guint8 *holds;    /* by stock index */
    int size;         /* across, on average */
} RsPool;

/* Empty. Its `size` is the caller's to set. */
RsPool *rs_pool_new(const RsStock *stock);
void rs_pool_add(RsPool *pool, const RsStockRoom *room);
void rs_pool_free(RsPool *pool);

typedef struct {
    RsGraph *graph;
    /* By node. */
    const RsPool **pools;
    RsNodeOptions *options;
    guint64 *widths;         /* that its doors can have, given those of its neighbours */
    gboolean makes_passages; /* of links that can have no corridor */
    int start_node;
    int end_node; /* -1 for the farthest */
    GHashTable *shared_pools;
} RsDemand;

/* Reads a level's graph, refuses one that cannot be built, and updates the plan's refusals. */
RsDemand *rs_demand_read(RsPlan *plan, RsJson json, GError **error);
void rs_demand_free(RsDemand *demand);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsDemand, rs_demand_free)

/* Whether the room has enough doors of the widths that the node's neighbours can have. */
gboolean rs_demand_has_doors_for(const RsDemand *demand, int node, const RsStockRoom *room);
