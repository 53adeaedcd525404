#include "session/recipe/recipe_json.h"

cJSON *rs_recipe_json_new(const char *library, const char *theme)
{
    cJSON *recipe = cJSON_CreateObject();
    cJSON_AddNumberToObject(recipe, "format", 1);
    cJSON_AddStringToObject(recipe, "library", library);
    rs_recipe_json_add_level(recipe, -1);
    cJSON_AddStringToObject(rs_recipe_json_level(recipe, 0), "theme", theme);
    return recipe;
}

cJSON *rs_recipe_json_list(cJSON *object, const char *key)
{
    if (!cJSON_IsArray(cJSON_GetObjectItem(object, key)))
        rs_json_set(object, key, cJSON_CreateArray());
    return cJSON_GetObjectItem(object, key);
}

GStrv rs_recipe_json_strings(const cJSON *value)
{
    g_autoptr(GStrvBuilder) strings = g_strv_builder_new();
    if (cJSON_IsString(value))
        g_strv_builder_add(strings, value->valuestring);
    for (const cJSON *item = cJSON_IsArray(value) ? value->child : NULL; item; item = item->next)
        if (cJSON_IsString(item))
            g_strv_builder_add(strings, item->valuestring);
    return g_strv_builder_end(strings);
}

char *rs_recipe_json_join(const cJSON *value)
{
    g_auto(GStrv) strings = rs_recipe_json_strings(value);
    return g_strjoinv(", ", strings);
}

GStrv rs_recipe_json_split(const char *text)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part))
            g_strv_builder_add(kept, *part);
    return g_strv_builder_end(kept);
}

int rs_recipe_json_level_count(const cJSON *recipe)
{
    const cJSON *levels = cJSON_GetObjectItem(recipe, "levels");
    return cJSON_IsArray(levels) ? MIN(cJSON_GetArraySize(levels), RS_RECIPE_MAX_LEVELS) : 0;
}

cJSON *rs_recipe_json_level(const cJSON *recipe, int index)
{
    cJSON *level = cJSON_GetArrayItem(cJSON_GetObjectItem(recipe, "levels"), index);
    return cJSON_IsObject(level) && index < rs_recipe_json_level_count(recipe) ? level : NULL;
}

const cJSON *rs_recipe_json_setting(const cJSON *recipe, int index, const char *key)
{
    const cJSON *own = cJSON_GetObjectItem(rs_recipe_json_level(recipe, index), key);
    return own ? own : cJSON_GetObjectItem(recipe, key);
}

void rs_recipe_json_add_level(cJSON *recipe, int index)
{
    const cJSON *model = rs_recipe_json_level(recipe, index);
    cJSON *levels = rs_recipe_json_list(recipe, "levels");
    cJSON_AddItemToArray(
        levels, model ? cJSON_Duplicate(model, TRUE)
                      : cJSON_Parse("{\"architect\": \"grow\", \"rooms\": 12, \"rotate\": true}"));
    rs_recipe_json_move_level(recipe, cJSON_GetArraySize(levels) - 1, index + 1);
}

void rs_recipe_json_remove_level(cJSON *recipe, int index)
{
    cJSON_DeleteItemFromArray(rs_recipe_json_list(recipe, "levels"), index);
}

void rs_recipe_json_move_level(cJSON *recipe, int from, int to)
{
    cJSON *levels = rs_recipe_json_list(recipe, "levels");
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    while (levels->child)
        g_ptr_array_add(items, cJSON_DetachItemFromArray(levels, 0));
    if ((guint)from < items->len && (guint)to < items->len)
        g_ptr_array_insert(items, to, g_ptr_array_steal_index(items, from));
    for (guint i = 0; i < items->len; i++)
        cJSON_AddItemToArray(levels, items->pdata[i]);
}

static gboolean has_setting(const RsArchitect *architect, const char *key)
{
    for (const RsSetting *const *setting = architect->settings; *setting; setting++)
        if (g_str_equal((*setting)->key, key))
            return TRUE;
    return FALSE;
}

