#include "session/recipe/fault.h"

#include "base/error.h"
#include "session/recipe/drawn_graph.h"

/* The last member or item of `parent` that begins no later than `place`. */
static RsJson child_at(RsJson parent, RsErrorPlace place, int *index)
{
    RsJson found = {parent.file};
    *index = -1;
    for (const cJSON *child = parent.node ? parent.node->child : NULL; child; child = child->next) {
        int line, column;
        rs_json_place((RsJson){parent.file, child}, &line, &column);
        if (line > place.line || (line == place.line && column > place.column))
            break;
        found.node = child;
        ++*index;
    }
    return found;
}

/* The member `key` of `object` if `place` lies in it. */
static RsJson member_at(RsJson object, const char *key, RsErrorPlace place)
{
    int index;
    RsJson member = child_at(object, place, &index);
    return member.node == rs_json_get(object, key).node ? member : (RsJson){object.file};
}

static void find_by_place(RsFault *fault, RsJson root, RsErrorPlace place)
{
    RsJson level = child_at(member_at(root, "levels", place), place, &fault->level);
    RsJson graph = child_at(member_at(level, "graphs", place), place, &fault->graph);
    if (!graph.node)
        graph = member_at(level, "graph", place);
    int index;
    if (child_at(member_at(graph, "rooms", place), place, &index).node)
        g_array_append_val(fault->nodes, index);
    const cJSON *link = child_at(member_at(graph, "links", place), place, &index).node;
    if (!link)
        return;
    g_autoptr(RsDrawnGraph) drawn = rs_drawn_graph_read(graph.node);
    RsPoint ends = {rs_drawn_graph_find_node(drawn, rs_link_json_end(link, 0)),
                    rs_drawn_graph_find_node(drawn, rs_link_json_end(link, 1))};
    g_array_append_val(fault->links, ends);
}

static int matched_number(const GMatchInfo *match, int group)
{
    g_autofree char *digits = g_match_info_fetch(match, group);
    return digits && *digits ? (int)g_ascii_strtoll(digits, NULL, 10) : -1;
}

static void find_by_words(RsFault *fault, const char *cause)
{
    g_autofree char *valid = g_utf8_make_valid(cause, -1);
    g_autoptr(GRegex) named =
        g_regex_new("\\bnode (\\d{1,4})|\\blink (\\d{1,4})-(\\d{1,4})", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(named, valid, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int node = matched_number(match, 1);
        RsPoint ends = {matched_number(match, 2), matched_number(match, 3)};
        if (node >= 0)
            g_array_append_val(fault->nodes, node);
        else
            g_array_append_val(fault->links, ends);
    }
}

RsFault *rs_fault_find(const char *text, const GError *error)
{
    RsFault *fault = g_new(RsFault, 1);
    *fault = (RsFault){-1, -1, RS_ARRAY_NEW(int, NULL), RS_ARRAY_NEW(RsPoint, NULL)};
    RsErrorPlace place = rs_error_place(error);
    g_autoptr(RsJsonFile) file = rs_json_parse(text, strlen(text), "recipe", NULL);
    if (file && place.file && g_str_has_suffix(place.file, RS_RECIPE_SUFFIX))
        find_by_place(fault, rs_json_root(file), place);
    if (fault->nodes->len == 0)
        find_by_words(fault, rs_error_cause(error));
    return fault;
}

void rs_fault_free(RsFault *fault)
{
    g_array_unref(fault->nodes);
    g_array_unref(fault->links);
    g_free(fault);
}

gboolean rs_fault_has_node(const RsFault *fault, int node)
{
    for (guint i = 0; fault && i < fault->nodes->len; i++)
        if (g_array_index(fault->nodes, int, i) == node)
            return TRUE;
    return FALSE;
}

gboolean rs_fault_has_link(const RsFault *fault, int a, int b)
{
    for (guint i = 0; fault && i < fault->links->len; i++) {
        RsPoint ends = g_array_index(fault->links, RsPoint, i);
        if ((ends.x == a && ends.y == b) || (ends.x == b && ends.y == a))
            return TRUE;
    }
    return FALSE;
}
