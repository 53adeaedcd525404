/* `graph`: library rooms, laid out as the designer's graph says. */
#include "dungeon/arrange.h"
#include "dungeon/paint.h"

static const RsSetting graph_setting = {"graph", "Graph", "The rooms, and the links between them.",
                                        RS_SETTING_GRAPH};

static gboolean prepare(RsPlan *plan, RsJson level, GError **error)
{
    RsJson graph = rs_json_get(level, graph_setting.key);
    if (!graph.node)
        return rs_plan_fail(plan, error,
                            "the graph architect needs a \"graph\", such as {\"rooms\": 2, "
                            "\"links\": [[0, 1]]}");
    if (!rs_plan_take_stock(plan, level, error))
        return FALSE;
    plan->prepared = rs_demand_read(plan, graph, error);
    plan->free_prepared = (GDestroyNotify)rs_demand_free;
    return plan->prepared != NULL;
}

static void reverse(RsLink *link)
{
    RsPoint *path = &g_array_index(link->path, RsPoint, 0);
    for (guint i = 0, j = link->path->len - 1; i < j; i++, j--) {
        RsPoint cell = path[i];
        path[i] = path[j];
        path[j] = cell;
    }
    *link = (RsLink){link->to, link->from, link->path, link->width};
}

static RsLevel *build(const RsPlan *plan, RsRandom *random, GCancellable *cancellable,
                      GError **error)
{
    const RsDemand *demand = plan->prepared;
    const RsGraph *graph = demand->graph;
    g_autoptr(RsSite) site = rs_arrange(plan, demand, random, cancellable, error);
    RsLevel *level = site ? rs_paint_level(plan, site, demand->start_node, error) : NULL;
    if (!level)
        return NULL;
    level->end_node = demand->end_node;
    for (int node = 0; node < graph->node_count; node++)
        g_array_index(level->rooms, RsLevelRoom, node).name = g_strdup(graph->nodes[node].name);
    for (int i = 0; i < graph->link_count; i++) {
        RsLink *link = &g_array_index(level->links, RsLink, i);
        if (link->from != graph->origins[2 * i])
            reverse(link);
    }
    return level;
}

const RsArchitect rs_architect_graph = {
    "graph", "Library rooms, laid out by your graph",
    (const RsSetting *const[]){&graph_setting, &rs_setting_corridor, NULL}, prepare, build};
