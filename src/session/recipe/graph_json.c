#include "session/recipe/graph_json.h"

#include "session/recipe/recipe_json.h"

static void write_asks(cJSON *item, const char *asks)
{
    g_autofree char *whole = g_strstrip(g_strdup(asks));
    g_auto(GStrv) parts = rs_recipe_json_split(whole);
    guint files = 0;
    for (char **part = parts; *part; part++)
        files += rs_room_is_file_name(*part);
    /* A file's name may hold a comma. */
    gboolean is_one = files == 1 && rs_room_is_file_name(whole);
    g_auto(GStrv) tags = files ? NULL : rs_tags_parse(whole);
    rs_json_set_text(item, "room", is_one ? whole : NULL);
    rs_json_set_strings(item, "rooms", files && !is_one ? parts : NULL);
    rs_json_set(item, "tag", NULL);
    rs_json_set_strings(item, "tags", tags);
}

static void write_place(cJSON *item, RsPoint at)
{
    int place[] = {CLAMP(at.x, -RS_GRAPH_FARTHEST, RS_GRAPH_FARTHEST),
                   CLAMP(at.y, -RS_GRAPH_FARTHEST, RS_GRAPH_FARTHEST)};
    rs_json_set(item, "at", cJSON_CreateIntArray(place, 2));
}

/* Makes every node an object with a place, and returns the graph as it is drawn. */
static RsDrawnGraph *spell_out(cJSON *graph)
{
    RsDrawnGraph *drawn = rs_drawn_graph_read(graph);
    cJSON *rooms = rs_recipe_json_list(graph, "rooms");
    for (int node = 0; node < (int)drawn->nodes->len; node++) {
        cJSON *item = cJSON_GetArrayItem(rooms, node);
        if (!cJSON_IsObject(item)) {
            cJSON *object = cJSON_CreateObject();
            write_asks(object, rs_drawn_graph_node(drawn, node)->asks);
            if (!cJSON_ReplaceItemViaPointer(rooms, item, object))
                cJSON_AddItemToArray(rooms, object);
            item = object;
        }
        write_place(item, rs_drawn_graph_node(drawn, node)->at);
    }
    rs_recipe_json_list(graph, "links");
    return drawn;
}

static cJSON *node_json(const cJSON *graph, int node)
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
    for (int i = (int)drawn->links->len; i-- > 0;) {
        const RsDrawnLink *link = rs_drawn_graph_link(drawn, i);
        if ((link->from == a || link->to == a) && (b < 0 || link->from + link->to - a == b))
            cJSON_DeleteItemFromArray(cJSON_GetObjectItem(graph, "links"), link->place);
    }
}

void rs_graph_json_remove_node(cJSON *graph, int node)
{
    g_autoptr(RsDrawnGraph) drawn = spell_out(graph);
    remove_links(graph, drawn, node, -1);
    for (cJSON *link = cJSON_GetObjectItem(graph, "links")->child; link; link = link->next) {
        for (int i = 0; i < 2; i++) {
            cJSON *end = rs_link_json_end(link, i);
            if (cJSON_IsNumber(end) && end->valuedouble > node)
                cJSON_SetNumberHelper(end, end->valuedouble - 1);
        }
    }
    cJSON_DeleteItemFromArray(cJSON_GetObjectItem(graph, "rooms"), node);
}

void rs_graph_json_move_node(cJSON *graph, int node, RsPoint at)
{
    rs_drawn_graph_free(spell_out(graph));
    write_place(node_json(graph, node), at);
}

static cJSON *link_json(const cJSON *graph, const RsDrawnLink *link)
{
    return cJSON_GetArrayItem(cJSON_GetObjectItem(graph, "links"), link->place);
}

/* Takes both. */
static void write_ends(cJSON *link, cJSON *from, cJSON *to)
{
    if (cJSON_IsArray(link)) {
        cJSON_ReplaceItemInArray(link, 0, from);
        cJSON_ReplaceItemInArray(link, 1, to);
    } else {
        rs_json_set(link, "from", from);
        rs_json_set(link, "to", to);
    }
}

