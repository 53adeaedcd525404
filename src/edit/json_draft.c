#include "edit/json_draft.h"

#include "base/error.h"

RsJsonDraft *rs_json_draft_new(const char *path, cJSON *json)
{
    RsJsonDraft *draft = g_new0(RsJsonDraft, 1);
    draft->path = g_strdup(path);
    draft->json = json;
    rs_json_history_start(&draft->history, json);
    rs_json_history_mark_saved(&draft->history, json);
    return draft;
}

RsJsonDraft *rs_json_draft_open(const char *path, GError **error)
{
    RsJsonOriginal original = {0};
    cJSON *json = rs_json_original_load(&original, path, error);
    if (!json)
        return NULL;
    RsJsonDraft *draft = rs_json_draft_new(path, json);
    draft->original = original;
    return draft;
}

void rs_json_draft_free(RsJsonDraft *draft)
{
    if (!draft)
        return;
    rs_json_history_clear(&draft->history);
    cJSON_Delete(draft->json);
    rs_json_original_clear(&draft->original);
    g_free(draft->path);
    g_free(draft);
}

gboolean rs_json_draft_commit(RsJsonDraft *draft, gconstpointer editor)
{
    return rs_json_history_add(&draft->history, draft->json, editor);
}

gboolean rs_json_draft_save(RsJsonDraft *draft, GError **error)
{
    if (!draft->warned &&
        (draft->overtaken || rs_json_original_is_outdated(&draft->original, draft->path))) {
        draft->warned = TRUE;
        return rs_error_at(error, draft->path, 0, 0,
                           "another program has changed it; save again to write over that");
    }
    if (!rs_json_original_save(&draft->original, draft->json, draft->path, error))
        return FALSE;
    rs_json_history_mark_saved(&draft->history, draft->json);
    draft->warned = draft->overtaken = FALSE;
    return TRUE;
}
