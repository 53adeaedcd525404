#include "dungeon/demand.h"

#include "dungeon/passages.h"
#include "dungeon/rules.h"
#include "io/text.h"

/* Where a node stands, as far as the rules care. */
typedef struct {
    RsRulePlace place;
    int depth;
} Standing;

RsPool *rs_pool_new(const RsStock *stock)
{
    return g_memdup2(&(RsPool){g_ptr_array_new(), g_new0(guint8, stock->count)}, sizeof(RsPool));
}

void rs_pool_add(RsPool *pool, const RsStockRoom *room)
{
    g_ptr_array_add(pool->rooms, (gpointer)room);
    pool->holds[room->index] = TRUE;
}

void rs_pool_free(RsPool *pool)
{
    g_ptr_array_unref(pool->rooms);
    g_free(pool->holds);
    g_free(pool);
}

static gboolean check_planar(const RsGraph *graph, RsJson json, GError **error)
{
    RsRandom random = rs_random_new(0, 0);
    int link = rs_passages_find_crossing(graph, &random);
    if (link < 0)
        return TRUE;
    g_autofree char *from = rs_graph_describe(graph, graph->origins[2 * link]);
    g_autofree char *to = rs_graph_describe(graph, graph->origins[2 * link + 1]);
    RsJson where = {json.file, cJSON_GetArrayItem(rs_json_get(json, "links").node, link)};
    return rs_json_fail(where, error,
                        "the graph is not planar: the link from %s to %s would have to cross "
                        "another; remove it, or one near it, or make it a \"passage\"",
                        from, to);
}

static GPtrArray *find_asked_rooms(const RsPlan *plan, const RsNode *node, const Standing *standing,
                                   RsJson where, const char *who, GError **error)
{
    const RsRules *rules = plan->rules;
    if (node->room || node->tags)
        return rs_plan_find_rooms(plan, node->room, node->tags, where, who, error);
    if (standing && standing->place <= RS_PLACE_END)
        return g_ptr_array_copy(rules->rules[rules->by_place[standing->place]].rooms, NULL, NULL);
    if (plan->pool->len > 0)
        return g_ptr_array_copy(rules->pool->len ? rules->pool : plan->pool, NULL, NULL);
    /* Rooms without doors will do for a graph of one, and else explain themselves best here. */
    GPtrArray *rooms = g_ptr_array_new();
    for (int i = 0; i < plan->stock->count; i++)
        if (!plan->stock->rooms[i].unfit && plan->stock->rooms[i].capacity == 0)
            g_ptr_array_add(rooms, &plan->stock->rooms[i]);
    if (rooms->len == 0 && !rs_plan_check_pool(plan, error))
        g_clear_pointer(&rooms, g_ptr_array_unref);
    return rooms;
}

static gboolean may_stand(const RsRules *rules, const RsStockRoom *room, Standing standing)
{
    const RsRoomRules *own = &rules->rooms[room->index];
    if (standing.depth < own->depth[0] || standing.depth > own->depth[1])
        return FALSE;
    if (standing.place <= RS_PLACE_END)
        return rs_rules_name(rules, rules->by_place[standing.place], room);
    return own->place >= standing.place;
}

static gboolean keep_to_rules(const RsRules *rules, GPtrArray *rooms, Standing standing,
                              RsJson where, const char *who, GError **error)
{
    const RsStockRoom *example = rooms->pdata[0];
    gboolean has_weight = FALSE;
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = rooms->len; i-- > 0;) {
            const RsStockRoom *room = rooms->pdata[i];
            gboolean weighs = rules->rooms[room->index].weight > 0;
            if (!may_stand(rules, room, standing) || (pass && has_weight && !weighs))
                g_ptr_array_remove_index(rooms, i);
            else
                has_weight |= weighs;
        }
    }
    return rooms->len > 0 ||
           rs_json_fail(
               where, error,
               "%s asks for rooms such as %s, but a rule's \"place\" or \"depth\" keeps them "
               "all from there, at depth %d: change the rule or the node",
               who, example->file, standing.depth);
}

