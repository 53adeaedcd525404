/* Drafts as the first release kept them: those of themes and recipes outside the recovery store,
 * and those of rooms in folders with a lock file. */
#pragma once

#include "model/library.h"
#include "session/document/draft.h"

/* Each file below the state folder that holds one for `library`, with the path of its recipe, or
 * NULL for a theme. The caller frees the table. */
GHashTable *rs_old_drafts_find(const char *state, const RsLibrary *library);
RsDraft *rs_old_draft_load(const char *file, const char *recipe, const char *root, GError **error);

#define RS_OLD_DRAFTS_LOCK "lock"
/* Whether an editor of that release is running, and holds this lock file. */
gboolean rs_old_drafts_are_held(const char *lock_file);
