/* A JSON file while forms edit it, with undo. An edit changes `json` and then commits. Saving keeps
 * the comments and layout of all that was not edited. */
#pragma once

#include "io/json_original.h"
#include "session/document/json_history.h"

typedef struct {
    char *path;
    RsJsonOriginal original;
    cJSON *json;

    RsJsonHistory history;
    gboolean overtaken; /* `json` stems from an older file than `original` */
    gboolean warned;    /* that the file has changed */
} RsJsonDocument;

/* The file must hold an object. */
RsJsonDocument *rs_json_document_open(const char *path, GError **error);
/* For a file that is not there yet. It takes `json`, and counts as unsaved only once edited. */
RsJsonDocument *rs_json_document_new(const char *path, cJSON *json);
void rs_json_document_free(RsJsonDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsJsonDocument, rs_json_document_free)

/* Ends an edit, as rs_json_history_add() does. */
gboolean rs_json_document_commit(RsJsonDocument *document, gconstpointer editor);

/* Where another program has changed the file it fails once, saying so, and writes over that the
 * second time. */
gboolean rs_json_document_save(RsJsonDocument *document, GError **error);
