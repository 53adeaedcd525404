/* The rooms that `check`, `list` and `edit` work on: their PATHs, themes and filter options. */
#pragma once

#include "batch/filter.h"
#include "cli/verb.h"

#define RS_QUERY_FILTER_HELP                                                                       \
    "A room must meet every filter. A RANGE is 3, 2-4, 2+ or -4. Put ! before a tag, a marker or " \
    "a\n"                                                                                          \
    "kind for rooms without it. A CONDITION is difficulty>=3 or grunt.wave=2, with one of\n"       \
    "= != < <= > >=.\n"

typedef struct {
    /* The options, as typed. */
    GStrv theme_specs, tags, markers, sides, problems, kinds, where;
    char *search, *size, *width, *height, *doors, *door_width;
    int jobs;

    RsFilter filter;
    GArray *conditions;   /* its `where` */
    GPtrArray *themes;    /* RsTheme; NULL with no --theme */
    GPtrArray *libraries; /* RsLibrary, one for each PATH that could be opened */
    GPtrArray *entries;   /* const RsLibraryEntry *: every room of them, filtered or not */
    GPtrArray *summaries; /* RsSummary, in the same order */
    gboolean incomplete;  /* a PATH could not be opened, and that has been printed */
} RsQuery;

void rs_query_clear(RsQuery *query);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsQuery, rs_query_clear)

/* rs_verb_parse() with --theme and --jobs, and the filters when `filtered`, after the verb's `own`
 * options. At least one PATH must be left. */
gboolean rs_query_parse(RsQuery *query, const RsVerb *verb, const GOptionEntry *own,
                        gboolean filtered, int *argc, char ***argv);

gboolean rs_query_has_filter(const RsQuery *query);

/* Opens the themes, and the PATHs left in argv. On FALSE it has printed why: return
 * RS_EXIT_BAD_INPUT. */
gboolean rs_query_open(RsQuery *query, int argc, char **argv);
/* The same, and then reads the rooms into `entries` and `summaries`. */
gboolean rs_query_load(RsQuery *query, int argc, char **argv);

/* Prints why a room cannot be read. */
void rs_query_print_unreadable(const RsSummary *summary);
