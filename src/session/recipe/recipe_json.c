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

char *rs_recipe_json_join(const cJSON *value)
{
    GString *text = g_string_new(cJSON_GetStringValue(value));
    for (const cJSON *item = cJSON_IsArray(value) ? value->child : NULL; item; item = item->next)
        if (cJSON_IsString(item))
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", item->valuestring);
    return g_string_free(text, FALSE);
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
