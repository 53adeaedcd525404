/* `roomsmith explain`: why a cell looks as it does. */
#include "resolve/explain.h"
#include "cli/verb.h"
#include "io/text.h"
#include "roll/roll.h"

#include <stdio.h>

static const char *const turn_names[] = {
    [RS_TURN_NONE] = "",
    [RS_TURN_FLIP_X] = ", mirrored in x",
    [RS_TURN_FLIP_Y] = ", mirrored in y",
    [RS_TURN_90] = ", rotated 90",
    [RS_TURN_180] = ", rotated 180",
    [RS_TURN_270] = ", rotated 270",
    [RS_TURN_DIAGONAL] = ", mirrored in y and rotated 90",
    [RS_TURN_DIAGONAL | RS_TURN_180] = ", mirrored in x and rotated 90",
};

static void print_verdicts(const RsFinished *finished, RsPoint at)
{
    const RsRoom *room = finished->room;
    printf("%s at %d,%d is %s, in the theme %s\n", room->path, at.x, at.y,
           room->markers->markers[rs_room_get(room, at.x, at.y)].name, finished->theme->id);
    g_autoptr(GArray) verdicts = rs_finished_explain(finished, at.x, at.y);
    const char *layer = "";
    RS_ARRAY_EACH (const RsVerdict, verdict, verdicts) {
        if (!g_str_equal(layer, verdict->layer))
            printf("\n%s\n", layer = verdict->layer);
        if (verdict->tile)
            printf("  * %s gives \"%s\"%s: %s", verdict->source, verdict->tile->name,
                   turn_names[verdict->turn], verdict->reason);
        else
            printf("    %s: %s", verdict->source, verdict->reason);
        if (verdict->path) {
            g_autofree char *file = g_path_get_basename(verdict->path);
            printf(" (%s:%d)", file, verdict->line);
        }
        putchar('\n');
    }
    if (!rs_finished_is_drawn(finished, at.x, at.y))
        puts("\nNothing is drawn there.");
}

static int explain(const char *path, const char *theme_spec, RsPoint at)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsRoom) room = rs_roll_own(rs_room_load(path, NULL, &error), &error);
    g_autoptr(RsLibrary) library = room ? rs_library_open(path, &error) : NULL;
    g_autoptr(RsTheme) theme =
        library ? rs_theme_open_for_library(library, theme_spec, &error) : NULL;
    if (!theme)
        return rs_verb_fail(error);
    if (!rs_rect_contains(rs_room_bounds(room), at.x, at.y))
        return rs_verb_misuse(&rs_verb_explain, "%d,%d is not in %s, which runs from 0,0 to %d,%d",
                              at.x, at.y, path, room->width - 1, room->height - 1);
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    print_verdicts(finished, at);
    return RS_EXIT_DONE;
}

static int run(int argc, char **argv)
{
    g_autofree char *theme = NULL, *cell = NULL;
    const GOptionEntry options[] = {
        {"theme", 0, 0, G_OPTION_ARG_FILENAME, &theme,
         "A bundled theme's name, a theme folder or a theme file (the library's)", "T"},
        {"at", 0, 0, G_OPTION_ARG_FILENAME, &cell, "The cell, from 0,0 at the top left", "X,Y"},
        {NULL},
    };
    if (!rs_verb_parse(&rs_verb_explain, options, &argc, &argv))
        return RS_EXIT_USAGE;
    RsPoint at;
    if (argc != 2)
        return rs_verb_misuse(&rs_verb_explain, "name one room");
    if (!cell || !rs_text_parse_pair(cell, ',', &at.x, &at.y))
        return rs_verb_misuse(&rs_verb_explain, "--at takes a cell, such as 3,2");
    return explain(argv[1], theme, at);
}

const RsVerb rs_verb_explain = {
    .name = "explain",
    .arguments = "ROOM --theme T --at X,Y",
    .summary = "Say which role or rule gave each tile of a cell, and why others did not",
    .run = run,
};
