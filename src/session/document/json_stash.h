/* A copy of a JSON document's unsaved state in the user's state folder, so that it survives a
 * crash.
 */
#pragma once

#include "session/document/json_document.h"

/* The file that holds the copy for the document of `path`. The caller frees it. */
char *rs_json_stash_path(const char *path);

/* Writes the copy, or removes it when nothing is unsaved. */
gboolean rs_json_stash_put(const RsJsonDocument *document, GError **error);
void rs_json_stash_drop(const RsJsonDocument *document);

/* Makes the copy, if there is one, the next undo step of a document that was just opened. */
gboolean rs_json_stash_restore(RsJsonDocument *document);