/* A node has no JSON of its own where "rooms" is a number. */
static RsJson options_json(RsJson json, int node)
{
    return (RsJson){json.file, cJSON_GetArrayItem(rs_json_get(json, "rooms").node, node)};
}

static RsPool *make_pool(RsPlan *plan, const RsDemand *demand, int node, const Standing *standing,
                         RsJson json, GError **error)
{
    const RsGraph *graph = demand->graph;
    int degree = rs_graph_door_degree(graph, node), most = 0;
    g_autofree char *who = rs_graph_describe(graph, node);
    RsJson where = rs_graph_node_json(json, node);
    g_autoptr(GPtrArray) asked =
        demand->options[node].names_rooms
            ? rs_node_options_find_rooms(where, plan, who, error)
            : find_asked_rooms(plan, &graph->nodes[node], standing, where, who, error);
    if (!asked || !rs_node_options_filter(options_json(json, node), asked, who, error) ||
        (standing && !keep_to_rules(plan->rules, asked, *standing, where, who, error)))
        return NULL;
    RsPool *pool = rs_pool_new(plan->stock);
    RS_PTR_ARRAY_EACH (const RsStockRoom, room, asked) {
        int capacity = MIN(room->capacity, RS_MAX_DEGREE);
        most = MAX(most, capacity);
        if (capacity < degree && plan->refusals[room->index]) {
            plan->refusals[room->index] = "it has too few doors for the nodes that it suits";
            plan->is_unusable[room->index] = TRUE;
        }
        if (capacity < degree)
            continue;
        plan->refusals[room->index] = NULL;
        rs_pool_add(pool, room);
    }
    if (pool->rooms->len > 0) {
        pool->size = rs_stock_usual_size(pool->rooms);
        return pool;
    }
    rs_pool_free(pool);
    rs_json_fail(where, error,
                 "%s has %d link%s, but no room that it can use has more than %d door%s: remove a "
                 "link or make it a \"passage\", paint more doors, or give a room `doors: any`",
                 who, degree, rs_text_plural(degree), most, rs_text_plural(most));
    return NULL;
}

/* `standings` is by node, or NULL to leave the rules' places and depths aside. */
static gboolean find_pools(RsDemand *demand, RsPlan *plan, const Standing *standings, RsJson json,
                           GError **error)
{
    const RsGraph *graph = demand->graph;
    for (int node = 0; node < graph->node_count; node++) {
        const RsNode *asks = &graph->nodes[node];
        const Standing *standing = standings ? &standings[node] : NULL;
        g_autofree char *tags = asks->tags ? g_strjoinv("\n", asks->tags) : g_strdup("");
        g_autofree char *key =
            g_strdup_printf("%d %d %d\n%s%s\n%s", rs_graph_door_degree(graph, node),
                            standing ? (int)standing->place : -1,
                            standing && plan->rules->has_depths ? standing->depth : 0,
                            demand->options[node].filter, asks->room ? asks->room : "", tags);
        RsPool *pool = g_hash_table_lookup(demand->shared_pools, key);
        if (!pool) {
            pool = make_pool(plan, demand, node, standing, json, error);
            if (!pool)
                return FALSE;
            g_hash_table_insert(demand->shared_pools, g_steal_pointer(&key), pool);
        }
        demand->pools[node] = pool;
        demand->widths[node] = 0;
        for (guint i = 0; i < pool->rooms->len; i++)
            demand->widths[node] |= ((RsStockRoom *)pool->rooms->pdata[i])->widths;
    }
    return TRUE;
}

gboolean rs_demand_has_doors_for(const RsDemand *demand, int node, const RsStockRoom *room)
{
    const RsGraph *graph = demand->graph;
    int degree = rs_graph_degree(graph, node);
    guint64 any = 0;
    for (int i = 0; i < degree; i++) {
        if (!rs_graph_needs_door(graph, node, i))
            continue;
        guint64 widths = demand->widths[rs_graph_neighbour(graph, node, i)];
        int alike = 0;
        for (int j = 0; j < degree; j++)
            alike += rs_graph_needs_door(graph, node, j) &&
                     (demand->widths[rs_graph_neighbour(graph, node, j)] & ~widths) == 0;
        if (rs_footprint_capacity(room->footprints[RS_TURN_NONE], widths) < alike)
            return FALSE;
        any |= widths;
    }
    return rs_footprint_capacity(room->footprints[RS_TURN_NONE], any) >=
           rs_graph_door_degree(graph, node);
}

