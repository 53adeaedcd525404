#include "model/value.h"

static void clear_value(RsValue *value)
{
    g_free(value->key);
    g_free(value->value);
}

GArray *rs_values_new(void)
{
    return RS_ARRAY_NEW(RsValue, clear_value);
}

GArray *rs_values_copy(const GArray *values)
{
    GArray *copy = g_array_append_vals(rs_values_new(), values->data, values->len);
    RS_ARRAY_EACH (RsValue, value, copy) {
        value->key = g_strdup(value->key);
        value->value = g_strdup(value->value);
    }
    return copy;
}

const char *rs_values_get(const GArray *values, const char *key)
{
    RS_ARRAY_EACH (const RsValue, value, values)
        if (g_str_equal(value->key, key))
            return value->value;
    return NULL;
}

void rs_values_set(GArray *values, const char *key, const char *value)
{
    /* The arguments may borrow from what goes. */
    RsValue fresh = {g_strdup(key), g_strdup(value)};
    guint place = values->len;
    for (guint i = values->len; i-- > 0;)
        if (g_str_equal(g_array_index(values, RsValue, i).key, fresh.key))
            g_array_remove_index(values, place = i);
    if (value)
        g_array_insert_val(values, place, fresh);
    else
        clear_value(&fresh);
}

/* NULL when its quote is not closed, or more than blanks follow it. */
static char *take_item(const char **text)
{
    const char *at = *text + strspn(*text, " \t");
    char quote = *at;
    if (quote != '\'' && quote != '"') {
        *text = at + strcspn(at, ",");
        return g_strchomp(g_strndup(at, *text - at));
    }
    g_autoptr(GString) item = g_string_new(NULL);
    for (at++; *at && (*at != quote || at[1] == quote); at += *at == quote ? 2 : 1)
        g_string_append_c(item, *at);
    if (!*at)
        return NULL;
    *text = at + 1 + strspn(at + 1, " \t");
    return **text && **text != ',' ? NULL : g_string_free(g_steal_pointer(&item), FALSE);
}

GStrv rs_list_split(const char *text)
{
    g_autoptr(GStrvBuilder) items = g_strv_builder_new();
    while (text[strspn(text, " \t")]) {
        g_autofree char *item = take_item(&text);
        if (!item)
            return NULL;
        g_strv_builder_add(items, item);
        text += *text == ',';
    }
    return g_strv_builder_end(items);
}

char *rs_list_join(const char *const *items)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; items[i]; i++) {
        const char *item = items[i];
        gboolean quoted = strchr("'\"", *item) || strchr(item, ',') || g_ascii_isspace(*item) ||
                          g_ascii_isspace(item[strlen(item) - 1]);
        g_string_append(text, i ? ", " : "");
        g_string_append(text, quoted ? "'" : "");
        for (; *item; item++)
            g_string_append_c(quoted && *item == '\'' ? g_string_append_c(text, '\'') : text,
                              *item);
        g_string_append(text, quoted ? "'" : "");
    }
    return g_string_free(text, FALSE);
}
