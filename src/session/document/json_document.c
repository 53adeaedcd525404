#include "session/document/json_document.h"

#include "base/error.h"

RsJsonDocument *rs_json_document_new(const char *path, cJSON *json)
{
    RsJsonDocument *document = g_new0(RsJsonDocument, 1);
    document->path = g_strdup(path);
    document->json = json;
    rs_json_history_start(&document->history, json);
    rs_json_history_mark_saved(&document->history, json);
    return document;
}

RsJsonDocument *rs_json_document_open(const char *path, GError **error)
{
    RsJsonOriginal original = {0};
    cJSON *json = rs_json_original_load(&original, path, error);
    if (!json)
        return NULL;
    RsJsonDocument *document = rs_json_document_new(path, json);
    document->original = original;
    return document;
}

void rs_json_document_free(RsJsonDocument *document)
{
    if (!document)
        return;
    rs_json_history_clear(&document->history);
    cJSON_Delete(document->json);
    rs_json_original_clear(&document->original);
    g_free(document->path);
    g_free(document);
}

gboolean rs_json_document_commit(RsJsonDocument *document, gconstpointer editor)
{
    return rs_json_history_add(&document->history, document->json, editor);
}

gboolean rs_json_document_save(RsJsonDocument *document, GError **error)
{
    if (!document->warned && (document->overtaken ||
                              rs_json_original_is_outdated(&document->original, document->path))) {
        document->warned = TRUE;
        return rs_error_at(error, document->path, 0, 0,
                           "another program has changed it; save again to write over that");
    }
    if (!rs_json_original_save(&document->original, document->json, document->path, error))
        return FALSE;
    rs_json_history_mark_saved(&document->history, document->json);
    document->warned = document->overtaken = FALSE;
    return TRUE;
}
