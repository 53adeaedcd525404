#include "dungeon/draw.h"

#include "dungeon/rules.h"

#define MAX_GRAPHS 100
#define MAX_WEIGHT 1000
/* Rules that overlap may not be met by the first nodes that are picked for them. */
#define DRAWS 50
#define NONE (-1)

const RsSetting rs_setting_graph = {"graph", "Graph", "The rooms, and the links between them.",
                                    RS_SETTING_GRAPH};
const RsSetting rs_setting_graphs = {
    "graphs", "Graphs", "Several graphs, of which a seed takes one.", RS_SETTING_GRAPH};

typedef struct {
    RsDemand *demand;
    int weight; /* in thousandths */
    int place;  /* in "graphs", or NONE */
} Choice;

static void clear_choice(Choice *choice)
{
    g_clear_pointer(&choice->demand, rs_demand_free);
}

void rs_draw_free(RsDraw *draw)
{
    g_ptr_array_unref(draw->owned);
    g_ptr_array_unref(draw->pools);
    g_free(draw);
}

static gpointer allocate(RsDraw *draw, int count, gsize size)
{
    gpointer memory = g_malloc0_n(count + 1, size);
    g_ptr_array_add(draw->owned, memory);
    return memory;
}

/* By node, its place among those that are there, or NONE. A node that only missing ones lead to is
 * missing too. */
static int *number_nodes(const RsDemand *demand, const guint8 *wanted)
{
    const RsGraph *graph = demand->graph;
    int *places = memset(g_new(int, graph->node_count), 0xff, graph->node_count * sizeof(int));
    g_autofree int *queue = g_new(int, graph->node_count);
    int count = 1;
    places[queue[0] = demand->start_node] = 0;
    for (int done = 0; done < count; done++) {
        for (int i = 0; i < rs_graph_degree(graph, queue[done]); i++) {
            int next = rs_graph_neighbour(graph, queue[done], i);
            if (wanted[next] && places[next] == NONE)
                places[queue[count++] = next] = 0;
        }
    }
    for (int node = 0, place = 0; node < graph->node_count; node++)
        places[node] = places[node] == NONE ? NONE : place++;
    return places;
}

static void copy_links(RsDraw *draw, const RsGraph *whole, const int *places)
{
    RsGraph *graph = &draw->graph;
    graph->link_count = 0;
    graph->origins = allocate(draw, 2 * whole->link_count, sizeof(int));
    graph->kinds = allocate(draw, whole->link_count, sizeof(RsLinkKind));
    for (int link = 0; link < whole->link_count; link++) {
        int from = places[whole->origins[2 * link]], to = places[whole->origins[2 * link + 1]];
        if (from == NONE || to == NONE)
            continue;
        graph->kinds[graph->link_count] = whole->kinds[link];
        graph->origins[2 * graph->link_count] = from;
        graph->origins[2 * graph->link_count++ + 1] = to;
    }
    rs_graph_index(graph);
    g_ptr_array_add(draw->owned, graph->firsts);
    g_ptr_array_add(draw->owned, graph->halves);
}

static RsDraw *take_nodes(const RsDemand *whole, const guint8 *wanted)
{
    int most = whole->graph->node_count;
    g_autofree int *places = number_nodes(whole, wanted);
    RsDraw *draw = g_new(RsDraw, 1);
    *draw = (RsDraw){*whole, *whole->graph, NONE, g_ptr_array_new_with_free_func(g_free),
                     g_ptr_array_new_with_free_func((GDestroyNotify)rs_pool_free)};
    RsDemand *demand = &draw->demand;
    demand->graph = &draw->graph;
    demand->start_node = places[whole->start_node];
    demand->end_node = whole->end_node < 0 ? NONE : places[whole->end_node];
    demand->pools = (const RsPool **)allocate(draw, most, sizeof(gpointer));
    demand->widths = allocate(draw, most, sizeof(guint64));
    demand->options = allocate(draw, most, sizeof(RsNodeOptions));
    draw->graph.nodes = allocate(draw, most, sizeof(RsNode));
    for (int node = 0; node < most; node++) {
        int place = places[node];
        if (place == NONE)
            continue;
        demand->pools[place] = whole->pools[node];
        demand->widths[place] = whole->widths[node];
        demand->options[place] = whole->options[node];
        draw->graph.nodes[place] = whole->graph->nodes[node];
        draw->graph.nodes[place].skipped = node - place;
        draw->graph.node_count = place + 1;
    }
    copy_links(draw, whole->graph, places);
    return draw;
}

/* Leaves a node the rooms that the rule names, or those that it does not. Without a rule, it leaves
 * those that this seed may put there. */
