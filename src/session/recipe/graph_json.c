#include "session/recipe/graph_json.h"

#include "dungeon/sketch.h"
#include "io/text.h"
#include "session/recipe/recipe_json.h"

#define FARTHEST 100000

static void clear_node(gpointer node)
{
    rs_node_clear(&((RsDrawnNode *)node)->asks);
}

static int number_in(const cJSON *list, int place, int least, int most)
{
    const cJSON *item = cJSON_GetArrayItem(list, place);
    return cJSON_IsNumber(item) ? (int)CLAMP(item->valuedouble, least, most) : least;
}

/* The node at one end of a link, or -1. */
static int end_of(const RsDrawnGraph *drawn, const cJSON *link, int end)
{
    const char *name = cJSON_GetStringValue(cJSON_GetArrayItem(link, end));
    for (guint node = 0; name && node < drawn->nodes->len; node++) {
        const char *own = rs_drawn_graph_node(drawn, (int)node)->asks.name;
        if (own && rs_text_same(own, name))
            return (int)node;
    }
    int node = number_in(link, end, -1, RS_GRAPH_MAX_NODES);
    return node < (int)drawn->nodes->len ? node : -1;
}

/* Without crossings where the graph allows it, and else in rows. */
static RsPoint *draw(RsJson json, int count)
{
    RsRandom random = rs_random_new(1, 0);
    int crossing;
    g_autoptr(RsGraph) graph = rs_graph_read(json, NULL);
    g_autoptr(RsEmbedding) embedding =
        graph && graph->link_count > 0 ? rs_embed(graph, &random, &crossing) : NULL;
    g_autofree int *sizes = g_new(int, count);
    for (int node = 0; node < count; node++)
        sizes[node] = RS_GRAPH_SPACING;
    if (embedding)
        return rs_sketch(graph, embedding, &(RsSketchScale){sizes, 0, RS_GRAPH_SPACING, 8, 2},
                         &random);
    RsPoint *places = g_new(RsPoint, count);
    int across = 1;
    while (across * across < count)
        across++;
    for (int node = 0; node < count; node++)
        places[node] = (RsPoint){node % across * RS_GRAPH_SPACING + node / across % 2 * 25,
                                 node / across * RS_GRAPH_SPACING + node % 2 * 20};
    return places;
}

static void read_nodes(RsDrawnGraph *drawn, RsJson json)
{
    RsJson rooms = rs_json_get(json, "rooms"), item = {rooms.file};
    int count = 0;
    if (cJSON_IsArray(rooms.node)) {
        count = MIN(cJSON_GetArraySize(rooms.node), RS_GRAPH_MAX_NODES);
        item.node = rooms.node->child;
    } else if (!rs_json_read_int(rooms, 0, RS_GRAPH_MAX_NODES, &count, NULL)) {
        return;
    }
    g_autofree RsPoint *places = NULL;
    for (int i = 0; i < count; i++, item.node = item.node ? item.node->next : NULL) {
        RsDrawnNode node = {0};
        rs_node_read(item, &node.asks, NULL);
        const cJSON *at = rs_json_get(item, "at").node;
        if (!at && !places)
            places = draw(json, count);
        node.at = at ? (RsPoint){number_in(at, 0, -FARTHEST, FARTHEST),
                                 number_in(at, 1, -FARTHEST, FARTHEST)}
                     : places[i];
        g_array_append_val(drawn->nodes, node);
    }
}

RsDrawnGraph *rs_graph_json_read(const cJSON *graph)
{
    RsDrawnGraph *drawn = g_new(RsDrawnGraph, 1);
    drawn->nodes = RS_ARRAY_NEW(RsDrawnNode, clear_node);
    drawn->links = g_array_new(FALSE, FALSE, sizeof(RsPoint));
    g_autofree char *text = graph ? rs_json_print(graph) : g_strdup("{}");
    g_autoptr(RsJsonFile) file = rs_json_parse(text, strlen(text), "graph", NULL);
    if (!file)
        return drawn;
    read_nodes(drawn, rs_json_root(file));
    RS_JSON_EACH (link, rs_json_get(rs_json_root(file), "links")) {
        RsPoint ends = {end_of(drawn, link.node, 0), end_of(drawn, link.node, 1)};
        if (ends.x >= 0 && ends.y >= 0)
            g_array_append_val(drawn->links, ends);
    }
    return drawn;
}

