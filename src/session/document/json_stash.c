#include "session/document/json_stash.h"

#include <glib/gstdio.h>

#define NEWEST_FORMAT 1

char *rs_json_stash_path(const char *path)
{
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA1, path, -1);
    return g_build_filename(g_get_user_state_dir(), "roomsmith", "json-drafts", name, NULL);
}

void rs_json_stash_drop(const RsJsonDocument *document)
{
    g_autofree char *path = rs_json_stash_path(document->path);
    g_autoptr(RsJsonFile) file = rs_json_load(path, NULL);
    if (file && rs_json_check_format(rs_json_root(file), NEWEST_FORMAT, NULL))
        g_remove(path);
}

gboolean rs_json_stash_put(const RsJsonDocument *document, GError **error)
{
    if (!rs_json_history_is_unsaved(&document->history)) {
        rs_json_stash_drop(document);
        return TRUE;
    }
    g_autofree char *path = rs_json_stash_path(document->path);
    g_autoptr(cJSON) copy = cJSON_CreateObject();
    cJSON_AddNumberToObject(copy, "format", NEWEST_FORMAT);
    cJSON_AddStringToObject(copy, "saved", document->history.saved);
    cJSON_AddItemToObject(copy, "unsaved", cJSON_Duplicate(document->json, TRUE));
    return rs_json_save(copy, path, error);
}

gboolean rs_json_stash_restore(RsJsonDocument *document)
{
    g_autofree char *path = rs_json_stash_path(document->path);
    g_autoptr(RsJsonFile) file = rs_json_load(path, NULL);
    if (!file || !rs_json_check_format(rs_json_root(file), NEWEST_FORMAT, NULL))
        return FALSE;
    const cJSON *unsaved = rs_json_get(rs_json_root(file), "unsaved").node;
    if (!cJSON_IsObject(unsaved))
        return FALSE;
    const char *saved = cJSON_GetStringValue(rs_json_get(rs_json_root(file), "saved").node);
    document->overtaken = document->original.text && g_strcmp0(saved, document->history.saved) != 0;
    cJSON_Delete(document->json);
    document->json = cJSON_Duplicate(unsaved, TRUE);
    return rs_json_document_commit(document, NULL);
}