static cJSON *copy_end(const cJSON *link, int end)
{
    const cJSON *value = rs_link_json_end(link, end);
    return cJSON_IsString(value) ? cJSON_CreateString(value->valuestring)
                                 : cJSON_CreateNumber(value->valuedouble);
}

void rs_graph_json_set_node(cJSON *graph, int node, const char *key, cJSON *value)
{
    g_autoptr(RsDrawnGraph) drawn = spell_out(graph);
    /* A name that is half typed may be another node's, so links fall back on numbers. */
    if (g_str_equal(key, "name"))
        RS_ARRAY_EACH (const RsDrawnLink, link, drawn->links)
            write_ends(link_json(graph, link), cJSON_CreateNumber(link->from),
                       cJSON_CreateNumber(link->to));
    gboolean is_sole = value && (g_str_equal(key, "start") || g_str_equal(key, "end"));
    for (int other = 0; is_sole && other < (int)drawn->nodes->len; other++)
        if (other != node)
            rs_json_set(node_json(graph, other), key, NULL);
    rs_json_set(node_json(graph, node), key, value);
}

void rs_graph_json_set_asks(cJSON *graph, int node, const char *asks)
{
    rs_drawn_graph_free(spell_out(graph));
    write_asks(node_json(graph, node), asks);
}

void rs_graph_json_give(cJSON *graph, int node, const char *name)
{
    g_autoptr(RsDrawnGraph) drawn = spell_out(graph);
    cJSON *item = node_json(graph, node);
    rs_json_set_strings(item, "gives", rs_drawn_graph_node(drawn, node)->gives);
    cJSON_AddItemToArray(rs_recipe_json_list(item, "gives"), cJSON_CreateString(name));
}

const cJSON *rs_graph_json_node_value(const cJSON *graph, int node, const char *key)
{
    return cJSON_GetObjectItem(node_json(graph, node), key);
}

void rs_graph_json_set_linked(cJSON *graph, int a, int b, gboolean linked)
{
    g_autoptr(RsDrawnGraph) drawn = spell_out(graph);
    if (!linked)
        remove_links(graph, drawn, a, b);
    else if (a != b && rs_drawn_graph_find_link(drawn, a, b) < 0)
        cJSON_AddItemToArray(cJSON_GetObjectItem(graph, "links"),
                             cJSON_CreateIntArray((int[]){a, b}, 2));
}

/* Turns a pair into an object, or an object into a pair, and returns that. */
static cJSON *reshape_link(cJSON *graph, cJSON *link)
{
    cJSON *other =
        cJSON_IsArray(link) ? cJSON_CreateObject() : cJSON_CreateIntArray((int[]){0, 0}, 2);
    write_ends(other, copy_end(link, 0), copy_end(link, 1));
    cJSON_ReplaceItemViaPointer(cJSON_GetObjectItem(graph, "links"), link, other);
    return other;
}

void rs_graph_json_set_link(cJSON *graph, int link, const char *key, cJSON *value)
{
    g_autoptr(RsDrawnGraph) drawn = spell_out(graph);
    cJSON *item = link_json(graph, rs_drawn_graph_link(drawn, link));
    if (cJSON_IsArray(item))
        item = reshape_link(graph, item);
    rs_json_set(item, key, value);
    if (cJSON_GetArraySize(item) == 2)
        reshape_link(graph, item);
}

void rs_graph_json_reverse_link(cJSON *graph, int link)
{
    g_autoptr(RsDrawnGraph) drawn = spell_out(graph);
    cJSON *item = link_json(graph, rs_drawn_graph_link(drawn, link));
    write_ends(item, copy_end(item, 1), copy_end(item, 0));
}

void rs_graph_json_tidy(cJSON *graph)
{
    const cJSON *rooms = cJSON_GetObjectItem(graph, "rooms");
    for (cJSON *item = cJSON_IsArray(rooms) ? rooms->child : NULL; item; item = item->next)
        if (cJSON_IsObject(item))
            rs_json_set(item, "at", NULL);
}
