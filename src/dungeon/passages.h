/* The links of a graph that get no corridor. */
#pragma once

#include "dungeon/architect.h"
#include "dungeon/graph.h"

extern const RsSetting rs_setting_passages;

/* The graph that rooms are laid out by. It has the links that need a corridor, in their order, and
 * after them ties: links that only keep near each other the parts that passages join. */
typedef struct {
    RsGraph graph; /* it borrows the nodes */
    int corridor_count;
    int *sources; /* by corridor, its link in the whole graph */
} RsLayoutGraph;

void rs_layout_graph_init(RsLayoutGraph *layout, const RsGraph *whole);
void rs_layout_graph_clear(RsLayoutGraph *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsLayoutGraph, rs_layout_graph_clear)

/* A link whose corridor would have to cross another, or -1. */
int rs_passages_find_crossing(const RsGraph *graph, RsRandom *random);

/* Makes passages of links until none crosses another and no node needs more than its `doors`. None
 * of them could be a corridor again, and of several such choices it takes the smallest. */
void rs_passages_choose(RsGraph *graph, const int *doors);
