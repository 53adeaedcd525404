#include "dungeon/graph.h"

#include "dungeon/node_options.h"
#include "io/text.h"
#include "model/room.h"

/* The name goes into a list between commas, and is compared as it stands. */
static gboolean check_key_name(RsJson json, const char *name, GError **error)
{
    g_autofree char *stripped = g_strstrip(g_strdup(name));
    return (*name && g_str_equal(name, stripped) && !strpbrk(name, ",\r\n")) ||
           rs_json_fail(json, error,
                        "a key's name is a word such as \"small\", with no comma and no blank "
                        "around it, not \"%s\"",
                        name);
}

static gboolean read_gives(RsJson json, RsNode *node, GError **error)
{
    if (!rs_json_read_strings(json, &node->gives, error))
        return FALSE;
    for (char **name = node->gives; name && *name; name++)
        if (!check_key_name(json, *name, error))
            return FALSE;
    return TRUE;
}

static gboolean read_node_object(RsJson json, RsNode *node, GError **error)
{
    static const char *const keys[] = {
        "name", "room", "tags", "tag", "start", "end", "at", "gives", RS_NODE_OPTION_KEYS, NULL};
    int drawn_at[2];
    if (!rs_json_check_object(json, keys, error) ||
        !rs_json_read_copy(rs_json_get(json, "name"), &node->name, error) ||
        !rs_json_read_copy(rs_json_get(json, "room"), &node->room, error) ||
        !rs_json_read_strings(rs_json_get(json, "tag"), &node->tags, error) ||
        !rs_json_read_strings(rs_json_get(json, "tags"), &node->tags, error) ||
        !read_gives(rs_json_get(json, "gives"), node, error) ||
        !rs_json_read_bool(rs_json_get(json, "start"), &node->start, error) ||
        !rs_json_read_bool(rs_json_get(json, "end"), &node->end, error) ||
        !rs_json_read_ints(rs_json_get(json, "at"), 2, -100000, 100000, drawn_at, error))
        return FALSE;
    if (rs_json_get(json, "tag").node && rs_json_get(json, "tags").node)
        return rs_json_fail(json, error, "a node has \"tag\" or \"tags\", not both");
    if (node->room && node->tags && *node->tags)
        return rs_json_fail(json, error, "a node asks for tags or for one room, not both");
    return TRUE;
}

gboolean rs_node_read(RsJson json, RsNode *node, GError **error)
{
    gboolean read;
    if (cJSON_IsString(json.node) && rs_room_is_file_name(json.node->valuestring))
        read = rs_json_read_copy(json, &node->room, error);
    else if (cJSON_IsString(json.node) || cJSON_IsArray(json.node))
        read = rs_json_read_strings(json, &node->tags, error);
    else
        read = read_node_object(json, node, error);
    if (node->tags && (!*node->tags || !**node->tags))
        g_clear_pointer(&node->tags, g_strfreev);
    return read;
}

void rs_node_clear(RsNode *node)
{
    g_free(node->name);
    g_free(node->room);
    g_strfreev(node->tags);
    g_strfreev(node->gives);
}

static int find_named(const RsGraph *graph, const char *name)
{
    for (int i = 0; i < graph->node_count; i++)
        if (graph->nodes[i].name && rs_text_same(graph->nodes[i].name, name))
            return i;
    return -1;
}

static gboolean read_nodes(RsGraph *graph, RsJson rooms, GError **error)
{
    int count = cJSON_GetArraySize(rooms.node);
    if (!cJSON_IsArray(rooms.node) &&
        !rs_json_read_int(rooms, 1, RS_GRAPH_MAX_NODES, &count, error))
        return FALSE;
    if (count < 1 || count > RS_GRAPH_MAX_NODES)
        return rs_json_fail(rooms, error, "a graph has from 1 to %d rooms, not %d",
                            RS_GRAPH_MAX_NODES, count);
    graph->node_count = count;
    graph->nodes = g_new0(RsNode, count);
    RsNode *node = graph->nodes;
    int starts = 0, ends = 0;
    RS_JSON_EACH (item, rooms) {
        if (!rs_node_read(item, node, error))
            return FALSE;
        if (node->name && find_named(graph, node->name) < node - graph->nodes)
            return rs_json_fail(item, error, "two nodes are named \"%s\": rename one", node->name);
        starts += node->start;
        ends += node->end;
        if (starts > 1 || ends > 1)
            return rs_json_fail(item, error, "only one node can be the %s",
                                starts > 1 ? "start" : "end");
        node++;
    }
    return TRUE;
}

static gboolean read_link_end(const RsGraph *graph, RsJson json, int *node, GError **error)
{
    if (cJSON_IsString(json.node)) {
        *node = find_named(graph, json.node->valuestring);
        return *node >= 0 ||
               rs_json_fail(json, error, "no node has the name \"%s\"", json.node->valuestring);
    }
    if (!rs_json_read_int(json, G_MININT, G_MAXINT, node, error))
        return FALSE;
    return (*node >= 0 && *node < graph->node_count) ||
           rs_json_fail(json, error, "there is no node %d: they are numbered from 0 to %d", *node,
                        graph->node_count - 1);
}

