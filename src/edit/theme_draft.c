#include "edit/theme_draft.h"

#include "base/file.h"
#include "edit/theme_json.h"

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
static void inherit_from(RsThemeDraft *draft, const cJSON *child, guint file)
{
    if (!cJSON_GetObjectItem(child, "extends") || file == draft->theme->files->len)
        return;
    g_autoptr(cJSON) ancestor = read_ancestor(draft->theme->files->pdata[file]);
    inherit_from(draft, ancestor, file + 1);
    if (cJSON_IsObject(ancestor))
        rs_theme_json_extend(draft->inherited, ancestor);
}

void rs_theme_draft_compile(RsThemeDraft *draft)
{
    g_clear_error(&draft->error);
    const char *state = rs_json_history_text(&draft->history);
    RsTheme *theme = rs_theme_parse(state, strlen(state), draft->path, &draft->error);
    if (theme) {
        g_clear_pointer(&draft->theme, rs_theme_unref);
        draft->theme = theme;
        cJSON_Delete(draft->inherited);
        draft->inherited = cJSON_CreateObject();
        inherit_from(draft, draft->json, 1);
    }
    cJSON_Delete(draft->view);
    draft->view = draft->inherited ? cJSON_Duplicate(draft->inherited, TRUE) : cJSON_CreateObject();
    rs_theme_json_extend(draft->view, draft->json);
}

/* Takes `json`. */
static RsThemeDraft *new_draft(const char *path, cJSON *json)
{
    RsThemeDraft *draft = g_new0(RsThemeDraft, 1);
    draft->path = g_canonicalize_filename(path, NULL);
    draft->json = json;
    rs_json_history_start(&draft->history, json);
    draft->made_tiles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return draft;
}

RsThemeDraft *rs_theme_draft_open(const char *path, GError **error)
{
    RsJsonOriginal original = {0};
    g_autoptr(RsTheme) theme = rs_theme_load(path, error);
    cJSON *json = theme ? rs_json_original_load(&original, path, error) : NULL;
    if (!json)
        return NULL;
    RsThemeDraft *draft = new_draft(path, json);
    draft->original = original;
    rs_json_history_mark_saved(&draft->history, draft->json);
    draft->theme = g_steal_pointer(&theme);
    rs_theme_draft_compile(draft);
    return draft;
}

RsThemeDraft *rs_theme_draft_new(const char *name, const char *root)
{
    g_autofree char *path = g_build_filename(root, RS_THEMES_FOLDER, "new", RS_THEME_FILE, NULL);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", 1);
    cJSON_AddStringToObject(json, "name", name);
    RsThemeDraft *draft = new_draft(path, json);
    rs_theme_draft_compile(draft);
    return draft;
}

void rs_theme_draft_free(RsThemeDraft *draft)
{
    if (!draft)
        return;
    g_free(draft->path);
    rs_json_original_clear(&draft->original);
    cJSON_Delete(draft->json);
    cJSON_Delete(draft->inherited);
    cJSON_Delete(draft->view);
    rs_theme_unref(draft->theme);
    g_clear_error(&draft->error);
    rs_json_history_clear(&draft->history);
    g_hash_table_unref(draft->made_tiles);
    g_free(draft);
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

static void drop_unused_tiles(RsThemeDraft *draft)
{
    GHashTableIter made;
    g_hash_table_iter_init(&made, draft->made_tiles);
    for (gpointer name; g_hash_table_iter_next(&made, &name, NULL);)
        if (!names_tile(draft->json, name, FALSE))
            cJSON_DeleteItemFromObjectCaseSensitive(cJSON_GetObjectItem(draft->json, "tiles"),
                                                    name);
}

void rs_theme_draft_commit(RsThemeDraft *draft)
{
    drop_unused_tiles(draft);
    if (rs_json_history_add(&draft->history, draft->json, NULL))
        rs_theme_draft_compile(draft);
}

void rs_theme_draft_step(RsThemeDraft *draft, int steps)
{
    if (rs_json_history_step(&draft->history, steps, &draft->json))
        rs_theme_draft_compile(draft);
}

void rs_theme_draft_set_name(RsThemeDraft *draft, const char *name)
{
    if (!*name || g_str_equal(name, draft->theme->name))
        return;
    rs_json_set(draft->json, "name", cJSON_CreateString(name));
    rs_theme_draft_commit(draft);
}

const cJSON *rs_theme_draft_entry(const RsThemeDraft *draft, const char *section, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItem(draft->view, section), name);
}

cJSON *rs_theme_draft_own_entry(RsThemeDraft *draft, const char *section, const char *name)
{
    cJSON *entries = rs_theme_json_object(draft->json, section);
    cJSON *own = cJSON_GetObjectItemCaseSensitive(entries, name);
    if (!own)
        own = cJSON_AddObjectToObject(entries, name);
    const cJSON *counting = rs_theme_draft_entry(draft, section, name);
    for (const cJSON *member = counting ? counting->child : NULL; member; member = member->next)
        if (!cJSON_GetObjectItem(own, member->string))
            cJSON_AddItemToObject(own, member->string, cJSON_Duplicate(member, TRUE));
    return own;
}

char *rs_theme_draft_free_name(const RsThemeDraft *draft, const char *section, const char *stem)
{
    const cJSON *taken = cJSON_GetObjectItem(draft->view, section);
    char *name = g_strdup(stem);
    for (int number = 2; cJSON_IsArray(taken) ? rs_theme_json_find_named(taken, name) != NULL
                                              : cJSON_GetObjectItem(taken, name) != NULL;
         number++) {
        g_free(name);
        name = g_strdup_printf("%s-%d", stem, number);
    }
    return name;
}
