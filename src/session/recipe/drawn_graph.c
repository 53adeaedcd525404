#include "session/recipe/drawn_graph.h"

#include "dungeon/progression.h"
#include "dungeon/sketch.h"
#include "io/text.h"
#include "session/recipe/recipe_json.h"

#include <math.h>

#define SPREADING_ROUNDS 30

static void clear_node(RsDrawnNode *node)
{
    g_free(node->name);
    g_free(node->asks);
    g_strfreev(node->gives);
}

static void clear_link(RsDrawnLink *link)
{
    g_free(link->kind.lock);
}

static int number_of(const cJSON *item, int least, int most)
{
    return cJSON_IsNumber(item) ? (int)CLAMP(item->valuedouble, least, most) : least;
}

cJSON *rs_link_json_end(const cJSON *link, int end)
{
    return cJSON_IsArray(link) ? cJSON_GetArrayItem(link, end)
                               : cJSON_GetObjectItem(link, end ? "to" : "from");
}

int rs_drawn_graph_find_node(const RsDrawnGraph *drawn, const cJSON *end)
{
    const char *name = cJSON_GetStringValue(end);
    for (guint node = 0; name && node < drawn->nodes->len; node++) {
        const char *own = rs_drawn_graph_node(drawn, (int)node)->name;
        if (own && rs_text_same(own, name))
            return (int)node;
    }
    int node = number_of(end, -1, RS_GRAPH_MAX_NODES);
    return node < (int)drawn->nodes->len ? node : -1;
}

