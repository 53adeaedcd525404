#include "session/theme/theme_stash.h"

#include "session/theme/theme_json.h"

#include <glib/gstdio.h>

static char *stash_path(const char *root)
{
    g_autofree char *whole = g_canonicalize_filename(root, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    g_autofree char *name = g_strdup_printf("%.16s.json", digest);
    return g_build_filename(g_get_user_state_dir(), "roomsmith", "theme-drafts", name, NULL);
}

void rs_theme_stash_drop(const char *root)
{
    g_autofree char *path = stash_path(root);
    g_unlink(path);
}

gboolean rs_theme_stash_put(const RsThemeDocument *document, const char *root, GError **error)
{
    if (!rs_json_history_is_unsaved(&document->history)) {
        rs_theme_stash_drop(root);
        return TRUE;
    }
    g_autofree char *path = stash_path(root);
    g_autoptr(cJSON) stash = cJSON_CreateObject();
    cJSON_AddNumberToObject(stash, "format", 1);
    if (document->original.text) {
        cJSON_AddStringToObject(stash, "file", document->path);
        cJSON_AddStringToObject(stash, "saved", document->overtaken ? "" : document->history.saved);
    }
    cJSON_AddItemToObject(stash, "theme", cJSON_Duplicate(document->json, TRUE));
    return rs_json_save(stash, path, error);
}

RsThemeDocument *rs_theme_stash_get(const char *root)
{
    g_autofree char *path = stash_path(root);
    g_autoptr(RsJsonFile) stash = rs_json_load(path, NULL);
    if (!stash || !rs_json_check_format(rs_json_root(stash), 1, NULL))
        return NULL;
    const cJSON *json = cJSON_GetObjectItem(rs_json_root(stash).node, "theme");
    if (!cJSON_IsObject(json))
        return NULL;
    const char *file = rs_theme_json_text(rs_json_root(stash).node, "file");
    RsThemeDocument *document =
        file ? rs_theme_document_open(file, NULL) : rs_theme_document_new("Theme", root);
    if (!document)
        return NULL;
    const char *saved = rs_theme_json_text(rs_json_root(stash).node, "saved");
    document->overtaken = saved && g_strcmp0(saved, document->history.saved) != 0;
    cJSON_Delete(document->json);
    document->json = cJSON_Duplicate(json, TRUE);
    rs_theme_document_commit(document);
    if (!file)
        rs_json_history_forget(&document->history);
    return document;
}
