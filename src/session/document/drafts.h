/* The recovery store. Each running editor writes drafts into a folder of its own and holds a lock
 * on it; the drafts in a folder that nobody holds can be recovered. */
#pragma once

#include "model/library.h"
#include "session/document/draft.h"

typedef struct RsDrafts RsDrafts;

/* Nothing is made below the folder `state` before the first draft. */
RsDrafts *rs_drafts_new(const char *state);
/* Waits for what is being written. The drafts stay, for the next start. */
void rs_drafts_free(RsDrafts *drafts);

/* Takes `draft` and writes it on another thread, in the order of the calls. With NULL it removes
 * the draft of that name. */
void rs_drafts_write(RsDrafts *drafts, const char *name, RsDraft *draft);
/* The first failure of those, once; else NULL. The caller frees it. */
GError *rs_drafts_take_error(RsDrafts *drafts);
gboolean rs_drafts_write_now(RsDrafts *drafts, const char *name, RsDraft *draft, GError **error);

/* Says whether the draft is safe elsewhere, so that its file can go. */
typedef gboolean (*RsDraftFunc)(const RsDraft *draft, gpointer data, GError **error);
/* Offers each draft that an ended editor left for `library`. `error` gets a paragraph for each one
 * that cannot be read or taken. */
void rs_drafts_recover(RsDrafts *drafts, const RsLibrary *library, RsDraftFunc take, gpointer data,
                       GError **error);
