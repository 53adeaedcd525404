#include "session/document/old_drafts.h"

#include "io/file.h"
#include "session/recipe/recipe_editing.h"
#include "session/theme/theme_document.h"

static void add_if_there(GHashTable *found, const char *folder, const char *name,
                         const char *recipe)
{
    g_autofree char *file = g_build_filename(folder, name, NULL);
    if (g_file_test(file, G_FILE_TEST_EXISTS))
        g_hash_table_insert(found, g_steal_pointer(&file), g_strdup(recipe));
}

GHashTable *rs_old_drafts_find(const char *state, const RsLibrary *library)
{
    GHashTable *found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, library->root, -1);
    g_autofree char *theme = g_strdup_printf("theme-drafts/%.16s.json", digest);
    add_if_there(found, state, theme, NULL);

    g_autofree char *folder = g_build_filename(state, "json-drafts", NULL);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return found;
    g_autoptr(GPtrArray) recipes = rs_recipe_editing_list(library);
    g_ptr_array_add(recipes, g_canonicalize_filename(RS_DEFAULT_RECIPE, library->folder));
    for (guint i = 0; i < recipes->len; i++) {
        g_autofree char *name =
            g_compute_checksum_for_string(G_CHECKSUM_SHA1, recipes->pdata[i], -1);
        add_if_there(found, folder, name, recipes->pdata[i]);
    }
    return found;
}

/* These drafts hold the JSON that they stem from in place of its checksum. */
static char *find_origin(const char *path, const char *saved)
{
    g_autoptr(GBytes) bytes = rs_file_read_bytes(path, NULL);
    g_autoptr(RsJsonFile) file = bytes ? rs_json_load(path, NULL) : NULL;
    g_autoptr(RsJsonFile) then = saved ? rs_json_parse(saved, strlen(saved), NULL, NULL) : NULL;
    gboolean same =
        file && then && cJSON_Compare(rs_json_root(file).node, rs_json_root(then).node, TRUE);
    return bytes && saved && !same ? g_strdup("unknown") : rs_draft_checksum(bytes);
}

RsDraft *rs_old_draft_load(const char *file, const char *recipe, const char *root, GError **error)
{
    g_autoptr(RsJsonFile) json = rs_json_load(file, error);
    const char *key = recipe ? "unsaved" : "theme", *path = recipe, *saved = NULL;
    if (!json || !rs_json_check_format(rs_json_root(json), 1, error) ||
        !rs_json_require(rs_json_root(json), key, error) ||
        !rs_json_read_string(rs_json_get(rs_json_root(json), "file"), &path, error) ||
        !rs_json_read_string(rs_json_get(rs_json_root(json), "saved"), &saved, error))
        return NULL;
    g_autofree char *whole = g_canonicalize_filename(path ? path : RS_NEW_THEME_FILE, root);
    RsDraft *draft = rs_draft_new(recipe ? "json" : "theme", whole, root);
    draft->origin = find_origin(whole, saved);
    draft->text = rs_json_print(rs_json_get(rs_json_root(json), key).node);
    return draft;
}