void rs_drawn_graph_free(RsDrawnGraph *drawn)
{
    g_array_unref(drawn->nodes);
    g_array_unref(drawn->links);
    g_free(drawn);
}

static gboolean joins(RsPoint link, int a, int b)
{
    return (link.x == a && link.y == b) || (link.x == b && link.y == a);
}

gboolean rs_drawn_graph_links(const RsDrawnGraph *drawn, int a, int b)
{
    for (guint i = 0; i < drawn->links->len; i++)
        if (joins(g_array_index(drawn->links, RsPoint, i), a, b))
            return TRUE;
    return FALSE;
}

int rs_drawn_graph_nearest(const RsDrawnGraph *drawn, RsPoint place)
{
    int nearest = -1, least = G_MAXINT;
    for (int node = 0; node < (int)drawn->nodes->len; node++) {
        int distance = rs_point_distance(place, rs_drawn_graph_node(drawn, node)->at);
        nearest = distance < least ? node : nearest;
        least = MIN(least, distance);
    }
    return nearest;
}

RsPoint rs_drawn_graph_free_place(const RsDrawnGraph *drawn, int node)
{
    static const RsPoint tenths[] = {{10, 0}, {0, 10}, {-10, 0}, {0, -10},
                                     {8, 8},  {-8, 8}, {-8, -8}, {8, -8}};
    if (drawn->nodes->len == 0)
        return (RsPoint){0, 0};
    RsPoint from = rs_drawn_graph_node(drawn, MAX(node, 0))->at, best = from;
    int roomiest = -1;
    for (guint i = 0; i < G_N_ELEMENTS(tenths); i++) {
        RsPoint place = {from.x + tenths[i].x * RS_GRAPH_SPACING / 10,
                         from.y + tenths[i].y * RS_GRAPH_SPACING / 10};
        RsPoint nearest = rs_drawn_graph_node(drawn, rs_drawn_graph_nearest(drawn, place))->at;
        int space = MIN(RS_GRAPH_SPACING, rs_point_distance(place, nearest));
        if (space > roomiest) {
            roomiest = space;
            best = place;
        }
    }
    return best;
}

static void write_asks(cJSON *item, const RsNode *asks)
{
    rs_json_set_text(item, "name", asks->name);
    rs_json_set_text(item, "room", asks->room);
    rs_json_set(item, "tag", NULL);
    rs_json_set_strings(item, "tags", asks->tags);
    rs_json_set(item, "start", asks->start ? cJSON_CreateTrue() : NULL);
    rs_json_set(item, "end", asks->end ? cJSON_CreateTrue() : NULL);
}

static void write_place(cJSON *item, RsPoint at)
{
    int place[] = {CLAMP(at.x, -FARTHEST, FARTHEST), CLAMP(at.y, -FARTHEST, FARTHEST)};
    rs_json_set(item, "at", cJSON_CreateIntArray(place, 2));
}

/* Makes every node an object with a place, and returns the graph as it is drawn. */
static RsDrawnGraph *spell_out(cJSON *graph)
{
    RsDrawnGraph *drawn = rs_graph_json_read(graph);
    cJSON *rooms = rs_recipe_json_list(graph, "rooms");
    for (int node = 0; node < (int)drawn->nodes->len; node++) {
        cJSON *item = cJSON_GetArrayItem(rooms, node);
        if (!cJSON_IsObject(item)) {
            cJSON *object = cJSON_CreateObject();
            write_asks(object, &rs_drawn_graph_node(drawn, node)->asks);
            if (!cJSON_ReplaceItemViaPointer(rooms, item, object))
                cJSON_AddItemToArray(rooms, object);
            item = object;
        }
        write_place(item, rs_drawn_graph_node(drawn, node)->at);
    }
    rs_recipe_json_list(graph, "links");
    return drawn;
}

