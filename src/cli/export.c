#include "batch/export.h"

#include "base/error.h"
#include "cli/inputs.h"
#include "cli/sheet_options.h"
#include "cli/verb.h"
#include "io/file.h"

#include <stdio.h>
#include <unistd.h>

#define BAR_WIDTH 30

/* The command line. What it leaves out comes from the first PATH's roomsmith.json. */
typedef struct {
    char **paths; /* borrowed */
    GStrv themes, formats;
    char *out;
    int jobs, scale, rolls;
    gboolean split_layers, prune; /* or RS_NOT_GIVEN */
    RsSheetOptions sheets;
    gboolean watch, quiet, verbose;
    RsMonitor *monitor; /* while it watches */
} Request;

static void show_progress(guint done, guint total, gpointer data)
{
    if (done >= total) {
        fputs("\r\033[K", stderr);
        return;
    }
    int filled = (int)((guint64)done * BAR_WIDTH / total);
    g_autofree char *bar = g_strnfill(filled, '#');
    fprintf(stderr, "\r[%-*s] %u/%u rooms", BAR_WIDTH, bar, done, total);
}

static int read_formats(const Request *request, const RsLibrary *library, RsFormats *formats)
{
    GStrv names = request->formats ? request->formats : library->settings.export_formats;
    g_autoptr(GError) error = NULL;
    if (rs_formats_parse((const char *const *)names, formats, &error))
        return *formats ? RS_EXIT_DONE
                        : rs_verb_misuse(&rs_verb_export, "say which formats to write, such as "
                                                          "--format png,tmx");
    g_autofree char *settings = g_build_filename(library->root, RS_SETTINGS_FILE, NULL);
    fprintf(stderr, "%s: %s\n", settings, error->message);
    return RS_EXIT_BAD_INPUT;
}

static char *output_folder(const Request *request, const RsLibrary *library)
{
    g_autofree char *settings = g_build_filename(library->root, RS_SETTINGS_FILE, NULL);
    const char *told = library->settings.export_out;
    return request->out || !told ? g_strdup(request->out) : rs_file_beside(settings, told);
}

static int or_setting(int flag, int setting)
{
    return flag == RS_NOT_GIVEN ? setting : flag;
}

/* A part may lie anywhere below a library's root. */
static void watch_roots(const GPtrArray *libraries, RsMonitor *monitor)
{
    RS_PTR_ARRAY_EACH (const RsLibrary, library, libraries)
        if (!library->folders->len || !g_str_equal(library->root, library->folder))
            g_ptr_array_unref(rs_inputs_open_libraries((char *[]){library->root, NULL}, monitor));
}

static int run_job(const Request *request, RsExport *job, const GPtrArray *libraries,
                   const char *out, gboolean again)
{
    gboolean on_terminal = !request->quiet && isatty(STDERR_FILENO);
    g_autoptr(RsExportReport) report =
        rs_export_run(job, NULL, on_terminal ? show_progress : NULL, NULL);
    if (on_terminal)
        show_progress(0, 0, NULL);
    if (request->monitor && report->used_parts)
        watch_roots(libraries, request->monitor);
    int status = rs_sheet_options_report(report);
    if (!request->quiet && (!again || report->written > 0 || report->removed > 0)) {
        g_autofree char *summary = rs_export_report_describe(report);
        printf("%s: %s\n", out, summary);
        if (request->verbose)
            printf("%u of them were up to date, and were not read.\n", report->current);
        fflush(stdout);
    }
    return status;
}

static int export_once(const Request *request, RsMonitor *monitor, gboolean again)
{
    g_autoptr(GPtrArray) libraries = rs_inputs_open_libraries(request->paths, monitor);
    if (libraries->len == 0)
        return RS_EXIT_BAD_INPUT;
    gboolean has_all = libraries->len == g_strv_length(request->paths);
    const RsLibrary *first = g_ptr_array_index(libraries, 0);
    const RsSettings *settings = &first->settings;
    g_autofree char *out = output_folder(request, first);
    if (!out || !*out)
        return rs_verb_misuse(&rs_verb_export, "say where to write, with --out DIR");
    RsExportOptions options = rs_export_options_from(settings);
    options.out = out;
    options.scale = or_setting(request->scale, options.scale);
    options.split_layers = or_setting(request->split_layers, options.split_layers);
    /* The rooms of a PATH that was mistyped are not gone. */
    options.prune = has_all && or_setting(request->prune, options.prune);
    options.rolls = or_setting(request->rolls, 0);
    options.jobs = or_setting(request->jobs, 0);
    rs_sheet_options_apply(&rs_verb_export, &request->sheets, &options);
    options.renumber &= !again;
    int status = read_formats(request, first, &options.formats);
    if (status != RS_EXIT_DONE)
        return status;
    g_autoptr(GPtrArray) themes = rs_inputs_open_themes(request->themes, first, monitor);
    if (!themes)
        return RS_EXIT_BAD_INPUT;
    if (themes->len == 0)
        return rs_verb_misuse(&rs_verb_export, "say which theme to use, such as --theme dungeon");

    g_autoptr(RsExport) job = rs_export_new(&options);
    for (guint i = 0; i < themes->len; i++)
        rs_export_add_theme(job, g_ptr_array_index(themes, i));
    for (guint i = 0; i < libraries->len; i++)
        rs_export_add_library(job, g_ptr_array_index(libraries, i), NULL);
    status = run_job(request, job, libraries, out, again);
    return has_all ? status : RS_EXIT_BAD_INPUT;
}

static gboolean is_source(gpointer path, gpointer unused, gpointer monitor)
{
    return g_regex_match_simple("[.](room|json|png|tsx)$", path, G_REGEX_CASELESS | G_REGEX_RAW,
                                0) ||
           rs_monitor_has_folder(monitor, path) || g_file_test(path, G_FILE_TEST_IS_DIR);
}

