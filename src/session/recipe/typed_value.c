#include "session/recipe/typed_value.h"

#include "session/recipe/recipe_json.h"

cJSON *rs_typed_number_read(const char *text)
{
    g_autofree char *stripped = g_strstrip(g_strdup(text));
    g_autofree char *dotted = g_strdelimit(g_strdup(stripped), ",", '.');
    char *end = NULL;
    double number = g_ascii_strtod(dotted, &end);
    if (!*stripped)
        return NULL;
    return !*end && ABS(number) < 1e15 ? cJSON_CreateNumber(number) : cJSON_CreateString(stripped);
}

char *rs_typed_number_print(const cJSON *value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (cJSON_IsBool(value))
        return g_strdup(cJSON_IsTrue(value) ? "true" : "false");
    if (cJSON_IsNumber(value))
        return g_strdup(g_ascii_formatd(text, sizeof text, "%.15g", value->valuedouble));
    return rs_recipe_json_join(value);
}

static cJSON *read_condition(const char *text)
{
    if (!*text || g_str_equal(text, "true") || g_str_equal(text, "false"))
        return cJSON_CreateBool(*text != 'f');
    gboolean is_range = strstr(text, "..") != NULL;
    g_auto(GStrv) parts = g_strsplit(text, is_range ? ".." : "|", -1);
    if (!parts[1])
        return rs_typed_number_read(text);
    cJSON *list = cJSON_CreateArray();
    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part))
            cJSON_AddItemToArray(list, is_range ? rs_typed_number_read(*part)
                                                : cJSON_CreateString(*part));
    return list;
}

cJSON *rs_typed_where_read(const char *text)
{
    g_auto(GStrv) conditions = rs_recipe_json_split(text);
    cJSON *where = *conditions ? cJSON_CreateObject() : NULL;
    for (char **condition = conditions; *condition; condition++) {
        g_auto(GStrv) sides = g_strsplit(*condition, "=", 2);
        rs_json_set(where, g_strstrip(sides[0]),
                    read_condition(sides[1] ? g_strstrip(sides[1]) : ""));
    }
    return where;
}

char *rs_typed_where_print(const cJSON *where)
{
    GString *text = g_string_new(NULL);
    for (const cJSON *field = cJSON_IsObject(where) ? where->child : NULL; field;
         field = field->next) {
        g_string_append_printf(text, "%s%s=", text->len ? ", " : "", field->string);
        const cJSON *first = cJSON_IsArray(field) ? field->child : field;
        for (const cJSON *item = first; item; item = item == field ? NULL : item->next) {
            g_autofree char *value = rs_typed_number_print(item);
            if (item != first)
                g_string_append(text, cJSON_IsNumber(item) ? ".." : "|");
            g_string_append(text, value);
        }
    }
    return g_string_free(text, FALSE);
}
