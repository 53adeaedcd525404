/* An account of things by kind, such as what an import left out. */
#pragma once

#include <glib.h>

typedef struct RsTally RsTally;

RsTally *rs_tally_new(void);
void rs_tally_free(RsTally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsTally, rs_tally_free)

/* Counts `count` more of "NOUN(s) REST", such as "tile", "beyond the map's edge". Both must outlive
 * the tally. `example` names one of them, and may be NULL. A NULL `tally` counts nothing. */
void rs_tally_add(RsTally *tally, gint64 count, const char *noun, const char *rest,
                  const char *example);
void rs_tally_merge(RsTally *tally, const RsTally *more);
/* A line (char *) for each kind: `3 tiles beyond the map's edge ("doors")`. The array frees them.
 */
GPtrArray *rs_tally_lines(const RsTally *tally);
