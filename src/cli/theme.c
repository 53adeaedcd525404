/* `roomsmith theme` */
#include "theme/theme.h"

#include "authoring/theme_new.h"
#include "base/error.h"
#include "cli/verb.h"
#include "io/text.h"

#include <stdio.h>

#define USUAL_LAYOUT "godot-12x4"
#define WIDEST_GAP 256

typedef struct {
    char *name, *sheet, *layout, *tile_size;
    char *places[RS_BUILT_IN_MARKERS];
} Options;

static int refuse_layout(const char *name)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (const RsLayout *layout = rs_layouts(); layout->name; layout++)
        g_ptr_array_add(known, (gpointer)layout->name);
    g_autofree char *hint = rs_error_suggest(name, (const char *const *)known->pdata);
    return rs_verb_misuse(&rs_verb_theme, "unknown layout \"%s\"; %s", name, hint);
}

static gboolean parse_tile_size(const char *text, RsSheetGrid *grid)
{
    g_autofree char *pair = strchr(text, 'x') ? g_strdup(text) : g_strjoin("x", text, text, NULL);
    return rs_text_parse_pair(pair, 'x', &grid->tile_width, &grid->tile_height) &&
           MIN(grid->tile_width, grid->tile_height) >= 1 &&
           MAX(grid->tile_width, grid->tile_height) <= RS_THEME_MAX_TILE_SIDE;
}

/* Returns the exit status. */
static int fill_plan(const Options *options, RsNewTheme *plan)
{
    plan->name = options->name;
    plan->sheet = options->sheet;
    plan->layout = rs_layout_find(options->layout ? options->layout : USUAL_LAYOUT);
    if (!plan->layout)
        return refuse_layout(options->layout);
    if (options->tile_size && !parse_tile_size(options->tile_size, &plan->grid))
        return rs_verb_misuse(&rs_verb_theme, "--tile-size takes 16 or 16x24, up to %d, not \"%s\"",
                              RS_THEME_MAX_TILE_SIDE, options->tile_size);
    if (MAX(plan->grid.margin, plan->grid.spacing) > WIDEST_GAP)
        return rs_verb_misuse(&rs_verb_theme, "--margin and --spacing go up to %d", WIDEST_GAP);
    gboolean needs_sheet = plan->grid.margin > 0 || plan->grid.spacing > 0;
    for (int marker = RS_WALL; marker < RS_BUILT_IN_MARKERS; marker++) {
        const char *text = options->places[marker];
        RsPoint *place = &plan->places[marker];
        place->x = marker == RS_WALL ? 0 : -1;
        if (text &&
            (!rs_text_parse_pair(text, ',', &place->x, &place->y) || MIN(place->x, place->y) < 0))
            return rs_verb_misuse(&rs_verb_theme, "a place is COLUMN,ROW from 0,0, not \"%s\"",
                                  text);
        needs_sheet |= text != NULL;
    }
    if (needs_sheet && !plan->sheet)
        return rs_verb_misuse(&rs_verb_theme, "places, --margin and --spacing need a --sheet");
    return RS_EXIT_DONE;
}

static int make_theme(const Options *options, RsNewTheme *plan, const char *folder)
{
    int status = fill_plan(options, plan);
    if (status != RS_EXIT_DONE)
        return status;
    g_autoptr(GError) error = NULL;
    if (!rs_theme_new_write(plan, folder, &error))
        return rs_verb_fail(error);
    printf("Made the theme %s: %s walls, tiles of %dx%d, margin %d, spacing %d.\n", folder,
           plan->layout->name, plan->grid.tile_width, plan->grid.tile_height, plan->grid.margin,
           plan->grid.spacing);
    if (!plan->sheet)
        puts("Paint over its sheet.png.");
    return RS_EXIT_DONE;
}

static int list_themes(const char *folder)
{
    g_autofree char *settings = rs_library_find_file(folder, RS_SETTINGS_FILE);
    g_autofree char *root = settings ? g_path_get_dirname(settings) : g_strdup(folder);
    g_auto(GStrv) names = rs_theme_list(root);
    for (GStrv name = names; *name; name++)
        puts(*name);
    return RS_EXIT_DONE;
}

static int list_layouts(void)
{
    for (const RsLayout *layout = rs_layouts(); layout->name; layout++)
        printf("%-15s%s\n", layout->name, layout->summary);
    return RS_EXIT_DONE;
}

static int run(int argc, char **argv)
{
    Options options = {0};
    RsNewTheme plan = {.grid = {-1, -1, -1, -1}};
    const GOptionArg text = G_OPTION_ARG_FILENAME, number = G_OPTION_ARG_INT;
    g_auto(RsOptions) entries = (const GOptionEntry[]){
        {"sheet", 0, 0, text, &options.sheet, "The art; without it, a blank sheet is drawn", "PNG"},
        {"layout", 0, 0, text, &options.layout, "Of the walls; " USUAL_LAYOUT " unless told",
         "NAME"},
        {"tile-size", 0, 0, text, &options.tile_size, "In pixels; guessed unless told", "WxH"},
        {"margin", 0, 0, number, &plan.grid.margin, "Pixels around the tiles; guessed too", "N"},
        {"spacing", 0, 0, number, &plan.grid.spacing, "Pixels between them; guessed too", "N"},
        {"at", 0, 0, text, &options.places[RS_WALL], "Where the layout begins (0,0)", "COLUMN,ROW"},
        {"floor", 0, 0, text, &options.places[RS_FLOOR], "The floor's tile", "COLUMN,ROW"},
        {"pit", 0, 0, text, &options.places[RS_PIT], "The pit's tile", "COLUMN,ROW"},
        {"door", 0, 0, text, &options.places[RS_DOOR], "The door's tile", "COLUMN,ROW"},
        {"start", 0, 0, text, &options.places[RS_START], "The start's tile", "COLUMN,ROW"},
        {"end", 0, 0, text, &options.places[RS_END], "The end's tile", "COLUMN,ROW"},
        {"name", 0, 0, text, &options.name, "The theme's name; the folder's unless told", "NAME"},
        {NULL},
    };
    if (!rs_verb_parse(&rs_verb_theme, entries, &argc, &argv))
        return RS_EXIT_USAGE;
    if (argc == 3 && g_str_equal(argv[1], "new"))
        return make_theme(&options, &plan, argv[2]);
    if ((argc == 2 || argc == 3) && g_str_equal(argv[1], "list"))
        return list_themes(argc == 3 ? argv[2] : ".");
    if (argc == 2 && g_str_equal(argv[1], "layouts"))
        return list_layouts();
    return rs_verb_misuse(&rs_verb_theme, "say `new` and the theme's folder, `list` or `layouts`");
}

const RsVerb rs_verb_theme = {
    .name = "theme",
    .arguments = "new DIR [--sheet PNG] [--layout NAME] | list [LIBRARY] | layouts",
    .summary = "Make a theme from a sheet, or a blank sheet to paint over",
    .details =
        "A marker with no tile of its own gets a plain one, so the theme works at once.\n\n"
        "Examples:\n"
        "  roomsmith theme new themes/crypt --sheet crypt.png --layout blob47-7x7 --floor 7,0\n"
        "  roomsmith theme new themes/mine --layout dual-grid-4x4 --tile-size 32\n",
    .run = run,
};
