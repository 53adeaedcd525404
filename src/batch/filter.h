/* Picks rooms by what their summaries say. A room must meet every condition, and a filter of all
 * zeroes picks every room. A filter borrows its strings. */
#pragma once

#include "batch/contents.h"
#include "batch/summary.h"

/* From `least` to `most`, both included. */
typedef struct {
    gboolean set;
    int least, most;
} RsRange;

typedef struct {
    /* Each of its words is in the room's name, its file or one of its tags, in any letter case. */
    const char *search;
    const char *folder; /* "halls": its `file` lies in or below that folder */
    /* The room has all of these, and none of those that begin with "!". */
    GStrv tags;
    GStrv markers;       /* likewise, by name or character */
    GStrv kinds;         /* likewise; ancestors count */
    const GArray *where; /* conditions on fields (batch/contents.h), or NULL */
    RsRange width, height;
    RsRange doors;           /* how many lead out */
    RsRange door_width;      /* one of them is so wide */
    guint door_sides;        /* bit N: one of them faces RsDirection N */
    RsProblemSet problems;   /* it has one of these */
    gboolean only_faultless; /* it has no problem at all */
} RsFilter;

gboolean rs_filter_matches(const RsFilter *filter, const RsSummary *summary);

/* The place of the marker with that name or character, or -1. */
int rs_filter_find_marker(const RsMarkers *markers, const char *word);

/* Reads "3", "2-4", "2-" or "2+" (two or more), or "-4" (four or fewer). */
gboolean rs_range_parse(const char *text, RsRange *range);
