#include "session/document/draft.h"

#include "base/error.h"
#include "io/file.h"
#include "io/json.h"

#define DRAFT_FORMAT 2

RsDraft *rs_draft_new(const char *kind, const char *path, const char *root)
{
    return g_memdup2(&(RsDraft){g_strdup(kind), g_strdup(path), g_strdup(root)}, sizeof(RsDraft));
}

void rs_draft_free(RsDraft *draft)
{
    g_free(draft->kind);
    g_free(draft->path);
    g_free(draft->root);
    g_free(draft->origin);
    g_free(draft->text);
    g_free(draft->markers);
    g_free(draft);
}

char *rs_draft_checksum(GBytes *bytes)
{
    return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : g_strdup("");
}

RsDraft *rs_draft_load(const char *file, GError **error)
{
    g_autoptr(RsJsonFile) json = rs_json_load(file, error);
    if (!json)
        return NULL;
    RsJson root = rs_json_root(json);
    /* Format 1 held only rooms, with the text under "room". */
    const char *text_key = rs_json_get(root, "kind").node ? "text" : "room";
    g_autoptr(RsDraft) draft = rs_draft_new("room", NULL, NULL);
    if (!rs_json_check_format(root, DRAFT_FORMAT, error) ||
        !rs_json_read_copy(rs_json_get(root, "kind"), &draft->kind, error) ||
        !rs_json_read_copy(rs_json_get(root, "file_sha256"), &draft->origin, error) ||
        !rs_json_read_copy(rs_json_get(root, text_key), &draft->text, error) ||
        !rs_json_read_copy(rs_json_get(root, "markers"), &draft->markers, error))
        return NULL;
    draft->time = rs_file_time(file);
    draft->path = rs_json_path_value(rs_json_get(root, "file"));
    draft->root = rs_json_path_value(rs_json_get(root, "library"));
    if (draft->path && draft->origin && draft->text)
        return g_steal_pointer(&draft);
    rs_error_at(error, file, 0, 0, "a draft needs \"file\", \"file_sha256\" and \"%s\"", text_key);
    return NULL;
}

gboolean rs_draft_save(RsDraft *draft, const char *file, GError **error)
{
    if (draft->finish)
        draft->finish(draft);
    draft->finish = NULL;
    g_autoptr(cJSON) json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", DRAFT_FORMAT);
    cJSON_AddStringToObject(json, "kind", draft->kind);
    rs_json_set(json, "file", rs_json_new_path(draft->path));
    rs_json_set(json, "library", rs_json_new_path(draft->root));
    cJSON_AddStringToObject(json, "file_sha256", draft->origin);
    cJSON_AddStringToObject(json, "text", draft->text);
    rs_json_set_text(json, "markers", draft->markers);
    return rs_json_save(json, file, error);
}
