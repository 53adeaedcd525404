#include "dungeon/demand.h"

#include "dungeon/planar.h"
#include "io/text.h"

static void free_pool(gpointer data)
{
    RsPool *pool = data;
    g_ptr_array_unref(pool->rooms);
    g_free(pool->holds);
    g_free(pool);
}

static gboolean check_planar(const RsGraph *graph, RsJson json, GError **error)
{
    RsRandom random = rs_random_new(0, 0);
    int link = -1;
    g_autoptr(RsEmbedding) embedding = graph->link_count ? rs_embed(graph, &random, &link) : NULL;
    if (embedding || graph->link_count == 0)
        return TRUE;
    g_autofree char *from = rs_graph_describe(graph, graph->origins[2 * link]);
    g_autofree char *to = rs_graph_describe(graph, graph->origins[2 * link + 1]);
    RsJson where = {json.file, cJSON_GetArrayItem(rs_json_get(json, "links").node, link)};
    return rs_json_fail(where, error,
                        "the graph is not planar: the link from %s to %s would have to cross "
                        "another; remove it, or one near it",
                        from, to);
}

static GPtrArray *find_asked_rooms(const RsPlan *plan, const RsNode *node, RsJson where,
                                   const char *who, GError **error)
{
    if (node->room || node->tags)
        return rs_plan_find_rooms(plan, node->room, node->tags, where, who, error);
    if (plan->pool->len > 0)
        return g_ptr_array_copy(plan->pool, NULL, NULL);
    /* Rooms without doors will do for a graph of one, and else explain themselves best here. */
    GPtrArray *rooms = g_ptr_array_new();
    for (int i = 0; i < plan->stock->count; i++)
        if (!plan->stock->rooms[i].unfit && plan->stock->rooms[i].capacity == 0)
            g_ptr_array_add(rooms, &plan->stock->rooms[i]);
    if (rooms->len == 0 && !rs_plan_check_pool(plan, error))
        g_clear_pointer(&rooms, g_ptr_array_unref);
    return rooms;
}

static RsPool *make_pool(RsPlan *plan, const RsGraph *graph, int node, RsJson json, GError **error)
{
    int degree = rs_graph_degree(graph, node), most = 0;
    g_autofree char *who = rs_graph_describe(graph, node);
    RsJson where = rs_graph_node_json(json, node);
    g_autoptr(GPtrArray) asked = find_asked_rooms(plan, &graph->nodes[node], where, who, error);
    if (!asked)
        return NULL;
    RsPool *pool = g_new0(RsPool, 1);
    pool->rooms = g_ptr_array_new();
    pool->holds = g_new0(guint8, plan->stock->count);
    RS_PTR_ARRAY_EACH (const RsStockRoom, room, asked) {
        int capacity = MIN(room->capacity, RS_MAX_DEGREE);
        most = MAX(most, capacity);
        if (capacity < degree && plan->refusals[room->index])
            plan->refusals[room->index] = "it has too few doors for the nodes that it suits";
        if (capacity < degree)
            continue;
        plan->refusals[room->index] = NULL;
        g_ptr_array_add(pool->rooms, (gpointer)room);
        pool->holds[room->index] = TRUE;
    }
    if (pool->rooms->len > 0) {
        pool->size = rs_stock_usual_size(pool->rooms);
        return pool;
    }
    free_pool(pool);
    rs_json_fail(where, error,
                 "%s has %d link%s, but no room that it can use has more than %d door%s: remove a "
                 "link, paint more doors, or give a room `doors: any`",
                 who, degree, rs_text_plural(degree), most, rs_text_plural(most));
    return NULL;
}

static gboolean find_pools(RsDemand *demand, RsPlan *plan, RsJson json, GError **error)
{
    const RsGraph *graph = demand->graph;
    for (guint i = 0; i < plan->pool->len; i++)
        plan->refusals[((RsStockRoom *)plan->pool->pdata[i])->index] =
            "every node asks for other tags or another room";
    for (int node = 0; node < graph->node_count; node++) {
        const RsNode *asks = &graph->nodes[node];
        g_autofree char *tags = asks->tags ? g_strjoinv("\n", asks->tags) : g_strdup("");
        g_autofree char *key = g_strdup_printf("%d\n%s\n%s", rs_graph_degree(graph, node),
                                               asks->room ? asks->room : "", tags);
        RsPool *pool = g_hash_table_lookup(demand->shared_pools, key);
        if (!pool) {
            pool = make_pool(plan, graph, node, json, error);
            if (!pool)
                return FALSE;
            g_hash_table_insert(demand->shared_pools, g_steal_pointer(&key), pool);
        }
        demand->pools[node] = pool;
        for (guint i = 0; i < pool->rooms->len; i++)
            demand->widths[node] |= ((RsStockRoom *)pool->rooms->pdata[i])->widths;
    }
    return TRUE;
}

