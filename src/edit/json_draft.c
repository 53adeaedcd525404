#include "edit/json_draft.h"

#include "base/error.h"
#include "base/file.h"
#include "edit/json_splice.h"

RsJsonDraft *rs_json_draft_new(const char *path, cJSON *json)
{
    RsJsonDraft *draft = g_new0(RsJsonDraft, 1);
    draft->path = g_strdup(path);
    draft->json = json;
    rs_json_history_start(&draft->history, json);
    rs_json_history_mark_saved(&draft->history, json);
    return draft;
}

static cJSON *parse_object(const char *text, const char *path, GError **error)
{
    g_autoptr(RsJsonFile) file = rs_json_parse(text, strlen(text), path, error);
    if (!file || !rs_json_check_object(rs_json_root(file), NULL, error))
        return NULL;
    return cJSON_Duplicate(rs_json_root(file).node, TRUE);
}

RsJsonDraft *rs_json_draft_open(const char *path, GError **error)
{
    gsize size = 0;
    RsEncoding encoding = RS_ENCODING_UTF8;
    g_autofree char *bytes = rs_file_read(path, &size, error);
    g_autofree char *text =
        bytes ? rs_text_decode(bytes, size, path, &encoding, NULL, error) : NULL;
    cJSON *json = text ? parse_object(text, path, error) : NULL;
    if (!json)
        return NULL;
    RsJsonDraft *draft = rs_json_draft_new(path, json);
    draft->text = g_steal_pointer(&text);
    draft->encoding = encoding;
    return draft;
}

void rs_json_draft_free(RsJsonDraft *draft)
{
    if (!draft)
        return;
    rs_json_history_clear(&draft->history);
    cJSON_Delete(draft->json);
    g_free(draft->text);
    g_free(draft->path);
    g_free(draft);
}

gboolean rs_json_draft_commit(RsJsonDraft *draft, gconstpointer editor)
{
    return rs_json_history_add(&draft->history, draft->json, editor);
}

gboolean rs_json_draft_is_outdated(const RsJsonDraft *draft)
{
    g_autofree char *text = rs_text_load(draft->path, NULL, NULL);
    return g_file_test(draft->path, G_FILE_TEST_EXISTS) && g_strcmp0(text, draft->text) != 0;
}

gboolean rs_json_draft_save(RsJsonDraft *draft, GError **error)
{
    if (!draft->warned && (draft->overtaken || rs_json_draft_is_outdated(draft))) {
        draft->warned = TRUE;
        return rs_error_at(error, draft->path, 0, 0,
                           "another program has changed it; save again to write over that");
    }
    g_autofree char *text =
        draft->text ? rs_json_splice(draft->text, draft->json) : rs_json_print(draft->json);
    g_autoptr(GBytes) bytes = rs_text_encode(text, strlen(text), draft->encoding);
    if (!rs_file_save(draft->path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error))
        return FALSE;
    g_free(draft->text);
    draft->text = g_steal_pointer(&text);
    rs_json_history_mark_saved(&draft->history, draft->json);
    draft->warned = draft->overtaken = FALSE;
    return TRUE;
}
