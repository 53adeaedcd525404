/* A document that is a JSON object. An edit changes `json` and then commits. Saving keeps the
 * comments and layout of all that was not edited. It serves a recipe as it is; a subclass adds
 * what its content means. */
#pragma once

#include "io/json_original.h"
#include "session/document/document.h"

typedef struct {
    RsDocument parent;
    cJSON *json;
    RsJsonOriginal original; /* the file as it last loaded or was saved */

    GPtrArray *states;    /* the text of `json` after each step */
    guint state;          /* today's place in `states` */
    char *saved;          /* the state that the file holds */
    gconstpointer editor; /* of the last edit; set it to NULL to end a run of edits */
} RsJsonDocument;

typedef struct {
    RsDocumentClass parent;
    /* Optional: there is another state. */
    void (*compile)(RsJsonDocument *self);
} RsJsonDocumentClass;

#define RS_TYPE_JSON_DOCUMENT (rs_json_document_get_type())
GType rs_json_document_get_type(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsJsonDocument, g_object_unref)

/* For a file that is not there yet. It takes `json`, and counts as unsaved only once edited. */
gpointer rs_json_document_new(GType type, const char *path, cJSON *json);

/* Today's state, borrowed. */
const char *rs_json_document_text(const RsJsonDocument *self);
/* Ends an edit, and says whether it changed anything. Edits in a row by one `editor`, such as an
 * entry that is typed in, are one step; with NULL each is its own. */
gboolean rs_json_document_commit(RsJsonDocument *self, gconstpointer editor);
/* Makes today's state the first that undo can return to. */
void rs_json_document_forget(RsJsonDocument *self);