static gboolean read_link(const RsGraph *graph, RsJson link, int *ends, RsLinkKind *kind,
                          GError **error)
{
    static const char *const keys[] = {"from", "to", "lock", "one_way", "secret", "passage", NULL};
    if (cJSON_IsArray(link.node) && cJSON_GetArraySize(link.node) == 2)
        return read_link_end(graph, (RsJson){link.file, link.node->child}, ends, error) &&
               read_link_end(graph, (RsJson){link.file, link.node->child->next}, ends + 1, error);
    if (!cJSON_IsObject(link.node))
        return rs_json_fail(
            link, error,
            "a link is a list of two nodes, such as [0, 1], or an object with \"from\" and \"to\"");
    RsJson lock = rs_json_get(link, "lock");
    return rs_json_check_object(link, keys, error) && rs_json_require(link, "from", error) &&
           rs_json_require(link, "to", error) &&
           read_link_end(graph, rs_json_get(link, "from"), ends, error) &&
           read_link_end(graph, rs_json_get(link, "to"), ends + 1, error) &&
           rs_json_read_copy(lock, &kind->lock, error) &&
           (!kind->lock || check_key_name(lock, kind->lock, error)) &&
           rs_json_read_bool(rs_json_get(link, "one_way"), &kind->is_one_way, error) &&
           rs_json_read_bool(rs_json_get(link, "secret"), &kind->is_secret, error) &&
           rs_json_read_bool(rs_json_get(link, "passage"), &kind->is_passage, error);
}

static gboolean read_links(RsGraph *graph, RsJson links, GError **error)
{
    if (!rs_json_check_list(links, error))
        return FALSE;
    graph->origins = g_new(int, 2 * cJSON_GetArraySize(links.node) + 1);
    graph->kinds = g_new0(RsLinkKind, cJSON_GetArraySize(links.node) + 1);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    RS_JSON_EACH (link, links) {
        int *ends = graph->origins + 2 * graph->link_count;
        if (!read_link(graph, link, ends, &graph->kinds[graph->link_count++], error))
            return FALSE;
        if (ends[0] == ends[1])
            return rs_json_fail(link, error, "node %d is linked to itself: remove the link",
                                ends[0]);
        int pair = MIN(ends[0], ends[1]) * RS_GRAPH_MAX_NODES + MAX(ends[0], ends[1]);
        if (!g_hash_table_add(seen, GINT_TO_POINTER(pair)))
            return rs_json_fail(link, error,
                                "node %d and node %d are linked twice: remove one link, since each "
                                "goes both ways unless it is \"one_way\"",
                                ends[0], ends[1]);
    }
    return TRUE;
}

void rs_graph_index(RsGraph *graph)
{
    int halves = 2 * graph->link_count;
    graph->firsts = g_new0(int, graph->node_count + 1);
    graph->halves = g_new(int, halves + 1);
    for (int half = 0; half < halves; half++)
        graph->firsts[graph->origins[half]]++;
    for (int node = 0; node < graph->node_count; node++)
        graph->firsts[node + 1] += graph->firsts[node];
    for (int half = halves; half-- > 0;)
        graph->halves[--graph->firsts[graph->origins[half]]] = half;
}

static gboolean check_connected(const RsGraph *graph, RsJson json, GError **error)
{
    g_autofree int *depths = rs_graph_depths(graph, 0, -1);
    for (int node = 0; node < graph->node_count; node++) {
        if (depths[node] >= 0)
            continue;
        g_autofree char *who = rs_graph_describe(graph, node);
        return rs_json_fail(rs_graph_node_json(json, node), error,
                            "the graph is not connected: no links lead from node 0 to %s; add one, "
                            "such as [0, %d]",
                            who, node);
    }
    return TRUE;
}

RsGraph *rs_graph_read(RsJson json, GError **error)
{
    static const char *const keys[] = {"rooms", "links", "weight", "passages", NULL};
    g_autoptr(RsGraph) graph = g_new0(RsGraph, 1);
    if (!rs_json_check_object(json, keys, error) || !rs_json_require(json, "rooms", error) ||
        !read_nodes(graph, rs_json_get(json, "rooms"), error) ||
        !read_links(graph, rs_json_get(json, "links"), error))
        return NULL;
    rs_graph_index(graph);
    return check_connected(graph, json, error) ? g_steal_pointer(&graph) : NULL;
}

void rs_graph_free(RsGraph *graph)
{
    for (int i = 0; i < graph->node_count; i++)
        rs_node_clear(&graph->nodes[i]);
    for (int i = 0; i < graph->link_count; i++)
        g_free(graph->kinds[i].lock);
    g_free(graph->kinds);
    g_free(graph->nodes);
    g_free(graph->origins);
    g_free(graph->halves);
    g_free(graph->firsts);
    g_free(graph);
}

RsJson rs_graph_node_json(RsJson json, int node)
{
    const cJSON *item = cJSON_GetArrayItem(rs_json_get(json, "rooms").node, node);
    return item ? (RsJson){json.file, item} : json;
}

char *rs_graph_describe(const RsGraph *graph, int node)
{
    const char *name = graph->nodes[node].name;
    node += graph->nodes[node].skipped;
    return name ? g_strdup_printf("node %d (\"%s\")", node, name)
                : g_strdup_printf("node %d", node);
}

int *rs_graph_depths(const RsGraph *graph, int from, int barred)
{
    int *depths = memset(g_new(int, graph->node_count), 0xff, graph->node_count * sizeof(int));
    g_autofree int *queue = g_new(int, graph->node_count);
    int count = 0;
    depths[from] = 0;
    queue[count++] = from;
    for (int done = 0; done < count; done++) {
        for (int i = 0; i < rs_graph_degree(graph, queue[done]); i++) {
            int next = rs_graph_neighbour(graph, queue[done], i);
            if (next != barred && depths[next] < 0) {
                depths[next] = depths[queue[done]] + 1;
                queue[count++] = next;
            }
        }
    }
    return depths;
}
