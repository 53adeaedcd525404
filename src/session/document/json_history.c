#include "session/document/json_history.h"

#define UNDO_STEPS 500

void rs_json_history_start(RsJsonHistory *history, const cJSON *json)
{
    *history = (RsJsonHistory){.states = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(history->states, rs_json_print(json));
}

void rs_json_history_clear(RsJsonHistory *history)
{
    g_ptr_array_unref(history->states);
    g_free(history->saved);
}

const char *rs_json_history_text(const RsJsonHistory *history)
{
    return g_ptr_array_index(history->states, history->state);
}

gboolean rs_json_history_add(RsJsonHistory *history, const cJSON *json, gconstpointer editor)
{
    g_autofree char *state = rs_json_print(json);
    if (g_str_equal(state, rs_json_history_text(history)))
        return FALSE;
    gboolean goes_on = editor && editor == history->editor;
    g_ptr_array_set_size(history->states, (int)history->state + !goes_on);
    if (history->states->len > UNDO_STEPS)
        g_ptr_array_remove_index(history->states, 0);
    history->state = history->states->len;
    history->editor = editor;
    g_ptr_array_add(history->states, g_steal_pointer(&state));
    return TRUE;
}

void rs_json_history_forget(RsJsonHistory *history)
{
    g_ptr_array_remove_range(history->states, 0, history->state);
    history->state = 0;
}

gboolean rs_json_history_can_step(const RsJsonHistory *history, int steps)
{
    int state = (int)history->state + steps;
    return state >= 0 && state < (int)history->states->len;
}

gboolean rs_json_history_step(RsJsonHistory *history, int steps, cJSON **json)
{
    if (!rs_json_history_can_step(history, steps))
        return FALSE;
    history->state += steps;
    history->editor = NULL;
    const char *text = rs_json_history_text(history);
    g_autoptr(RsJsonFile) file = rs_json_parse(text, strlen(text), NULL, NULL);
    cJSON_Delete(*json);
    *json = file ? cJSON_Duplicate(rs_json_root(file).node, TRUE) : NULL;
    return TRUE;
}

void rs_json_history_mark_saved(RsJsonHistory *history, const cJSON *json)
{
    g_free(history->saved);
    history->saved = rs_json_print(json);
    g_free(history->states->pdata[history->state]);
    history->states->pdata[history->state] = g_strdup(history->saved);
    history->editor = NULL;
}

gboolean rs_json_history_is_unsaved(const RsJsonHistory *history)
{
    return g_strcmp0(history->saved, rs_json_history_text(history)) != 0;
}
