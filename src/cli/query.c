#include "cli/query.h"

#include "base/error.h"
#include "base/parallel.h"
#include "batch/journal.h"
#include "cli/inputs.h"

#include <stdio.h>

void rs_query_clear(RsQuery *query)
{
    GStrv lists[] = {query->theme_specs, query->tags,  query->markers, query->sides,
                     query->problems,    query->kinds, query->where};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        g_strfreev(lists[i]);
    char *texts[] = {query->search, query->size,  query->width,
                     query->height, query->doors, query->door_width};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_clear_pointer(&query->conditions, g_array_unref);
    g_clear_pointer(&query->summaries, g_ptr_array_unref);
    g_clear_pointer(&query->entries, g_ptr_array_unref);
    g_clear_pointer(&query->libraries, g_ptr_array_unref);
    g_clear_pointer(&query->themes, g_ptr_array_unref);
}

/* Lets "--tag a,b" mean "--tag a --tag b". */
static GStrv split_commas(GStrv *words)
{
    if (*words) {
        g_autofree char *joined = g_strjoinv(",", *words);
        g_strfreev(*words);
        *words = rs_tags_parse(joined);
    }
    return *words;
}

static gboolean parse_range(const RsVerb *verb, const char *flag, const char *text, RsRange *range)
{
    if (!text || rs_range_parse(text, range))
        return TRUE;
    return rs_verb_refuse(verb, "%s takes a range such as 3, 2-4, 2+ or -4, not \"%s\"", flag,
                          text);
}

static gboolean parse_size(const RsVerb *verb, const char *text, RsFilter *filter)
{
    if (!text)
        return TRUE;
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    if (g_strv_length(sides) == 2 && rs_range_parse(sides[0], &filter->width) &&
        rs_range_parse(sides[1], &filter->height))
        return TRUE;
    return rs_verb_refuse(verb, "--size takes two ranges, such as 9x7 or 10-20x8+, not \"%s\"",
                          text);
}

static gboolean parse_sides(const RsVerb *verb, GStrv words, RsFilter *filter)
{
    for (; words && *words; words++) {
        int side = RS_NORTH;
        while (side <= RS_WEST && g_ascii_strcasecmp(*words, rs_direction_name(side)) != 0)
            side++;
        if (side > RS_WEST)
            return rs_verb_refuse(verb, "--door-side takes north, east, south or west, not \"%s\"",
                                  *words);
        filter->door_sides |= 1U << side;
    }
    return TRUE;
}

static gboolean parse_problems(const RsVerb *verb, GStrv words, RsFilter *filter)
{
    for (; words && *words; words++) {
        int code = rs_problem_code_find(*words);
        if (code >= 0) {
            filter->problems |= RS_PROBLEM_BIT(code);
        } else if (g_str_equal(*words, "any")) {
            filter->problems = ~(RsProblemSet)0;
        } else if (g_str_equal(*words, "error")) {
            filter->problems |= rs_problem_set_errors();
        } else if (g_str_equal(*words, "warning")) {
            filter->problems |= ~rs_problem_set_errors();
        } else if (g_str_equal(*words, "none")) {
            filter->only_faultless = TRUE;
        } else {
            g_autofree char *hint = rs_problem_code_suggest(*words);
            return rs_verb_refuse(
                verb, "--problem takes any, error, warning, none or a code, not \"%s\"; %s", *words,
                hint);
        }
    }
    return TRUE;
}

static gboolean parse_filter(RsQuery *query, const RsVerb *verb)
{
    RsFilter *filter = &query->filter;
    filter->search = query->search;
    filter->tags = split_commas(&query->tags);
    filter->markers = query->markers;
    filter->kinds = split_commas(&query->kinds);
    filter->where = query->conditions = rs_conditions_new();
    g_autoptr(GError) error = NULL;
    for (GStrv text = query->where; text && *text; text++)
        if (!rs_conditions_add(query->conditions, *text, &error))
            return rs_verb_refuse(verb, "--where \"%s\": %s", *text, rs_error_cause(error));
    return parse_size(verb, query->size, filter) &&
           parse_range(verb, "--width", query->width, &filter->width) &&
           parse_range(verb, "--height", query->height, &filter->height) &&
           parse_range(verb, "--doors", query->doors, &filter->doors) &&
           parse_range(verb, "--door-width", query->door_width, &filter->door_width) &&
           parse_sides(verb, split_commas(&query->sides), filter) &&
           parse_problems(verb, split_commas(&query->problems), filter);
}

