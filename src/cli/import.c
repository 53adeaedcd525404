#include "batch/import.h"

#include "batch/guard.h"
#include "batch/import_learn.h"
#include "cli/verb.h"
#include "formats/import/signs.h"
#include "io/text.h"

#include <stdio.h>

#define SYMBOLS_LISTED 300

static void print_source_notes(const RsImport *import)
{
    RS_PTR_ARRAY_EACH (const RsSource, source, import->sources) {
        for (guint j = 0; j < source->notes->len; j++)
            fprintf(stderr, "%s: note: %s\n", source->path, (char *)source->notes->pdata[j]);
    }
}

static void list_symbols(const RsImport *import)
{
    printf("%10s  symbol\n", "cells");
    for (guint i = 0; i < MIN(import->symbols->len, SYMBOLS_LISTED); i++) {
        const RsSymbol *symbol = &g_array_index(import->symbols, RsSymbol, i);
        printf("%10" G_GINT64_FORMAT "  \"%s\"%s%s%s%s\n", symbol->count, symbol->key,
               symbol->name ? " " : "", symbol->name ? symbol->name : "",
               symbol->stated ? " -> " : "", symbol->stated ? symbol->stated : "");
    }
    if (import->symbols->len > SYMBOLS_LISTED)
        printf("%10s  and %u more\n", "", import->symbols->len - SYMBOLS_LISTED);
}

static void list_signs(const RsImport *import)
{
    g_autoptr(GArray) signs = rs_signs_list(import->sources);
    if (signs->len > 0)
        printf("%10s  sign\n", "fits");
    for (guint i = 0; i < MIN(signs->len, SYMBOLS_LISTED); i++) {
        const RsSymbol *sign = &g_array_index(signs, RsSymbol, i);
        printf("%10" G_GINT64_FORMAT "  \"%s\"%s%s\n", sign->count, sign->key,
               sign->stated ? " -> " : "", sign->stated ? sign->stated : "");
    }
}

/* With no `nothing`, an empty tally is not mentioned. */
static void print_tally(const char *title, const RsTally *tally, const char *nothing)
{
    g_autoptr(GPtrArray) lines = rs_tally_lines(tally);
    if (lines->len > 0 || nothing)
        printf("%s:%s\n", title, lines->len > 0 ? "" : nothing);
    RS_PTR_ARRAY_EACH (const char, line, lines)
        printf("  %s\n", line);
}

/* A legend that is there may be half filled in, so it is never written over. */
static int propose_legend(const RsImport *import, const char *out)
{
    list_symbols(import);
    list_signs(import);
    fflush(stdout);
    g_autofree char *path = g_build_filename(out, "legend.json", NULL);
    for (int number = 2; g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK); number++) {
        g_autofree char *name = g_strdup_printf("legend-%d.json", number);
        g_free(path);
        path = g_build_filename(out, name, NULL);
    }
    g_autoptr(RsLegend) proposed = rs_import_guess_legend(import);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = rs_legend_print(proposed);
    if (!rs_guard_save(path, text, RS_SOURCE_NONE, &error))
        return rs_verb_fail(error);
    fprintf(stderr,
            "%s: error: no room was imported, since no legend says what the symbols are; %s with "
            "wall, floor, pit, door, start, end or outside, and give it as --legend\n",
            path,
            rs_import_count_unmapped(import, proposed) > 0
                ? "fill this one in"
                : "this one is a guess: correct it where needed");
    return RS_EXIT_BAD_INPUT;
}

static int write_rooms(const RsImport *import, const RsLegend *legend, const char *out,
                       const RsImportOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsImportReport) report = rs_import_write(import, legend, out, options, &error);
    if (!report)
        return rs_verb_fail(error);
    for (guint i = 0; i < report->notes->len; i++)
        fprintf(stderr, "%s\n", (char *)report->notes->pdata[i]);
    rs_verb_report(report->problems);
    if (report->in_the_way > 0)
        fprintf(stderr, "roomsmith import: note: --replace writes over rooms that exist\n");
    guint count = report->written->len;
    printf("Imported %u room%s into %s\n", count, rs_text_plural(count), out);
    print_tally("Changed", report->changed, NULL);
    print_tally("Left out", report->left_out, " nothing");
    return report->problems->len + import->problems->len > 0 ? RS_EXIT_BAD_INPUT : RS_EXIT_DONE;
}

