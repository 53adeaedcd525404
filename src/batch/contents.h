/* What stands in a room and what its header says, packed small for a summary; and the conditions on
 * fields, such as "difficulty>=3", that filters put to it. */
#pragma once

#include "model/room.h"

/* A run of records, the header's first. A record is a type, then keys and values in turn, then an
 * empty text; each text ends with a NUL. A weighted object has one for each of its kinds. The
 * entities of markers have theirs too. `markers_used` is as in a summary. */
GBytes *rs_contents_new(const RsRoom *room, guint64 markers_used);

/* An empty list of conditions. */
GArray *rs_conditions_new(void);
/* Adds "NAME=VALUE", where NAME may be "KIND.FIELD" and the sign one of = != < <= > >=. */
gboolean rs_conditions_add(GArray *conditions, const char *text, GError **error);
/* Several, with commas between: "wave>=2, goal=3,4". A blank text adds none. */
gboolean rs_conditions_add_all(GArray *conditions, const char *text, GError **error);

/* An entity fits when it meets all the conditions on fields that it has. A room must meet the
 * conditions on its header, and have a fitting entity for each other condition and for each of
 * `wanted`, which are kinds; for one that begins with "!" it must have none. `wanted` and
 * `conditions` may be NULL. */
gboolean rs_contents_match(GBytes *contents, const RsKinds *kinds, GStrv wanted,
                           const GArray *conditions);
/* Whether the object, taken as one of `kind`, fits. `conditions` may be NULL. */
gboolean rs_conditions_pick_object(const GArray *conditions, const RsKinds *kinds,
                                   const RsKind *kind, const RsObject *object);

/* Fails, with the nearest right word, for a kind or a field that none of `summaries` (RsSummary)
 * knows, and for a value that its field cannot have. The error has no place. */
gboolean rs_conditions_check(const GArray *conditions, GStrv wanted, const GPtrArray *summaries,
                             GError **error);
/* The same for conditions that must all be on fields of `kind`. */
gboolean rs_conditions_check_kind(const GArray *conditions, const RsKind *kind, GError **error);