gboolean rs_query_parse(RsQuery *query, const RsVerb *verb, const GOptionEntry *own,
                        gboolean filtered, int *argc, char ***argv)
{
    const GOptionArg one = G_OPTION_ARG_FILENAME, many = G_OPTION_ARG_FILENAME_ARRAY;
    const GOptionEntry filters[] = {
        {"tag", 0, 0, many, &query->tags, "Rooms with this tag", "TAG"},
        {"marker", 0, 0, many, &query->markers, "Rooms with this marker", "NAME"},
        {"kind", 0, 0, many, &query->kinds,
         "Rooms with an object of this kind, or of one that extends it", "KIND"},
        {"where", 0, 0, many, &query->where, "Rooms where the header or an object meets this",
         "CONDITION"},
        {"search", 0, 0, one, &query->search, "Rooms with these words in name, file or tags",
         "WORDS"},
        {"size", 0, 0, one, &query->size, "Rooms of this size", "RANGExRANGE"},
        {"width", 0, 0, one, &query->width, "Rooms so wide", "RANGE"},
        {"height", 0, 0, one, &query->height, "Rooms so high", "RANGE"},
        {"doors", 0, 0, one, &query->doors, "Rooms with so many doors that lead out", "RANGE"},
        {"door-width", 0, 0, one, &query->door_width, "Rooms with a door so wide", "RANGE"},
        {"door-side", 0, 0, many, &query->sides, "Rooms with a door facing this way", "SIDE"},
        {"problem", 0, 0, many, &query->problems,
         "Rooms with this problem: a code, any, error, warning or none", "CODE"},
    };
    const GOptionEntry always[] = {
        {"theme", 0, 0, many, &query->theme_specs, "Also check the rooms in this theme", "THEME"},
        {"jobs", 0, 0, G_OPTION_ARG_INT, &query->jobs, "Threads to use (one a core)", "N"},
    };
    g_autoptr(GArray) options = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    for (; own->long_name; own++)
        g_array_append_vals(options, own, 1);
    g_array_append_vals(options, filters, filtered ? G_N_ELEMENTS(filters) : 0);
    g_array_append_vals(options, always, G_N_ELEMENTS(always));
    if (!rs_verb_parse(verb, (GOptionEntry *)options->data, argc, argv))
        return FALSE;
    if (*argc < 2)
        return rs_verb_refuse(verb, "name a room or a folder of rooms");
    if (query->jobs < 0 || query->jobs > RS_PARALLEL_MAX_JOBS)
        return rs_verb_refuse(verb, "--jobs takes a number from 1 to %d", RS_PARALLEL_MAX_JOBS);
    return parse_filter(query, verb);
}

gboolean rs_query_has_filter(const RsQuery *query)
{
    return query->tags || query->markers || query->sides || query->problems || query->kinds ||
           query->where || query->search || query->size || query->width || query->height ||
           query->doors || query->door_width;
}

/* A misspelt marker would quietly match no room, or with "!" all of them. */
static gboolean check_marker_is_known(const RsQuery *query, const char *word, GError **error)
{
    const RsMarkers *markers = NULL;
    word += word[0] == '!' && word[1];
    RS_PTR_ARRAY_EACH (const RsLibraryEntry, entry, query->entries) {
        markers = entry->markers ? entry->markers : markers;
        if (markers && rs_filter_find_marker(markers, word) >= 0)
            return TRUE;
    }
    if (!markers)
        return TRUE;
    g_autofree char *known = rs_markers_describe(markers);
    return rs_error_at(error, "roomsmith", 0, 0, "\"%s\" is not one of the markers: %s", word,
                       known);
}

gboolean rs_query_open(RsQuery *query, int argc, char **argv)
{
    query->libraries = rs_inputs_open_libraries(argv + 1, NULL);
    query->incomplete = (int)query->libraries->len < argc - 1;
    const RsLibrary *first = query->libraries->len > 0 ? query->libraries->pdata[0] : NULL;
    if (first && query->theme_specs) {
        query->themes = rs_inputs_open_themes(query->theme_specs, first, NULL);
        if (!query->themes)
            return FALSE;
    }
    g_autofree char *journal = first ? rs_journal_find(first->folder) : NULL;
    if (journal)
        fprintf(stderr,
                "%s: warning: a bulk edit was interrupted; run `roomsmith edit` with --finish or "
                "--take-back\n",
                journal);
    return TRUE;
}

gboolean rs_query_load(RsQuery *query, int argc, char **argv)
{
    if (!query->libraries && !rs_query_open(query, argc, argv))
        return FALSE;
    query->entries = g_ptr_array_new();
    query->summaries = g_ptr_array_new_with_free_func((GDestroyNotify)rs_summary_free);
    RS_PTR_ARRAY_EACH (const RsLibrary, library, query->libraries) {
        for (guint room = 0; room < library->entries->len; room++)
            g_ptr_array_add(query->entries, (gpointer)rs_library_entry(library, room));
        g_ptr_array_extend_and_steal(query->summaries,
                                     rs_summaries_load(library, query->themes, query->jobs));
    }
    rs_summaries_match_doors(query->summaries);
    g_autoptr(GError) error = NULL;
    for (GStrv word = query->markers; word && *word; word++)
        if (!check_marker_is_known(query, *word, &error))
            return !rs_verb_fail(error);
    if (!rs_conditions_check(query->conditions, query->filter.kinds, query->summaries, &error)) {
        rs_error_locate(&error, "roomsmith", 0, 0);
        return !rs_verb_fail(error);
    }
    return TRUE;
}

void rs_query_print_unreadable(const RsSummary *summary)
{
    g_autofree char *line =
        rs_problem_print(&g_array_index(summary->problems, RsProblem, 0), summary->path);
    fprintf(stderr, "%s\n", line);
}
