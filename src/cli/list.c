/* `roomsmith list` */
#include "cli/query.h"
#include "io/buffer.h"

#include <stdio.h>

static GStrv list_codes(const RsSummary *summary)
{
    g_autoptr(GStrvBuilder) codes = g_strv_builder_new();
    for (int code = 0; code < RS_PROBLEM_CODES; code++)
        if (summary->codes & RS_PROBLEM_BIT(code))
            g_strv_builder_add(codes, rs_problem_kind(code)->code);
    return g_strv_builder_end(codes);
}

static void add_strings(RsBuffer *out, GStrv strings)
{
    for (int i = 0; strings[i]; i++)
        rs_buffer_format(out, i ? ",%J" : "%J", strings[i]);
}

static void describe_room(RsBuffer *out, const RsSummary *summary)
{
    rs_buffer_format(
        out, summary->name ? "{'file':%J,'name':%J,'tags':[" : "{'file':%J,'name':null,'tags':[",
        summary->path, summary->name);
    add_strings(out, summary->tags);
    rs_buffer_format(out, "],'width':%d,'height':%d,'doors':[", summary->width, summary->height);
    for (int i = 0; i < summary->exit_count; i++) {
        const RsExit *door = &summary->exits[i];
        rs_buffer_format(out, "%s{'x':%d,'y':%d,'facing':%J,'width':%d}", i ? "," : "",
                         door->cell.x, door->cell.y, rs_direction_name(door->facing), door->width);
    }
    rs_buffer_format(out, "],'markers':[");
    for (int marker = RS_WALL, count = 0; marker < RS_MARKERS_MAX; marker++)
        if (summary->markers_used >> marker & 1)
            rs_buffer_format(out, count++ ? ",%J" : "%J", summary->markers->markers[marker].name);
    rs_buffer_format(out, "],'problems':[");
    g_auto(GStrv) codes = list_codes(summary);
    add_strings(out, codes);
    rs_buffer_text(out, "]}");
}

static void print_json(const GPtrArray *rooms)
{
    fputs("{\"rooms\": [", stdout);
    for (guint i = 0; i < rooms->len; i++) {
        g_auto(RsBuffer) room = {0};
        describe_room(&room, rooms->pdata[i]);
        printf("%s\n  %s", i > 0 ? "," : "", rs_buffer_string(&room));
    }
    puts(rooms->len > 0 ? "\n]}" : "]}");
}

/* "N W3": a letter for each door's facing, and its width unless that is 1. */
static char *describe_doors(const RsSummary *summary)
{
    GString *text = g_string_new(summary->doors_any ? "any " : "");
    for (int i = 0; i < summary->exit_count; i++) {
        g_string_append_c(text, g_ascii_toupper(*rs_direction_name(summary->exits[i].facing)));
        if (summary->exits[i].width > 1)
            g_string_append_printf(text, "%d", summary->exits[i].width);
        g_string_append_c(text, ' ');
    }
    return g_strchomp(g_string_free(text, FALSE));
}

enum {
    COLUMNS = 6
};

static void add_row(GPtrArray *cells, const RsSummary *summary)
{
    g_auto(GStrv) codes = list_codes(summary);
    g_ptr_array_add(cells, g_utf8_make_valid(summary->path, -1));
    g_ptr_array_add(cells, g_strdup(summary->name ? summary->name : ""));
    g_ptr_array_add(cells, g_strdup_printf("%dx%d", summary->width, summary->height));
    g_ptr_array_add(cells, describe_doors(summary));
    g_ptr_array_add(cells, g_strjoinv(", ", summary->tags));
    g_ptr_array_add(cells, g_strjoinv(", ", codes));
}

static void print_table(const GPtrArray *rooms)
{
    static const char *const titles[COLUMNS] = {"FILE",  "NAME", "SIZE",
                                                "DOORS", "TAGS", "PROBLEMS"};
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    for (int column = 0; column < COLUMNS; column++)
        g_ptr_array_add(cells, g_strdup(titles[column]));
    for (guint i = 0; i < rooms->len; i++)
        add_row(cells, rooms->pdata[i]);
    int widths[COLUMNS] = {0};
    for (guint i = 0; i < cells->len; i++)
        widths[i % COLUMNS] =
            CLAMP((int)g_utf8_strlen(cells->pdata[i], -1), widths[i % COLUMNS], 60);
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < cells->len; i++) {
        int padding = widths[i % COLUMNS] - (int)g_utf8_strlen(cells->pdata[i], -1);
        g_string_append_printf(line, "%s%*s", (char *)cells->pdata[i], MAX(padding, 0) + 2, "");
        if (i % COLUMNS == COLUMNS - 1) {
            puts(g_strchomp(line->str));
            g_string_truncate(line, 0);
        }
    }
}

static int run(int argc, char **argv)
{
    gboolean json = FALSE, table = FALSE;
    const GOptionEntry options[] = {
        {"long", 'l', 0, G_OPTION_ARG_NONE, &table, "Print a table, not only the paths", NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the rooms as JSON", NULL},
        {NULL},
    };
    g_auto(RsQuery) query = {0};
    if (!rs_query_parse(&query, &rs_verb_list, options, TRUE, &argc, &argv))
        return RS_EXIT_USAGE;
    if (!rs_query_load(&query, argc, argv))
        return RS_EXIT_BAD_INPUT;
    gboolean failed = query.incomplete;
    g_autoptr(GPtrArray) rooms = g_ptr_array_new();
    RS_PTR_ARRAY_EACH (RsSummary, summary, query.summaries) {
        if (!summary->readable && !query.problems) {
            rs_query_print_unreadable(summary);
            failed = TRUE;
        } else if (rs_filter_matches(&query.filter, summary)) {
            g_ptr_array_add(rooms, summary);
        }
    }
    if (json)
        print_json(rooms);
    else if (table)
        print_table(rooms);
    else
        for (guint i = 0; i < rooms->len; i++)
            puts(((RsSummary *)rooms->pdata[i])->path);
    return failed ? RS_EXIT_BAD_INPUT : RS_EXIT_DONE;
}

const RsVerb rs_verb_list = {
    .name = "list",
    .arguments = "PATH... [FILTER...] [--long | --json]",
    .summary = "List rooms by tag, size, doors, marker, kind, field and problem",
    .details = RS_QUERY_FILTER_HELP "\nExamples:\n"
                                    "  roomsmith list rooms --tag hall --doors 3+ --long\n"
                                    "  roomsmith list rooms --kind grunt --where 'difficulty>=3'\n"
                                    "  roomsmith list rooms --marker chest --tag '!treasure'\n"
                                    "  roomsmith list rooms --problem error\n",
    .run = run,
};
