/* One set of kinds in place of another, and what that means for the rooms and themes that use it.
 * A change never alters once made, so threads may share it. */
#pragma once

#include "batch/bulk.h"
#include "batch/kinds_edit.h"

struct RsKindsChange {
    RsKinds *old, *now;
    cJSON *steps; /* see RS_KINDS_STEPS; or NULL */
};

/* `json` is what rs_kinds_edit_apply() made of that of `old`, for the file `path`. */
RsKindsChange *rs_kinds_change_new(const RsKinds *old, const cJSON *json, const char *path,
                                   GError **error);
void rs_kinds_change_free(RsKindsChange *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsKindsChange, rs_kinds_change_free)

/* What a kind, or a field of it, is called now; NULL when it was removed. A NULL `kind` stands for
 * rooms. */
const char *rs_kinds_change_kind(const RsKindsChange *change, const char *kind);
const char *rs_kinds_change_field(const RsKindsChange *change, const char *kind, const char *field);
/* A value of the field `old` as one of `now`, or NULL when nothing is left of it. One that needs no
 * change keeps its spelling, and so does one that was a mistake before. `loses` says whether
 * something was rounded or left out. It and `change` may be NULL. The caller frees the result. */
char *rs_kinds_change_value(const RsKindsChange *change, const RsField *old, const RsField *now,
                            const char *text, gboolean *loses);
/* Whether any room might have to be rewritten. */
gboolean rs_kinds_change_reaches_rooms(const RsKindsChange *change);

/* Plans the change for the library at `root`: every room that uses the kinds, then kinds.json and
 * the library's own themes, whose RsBulkChange has no `markers`. A kinds.json that is not there yet
 * is left to the caller. It fails when the file no longer says `old`, or a room or theme that might
 * have to be rewritten cannot be read. */
RsBulk *rs_kinds_change_plan(const RsKindsChange *change, const char *root, GError **error);
