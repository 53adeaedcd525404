/* A JSON file while forms edit it, with undo. An edit changes `json` and then commits. Saving keeps
 * the comments and layout of all that was not edited. */
#pragma once

#include "base/text.h"
#include "edit/json_history.h"

typedef struct {
    char *path;
    char *text; /* what the file held when it was read or saved; NULL when there is none yet */
    RsEncoding encoding;
    cJSON *json;

    RsJsonHistory history;
    gboolean overtaken; /* `json` stems from an older file than `text` */
    gboolean warned;    /* that the file has changed */
} RsJsonDraft;

/* The file must hold an object. */
RsJsonDraft *rs_json_draft_open(const char *path, GError **error);
/* For a file that is not there yet. It takes `json`, and counts as unsaved only once edited. */
RsJsonDraft *rs_json_draft_new(const char *path, cJSON *json);
void rs_json_draft_free(RsJsonDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsJsonDraft, rs_json_draft_free)

/* Ends an edit, as rs_json_history_add() does. */
gboolean rs_json_draft_commit(RsJsonDraft *draft, gconstpointer editor);

/* Whether another program has changed the file. */
gboolean rs_json_draft_is_outdated(const RsJsonDraft *draft);
/* An outdated draft fails to save once, saying so, and writes over the file the second time. */
gboolean rs_json_draft_save(RsJsonDraft *draft, GError **error);
