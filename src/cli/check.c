/* `roomsmith check` */
#include "batch/report.h"
#include "cli/query.h"
#include "io/buffer.h"
#include "io/text.h"

#include <stdio.h>

typedef struct {
    gboolean json;
    guint errors, warnings;
} Listing;

/* Problems are printed one by one, so that memory does not grow with the report. */
static void print_as_json(const Listing *listing, const char *path, const RsProblem *problem)
{
    const RsProblemKind *kind = rs_problem_kind(problem->code);
    g_auto(RsBuffer) out = {0};
    rs_buffer_format(&out, "{'file':%J,'severity':%J,'code':%J,", path,
                     kind->is_error ? "error" : "warning", kind->code);
    rs_buffer_format(&out, problem->x >= 0 ? "'x':%d,'y':%d," : "'x':null,'y':null,", problem->x,
                     problem->y);
    rs_buffer_format(&out,
                     problem->line > 0 ? "'line':%d,'column':%d," : "'line':null,'column':null,",
                     problem->line, problem->column);
    rs_buffer_format(&out, "'message':%J", problem->message);
    g_autoptr(GString) row = g_string_new(NULL);
    for (int y = 0; problem->example && y < problem->example->room->height; y++) {
        rs_room_append_row(problem->example->room, y, g_string_truncate(row, 0));
        rs_buffer_format(&out, y ? ",%J" : ",'example':[%J", row->str);
    }
    rs_buffer_text(&out, problem->example ? "]}" : "}");
    printf("%s\n  %s", listing->errors + listing->warnings > 0 ? "," : "", rs_buffer_string(&out));
}

static void print_problems(Listing *listing, const char *path, const GArray *problems)
{
    RS_ARRAY_EACH (const RsProblem, problem, problems) {
        if (listing->json)
            print_as_json(listing, path, problem);
        if (!listing->json || problem->code == RS_PROBLEM_UNREADABLE) {
            g_autofree char *line = rs_problem_print(problem, path);
            fprintf(stderr, "%s\n", line);
        }
        if (rs_problem_kind(problem->code)->is_error)
            listing->errors++;
        else
            listing->warnings++;
    }
}

static void print_report(Listing *listing, const RsReport *report)
{
    if (listing->json)
        fputs("{\"problems\": [", stdout);
    RS_ARRAY_EACH (const RsReportFile, file, report->files)
        print_problems(listing, file->path, file->problems);
    guint rooms = report->room_count;
    gboolean clean = listing->errors + listing->warnings == 0;
    if (listing->json)
        puts(clean ? "]}" : "\n]}");
    else if (!clean)
        printf("Checked %u room%s: %u error%s, %u warning%s.\n", rooms, rs_text_plural(rooms),
               listing->errors, rs_text_plural(listing->errors), listing->warnings,
               rs_text_plural(listing->warnings));
    else if (rooms > 0)
        printf("Checked %u room%s: no problems.\n", rooms, rs_text_plural(rooms));
}

static int run(int argc, char **argv)
{
    Listing listing = {0};
    gboolean strict = FALSE;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &listing.json, "Print the problems as JSON", NULL},
        {"strict", 0, 0, G_OPTION_ARG_NONE, &strict, "Let warnings fail the check too", NULL},
        {NULL},
    };
    g_auto(RsQuery) query = {0};
    if (!rs_query_parse(&query, &rs_verb_check, options, FALSE, &argc, &argv))
        return RS_EXIT_USAGE;
    if (!rs_query_open(&query, argc, argv))
        return RS_EXIT_BAD_INPUT;
    g_autoptr(RsReport) report = rs_report_new(query.libraries, query.themes, query.jobs);
    print_report(&listing, report);
    if (report->room_count == 0 && !query.incomplete) {
        fprintf(stderr, "%s: error: there is no .room file here; name a folder of rooms\n",
                argv[1]);
        return RS_EXIT_BAD_INPUT;
    }
    return query.incomplete || listing.errors > 0 || (strict && listing.warnings > 0)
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