static cJSON *node_json(cJSON *graph, int node)
{
    return cJSON_GetArrayItem(cJSON_GetObjectItem(graph, "rooms"), node);
}

int rs_graph_json_add_node(cJSON *graph, RsPoint at)
{
    g_autoptr(RsDrawnGraph) drawn = spell_out(graph);
    cJSON *item = cJSON_CreateObject();
    write_place(item, at);
    cJSON_AddItemToArray(cJSON_GetObjectItem(graph, "rooms"), item);
    return (int)drawn->nodes->len;
}

/* Removes the links between `a` and `b`, or with a `b` of -1 all those of `a`. */
static void remove_links(cJSON *graph, const RsDrawnGraph *drawn, int a, int b)
{
    cJSON *links = cJSON_GetObjectItem(graph, "links");
    for (cJSON *link = links->child, *next; link; link = next) {
        RsPoint ends = {end_of(drawn, link, 0), end_of(drawn, link, 1)};
        next = link->next;
        if (b < 0 ? ends.x == a || ends.y == a : joins(ends, a, b))
            cJSON_Delete(cJSON_DetachItemViaPointer(links, link));
    }
}

void rs_graph_json_remove_node(cJSON *graph, int node)
{
    g_autoptr(RsDrawnGraph) drawn = spell_out(graph);
    remove_links(graph, drawn, node, -1);
    for (cJSON *link = cJSON_GetObjectItem(graph, "links")->child; link; link = link->next)
        for (cJSON *end = link->child; end; end = end->next)
            if (cJSON_IsNumber(end) && end->valuedouble > node)
                cJSON_SetNumberHelper(end, end->valuedouble - 1);
    cJSON_DeleteItemFromArray(cJSON_GetObjectItem(graph, "rooms"), node);
}

void rs_graph_json_move_node(cJSON *graph, int node, RsPoint at)
{
    rs_drawn_graph_free(spell_out(graph));
    write_place(node_json(graph, node), at);
}

void rs_graph_json_set_node(cJSON *graph, int node, const RsNode *asks)
{
    g_autoptr(RsDrawnGraph) drawn = spell_out(graph);
    gboolean renamed = g_strcmp0(asks->name, rs_drawn_graph_node(drawn, node)->asks.name) != 0;
    /* A name that is half typed may be another node's, so links fall back on numbers. */
    for (cJSON *link = cJSON_GetObjectItem(graph, "links")->child; renamed && link;
         link = link->next)
        for (int end = 0; end < 2; end++)
            if (cJSON_IsArray(link) && end_of(drawn, link, end) >= 0)
                cJSON_ReplaceItemInArray(link, end, cJSON_CreateNumber(end_of(drawn, link, end)));
    for (int other = 0; other < (int)drawn->nodes->len; other++) {
        if (asks->start && other != node)
            rs_json_set(node_json(graph, other), "start", NULL);
        if (asks->end && other != node)
            rs_json_set(node_json(graph, other), "end", NULL);
    }
    write_asks(node_json(graph, node), asks);
}

void rs_graph_json_set_link(cJSON *graph, int a, int b, gboolean linked)
{
    g_autoptr(RsDrawnGraph) drawn = spell_out(graph);
    if (!linked)
        remove_links(graph, drawn, a, b);
    else if (a != b && !rs_drawn_graph_links(drawn, a, b))
        cJSON_AddItemToArray(cJSON_GetObjectItem(graph, "links"),
                             cJSON_CreateIntArray((int[]){a, b}, 2));
}

void rs_graph_json_tidy(cJSON *graph)
{
    const cJSON *rooms = cJSON_GetObjectItem(graph, "rooms");
    for (cJSON *item = cJSON_IsArray(rooms) ? rooms->child : NULL; item; item = item->next)
        if (cJSON_IsObject(item))
            rs_json_set(item, "at", NULL);
}