static void narrow(RsDraw *draw, const RsPlan *plan, int node, int rule, gboolean named)
{
    RsPool *pool = rs_pool_new(plan->stock);
    RS_PTR_ARRAY_EACH (const RsStockRoom, room, draw->demand.pools[node]->rooms)
        if (rule == NONE ? rs_plan_use(plan, room) != RS_USE_NEVER &&
                               rs_demand_has_doors_for(&draw->demand, node, room)
                         : rs_rules_name(plan->rules, rule, room) == named)
            rs_pool_add(pool, room);
    pool->size = rs_stock_usual_size(pool->rooms);
    g_ptr_array_add(draw->pools, pool);
    draw->demand.pools[node] = pool;
}

/* The share of a node's rooms, by weight, that the rule names. It is 0 or whole only if exact. */
static int share_named(const RsPool *pool, const RsRules *rules, int rule)
{
    gint64 named = 0, all = 0;
    RS_PTR_ARRAY_EACH (const RsStockRoom, room, pool->rooms) {
        int weight = MAX(rules->rooms[room->index].weight, 1);
        all += weight;
        named += rs_rules_name(rules, rule, room) ? weight : 0;
    }
    if (named == 0 || named == all)
        return named ? RS_WHOLE_SHARE : 0;
    return (int)CLAMP(named * RS_WHOLE_SHARE / all, 1, RS_WHOLE_SHARE - 1);
}

/* Gives the rule's rooms to as many nodes as it needs. With `settles`, every other node that could
 * take one is then decided, so that there are never too many. */
static gboolean count_out(RsDraw *draw, const RsPlan *plan, int rule, gboolean settles,
                          RsRandom *random)
{
    const RsRule *asks = &plan->rules->rules[rule];
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    int count = 0, different = 0;
    for (int node = 0; node < draw->graph.node_count; node++) {
        int share = share_named(draw->demand.pools[node], plan->rules, rule);
        count += share == RS_WHOLE_SHARE;
        if (share > 0 && share < RS_WHOLE_SHARE)
            g_ptr_array_add(open, GINT_TO_POINTER(node));
    }
    RS_PTR_ARRAY_EACH (const RsStockRoom, room, asks->rooms)
        different += rs_plan_use(plan, room) != RS_USE_NEVER;
    rs_random_shuffle(random, open);
    for (guint i = 0; i < open->len && (settles || count < asks->least); i++) {
        int node = GPOINTER_TO_INT(open->pdata[i]);
        gboolean takes =
            count < asks->least || (count < MIN(asks->most, different) &&
                                    rs_random_between(random, 1, RS_WHOLE_SHARE) <=
                                        share_named(draw->demand.pools[node], plan->rules, rule));
        narrow(draw, plan, node, rule, takes);
        count += takes;
    }
    return count >= asks->least && count <= asks->most;
}

static gboolean follow_rules(RsDraw *draw, const RsPlan *plan, RsRandom *random, GError **error)
{
    const RsRules *rules = plan->rules;
    for (int node = 0; node < draw->graph.node_count && (rules->count || plan->uses); node++) {
        narrow(draw, plan, node, NONE, TRUE);
        if (draw->demand.pools[node]->rooms->len > 0)
            continue;
        g_autofree char *who = rs_graph_describe(&draw->graph, node);
        return rs_plan_fail(plan, error, "other levels have all the unique rooms that suit %s",
                            who);
    }
    for (int settles = FALSE; settles <= TRUE; settles++) {
        for (int r = 0; r < rules->count; r++) {
            const RsRule *rule = &rules->rules[r];
            if (rule->place > RS_PLACE_END && (settles ? rule->most < G_MAXINT : rule->least > 0) &&
                !count_out(draw, plan, r, settles, random))
                return rs_plan_fail(plan, error,
                                    "the graph has too %s nodes for %s: change the rule's count, "
                                    "or what the nodes ask for",
                                    settles || rule->most < G_MAXINT ? "many or too few" : "few",
                                    rule->label);
        }
    }
    return TRUE;
}

static RsDraw *draw_nodes(const RsPlan *plan, const RsDemand *demand, RsRandom *random,
                          GError **error)
{
    g_autofree guint8 *wanted = g_malloc(demand->graph->node_count);
    for (int tries = 1; tries <= DRAWS; tries++) {
        for (int node = 0; node < demand->graph->node_count; node++) {
            int chance = demand->options[node].chance;
            /* Rules that need the optional nodes get them in the end. */
            wanted[node] = chance == RS_WHOLE_SHARE || (chance > 0 && 2 * tries > DRAWS) ||
                           rs_random_between(random, 1, RS_WHOLE_SHARE) <= chance;
        }
        g_autoptr(RsDraw) draw = take_nodes(demand, wanted);
        if (follow_rules(draw, plan, random, tries == DRAWS ? error : NULL))
            return g_steal_pointer(&draw);
    }
    return NULL;
}

