#include "session/theme/theme_document.h"

#include "io/file.h"
#include "session/theme/theme_json.h"
#include "theme/extends.h"

/* The sheets' paths become absolute, since they were written for another folder. */
static cJSON *read_ancestor(const char *path)
{
    g_auto(RsJsonOriginal) original = {0};
    cJSON *json = rs_json_original_load(&original, path, NULL);
    const cJSON *sheets = cJSON_GetObjectItem(json, "sheets");
    for (cJSON *sheet = sheets ? sheets->child : NULL; sheet; sheet = sheet->next) {
        const char *written = rs_theme_json_text(sheet, "image");
        g_autofree char *image = rs_file_beside(path, written ? written : "");
        g_autofree char *whole = g_canonicalize_filename(image, NULL);
        rs_json_set(sheet, "image", cJSON_CreateString(whole));
    }
    return json;
}

/* A theme's files begin with its own and those that it extends, nearest first. */
static GPtrArray *read_ancestors(const RsTheme *theme, const cJSON *child)
{
    GPtrArray *ancestors = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    for (guint i = 1; i < theme->files->len && cJSON_GetObjectItem(child, "extends"); i++) {
        child = read_ancestor(theme->files->pdata[i]);
        g_ptr_array_add(ancestors, (gpointer)child);
    }
    return ancestors;
}

void rs_theme_document_compile(RsThemeDocument *document)
{
    g_clear_error(&document->error);
    const char *state = rs_json_history_text(&document->history);
    RsTheme *theme = rs_theme_parse(state, strlen(state), document->path, &document->error);
    if (theme) {
        g_clear_pointer(&document->theme, rs_theme_unref);
        document->theme = theme;
        cJSON_Delete(document->inherited);
        g_clear_pointer(&document->ancestors, g_ptr_array_unref);
        document->ancestors = read_ancestors(theme, document->json);
        document->inherited = rs_extends_flatten(NULL, document->ancestors);
    }
    cJSON_Delete(document->view);
    document->view = rs_extends_flatten(document->json, document->ancestors);
}

/* Takes `json`. */
static RsThemeDocument *new_document(const char *path, cJSON *json)
{
    RsThemeDocument *document = g_new0(RsThemeDocument, 1);
    document->path = g_canonicalize_filename(path, NULL);
    document->json = json;
    rs_json_history_start(&document->history, json);
    document->made_tiles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return document;
}

RsThemeDocument *rs_theme_document_open(const char *path, GError **error)
{
    RsJsonOriginal original = {0};
    g_autoptr(RsTheme) theme = rs_theme_load(path, error);
    cJSON *json = theme ? rs_json_original_load(&original, path, error) : NULL;
    if (!json)
        return NULL;
    RsThemeDocument *document = new_document(path, json);
    document->original = original;
    rs_json_history_mark_saved(&document->history, document->json);
    document->theme = g_steal_pointer(&theme);
    rs_theme_document_compile(document);
    return document;
}

RsThemeDocument *rs_theme_document_new(const char *name, const char *root)
{
    g_autofree char *path = g_build_filename(root, RS_THEMES_FOLDER, "new", RS_THEME_FILE, NULL);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", 1);
    cJSON_AddStringToObject(json, "name", name);
    RsThemeDocument *document = new_document(path, json);
    rs_theme_document_compile(document);
    return document;
}

void rs_theme_document_free(RsThemeDocument *document)
{
    if (!document)
        return;
    g_free(document->path);
    rs_json_original_clear(&document->original);
    cJSON_Delete(document->json);
    g_clear_pointer(&document->ancestors, g_ptr_array_unref);
    cJSON_Delete(document->inherited);
    cJSON_Delete(document->view);
    rs_theme_unref(document->theme);
    g_clear_error(&document->error);
    rs_json_history_clear(&document->history);
    g_hash_table_unref(document->made_tiles);
    g_free(document);
}

/* Whether `name` stands where a tile can: as the value of "tile", or under "roles" or "slots". */
static gboolean names_tile(const cJSON *value, const char *name, gboolean in_choice)
{
    if (in_choice && g_strcmp0(cJSON_GetStringValue(value), name) == 0)
        return TRUE;
    for (const cJSON *child = value ? value->child : NULL; child; child = child->next) {
        const char *key = child->string ? child->string : "";
        gboolean opens = !g_ascii_strcasecmp(key, "tile") || !g_ascii_strcasecmp(key, "roles") ||
                         !g_ascii_strcasecmp(key, "slots");
        if ((in_choice && g_str_equal(key, name)) || names_tile(child, name, in_choice || opens))
            return TRUE;
    }
    return FALSE;
}

static void drop_unused_tiles(RsThemeDocument *document)
{
    GHashTableIter made;
    g_hash_table_iter_init(&made, document->made_tiles);
    for (gpointer name; g_hash_table_iter_next(&made, &name, NULL);)
        if (!names_tile(document->json, name, FALSE))
            cJSON_DeleteItemFromObjectCaseSensitive(cJSON_GetObjectItem(document->json, "tiles"),
                                                    name);
}

void rs_theme_document_commit(RsThemeDocument *document)
{
    drop_unused_tiles(document);
    if (rs_json_history_add(&document->history, document->json, NULL))
        rs_theme_document_compile(document);
}

void rs_theme_document_step(RsThemeDocument *document, int steps)
{
    if (rs_json_history_step(&document->history, steps, &document->json))
        rs_theme_document_compile(document);
}

void rs_theme_document_set_name(RsThemeDocument *document, const char *name)
{
    if (!*name || g_str_equal(name, document->theme->name))
        return;
    rs_json_set(document->json, "name", cJSON_CreateString(name));
    rs_theme_document_commit(document);
}

const cJSON *rs_theme_document_entry(const RsThemeDocument *document, const char *section,
                                     const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItem(document->view, section), name);
}

cJSON *rs_theme_document_own_entry(RsThemeDocument *document, const char *section, const char *name)
{
    cJSON *entries = rs_theme_json_object(document->json, section);
    cJSON *own = cJSON_GetObjectItemCaseSensitive(entries, name);
    if (!own)
        own = cJSON_AddObjectToObject(entries, name);
    const cJSON *counting = rs_theme_document_entry(document, section, name);
    for (const cJSON *member = counting ? counting->child : NULL; member; member = member->next)
        if (!cJSON_GetObjectItem(own, member->string))
            cJSON_AddItemToObject(own, member->string, cJSON_Duplicate(member, TRUE));
    return own;
}

char *rs_theme_document_free_name(const RsThemeDocument *document, const char *section,
                                  const char *stem)
{
    const cJSON *taken = cJSON_GetObjectItem(document->view, section);
    char *name = g_strdup(stem);
    for (int number = 2; cJSON_IsArray(taken) ? rs_theme_json_find_named(taken, name) != NULL
                                              : cJSON_GetObjectItem(taken, name) != NULL;
         number++) {
        g_free(name);
        name = g_strdup_printf("%s-%d", stem, number);
    }
    return name;
}
