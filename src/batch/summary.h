/* What is worth keeping about a room without keeping its cells: enough to list, filter and check a
 * whole library. */
#pragma once

#include "check/check.h"

/* A door that leads out. */
typedef struct {
    RsPoint cell; /* its first */
    RsDirection facing;
    int width;
} RsExit;

typedef struct {
    char *file;        /* as in the library's entry */
    char *path;        /* likewise */
    gboolean readable; /* when FALSE, all below is empty but for one `unreadable` problem */
    char *name;        /* or NULL */
    GStrv tags;        /* never NULL */
    int width, height;
    RsExit *exits;
    int exit_count;
    gboolean doors_any;
    gboolean is_part, rolls;
    GPtrArray *parts;     /* the path of each part that it can come to; NULL when it has no slot */
    RsMarkers *markers;   /* NULL when not `readable` */
    guint64 markers_used; /* bit N: the marker in place N is painted somewhere */
    GBytes *contents;     /* batch/contents.h; NULL when not `readable` */
    GArray *problems;     /* RsProblem, sorted */
    RsProblemSet codes;   /* those in `problems` */
    RsProblemSet off;     /* switched off by the library or the room */
    int grid_line;        /* as in the room */
    GPtrArray *pinned;    /* the RsTile that its pins fix, when there are themes; or NULL */
} RsSummary;

typedef struct {
    RsProblemSet off;  /* rs_problem_set_from_names() of the library's `checks_off` */
    GPtrArray *themes; /* RsTheme to check the rooms in as well, which is slower; or NULL */
} RsSummaryOptions;

/* Both are safe from any thread, and never fail. */
RsSummary *rs_summary_load(const RsLibraryEntry *entry, const RsSummaryOptions *options);
/* For a room that is already in memory. */
RsSummary *rs_summary_new(const RsLibraryEntry *entry, const RsRoom *room,
                          const RsSummaryOptions *options);
void rs_summary_free(RsSummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSummary, rs_summary_free)

/* The summary of each entry, in order, on `jobs` threads (0 for all cores), without the checks that
 * the library switches off. `themes` may be NULL. The array frees them. */
GPtrArray *rs_summaries_load(const RsLibrary *library, GPtrArray *themes, int jobs);

/* Compares the rooms (RsSummary) with each other, and replaces their `door-width-unmatched`
 * problems. It reads no file: call it again whenever a summary is replaced. */
void rs_summaries_match_doors(GPtrArray *summaries);
