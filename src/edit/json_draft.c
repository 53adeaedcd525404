#include "edit/json_draft.h"

#include "base/error.h"
#include "base/file.h"
#include "edit/json_splice.h"

#define UNDO_STEPS 500

RsJsonDraft *rs_json_draft_new(const char *path, cJSON *json)
{
    RsJsonDraft *draft = g_new0(RsJsonDraft, 1);
    draft->path = g_strdup(path);
    draft->json = json;
    draft->saved_state = rs_json_print(json);
    draft->states = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(draft->states, g_strdup(draft->saved_state));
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
    g_ptr_array_unref(draft->states);
    cJSON_Delete(draft->json);
    g_free(draft->saved_state);
    g_free(draft->text);
    g_free(draft->path);
    g_free(draft);
}

const char *rs_json_draft_text(const RsJsonDraft *draft)
{
    return g_ptr_array_index(draft->states, draft->state);
}

gboolean rs_json_draft_commit(RsJsonDraft *draft, gconstpointer editor)
{
    g_autofree char *state = rs_json_print(draft->json);
    if (g_str_equal(state, rs_json_draft_text(draft)))
        return FALSE;
    gboolean goes_on = editor && editor == draft->editor;
    g_ptr_array_set_size(draft->states, (int)draft->state + !goes_on);
    if (draft->states->len > UNDO_STEPS)
        g_ptr_array_remove_index(draft->states, 0);
    draft->state = draft->states->len;
    draft->editor = editor;
    g_ptr_array_add(draft->states, g_steal_pointer(&state));
    return TRUE;
}

gboolean rs_json_draft_can_step(const RsJsonDraft *draft, int steps)
{
    return draft->state + steps < draft->states->len;
}

void rs_json_draft_step(RsJsonDraft *draft, int steps)
{
    if (!rs_json_draft_can_step(draft, steps))
        return;
    draft->state += steps;
    draft->editor = NULL;
    cJSON_Delete(draft->json);
    draft->json = parse_object(rs_json_draft_text(draft), draft->path, NULL);
}

gboolean rs_json_draft_is_unsaved(const RsJsonDraft *draft)
{
    return !g_str_equal(rs_json_draft_text(draft), draft->saved_state);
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
    g_free(draft->saved_state);
    draft->text = g_steal_pointer(&text);
    draft->saved_state = g_strdup(rs_json_draft_text(draft));
    draft->editor = NULL;
    draft->warned = draft->overtaken = FALSE;
    return TRUE;
}