static char *describe_widths(guint64 widths)
{
    GString *text = g_string_new(NULL);
    for (int width = 1; width <= RS_WIDTH_BITS; width++)
        if (widths & rs_width_bit(width))
            g_string_append_printf(text, "%s%d", text->len ? " or " : "", width);
    if (text->len)
        g_string_append(text, " wide");
    if (widths >> RS_WIDTH_BITS)
        g_string_append(text, text->len ? " or of some socket" : "of some socket");
    return g_string_free(text, FALSE);
}

/* The half that is most to blame when the node's doors suit its neighbours' too little. */
static int find_misfit(const RsDemand *demand, int node)
{
    const RsGraph *graph = demand->graph;
    int half = -1;
    for (int i = 0; i < rs_graph_degree(graph, node); i++)
        if (rs_graph_needs_door(graph, node, i) &&
            (half < 0 ||
             !(demand->widths[rs_graph_neighbour(graph, node, i)] & demand->widths[node])))
            half = rs_graph_half(graph, node, i);
    return half;
}

static gboolean fail_on_widths(const RsDemand *demand, int node, RsJson json, GError **error)
{
    const RsGraph *graph = demand->graph;
    int other = rs_graph_target(graph, find_misfit(demand, node));
    g_autofree char *who = rs_graph_describe(graph, node);
    g_autofree char *whom = rs_graph_describe(graph, other);
    g_autofree char *ours = describe_widths(demand->widths[node]);
    g_autofree char *theirs = describe_widths(demand->widths[other]);
    return rs_json_fail(
        rs_graph_node_json(json, node), error,
        "%s has no room with enough doors of equal width and socket to its neighbours': its "
        "doors are %s, and those of %s are %s; repaint a door, or ask "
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
                if (room->widths & ~widths && rs_demand_has_doors_for(demand, node, room))
                    widths |= room->widths;
            }
            gboolean needs_doors = rs_graph_door_degree(demand->graph, node) > 0;
            if (widths == 0 && needs_doors && !demand->makes_passages)
                return fail_on_widths(demand, node, json, error);
            if (widths == 0 && needs_doors) {
                demand->graph->kinds[find_misfit(demand, node) / 2].is_passage = changed = TRUE;
                continue;
            }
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
        if (!(asks->room || asks->tags || demand->options[node].names_rooms) ||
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

/* The node that is farthest from the start, of those that every seed has. */
static int find_deepest(const RsDemand *demand, const int *depths)
{
    int deepest = demand->start_node;
    for (int node = 0; node < demand->graph->node_count; node++)
        if (demand->options[node].chance == RS_WHOLE_SHARE && depths[node] > depths[deepest])
            deepest = node;
    return deepest;
}

/* Finds the pools again, now that the start and the end are known. */
static gboolean apply_rules(RsDemand *demand, RsPlan *plan, RsJson json, GError **error)
{
    const RsGraph *graph = demand->graph;
    const int *by_place = plan->rules->by_place;
    g_autofree int *depths = rs_graph_depths(graph, demand->start_node, -1);
    g_autofree Standing *standings = g_new(Standing, graph->node_count);
    for (int node = 0; node < graph->node_count; node++)
        standings[node] = (Standing){rs_graph_degree(graph, node) == 1 && node != demand->start_node
                                         ? RS_PLACE_DEAD_END
                                         : RS_PLACE_ANYWHERE,
                                     depths[node]};
    if (demand->end_node < 0 && rs_rules_ending_rooms(plan->rules) > 0)
        demand->end_node = find_deepest(demand, depths);
    int end = demand->end_node;
    if (by_place[RS_PLACE_BEFORE_END] >= 0 &&
        (rs_graph_degree(graph, end) != 1 ||
         rs_graph_neighbour(graph, end, 0) == demand->start_node))
        return rs_json_fail(rs_graph_node_json(json, end), error,
                            "%s needs the end, node %d, to have one link, and not to the start",
                            plan->rules->rules[by_place[RS_PLACE_BEFORE_END]].label, end);
    if (by_place[RS_PLACE_BEFORE_END] >= 0)
        standings[rs_graph_neighbour(graph, end, 0)].place = RS_PLACE_BEFORE_END;
    if (by_place[RS_PLACE_END] >= 0)
        standings[end].place = RS_PLACE_END;
    if (by_place[RS_PLACE_START] >= 0)
        standings[demand->start_node].place = RS_PLACE_START;
    return find_pools(demand, plan, standings, json, error);
}

static gboolean read_options(RsDemand *demand, const RsPlan *plan, RsJson json, GError **error)
{
    for (int node = 0; node < demand->graph->node_count; node++)
        if (!rs_node_options_read(&demand->options[node], options_json(json, node), plan, error))
            return FALSE;
    return TRUE;
}

/* The pools of a graph that is all passages show how many doors each node can have. */
static gboolean choose_passages(RsDemand *demand, RsPlan *plan, RsJson json, GError **error)
{
    RsGraph *graph = demand->graph;
    gsize size = graph->link_count * sizeof(RsLinkKind),
          refusals_size = plan->stock->count * sizeof(char *);
    g_autofree RsLinkKind *kinds = g_memdup2(graph->kinds, size + 1);
    g_autofree const char **refusals = g_memdup2(plan->refusals, refusals_size + 1);
    g_autofree int *doors = g_new0(int, graph->node_count);
    for (int link = 0; link < graph->link_count; link++)
        graph->kinds[link].is_passage = TRUE;
    if (!find_pools(demand, plan, NULL, json, error))
        return FALSE;
    for (int node = 0; node < graph->node_count; node++)
        RS_PTR_ARRAY_EACH (const RsStockRoom, room, demand->pools[node]->rooms)
            doors[node] = MAX(doors[node], MIN(room->capacity, RS_MAX_DEGREE));
    g_hash_table_remove_all(demand->shared_pools);
    memcpy(graph->kinds, kinds, size);
    memcpy((gpointer)plan->refusals, (gpointer)refusals, refusals_size);
    rs_passages_choose(graph, doors);
    return TRUE;
}

/* A graph may have the setting too. */
static gboolean read_passages(RsDemand *demand, RsPlan *plan, RsJson json, GError **error)
{
    demand->makes_passages = rs_plan_number(plan, &rs_setting_passages);
    if (!rs_setting_read_switch(&rs_setting_passages, rs_json_get(json, rs_setting_passages.key),
                                &demand->makes_passages, error))
        return FALSE;
    return demand->makes_passages ? choose_passages(demand, plan, json, error)
                                  : check_planar(demand->graph, json, error);
}

RsDemand *rs_demand_read(RsPlan *plan, RsJson json, GError **error)
{
    RsGraph *graph = rs_graph_read(json, error);
    if (!graph)
        return NULL;
    g_autoptr(RsDemand) demand = g_new0(RsDemand, 1);
    demand->graph = graph;
    demand->pools = g_new0(const RsPool *, graph->node_count);
    demand->options = g_new0(RsNodeOptions, graph->node_count);
    demand->widths = g_new0(guint64, graph->node_count);
    demand->shared_pools =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)rs_pool_free);
    if (!read_options(demand, plan, json, error) || !read_passages(demand, plan, json, error) ||
        !find_pools(demand, plan, NULL, json, error))
        return NULL;
    int start = find_role(demand, RS_START, -1);
    demand->start_node = MAX(start, 0);
    demand->end_node = find_role(demand, RS_END, demand->start_node);
    if ((plan->rules->count > 0 && !apply_rules(demand, plan, json, error)) ||
        !narrow_widths(demand, json, error))
        return NULL;
    return g_steal_pointer(&demand);
}

void rs_demand_free(RsDemand *demand)
{
    for (int node = 0; node < demand->graph->node_count; node++)
        rs_node_options_clear(&demand->options[node]);
    g_free(demand->options);
    rs_graph_free(demand->graph);
    g_hash_table_unref(demand->shared_pools);
    g_free((gpointer)demand->pools);
    g_free(demand->widths);
    g_free(demand);
}
