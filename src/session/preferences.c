#include "session/preferences.h"

#include "io/json.h"

#define PREFERENCES_FORMAT 1

static const struct {
    const char *key;
    glong offset;
} flags[] =
    {
        {"maximized", G_STRUCT_OFFSET(RsPreferences, maximized)},
        {"sidebar", G_STRUCT_OFFSET(RsPreferences, sidebar)},
        {"grid", G_STRUCT_OFFSET(RsPreferences, grid)},
        {"colliders", G_STRUCT_OFFSET(RsPreferences, colliders)},
        {"welcomed", G_STRUCT_OFFSET(RsPreferences, welcomed)},
},
  texts[] = {
      {"view", G_STRUCT_OFFSET(RsPreferences, view)},
      {"style", G_STRUCT_OFFSET(RsPreferences, style)},
      {"theme", G_STRUCT_OFFSET(RsPreferences, theme)},
};

static void read_members(RsPreferences *preferences, RsJson root)
{
    rs_json_read_int(rs_json_get(root, "width"), 320, 16384, &preferences->width, NULL);
    rs_json_read_int(rs_json_get(root, "height"), 240, 16384, &preferences->height, NULL);
    rs_json_read_int(rs_json_get(root, "palette"), 0, 16384, &preferences->palette_height, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++)
        rs_json_read_bool(rs_json_get(root, flags[i].key),
                          G_STRUCT_MEMBER_P(preferences, flags[i].offset), NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        rs_json_read_copy(rs_json_get(root, texts[i].key),
                          G_STRUCT_MEMBER_P(preferences, texts[i].offset), NULL);
    preferences->room = rs_json_path_value(rs_json_get(root, "room"));
    RS_JSON_EACH (item, rs_json_get(root, "recent")) {
        char *folder =
            preferences->recent->len < RS_PREFERENCES_MAX_RECENT ? rs_json_path_value(item) : NULL;
        if (folder)
            g_ptr_array_add(preferences->recent, folder);
    }
}

RsPreferences *rs_preferences_load(const char *path)
{
    RsPreferences *preferences = g_new(RsPreferences, 1);
    *preferences = (RsPreferences){.width = 1280,
                                   .height = 720,
                                   .sidebar = TRUE,
                                   .view = g_strdup("finished"),
                                   .style = g_strdup("system"),
                                   .recent = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(RsJsonFile) file = rs_json_load(path, NULL);
    if (file && !rs_json_check_format(rs_json_root(file), PREFERENCES_FORMAT, NULL))
        return preferences;
    preferences->path = g_strdup(path);
    if (file)
        read_members(preferences, rs_json_root(file));
    return preferences;
}

gboolean rs_preferences_save(const RsPreferences *preferences, GError **error)
{
    if (!preferences->path)
        return TRUE;
    g_autoptr(cJSON) root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "format", PREFERENCES_FORMAT);
    cJSON_AddNumberToObject(root, "width", preferences->width);
    cJSON_AddNumberToObject(root, "height", preferences->height);
    if (preferences->palette_height)
        cJSON_AddNumberToObject(root, "palette", preferences->palette_height);
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++)
        cJSON_AddBoolToObject(root, flags[i].key,
                              G_STRUCT_MEMBER(gboolean, preferences, flags[i].offset));
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        const char *text = G_STRUCT_MEMBER(char *, preferences, texts[i].offset);
        if (text && g_utf8_validate(text, -1, NULL))
            cJSON_AddStringToObject(root, texts[i].key, text);
    }
    rs_json_set(root, "room", rs_json_new_path(preferences->room));
    cJSON *recent = cJSON_AddArrayToObject(root, "recent");
    for (guint i = 0; i < preferences->recent->len; i++)
        cJSON_AddItemToArray(recent, rs_json_new_path(preferences->recent->pdata[i]));
    return rs_json_save(root, preferences->path, error);
}

void rs_preferences_free(RsPreferences *preferences)
{
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(G_STRUCT_MEMBER(char *, preferences, texts[i].offset));
    g_free(preferences->room);
    g_free(preferences->path);
    g_ptr_array_unref(preferences->recent);
    g_free(preferences);
}

void rs_preferences_add_recent(RsPreferences *preferences, const char *folder)
{
    char *copy = g_strdup(folder);
    guint index = 0;
    if (g_ptr_array_find_with_equal_func(preferences->recent, copy, g_str_equal, &index))
        g_ptr_array_remove_index(preferences->recent, index);
    g_ptr_array_insert(preferences->recent, 0, copy);
    if (preferences->recent->len > RS_PREFERENCES_MAX_RECENT)
        g_ptr_array_set_size(preferences->recent, RS_PREFERENCES_MAX_RECENT);
}
