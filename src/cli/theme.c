/* `roomsmith theme` */
#include "theme/theme.h"

#include "authoring/theme_new.h"
#include "base/error.h"
#include "cli/verb.h"
#include "io/text.h"
#include "theme/tileset.h"

#include <stdio.h>

#define WIDEST_GAP 256

typedef struct {
    char *name, *sheet, *layout, *tile_size, *cell_size, *margin, *transparent, *wang;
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

/* Two numbers with `between` them, or one for both. */
static gboolean parse_both(const char *text, char between, int least, int most, int *x, int *y)
{
    g_autofree char *pair =
        strchr(text, between) ? g_strdup(text) : g_strdup_printf("%s%c%s", text, between, text);
    return rs_text_parse_pair(pair, between, x, y) && MIN(*x, *y) >= least && MAX(*x, *y) <= most;
}

static gboolean parse_size(const char *flag, const char *text, int *width, int *height)
{
    return !text || parse_both(text, 'x', 1, RS_THEME_MAX_TILE_SIDE, width, height) ||
           rs_verb_refuse(&rs_verb_theme, "%s takes 16 or 16x24, up to %d, not \"%s\"", flag,
                          RS_THEME_MAX_TILE_SIDE, text);
}

static gboolean parse_margin(const char *text, RsSheetGrid *grid)
{
    int top = grid->margin;
    if (text && !parse_both(text, ',', -1, WIDEST_GAP, &grid->margin, &top))
        return rs_verb_refuse(&rs_verb_theme, "--margin takes N or LEFT,TOP, up to %d, not \"%s\"",
                              WIDEST_GAP, text);
    grid->extra_top = top - grid->margin;
    return TRUE;
}

static gboolean parse_key(const char *text, RsNewTheme *plan)
{
    plan->key_given = text != NULL;
    plan->has_key = text && g_ascii_strcasecmp(text, "none") != 0;
    g_autofree char *colour = g_strconcat(text && *text == '#' ? "" : "#", text, NULL);
    return !plan->has_key || rs_text_parse_colour(colour, &plan->key) ||
           rs_verb_refuse(&rs_verb_theme,
                          "--transparent takes a colour such as ff00ff, or none, not \"%s\"", text);
}

/* Returns the exit status. */
static int fill_plan(const Options *options, RsNewTheme *plan)
{
    plan->name = options->name;
    plan->sheet = options->sheet;
    plan->wang_colour = options->wang;
    const char *layout = options->layout ? options->layout : RS_USUAL_LAYOUT;
    if (!rs_layout_find(layout))
        return refuse_layout(layout);
    plan->layout = options->layout || options->places[RS_WALL] ? rs_layout_find(layout) : NULL;
    if (!parse_size("--tile-size", options->tile_size, &plan->grid.tile_width,
                    &plan->grid.tile_height) ||
        !parse_size("--cell-size", options->cell_size, &plan->cell.x, &plan->cell.y) ||
        !parse_margin(options->margin, &plan->grid) || !parse_key(options->transparent, plan))
        return RS_EXIT_USAGE;
    if (plan->grid.spacing > WIDEST_GAP)
        return rs_verb_misuse(&rs_verb_theme, "--spacing goes up to %d", WIDEST_GAP);
    if (options->wang && (plan->layout || !plan->sheet || !rs_tileset_is_file_name(plan->sheet)))
        return rs_verb_misuse(&rs_verb_theme,
                              "--wang needs a tileset as --sheet, and no --layout or --at");
    gboolean needs_sheet = plan->grid.margin > 0 || plan->grid.spacing > 0 || plan->has_key;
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
        return rs_verb_misuse(&rs_verb_theme,
                              "places, --margin, --spacing and --transparent need a --sheet");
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
           plan->layout ? plan->layout->name : "Wang", plan->grid.tile_width,
           plan->grid.tile_height, plan->grid.margin, plan->grid.spacing);
    g_autofree char *loss = rs_theme_new_describe_loss(plan);
    if (loss)
        printf("%s\n", loss);
    if (plan->grid.extra_top)
        printf("The margin at the top is %d.\n", plan->grid.margin + plan->grid.extra_top);
    if (plan->cell.x != plan->grid.tile_width || plan->cell.y != plan->cell.x)
        printf("A map's cells are %dx%d; --cell-size sets another size.\n", plan->cell.x,
               plan->cell.y);
    if (plan->has_key)
        printf("The colour key #%06x is transparent; --transparent none keeps it.\n", plan->key);
    if (plan->offers_key)
        printf("#%06x may be a colour key; --transparent %06x takes it out.\n", plan->key,
               plan->key);
    if (plan->animations > 0)
        printf("The tileset's animations are the tiles called \"tile-N\": %d in all.\n",
               plan->animations);
    if (plan->layout && plan->places[RS_WALL].x < 0)
        puts("The tileset has no Wang set, so the walls are plain; --layout and --at take them "
             "from it.");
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
        {"sheet", 0, 0, text, &options.sheet,
         "A PNG or a Tiled tileset; without it, a blank sheet is drawn", "FILE"},
        {"layout", 0, 0, text, &options.layout, "Of the walls (" RS_USUAL_LAYOUT ")", "NAME"},
        {"tile-size", 0, 0, text, &options.tile_size, "The sheet's grid in pixels (guessed)",
         "WxH"},
        {"cell-size", 0, 0, text, &options.cell_size, "A map's cell in pixels (the tile size)",
         "WxH"},
        {"margin", 0, 0, text, &options.margin, "Pixels before the tiles (guessed)", "N|LEFT,TOP"},
        {"spacing", 0, 0, number, &plan.grid.spacing, "Pixels between them (guessed)", "N"},
        {"transparent", 0, 0, text, &options.transparent, "The colour key, or none (guessed)",
         "RRGGBB"},
        {"wang", 0, 0, text, &options.wang, "The walls' Wang colour in a tileset (the first)",
         "NAME"},
        {"at", 0, 0, text, &options.places[RS_WALL], "Where the layout begins (0,0)", "COLUMN,ROW"},
        {"floor", 0, 0, text, &options.places[RS_FLOOR], "The floor's tile", "COLUMN,ROW"},
        {"pit", 0, 0, text, &options.places[RS_PIT], "The pit's tile", "COLUMN,ROW"},
        {"door", 0, 0, text, &options.places[RS_DOOR], "The door's tile", "COLUMN,ROW"},
        {"start", 0, 0, text, &options.places[RS_START], "The start's tile", "COLUMN,ROW"},
        {"end", 0, 0, text, &options.places[RS_END], "The end's tile", "COLUMN,ROW"},
        {"name", 0, 0, text, &options.name, "The theme's name (the folder's)", "NAME"},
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
    .arguments = "new DIR [--sheet FILE] [--layout NAME] | list [LIBRARY] | layouts",
    .summary = "Make a theme from a sheet, or a blank sheet to paint over",
    .details =
        "A marker with no tile of its own gets a plain one, so the theme works at once.\n\n"
        "Examples:\n"
        "  roomsmith theme new themes/crypt --sheet crypt.png --layout blob47-7x7 --floor 7,0\n"
        "  roomsmith theme new themes/desert --sheet desert.tsx --wang Brick --floor 5,3\n"
        "  roomsmith theme new themes/mine --layout dual-grid-4x4 --tile-size 32\n",
    .run = run,
};
