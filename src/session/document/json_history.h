/* Undo for a JSON document: its text after each edit, and as it was last saved. */
#pragma once

#include "io/json.h"

typedef struct {
    GPtrArray *states;
    guint state;          /* today's place in `states` */
    char *saved;          /* NULL when it was never saved */
    gconstpointer editor; /* of the last edit; set it to NULL to end a run of edits */
} RsJsonHistory;

void rs_json_history_start(RsJsonHistory *history, const cJSON *json);
void rs_json_history_clear(RsJsonHistory *history);

/* Today's state, borrowed. */
const char *rs_json_history_text(const RsJsonHistory *history);

/* Makes `json` the next state, and says whether it differs from today's. Edits in a row by one
 * `editor`, such as an entry that is typed in, are one step; with NULL each is its own. */
gboolean rs_json_history_add(RsJsonHistory *history, const cJSON *json, gconstpointer editor);
/* Makes today's state the first that can be returned to. */
void rs_json_history_forget(RsJsonHistory *history);

/* `steps` is -1 for undo and 1 for redo. */
gboolean rs_json_history_can_step(const RsJsonHistory *history, int steps);
/* Replaces `*json` with that state, and says whether there is one. */
gboolean rs_json_history_step(RsJsonHistory *history, int steps, cJSON **json);

/* Today's state was saved, as `json`. */
void rs_json_history_mark_saved(RsJsonHistory *history, const cJSON *json);
gboolean rs_json_history_is_unsaved(const RsJsonHistory *history);
