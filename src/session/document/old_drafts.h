/* Drafts of themes and recipes as the first release kept them, outside the recovery store. */
#pragma once

#include "model/library.h"
#include "session/document/draft.h"

/* Each file below the state folder that holds one for `library`, with the path of its recipe, or
 * NULL for a theme. The caller frees the table. */
GHashTable *rs_old_drafts_find(const char *state, const RsLibrary *library);
RsDraft *rs_old_draft_load(const char *file, const char *recipe, const char *root, GError **error);