void rs_recipe_json_set_architect(cJSON *level, const RsArchitect *architect)
{
    for (const RsArchitect *const *other = rs_architects; *other; other++)
        for (const RsSetting *const *setting = (*other)->settings; *setting; setting++)
            if (!has_setting(architect, (*setting)->key))
                rs_json_set(level, (*setting)->key, NULL);
    /* A grid's size counts modules, and any other cells. */
    if ((rs_architect_of(level) == &rs_architect_grid) != (architect == &rs_architect_grid))
        rs_json_set(level, "size", NULL);
    rs_json_set(level, "architect", cJSON_CreateString(architect->name));
    if (has_setting(architect, "graph") && !cJSON_HasObjectItem(level, "graph") &&
        !cJSON_HasObjectItem(level, "graphs"))
        rs_json_set(
            level, "graph",
            cJSON_Parse("{\"rooms\": 5, \"links\": [[0, 1], [1, 2], [2, 3], [3, 4], [4, 1]]}"));
}

gboolean rs_recipe_json_is_spent(const cJSON *recipe, int index, const char *name)
{
    g_auto(GStrv) names = rs_recipe_json_strings(rs_recipe_json_setting(recipe, index, "spent"));
    return g_strv_contains((const char *const *)names, name);
}

void rs_recipe_json_set_spent(cJSON *recipe, int index, const char *name, gboolean spent)
{
    g_auto(GStrv) names = rs_recipe_json_strings(rs_recipe_json_setting(recipe, index, "spent"));
    cJSON *list = cJSON_CreateArray();
    for (char **other = names; *other; other++)
        if (!g_str_equal(*other, name))
            cJSON_AddItemToArray(list, cJSON_CreateString(*other));
    if (spent)
        cJSON_AddItemToArray(list, cJSON_CreateString(name));
    /* An empty list is only needed to outdo the recipe's own. */
    if (!list->child && !cJSON_HasObjectItem(recipe, "spent"))
        g_clear_pointer(&list, cJSON_Delete);
    rs_json_set(rs_recipe_json_level(recipe, index), "spent", list);
}

/* NULL unless the level has a list with something in it. */
static cJSON *several_graphs(const cJSON *level)
{
    cJSON *graphs = cJSON_GetObjectItem(level, "graphs");
    return cJSON_IsArray(graphs) && graphs->child ? graphs : NULL;
}

int rs_recipe_json_graph_count(const cJSON *level)
{
    return MAX(cJSON_GetArraySize(several_graphs(level)), 1);
}

cJSON *rs_recipe_json_graph(const cJSON *level, int index)
{
    const cJSON *graphs = several_graphs(level);
    cJSON *graph = graphs ? cJSON_GetArrayItem(graphs, index) : cJSON_GetObjectItem(level, "graph");
    return cJSON_IsObject(graph) ? graph : NULL;
}

cJSON *rs_recipe_json_make_graph(cJSON *level, int index)
{
    if (rs_recipe_json_graph(level, index))
        return rs_recipe_json_graph(level, index);
    cJSON *graph = cJSON_CreateObject();
    if (several_graphs(level)) {
        cJSON_ReplaceItemInArray(several_graphs(level), index, graph);
    } else {
        rs_json_set(level, "graphs", NULL);
        rs_json_set(level, "graph", graph);
    }
    return graph;
}

void rs_recipe_json_add_graph(cJSON *level, int index)
{
    const cJSON *model = rs_recipe_json_make_graph(level, index);
    if (!several_graphs(level))
        cJSON_AddItemToArray(rs_recipe_json_list(level, "graphs"),
                             cJSON_DetachItemFromObject(level, "graph"));
    cJSON_AddItemToArray(several_graphs(level), cJSON_Duplicate(model, TRUE));
}

void rs_recipe_json_remove_graph(cJSON *level, int index)
{
    cJSON_DeleteItemFromArray(several_graphs(level), index);
}
