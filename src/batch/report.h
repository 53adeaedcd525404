/* Everything that `roomsmith check` finds: in rooms, between rooms, in settings and in themes. */
#pragma once

#include "batch/summary.h"

typedef struct {
    char *path;       /* of a room, a library's settings or a theme */
    GArray *problems; /* RsProblem; never empty */
} RsReportFile;

typedef struct {
    GArray *files; /* RsReportFile: settings, then rooms, then themes */
    guint room_count;
} RsReport;

/* Reads every room of `libraries` (RsLibrary) on `jobs` threads, or on all cores for 0, and blocks
 * until that is done. `themes` (RsTheme) may be NULL. */
RsReport *rs_report_new(const GPtrArray *libraries, GPtrArray *themes, int jobs);
void rs_report_free(RsReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsReport, rs_report_free)