/* Whether the room has enough doors of the widths that the node's neighbours can have. */
static gboolean has_doors_for(const RsDemand *demand, int node, const RsStockRoom *room)
{
    const RsGraph *graph = demand->graph;
    int degree = rs_graph_degree(graph, node);
    guint64 any = 0;
    for (int i = 0; i < degree; i++) {
        guint64 widths = demand->widths[rs_graph_neighbour(graph, node, i)];
        int alike = 0;
        for (int j = 0; j < degree; j++)
            alike += (demand->widths[rs_graph_neighbour(graph, node, j)] & ~widths) == 0;
        if (rs_footprint_capacity(room->footprints[RS_TURN_NONE], widths) < alike)
            return FALSE;
        any |= widths;
    }
    return rs_footprint_capacity(room->footprints[RS_TURN_NONE], any) >= degree;
}

static char *describe_widths(guint64 widths)
{
    GString *text = g_string_new(NULL);
    for (int width = 1; width <= 64; width++)
        if (widths & rs_width_bit(width))
            g_string_append_printf(text, "%s%d", text->len ? " or " : "", width);
    return g_string_free(text, FALSE);
}

static gboolean fail_on_widths(const RsDemand *demand, int node, RsJson json, GError **error)
{
    const RsGraph *graph = demand->graph;
    int other = rs_graph_neighbour(graph, node, 0);
    for (int i = 0; i < rs_graph_degree(graph, node); i++)
        if (!(demand->widths[rs_graph_neighbour(graph, node, i)] & demand->widths[node]))
            other = rs_graph_neighbour(graph, node, i);
    g_autofree char *who = rs_graph_describe(graph, node);
    g_autofree char *whom = rs_graph_describe(graph, other);
    g_autofree char *ours = describe_widths(demand->widths[node]);
    g_autofree char *theirs = describe_widths(demand->widths[other]);
    return rs_json_fail(rs_graph_node_json(json, node), error,
                        "%s has no room with enough doors of equal width to its neighbours': its "
                        "doors are %s wide, and those of %s are %s wide; repaint a door, or ask "
                        "for other rooms",
                        who, ours, whom, theirs);
}

static gboolean narrow_widths(RsDemand *demand, RsJson json, GError **error)
{
    for (gboolean changed = demand->graph->link_count > 0; changed;) {
        changed = FALSE;
        for (int node = 0; node < demand->graph->node_count; node++) {
            const GPtrArray *rooms = demand->pools[node]->rooms;
            guint64 widths = 0;
            for (guint i = 0; i < rooms->len && widths != demand->widths[node]; i++) {
                const RsStockRoom *room = rooms->pdata[i];
                if (room->widths & ~widths && has_doors_for(demand, node, room))
                    widths |= room->widths;
            }
            if (widths == 0)
                return fail_on_widths(demand, node, json, error);
            changed |= widths != demand->widths[node];
            demand->widths[node] = widths;
        }
    }
    return TRUE;
}

static gboolean asks_for_painted(const RsDemand *demand, int node, guint8 marker)
{
    const RsNode *asks = &demand->graph->nodes[node];
    const GPtrArray *rooms = demand->pools[node]->rooms;
    RS_PTR_ARRAY_EACH (const RsStockRoom, stocked, rooms)
        if (!(asks->room || asks->tags) ||
            !memchr(stocked->room->cells, marker,
                    (gsize)stocked->room->width * stocked->room->height))
            return FALSE;
    return TRUE;
}

/* The node marked as the start or end; else one that asks for that tag; else the only one that asks
 * for rooms with it painted; else -1. */
static int find_role(const RsDemand *demand, guint8 marker, int other_role)
{
    int tagged = -1, painted = -1, painted_count = 0;
    for (int node = 0; node < demand->graph->node_count; node++) {
        const RsNode *asks = &demand->graph->nodes[node];
        if (marker == RS_START ? asks->start : asks->end)
            return node;
        if (node == other_role)
            continue;
        if (tagged < 0 && rs_tags_contain(asks->tags, marker == RS_START ? "start" : "end"))
            tagged = node;
        if (asks_for_painted(demand, node, marker) && painted_count++ == 0)
            painted = node;
    }
    return tagged >= 0 ? tagged : painted_count == 1 ? painted : -1;
}

RsDemand *rs_demand_read(RsPlan *plan, RsJson json, GError **error)
{
    RsGraph *graph = rs_graph_read(json, error);
    if (!graph)
        return NULL;
    g_autoptr(RsDemand) demand = g_new0(RsDemand, 1);
    demand->graph = graph;
    demand->pools = g_new0(const RsPool *, graph->node_count);
    demand->widths = g_new0(guint64, graph->node_count);
    demand->shared_pools = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_pool);
    if (!check_planar(graph, json, error) || !find_pools(demand, plan, json, error) ||
        !narrow_widths(demand, json, error))
        return NULL;
    int start = find_role(demand, RS_START, -1);
    demand->start_node = MAX(start, 0);
    demand->end_node = find_role(demand, RS_END, demand->start_node);
    return g_steal_pointer(&demand);
}

void rs_demand_free(RsDemand *demand)
{
    rs_graph_free(demand->graph);
    g_hash_table_unref(demand->shared_pools);
    g_free((gpointer)demand->pools);
    g_free(demand->widths);
    g_free(demand);
}