RsDraw *rs_draw_new(const RsPlan *plan, RsRandom *random, GError **error)
{
    const GArray *choices = plan->prepared;
    const Choice *chosen = &g_array_index(choices, Choice, 0);
    int total = 0;
    RS_ARRAY_EACH (const Choice, choice, choices) {
        total += choice->weight;
        if (choices->len > 1 && choice->weight > 0 &&
            rs_random_between(random, 1, total) <= choice->weight)
            chosen = choice;
    }
    RsDraw *draw = draw_nodes(plan, chosen->demand, random, error);
    if (draw)
        draw->choice = chosen->place;
    return draw;
}

void rs_draw_describe(const RsDraw *draw, RsLevel *level)
{
    level->graph = draw->choice;
    for (int node = 0; node < draw->graph.node_count; node++) {
        RsLevelRoom *room = &g_array_index(level->rooms, RsLevelRoom, node);
        room->skipped = draw->graph.nodes[node].skipped;
        room->spawn_share = draw->demand.options[node].spawn_share;
        room->has_own_spawns = room->spawn_share >= 0;
    }
}

static gboolean check_optional_nodes(const RsDemand *demand, RsJson json, GError **error)
{
    const RsGraph *graph = demand->graph;
    g_autofree guint8 *certain = g_malloc(graph->node_count);
    for (int node = 0; node < graph->node_count; node++)
        certain[node] = demand->options[node].chance == RS_WHOLE_SHARE;
    g_autofree int *places = number_nodes(demand, certain);
    for (int node = 0; node < graph->node_count; node++) {
        gboolean has_role = node == demand->start_node || node == demand->end_node;
        if (certain[node] ? places[node] != NONE : !has_role)
            continue;
        g_autofree char *who = rs_graph_describe(graph, node);
        return rs_json_fail(rs_graph_node_json(json, node), error,
                            certain[node]
                                ? "%s can only be reached through a node with a \"chance\": add a "
                                  "link, or give it a chance too"
                                : "%s is the start or the end, so it cannot have a \"chance\"",
                            who);
    }
    return TRUE;
}

static gboolean read_choice(RsPlan *plan, RsJson json, int place, GError **error)
{
    double weight = 1;
    if (!rs_json_read_number(rs_json_get(json, "weight"), 0, MAX_WEIGHT, &weight, error))
        return FALSE;
    Choice choice = {rs_demand_read(plan, json, error), (int)MAX(weight * 1000, weight > 0), place};
    g_array_append_val(plan->prepared, choice);
    if (!choice.demand || !check_optional_nodes(choice.demand, json, error))
        return FALSE;
    for (int node = 0; node < choice.demand->graph->node_count; node++)
        rs_plan_need(plan, choice.demand->pools[node]->rooms, 1, MAX(place, 0));
    RsRandom random = rs_random_new(0, 0);
    g_autoptr(RsDraw) trial = draw_nodes(plan, choice.demand, &random, error);
    return trial != NULL;
}

static gboolean read_choices(RsPlan *plan, RsJson list, GError **error)
{
    GArray *choices = plan->prepared;
    int total = 0;
    if (!rs_json_check_list(list, error))
        return FALSE;
    RS_JSON_EACH (graph, list) {
        if (choices->len == MAX_GRAPHS)
            return rs_json_fail(graph, error, "a level has at most %d graphs", MAX_GRAPHS);
        if (!read_choice(plan, graph, (int)choices->len, error))
            return FALSE;
        total += g_array_index(choices, Choice, choices->len - 1).weight;
    }
    return total > 0 || rs_json_fail(list, error, "\"graphs\" needs one with a weight above 0");
}

gboolean rs_draw_prepare(RsPlan *plan, RsJson level, GError **error)
{
    RsJson one = rs_json_get(level, rs_setting_graph.key);
    RsJson several = rs_json_get(level, rs_setting_graphs.key);
    if (one.node && several.node)
        return rs_json_fail(one, error, "a level has \"graph\" or \"graphs\", not both");
    if (!one.node && !several.node)
        return rs_plan_fail(plan, error,
                            "the graph architect needs a \"graph\", such as {\"rooms\": 2, "
                            "\"links\": [[0, 1]]}");
    if (!rs_plan_take_stock(plan, level, error) || !rs_rules_read(plan, level, TRUE, error))
        return FALSE;
    for (int i = 0; i < plan->stock->count; i++)
        if (!plan->refusals[i])
            plan->refusals[i] = "every node asks for other tags or another room";
    plan->prepared = RS_ARRAY_NEW(Choice, clear_choice);
    plan->free_prepared = (GDestroyNotify)g_array_unref;
    return one.node ? read_choice(plan, one, NONE, error) : read_choices(plan, several, error);
}
