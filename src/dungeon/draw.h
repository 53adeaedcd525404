/* What a seed makes of a level's graphs before any room is laid: which graph it is, which of its
 * optional nodes it has, and which nodes take the rooms that the rules count. */
#pragma once

#include "dungeon/demand.h"

extern const RsSetting rs_setting_graph, rs_setting_graphs;

/* Reads "graph" or "graphs", and the rules, into the plan. */
gboolean rs_draw_prepare(RsPlan *plan, RsJson level, GError **error);

typedef struct {
    RsDemand demand; /* of the nodes that are there. It borrows from the plan */
    RsGraph graph;
    int choice;       /* its place in "graphs", or -1 */
    GPtrArray *owned; /* private */
    GPtrArray *pools; /* private */
} RsDraw;

RsDraw *rs_draw_new(const RsPlan *plan, RsRandom *random, GError **error);
void rs_draw_free(RsDraw *draw);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsDraw, rs_draw_free)

/* Gives the level's rooms their nodes' numbers and spawn shares. */
void rs_draw_describe(const RsDraw *draw, RsLevel *level);
