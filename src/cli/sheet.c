#include "batch/contact_sheet.h"
#include "cli/inputs.h"
#include "cli/verb.h"
#include "io/text.h"

#define SMALLEST_SIDE 16

static gboolean parse_size(const char *text, RsPoint *size)
{
    return rs_text_parse_pair(text, 'x', &size->x, &size->y) &&
           MIN(size->x, size->y) >= SMALLEST_SIDE &&
           MAX(size->x, size->y) <= RS_CONTACT_SHEET_MAX_SIDE;
}

static int write_sheet(RsContactSheet sheet, char **paths, char **theme_specs, const char *out)
{
    g_autoptr(GPtrArray) libraries = rs_inputs_open_libraries(paths, NULL);
    if (libraries->len < g_strv_length(paths))
        return RS_EXIT_BAD_INPUT;
    g_autoptr(GPtrArray) themes =
        rs_inputs_open_themes(theme_specs, g_ptr_array_index(libraries, 0), NULL);
    if (!themes)
        return RS_EXIT_BAD_INPUT;
    sheet.libraries = libraries;
    sheet.themes = themes;
    gboolean is_folder =
        g_file_test(out, G_FILE_TEST_IS_DIR) || (*out && G_IS_DIR_SEPARATOR(out[strlen(out) - 1]));
    g_autofree char *path = g_build_filename(out, is_folder ? "contact-sheet.png" : NULL, NULL);
    g_autoptr(GPtrArray) errors = rs_contact_sheet_write(&sheet, path);
    return rs_verb_report(errors);
}

static int run(int argc, char **argv)
{
    const RsVerb *verb = &rs_verb_sheet;
    RsContactSheet sheet = {0};
    g_auto(GStrv) themes = NULL;
    g_autofree char *out = NULL;
    g_autofree char *size = NULL;
    const GOptionEntry options[] = {
        {"theme", 't', 0, G_OPTION_ARG_FILENAME_ARRAY, &themes,
         "A theme's name, folder or file; several stand side by side", "T"},
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out, "The picture to write", "FILE.png"},
        {"markers", 0, 0, G_OPTION_ARG_NONE, &sheet.markers, "Show the markers too", NULL},
        {"columns", 0, 0, G_OPTION_ARG_INT, &sheet.columns, "Rooms in a row", "N"},
        {"size", 0, 0, G_OPTION_ARG_FILENAME, &size, "The most pixels for one picture", "WxH"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &sheet.jobs, "Rooms at a time (one a core)", "N"},
        {NULL},
    };
    if (!rs_verb_parse(verb, options, &argc, &argv))
        return RS_EXIT_USAGE;
    if (argc < 2)
        return rs_verb_misuse(verb, "name a room or a library to draw");
    if (!out || !*out)
        return rs_verb_misuse(verb, "say where to write, with --out FILE.png");
    if (sheet.columns < 0 || sheet.jobs < 0)
        return rs_verb_misuse(verb, "--columns and --jobs take a number from 1 up");
    if (size && !parse_size(size, &sheet.size))
        return rs_verb_misuse(verb, "--size takes WxH, each from %d to %d, such as 256x192",
                              SMALLEST_SIDE, RS_CONTACT_SHEET_MAX_SIDE);
    return write_sheet(sheet, argv + 1, themes, out);
}

const RsVerb rs_verb_sheet = {
    .name = "sheet",
    .arguments = "PATH... [--theme T]... --out FILE.png",
    .summary = "Draw a labelled contact sheet of a library, themes side by side",
    .details = "With no --theme it uses those in the library's roomsmith.json, or shows the "
               "markers.\n\nExample:\n"
               "  roomsmith sheet rooms --markers --theme dungeon --theme forest --out rooms.png\n",
    .run = run,
};