/* The theme comes first, so that no room is pinned to one that could not be written. */
static int learn_and_write(const RsImport *import, const RsLegend *legend, const char *out,
                           RsImportOptions options, const char *name, gboolean with_pins)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsMarkers) markers = rs_import_markers(import, legend, out, &error);
    g_autoptr(RsImportTheme) theme =
        markers ? rs_import_learn(import, legend, markers, out, name, NULL, &error) : NULL;
    if (!theme || !rs_import_theme_write(theme, options.replace, &error))
        return rs_verb_fail(error);
    g_autofree char *description = rs_import_theme_describe(theme, with_pins);
    fputs(description, stdout);
    options.pins = with_pins ? theme : NULL;
    return write_rooms(import, legend, out, &options);
}

static int run(int argc, char **argv)
{
    g_autofree char *out = NULL, *legend_name = NULL, *split = NULL;
    g_autofree char *learn = NULL;
    gboolean no_pins = FALSE;
    g_auto(GStrv) layers = NULL;
    RsImportOptions options = {0};
    const GOptionEntry entries[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out, "The folder to write rooms to", "DIR"},
        {"legend", 'l', 0, G_OPTION_ARG_FILENAME, &legend_name,
         "A legend file, or a stock legend's name", "FILE"},
        {"layer", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &layers,
         "The layer of a map to read; repeat it to stack layers", "NAME"},
        {"split", 0, 0, G_OPTION_ARG_FILENAME, &split, "Cut each grid into rooms of this size",
         "WxH"},
        {"learn", 0, 0, G_OPTION_ARG_FILENAME, &learn,
         "Also learn the theme DIR/themes/NAME from the maps' tiles", "NAME"},
        {"no-pins", 0, 0, G_OPTION_ARG_NONE, &no_pins,
         "With --learn, pin no tile that the rules draw otherwise", NULL},
        {"replace", 0, 0, G_OPTION_ARG_NONE, &options.replace,
         "Write over rooms, and a learned theme, that exist", NULL},
        {0},
    };
    if (!rs_verb_parse(&rs_verb_import, entries, &argc, &argv))
        return RS_EXIT_USAGE;
    if (argc < 2 || !out || !*out)
        return rs_verb_misuse(&rs_verb_import, argc < 2
                                                   ? "name a file to import"
                                                   : "give --out, the folder to write rooms to");
    if (split && (!rs_text_parse_pair(split, 'x', &options.split_width, &options.split_height) ||
                  options.split_width < 1 || options.split_height < 1))
        return rs_verb_misuse(&rs_verb_import, "--split takes a size such as 11x16, not \"%s\"",
                              split);
    if (no_pins && !learn)
        return rs_verb_misuse(&rs_verb_import, "--no-pins goes with --learn NAME");
    options.layers = (const char *const *)layers;

    g_autoptr(GError) error = NULL;
    g_autoptr(RsLegend) legend = legend_name ? rs_legend_open(legend_name, &error) : NULL;
    if (error)
        return rs_verb_fail(error);
    argv[argc] = NULL;
    options.every_layer = !layers && (learn || rs_signs_read_layers(legend, NULL));
    options.keeps_art = learn != NULL;
    g_autoptr(RsImport) import = rs_import_read((const char *const *)argv + 1, &options, NULL);
    print_source_notes(import);
    rs_verb_report(import->problems);
    if (import->sources->len == 0)
        return RS_EXIT_BAD_INPUT;
    if (!legend && rs_import_count_unmapped(import, NULL) > 0)
        return propose_legend(import, out);
    if (learn)
        return learn_and_write(import, legend, out, options, learn, !no_pins);
    return write_rooms(import, legend, out, &options);
}

const RsVerb rs_verb_import = {
    .name = "import",
    .arguments = "FILE... --out DIR [--legend FILE] [--layer NAME]",
    .summary = "Make rooms of Tiled, LDtk, Unity and Godot maps, text grids and pictures",
    .details = "A legend is a JSON object from the source's symbols to markers, such as\n"
               "  {\"x\": \"wall\", \"+\": \"door\", \" \": \"outside\", \"*\": \"floor\"}\n"
               "For tile maps it may use signs, of which the first that fits a cell counts:\n"
               "  tileset:NAME  tileset:NAME:ID  layer:NAME  property:NAME  collider\n"
               "  objects:LAYER  object:CLASS\n"
               "With none, the symbols are listed and DIR/legend.json is written to confirm.\n"
               "Objects come in with their kinds, which are added to DIR/kinds.json.\n"
               "Stock legends: crawl, angband-templates, angband-vaults, zelda, markers.\n\n"
               "Examples:\n"
               "  roomsmith import vaults/ --legend crawl --out rooms\n"
               "  roomsmith import world.tmx --layer Walls --legend tiles.json --split 16x12 --out "
               "rooms\n",
    .run = run,
};
