#include "session/recipe/graph_edits.h"

#include "session/recipe/graph_json.h"
#include "session/recipe/recipe_json.h"

void rs_graph_edit_add_node(RsRecipeEditing *editing, const RsPoint *at)
{
    const RsDrawnGraph *drawn = editing->drawn;
    int count = (int)drawn->nodes->len, parent = editing->node;
    if (!rs_recipe_editing_node(editing))
        parent = at ? rs_drawn_graph_nearest(drawn, *at) : count - 1;
    if (count == RS_GRAPH_MAX_NODES)
        return;
    cJSON *graph = rs_recipe_editing_graph_json(editing);
    int node = rs_graph_json_add_node(graph, at ? *at : rs_drawn_graph_free_place(drawn, parent));
    if (parent >= 0)
        rs_graph_json_set_linked(graph, parent, node, TRUE);
    rs_recipe_editing_commit_graph(editing, NULL);
    rs_recipe_editing_set_node(editing, node);
}

void rs_graph_edit_remove_chosen(RsRecipeEditing *editing)
{
    cJSON *graph = rs_recipe_editing_graph_json(editing);
    if (editing->link >= 0) {
        const RsDrawnLink *link = rs_drawn_graph_link(editing->drawn, editing->link);
        cJSON_DeleteItemFromArray(cJSON_GetObjectItem(graph, "links"), link->place);
    } else if (rs_recipe_editing_node(editing)) {
        rs_graph_json_remove_node(graph, editing->node);
    }
    rs_recipe_editing_set_node(editing, -1);
    rs_recipe_editing_commit_graph(editing, NULL);
}

void rs_graph_edit_toggle_link(RsRecipeEditing *editing, int a, int b)
{
    rs_recipe_editing_set_node(editing, a);
    rs_graph_json_set_linked(rs_recipe_editing_graph_json(editing), a, b,
                             rs_drawn_graph_find_link(editing->drawn, a, b) < 0);
    rs_recipe_editing_commit_graph(editing, NULL);
}

void rs_graph_edit_set_neighbours(RsRecipeEditing *editing, const char *text, gconstpointer editor)
{
    int node = editing->node, count = (int)editing->drawn->nodes->len;
    g_autofree guint8 *wanted = g_new0(guint8, count);
    g_auto(GStrv) words = g_strsplit_set(text, ", ", -1);
    gint64 other;
    for (char **word = words; *word; word++)
        if (g_ascii_string_to_signed(*word, 10, 0, count - 1, &other, NULL))
            wanted[other] = TRUE;
    for (int i = 0; i < count; i++)
        if (wanted[i] != (rs_drawn_graph_find_link(editing->drawn, node, i) >= 0))
            rs_graph_json_set_linked(rs_recipe_editing_graph_json(editing), node, i, wanted[i]);
    rs_recipe_editing_commit_graph(editing, editor);
}

void rs_graph_edit_drop_key(RsRecipeEditing *editing, const char *name)
{
    g_autofree char *key = *name ? g_strdup(name) : rs_drawn_graph_new_key_name(editing->drawn);
    cJSON *graph = rs_recipe_editing_graph_json(editing);
    if (editing->link >= 0)
        rs_graph_json_set_link(graph, editing->link, "lock", cJSON_CreateString(key));
    else if (rs_recipe_editing_node(editing))
        rs_graph_json_give(graph, editing->node, key);
    rs_recipe_editing_commit_graph(editing, NULL);
}

char *rs_graph_edit_lock_name(const RsRecipeEditing *editing)
{
    g_auto(GStrv) names = rs_drawn_graph_key_names(editing->drawn);
    for (char **name = names; *name; name++) {
        gboolean opens = FALSE;
        RS_ARRAY_EACH (const RsDrawnLink, link, editing->drawn->links)
            opens |= g_strcmp0(link->kind.lock, *name) == 0;
        if (!opens)
            return g_strdup(*name);
    }
    return rs_drawn_graph_new_key_name(editing->drawn);
}

void rs_graph_edit_set_spent(RsRecipeEditing *editing, const char *name, gboolean spent)
{
    int node = editing->node, link = editing->link;
    rs_recipe_json_set_spent(editing->document->json, editing->level, name, spent);
    rs_recipe_editing_restructure(editing, editing->level);
    if (link >= 0)
        rs_recipe_editing_set_link(editing, link);
    else
        rs_recipe_editing_set_node(editing, node);
}

void rs_graph_edit_add_graph(RsRecipeEditing *editing)
{
    cJSON *level = rs_recipe_editing_level_json(editing);
    int count = rs_recipe_json_graph_count(level);
    rs_recipe_json_add_graph(level, editing->graph);
    rs_recipe_editing_restructure(editing, editing->level);
    rs_recipe_editing_set_graph(editing, count);
}
