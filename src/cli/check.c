/* `roomsmith check` */
#include "base/json.h"
#include "cli/selection.h"

#include <stdio.h>

typedef struct {
    gboolean json;
    guint errors, warnings;
} Report;

static void add_text(cJSON *object, const char *key, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    cJSON_AddStringToObject(object, key, valid);
}

static void add_place(cJSON *object, const char *key, int value, gboolean known)
{
    cJSON_AddItemToObject(object, key, known ? cJSON_CreateNumber(value) : cJSON_CreateNull());
}

/* Problems are printed one by one, so that memory does not grow with the report. */
static void print_as_json(const Report *report, const char *path, const RsProblem *problem)
{
    const RsProblemKind *kind = rs_problem_kind(problem->code);
    g_autoptr(cJSON) object = cJSON_CreateObject();
    add_text(object, "file", path);
    add_text(object, "severity", kind->is_error ? "error" : "warning");
    add_text(object, "code", kind->code);
    add_place(object, "x", problem->x, problem->x >= 0);
    add_place(object, "y", problem->y, problem->x >= 0);
    add_place(object, "line", problem->line, problem->line > 0);
    add_place(object, "column", problem->column, problem->line > 0);
    add_text(object, "message", problem->message);
    char *text = cJSON_PrintUnformatted(object);
    printf("%s\n  %s", report->errors + report->warnings > 0 ? "," : "", text);
    cJSON_free(text);
}

static void report_problems(Report *report, const char *path, const GArray *problems)
{
    for (guint i = 0; i < problems->len; i++) {
        const RsProblem *problem = &g_array_index(problems, RsProblem, i);
        if (report->json)
            print_as_json(report, path, problem);
        if (!report->json || problem->code == RS_PROBLEM_UNREADABLE) {
            g_autofree char *line = rs_problem_print(problem, path);
            fprintf(stderr, "%s\n", line);
        }
        if (rs_problem_kind(problem->code)->is_error)
            report->errors++;
        else
            report->warnings++;
    }
}

/* Returns the codes that any of the libraries switches off. */
static RsProblemSet report_settings(Report *report, const GPtrArray *libraries)
{
    RsProblemSet off = 0;
    const char *last_root = "";
    for (guint i = 0; i < libraries->len; i++) {
        const RsLibrary *library = libraries->pdata[i];
        off |= rs_problem_set_from_names(library->settings.checks_off);
        if (g_str_equal(library->root, last_root) || off & RS_PROBLEM_BIT(RS_PROBLEM_UNKNOWN_CHECK))
            continue;
        last_root = library->root;
        g_autofree char *path = g_build_filename(library->root, RS_SETTINGS_FILE, NULL);
        g_autoptr(GArray) problems = rs_problems_new();
        rs_check_code_names(library->settings.checks_off, problems);
        report_problems(report, path, problems);
    }
    return off;
}

static void report_unused_tiles(Report *report, const GPtrArray *summaries, const RsTheme *theme)
{
    g_autoptr(GPtrArray) unused = rs_summaries_unused_tiles(summaries, theme);
    for (guint i = 0; i < unused->len; i++) {
        const RsTile *tile = unused->pdata[i];
        g_autoptr(GArray) problems = rs_problems_new();
        RsProblem *problem = rs_problems_add(
            problems, RS_PROBLEM_TILE_UNUSED, NULL, -1, -1,
            "no marker, rule, stamp or pin uses the tile \"%s\"; use it or remove it", tile->name);
        problem->line = tile->line;
        problem->column = tile->column;
        report_problems(report, tile->path, problems);
    }
}

static const char *plural(guint count)
{
    return count == 1 ? "" : "s";
}

static void print_report(Report *report, const RsSelection *selection)
{
    if (report->json)
        fputs("{\"problems\": [", stdout);
    RsProblemSet off = report_settings(report, selection->libraries);
    guint rooms = selection->summaries->len;
    for (guint i = 0; i < rooms; i++) {
        const RsSummary *summary = selection->summaries->pdata[i];
        report_problems(report, summary->path, summary->problems);
    }
    for (guint i = 0; i < selection->themes->len; i++)
        if (!(off & RS_PROBLEM_BIT(RS_PROBLEM_TILE_UNUSED)))
            report_unused_tiles(report, selection->summaries, selection->themes->pdata[i]);

    gboolean clean = report->errors + report->warnings == 0;
    if (report->json)
        puts(clean ? "]}" : "\n]}");
    else if (!clean)
        printf("Checked %u room%s: %u error%s, %u warning%s.\n", rooms, plural(rooms),
               report->errors, plural(report->errors), report->warnings, plural(report->warnings));
    else if (rooms > 0)
        printf("Checked %u room%s: no problems.\n", rooms, plural(rooms));
}

static int run(int argc, char **argv)
{
    Report report = {0};
    gboolean strict = FALSE;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &report.json, "Print the problems as JSON", NULL},
        {"strict", 0, 0, G_OPTION_ARG_NONE, &strict, "Let warnings fail the check too", NULL},
        {NULL},
    };
    g_auto(RsSelection) selection = {0};
    if (!rs_selection_parse(&selection, &rs_verb_check, options, FALSE, &argc, &argv))
        return RS_EXIT_USAGE;
    if (!rs_selection_load(&selection, argc, argv))
        return RS_EXIT_BAD_INPUT;
    print_report(&report, &selection);
    if (selection.summaries->len == 0 && !selection.incomplete) {
        fprintf(stderr, "%s: error: there is no .room file here; name a folder of rooms\n", argv[1]);
        return RS_EXIT_BAD_INPUT;
    }
    return selection.incomplete || report.errors > 0 || (strict && report.warnings > 0)
               ? RS_EXIT_BAD_INPUT
               : RS_EXIT_DONE;
}

const RsVerb rs_verb_check = {
    .name = "check",
    .arguments = "PATH... [--theme THEME] [--json]",
    .summary = "Report open outlines, bad doors and whatever cannot be walked to",
    .details = "Errors give exit status 1; warnings do not. Switch a code off for one room with\n"
               "`checks-off: CODE` in its header, or for a library in its roomsmith.json.\n\n"
               "Examples:\n"
               "  roomsmith check rooms\n"
               "  roomsmith check rooms --theme forest --json\n",
    .run = run,
};