static void on_files_changed(GHashTable *paths, gpointer data)
{
    const Request *request = data;
    g_autoptr(GError) warning = rs_monitor_take_warning(request->monitor);
    if (warning)
        fprintf(stderr, "%s.\n", warning->message);
    if (g_hash_table_find(paths, is_source, request->monitor))
        export_once(request, request->monitor, TRUE);
}

/* Goes on until it is interrupted, whatever is wrong with the sources meanwhile. */
static int export_and_watch(Request *request)
{
    g_autoptr(RsMonitor) monitor = rs_monitor_new(on_files_changed, request);
    request->monitor = monitor;
    for (char **path = request->paths; *path; path++) {
        if (!g_file_test(*path, G_FILE_TEST_EXISTS))
            return export_once(request, NULL, FALSE);
        if (g_file_test(*path, G_FILE_TEST_IS_DIR))
            rs_monitor_add_folder(monitor, *path);
    }
    if (export_once(request, monitor, FALSE) == RS_EXIT_USAGE)
        return RS_EXIT_USAGE;
    if (!request->quiet)
        fputs("Watching for changes; Ctrl+C stops.\n", stderr);
    for (;;)
        g_main_context_iteration(NULL, TRUE);
}

static int check_request(const Request *request)
{
    const RsVerb *verb = &rs_verb_export;
    RsFormats formats = 0;
    g_autoptr(GError) error = NULL;
    if (!*request->paths)
        return rs_verb_misuse(verb, "name a room or a library to export");
    if (!rs_formats_parse((const char *const *)request->formats, &formats, &error))
        return rs_verb_misuse(verb, "%s", rs_error_cause(error));
    if (or_setting(request->jobs, 1) < 1)
        return rs_verb_misuse(verb, "--jobs takes a number from 1 up");
    if (or_setting(request->rolls, 1) < 1 || request->rolls > RS_EXPORT_MAX_ROLLS)
        return rs_verb_misuse(verb, "--rolls takes a number from 1 to %d", RS_EXPORT_MAX_ROLLS);
    int scale = or_setting(request->scale, 1);
    if (scale < 1 || scale > RS_EXPORT_MAX_SCALE)
        return rs_verb_misuse(verb, "--scale takes a number from 1 to %d", RS_EXPORT_MAX_SCALE);
    return rs_sheet_options_apply(verb, &request->sheets, &(RsExportOptions){0});
}

static int run(int argc, char **argv)
{
    Request request = {.jobs = RS_NOT_GIVEN,
                       .scale = RS_NOT_GIVEN,
                       .rolls = RS_NOT_GIVEN,
                       .split_layers = RS_NOT_GIVEN,
                       .prune = RS_NOT_GIVEN,
                       .sheets = RS_SHEET_OPTIONS_INIT};
    g_auto(RsOptions) options = (const GOptionEntry[]){
        {"theme", 't', 0, G_OPTION_ARG_FILENAME_ARRAY, &request.themes,
         "A theme's name, folder or file; several go to DIR/THEME/", "T"},
        {"format", 'f', 0, G_OPTION_ARG_FILENAME_ARRAY, &request.formats,
         "png, json, tmx, tmj, ldtk, godot, unity or csv", "F[,F]..."},
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &request.out, "The folder to write to", "DIR"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &request.jobs, "Rooms at a time (one a core)", "N"},
        {"scale", 0, 0, G_OPTION_ARG_INT, &request.scale, "Enlarge PNG pictures N times", "N"},
        {"rolls", 0, 0, G_OPTION_ARG_INT, &request.rolls,
         "K seeds of each room, from its own on, as NAME-SEED", "K"},
        {"split-layers", 0, 0, G_OPTION_ARG_NONE, &request.split_layers,
         "Also write a PNG of each layer alone", NULL},
        {"no-split-layers", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &request.split_layers,
         "Do not, whatever roomsmith.json says", NULL},
        RS_SHEET_OPTION_ENTRIES(request.sheets),
        {"prune", 0, 0, G_OPTION_ARG_NONE, &request.prune,
         "Remove what earlier exports wrote for rooms that are gone", NULL},
        {"no-prune", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &request.prune,
         "Do not, whatever roomsmith.json says", NULL},
        {"watch", 'w', 0, G_OPTION_ARG_NONE, &request.watch,
         "Export again whenever a room, part, marker set, kind or theme changes", NULL},
        {"verbose", 0, 0, G_OPTION_ARG_NONE, &request.verbose,
         "Also say how many rooms were up to date", NULL},
        {"quiet", 'q', 0, G_OPTION_ARG_NONE, &request.quiet, "Print only errors", NULL},
        {NULL},
    };
    if (!rs_verb_parse(&rs_verb_export, options, &argc, &argv))
        return RS_EXIT_USAGE;
    request.paths = argv + 1;
    int status = check_request(&request);
    if (status != RS_EXIT_DONE)
        return status;
    return request.watch ? export_and_watch(&request) : export_once(&request, NULL, FALSE);
}

const RsVerb rs_verb_export = {
    .name = "export",
    .arguments = "PATH... --theme T --format F[,F]... --out DIR",
    .summary = "Draw rooms in a theme, and write them as pictures or for an engine",
    .details =
        "PATH is a room or a library. Options left out come from the library's "
        "roomsmith.json.\nOnly files whose bytes change are written.\n\n"
        "Examples:\n"
        "  roomsmith export rooms --theme dungeon --format png,tmx --out export\n"
        "  roomsmith export rooms -t dungeon -t forest -f tmj -o game/maps --prune --watch\n",
    .run = run,
};