/* A dense part of a sketch can end in a heap, in which no node could be clicked. */
static RsPoint *spread(RsPoint *places, int count)
{
    const double least = RS_GRAPH_SPACING * 0.7;
    gboolean crowded = TRUE;
    for (int round = 0; crowded && round < SPREADING_ROUNDS; round++) {
        crowded = FALSE;
        for (int a = 0; a < count; a++) {
            for (int b = 0; b < a; b++) {
                int dx = places[a].x - places[b].x, dy = places[a].y - places[b].y;
                if (ABS(dx) >= least || ABS(dy) >= least || hypot(dx, dy) >= least)
                    continue;
                dx += dx == 0 && dy == 0;
                double share = ((least + 3) / hypot(dx, dy) - 1) / 2;
                RsPoint push = {(int)lround(dx * share), (int)lround(dy * share)};
                places[a] = rs_point_add(places[a], push);
                places[b] = rs_point_subtract(places[b], push);
                crowded = TRUE;
            }
        }
    }
    return places;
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

static char *read_asks(const cJSON *item)
{
    if (!cJSON_IsObject(item))
        return rs_recipe_json_join(item);
    const cJSON *rooms = cJSON_GetObjectItem(item, "rooms"),
                *tags = cJSON_GetObjectItem(item, "tags");
    g_auto(GStrv) files = rs_recipe_json_strings(rooms ? rooms : cJSON_GetObjectItem(item, "room"));
    for (char **file = files; *file; file++) {
        g_autofree char *name = *file;
        *file = rs_room_file_name(name);
    }
    return *files ? g_strjoinv(", ", files)
                  : rs_recipe_json_join(tags ? tags : cJSON_GetObjectItem(item, "tag"));
}

static RsDrawnNode read_node(const cJSON *item)
{
    const cJSON *at = cJSON_GetObjectItem(item, "at");
    return (RsDrawnNode){
        g_strdup(cJSON_GetStringValue(cJSON_GetObjectItem(item, "name"))),
        read_asks(item),
        rs_recipe_json_strings(cJSON_GetObjectItem(item, "gives")),
        cJSON_IsTrue(cJSON_GetObjectItem(item, "start")),
        cJSON_IsTrue(cJSON_GetObjectItem(item, "end")),
        cJSON_GetNumberValue(cJSON_GetObjectItem(item, "chance")) < 1,
        {number_of(cJSON_GetArrayItem(at, 0), -RS_GRAPH_FARTHEST, RS_GRAPH_FARTHEST),
         number_of(cJSON_GetArrayItem(at, 1), -RS_GRAPH_FARTHEST, RS_GRAPH_FARTHEST)}};
}

static void read_nodes(RsDrawnGraph *drawn, RsJson json)
{
    RsJson rooms = rs_json_get(json, "rooms");
    const cJSON *item = NULL;
    int count = 0;
    if (cJSON_IsArray(rooms.node)) {
        count = MIN(cJSON_GetArraySize(rooms.node), RS_GRAPH_MAX_NODES);
        item = rooms.node->child;
    } else if (!rs_json_read_int(rooms, 0, RS_GRAPH_MAX_NODES, &count, NULL)) {
        return;
    }
    g_autofree RsPoint *places = NULL;
    for (int i = 0; i < count; i++, item = item ? item->next : NULL) {
        RsDrawnNode node = read_node(item);
        if (!cJSON_HasObjectItem(item, "at")) {
            places = places ? places : spread(draw(json, count), count);
            node.at = places[i];
        }
        g_array_append_val(drawn->nodes, node);
    }
}

static void read_link(RsDrawnGraph *drawn, const cJSON *item, int place)
{
    RsDrawnLink link = {rs_drawn_graph_find_node(drawn, rs_link_json_end(item, 0)),
                        rs_drawn_graph_find_node(drawn, rs_link_json_end(item, 1)), .place = place};
    if (link.from < 0 || link.to < 0)
        return;
    link.kind = (RsLinkKind){g_strdup(cJSON_GetStringValue(cJSON_GetObjectItem(item, "lock"))),
                             cJSON_IsTrue(cJSON_GetObjectItem(item, "one_way")),
                             cJSON_IsTrue(cJSON_GetObjectItem(item, "secret")),
                             cJSON_IsTrue(cJSON_GetObjectItem(item, "passage"))};
    g_array_append_val(drawn->links, link);
}

RsDrawnGraph *rs_drawn_graph_read(const cJSON *graph)
{
    RsDrawnGraph *drawn = g_new(RsDrawnGraph, 1);
    drawn->nodes = RS_ARRAY_NEW(RsDrawnNode, clear_node);
    drawn->links = RS_ARRAY_NEW(RsDrawnLink, clear_link);
    g_autofree char *text = graph ? rs_json_print(graph) : g_strdup("{}");
    g_autoptr(RsJsonFile) file = rs_json_parse(text, strlen(text), "graph", NULL);
    if (!file)
        return drawn;
    read_nodes(drawn, rs_json_root(file));
    const cJSON *links = cJSON_GetObjectItem(graph, "links");
    int place = 0;
    for (const cJSON *item = cJSON_IsArray(links) ? links->child : NULL; item; item = item->next)
        read_link(drawn, item, place++);
    return drawn;
}

void rs_drawn_graph_free(RsDrawnGraph *drawn)
{
    g_array_unref(drawn->nodes);
    g_array_unref(drawn->links);
    g_free(drawn);
}

int rs_drawn_graph_find_link(const RsDrawnGraph *drawn, int a, int b)
{
    for (int i = 0; i < (int)drawn->links->len; i++) {
        const RsDrawnLink *link = rs_drawn_graph_link(drawn, i);
        if ((link->from == a && link->to == b) || (link->from == b && link->to == a))
            return i;
    }
    return -1;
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

static void add_name(GPtrArray *names, const char *name)
{
    if (name && *name && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, g_strdup(name));
}

GStrv rs_drawn_graph_key_names(const RsDrawnGraph *drawn)
{
    GPtrArray *names = g_ptr_array_new();
    RS_ARRAY_EACH (const RsDrawnNode, node, drawn->nodes)
        for (char **name = node->gives; *name; name++)
            add_name(names, *name);
    RS_ARRAY_EACH (const RsDrawnLink, link, drawn->links)
        add_name(names, link->kind.lock);
    rs_text_sort(names);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

char *rs_drawn_graph_new_key_name(const RsDrawnGraph *drawn)
{
    g_auto(GStrv) taken = rs_drawn_graph_key_names(drawn);
    for (int number = 1;; number++) {
        g_autofree char *name = rs_progression_key_name(number);
        if (!g_strv_contains((const char *const *)taken, name))
            return g_steal_pointer(&name);
    }
}
