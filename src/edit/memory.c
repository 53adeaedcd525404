#include "edit/memory.h"

#include "base/json.h"

#define MEMORY_FORMAT 1

static const struct {
    const char *key;
    glong offset;
} flags[] =
    {
        {"maximized", G_STRUCT_OFFSET(RsMemory, maximized)},
        {"sidebar", G_STRUCT_OFFSET(RsMemory, sidebar)},
        {"grid", G_STRUCT_OFFSET(RsMemory, grid)},
        {"colliders", G_STRUCT_OFFSET(RsMemory, colliders)},
        {"welcomed", G_STRUCT_OFFSET(RsMemory, welcomed)},
},
  texts[] = {
      {"view", G_STRUCT_OFFSET(RsMemory, view)},
      {"style", G_STRUCT_OFFSET(RsMemory, style)},
      {"theme", G_STRUCT_OFFSET(RsMemory, theme)},
};

void rs_memory_set_text(char **field, const char *text)
{
    char *copy = g_strdup(text);
    g_free(*field);
    *field = copy;
}

/* Paths are kept as URIs, since a file's name need not be UTF-8. */
static char *read_path(RsJson value)
{
    const char *uri = "";
    rs_json_read_string(value, &uri, NULL);
    return g_filename_from_uri(uri, NULL, NULL);
}

static cJSON *print_path(const char *path)
{
    g_autofree char *uri = path ? g_filename_to_uri(path, NULL, NULL) : NULL;
    return uri ? cJSON_CreateString(uri) : NULL;
}

static void read_members(RsMemory *memory, RsJson root)
{
    rs_json_read_int(rs_json_get(root, "width"), 320, 16384, &memory->width, NULL);
    rs_json_read_int(rs_json_get(root, "height"), 240, 16384, &memory->height, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++)
        rs_json_read_bool(rs_json_get(root, flags[i].key),
                          G_STRUCT_MEMBER_P(memory, flags[i].offset), NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        const char *text = NULL;
        if (rs_json_read_string(rs_json_get(root, texts[i].key), &text, NULL) && text)
            rs_memory_set_text(G_STRUCT_MEMBER_P(memory, texts[i].offset), text);
    }
    memory->room = read_path(rs_json_get(root, "room"));
    RS_JSON_EACH (item, rs_json_get(root, "recent")) {
        char *folder = memory->recent->len < RS_MEMORY_MAX_RECENT ? read_path(item) : NULL;
        if (folder)
            g_ptr_array_add(memory->recent, folder);
    }
}

RsMemory *rs_memory_load(const char *path)
{
    RsMemory *memory = g_new(RsMemory, 1);
    *memory = (RsMemory){.width = 1280,
                         .height = 720,
                         .sidebar = TRUE,
                         .view = g_strdup("finished"),
                         .style = g_strdup("system"),
                         .recent = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(RsJsonFile) file = rs_json_load(path, NULL);
    if (file && !rs_json_check_format(rs_json_root(file), MEMORY_FORMAT, NULL))
        return memory;
    memory->path = g_strdup(path);
    if (file)
        read_members(memory, rs_json_root(file));
    return memory;
}

gboolean rs_memory_save(const RsMemory *memory, GError **error)
{
    if (!memory->path)
        return TRUE;
    g_autoptr(cJSON) root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "format", MEMORY_FORMAT);
    cJSON_AddNumberToObject(root, "width", memory->width);
    cJSON_AddNumberToObject(root, "height", memory->height);
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++)
        cJSON_AddBoolToObject(root, flags[i].key,
                              G_STRUCT_MEMBER(gboolean, memory, flags[i].offset));
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        const char *text = G_STRUCT_MEMBER(char *, memory, texts[i].offset);
        if (text && g_utf8_validate(text, -1, NULL))
            cJSON_AddStringToObject(root, texts[i].key, text);
    }
    rs_json_set(root, "room", print_path(memory->room));
    cJSON *recent = cJSON_AddArrayToObject(root, "recent");
    for (guint i = 0; i < memory->recent->len; i++)
        cJSON_AddItemToArray(recent, print_path(memory->recent->pdata[i]));
    return rs_json_save(root, memory->path, error);
}

void rs_memory_free(RsMemory *memory)
{
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(G_STRUCT_MEMBER(char *, memory, texts[i].offset));
    g_free(memory->room);
    g_free(memory->path);
    g_ptr_array_unref(memory->recent);
    g_free(memory);
}

void rs_memory_add_recent(RsMemory *memory, const char *folder)
{
    char *copy = g_strdup(folder);
    guint index = 0;
    if (g_ptr_array_find_with_equal_func(memory->recent, copy, g_str_equal, &index))
        g_ptr_array_remove_index(memory->recent, index);
    g_ptr_array_insert(memory->recent, 0, copy);
    if (memory->recent->len > RS_MEMORY_MAX_RECENT)
        g_ptr_array_set_size(memory->recent, RS_MEMORY_MAX_RECENT);
}
