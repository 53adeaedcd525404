#include "edit/json_stash.h"

#include <glib/gstdio.h>

#define NEWEST_FORMAT 1

char *rs_json_stash_path(const char *path)
{
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA1, path, -1);
    return g_build_filename(g_get_user_state_dir(), "roomsmith", "json-drafts", name, NULL);
}

void rs_json_stash_drop(const RsJsonDraft *draft)
{
    g_autofree char *path = rs_json_stash_path(draft->path);
    g_autoptr(RsJsonFile) file = rs_json_load(path, NULL);
    if (file && rs_json_check_format(rs_json_root(file), NEWEST_FORMAT, NULL))
        g_remove(path);
}

gboolean rs_json_stash_put(const RsJsonDraft *draft, GError **error)
{
    if (!rs_json_history_is_unsaved(&draft->history)) {
        rs_json_stash_drop(draft);
        return TRUE;
    }
    g_autofree char *path = rs_json_stash_path(draft->path);
    g_autoptr(cJSON) copy = cJSON_CreateObject();
    cJSON_AddNumberToObject(copy, "format", NEWEST_FORMAT);
    cJSON_AddStringToObject(copy, "saved", draft->history.saved);
    cJSON_AddItemToObject(copy, "unsaved", cJSON_Duplicate(draft->json, TRUE));
    return rs_json_save(copy, path, error);
}

gboolean rs_json_stash_restore(RsJsonDraft *draft)
{
    g_autofree char *path = rs_json_stash_path(draft->path);
    g_autoptr(RsJsonFile) file = rs_json_load(path, NULL);
    if (!file || !rs_json_check_format(rs_json_root(file), NEWEST_FORMAT, NULL))
        return FALSE;
    const cJSON *unsaved = rs_json_get(rs_json_root(file), "unsaved").node;
    if (!cJSON_IsObject(unsaved))
        return FALSE;
    const char *saved = cJSON_GetStringValue(rs_json_get(rs_json_root(file), "saved").node);
    draft->overtaken = draft->original.text && g_strcmp0(saved, draft->history.saved) != 0;
    cJSON_Delete(draft->json);
    draft->json = cJSON_Duplicate(unsaved, TRUE);
    return rs_json_draft_commit(draft, NULL);
}
