/* A copy of a JSON draft's unsaved state in the user's state folder, so that it survives a crash.
 */
#pragma once

#include "edit/json_draft.h"

/* The file that holds the copy for the draft of `path`. The caller frees it. */
char *rs_json_stash_path(const char *path);

/* Writes the copy, or removes it when nothing is unsaved. */
gboolean rs_json_stash_put(const RsJsonDraft *draft, GError **error);
void rs_json_stash_drop(const RsJsonDraft *draft);

/* Makes the copy, if there is one, the next undo step of a draft that was just opened. */
gboolean rs_json_stash_restore(RsJsonDraft *draft);
