/* `roomsmith dungeon`: builds a recipe's levels, or tries it over many seeds. */
#include "base/error.h"
#include "batch/dungeon_export.h"
#include "cli/sheet_options.h"
#include "cli/verb.h"
#include "dungeon/survey.h"
#include "dungeon/unusable.h"

#include <stdio.h>

/* Without `themes` to add them to, it only makes sure that they exist. */
static gboolean open_themes(const RsRecipe *recipe, GPtrArray *themes, GError **error)
{
    for (guint i = 0; i < recipe->plans->len; i++) {
        g_autofree char *path = rs_recipe_find_theme(recipe, i, error);
        RsTheme *theme = path && themes ? rs_theme_load(path, error) : NULL;
        if (!path || (themes && !theme))
            return FALSE;
        if (theme)
            g_ptr_array_add(themes, theme);
    }
    return TRUE;
}

static int write_dungeon(const RsRecipe *recipe, guint32 seed, const RsExportOptions *options,
                         gboolean lists_levels)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) themes =
        options->formats ? g_ptr_array_new_with_free_func((GDestroyNotify)rs_theme_unref) : NULL;
    g_autoptr(RsDungeon) dungeon =
        open_themes(recipe, themes, &error) ? rs_dungeon_build(recipe, seed, NULL, &error) : NULL;
    if (!dungeon)
        return rs_verb_fail(error);
    g_autoptr(RsExport) job = rs_export_new(options);
    rs_export_add_dungeon(job, recipe, dungeon, themes);
    g_autoptr(RsExportReport) report = rs_export_run(job, NULL, NULL, NULL);
    if (rs_sheet_options_report(report) != RS_EXIT_DONE)
        return RS_EXIT_BAD_INPUT;
    for (guint i = 0; i < dungeon->levels->len; i++) {
        const GPtrArray *warnings = rs_dungeon_level(dungeon, i)->warnings;
        for (guint j = 0; j < warnings->len; j++)
            fprintf(stderr, "level %u, seed %u: warning: %s\n", i + 1, seed,
                    (char *)warnings->pdata[j]);
    }
    for (guint i = 0; lists_levels && i < dungeon->levels->len; i++) {
        const RsLevel *level = rs_dungeon_level(dungeon, i);
        printf("level %u (%s): %dx%d, %u rooms, %d steps to the %s\n", i + 1, level->architect,
               level->room->width, level->room->height, level->rooms->len, level->way,
               level->room->end_is_amulet ? "amulet" : "stairs");
    }
    return RS_EXIT_DONE;
}

static int survey_seeds(const RsRecipe *recipe, guint32 seed, int runs, gboolean json)
{
    g_autoptr(RsSurvey) survey = rs_survey_run(recipe, seed, runs, NULL, NULL, NULL);
    g_autofree char *text = json ? rs_survey_print(survey) : rs_survey_describe(survey);
    fputs(text, stdout);
    return survey->failures > 0 ? RS_EXIT_BAD_INPUT : RS_EXIT_DONE;
}

static int run(int argc, char **argv)
{
    const RsVerb *verb = &rs_verb_dungeon;
    char *seed_text = NULL, *out = NULL;
    GStrv formats = NULL;
    int runs = RS_NOT_GIVEN;
    gboolean json = FALSE;
    RsExportOptions export = {0};
    RsSheetOptions sheets = RS_SHEET_OPTIONS_INIT;
    g_auto(RsOptions) options = (const GOptionEntry[]){
        {"seed", 's', 0, G_OPTION_ARG_FILENAME, &seed_text, "The seed, or the first one (1)", "N"},
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out, "The folder to write to", "DIR"},
        {"format", 'f', 0, G_OPTION_ARG_FILENAME_ARRAY, &formats,
         "Also export each level, in its own theme", "F[,F]..."},
        RS_SHEET_OPTION_ENTRIES(sheets),
        {"runs", 0, 0, G_OPTION_ARG_INT, &runs, "Report on this many seeds", "N"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Give that report as JSON", NULL},
        {NULL},
    };
    guint32 seed = 1;
    g_autoptr(GError) error = NULL;
    if (!rs_verb_parse(verb, options, &argc, &argv) || !rs_verb_parse_seed(verb, seed_text, &seed))
        return RS_EXIT_USAGE;
    gboolean surveys = runs != RS_NOT_GIVEN;
    if (argc != 2)
        return rs_verb_misuse(verb, "name one recipe");
    if (surveys && (runs < 1 || runs > RS_SURVEY_MAX_RUNS))
        return rs_verb_misuse(verb, "--runs is from 1 to %d", RS_SURVEY_MAX_RUNS);
    if (!out && (!surveys || formats))
        return rs_verb_misuse(verb, "say where to write with --out");
    if (json && !surveys)
        return rs_verb_misuse(verb, "--json goes with --runs; dungeon.json describes one seed");
    if (formats && !rs_formats_parse((const char *const *)formats, &export.formats, &error))
        return rs_verb_misuse(verb, "%s", rs_error_cause(error));
    if (rs_sheet_options_apply(verb, &sheets, &export) != RS_EXIT_DONE)
        return RS_EXIT_USAGE;

    g_autoptr(RsRecipe) recipe = rs_recipe_load(argv[1], &error);
    if (!recipe)
        return rs_verb_fail(error);
    for (guint i = 0; i < recipe->warnings->len; i++)
        fprintf(stderr, "%s\n", (char *)recipe->warnings->pdata[i]);
    for (guint i = 0; i < recipe->plans->len; i++) {
        g_autofree char *unusable = rs_unusable_describe(recipe, i);
        if (unusable)
            fprintf(stderr, "level %u: note: %s\n", i + 1, unusable);
    }
    export.out = out;
    int status = out ? write_dungeon(recipe, seed, &export, !surveys) : RS_EXIT_DONE;
    return surveys ? survey_seeds(recipe, seed, runs, json) | status : status;
}

const RsVerb rs_verb_dungeon = {
    "dungeon",
    "RECIPE --seed N --out DIR [--format F[,F]...]",
    "Assemble a recipe's levels, or try it over many seeds",
    "Writes level-1.room, level-2.room, ... and dungeon.json.\n\n"
    "  roomsmith dungeon rooms/default.dungeon.json --seed 7 --out out --format png,tmx\n"
    "  roomsmith dungeon rooms/default.dungeon.json --runs 100",
    run,
};
